import networkx as nx
import pytest

import sudoku_models as sm
from sudoku_models.cli import setting as commands
from sudoku_models.setting import generate, generate_all
from tests.cli.running import run


def test_json_has_the_givens_and_the_spec(capsys):
    ran = run(capsys, "generate", "irregular-6x6", "--seed", 5, "--count", 2, "--json")
    puzzles = list(generate_all("irregular-6x6", 2, seed=5))
    assert (ran.code, ran.err) == (0, "")
    assert [sm.load(row["spec"]) for row in ran.rows] == puzzles
    assert [row["givens"] for row in ran.rows] == [str(puzzle.givens) for puzzle in puzzles]
    assert ran.rows[0]["solution"] == sm.solve(puzzles[0]).solution


def test_the_page_can_be_read_back_and_a_chosen_seed_is_told(capsys):
    ran = run(capsys, "generate", "irregular-6x6")
    assert sm.load(ran.out) == generate("irregular-6x6", seed=int(ran.err.removeprefix("seed ")))


def test_workers_and_a_later_start_give_the_same_puzzles(capsys):
    request = ("generate", "classic", "--seed", 1, "--size", 6)
    lines = run(capsys, *request, "--count", 4).out.splitlines()
    assert len(set(lines)) == 4
    later = run(capsys, *request, "--start", 2, "--count", 3, "--jobs", 2)
    assert later.out.splitlines() == lines[1:]


@pytest.mark.parametrize(
    ("variant", "count", "name", "start"),
    [
        ("irregular-6x6", 1, "p.toml", "format = 1"),
        ("irregular-6x6", 1, "p.txt", "format = 1"),
        ("irregular-6x6", 1, "p.json", '{"givens"'),
        ("irregular-6x6", 3, "p.txt", '{"givens"'),
        ("diagonal", 2, "p.txt", '{"givens"'),
        ("killer", 2, "p.jsonl", '{"givens"'),
        ("classic", 3, "p.txt", tuple(".123456")),
        ("classic", 2, "p.csv", tuple("0123456")),
    ],
)
def test_a_file_reads_back_with_every_rule(capsys, tmp_path, variant, count, name, start):
    path = tmp_path / name
    ran = run(capsys, "generate", variant, "--seed", 2, "--size", 6, "--count", count, "-o", path)
    assert (ran.code, ran.out) == (0, "")
    assert path.read_text(encoding="utf-8").startswith(start)
    made = generate_all(variant, count, seed=2, size=6)
    assert [(p.grid, p.rules, p.givens) for p in sm.load_all(path)] == [
        (p.grid, p.rules, p.givens) for p in made
    ]


def test_a_folder_gets_a_file_for_each_puzzle_and_loses_none(capsys, tmp_path):
    request = ("generate", "killer", "--size", 4, "-o", f"{tmp_path}/class/")
    assert run(capsys, *request, "--seed", 1, "--count", 2).code == 0
    assert run(capsys, *request, "--seed", 1, "--start", 3).code == 0
    other = run(capsys, *request, "--seed", 2)
    assert other.code == 2 and "holds another puzzle" in other.err
    files = sorted((tmp_path / "class").iterdir())
    assert list(map(sm.load, files)) == list(generate_all("killer", 3, seed=1, size=4))


