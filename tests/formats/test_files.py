"""The files of other programs: SadMan, OpenSudoku, Solo, and lists pasted from code."""

import itertools
import json
from pathlib import Path

import pytest

import sudoku_models as sm
from sudoku_models.core.cells import letters
from sudoku_models.core.errors import InputError
from sudoku_models.core.filling import Filling, as_filling
from sudoku_models.formats import load, load_all, objects
from sudoku_models.formats.document import Document
from tests.formats.samples import FOUR, NINE, OTHER, SOLVED, outcomes, rows, table

LISTS = [[0 if symbol == "." else int(symbol) for symbol in row] for row in rows(NINE)]


def test_a_saved_game_gives_entries_but_its_jottings_do_not_bind():
    state = table("12" + FOUR[2:], "", ".")
    notes = ",,3,\n,,,\n,,,\n,,,\n"
    puzzle = load(f"#A me\n[Puzzle]\n{table(FOUR, '', '.')}[STATE]\n{state}[PencilMarks]\n{notes}")
    assert (str(puzzle.givens), dict(puzzle.entries), puzzle.candidates) == (FOUR, {(1, 2): 2}, {})


def test_a_fault_in_a_section_names_the_line_of_the_file():
    with pytest.raises(InputError, match=r"\[Puzzle\]: line 4: row 2 has 3 cells"):
        load("#A me\n[Puzzle]\n1...\n...\n....\n....")


def test_opensudoku_reports_a_bad_game_in_its_place():
    games = "".join(f"<game data='{data}'/>" for data in (NINE, NINE[:80], OTHER))
    found = outcomes(f'<?xml version="1.0" encoding="UTF-16"?>\n<opensudoku>{games}</opensudoku>')
    assert found == [NINE, "game 2: found 80 cells, but a 9×9 grid has 81", OTHER]


def test_an_opensudoku_backup_tells_givens_from_entries():
    cells = "5|-|0|3|1,2,|1|" + "0|-|1|" * 79
    puzzle = load(f'<opensudoku version="2"><game data="version: 1&#10;{cells}"/></opensudoku>')
    assert (dict(puzzle.givens), dict(puzzle.entries)) == ({(1, 1): 5}, {(1, 2): 3})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE x [<!ENTITY a "1">]><opensudoku><game data="&a;"/></opensudoku>', "entities"),
        ("<opensudoku><game", "not valid XML"),
        ("<html><body/></html>", "no <game>"),
        ("2x2:c1_3", "found 5 cells"),
        ("3x3#123456789", "random seed"),
        ("4j:p,aaa", "walls do not fit"),
        ("[[1, 0], [0, 0, 0]]", "row 2 has 3 cells"),
        ("[[1, 0], [0, 0]", "not closed"),
        ("[" * 1000, "nested past the limit"),
        ('{"a":' * 100_000, "nested past the limit"),
        (json.dumps({"puzzle": NINE, "diagonal": True}), "unknown key"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_solo_ids():
    assert outcomes("2x2:1e2b3e4") == [FOUR]
    assert load("3x2:zj").grid.layout == (3, 2)
    assert len(load("2x2x:p").rules) == 2
    columns = load("4j:p," + "_" * 12 + "l").grid.regions
    assert columns[1].cells == ((1, 2), (2, 2), (3, 2), (4, 2))
    killer = load("2x2k:p,l" + "_" * 12 + ",10c10c10c10c")
    assert [(rule.cells[-1], rule.total) for rule in killer.rules][1] == ((2, 4), 10)


@pytest.mark.parametrize(
    "text",
    [
        str(LISTS),
        json.dumps(LISTS, indent=2),
        str(LISTS).replace("0", "None"),
        str([list(row) for row in rows(NINE)]),
        str([list(row) for row in rows(NINE)]).replace(".", ""),
        str(rows(NINE)),
        str([NINE]),
        str([digit for row in LISTS for digit in row]),
        str(tuple(map(tuple, LISTS))),
        "board = [  # from a book\n" + "".join(f"    {row},\n" for row in LISTS) + "]",
        f"grid = np.array({LISTS}, dtype=np.int8)",
        str(LISTS).replace("],", "]\n").replace(",", "."),
        "\n".join(map(str, LISTS)),
        json.dumps({"id": 1, "Puzzle": NINE, "solution": SOLVED}),
        json.dumps({"board": LISTS}),
        json.dumps({"givens": NINE, "spec": f'givens = "{NINE}"'}),
    ],
    ids=lambda text: text[:24],
)
def test_lists_and_records(text):
    assert outcomes(text) == [NINE]


def test_several_lists_and_records():
    assert outcomes(str([LISTS, LISTS])) == outcomes(str([NINE, NINE])) == [NINE, NINE]
    records = [{"puzzle": NINE}, {"puzzle": "123"}, {"puzzle": OTHER}]
    for text in (json.dumps(records, indent=1), "\n".join(map(json.dumps, records))):
        first, bad, last = outcomes(text)
        assert (first, last) == (NINE, OTHER)
        assert bad.startswith(("object 2: puzzle: found", "line 2: puzzle: found"))


def test_the_corpus_of_files(corpus):
    expected = json.loads((corpus / "files" / "expected.json").read_text())
    for name, facts in expected.items():
        puzzles = list(load_all(corpus / "files" / name))
        assert [str(puzzle.givens) for puzzle in puzzles] == facts["puzzles"], name
        for puzzle, solution in zip(puzzles, facts["solutions"], strict=True):
            assert puzzle.broken_by(as_filling(puzzle.grid, solution)) == [], name
        for puzzle, drawn in zip(puzzles, facts.get("regions", ()), strict=False):
            regions = enumerate(puzzle.grid.regions)
            label = {cell: letters(n) for n, (_, cells) in regions for cell in cells}
            assert "".join(map(label.get, puzzle.grid.cells)) == drawn, name
        first = puzzles[0]
        state = Filling(first.grid, {**first.givens, **first.entries})
        assert str(state) == facts.get("state", facts["puzzles"][0]), name
        if "candidates" in facts:
            marks = (first.candidates.get(cell) or [state[cell]] for cell in first.grid.cells)
            assert " ".join("".join(map(str, digits)) for digits in marks) == facts["candidates"]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ['{"puzzle": "12', '{"puzzle": "12"}', '{"size": 4, "size": 6}'])
