"""Cages, triples, bordered grids and MiniZinc data, and the layouts that are refused by name."""

import json
import string
import subprocess
import sys

import pytest

import sudoku_models as sm
from sudoku_models.core.cells import letters
from sudoku_models.formats import load, load_all
from tests.formats.samples import FOUR, JIGSAW, NINE, OTHER, REGIONS, givens, outcomes, rows, table

CLUELESS = "AAABBCADDEBCFGGEHHFIGJHKIIMJKKLLMNNN"
LISTS = {
    number: [(n // 6 + 1, n % 6 + 1) for n, label in enumerate(CLUELESS) if label == letter]
    for number, letter in enumerate("ABCDEFGHIJKLMN", 1)
}
NUMBERS = [[ord(letter) - 64 for letter in row] for row in rows(CLUELESS)]
NUMBERED = "".join(f"{number}: {cells},\n" for number, cells in LISTS.items())

KILLER_MAP = "ABBCCD\nAEEFGD\nHIIFGJ\nHHKLLJ\nMMKNLJ\nOMPNQQ\n"
TOTALS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQ", [5, 10, 4, 11, 6, 3, 10, 11, 8, 6, 6, 11, 11, 11, 5, 1, 7], strict=True
    )
)
KENKEN = "AABC\nDDBB\nEEFF\nEGGG\n\nA 7+\nB 16x\nC 1+\nD 4+\nE 5+\nF 7+\nG 8+\n"


def clues(form):
    return "".join(form.format(*clue) for clue in TOTALS.items())


KILLER = KILLER_MAP + "\n" + clues("{}={}\n")


def shape(puzzle):
    return sorted(sorted(cells) for _, cells in puzzle.rules[0].regions)


@pytest.mark.parametrize(
    "source",
    [
        table(CLUELESS, ""),
        "SUDOKU\n" + table(CLUELESS, ""),
        table(CLUELESS.lower(), " "),
        table(CLUELESS),
        "/".join(rows(CLUELESS)),
        "\n".join(" ".join(map(str, row)) for row in NUMBERS),
        NUMBERS,
        [[number - 1 for number in row] for row in NUMBERS],
        NUMBERED,
        f"regions = {{\n{NUMBERED}}}",
        NUMBERED.replace(",", ";"),
        json.dumps(LISTS, indent=1),
        LISTS,
        list(LISTS.values()),
        "\n".join(f"Region {n}: {' '.join(map(str, cells))}" for n, cells in LISTS.items()),
        "\n".join(f"{n}. {[(r - 1, c - 1) for r, c in cells]}" for n, cells in LISTS.items()),
    ],
    ids=range(16),
)
def test_a_clueless_as_people_type_it(source):
    other = load("AABB\nCCDD\nEEFF\nGGHH", variant="clueless-distinct")
    puzzle = load(source, variant=other)
    assert shape(puzzle) == shape(load("clueless"))
    assert (puzzle.rules[0].distinct, puzzle.grid.layout, puzzle.warnings) == (True, None, ())


def test_a_clueless_may_have_givens_and_come_with_others():
    text = table("4" + "." * 35, "", ".") + table(CLUELESS, "") + "\n" + table(CLUELESS[::-1], "")
    first, second = load_all(text, variant="clueless")
    assert sm.solve(first).solution.startswith("431256")
    assert sm.solve(second).solution.endswith("652134")


@pytest.mark.parametrize(
    "text",
    [
        KILLER,
        KILLER.lower(),
        f"Killer 12\n{clues('{}: {}, ')}\n{KILLER_MAP}",
        KILLER_MAP + clues("{} - {}\n"),
        table("".join(KILLER_MAP.split())) + "cage,total\n" + clues('"{}",{}.0,,,,\n'),
    ],
    ids=range(5),
)
@pytest.mark.parametrize("variant", [None, "killer"])
def test_a_killer_as_a_map_with_clues(text, variant):
    result = sm.solve(load(text, variant=variant))
    assert (result.status, result.puzzle.warnings) == ("unique", ())
    assert result.solution == "246315315246453162162453634521521634"


