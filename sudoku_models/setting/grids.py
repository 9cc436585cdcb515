"""Full grids: drawing one at random, and finding others near it."""

import secrets
import sys
from collections.abc import Collection
from contextlib import suppress
from random import Random

from ..core.cells import Cell
from ..core.deadline import NEVER, Deadline
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..engine import Assumptions
from ..solving.options import REPEATABLE, whole_number
from ..solving.query import Query, Undecided
from .latin import is_latin_square, latin_square

_RESTARTS = 8
_BUDGET_A_CELL = 0.05
_RIVALS_AT_ONCE = 30
_BUDGET_FOR_RIVALS = 20


def new_query(puzzle: Puzzle, deadline: Deadline = NEVER) -> Query:
    """One whose answers are the same whether or not the engine is compiled."""
    return Query(puzzle, deadline, REPEATABLE)


def random_solution(query: Query, random: Random, *, patient: bool = True) -> Filling | None:
    """A random solution, or None if there is none. Unless `patient`, it may raise `Undecided`."""
    if is_latin_square(query.puzzle):
        return latin_square(query.puzzle, random, query.deadline)
    # A search that is slow to find one of many solutions is best started afresh.
    budget = _BUDGET_A_CELL * len(query.puzzle.grid.cells)
    for _ in range(_RESTARTS):
        with suppress(Undecided):
            return query.solution(seed=new_seed(random), budget=budget)
    return query.solution(seed=new_seed(random), budget=None if patient else budget)


def full_grid(query: Query, random: Random) -> Filling:
    """A random solution, where there has to be one."""
    if not (solution := random_solution(query, random)):
        raise InputError("no grid obeys these rules, so no puzzle can be made; `why` can say more")
    return solution


def rivals(
    query: Query, solution: Filling, random: Random, assumptions: Assumptions, budget: float | None
) -> list[Filling]:
    """Some other solutions, or none if there are none. With a `budget` it may be `Undecided`."""
    seed, listing = new_seed(random), 0 if budget == 0 else _BUDGET_FOR_RIVALS
    try:
        grids = query.solutions(_RIVALS_AT_ONCE, assumptions, seed=seed, budget=listing)
    except Undecided as undecided:
        grids = undecided.found
        if all(grid == solution for grid in grids):
            rival = query.rival(solution, assumptions, budget=budget)
            return [rival] if rival else []
    return [grid for grid in grids if grid != solution]


def chosen_seed(seed: int | None) -> int:
    """A user's seed, or a fresh one. Any whole number or word will do."""
    if seed is None:
        return secrets.randbelow(10**9)
    return seed if isinstance(seed, str) else whole_number("the seed", seed, -sys.maxsize)


def new_seed(random: Random) -> int:
    return random.randrange(2**31)


def held_to(solution: Filling, cells: Collection[Cell]) -> Assumptions:
    """Some cells, each held to its digit in a solution."""
    return dict(zip(cells, zip(solution.at(cells)), strict=True))


def held_off(solution: Filling, cell: Cell) -> Assumptions:
    """A cell held to any digit but the one that it has in a solution."""
    return {cell: [digit for digit in solution.grid.digits if digit != solution[cell]]}


def differences(solution: Filling, rival: Filling) -> list[Cell]:
    return [cell for cell, digit in solution.items() if rival[cell] != digit]
