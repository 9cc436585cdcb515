from pathlib import Path

import pytest

LESSONS = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = {path.name for path in LESSONS.glob("*.ipynb")}
FIRST = "01-constraint-programming.ipynb"


@pytest.fixture
def course(capsys):
    from sudoku_models.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["course", *map(str, arguments)])
        return end.value.code, *capsys.readouterr()

    return run


def test_the_lessons_are_copied_without_their_solutions(course, tmp_path):
    folder = tmp_path / "a class" / "week 1"
    assert course(folder)[0] == 0
    assert {path.name for path in folder.iterdir()} == {*NOTEBOOKS, "README.md"}
    assert (folder / FIRST).read_bytes() == (LESSONS / FIRST).read_bytes()


def test_solutions_are_added_and_a_students_work_is_kept(course, tmp_path):
    course(tmp_path)
    (tmp_path / FIRST).write_text("my work")
    (tmp_path / "README.md").unlink()
    status, printed, _ = course(tmp_path, "--solutions")
    assert status == 0
    assert (tmp_path / FIRST).read_text() == "my work"
    assert f"Kept your own {tmp_path / FIRST}" in printed
    assert (tmp_path / "README.md").exists()
    assert len(list((tmp_path / "solutions").iterdir())) == len(NOTEBOOKS) - 1


def test_nothing_is_written_through_a_link(course, tmp_path):
    (tmp_path / FIRST).symlink_to(tmp_path / "elsewhere")
    assert "Kept your own" in course(tmp_path)[1]
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    ("name", "words"), [("file", "not a folder"), ("file/below", "cannot write")]
)
def test_a_file_is_no_folder(course, tmp_path, name, words):
    (tmp_path / "file").write_text("mine")
    status, _, error = course(tmp_path / name)
    assert status == 2
    assert words in error
    assert (tmp_path / "file").read_text() == "mine"
