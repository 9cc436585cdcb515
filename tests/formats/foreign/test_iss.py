import base64
import json
import re
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_models import Puzzle, count, load, rules, solutions, solve
from sudoku_models.core.errors import InputError
from sudoku_models.core.filling import Filling
from sudoku_models.formats.foreign import is_iss
from sudoku_models.formats.foreign.iss.reading import parse
from sudoku_models.formats.foreign.iss.syntax import write_bytes
from sudoku_models.formats.foreign.iss.table import ROWS
from sudoku_models.formats.foreign.iss.writing import link, write
from sudoku_models.formats.holding import CannotHold
from tests.formats.foreign.iss_strings import write_flags
from tests.rules.cases import CASES, accepted, case_id

A, B, C = "r1c1", "r1c2", "r1c3"
ABC = "~R1C1~R1C2~R1C3"


def row(number, backwards=False):
    return [f"r{number}c{column}" for column in range(1, 10)][:: -1 if backwards else 1]


def specs(text):
    return [rule.to_spec() for rule in parse(text).rules]


def lines_allowed(text, length):
    """The starts of row 1 that a string's rules allow, with three digits to choose from."""
    puzzle = parse(".Shape~2x4~3~Raw" + text)
    lines = product(puzzle.grid.digits, repeat=length)
    grids = (Filling(puzzle.grid, dict(zip(puzzle.grid.cells, n, strict=False))) for n in lines)
    return {str(g)[:length] for g in grids if all(rule.holds(g) for rule in puzzle.rules)}


def packed(*fields):
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 8)
    return write_bytes(int(bits, 2).to_bytes(len(bits) // 8))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".~R1C1_2_3", {"type": "pencil-marks", "cells": [A], "digits": [2, 3]}),
        (".~R1C1_2_4_6_8", {"type": "even", "cells": [A]}),
        (".Cage~0~R1C1~r1c2", {"type": "cage", "cells": [A, B]}),
        (
            ".Sum~3_=_2_-1~R1C1~R1C2",
            {"type": "linear", "cells": [A, B], "weights": [2, -1], "total": 3},
        ),
        (".Whisper~R1C1~R1C2", {"type": "whisper", "cells": [A, B], "gap": 5}),
        (".PillArrow~2~R1C2~R1C1~R1C3", {"type": "arrow", "bulb": [A, B], "cells": [C]}),
        (".GreaterThan~R1C2~R5C5~R1C1", {"type": "greater-than", "cells": [B, A]}),
        (
            ".SumLine~7" + ABC + "~LOOP",
            {"type": "sum-line", "cells": [A, B, C], "total": 7, "loop": True},
        ),
        (".XSum~R3~~21", {"type": "x-sum", "cells": row(3, backwards=True), "total": 21}),
        (".Sandwich~0~R2", {"type": "sandwich", "cells": row(2), "total": 0}),
        (".LittleKiller~9~R1C2", {"type": "little-killer", "cells": [B, "r2c1"], "total": 9}),
        (".LittleKiller~9~R8C1", {"type": "little-killer", "cells": ["r8c1", "r9c2"], "total": 9}),
        (".LittleKiller~9~R2C9", {"type": "little-killer", "cells": ["r2c9", "r1c8"], "total": 9}),
        (".LittleKiller~9~R9C8", {"type": "little-killer", "cells": ["r9c8", "r8c9"], "total": 9}),
        (
            ".LookAndSay~2304~R1C1",
            {"type": "look-and-say", "cells": [A], "counts": [[2, 3], [0, 4]]},
        ),
        (".ContainExact~1_1~R1C1", {"type": "look-and-say", "cells": [A], "counts": [[2, 1]]}),
        (".Diagonal~1.SearchPriority~5~R1C1", {"type": "diagonal", "direction": "rising"}),
        (
            ".FullRankTies~any.FullRank~R1~3~",
            {"type": "full-rank", "cells": row(1), "rank": 3, "ties": True},
        ),
    ],
)
def test_an_item_reads_as_its_rule(text, expected):
    assert specs(text) == [expected]


