import subprocess
import sys
from textwrap import dedent

from rich.cells import cell_len

import sudoku_models as sm
from sudoku_models.logic.state import State
from sudoku_models.render import text


def block(lines):
    return dedent(lines).strip("\n")


def test_clueless_shows_its_fourteen_regions():
    assert text(sm.solve("clueless")) == block("""
        ┌───────────┬───────┬───┐
        │ 4   3   1 │ 2   5 │ 6 │
        │   ┌───────┼───┐   │   │
        │ 1 │ 5   4 │ 6 │ 2 │ 3 │
        ├───┼───────┤   ├───┴───┤
        │ 6 │ 2   5 │ 3 │ 1   4 │
        │   ├───┐   ├───┤   ┌───┤
        │ 3 │ 6 │ 2 │ 5 │ 4 │ 1 │
        ├───┘   ├───┤   ├───┘   │
        │ 2   1 │ 6 │ 4 │ 3   5 │
        ├───────┤   ├───┴───────┤
        │ 5   4 │ 3 │ 1   6   2 │
        └───────┴───┴───────────┘
    """)


def test_cages_are_the_walls_where_there_are_no_regions():
    cage = {"type": "cage", "cells": "r1c1 r1c2", "total": 3}
    assert text(sm.Puzzle(size=[2, 3], regions="none", rules=[cage])) == block("""
        ┌─────┬───┐
        │ . . │ . │
        ├─────┘   │
        │ . .   . │
        └─────────┘
    """)


def test_coordinates_number_the_lines_and_letter_the_regions():
    puzzle = sm.Puzzle(size=3, regions="AAB/ABB/CCC", givens="1../.../...")
    assert text(puzzle, coordinates=True).splitlines() == [
        "     c1   c2   c3",
        "   ┌─A───────┬─B──┐",
        "r1 │ 1    .  │ .  │",
        "   │    ┌────┘    │",
        "r2 │ .  │ .    .  │",
        "   ├─C──┴─────────┤",
        "r3 │ .    .    .  │",
        "   └──────────────┘",
    ]


def test_lettered_areas_without_walls_get_a_map_of_their_own():
    sums = {"type": "equal-sums", "regions": "AABB/CCDD/..../...."}
    lines = text(sm.Puzzle(size=4, rules=[sums]), coordinates=True).splitlines()
    assert lines[2] == "r1 │ .  .  │ .  .  │   r1 │ A  A  B  B  │"


def test_a_name_or_rows_are_loaded_first():
    assert text("killer") == text(sm.load("killer"))
    assert text([[1, 0, 0, 0], *[[0] * 4] * 3]) == text("1.../..../..../....")


def test_holes_stay_empty():
    lines = text(sm.Puzzle(size=6, digits=[1, 2, 3, 4], subgrids="r1c1 r3c3")).splitlines()
    assert [line.count(".") for line in lines if "." in line] == [4, 4, 6, 6, 4, 4]
    assert lines[-1] == "      └─────┴─────┘"


def test_kakuro_has_its_totals_down_and_across():
    rules = [{"type": "cage", "cells": "r1c1 r1c2", "total": 12}]
    rules += [{"type": "cage", "cells": "r1c1 r2c1", "total": 16}]
    keys = {"digits": range(1, 10), "regions": "none", "lines": False, "rules": rules}
    assert text(sm.Puzzle(size=2, givens="9./.#", **keys)) == block(r"""
        ┌───────────────────┐
        │ ##### 16\   ##### │
        │   \12   9     .   │
        │ #####   .   ##### │
        └───────────────────┘
    """)


def test_a_layer_stands_beside_the_grid():
    result = sm.solve("yin-yang")
    shaded = list(result.digits.layers["shade"].values())
    assert [int(sign == "█") for sign in text(result) if sign in "·█"] == shaded
    assert "█" not in text(result.puzzle)


def test_a_month_is_folded_into_weeks():
    lines = text(sm.load("ward-roster")).splitlines()
    assert [line.split()[:2] for line in lines[::8]] == [["Mon", n] for n in ("1", "8", "15", "22")]
    assert "".join(lines).count(".") == 5 * 28


def test_two_solutions_star_the_cells_that_differ():
    result = sm.solve("12../34../..../....")
    *grids, note = text(result).splitlines()
    assert "".join(grids).count("*") == 2 * len(result.differences) > 0
    assert "differs" in note


def test_a_position_shows_pencil_marks():
    position = State(sm.load("1.../..../..../....")).position()
    assert text(position).splitlines()[1].split() == ["│", "1", "234", "│", "234", "234", "│"]


def test_a_roster_has_labels_members_and_sums():
    lines = text(sm.solve("nurse-roster")).splitlines()
    assert lines[0].split()[:2] == ["Infants", "Children"]
    assert lines[2].split()[:4] == ["Cardiology", "│", "N4", "N3"]
    assert lines[14].split(None, 2)[2] == "N4, N3, N1, N1 (sum 9)"
    assert sum(line.endswith("(sum 9)") for line in lines) == 14


def test_labels_line_up_and_cannot_steer_the_terminal():
    labels = {"digits": ["李", "e\u0301", "\x1b[2J", "a\nb"], "rows": ["\x9b", "\u202e", "", "\r"]}
    lines = text(sm.Puzzle(size=4, givens="1234/3412/..../....", labels=labels)).split("\n")
    assert len(lines) == 7
    assert all(line.isprintable() for line in lines)
    assert len(set(map(cell_len, lines))) == 1


def test_text_and_svg_load_nothing_heavy():
    script = (
        "import sys; from sudoku_models import render, load; render.text(load('killer'));"
        "assert 'sudoku_models.render.scene' not in sys.modules; render.svg('killer');"
        "print({'matplotlib', 'networkx', 'pandas', 'ortools', 'pulp'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "set()\n"
