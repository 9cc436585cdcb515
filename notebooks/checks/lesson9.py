"""Invent a variant."""

import re
from itertools import pairwise, product

import sudoku_models as sm

from .judging import EMPTY, cp_base, pairs, require, require_cases, require_match, require_mip_rule

LINES = [pairs("r1c2 r2c3 r3c2"), pairs("r1c1 r2c2 r2c3 r3c4 r4c3")]
HINTS = {
    "too_loose": "Look at every three cells in a row. Equal neighbours go neither up nor down.",
    "too_tight": "The line may start up or down, and digits two apart may be equal.",
}


def _zigzags(*digits):
    moves = "".join("=ud"[(b > a) - (b < a)] for a, b in pairwise(digits))
    return not re.search("=|uu|dd", moves)


def _spec(cells):
    rule = sm.rules.TableRule.where(cells, _zigzags, digits=EMPTY.grid.digits)
    return rule.model_copy(update={"name": "the zigzag"})


def exercise_1(is_zigzag):
    lists = [list(each) for size in (3, 4, 5) for each in product((1, 2, 4), repeat=size)]
    hints = HINTS["too_loose"], HINTS["too_tight"]
    return require_cases(is_zigzag, [([it], _zigzags(*it), hints[_zigzags(*it)]) for it in lists])


def exercise_2(zigzag):
    for cells in LINES:
        rule = zigzag(cells=cells)
        primitives = rule.constraints(EMPTY.grid)
        require(primitives is not None, "constraints must yield its primitives.")
        for each in primitives:
            wide = isinstance(each, sm.Table) and len(each.variables) > 3
            require(not wide, "Use several tables of three cells, not one over the whole line.")
        model, x = cp_base(EMPTY.replace(rules=[rule]))
        remark = require_match(EMPTY.replace(rules=[_spec(cells)]), model, x, **HINTS)
    return remark


def exercise_3(add_zigzag):
    for cells in LINES:
        remark = require_mip_rule(_spec(cells), add_zigzag, cells, **HINTS)
    return remark


def exercise_4(puzzle):
    require(isinstance(puzzle, sm.Puzzle), f"Give an sm.Puzzle, not {puzzle!r}.")
    others = [r for r in puzzle.rules if r.kind == "balance" or _is_shipped(r)]
    require(len(others) < len(puzzle.rules), "Use a rule class that you wrote yourself.")
    result = sm.solve(puzzle, workers=1, time_limit=60)
    require(result.status == "unique", "It must have exactly one solution.", result)
    without = sm.solve(puzzle.replace(rules=others), workers=1, time_limit=60)
    require(without.status == "multiple", "It can be solved without your rule. Dig deeper.", puzzle)
    return "It has one solution, and needs your rule. Now give it to a friend."


def _is_shipped(rule):
    return type(rule).__module__.startswith(sm.__name__)