@pytest.mark.parametrize(
    "text",
    [
        KENKEN,
        KENKEN.replace("x", "×").replace(" ", " = ").replace("1+", "1"),
        "7+: r1c1 r1c2\n16x: r1c3 r2c3 r2c4\n1: r1c4\n4+: r2c1 r2c2\n5+: r3c1 r3c2 r4c1\n"
        "7+: r3c3 r3c4\n8+: r4c2 r4c3 r4c4",
    ],
    ids=range(3),
)
def test_signs_make_a_kenken(text):
    assert sm.solve(text).solution == "4321314212342413"


@pytest.mark.parametrize(
    ("labels", "gap"),
    [
        (string.ascii_letters, ""),
        (string.digits + string.ascii_lowercase, ""),
        ([letters(n) for n in range(20, 60)], " "),
        ([str(n) for n in range(1, 40)], "\t"),
    ],
    ids=range(4),
)
def test_more_cages_than_letters(labels, gap):
    killer = load("killer")
    cages = list(zip(labels, killer.rules, strict=False))
    label_of = {cell: label for label, cage in cages for cell in cage.cells}
    drawn = [gap.join(map(label_of.get, killer.grid.row(n))) for n in range(1, 10)]
    text = "\n".join([*drawn, *(f"{label} {cage.total}" for label, cage in cages)])
    assert set(load(text).rules) == set(killer.rules)


def test_short_keys_in_a_spec_are_not_clues():
    with pytest.raises(sm.InputError, match="labels"):
        load("size = 4\n[labels]\nA = 1\nB = 2\nC = 3")


def test_cages_keep_the_givens_and_the_other_rules():
    text = table("2" + "." * 35, " ", ".") + "\n" + KILLER + "Knights may not repeat\n"
    puzzle = load(text, variant="diagonal")
    assert (len(puzzle.givens), len(puzzle.rules), puzzle.rules[0].kind) == (1, 18, "diagonal")
    assert "Knights may not repeat" in load(text).warnings[0]


