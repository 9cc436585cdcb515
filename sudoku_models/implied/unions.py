"""Sums over unions of houses.

Houses that do not overlap hold a known total. Take away the cages that roughly tile them, and the
few cells left inside (innies) or sticking out (outies) have a known total too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ..core.bits import has, members
from ..core.cells import Cell
from ..core.grid import Grid
from ..core.network import Network
from ..core.primitives import AllDifferent, Linear, Primitive, Term, Variable

_MOST_CELLS = 5
"""A longer leftover sum rarely rules anything out."""
_MOST_CLUSTERS = 300
_MOST_TRIALS = 200_000
Reach = Literal["whole", "houses", "clusters"]


@dataclass(frozen=True)
class ImpliedSum:
    """An equation that follows from some houses and the cages in them."""

    linear: Linear
    houses: tuple[AllDifferent, ...]
    cages: tuple[Primitive, ...]
    held: int
    """What the houses add up to."""
    whole_grid: bool
    against: tuple[AllDifferent, ...] = ()
    """Houses that are taken away from the others."""


class _Cage(NamedTuple):
    """An equation, seen as the cells that it adds plus some other terms."""

    cells: int
    others: tuple[tuple[int, Term], ...]
    total: int
    linear: Linear


class _Union(NamedTuple):
    cells: int
    houses: tuple[AllDifferent, ...]


def implied_sums(network: Network, reach: Reach = "clusters") -> list[ImpliedSum]:
    """The short equations that houses and cages imply together, shortest first.

    The sum of all the rows, or of all the regions, is always tried; `reach` says what else is.
    """
    cages = sorted(_cages(network), key=lambda cage: (len(cage.others), -cage.cells.bit_count()))
    if not cages:
        return []
    grid = network.grid
    everything = (1 << len(grid.cells)) - 1
    is_promising = _screen(cages)
    unions = list(_unions(network, reach, is_promising))
    unions.sort(key=lambda union: (union.cells != everything, len(union.houses)))
    house_total = sum(grid.digits)
    tried: set[tuple[int, ...]] = set()
    found: dict[object, ImpliedSum] = {}
    for union in unions[: _MOST_TRIALS // len(cages)]:
        for chosen, covered in _tilings(union.cells, cages):
            if (union.cells ^ covered).bit_count() > _MOST_CELLS:
                continue
            # Many unions leave the same cells over, and so the same equation.
            held = len(union.houses) * house_total
            rest = held - sum([c.total for c in chosen]), sum([len(c.others) for c in chosen])
            key = (union.cells & ~covered, covered & ~union.cells, *rest)
            if key in tried:
                continue
            tried.add(key)
            linear = _leftover(grid, union.cells, covered, chosen, held)
            if len(linear.terms) <= _MOST_CELLS and (linear.terms or linear.low):
                parts = tuple(cage.linear for cage in chosen)
                implied = ImpliedSum(linear, union.houses, parts, held, union.cells == everything)
                found.setdefault((frozenset(linear.terms), linear.low), implied)
    return sorted(found.values(), key=lambda implied: len(implied.linear.terms))


def _cages(network: Network) -> Iterator[_Cage]:
    index = network.grid.index
    for each in network.constraints:
        if isinstance(each, Linear) and not each.when and each.low is not None:
            added = {term for weight, term in each.terms if weight == 1 and isinstance(term, Cell)}
            others = tuple(pair for pair in each.terms if pair[1] not in added)
            if added and each.low == each.high:
                yield _Cage(sum(1 << index[cell] for cell in added), others, each.low, each)


def _screen(cages: list[_Cage]) -> Callable[[int], bool]:
    """A quick test that turns down most of the areas that leave too many cells over."""
    once = twice = 0
    for cage in cages:
        twice |= once & cage.cells
        once |= cage.cells
    lone = [(cage.cells, cage.cells.bit_count()) for cage in cages if not cage.cells & twice]

    def is_promising(area: int) -> bool:
        # A cage that overlaps no other leaves its innies or its outies, whichever are fewer.
        over = (area & ~once).bit_count()
        for cells, size in lone:
            if over > _MOST_CELLS:
                return False
            inside = (cells & area).bit_count()
            over += inside if 2 * inside < size else size - inside
        return over <= _MOST_CELLS

    return is_promising


def _tilings(area: int, cages: list[_Cage]) -> Iterator[tuple[list[_Cage], int]]:
    """Disjoint cages that lie wholly, mostly, or at all in `area`, and the cells they cover."""
    wholly: list[_Cage] = []
    mostly: list[_Cage] = []
    partly: list[_Cage] = []
    for cage in cages:
        cells = cage.cells
        if inside := cells & area:
            if inside == cells:
                wholly.append(cage)
            elif 2 * inside.bit_count() > cells.bit_count():
                mostly.append(cage)
            else:
                partly.append(cage)
    chosen: list[_Cage] = []
    covered = 0
    for offered in (wholly, mostly, partly):
        before = covered
        for cage in offered:
            if not cage.cells & covered:
                chosen.append(cage)
                covered |= cage.cells
        if covered != before:
            yield chosen, covered


def _leftover(grid: Grid, area: int, covered: int, cages: list[_Cage], held: int) -> Linear:
    others = [(-weight, term) for cage in cages for weight, term in cage.others]
    over = [(1 if has(area, n) else -1, grid.cells[n]) for n in members(area ^ covered)]
    total = held - sum(cage.total for cage in cages)
    # The opposite sign makes "outies = cages - houses" read as a plain sum.
    sign = 1 if area & ~covered or not covered & ~area else -1
    signed = tuple((sign * weight, term) for weight, term in (*over, *reversed(others)))
    return Linear(signed, sign * total, sign * total, label="implied sum")


def house_families(network: Network) -> list[list[AllDifferent]]:
    """The houses in sets that do not overlap, such as the rows, the columns and the boxes."""
    families: list[list[AllDifferent]] = []
    covered: list[set[Variable]] = []
    for house in network.houses:
        fitting = (n for n, cells in enumerate(covered) if cells.isdisjoint(house.variables))
        if (number := next(fitting, len(families))) == len(families):
            families.append([])
            covered.append(set())
        families[number].append(house)
        covered[number].update(house.variables)
    return families


def house_unions(network: Network) -> Iterator[tuple[AllDifferent, ...]]:
    return (union.houses for union in _unions(network, "clusters"))


def _unions(
    network: Network, reach: Reach, is_wanted: Callable[[int], bool] = bool
) -> Iterator[_Union]:
    """Each family of disjoint houses as a whole, and its clusters of neighbours."""
    for family in network.derived(house_families):
        areas = tuple([_bits(network.grid, house.variables) for house in family])
        yield _Union(sum(areas), tuple(family))
        if reach == "houses":
            yield from (_Union(area, (house,)) for area, house in zip(areas, family, strict=True))
        elif reach == "clusters":
            for cells, numbers in _clusters(network.grid, areas):
                if is_wanted(cells):
                    yield _Union(cells, tuple([family[number] for number in numbers]))


@lru_cache(maxsize=32)
def _clusters(grid: Grid, areas: tuple[int, ...]) -> list[tuple[int, list[int]]]:
    """The connected sets of some areas, smallest first: their cells, and which areas they are."""
    rims = [
        _bits(grid, [near for number in members(area) for near in grid.around(grid.cells[number])])
        for area in areas
    ]
    found: list[int] = []
    layer = set(areas)
    while layer and len(found) < _MOST_CLUSTERS:
        found += sorted(layer)
        layer = {
            cells | area
            for cells in layer
            for area, rim in zip(areas, rims, strict=True)
            if rim & cells and not area & cells
        }
    return [
        (cells, [number for number, area in enumerate(areas) if area & cells])
        for cells in found[:_MOST_CLUSTERS]
    ]


def _bits(grid: Grid, cells: tuple[object, ...] | list[Cell]) -> int:
    return sum({1 << grid.index[cell] for cell in cells if isinstance(cell, Cell)})
