"""Sums that balance some houses against the clues' equations, however many cells are left over.

Unlike those in `unions`, they may add an equation as well as take it away, count a cell twice, and
set houses against houses. A long one says something only where its cells can barely make it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Linear, Primitive, Table, Unknown, Variable
from .unions import ImpliedSum, house_families, house_unions

_MOST_TRIALS = 60_000


class Equation(NamedTuple):
    """Weighted cells and unknowns with a known total, and the primitives that say so."""

    cells: tuple[tuple[int, int], ...]
    """Each cell's number and weight."""
    unknowns: tuple[tuple[Unknown, int], ...]
    total: int
    sources: tuple[Primitive, ...]


class Area(NamedTuple):
    """Some houses, less some others."""

    added: tuple[AllDifferent, ...]
    taken: tuple[AllDifferent, ...] = ()


def equations(network: Network, public: Iterable[Unknown]) -> list[Equation]:
    """The stated equations. Two that share an unknown that is not `public` give one without it."""
    found, index, known = [], network.grid.index, set(public)
    sharing: dict[tuple[int, Variable], list[Linear]] = {}
    for each in network.constraints:
        if (linear := _as_equation(each)) is None:
            continue
        hidden = [(w, t) for w, t in linear.terms if t not in index and t not in known]
        if not hidden:
            found.append(_equation(network, linear, (each,)))
        elif len(hidden) == 1 and isinstance(hidden[0][1], Unknown):
            sharing.setdefault((hidden[0][0], hidden[0][1]), []).append(linear)
    for group in sharing.values():
        for one, other in pairwise(group):
            terms = (*one.terms, *((-weight, term) for weight, term in other.terms))
            total = (one.low or 0) - (other.low or 0)
            found.append(_equation(network, Linear(terms, total, total), (one, other)))
    return [each for each in found if each.cells]


def _as_equation(primitive: Primitive) -> Linear | None:
    """A table on two cells is one too, if all its rows have one sum or one difference."""
    if primitive.when:
        return None
    if isinstance(primitive, Linear):
        return primitive if primitive.low is not None and primitive.low == primitive.high else None
    if isinstance(primitive, Table) and len(primitive.variables) == 2:
        first, second = primitive.variables
        for sign in (1, -1):
            if len(totals := {a + sign * b for a, b in primitive.rows}) == 1:
                return Linear(((1, first), (sign, second)), min(totals), min(totals))
    return None


def _equation(network: Network, linear: Linear, sources: tuple[Primitive, ...]) -> Equation:
    index = network.grid.index
    return Equation(
        tuple((index[term], weight) for weight, term in linear.terms if isinstance(term, Cell)),
        tuple((term, weight) for weight, term in linear.terms if isinstance(term, Unknown)),
        linear.low or 0,
        sources,
    )


def plain_areas(network: Network, stated: list[Equation]) -> Iterator[Area]:
    """Neighbouring houses, the houses that one equation runs through, and two lines that cross."""
    yield from map(Area, house_unions(network))
    families, cells = network.derived(house_families), network.grid.cells
    for family, equation in product(families, stated):
        own = {cells[cell] for cell, _ in equation.cells}
        yield Area(tuple([house for house in family if not own.isdisjoint(house.variables)]))
    for one, other in combinations(families, 2):
        for pair in product(one, other):
            if len(set(pair[0].variables).intersection(pair[1].variables)) == 1:
                yield Area(pair)


def balances(
    network: Network, stated: list[Equation], areas: Iterable[Area], most_cells: int
) -> Iterator[ImpliedSum]:
    """For each area, what is left once the equations that fit it have cancelled what they can."""
    seen: set[object] = set()
    trials = 0
    for area in areas:
        weights = weights_of(network, area)
        near = [each for each in stated if any(weights[cell] for cell, _ in each.cells)]
        if (trials := trials + len(near)) > _MOST_TRIALS:
            return
        near.sort(key=lambda each: -max(_gain(weights, each, sign) for sign in (1, -1)))
        used: dict[Equation, int] = {}
        # First the equations that lie wholly inside, then those that stick out by more and more.
        for least_gain in (None, 1, 0):
            before = len(used)
            _cancel(weights, [each for each in near if each not in used], least_gain, used)
            # Cells that are merely equal are better coloured than added up.
            is_new = len(used) > before and any(
                each.total or each.unknowns or each.cells[2:] for each in used
            )
            if is_new and len(weights) - weights.count(0) <= most_cells:
                implied = _balance(network, area, weights, used)
                if (key := (implied.linear.terms, implied.linear.low)) not in seen:
                    seen.add(key)
                    yield implied


def weights_of(network: Network, area: Area) -> list[int]:
    """How often an area counts each cell."""
    index = network.grid.index
    weights = [0] * len(index)
    for sign, houses in ((1, area.added), (-1, area.taken)):
        for house in houses:
            for cell in house.variables:
                assert isinstance(cell, Cell)
                weights[index[cell]] += sign
    return weights


def _gain(weights: list[int], equation: Equation, sign: int) -> int:
    """How many fewer cells are left over once the equation is taken away `sign` times."""
    gain = 0
    for cell, weight in equation.cells:
        if not weights[cell]:
            gain -= 1
        elif weights[cell] == sign * weight:
            gain += 1
    return gain


def _cancel(
    weights: list[int], near: list[Equation], least_gain: int | None, used: dict[Equation, int]
) -> None:
    for equation in near:
        if least_gain is None and not all(weights[cell] for cell, _ in equation.cells):
            continue
        sign = max((1, -1), key=lambda sign: _gain(weights, equation, sign))
        if _gain(weights, equation, sign) >= (1 if least_gain is None else least_gain):
            used[equation] = sign
            for cell, weight in equation.cells:
                weights[cell] -= sign * weight


def _balance(
    network: Network, area: Area, weights: list[int], used: dict[Equation, int]
) -> ImpliedSum:
    grid = network.grid
    held = (len(area.added) - len(area.taken)) * sum(grid.digits)
    total = held - sum(sign * each.total for each, sign in used.items())
    terms: list[tuple[int, Variable]] = [
        (weight, cell) for weight, cell in zip(weights, grid.cells, strict=True) if weight
    ]
    turn = -1 if sum(weight for weight, _ in terms) < 0 else 1
    terms += [(-sign * w, unknown) for each, sign in used.items() for unknown, w in each.unknowns]
    linear = Linear(tuple((turn * w, term) for w, term in terms), turn * total, turn * total)
    sources = tuple(source for each in used for source in each.sources)
    is_whole = not area.taken and set(weights_of(network, area)) == {1}
    return ImpliedSum(linear, area.added, sources, held, is_whole, area.taken)