def test_a_little_killer_in_the_bottom_corner_runs_up_the_long_diagonal():
    (rule,) = parse(".LittleKiller~40~R9C1").rules
    assert (len(rule.cells), rule.cells[-1]) == (9, (1, 9))


def test_a_cell_listed_twice_in_a_cage_counts_twice():
    assert lines_allowed(".Cage~4~R1C1~R1C1~R1C2", 2) == {"12"}


def test_givens_that_clash_leave_no_solution_rather_than_the_last_one():
    puzzle = parse(".~R1C1_1.~R1C1_2")
    assert puzzle.givens["r1c1"] == 1
    assert not puzzle.rules[0].holds(puzzle.givens)


def test_strict_dots_exempt_the_marked_pairs_only():
    found = specs(".StrictKropki.BlackDot~R1C1~R1C2.X~R1C2~R1C3.StrictXV.AntiConsecutive")
    exempt = [(r["type"], r.get("exempt")) for r in found if r["type"].startswith("n")]
    assert exempt == [
        ("non-consecutive", None),
        ("non-consecutive", [[A, B]]),
        ("negative-ratio", [[A, B]]),
        ("negative-xv", [[B, C]]),
    ]


@pytest.mark.parametrize("wrapper", [".And{}.End", ".Replicate~B{}.End", ".Container{}.End"])
def test_strict_dots_see_the_dots_inside_other_items(wrapper):
    puzzle = parse(f".Shape~2x3~6{wrapper.format('.WhiteDot~R1C1~R1C2')}.StrictKropki")
    assert count(puzzle).count == 83


def test_a_dot_inside_an_and_keeps_a_negative_rule_from_being_written_as_strict():
    dot = rules.And(rules=[rules.Difference(cells=[A, B])])
    puzzle = Puzzle(size=4, rules=[dot, rules.NonConsecutive(), rules.NegativeRatio()])
    assert "Strict" not in write(puzzle)


def test_a_later_clue_in_one_place_replaces_the_earlier_with_a_warning():
    puzzle = parse(".XSum~R1~10~20.XSum~R1~11~.Quad~R1C1~1.And.Quad~R1C1~2.End")
    assert [rule.total for rule in puzzle.rules[:2]] == [11, 20]
    assert puzzle.warnings == (
        "'.XSum~R1~10~' was left out: as in ISS, '.XSum~R1~11~' takes its place",
    )
    assert write(puzzle).endswith(".Quad~R1C1~1.And.Quad~R1C1~2.End")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (".Shape~6x6", {"size": 6}),
        (".Shape~7x7", {"size": 7, "regions": "none"}),
        (".Shape~6x6~0-8.RegionSize~9", {"size": 6, "digits": range(9), "box": [3, 3]}),
        (".Shape~4x4~3~Raw", {"size": 4, "digits": [1, 2, 3], "regions": "none", "lines": False}),
        (".NoBoxes.Shape~3x3.Jigsaw~001011222", {"size": 3, "regions": "AAB/ABB/CCC"}),
        (".Shape~3x3.Jigsaw~001011111", {"size": 3, "regions": "AA./A../..."}),
        (".NoBoxes.Shape~3x3.Jigsaw~3x3~001011222", {"size": 3, "regions": "AAB/ABB/CCC"}),
        (".Container.Shape~4x4.Container.~R1C1_2.End.End", {"size": 4, "givens": {"r1c1": 2}}),
        (".Shape~16x16.~RaCg_12", {"size": 16, "givens": {"r10c16": 12}}),
    ],
)
def test_grids(text, keys):
    assert parse(text) == Puzzle(**keys)
    assert parse(write(Puzzle(**keys))) == Puzzle(**keys)


def test_a_jigsaw_leaves_the_boxes_in_force():
    puzzle = parse(".Shape~4x4.Jigsaw~0001011122232333")
    assert puzzle.grid.layout == (2, 2)
    assert len(puzzle.rules[0].regions) == 4


