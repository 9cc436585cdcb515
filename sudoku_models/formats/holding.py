"""How a writer refuses what its format has no place for."""

from collections.abc import Iterable

from .. import rules as catalogue
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed


class CannotHold(InputError):
    """A part of a puzzle would be lost. The message names that part, and `convert` the format."""


def is_built_in(rule: Rule) -> bool:
    """A user's subclass is not, since it may mean something else than the rule that it extends."""
    return getattr(catalogue, type(rule).__name__, None) is type(rule)


def flattened(rules: Iterable[Rule]) -> list[Rule]:
    """The rules, with each hard `and` replaced by its parts."""
    found = []
    for rule in rules:
        if type(rule) is catalogue.And and not rule.penalty:
            found += flattened(rule.rules)
        else:
            found.append(rule)
    return found


def require_square(puzzle: Puzzle) -> None:
    """Refuse all but a square grid with digits from 1, rows, columns and nothing to optimise."""
    grid = puzzle.grid
    if grid.extras:
        raise CannotHold(listed(grid.extras))
    if grid.subgrids:
        raise CannotHold("overlapping grids")
    if grid.rows != grid.columns:
        raise CannotHold(f"a {grid}")
    if grid.digits != tuple(range(1, grid.rows + 1)):
        raise CannotHold(f"digits other than 1 to {grid.rows}")
    if not grid.lines:
        raise CannotHold("a grid whose rows and columns allow repeats")
    require_no_costs(puzzle)


def require_no_costs(puzzle: Puzzle) -> None:
    """Refuse a puzzle that asks for the best grid rather than the right one."""
    if puzzle.objective:
        raise CannotHold("an objective")
    if soft := next((rule for rule in puzzle.rules if rule.penalty is not None), None):
        raise CannotHold(f"the soft rule {soft.title!r}")
