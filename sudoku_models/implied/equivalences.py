"""Rows set against columns, as in Phistomefel's ring, chosen to leave few unknown cells over."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations, product
from operator import itemgetter

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent
from .balances import Area
from .unions import house_families

_MOST_LINES = 9
_FEWEST_LINES = 2


def crossed_areas(network: Network, known: int, count: int) -> list[Area]:
    """The `count` areas whose leftovers lie most within the set of cells `known`."""

    def areas() -> Iterator[tuple[int, Area]]:
        for added, once, twice, columns in _crossings(network):
            if_kept, if_taken = (once & ~known) | twice, ~(known | once)
            total, taken = 0, []
            for column, cells in columns:
                to_keep, to_take = (cells & if_kept).bit_count(), (cells & if_taken).bit_count()
                total += to_keep if to_keep <= to_take else to_take
                if to_take < to_keep:
                    taken.append(column)
            if _FEWEST_LINES <= len(taken) <= len(columns) - _FEWEST_LINES:
                yield total, Area(added, tuple(taken))

    return [area for _, area in nsmallest(count, areas(), key=itemgetter(0))]


def one_sided_areas(network: Network, known: int, count: int) -> list[Area]:
    """The `count` largest that have about as many houses on each side, and one side all `known`."""
    found = []
    for added, once, twice, columns in _crossings(network):
        unknown = (once & ~known) | twice
        taken = tuple([column for column, cells in columns if cells & unknown])
        is_even = abs(len(added) - len(taken)) <= 1
        if is_even and _FEWEST_LINES <= len(taken) <= len(columns) - _FEWEST_LINES:
            side = once & sum(cells for _, cells in columns if not cells & unknown)
            found.append((-side.bit_count(), Area(added, taken)))
    return [area for _, area in nsmallest(count, found, key=itemgetter(0))]


def _crossings(
    network: Network,
) -> Iterator[tuple[tuple[AllDifferent, ...], int, int, list[tuple[AllDifferent, int]]]]:
    """Some rows and perhaps some boxes, the cells in one and in both, and the columns."""
    families = network.derived(house_families)
    if len(families) < 2 or not 2 * _FEWEST_LINES <= len(families[0]) <= _MOST_LINES:
        return
    rows, lines, *others = families
    columns = [(column, _cells(network, column)) for column in lines]
    blocks = [(each, sum(_cells(network, box) for box in each)) for each in _blocks(others)]
    for chosen in _subsets(rows):
        in_rows = sum(_cells(network, row) for row in chosen)
        for boxes, in_boxes in blocks:
            yield chosen + boxes, in_rows ^ in_boxes, in_rows & in_boxes, columns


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
