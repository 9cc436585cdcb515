"""Sums over unions of houses.

Houses that do not overlap hold a known total. Take away the cages that roughly tile them, and the
few cells left inside (innies) or sticking out (outies) have a known total too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from ..core.cells import Cell
from ..core.grid import Grid
from ..core.network import Network
from ..core.primitives import AllDifferent, Linear, Term
from ..core.wording import counted, listed

MOST_CELLS = 5
"""A longer leftover sum rarely rules anything out."""
_MOST_CLUSTERS = 300
_MOST_TRIALS = 200_000
Reach = Literal["whole", "houses", "clusters"]


@dataclass(frozen=True)
class ImpliedSum:
    """An equation that follows from some houses and the cages in them."""

    linear: Linear
    houses: tuple[AllDifferent, ...]
    cages: tuple[Linear, ...]
    held: int
    """What the houses add up to."""
    whole_grid: bool

    @property
    def place(self) -> str:
        return "the grid" if self.whole_grid else listed(house.label for house in self.houses)

    @property
    def cage_names(self) -> str:
        if len(self.cages) <= 3:
            return listed(cage.label for cage in self.cages)
        nouns = {cage.label.partition(" ")[0] for cage in self.cages}
        noun = nouns.pop() if nouns in ({"cage"}, {"region"}) else "sum"
        return f"the {counted(len(self.cages), noun)}"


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
    unions = sorted(_unions(network, reach), key=lambda u: (u.cells != everything, len(u.houses)))
    house_total = sum(grid.digits)
    tried: set[tuple[int, ...]] = set()
    found: dict[object, ImpliedSum] = {}
    for union in unions[: _MOST_TRIALS // len(cages)]:
        for chosen, covered in _tilings(union.cells, cages):
            if not chosen or (union.cells ^ covered).bit_count() > MOST_CELLS:
                continue
            # Many unions leave the same cells over, and so the same equation.
            held = len(union.houses) * house_total
            rest = held - sum(cage.total for cage in chosen), sum(len(c.others) for c in chosen)
            key = (union.cells & ~covered, covered & ~union.cells, *rest)
            if key in tried:
                continue
            tried.add(key)
            linear = _leftover(grid, union.cells, covered, chosen, held)
            if len(linear.terms) <= MOST_CELLS and (linear.terms or linear.low):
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


def _tilings(area: int, cages: list[_Cage]) -> Iterator[tuple[list[_Cage], int]]:
    """Disjoint cages that lie wholly, mostly, or at all in `area`, and the cells they cover."""
    touching = [(cage, (cage.cells & area).bit_count()) for cage in cages if cage.cells & area]
    chosen: list[_Cage] = []
    covered = 0
    for least_share in (1, 0.51, 0):
        for cage, inside in touching:
            if not cage.cells & covered and inside >= least_share * cage.cells.bit_count():
                chosen.append(cage)
                covered |= cage.cells
        yield chosen, covered


def _leftover(grid: Grid, area: int, covered: int, cages: list[_Cage], held: int) -> Linear:
    terms = [(-weight, term) for cage in cages for weight, term in cage.others]
    rest = area ^ covered
    while rest:
        number = rest.bit_length() - 1
        rest ^= 1 << number
        terms.append((1 if area >> number & 1 else -1, grid.cells[number]))
    total = held - sum(cage.total for cage in cages)
    # The opposite sign makes "outies = cages - houses" read as a plain sum.
    sign = 1 if area & ~covered or not covered & ~area else -1
    signed = tuple((sign * weight, term) for weight, term in reversed(terms))
    return Linear(signed, sign * total, sign * total, label="implied sum")


def _unions(network: Network, reach: Reach) -> Iterator[_Union]:
    """Each family of disjoint houses as a whole, and its clusters of neighbours."""
    grid = network.grid
    families: list[list[_Union]] = []
    for house in network.houses:
        single = _Union(_bits(grid, house.variables), (house,))
        fitting = (f for f in families if not any(single.cells & other.cells for other in f))
        if (family := next(fitting, None)) is None:
            families.append(family := [])
        family.append(single)
    for family in families:
        yield _Union(sum(one.cells for one in family), tuple(one.houses[0] for one in family))
        if reach == "houses":
            yield from family
        elif reach == "clusters":
            yield from islice(_clusters(grid, family), _MOST_CLUSTERS)


def _clusters(grid: Grid, family: list[_Union]) -> Iterator[_Union]:
    """The connected sets of a family's houses, smallest first."""
    rims = [
        _bits(grid, [near for cell in one.houses[0].variables for near in grid.around(cell)])  # type: ignore[arg-type]
        for one in family
    ]
    layer = {one.cells for one in family}
    while layer:
        for cells in sorted(layer):
            yield _Union(cells, tuple(one.houses[0] for one in family if one.cells & cells))
        layer = {
            cells | one.cells
            for cells in layer
            for one, rim in zip(family, rims, strict=True)
            if rim & cells and not one.cells & cells
        }


def _bits(grid: Grid, cells: tuple[object, ...] | list[Cell]) -> int:
    return sum({1 << grid.index[cell] for cell in cells if isinstance(cell, Cell)})
