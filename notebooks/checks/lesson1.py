"""Sudoku as constraint programming."""

import sudoku_models as sm

from .judging import cp_base, pairs, require_cp_rule, require_match


def exercise_1(add_diagonals):
    hints = {
        "too_loose": "There are two diagonals. On the rising one, what is row + column?",
        "too_tight": "Each diagonal is a group of its own, of n cells counted from 1.",
    }
    require_cp_rule(sm.rules.Diagonal(), add_diagonals, 4, **hints)
    plain = sm.Puzzle(size=5, regions="none", givens={(1, c): c for c in range(1, 6)})
    model, x = cp_base(plain)
    add_diagonals(model, x, 5)
    return require_match(plain.replace(rules=[sm.rules.Diagonal()]), model, x, **hints)


def exercise_2(add_boxes):
    for height, width in [(2, 3), (3, 2), (2, 2)]:
        puzzle = sm.Puzzle(size=height * width, box=(height, width))
        if height != width:
            # A few givens leave few enough solutions for a proof.
            grid = sm.solve(puzzle, first=True, workers=1).digits
            puzzle = puzzle.with_givens({c: d for c, d in grid.items() if 1 in c or c == (6, 6)})
        model, x = cp_base(puzzle.replace(regions="none"))
        add_boxes(model, x, height, width)
        remark = require_match(
            puzzle,
            model,
            x,
            too_loose=f"Is every box there? Here they are {height} high and {width} wide.",
            too_tight="Are height and width the right way round?",
        )
    return remark


def exercise_3(add_thermometer):
    for cells in map(pairs, ["r1c2 r2c3 r3c2", "r1c1 r1c2 r2c2 r3c3"]):
        remark = require_cp_rule(
            sm.rules.Thermometer(cells=cells),
            add_thermometer,
            cells,
            too_loose="Every step must rise, the last one too, and equal digits do not rise.",
            too_tight="The bulb comes first, and a step may rise by more than 1.",
        )
    return remark


def exercise_4(add_gap):
    for a, b, gap in [((1, 2), (2, 3), 2), ((3, 3), (3, 4), 3)]:
        remark = require_cp_rule(
            sm.rules.Whisper(cells=[a, b], gap=gap),
            add_gap,
            a,
            b,
            gap,
            too_loose=f"The gap here is {gap}. If you use a Boolean, each of its values must bind.",
            too_tight=f"Either cell may be the larger, and a difference of {gap} or more is fine.",
        )
    return remark
