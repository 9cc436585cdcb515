"""How a writer tells what its format can hold, and refuses the rest."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed
from ..rules import And, Diagonal


class CannotHold(InputError):
    """A part of a puzzle would be lost. The message names that part, and `convert` the format."""


def flattened(rules: Iterable[Rule]) -> list[Rule]:
    """The rules, with each hard `and` replaced by its parts."""
    found = []
    for rule in rules:
        found += flattened(rule.rules) if type(rule) is And and not rule.is_soft else [rule]
    return found


def plain_rules(rules: Iterable[Rule]) -> Iterator[Rule]:
    """Likewise, and with the two diagonals apart, as other programs have them."""
    for rule in flattened(rules):
        if type(rule) is Diagonal and rule.direction == "both":
            yield from (rule.model_copy(update={"direction": way}) for way in ("rising", "falling"))
        else:
            yield rule


def meaning(rule: Rule) -> object:
    """All that bears on a rule's solutions, to compare with the rule that reading back gives."""
    keys: dict[str, Any] = dict(rule, name=None, draw=None, encoding=None)
    keys["exempt"] = set(map(frozenset, keys.get("exempt", ())))
    keys["regions"] = [cells for _, cells in keys.get("regions", ())]
    return type(rule), keys


def require_no_costs(puzzle: Puzzle) -> None:
    """Refuse a puzzle that asks for the best grid rather than the right one."""
    if puzzle.objective:
        raise CannotHold("an objective")
    if soft := next((rule for rule in puzzle.rules if rule.is_soft), None):
        raise CannotHold(f"the soft rule {soft.title!r}")


def require_plain(puzzle: Puzzle) -> None:
    """Refuse all but a single grid of digits with nothing to optimise."""
    if puzzle.grid.extras:
        raise CannotHold(listed(puzzle.grid.extras))
    if puzzle.grid.subgrids:
        raise CannotHold("overlapping grids")
    if puzzle.known:
        raise CannotHold("a player's notes on a total")
    require_no_costs(puzzle)


def require_square(puzzle: Puzzle) -> None:
    """Likewise, and refuse all but a square with digits from 1, and with rows and columns."""
    require_plain(puzzle)
    grid = puzzle.grid
    if grid.rows != grid.columns:
        raise CannotHold(f"a {grid}")
    if grid.digits != tuple(range(1, grid.rows + 1)):
        raise CannotHold(f"digits other than 1 to {grid.rows}")
    if not grid.lines:
        raise CannotHold("a grid whose rows and columns allow repeats")
