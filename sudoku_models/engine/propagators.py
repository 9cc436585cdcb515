"""A propagator: one primitive's filter, with its conditions, tied to the variables of a store."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Unknown
from ..implied.unions import ImpliedSum, Reach, implied_sums
from .board import Board
from .filtering import Filter
from .store import Narrowing, Store

BROKEN = Narrowing({}, (), 0, {}, -1)
"""The outcome of a primitive that binds and cannot hold."""

_MOST_REMEMBERED_BITS = 8_000_000
"""For one propagator, outcomes times the size of the counts: about 2,500 outcomes on a 9×9."""
_MOST_EXTRAS = 2_000


class Propagator:
    """It remembers its outcomes, since a search or a net meets the same few again and again.

    `apart` is an all-different on its cells that holds besides those of the network.
    """

    def __init__(
        self,
        network: Network,
        constraint: Primitive,
        implied: ImpliedSum | None = None,
        apart: AllDifferent | None = None,
    ) -> None:
        self.constraint = constraint
        self.implied = implied
        """Where the constraint comes from, if no rule states it."""
        self._network = network if apart is None else Network(network.grid, [apart])
        board = network.derived(Board)
        watched = [*constraint.scope, *(condition.variable for condition in constraint.when)]
        self.cells = [board.grid.index[each] for each in watched if isinstance(each, Cell)]
        self.mask = board.mask_of(self.cells)
        """Every candidate of the cells that its outcome depends on."""
        self.unknowns = [variable for variable in watched if isinstance(variable, Unknown)]
        self._outcomes: dict[object, Narrowing | None] = {}
        self._room = _MOST_REMEMBERED_BITS // board.counters.start.bit_length()

    @cached_property
    def filter(self) -> Filter:
        return Filter(self._network, self.constraint)

    def outcome(self, store: Store, left: int | None = None) -> Narrowing | None:
        """What it rules out, or `BROKEN`, or None. Pass `store.left` if it is at hand."""
        case: object = (store.left if left is None else left) & self.mask
        if self.unknowns:
            case = case, *map(store.ranges.__getitem__, self.unknowns)
        outcomes = self._outcomes
        if case in outcomes:
            return outcomes[case]
        store.deadline.check()
        if len(outcomes) > self._room:
            outcomes.clear()
        found = outcomes[case] = self._filtered(store)
        return found

    def open_conditions(self, store: Store) -> list[tuple[Is, Sequence[int]]] | None:
        """The conditions not yet true, with their variables' values; None if one is false."""
        if not (when := self.constraint.when):
            return []
        pairs = list(zip(when, store.values([each.variable for each in when]), strict=True))
        if any(condition.value not in values for condition, values in pairs):
            return None
        return [(condition, values) for condition, values in pairs if len(values) > 1]

    def _filtered(self, store: Store) -> Narrowing | None:
        conditions = self.open_conditions(store)
        if conditions is None or len(conditions) > 1:
            return None
        scope = self.filter.scope
        domains = store.values(scope)
        supports = self.filter.supports(domains)
        if conditions:
            if supports is not None:
                return None
            [(condition, values)] = conditions
            rest = [value for value in values if value != condition.value]
            return Narrowing.to(store.board, {condition.variable: rest})
        if supports is None:
            return BROKEN
        fewer = {
            variable: supports[variable]
            for variable, before in zip(scope, domains, strict=True)
            if len(supports.get(variable, before)) < len(before)
        }
        return Narrowing.to(store.board, fewer) if fewer else None


def stated(network: Network) -> list[Propagator]:
    """A propagator for each primitive that the counts do not cover. Get it by `network.derived`."""
    houses = set(map(id, network.houses))
    summed = {each.scope for each in network.constraints if isinstance(each, Linear)}

    def is_covered(constraint: Primitive) -> bool:
        # The counts keep cells apart. What is left is a shortage of digits, which a sum also sees.
        if id(constraint) in houses:
            return True
        scope = constraint.scope
        return _keeps_cells_apart(constraint) and (len(scope) < 3 or scope in summed)

    return [Propagator(network, each) for each in network.constraints if not is_covered(each)]


def worth_walking_with(network: Network) -> list[Propagator]:
    """Those of `stated` that repay running at each node of a search.

    Placing a digit already applies each all-different, and each table on two cells. Their filters
    seldom find more, unless the table refuses most pairs.
    """
    pairs = len(network.grid.digits) ** 2

    def is_loose(propagator: Propagator) -> bool:
        constraint = propagator.constraint
        if isinstance(constraint, Table) and not constraint.when:
            on_two_cells = len(propagator.cells) == len(constraint.scope) == 2
            return on_two_cells and 2 * len(constraint.rows) > pairs
        return _keeps_cells_apart(constraint)

    return [each for each in network.derived(stated) if not is_loose(each)]


def implied(network: Network, reach: Reach = "clusters") -> list[Propagator]:
    """A propagator for each sum that the houses and the stated sums imply, shortest first."""
    sums = network.derived(implied_sums) if reach == "clusters" else implied_sums(network, reach)
    return [Propagator(network, each.linear, each) for each in sums]


def added(network: Network, constraints: Iterable[Primitive]) -> list[Propagator]:
    """Propagators for primitives that are no part of the network. One met before is reused."""
    constraints = tuple(constraints)
    groups = {
        frozenset(each.scope): each
        for each in constraints
        if isinstance(each, AllDifferent) and _keeps_cells_apart(each)
    }
    known = network.derived(_added_so_far)
    if len(known) > _MOST_EXTRAS:
        known.clear()
    found = []
    for each in constraints:
        apart = groups.get(frozenset(each.scope)) if isinstance(each, Linear) else None
        if (propagator := known.get((each, apart))) is None:
            propagator = known[each, apart] = Propagator(network, each, apart=apart)
        found.append(propagator)
    return found


def _added_so_far(network: Network) -> dict[tuple[Primitive, AllDifferent | None], Propagator]:
    return {}


def _keeps_cells_apart(constraint: Primitive) -> bool:
    """Whether it is an all-different that always binds, on cells that each come once."""
    if not isinstance(constraint, AllDifferent) or constraint.when:
        return False
    cells = {each for each in constraint.variables if isinstance(each, Cell)}
    return len(cells) == len(constraint.variables)
