"""The first stage of a puzzle: its regions and cages, and a solution of them."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..rules import EqualSums
from ..solving.oracle import Oracle
from .cages import SMALL_SIZES, USUAL_SIZES, Cutter
from .clueless import Designer
from .equal_sums import Sums
from .grids import random_solution
from .jigsaw import new_regions
from .recipe import Recipe

_CELLS_A_START = 6  # the starts grow with the cube of the cells, as a tiny grid has few layouts


class Drawn(NamedTuple):
    """A puzzle without givens, and one of its solutions."""

    puzzle: Puzzle
    solution: Filling
    unique: bool = False
    """Whether that is proved to be the only one."""
    interrupted: bool = False


def draw(
    recipe: Recipe, random: Random, deadline: Deadline, report: Callable[[str], None]
) -> Drawn:
    """Where the time runs out, the result is the best layout so far if there is one."""
    base, solution = _filled(recipe, random, deadline)
    if isinstance(recipe.sums, EqualSums):
        return _equal_sums(recipe, recipe.sums, Oracle(base, deadline), random, report)
    if recipe.cages:
        small = recipe.wishes.level == "easy" or len(base.grid.digits) > 9
        cutter = Cutter(base, solution, recipe.cages, SMALL_SIZES if small else USUAL_SIZES, random)
        if recipe.kind != "cages":
            return Drawn(cutter.covering(recipe.cage_share), solution)
        puzzle, unique = cutter.tightened(deadline)
        return Drawn(puzzle, solution, unique)
    if recipe.placed and recipe.kind == "givens":
        with suppress(OutOfTime):
            return Drawn(base, solution, not Oracle(base, deadline).rival(solution))
    return Drawn(base, solution)


def _filled(recipe: Recipe, random: Random, deadline: Deadline) -> tuple[Puzzle, Filling]:
    if recipe.jigsaw:
        if found := new_regions(recipe.base, random, deadline):
            return found
        raise InputError("no regions were found under which these rules have a solution")
    if not (solution := random_solution(Oracle(recipe.base, deadline), random)):
        raise InputError("no grid obeys these rules, so no puzzle can be made; `why` can say more")
    return recipe.base, solution


def _equal_sums(
    recipe: Recipe, example: EqualSums, base: Oracle, random: Random, report: Callable[[str], None]
) -> Drawn:
    """A larger total is easier to cut, so one stands by in case the best gets no layout."""
    starts = (len(base.puzzle.grid.cells) // _CELLS_A_START) ** 3 + 1
    if recipe.wishes.planted:
        starts = 5
    first, *larger = (
        Designer(Sums(base, total, example, random), recipe.difficulty, random, report)
        for total in recipe.totals
    )
    interrupted = False
    try:
        with suppress(OutOfTime):
            for designer in larger:
                designer.plant()
            first.run(starts, improve=recipe.kind == "sums")
    except KeyboardInterrupt:
        if recipe.wishes.level or not any(designer.best for designer in (first, *larger)):
            raise
        interrupted = True
    for designer in (first, *larger):
        if best := designer.best:
            puzzle = designer.sums.puzzle(best.parts)
            return Drawn(puzzle, best.solutions[0], best.unique, interrupted)
    base.deadline.check()
    raise InputError(f"no grid was found that can be cut into sums of {recipe.totals[0]}")
