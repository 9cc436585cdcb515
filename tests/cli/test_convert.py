import json

import pytest

from sudoku_models.cli import main
from sudoku_models.formats import load
from tests.formats.samples import FOUR, NINE, OTHER, fpuzzle


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["convert", *map(str, arguments)])
        return stopped.value.code, *capsys.readouterr()

    return run


def test_the_default_is_a_spec_on_standard_output(run):
    status, out, err = run("clueless")
    assert (status, load(out), err) == (0, load("clueless"), "")


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("p.toml", [], "format = 1\n"),
        ("p", [], "format = 1\n"),
        ("p.CSV", [], "1,0,0,0\n"),
        ("p.json", [], '{"size": 4'),
        ("p.txt", [], FOUR + "\n"),
        ("p.txt", ["--to", "sudokupad"], "https://sudokupad.app/fpuzzles"),
    ],
)
def test_the_format_follows_the_extension_unless_given(run, tmp_path, name, options, start):
    assert run(FOUR, "-o", tmp_path / name, *options) == (0, "", "")
    assert (tmp_path / name).read_text().startswith(start)
    assert load(tmp_path / name) == load(FOUR)


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("clueless", "p.csv", "the csv format cannot hold the rule 'equal-sums"),
        (f"{NINE}\n{OTHER[:80]}", "p.txt", "line 2: found 80 cells"),
        (NINE, "p.docx", "no format goes with .docx"),
    ],
)
def test_a_refusal_leaves_the_old_file(run, tmp_path, source, name, message):
    (tmp_path / name).write_text("old")
    status, _, err = run(source, "-o", tmp_path / name)
    assert (status, (tmp_path / name).read_text()) == (2, "old")
    assert message in err


def test_several_puzzles_need_a_format_that_holds_several(run):
    assert run(f"{NINE}\n{OTHER}", "--to", "line") == (0, f"{NINE}\n{OTHER}\n", "")
    status, out, err = run(f"{NINE}\n{OTHER}")
    assert (status, out) == (2, "")
    assert "holds one puzzle" in err


def test_a_players_marks_are_dropped_only_on_request(run):
    status, _, err = run("+" + NINE, "--to", "csv")
    assert (status, "entries" in err) == (2, True)
    assert run("+" + NINE, "--to", "line", "--givens-only") == (0, f".{NINE[1:]}\n", "")


def test_givens_take_a_variants_rules(run):
    _, out, _ = run(NINE, "--variant", "anti-knight", "--to", "fpuzzles-json")
    assert json.loads(out)["antiknight"] is True


def test_warnings_go_to_standard_error_and_stay_in_a_spec(run):
    status, out, err = run(json.dumps(fpuzzle(ruleset="Corners are prime.")))
    assert (status, err) == (0, f"warning: {load(out).warnings[0]}\n")


def test_a_folder_gets_a_file_for_each_puzzle(run, tmp_path):
    folder, both = tmp_path / "class" / "week 1", f"{NINE}\n{OTHER}"
    assert run(both, "-o", f"{folder}/") == run(both, "-o", folder) == (0, "", "")
    assert run(both, "-o", folder, "--to", "fpuzzles") == (0, "", "")
    for suffix in (".toml", ".txt"):
        files = [folder / f"puzzle-00{number}{suffix}" for number in (1, 2)]
        assert [str(load(path).givens) for path in files] == [NINE, OTHER]
    status, _, err = run(OTHER, "-o", folder)
    assert (status, "puzzle-001.toml holds another puzzle" in err) == (2, True)
    assert load(folder / "puzzle-001.toml") == load(NINE)