def test_disjoint_sets_rest_on_the_default_boxes_even_in_a_jigsaw():
    puzzle = parse(".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.DisjointSets")
    assert puzzle.rules[0].cells == ((1, 1), (1, 3), (3, 1), (3, 3))


def test_an_alternative_that_expands_holds_as_a_whole():
    assert lines_allowed(".Or.~R1C1_1~R1C2_1.And.~R1C1_2.~R1C2_3.End.End", 2) == {"11", "23"}


def test_replicate_moves_its_children_from_the_origin():
    found = specs(f".Replicate~{write_flags([0, 10])}~R1C2.Thermo~R1C1~R1C2.End")
    assert [rule["cells"] for rule in found] == [[A, B], ["r2c2", "r2c3"]]


def test_extra_cells_are_layers_laid_out_like_the_grid():
    puzzle = parse(".Shape~4x4.Var~A~x~6.Var~B.Thermo~VA5~VB~R1C1.WhiteDot~VA2~VA6")
    assert [(layer.name, len(layer.cells)) for layer in puzzle.grid.layers] == [
        ("VA", 6),
        ("VB", 1),
    ]
    assert [rule.to_spec()["cells"] for rule in puzzle.rules] == [
        ["VA.r2c1", "VB.r1c1", A],
        ["VA.r1c2", "VA.r2c2"],
    ]


def test_a_clue_on_a_missing_digit_binds_its_house():
    puzzle = parse(".Shape~4x4~0-4.Doppelganger.~DGC2_3~DGR1_1~DGB4_2")
    grid = solve(puzzle).digits
    houses = dict(puzzle.grid.groups)
    for house, lacked in (("row 2", 3), ("column 1", 1), ("box 4", 2)):
        assert set(grid.at(houses[house])) == set(range(5)) - {lacked}


def test_a_clue_on_the_number_of_a_chaos_region_gets_a_warning():
    assert not parse(".ChaosConstruction.SameValues~2~CC1~CC2.CountDistinct~R1C1~CC1~CC9").warnings
    assert "numbers of the regions" in parse(".ChaosConstruction.~CC81_3").warnings[0]


def test_pairs_bind_list_neighbours_or_all_pairs():
    key = write_flags([0 * 3 + 1, 1 * 3 + 0, 1 * 3 + 1])
    assert lines_allowed(f".PairX~{key}~_x{ABC}", 3) == {"122", "212", "221", "222"}
    assert lines_allowed(f".Pair~{key}~_x{ABC}", 3) == {"121", "122", "212", "221", "222"}
    assert lines_allowed(f".Pair~{key}~_x~R1C1~R1C2~~R1C3", 3) > {"123"}
    assert specs(".Binary~-~_~R1C1~R1C2") == specs(".Pair~_~_~R1C1~R1C2")


def test_an_automaton_reads_in_both_packings_and_is_fed_its_separators():
    # State 0 loops on a 1 and leaves on the separator; state 1 accepts, and loops on a 3.
    head = "0001" + "0011" + "01" + "01" + "0"
    listed = packed("00", head, "0010", "10", "0000", "1101", "01", "1001")
    masked = packed("01", head, "1001", "00", "01", "0100", "01")
    for text in (listed, masked):
        assert lines_allowed(f".NFA~{text}~_~R1C1~R1C2~-~R1C3", 3) == {"113"}
        assert lines_allowed(f".NFA~{text}~_~-{ABC}", 3) == {"333"}
        assert lines_allowed(f".NFA~{text}~_{ABC}", 3) == set()


PATTERNS = st.recursive(
    st.sampled_from(["1", "2", "3", ".", "[12]", "[^1]", "[2-3]"]),
    lambda inner: st.one_of(
        st.builds("{}{}".format, inner, inner),
        st.builds("({}|{})".format, inner, inner),
        st.builds("({}){}".format, inner, st.sampled_from([*"*+?", "{2}", "{0,2}", "{2,}"])),
    ),
    max_leaves=5,
)


