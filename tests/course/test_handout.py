import importlib.util
import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

LESSONS = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = {path.name for path in LESSONS.glob("*.ipynb")}
FIRST = "01-constraint-programming.ipynb"


def cells_of(path):
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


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
    assert {path.name for path in folder.iterdir()} == {*NOTEBOOKS, "README.md", "index.ipynb"}
    assert cells_of(folder / FIRST)[2:] == cells_of(LESSONS / FIRST)[2:]
    assert cells_of(folder / "index.ipynb") == [(LESSONS / "README.md").read_text("utf-8")]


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


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("https://example.org/a's/x-1-py3-none-any.whl", None),
        ("git+ssh://git@example.org/x.git@v1", None),
        ("https://example.org/me/x", "git+https://example.org/me/x"),
    ],
)
def test_each_lesson_installs_from_the_url_only_where_it_must(
    course, tmp_path, monkeypatch, written, url
):
    assert course(tmp_path, "--install-from", written)[0] == 0
    [first] = {cells_of(tmp_path / name)[1] for name in NOTEBOOKS}
    commands = []
    done = SimpleNamespace(returncode=0)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command) or done)
    exec(first, {})
    assert not commands
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    exec(first, {})
    assert commands[0][3:5] == ["install", url or written]
    with pytest.raises(SystemExit, match="Set SOURCE"):
        exec(cells_of(LESSONS / FIRST)[1], {})


def test_by_default_they_install_from_where_the_package_came(course, tmp_path, monkeypatch):
    origin = {"url": "https://example.org/x", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    installed = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr("sudoku_models.course.handout.distributions", lambda name: [installed])
    course(tmp_path)
    assert "git+https://example.org/x@abc" in cells_of(tmp_path / FIRST)[1]


@pytest.mark.parametrize("written", ["sudoku-models", "", "https://me:secret@example.org/x.git"])
def test_a_bare_name_or_a_password_is_refused(course, tmp_path, written):
    assert course(tmp_path, "--install-from", written)[0] == 2
    assert not list(tmp_path.iterdir())
