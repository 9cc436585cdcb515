"""Full grids: drawing one at random, and comparing two."""

import secrets
import sys
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from ..core.cells import Cell
from ..core.filling import Filling
from ..engine.tally import Within
from ..solving.options import whole_number
from ..solving.oracle import Oracle, Undecided
from .latin import is_latin_square, latin_square

_RESTARTS = 8
_BUDGET_A_CELL = 0.05


def random_solution(oracle: Oracle, random: Random, *, patient: bool = True) -> Filling | None:
    """A random solution, or None if there is none. Unless `patient`, it may raise `Undecided`."""
    if is_latin_square(oracle.puzzle):
        return latin_square(oracle.puzzle, random, oracle.deadline)
    # A search that is slow to find one of many solutions is best started afresh.
    budget = _BUDGET_A_CELL * len(oracle.puzzle.grid.cells)
    for _ in range(_RESTARTS):
        with suppress(Undecided):
            return oracle.solution(seed=new_seed(random), budget=budget)
    return oracle.solution(seed=new_seed(random), budget=None if patient else budget)


def chosen_seed(seed: int | None) -> int:
    """A user's seed, or a fresh one. Any whole number or word will do."""
    if seed is None:
        return secrets.randbelow(10**9)
    return seed if isinstance(seed, str) else whole_number("the seed", seed, -sys.maxsize)


def new_seed(random: Random) -> int:
    return random.randrange(2**31)


def held_to(solution: Filling, cells: Iterable[Cell]) -> Within:
    """Some cells, each held to its digit in a solution."""
    return {cell: (solution[cell],) for cell in cells}


def held_off(solution: Filling, cell: Cell) -> Within:
    """A cell held to any digit but the one that it has in a solution."""
    return {cell: [digit for digit in solution.grid.digits if digit != solution[cell]]}


def differences(solution: Filling, rival: Filling) -> list[Cell]:
    return [cell for cell, digit in solution.items() if rival[cell] != digit]