@given(PATTERNS)
@settings(max_examples=60)
def test_a_regex_means_what_it_does_in_python(pattern):
    text = base64.urlsafe_b64encode(pattern.encode()).decode().rstrip("=")
    lines = map("".join, product("123", repeat=3))
    assert lines_allowed(f".Regex~{text}{ABC}", 3) == {n for n in lines if re.fullmatch(pattern, n)}


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/iss/?q=.Shape%7E4x4.%7ER1C1_2",
        "https://example.org/iss/?debug=1&q=.Shape~4x4.~R1C1_2#top",
        "\ufeff .Shape~4x4\r\n  .~R1C1_2\r\n",
    ],
)
def test_links_and_loose_whitespace(text):
    assert is_iss(text)
    assert parse(text) == Puzzle(size=4, givens={"r1c1": 2})


@pytest.mark.parametrize("text", [".2.4..1.", ".X.X..A.BC", "", "size = 4", "https://a.org/?q=cat"])
def test_other_text_is_not_taken_for_iss(text):
    assert not is_iss(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".ChaosCount~R1C1", "ChaosCount: needs ChaosConstruction"),
        (".ChaosConstruction.ChaosArrow~R1C1~0~R1C1~R1C2", "expected cells of the regions"),
        (".ChaosConstruction.RegionSize~7", "regions of 7 cells do not suit"),
        (".ChaosConstruction.RegionSumLine" + ABC, "cannot go with ChaosConstruction"),
        (".Or.Var~A~x~2.End", "only clues, not Var"),
        (".Var~A~x~2.~VA3_1", "'VA3' is no cell of a Var"),
        (".Var~a~x~2", "expected capital letters"),
        (".Var~A~x~9999", "outside the limits"),
        (".ConnectedValues~VB~1", "no layer 'VB'"),
        (".Thermos~R1C1~R1C2", "unknown constraint 'Thermos'"),
        (".Thermo~R1C1~RaC1", "Thermo: r10c1 is off the 9×9 grid"),
        (".Cage~x~R1C1", "Cage: expected a number"),
        (".~R1C1_10", "digit 10 is out of range"),
        (".WhiteDot~R1C1~R2C2", "WhiteDot: no two of its cells are side by side"),
        (".AntiKnight~3", "unexpected argument"),
        (".NoBoxes~3", "NoBoxes: unexpected argument '3'"),
        (".Jigsaw~4x4~0001011122232333", "for '4x4', but the Shape is 9x9"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "StrictXV: has no meaning"),
        (".Or.~R1C1_1", "Or has no End"),
        (".Or.AntiKing.End", "only clues"),
        (".Shape~4x4.Entropic" + ABC, "only for the digits 1 to 9"),
        (".Shape~99x99", "limit"),
        (".Shape~4x0.Var~A~x~6", "4x0 is outside ISS's limits"),
        (".Shape~0x0.ChaosConstruction", "0x0 is outside"),
        (".Shape~4x4~3-1.Var~A~x~6", "digits"),
        (".Regex~WzItMV0~R1C1", "bad character range 2-1"),
        (".Shape~3x3.Jigsaw~001111222", "region 0 has 2 cells"),
        (".FullRankTies~some", "expected any, only-unclued or none"),
        (".NFA~VgG~_~R1C1", "cut short"),
        (".Regex~KDE~R1C1", "unexpected end"),
        (".Regex~MXs5OTk5fQ~R1C1", "past the limit"),
        (".And" * 40 + ".End" * 40, "nested past the limit"),
        (".Replicate~P" * 8 + ".Thermo~R1C1~R2C1" + ".End" * 8, "off the 9×9 grid"),
        (".Shape~16x16" + ".Replicate~D" * 15 + ".~R1C1_1" + ".End" * 15, "past the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


WORDS = ["", "-", "0", "1", "2", "-1", "99", "R1", "C", "R1C1", "R1C2", "R2C2", "_a", "1_2", "Qw"]


@given(
    st.sampled_from(["", ".Shape~4x4", ".Shape~2x3~0-3~Raw"]),
    st.sampled_from(sorted([*ROWS, "Shape", "Jigsaw", "RegionSize"])),
    st.lists(st.sampled_from(WORDS), max_size=4),
)
@settings(max_examples=400)
def test_a_garbled_item_is_read_or_refused_but_never_crashes(shape, kind, words):
    try:
        puzzle = parse("~".join([f"{shape}.{kind}", *words]))
    except InputError as error:
        assert str(error).startswith("ISS: ")
    else:
        assert puzzle.network().grid == puzzle.grid


def test_garbled_layouts_are_read_or_refused_but_never_crash():
    shapes = ["0x4", "1x1", "1x4", "4x4", "4x4~0", "4x4~0-4", "4x4~5-2", "2x2~99", "4x4~1~Raw"]
    sizes = ["", ".RegionSize~0", ".RegionSize~1", ".RegionSize~4", ".RegionSize", ".Jigsaw"]
    extras = ["", ".Var~A~x~6", ".Var~A~x~0", ".ChaosConstruction", ".Doppelganger.~DGB1_1"]
    read = 0
    for shape, size, extra in product(shapes, sizes, extras):
        with suppress(InputError):
            read += bool(parse(f".Shape~{shape}{size}{extra}").network())
    assert read > 20


@pytest.mark.parametrize("puzzle", CASES, ids=case_id)
def test_a_written_puzzle_has_the_same_solutions(puzzle):
    usual_digits = puzzle.grid.digits[-1] - puzzle.grid.digits[0] < len(puzzle.grid.digits)
    if puzzle.grid.subgrids or puzzle.grid.extras or not usual_digits:
        with pytest.raises(CannotHold):
            write(puzzle)
        return
    assert accepted(parse(link(puzzle))) == accepted(puzzle)


def test_strict_dots_are_written_as_such():
    text = ".WhiteDot~R1C1~R1C2.V~R2C1~R2C2.StrictKropki.StrictXV"
    assert write(parse(text)) == text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"size": 25}, "more than 16"),
        ({"rules": [rules.AntiKing(penalty=1)]}, "the soft rule 'anti-king'"),
        ({"lines": False, "rules": [rules.FullRank(cells=row(1), rank=5)]}, "full-rank r1c1-r1c9"),
    ],
)
def test_what_iss_lacks_is_refused_by_name(keys, message):
    with pytest.raises(InputError, match=message):
        write(Puzzle(**keys))


