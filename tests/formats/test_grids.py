import random

import pytest

from sudoku_models.core.puzzle import Puzzle
from sudoku_models.formats import load
from tests.formats.samples import (
    FOUR,
    JIGSAW,
    NINE,
    OTHER,
    REGIONS,
    SOLVED,
    givens,
    outcomes,
    rows,
    table,
)

SPARSE = "." * 9 + NINE[9:36] + "." * 9 + NINE[45:72] + "." * 9


def boxed(text, bar, ruled, gap=""):
    lines = [bar + bar.join(gap.join(r[n : n + 3]) for n in (0, 3, 6)) + bar for r in rows(text)]
    return "\n".join([ruled, *lines[:3], ruled, *lines[3:6], ruled, *lines[6:], ruled])


def edited(text, change):
    return "\n".join(change(n, line) for n, line in enumerate(text.splitlines()))


LAYOUTS = {
    "rows": lambda g: table(g, "", "."),
    "dashes": lambda g: table(g, "", "-"),
    "spaced dashes": lambda g: table(g, " ", "-"),
    "underscores": lambda g: table(g, " ", "_"),
    "stars": lambda g: table(g, "", "*"),
    "crosses": lambda g: table(g, "", "X"),
    "forum": lambda g: boxed(g, "|", "*-----------*"),
    "forum with dashes": lambda g: boxed(g.replace(".", "-"), " | ", "+-------+-------+", " "),
    "ruled to width": lambda g: boxed(g, "", "-" * 9),
    "box drawing": lambda g: boxed(g, "│", "├───┼───┼───┤"),
    "bands apart": lambda g: boxed(g, " ", ""),
    "double spaced": lambda g: table(g, " ").replace("\n", "\n\n"),
    "csv": table,
    "semicolons": lambda g: table(g, ";"),
    "empty fields": lambda g: table(g, ",", ""),
    "empty tabs": lambda g: table(g, "\t", ""),
    "floats": lambda g: edited(table(g), lambda _, x: x.replace(",", ".0,") + ".0"),
    "decimal commas": lambda g: edited(table(g, ";"), lambda _, x: x.replace(";", ",0;")),
    "quoted": lambda g: edited(table(g, '","'), lambda _, x: f'"{x}"'),
    "trailing comma": lambda g: table(g).replace("\n", ",\n"),
    "empty fields and trailing comma": lambda g: table(g, ",", "").replace("\n", ",\n"),
    "margins": lambda g: "Title,,,,,,,,,,\n,,,,,,,,,,\n" + edited(table(g), lambda _, x: f",{x},"),
    "data frame": lambda g: ",0,1,2,3,4,5,6,7,8\n" + edited(table(g), lambda n, x: f"{n},{x}"),
    "numbered columns": lambda g: "0,1,2,3,4,5,6,7,8\n" + table(g),
    "lettered columns": lambda g: "A,B,C,D,E,F,G,H,I\n" + table(g),
    "named columns": lambda g: "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + table(g),
    "markdown": lambda g: edited(table(g, " | ", " "), lambda _, x: f"| {x} |"),
    "row labels": lambda g: (
        "1 2 3 4 5 6 7 8 9\n" + edited(table(g, " "), lambda n, x: f"{'ABCDEFGHJ'[n]} | {x}")
    ),
    "comments": lambda g: table(g, " ").replace("\n", "  # a row\n") + "\n* * *",
    "size above": lambda g: "9\n" + table(g, " "),
    "title of the same width": lambda g: "puzzle 001\n" + table(g, ""),
    "date above": lambda g: "2026-01-05\n" + table(g, ""),
    "wide digits": lambda g: table(g, "").translate({n: n + 0xFEE0 for n in range(48, 58)}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("grid", [NINE, SPARSE], ids=["full", "with empty rows"])
def test_ways_to_lay_out_a_grid(layout, grid):
    assert outcomes(LAYOUTS[layout](grid)) == [grid]


@pytest.mark.parametrize("between", ["", "\n", "Grid 02\n", "=====\n", "\n2\n"])
def test_several_grids(between):
    assert outcomes(table(NINE, "") + between + table(OTHER, "")) == [NINE, OTHER]


def test_grids_and_lines_of_several_sizes_in_one_file():
    text = "\n".join([table(FOUR, " "), table(NINE, " "), OTHER, table(givens(6), " ")])
    assert outcomes(text) == [FOUR, NINE, OTHER, givens(6)]


@pytest.mark.parametrize("side", [4, 6, 8, 12, 16, 25])
def test_grids_of_numbers(side):
    text = "\n".join(
        " ".join(f"{'.' if s == '.' else int(s, 36):>2}" for s in row) for row in rows(givens(side))
    )
    assert outcomes(text) == outcomes(table(givens(side), "", ".")) == [givens(side)]


@pytest.mark.parametrize(
    ("row", "box"),
    [
        ("..|..|..", (3, 2)),
        ("| . . | . . | . . |", (3, 2)),
        ("...|...", (2, 3)),
        ("......", (2, 3)),
    ],
)
def test_bars_show_which_way_the_boxes_lie(row, box):
    assert load(f"{row}\n" * 6).grid.layout == box


@pytest.mark.parametrize("grid", [NINE, SOLVED])
def test_a_stray_number_is_not_taken_for_pencil_marks(grid):
    (message,) = outcomes(table(grid).replace("1", "12", 1))
    assert "r1c1: digit 12 is out of range" in message


@pytest.mark.parametrize("between", ["", "\n"])
def test_any_number_of_grids(between):
    pair = table(JIGSAW, "") + between + table(REGIONS, "") + between
    assert outcomes(pair * 100) == [JIGSAW] * 100
    assert outcomes((table(NINE, "") + between) * 600) == [NINE] * 600


def test_a_grid_past_the_limit():
    assert outcomes(table("." * 900)) == [
        "line 1: found 900 cells; the limit is 25×25, or 35×35 with --variant"
    ]


def test_a_filled_grid_with_a_slip_is_not_taken_for_a_map():
    swapped = SOLVED[9] + SOLVED[1:9] + SOLVED[0] + SOLVED[10:]
    assert outcomes(table(NINE) + "\n" + table(swapped)) == [NINE, swapped]
    for wrong in ("1234" * 4, "1122" * 2 + "3344" * 2):
        assert outcomes(table(wrong)) == outcomes(wrong) == [wrong]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda n, x: x[:-1] if n == 3 else x, "line 4: row 4 has 8 cells, expected 9"),
        (lambda n, x: x[:-1] if n == 0 else x, "line 1: row 1 has 8 cells, expected 9"),
        (lambda n, x: "#" if n == 8 else x, "line 1: the grid has 8 rows of 9 cells; expected 9"),
        (lambda n, x: "$" + x[1:] if n == 2 else x, "line 1: r3c1: '$' is neither a digit nor"),
    ],
)
def test_a_bad_grid_is_reported_in_its_place(change, message):
    first, second = outcomes(edited(table(NINE, ""), change) + "\n\n" + table(OTHER, ""))
    assert first.startswith(message)
    assert second == OTHER


