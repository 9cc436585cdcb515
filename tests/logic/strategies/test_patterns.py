"""Each pattern on a position drawn for it, and on one that just fails to be it."""

import pytest

from sudoku_models.logic.registry import ladder
from tests.logic.strategies.positions import JIGSAW_6, PATTERNS, drawn, results, steps


def lost(digit, rows, columns):
    return " ".join(f"r{row}c{column}#{digit}" for row in rows for column in columns)


def in_rows(**columns):
    """The spots of 5 in some rows: `r1="27"` leaves it r1c2 and r1c7."""
    return {
        (5, f"row {row[1]}"): " ".join(f"{row}c{column}" for column in kept)
        for row, kept in columns.items()
    }


ONE_DIGIT = {
    "pointing": ({(5, "box 1"): "r1c1 r1c3"}, lost(5, "1", "456789")),
    "claiming": (in_rows(r1="13"), lost(5, "23", "123")),
    "x-wing": (in_rows(r1="27", r5="27"), lost(5, "2346789", "27")),
    "swordfish": (in_rows(r1="14", r4="47", r7="17"), lost(5, "235689", "147")),
    "jellyfish": (in_rows(r1="14", r2="27", r4="47", r7="12"), lost(5, "35689", "1247")),
    "finned-x-wing": (in_rows(r1="27", r5="278"), lost(5, "46", "7")),
    "sashimi-x-wing": (in_rows(r1="27", r5="289"), lost(5, "46", "7")),
    "finned-swordfish": (in_rows(r1="14", r4="47", r7="178"), lost(5, "89", "7")),
    "sashimi-swordfish": (in_rows(r1="14", r4="47", r7="189"), lost(5, "89", "7")),
    "finned-jellyfish": (in_rows(r1="14", r2="27", r4="478", r7="12"), lost(5, "56", "7")),
    "sashimi-jellyfish": (in_rows(r1="14", r2="27", r4="489", r7="12"), lost(5, "56", "7")),
    "skyscraper": (in_rows(r1="27", r5="28"), "r2c8#5 r3c8#5 r4c7#5 r6c7#5"),
    "two-string-kite": (in_rows(r1="27") | {(5, "column 1"): "r2c1 r8c1"}, "r8c7#5"),
    "turbot-fish": (in_rows(r5="28") | {(5, "box 1"): "r1c2 r3c3"}, "r3c8#5"),
    "empty-rectangle": (in_rows(r5="28") | {(5, "box 1"): "r1c2 r2c2 r3c1 r3c3"}, "r3c8#5"),
    "colour-trap": (
        in_rows(r1="27", r5="28") | {(5, "column 2"): "r1c2 r5c2"},
        "r2c8#5 r3c8#5 r4c7#5 r6c7#5",
    ),
    "colour-wrap": (
        in_rows(r1="17", r5="27") | {(5, "column 7"): "r1c7 r5c7", (5, "column 2"): "r2c2 r5c2"},
        "r1c1#5 r2c2#5 r5c7#5",
    ),
}

IN_CELLS = {
    "naked-pair": (
        {"r1c1": "12", "r1c5": "12"},
        " ".join(f"r1c{column}#{digit}" for column in "2346789" for digit in "12"),
    ),
    "xy-wing": ({"r1c1": "12", "r1c5": "13", "r5c1": "23"}, "r5c5#3"),
    "xyz-wing": ({"r1c1": "123", "r1c5": "13", "r2c2": "23"}, "r1c2#3 r1c3#3"),
    "remote-pair": (
        {"r1c1": "12", "r1c5": "12", "r5c5": "12", "r5c9": "12"},
        "r1c9#1 r1c9#2 r5c1#1 r5c1#2",
    ),
    "sue-de-coq": (
        {"r1c1": "1234", "r1c2": "1234", "r1c9": "12", "r3c3": "34"},
        "r1c3#1 r1c3#2 r1c3#3 r1c3#4 r1c4#1 r1c4#2 r1c5#1 r1c5#2 r1c6#1 r1c6#2 r1c7#1 r1c7#2 "
        "r1c8#1 r1c8#2 r2c1#3 r2c1#4 r2c2#3 r2c2#4 r2c3#3 r2c3#4 r3c1#3 r3c1#4 r3c2#3 r3c2#4",
    ),
    "als-xz": ({"r1c1": "14", "r1c5": "34", "r5c1": "12", "r5c9": "23"}, "r1c9#3 r5c5#3"),
    "als-xy-wing": ({"r1c1": "12", "r1c5": "14", "r4c5": "34", "r7c1": "23"}, "r4c1#3 r7c5#3"),
}


@pytest.mark.parametrize("technique", ONE_DIGIT)
def test_a_pattern_on_one_digit(technique):
    spots, expected = ONE_DIGIT[technique]
    state = drawn(spots=spots)
    assert expected in results(state, technique)
    assert technique in {step.technique for step in steps(state, technique)}