def test_a_bad_json_line_keeps_its_place(bad, place):
    lines = [json.dumps({"puzzle": NINE})] * 2
    lines.insert(place, bad)
    found = outcomes("\n".join(lines))
    assert found.pop(place).startswith(f"line {place + 1}: ")
    assert found == [NINE, NINE]


def test_json_lines_are_streamed():
    endless = itertools.repeat(json.dumps({"puzzle": NINE, "source": "x" * 1_000_000}))
    first_few = itertools.islice(objects.read(Document(endless)), 4)
    assert [str(puzzle.givens) for puzzle in first_few] == [NINE] * 4


def test_half_a_surrogate_pair_in_a_json_spec_is_replaced():
    rule = {"type": "regions", "regions": {"\udc00": "r1c1"}, "name": "a\ud800"}
    (read,) = load(json.dumps({"size": 4, "rules": [rule]})).rules
    assert (read.name, [label for label, _ in read.regions]) == ("a?", ["?"])


FAULTS = Path(__file__).parent / "faults"


@pytest.mark.parametrize("end", ["", "::", ":112:\n"])
def test_a_hodoku_position_keeps_its_removed_candidates(end):
    position = (FAULTS / "hodoku-position.txt").read_text().strip().removesuffix(":") + end
    puzzle = load(position)
    assert (puzzle.candidates[1, 1], dict(puzzle.entries)) == ((1, 2, 3, 5, 6, 8, 9), {(9, 9): 8})
    assert sm.count(puzzle).count == 1
    with pytest.raises(InputError, match="'41' is not a digit, a row and a column"):
        load(position.replace("411", "41"))


def test_the_fields_benchmark_files():
    four = load(FAULTS / "qwh-4.pls", variant="latin-square")
    assert (str(four.givens), four.grid.regions) == ("3..1.1....2.2..4", ())
    assert load(FAULTS / "qwh-4.pls").grid == four.grid
    assert load(FAULTS / "qwh-26.dzn", variant="latin-square").givens["r1c26"] == 26


@pytest.mark.parametrize("side", [5, 35])
def test_a_quasigroup_with_holes_in_each_format(side):
    square = [[(r + c) % side if r != c else -1 for c in range(side)] for r in range(side)]
    from_one = [[number + 1 for number in row] for row in square]
    texts = [
        f"order {side}\n" + "".join(" ".join(map(str, row)) + "\n" for row in square),
        json.dumps({"n": side, "clues": square}, indent=1),
        f"N={side};\nstart=[|" + "|\n".join(",".join(map(str, row)) for row in from_one) + "|];",
        "\n".join(" ".join(map(str, row)) for row in from_one),
    ]
    expected = sm.Puzzle(size=side, regions="none", givens=from_one).givens
    assert [load(text, variant="latin-square").givens for text in texts] == [expected] * 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order 4\n" + "0 -1 -1 -1\n" * 3, "the order is 4, but there are 12 numbers"),
        ("order 4\n" + "4 -1 -1 -1\n" * 4, "4 is neither -1 nor a number below the order"),
        ("order 36\n" + "-1 " * 36**2, "limit"),
    ],
    ids=range(3),
)
def test_a_quasigroup_with_a_slip(text, message):
    with pytest.raises(InputError, match=message):
        load(text, variant="latin-square")
