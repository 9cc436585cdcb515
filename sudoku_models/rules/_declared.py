"""The bases with which a built-in rule declares its words and its needs as data."""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any, ClassVar

from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Mark
from ..core.rule import Rule
from ..core.wording import Wording, along, as_set, listed

_STYLES: dict[str, Callable[[Any], object]] = {
    "": str,
    "along": along,
    "first": itemgetter(0),
    "min": min,
    "set": as_set,
    "len": lambda items: len(set(items)),
    "and": listed,
    "or": lambda items: listed(items, "or"),
}


class Declared(Rule):
    """A rule whose `legend`, `called` and `claim` are templates.

    `{total}` stands for a member of the rule, and a method is called with the grid. A style may
    follow, as in `{cells:along}`.
    """

    called: ClassVar[str] = "the {kind} rule"
    """The `name` of its `Wording`. That also takes the next three."""
    claim: ClassVar[str]
    gist: ClassVar[Any] = None
    noun: ClassVar[str] = "clue"

    def _say(self, template: str, grid: Grid) -> str:
        def fill(slot: re.Match[str]) -> str:
            member = getattr(self, slot[1])
            return str(_STYLES[slot[2]](member(grid) if callable(member) else member))

        return re.sub(r"{(\w+):?(\w*)}", fill, template)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        """A rule with no place on the grid has its `legend` as a caption."""
        yield Caption(self._say(self.legend, grid))

    def wording(self, grid: Grid) -> Iterator[Wording]:
        name, claim = self._say(self.called, grid), self._say(self.claim, grid)
        cells = tuple(dict.fromkeys(self.named_cells())) if self.gist else ()
        yield Wording(name, claim, cells, self.gist, self.noun)


class Measured(Declared):
    """A rule whose `misses` read the grid itself, and so serve as its check."""

    has_unit = True

    def holds(self, digits: Filling) -> bool:
        return not any(self.misses(digits))


class PlainSums(Declared):
    """A rule that adds the digits themselves, and so cannot go with worths."""

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_plain_sums()


class OwnCells(Declared):
    """A rule that cannot name the cells of a layer."""

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_own_cells(self.named_cells())