@pytest.mark.parametrize("technique", ONE_DIGIT)
def test_a_pattern_on_one_digit_needs_each_of_its_houses(technique):
    spots, expected = ONE_DIGIT[technique]
    for dropped in spots:
        fewer = {house: kept for house, kept in spots.items() if house != dropped}
        assert expected not in results(drawn(spots=fewer), technique)


@pytest.mark.parametrize("technique", IN_CELLS)
def test_a_pattern_of_cells(technique):
    cells, expected = IN_CELLS[technique]
    assert expected in results(drawn(cells), technique)


@pytest.mark.parametrize("technique", IN_CELLS)
def test_one_more_candidate_spoils_a_pattern_of_cells(technique):
    cells, expected = IN_CELLS[technique]
    for cell, digits in cells.items():
        assert expected not in results(drawn(cells | {cell: digits + "9"}), technique)


def test_w_wing():
    cells = {"r1c1": "35", "r5c9": "35"}
    (step,) = steps(drawn(cells, in_rows(r8="19")), "w-wing")
    assert step.text == (
        "r1c1 and r5c9 are each 3 or 5. Were both 5, row 8 would have no spot for it. "
        "One of them is 3, so r1c9 and r5c1 cannot be 3."
    )
    assert [link.strong for link in step.pattern.chains[0]] == [True, False, True, False, True]
    assert not steps(drawn(cells, in_rows(r8="159")), "w-wing")


def test_two_links_lock_both_sets():
    state = drawn({"r1c1": "13", "r1c5": "23", "r5c1": "14", "r5c5": "24"})
    expected = {
        *lost(3, "1", "2346789").split(),
        *lost(4, "5", "2346789").split(),
        *lost(1, "2346789", "1").split(),
        *lost(2, "2346789", "5").split(),
    }
    assert expected in [set(result.split()) for result in results(state, "als-xz")]


def test_a_sue_de_coq_wing_may_have_two_spare_digits():
    cells = {"r1c1": "12345", "r1c2": "12345", "r1c3": "12345", "r1c9": "12"}
    state = drawn(cells | {"r2c1": "346", "r3c1": "456"})
    assert any({"r1c4#1", "r2c2#6"} <= set(each.split()) for each in results(state, "sue-de-coq"))


def test_a_fish_says_where_its_fins_are():
    (step,) = steps(drawn(spots=ONE_DIGIT["finned-x-wing"][0]), "finned-x-wing")
    assert step.text == (
        "In rows 1 and 5, the digit 5 fits only columns 2 and 7, apart from the fin r5c8, "
        "so r4c7 and r6c7 cannot be 5."
    )
    assert [str(each) for each in step.pattern.off] == ["r5c8=5"]


def test_a_fish_may_be_covered_by_irregular_regions():
    spots = {(5, "row 2"): "r2c1 r2c3", (5, "row 3"): "r3c1 r3c2 r3c4"}
    state = drawn(spots=spots, size=6, regions=JIGSAW_6)
    assert "r1c1#5 r1c2#5 r1c3#5 r4c2#5 r4c3#5" in results(state, "x-wing")


def test_a_column_that_is_no_house_is_no_base():
    """With six digits on four rows, a column need not hold a 5 at all."""
    without = {f"r{row}c{column}": "12346" for row in (2, 4) for column in (1, 4)}
    assert not steps(drawn(without, size=[4, 6]), "fish", "single-digit-patterns")


def test_a_wing_follows_a_variant_s_exclusions():
    cells = {"r3c3": "12", "r4c5": "13", "r8c3": "23"}
    assert not results(drawn(cells), "xy-wing")
    (found,) = results(drawn(cells, rules=[{"type": "anti-knight"}]), "xy-wing")
    assert "r8c5#3" in found.split()


def test_leftovers_pass_on_an_absence_and_a_digit():
    """Rows 1 and 2 leave over r2c3, and regions A and B leave over r3c1."""
    jigsaw = {"size": 6, "regions": JIGSAW_6}
    assert results(drawn({"r2c3": "1234"}, **jigsaw), "leftovers")[0] == "r3c1#5 r3c1#6"
    assert "r2c3=4" in results(drawn(givens={"r3c1": 4}, **jigsaw), "leftovers")
    assert not results(drawn(**jigsaw), "leftovers")


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_an_empty_grid_has_no_pattern(size):
    assert not steps(drawn(size=size, unique=True), *PATTERNS, "uniqueness")


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("locked-pair", "naked-pair"),
        ("2-String Kite", "two-string-kite"),
        ("simple-colors-wrap", "colour-wrap"),
        ("BUG+1", "bug+1"),
        ("law-of-leftovers", "leftovers"),
    ],
)
def test_other_tools_names(alias, name):
    assert [each.name for each in ladder([alias])] == [name]
