"""Propagation with a log: cheap, and worded clue by clue only if someone reads it."""

from functools import cached_property
from typing import NamedTuple

from ..core.cells import Cell
from ..core.primitives import Linear, Primitive, Unknown
from ..implied.unions import ImpliedSum, Reach, implied_sums
from .clues.clue import WholeClue
from .clues.gathering import clues_of, only_excludes
from .clues.sums import sum_clue
from .findings import Finding
from .propagators import CachedFilter
from .state import State
from .store import DomainStore


class _Watcher(NamedTuple):
    """A propagator, with the candidates and the unknowns whose change wakes it."""

    propagator: CachedFilter
    mask: int
    unknowns: list[Unknown]


class _Filtered(Finding):
    """A propagator's finding. Its clue is looked up only when that is needed."""

    def __init__(self, store: DomainStore, propagator: CachedFilter, false: int) -> None:
        self._store, self._propagator, self.false = store.copy(), propagator, false

    @cached_property
    def clue(self) -> WholeClue:  # type: ignore[override]
        store, implied = self._store, self._propagator.implied
        return (
            sum_clue(store, implied) if implied else clues_of(store).of(self._propagator.constraint)
        )


def sweep_primitives(state: State) -> bool:
    """Filter each primitive once, or else each implied sum. Says if anything was found."""
    return sweep_alone(state) or sweep_together(state)


def sweep_alone(state: State) -> bool:
    return _sweep(state, state.derived(_alone))


def sweep_together(state: State) -> bool:
    """Single houses first, as they are quick to find. A full grid needs no implied sum."""
    groups = map(state.derived, (_in_one_house, _together))
    return not state.filled and any(_sweep(state, each) for each in groups)


def followed_sums(store: DomainStore) -> list[Primitive]:
    """The implied sums that the sweeps use."""
    watchers = (
        each for group in (_alone, _in_one_house, _together) for each in store.derived(group)
    )
    return list(dict.fromkeys(each.constraint for each, _, _ in watchers if each.implied))


def _sweep(state: State, group: list[_Watcher]) -> bool:
    """Run each propagator whose variables have changed, with singles after each narrowing.

    It stops early on a contradiction, and on filling the grid.
    """
    start, found = (state.left, state.ranges), False
    old_left, old_ranges = state.swept.get(id(group), (None, {}))
    for propagator, mask, unknowns in group:
        is_due = old_left is None or (state.left ^ old_left) & mask
        if not is_due and all(state.ranges[each] is old_ranges[each] for each in unknowns):
            continue
        state.deadline.check()
        fewer = propagator.outcomes[tuple(state.values(propagator.variables))]
        if fewer == {}:
            continue
        found, was_open = True, bool(state.counts)
        false = state.literals.lost(fewer or {}) & state.left
        if false or fewer is None:  # a narrowing of private unknowns alone says nothing
            state.make(_Filtered(state, propagator, false))
        state.narrow({u: fewer[u] for u in unknowns if fewer and u in fewer})
        state.run_singles()
        if state.failed or (was_open and not state.counts):
            return True
    state.swept[id(group)] = start
    return found


def _watcher(
    store: DomainStore, constraint: Primitive, implied: ImpliedSum | None = None
) -> _Watcher:
    propagator, index = CachedFilter(store.network, constraint, implied), store.board.grid.index
    mask = store.board.mask_of(index[v] for v in propagator.variables if isinstance(v, Cell))
    return _Watcher(propagator, mask, [v for v in propagator.variables if isinstance(v, Unknown)])


def _alone(store: DomainStore) -> list[_Watcher]:
    """The total that the whole grid gives, then each primitive that the counts do not cover."""
    network = store.network
    houses = set(map(id, network.houses))
    summed = {each.scope for each in network.constraints if isinstance(each, Linear)}

    def is_covered(each: Primitive) -> bool:
        # The counts keep cells apart. What is left is a shortage of digits, which a sum also sees.
        is_enough = id(each) in houses or len(each.scope) < 3 or each.scope in summed
        return is_enough and only_excludes(each)

    totals = [each for each in _sums(store, "whole") if each.unknowns and not each.mask]
    return totals + [_watcher(store, each) for each in network.constraints if not is_covered(each)]


def _in_one_house(store: DomainStore) -> list[_Watcher]:
    return _sums(store, "houses")


def _together(store: DomainStore) -> list[_Watcher]:
    return _sums(store, "clusters")


def _sums(store: DomainStore, reach: Reach) -> list[_Watcher]:
    """The implied sums that have no private unknown."""
    network = store.network
    sums = network.derived(implied_sums) if reach == "clusters" else implied_sums(network, reach)
    watchers = (_watcher(store, each.linear, each) for each in sums)
    return [w for w in watchers if all(each in store.literals.masks for each in w.unknowns)]
