"""Invent a variant."""

import re
from itertools import pairwise, product
from random import Random

from ...core.deadline import Deadline, OutOfTime
from ...core.primitives import Table
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...rules import TableRule
from ...solving.build import build
from ...solving.query import Query
from .judging import Answer, Pair, Unproved, Wrong, pairs, require, require_cases, require_type
from .models import Hints, Instance, Model, require_builder, require_mip_rule

_HINTS = Hints(
    "Look at every three cells in a row. Equal neighbours go neither up nor down.",
    "The line may start up or down, by any step, and digits two apart may be equal.",
)
_MOST_RIVALS = 5000


def _zigzags(*digits: int) -> bool:
    moves = "".join("=ud"[(b > a) - (b < a)] for a, b in pairwise(digits))
    return not re.search("=|uu|dd", moves)


def _instances() -> list[Instance]:
    lines: list[tuple[int, str, dict[Pair, int]]] = [
        (4, "r1c2 r2c3 r3c2", {}),
        (4, "r4c3 r3c4 r2c3 r2c2 r1c1", {}),
        (6, "r1c2 r2c3 r3c4 r4c3 r5c4 r6c3", {(2, 3): 3, (5, 4): 4, (1, 2): 5}),
        (9, "r3c3 r4c4 r5c3", {}),
    ]
    instances = []
    for n, line, givens in lines:
        rule = TableRule.where(pairs(line), _zigzags, digits=range(1, n + 1), name="the zigzag")
        instances.append(Instance(n, rule, [pairs(line)], givens))
    return instances


def exercise_1(is_zigzag: Answer) -> str:
    lists = [list(each) for size in (3, 4, 5) for each in product((1, 2, 3, 4), repeat=size)]
    random = Random(0)
    for size in [*range(6, 13)] * 20:
        digits = [random.randint(1, 5) + 4 * (place % 2) for place in range(size)]
        digits[random.randrange(size)] = random.randint(1, 9)
        lists.append(digits)
    return require_cases(is_zigzag, [([it], _zigzags(*it), _HINTS[_zigzags(*it)]) for it in lists])


def exercise_2(zigzag: Answer) -> str:
    def build_model(puzzle: Puzzle) -> Model:
        rule = zigzag(cells=tuple(puzzle.rules[0].named_cells()))
        primitives = rule.constraints(puzzle.grid)
        require(primitives is not None, "constraints must yield its primitives.")
        is_wide = any(isinstance(each, Table) and each.variables[3:] for each in primitives)
        require(not is_wide, "Use several tables of three cells, not one over the whole line.")
        built = build(puzzle.replace(rules=[rule]), "cpsat", encoding="integer")
        return built.model, {cell: built.value(cell) for cell in puzzle.grid.cells}

    return require_builder(build_model, [each.puzzle for each in _instances()], _HINTS)


def exercise_3(add_zigzag: Answer) -> str:
    return require_mip_rule(add_zigzag, _instances(), _HINTS)


def exercise_4(puzzle: Puzzle) -> str:
    require_type(puzzle, Puzzle, "an sm.Puzzle")
    others = [rule for rule in puzzle.rules if not _is_theirs(rule)]
    require(len(others) < len(puzzle.rules), "Use a formula or a class that you wrote yourself.")
    deadline = Deadline(60)
    try:
        found = Query(puzzle, deadline).solutions(2)
        without = Query(puzzle.replace(rules=others), deadline).solutions(_MOST_RIVALS)
    except OutOfTime:
        raise Unproved("Its solutions could not be counted in a minute.") from None
    has = "several" if found else "none"
    require(len(found) == 1, f"It must have exactly one solution, and it has {has}.", puzzle)
    require(len(without) > 1, "It can be solved without your rule. Dig deeper.", puzzle)
    for grid in without:
        if grid != found[0] and not puzzle.broken_by(grid):
            words = "Your constraints forbid this second solution, which your holds accepts."
            raise Wrong(words, puzzle.replace(entries=grid))
    return "It is proved to have one solution, and to need your rule. Now give it to a friend."


def _is_theirs(rule: Rule) -> bool:
    if rule.kind == "formula":
        return "a + c == 2 * b" not in vars(rule).values()  # the lesson's own
    return rule.kind != "balance" and not rule.is_built_in()
