"""Rows set against columns, as in Phistomefel's ring, chosen to leave few unknown cells over."""

from collections.abc import Callable, Iterator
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

    def unknown_left(column: int, once: int, twice: int) -> tuple[int, int]:
        kept = column & ((once & ~known) | twice)
        return kept.bit_count(), (column & ~(known | once)).bit_count()

    return [area for _, area in nsmallest(count, _areas(network, unknown_left), key=itemgetter(0))]


def one_sided_areas(network: Network, known: int, count: int) -> list[Area]:
    """The `count` largest that have about as many houses on each side, and one side all `known`."""

    def unknown_left(column: int, once: int, twice: int) -> tuple[int, int]:
        return 1 if column & ((once & ~known) | twice) else -(column & once).bit_count(), 0

    areas = _areas(network, unknown_left)
    even = (pair for pair in areas if abs(len(pair[1].added) - len(pair[1].taken)) <= 1)
    return [area for _, area in nsmallest(count, even, key=itemgetter(0))]


def _areas(
    network: Network, costs: Callable[[int, int, int], tuple[int, int]]
) -> Iterator[tuple[int, Area]]:
    """Some rows and perhaps some boxes, less each column that it costs less to take than to keep.

    `costs` gets a column's cells, and those that the rows and boxes count once and twice.
    """
    families = network.derived(house_families)
    if len(families) < 2 or not 2 * _FEWEST_LINES <= len(families[0]) <= _MOST_LINES:
        return
    rows, columns, *others = families
    cells = {id(house): _cells(network, house) for family in families for house in family}
    blocks = [(each, sum(cells[id(box)] for box in each)) for each in _blocks(others)]
    for chosen in _subsets(rows):
        in_rows = sum(cells[id(row)] for row in chosen)
        for boxes, in_boxes in blocks:
            once, twice, total, taken = in_rows ^ in_boxes, in_rows & in_boxes, 0, []
            for column in columns:
                to_keep, to_take = costs(cells[id(column)], once, twice)
                total += min(to_keep, to_take)
                if to_take < to_keep:
                    taken.append(column)
            if _FEWEST_LINES <= len(taken) <= len(columns) - _FEWEST_LINES:
                yield total, Area((*chosen, *boxes), tuple(taken))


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
