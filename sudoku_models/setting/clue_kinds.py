"""The kinds of clue that can be laid anew: where each goes, and the forms that it may take.

No kind knows its rule's meaning. A form is true of a solution if the rule's own check says so.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import prod
from random import Random

from ..core.errors import InputError, excerpt, unknown_name
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES, TYPE_SYNONYMS, Rule
from . import places
from .places import SIDES, Cells, Places

_Forms = Callable[[Cells, Filling], Iterable[dict[str, object]]]
"""The spec keys to try on some cells of a solution."""


def _fixed(**keys: object) -> _Forms:
    return lambda cells, _: [{"cells": cells, **keys}]


def _each(key: str, values: Callable[[Cells, Filling], Iterable[object]]) -> _Forms:
    return lambda cells, solution: ({"cells": cells, key: n} for n in values(cells, solution))


def worth_of(cells: Cells, solution: Filling) -> int:
    return sum(solution.worths(cells))


def _sum(cells: Cells, solution: Filling) -> list[int]:
    return [worth_of(cells, solution)]


def _up_to_sum(cells: Cells, solution: Filling) -> range:
    return range(worth_of(cells, solution) + 1)


def _digits(cells: Cells, solution: Filling) -> list[int]:
    return solution.at(cells)


def _ranks(cells: Cells, solution: Filling) -> range:
    """Four lines start with each digit."""
    before = 4 * solution.grid.digits.index(solution[cells[0]])
    return range(before + 1, before + 5)


def _arrow(cells: Cells, _: Filling) -> list[dict[str, object]]:
    return [{"bulb": cells[:1], "cells": cells[1:]}]


def _either_way(cells: Cells, _: Filling) -> list[dict[str, object]]:
    return [{"cells": cells}, {"cells": cells[::-1]}]


def _kenken(cells: Cells, solution: Filling) -> list[dict[str, object]]:
    inside = sorted(solution.at(cells))
    totals = {"+": worth_of(cells, solution)}
    if len(inside) > 1 and not solution.grid.has_worths:
        totals["*"] = prod(inside)
    if len(inside) == 2 and not solution.grid.has_worths:
        totals["-"] = inside[1] - inside[0]
        if inside[0]:
            totals["/"] = inside[1] // inside[0]
    return [{"cells": cells, "total": total, "operation": sign} for sign, total in totals.items()]


_AS_IT_IS = _fixed()


@dataclass(frozen=True)
class Kind:
    """One way to lay a type of rule."""

    type: str
    places: Places
    forms: _Forms = _AS_IT_IS

    def require_room(self, puzzle: Puzzle) -> None:
        """Raise `InputError` if the grid has no place for this kind, or its rule makes no sense."""
        grid, network = puzzle.grid, puzzle.network()
        if (cells := next(self.places(grid, Random(0)), None)) is None:
            raise InputError(f"this {grid} has no place for such a clue")
        anything = network.filling({each: values[-1] for each, values in network.domains.items()})
        for keys in islice(self.forms(cells, anything), 1):
            RULE_TYPES[self.type](**keys).fit(grid)

    def true_on(self, cells: Cells, solution: Filling) -> Iterator[Rule]:
        # Thousands are tried, so their keys are not validated until a puzzle takes them.
        forms = (RULE_TYPES[self.type].model_construct(**k) for k in self.forms(cells, solution))
        return (rule for rule in forms if rule.holds(solution))


_LINES = (
    *("thermometer", "palindrome", "whisper", "renban", "nabner", "between", "lockout"),
    *("entropic", "modular", "parity", "double-arrow", "region-sum-line", "zipper", "sum-line"),
)
_TYPES = (
    *(Kind(name, places.lines) for name in _LINES),
    Kind("arrow", places.lines, _arrow),
    Kind("difference", places.edges),
    Kind("ratio", places.edges),
    Kind("xv", places.edges, _each("total", lambda *_: (5, 10))),
    Kind("greater-than", places.edges, _either_way),
    Kind("quadruple", places.corners, _each("digits", lambda c, s: [tuple(sorted(s.at(c)))])),
    Kind("cage", places.cages, _each("total", _sum)),
    Kind("kenken", places.cages, _kenken),
    Kind("rellik-cage", places.cages, _each("total", lambda c, s: _up_to_sum(c, s)[1:])),
    Kind("equality-cage", places.cages),
    Kind("little-killer", places.diagonals, _each("total", _sum)),
    Kind("sandwich", places.views, _each("total", _up_to_sum)),
    Kind("x-sum", places.views, _each("total", _up_to_sum)),
    Kind("skyscraper", places.views, _each("total", lambda cells, _: range(len(cells) + 1))),
    Kind("hidden-skyscraper", places.views, _each("digit", _digits)),
    Kind("numbered-room", places.views, _each("digit", _digits)),
    Kind("full-rank", places.views, _each("rank", _ranks)),
    *(Kind(name, places.single_cells) for name in ("odd", "even", "minimum", "maximum")),
)
KINDS = {kind.type: kind for kind in _TYPES} | {
    "dutch-whispers": Kind("whisper", places.lines, _fixed(gap=4)),
    "slow-thermometer": Kind("thermometer", places.lines, _fixed(slow=True)),
}
# The names of shipped variants that are no rule's type.
_FAMILIES = {
    "kropki": ("difference", "ratio"),
    "killer": ("cage",),
    "german-whispers": ("whisper",),
    "futoshiki": ("greater-than",),
    "x-sums": ("x-sum",),
    "odd-even": ("odd", "even"),
    "min-max": ("minimum", "maximum"),
}


def written_names(clues: object) -> list[str]:
    """A user's names for kinds of clue. One string may hold several."""
    written = clues.replace(",", " ").split() if isinstance(clues, str) else clues
    if not isinstance(written, list | tuple) or not written:
        raise InputError(f"clues must name rule types, as in 'arrow,kropki', got {excerpt(clues)}")
    return [str(name).lower() for name in written]


def kind_names(clues: object) -> tuple[str, ...]:
    """The keys of `KINDS` that a user's names stand for."""
    names: list[str] = []
    for name in written_names(clues):
        if name in RULE_TYPES and name not in KINDS:
            raise InputError(f"{name} cannot be laid as a clue; choose from {', '.join(KINDS)}")
        if name not in KINDS and name not in _FAMILIES:
            raise unknown_name("clue type", name, [*KINDS, *_FAMILIES], TYPE_SYNONYMS)
        names += _FAMILIES.get(name, (name,))
    return tuple(dict.fromkeys(names))


def sides_for(names: Iterable[str]) -> dict[str, list[str]]:
    """Outside clues are all plain numbers, so where there are several kinds each gets its sides."""
    outside = [name for name in names if KINDS[name].places is places.views]
    if len(outside) > len(SIDES):
        raise InputError(f"a grid has sides for only {len(SIDES)} kinds of outside clue")
    if outside == ["sandwich"]:  # it reads the same from both ends
        return {"sandwich": ["left", "top"]}
    sides = list(SIDES.values())
    return {name: sides[number :: len(outside)] for number, name in enumerate(outside)}
