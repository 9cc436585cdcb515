"""Rows set against columns, as in Phistomefel's ring, chosen to leave few unknown cells over."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations, product

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent
from .balances import Area
from .unions import house_families

_MOST_LINES = 9
_FEWEST_LINES = 2


def crossed_areas(network: Network, known: int, count: int) -> list[Area]:
    """The `count` areas whose leftovers lie most within the set of cells `known`.

    Each is some rows and perhaps some boxes, less the columns that suit them best.
    """
    families = network.derived(house_families)
    if len(families) < 2 or not 2 * _FEWEST_LINES <= len(families[0]) <= _MOST_LINES:
        return []
    rows, columns, *others = families
    cells = {id(house): _cells(network, house) for family in families for house in family}
    unknown_in = [(house, cells[id(house)] & ~known, cells[id(house)]) for house in columns]
    blocks = [(each, sum(cells[id(box)] for box in each)) for each in _blocks(others)]
    found = []
    for chosen in _subsets(rows):
        in_rows = sum(cells[id(row)] for row in chosen)
        for boxes, in_boxes in blocks:
            once, twice = in_rows ^ in_boxes, in_rows & in_boxes
            cost, taken = 0, []
            for column, unknown, whole in unknown_in:
                kept = ((once & unknown) | (twice & whole)).bit_count()
                cancelled = (unknown & ~once).bit_count()
                cost += min(kept, cancelled)
                if cancelled < kept:
                    taken.append(column)
            if _FEWEST_LINES <= len(taken) <= len(columns) - _FEWEST_LINES:
                found.append((cost, Area((*chosen, *boxes), tuple(taken))))
    return [area for _, area in nsmallest(count, found, key=lambda each: each[0])]


def _cells(network: Network, house: AllDifferent) -> int:
    return sum(1 << network.grid.index[cell] for cell in house.variables if isinstance(cell, Cell))


def _subsets(rows: list[AllDifferent]) -> Iterator[tuple[AllDifferent, ...]]:
    for size in range(_FEWEST_LINES, len(rows) - _FEWEST_LINES + 1):
        yield from combinations(rows, size)


def _blocks(families: list[list[AllDifferent]]) -> Iterator[tuple[AllDifferent, ...]]:
    """No box, each one, and each four at the corners of a rectangle."""
    yield ()
    boxes = families[0] if families else []
    yield from ((box,) for box in boxes)
    at = {min(each for each in box.variables if isinstance(each, Cell)): box for box in boxes}
    tops, lefts = sorted({cell.row for cell in at}), sorted({cell.column for cell in at})
    for sides in product(combinations(tops, 2), combinations(lefts, 2)):
        if all(corner in at for corner in product(*sides)):
            yield tuple(at[Cell(*corner)] for corner in product(*sides))