TRIPLES = [(n // 9 + 1, n % 9 + 1, int(digit)) for n, digit in enumerate(NINE) if digit != "."]


def triples(form):
    return "".join(form.format(*each, each[0] - 1, each[1] - 1) + "\n" for each in TRIPLES)


@pytest.mark.parametrize(
    "source",
    [
        triples("{},{},{}"),
        "9\n" + triples("{} {} {}"),
        "My grid\nZeile;Spalte;Wert\n" + triples("{};{};{},0"),
        "value\tcol\trow\n" + triples("{2}\t{1}\t{0}"),
        ",i,j,k\n" + triples("7,{3},{4},{2}"),
        triples("r{}c{}={}"),
        str(TRIPLES),
        TRIPLES,
    ],
    ids=range(8),
)
def test_rows_columns_and_digits(source):
    assert load(source) == load(NINE)


def test_triples_that_could_be_a_grid_are_one():
    variant = sm.Puzzle(size=[4, 3], digits=[1, 2, 3, 4], regions="none")
    text = "1 2 3\n2 3 4\n3 4 1\n4 1 2"
    assert outcomes(text, variant=variant) == ["123234341412"]
    assert outcomes(text, variant=variant.replace(size=4), format="triples") == [".3....4....12..."]


@pytest.mark.parametrize("gap", [",", "\t"])
@pytest.mark.parametrize("grid", ["123.34.2.341412.", "1..2.2.1..3.3..4"])
def test_a_sparse_table_is_neither_triples_nor_clues(grid, gap):
    assert outcomes(table(grid, gap, "")) == [grid]


def test_a_size_that_few_triples_leave_open_is_said():
    assert "makes it a 8×8 grid" in load("row,col,digit\n1,1,8").warnings[0]
    assert load("row,col,digit\n1,1,8", variant="classic").grid.rows == 9


def bordered(givens, gap=" ", edge="|", bar="|"):
    boxes = (
        [gap + gap.join(row[n : n + 3]) + gap for n in (0, 3, 6)]
        for row in rows(givens.replace(".", " "))
    )
    lines = [f"{edge}{bar.join(row)}{edge}".rstrip() for row in boxes]
    return "\n+---+---+\n".join("\n".join(lines[n : n + 3]) for n in (0, 3, 6)) + "\n"


@pytest.mark.parametrize("style", [{}, {"gap": ""}, {"edge": ""}, {"edge": "║", "bar": "│"}])
def test_spaces_for_blanks_between_borders(style):
    text = f"First\n{bordered(NINE, **style)}\nSecond\n{bordered(OTHER, **style)}"
    assert outcomes(text) == [NINE, OTHER]


@pytest.mark.parametrize(
    "text",
    [
        "start = [| 1,_,_,_ | _,_,2,_ | _,3,_,_ | _,_,_,4 |];",
        "% a comment\nsize = 4;\ngivens = [|\n1,0,0,0|\n0,0,2,0|\n0,3,0,0|\n0,0,0,4|];",
        "n = 4; S = 2;\nclues = array2d(1..n, 1..n, [1,0,0,0, 0,0,2,0, 0,3,0,0, 0,0,0,4]);",
    ],
)
def test_minizinc_data(text):
    assert load(text) == load(FOUR)
    assert "diagonal = true" in load(f"{text}\ndiagonal = true;").warnings[0]


SAMURAI = load("samurai").givens.to_spec()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 3\n6;0,0;0,1;0,2\n8;0,3;1,3;2,3\n7;1,0;1,1;2,1", "a list of cages.*A=6"),
        ("3   . > . < .\nv\n.   . < . < .\n4   .   .   3\n.   .   .   .", "signs.*greater-than"),
        (SAMURAI, "a samurai.*--variant samurai"),
        (str(load("samurai").givens), "a samurai"),
        (sm.render.text(load("irregular-6x6")), "regions drawn as walls"),
        (table(CLUELESS, ""), "map of 14 cages.*--variant clueless"),
        (NUMBERED.replace("(1, 2), ", ""), "leave out r1c2"),
        (NUMBERED.replace("(1, 2)", "(1, 1)"), "r1c1 is listed twice"),
        (KILLER.replace("Q=7", ""), "cage Q has no clue"),
        (KILLER + "Z=3", "clue for 'Z'"),
        (KILLER.replace("H=11", "H=1l"), "line 15: 'H=1l' is neither"),
        (KENKEN.replace("7+", "7"), "cage A needs a sign"),
        (triples("{},{},{}") + "1,1,9", "r1c1 is given both 1 and 9"),
        ("row,col,value\nnone yet,2,3\n" + triples("{},{},{}"), "line 2: .* is not a row"),
        ("row,col,value\n#REF!,2,3\n" + triples("{},{},{}"), "line 2: .* is not a row"),
        ("row,col,cage\n" + triples("{},{},{}"), "'cage' seems to hold rules"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_not_read_gets_one_message(text, words):
    with pytest.raises(sm.InputError, match=words):
        load(text)


def test_a_format_overrules_detection():
    assert load(SAMURAI, variant="samurai").givens == load("samurai").givens
    assert "read as one 21×21 grid" in load(SAMURAI, format="grid").warnings[0]
    assert outcomes(f"{FOUR}\n" * 16, format="GRID") == [FOUR * 16]
    assert outcomes(("." * 16 + "\n") * 16, format="line") == ["." * 16] * 16
    with pytest.raises(sm.InputError, match="not valid JSON"):
        load(NINE, format="json")
    with pytest.raises(sm.InputError, match="did you mean 'triples'"):
        load("killer", format="tripels")


def test_a_header_of_triples_is_understood_or_quoted():
    body = "1,4,2\n2,1,3\n3,3,1\n4,2,4"
    assert load(f"Column No.,Row No.,Given\n{body}").givens[4, 1] == 2
    assert "'Across, Down, Digit' were taken" in load(f"Across,Down,Digit\n{body}").warnings[0]


def test_a_plain_file_imports_no_other_programs_reader(tmp_path):
    (path := tmp_path / "grid.txt").write_text(table(NINE))
    code = "import sys, sudoku_models as sm; sm.load(sys.argv[1]); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    assert "sudoku_models.formats.text.scanner" in imported
    assert not [name for name in imported if name.endswith((".links", ".fpuzzles"))]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Neighbours differ by at least 2\n" + table(NINE), "Neighbours differ by at least 2"),
        ("相邻格子的数字之差至少为二\n" + table(NINE), "至少为二"),
        (f"Daily\nKnights differ\n{NINE}", "Knights differ"),
        ("Corners are odd.\n" + table(NINE), "Corners are odd."),
        (f"No two neighbours add up to 7\nname,puzzle\nfirst,{NINE}", "add up to 7"),
        (f'No two neighbours add up to 7\n{{"puzzle": "{NINE}"}}', "add up to 7"),
        ("No two neighbours add up to 7\n" + triples("{},{},{}"), "add up to 7"),
        (table(NINE) + "The corners are odd", "The corners are odd"),
        (f"{NINE} knights may not repeat", "knights may not repeat"),
        (f"{NINE} {OTHER}", OTHER),
        (f"grid = {[list(row) for row in rows(NINE)]}\ndiagonal = True", "diagonal = True"),
    ],
    ids=lambda value: value[:16],
)
def test_text_that_no_reader_used_is_quoted(text, quoted):
    puzzle = load(text)
    assert str(puzzle.givens) == NINE
    assert quoted in puzzle.warnings[0]


def test_titles_and_comments_are_not():
    assert not load(f"Hard Sudoku, no. 3\n{table(NINE)}# diagonal next week").warnings
    for title in ("Arrowhead Daily", "Puzzle of the day", "My list\nPuzzle 1", "2026-01-05"):
        assert not load(f"{title}\n{table(NINE)}").warnings


@pytest.mark.parametrize("variant", ["latin-square", "diagonal", "anti-knight"])
@pytest.mark.parametrize("text", [FOUR, table(FOUR, " "), f'size = 4\ngivens = "{FOUR}"'])
def test_a_variant_that_suits_any_size_takes_that_of_the_givens(variant, text):
    puzzle, example = load(text, variant=variant), load(variant)
    assert (str(puzzle.givens), puzzle.rules) == (FOUR, example.rules)
    assert bool(puzzle.grid.regions) == bool(example.grid.regions)


@pytest.mark.parametrize("labels", ["ABCDEF", "123456", "012345"])
def test_a_map_serves_as_the_variant(labels):
    drawn = table(REGIONS.translate(str.maketrans("ABCDEF", labels)), "")
    assert sm.solve(load(JIGSAW, variant=drawn)).solution.startswith("123456456132")
    with pytest.raises(sm.InputError, match="has 7 cells"):
        load(JIGSAW, variant=labels[1] + drawn[1:])


def test_the_reported_files(corpus):
    folder = corpus / "reports"
    for name, facts in json.loads((folder / "expected.json").read_text()).items():
        variant = facts.get("variant")
        variant = folder / variant if variant and "." in variant else variant
        try:
            puzzle = load(folder / name, variant=variant)
        except sm.InputError:
            assert facts.get("may_refuse"), name
        else:
            assert (sm.solve(puzzle).solution, puzzle.warnings) == (facts["solution"], ()), name


PAIRS = [(1, 1, 1, 2), (2, 3, 2, 4), (3, 1, 4, 1)]


@pytest.mark.parametrize("count", [2, 4, 5])
@pytest.mark.parametrize("above", ["\n", "Inequalities:\n"])
@pytest.mark.parametrize("grid", [table(FOUR, " "), table(givens(5)), table(NINE, ""), f"{NINE}\n"])
@pytest.mark.parametrize(
    "clue",
    [
        "r{}c{} < r{}c{}",
        "r{}c{}<r{}c{}",
        "({},{}) > ({},{})",
        "{} {} {} {}",
        "{},{},{},{}",
        "{},{} < {},{}",
        "cell ({}, {}) is less than cell ({}, {})",
    ],
)
def test_a_grid_with_home_made_clues_gets_one_message(grid, above, clue, count):
    text = grid + above + "".join(clue.format(*pair) + "\n" for pair in (PAIRS * 2)[:count])
    with pytest.raises(sm.InputError, match=r"not read.*variants futoshiki"):
        next(sm.read(text))


def test_a_damaged_second_grid_is_no_list_of_clues():
    first, message = outcomes(table(NINE, " ") + "\n" + table(OTHER, " ")[:-18])
    assert (first, "8 rows of 9 cells" in message) == (NINE, True)


def test_a_further_column_beside_triples_is_quoted():
    puzzle = load("row,remarks,col,value\n" + triples("{},seen,{},{}"))
    assert (puzzle.givens, "'remarks'" in puzzle.warnings[0]) == (load(NINE).givens, True)


def test_a_total_is_not_cut_at_its_thousands():
    with pytest.raises(sm.InputError, match=r"'B=1\.000x' is neither"):
        load(KENKEN.replace("B 16x", "B=1.000x"))