def test_lines_of_givens_read_back_under_the_variant(capsys, tmp_path):
    options = ("--keep-layout", "--givens-only", "--count", 3, "-o", tmp_path / "p.txt")
    assert run(capsys, "generate", "irregular-6x6", "--seed", 1, *options).code == 0
    puzzles = sm.load_all(tmp_path / "p.txt", variant="irregular-6x6")
    assert [sm.solve(puzzle).status for puzzle in puzzles] == ["unique"] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classic", "--count", 2, "-o", "p.toml"], "for several, use .jsonl"),
        (["killer", "-o", "p.csv"], "cannot hold this variant's rules"),
        (["classic", "--count", 2, "-o", "p.PDF"], "give that to `draw`"),
        (["killer", "-o", "p.lp"], "give that to `export`"),
        (["classic", "-o", "missing/p.txt"], "there is no directory"),
        (["classic", "-o", "class/", "--givens-only"], "whole specs"),
        (["killer", "--givens-only"], "add --keep-layout"),
        (["classic", "--count", 0], "1 or more"),
        (["clueless", "--total", 10], "no multiple"),
        (["clasic"], "did you mean 'classic'"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(
    capsys, monkeypatch, tmp_path, arguments, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "make", None)
    ran = run(capsys, "generate", *arguments)
    assert (ran.code, ran.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in ran.err


def test_ctrl_c_keeps_what_was_made(capsys, monkeypatch, tmp_path):
    make = commands.make

    def interrupted(recipe, seed, number, **options):
        if number == 3:
            raise KeyboardInterrupt
        return make(recipe, seed, number, **options)

    monkeypatch.setattr(commands, "make", interrupted)
    ran = run(capsys, "generate", "classic", "--seed", 1, "--count", 9, "-o", tmp_path / "p.txt")
    assert ran.code == 130
    assert "--seed 1 --start 3 --count 7 and another output file" in ran.err
    assert len(list(sm.load_all(tmp_path / "p.txt"))) == 2


def test_the_draft_is_not_overwritten(capsys, tmp_path):
    (path := tmp_path / "draft.toml").write_text(
        draft := 'size = 4\ngivens = "12../..../..../...."'
    )
    ran = run(capsys, "generate", path, "-o", path)
    assert (ran.code, path.read_text()) == (2, draft) and "is the input" in ran.err


def test_a_dask_cluster_gives_the_same_puzzles(capsys, scheduler):
    request = ("generate", "killer", "--seed", 1, "--size", 4, "--count", 3, "--json")
    ran = run(capsys, *request, "--scheduler", scheduler)
    assert (ran.code, [row["status"] for row in ran.rows]) == (0, ["unique"] * 3)
    assert ran.rows == run(capsys, *request).rows


def test_a_time_out_leaves_the_old_file(capsys, tmp_path):
    (path := tmp_path / "p.toml").write_text("old")
    ran = run(capsys, "generate", "killer", "--time-limit", 0, "--json", "-o", path)
    assert (ran.code, path.read_text()) == (3, "old")
    assert [(row["status"], row["givens"]) for row in ran.rows] == [("timeout", None)]


def test_candidates(capsys):
    ran = run(capsys, "candidates", "12../34../2.../....", "--json")
    assert (ran.code, ran.rows[0]["candidates"][:4]) == (0, ["1", "2", "34", "34"])
    assert "Several solutions" in run(capsys, "candidates", "12../34../2.../....").out
    assert (
        run(capsys, "candidates", "11../..../..../....", "--json").rows[0]["candidates"]
        == [""] * 16
    )
    assert run(capsys, "candidates", "killer", "--time-limit", 0).code == 3


@pytest.mark.parametrize(
    ("draft", "key", "words"),
    [
        ("12../..../..../....", "add", "to leave one"),
        ("12../..2./.3../...4", "spare", "given r1c2=2"),
        ("11../..../..../....", "drop", "no fewer will do"),
    ],
)
def test_review(capsys, draft, key, words):
    [row] = run(capsys, "review", draft, "--json").rows
    assert [each for each in ("add", "spare", "drop") if row[each]] == [key]
    ran = run(capsys, "review", draft)
    assert ran.code == 0
    assert words in ran.out


def test_layout_saves_the_graph(capsys, tmp_path):
    assert run(capsys, "layout", "classic", "--json").rows[0]["edges"] == 810
    assert run(capsys, "layout", "classic", "-o", tmp_path / "g.graphml").code == 0
    assert nx.read_graphml(tmp_path / "g.graphml").degree["r5c5"] == 20
    assert run(capsys, "layout", "classic", "-o", tmp_path / "g.col").code == 0
    assert "p edge 81 810\ne 1 2\n" in (tmp_path / "g.col").read_text()
    assert run(capsys, "layout", "classic", "-o", tmp_path / "g.png").code == 2


def test_clues_need_no_variant_and_holes_promise_no_uniqueness(capsys):
    ran = run(capsys, "generate", "--clues", "kropki", "--size", 4, "--seed", 1)
    assert sm.load(ran.out) == generate(clues="kropki", size=4, seed=1)
    [row] = run(capsys, "generate", "latin-square", "--size", 20, "--holes", 150, "--json").rows
    assert (row["status"], row["givens"].count(".")) == ("solved", 150)


def test_several_pages_can_be_piped_into_links_that_hold_their_solutions(capsys):
    pages = run(capsys, "generate", "kenken", "--size", 4, "--seed", 1, "--count", 3).out
    puzzles = list(generate_all("kenken", 3, size=4, seed=1))
    assert list(sm.load_all(pages)) == puzzles
    ran = run(capsys, "convert", pages, "--to", "sudokupad")
    assert "checks an answer" in ran.err
    assert list(sm.load_all(ran.out)) == puzzles


def test_givens_alone_cannot_hold_new_clues(capsys):
    ran = run(capsys, "generate", "--clues", "arrow", "--givens-only", "--keep-layout")
    assert ran.code == 2 and "leave out --givens-only" in ran.err


def test_a_variant_is_printed_as_it_was_written(capsys):
    spec = run(capsys, "variants", "ward-roster").out
    assert len(spec.splitlines()) < 100 and 'Ana = "Mon 1-Wed 3"' in spec
    assert sm.load(spec) == sm.load("ward-roster")