def test_empty_rows_that_may_or_may_not_belong_are_not_guessed():
    (message,) = outcomes("," * 8 + "\n" + table(SPARSE, ",", ""))
    assert "cannot tell which empty rows" in message


@pytest.mark.parametrize("labels", ["ABCDEF", "abcdef", "123456", "012345", "RGBYOP"])
@pytest.mark.parametrize("joint", ["\n", "", "Regions:\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_givens_with_a_region_map(labels, joint, order):
    drawn = table(REGIONS.translate(str.maketrans("ABCDEF", labels)), "")
    puzzle = load(joint.join([table(JIGSAW, "", "."), drawn][::order]))
    expected = Puzzle(size=6, regions=REGIONS).grid.regions
    assert str(puzzle.givens) == JIGSAW
    assert [cells for _, cells in puzzle.grid.regions] == [cells for _, cells in expected]


def test_a_slip_in_a_region_map():
    (message,) = outcomes(table(JIGSAW) + "\n" + table("B" + REGIONS[1:]))
    assert message == "line 1: regions: region B has 7 cells, expected 6"


def test_a_grid_of_pencil_marks():
    puzzle = load("| 1 234 | u3 24 |\n| 34 34 | 2 1 |\n|---+---|\n| 2 3 | 14 14 |\n| 4 1 | . 23 |")
    assert str(puzzle.givens) == "1.....2123..41.."
    assert dict(puzzle.entries) == {(1, 3): 3}
    assert (puzzle.candidates[1, 2], len(puzzle.candidates)) == ((2, 3, 4), 7)


def test_a_variant_gives_an_oblong_grid_its_shape():
    variant = Puzzle(size=[2, 3], regions="none", digits=[0, 1, 2])
    assert outcomes("0.2\n...\n\n1..\n..0", variant=variant) == ["0.2...", "1....0"]
    assert outcomes("0.2...\n1....0", variant=variant) == ["0.2...", "1....0"]


@pytest.mark.parametrize("hole", [".", " "])
def test_overlapping_grids_with_or_without_their_holes(hole):
    variant = Puzzle(size=6, digits=[1, 2, 3, 4], subgrids=["r1c1", "r3c3"])
    text = "1...~~\n....~~\n......\n......\n~~....\n~~...4".replace("~", hole)
    assert dict(load(text, variant=variant).givens) == {(1, 1): 1, (6, 6): 4}


@pytest.mark.parametrize(
    "written",
    [
        "3-4-65 1653-4 2-1-53 65---1 41-5-2 5324--",
        "371-8-269 58-269371 2--3--5-4 --5--2-93 8426937-5 -9-71584- 158-2-93- --69371-8 -37-5-426",
    ],
)
def test_a_row_with_dashes_for_blanks_is_no_date(written):
    expected = [written.replace(" ", "").replace("-", ".")]
    assert outcomes("25-12-24\n" + written.replace(" ", "\n")) == expected


def test_a_lone_digit_among_blanks_does_not_count_the_lines():
    assert outcomes("\t3\t\t\n4\t\t\t\n\t4\t1\t\n\t\t3\t") == [".3..4....41...3."]
    assert outcomes("0003\n0000\n0430\n0004") == ["...3.....43....4"]


@pytest.mark.parametrize("seed", range(10))
def test_a_table_in_any_frame_is_read_right_or_refused(seed):
    chance, right = random.Random(seed), 0
    for _ in range(15):
        grid = givens(side := chance.choice([6, 9, 12]), chance.randrange(5))
        blank, gap = chance.choice(["", "0", "."]), chance.choice(",;\t")
        body = [[blank if x == "." else str(int(x, 36)) for x in row] for row in rows(grid)]
        names = chance.choice([None, "{}", "c{}"])
        if names:
            body.insert(0, [names.format(n + 1) for n in range(side)])
            if chance.random() < 0.5:
                body = [[str(n or ""), *row] for n, row in enumerate(body)]
        left, end = gap * chance.randrange(3), gap * chance.randrange(2)
        [found] = outcomes("".join(f"{left}{gap.join(row)}{end}\n" for row in body))
        assert found == grid or "cannot tell which empty" in found
        right += found == grid
    assert right > 12


def test_stacked_tables_with_empty_rows_are_not_cut_at_a_guess():
    sparse = table(SPARSE, ",", "")
    assert outcomes(sparse * 3) == [SPARSE] * 3
    [message] = outcomes(("," * 8 + "\n").join([sparse] * 3))
    assert "cannot tell which empty rows" in message
    assert outcomes(LAYOUTS["markdown"](FOUR) + "\n" + LAYOUTS["markdown"](FOUR)) == [FOUR] * 2