def test_the_recorded_solutions_obey_the_rules_as_read_and_as_written_again(corpus):
    lines = (corpus / "variants" / "iss.jsonl").read_text(encoding="utf-8").splitlines()
    checked = 0
    for entry in map(json.loads, lines):
        puzzle = parse(entry["input"])
        assert not puzzle.warnings, entry["id"]
        if entry["solution"] and puzzle.grid.layers and puzzle.grid.rows <= 6:
            assert solve(puzzle, workers=1).solution == entry["solution"], entry["id"]
        elif entry["solution"] and not puzzle.grid.layers:
            digits = [int(s) if s.isdigit() else ord(s) - 64 for s in entry["solution"]]
            solution = Filling(puzzle.grid, dict(zip(puzzle.grid.cells, digits, strict=True)))
            assert puzzle.broken_by(solution) == [], entry["id"]
            assert parse(write(puzzle)).broken_by(solution) == [], entry["id"]
            checked += 1
    assert checked > 200


def test_with_no_ties_all_lines_differ_both_ways():
    def has_no_tie(grid):
        lines = [tuple(line) for line in (*grid.rows(), *zip(*grid.rows(), strict=True))]
        return len({*lines, *(line[::-1] for line in lines)}) == 16

    expected = set(filter(has_no_tie, solutions(".Shape~4x4.NoBoxes.~R1C1_1")))
    assert expected
    assert set(solutions(".Shape~4x4.NoBoxes.~R1C1_1.FullRankTies~none")) == expected


def test_lines_that_look_like_several_puzzles_get_a_warning():
    assert "one puzzle" in load(".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_2").warnings[0]
    assert not load(".Shape~4x4\n.~R1C1_1\n.~R1C2_2").warnings
