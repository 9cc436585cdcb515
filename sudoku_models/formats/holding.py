"""How a writer refuses what its format has no place for."""

from collections.abc import Iterable

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..rules import And


class CannotHold(InputError):
    """A part of a puzzle would be lost. The message names that part, and `convert` the format."""


def flattened(rules: Iterable[Rule]) -> list[Rule]:
    """The rules, with each hard `and` replaced by its parts."""
    found = []
    for rule in rules:
        found += flattened(rule.rules) if type(rule) is And and not rule.penalty else [rule]
    return found


def require_square(puzzle: Puzzle) -> None:
    """Refuse all but a square grid with digits from 1, rows, columns and nothing to optimise."""
    grid = puzzle.grid
    if grid.subgrids:
        raise CannotHold("overlapping grids")
    if grid.rows != grid.columns:
        raise CannotHold(f"a {grid}")
    if grid.digits != tuple(range(1, grid.rows + 1)):
        raise CannotHold(f"digits other than 1 to {grid.rows}")
    if not grid.lines:
        raise CannotHold("a grid whose rows and columns allow repeats")
    if puzzle.objective:
        raise CannotHold("an objective")
