"""The propagation loop, which logic and the search share."""

from collections.abc import Callable, Iterable

from ..core.primitives import Unknown
from .propagators import BROKEN, Propagator
from .store import Narrowing, Store

Log = Callable[[Propagator, Narrowing], object]
"""Hears of each outcome, `BROKEN` too, while the store is still as the propagator saw it."""


class Group:
    """Propagators that are swept together. A store notes when it last swept each group."""

    def __init__(self, propagators: Iterable[Propagator]) -> None:
        self.propagators = list(propagators)


def propagate(store: Store, *groups: Group, log: Log | None = None) -> bool:
    """Run singles and propagators until nothing follows. Says whether the store still stands.

    A group is swept only once those before it find nothing.
    """
    store.run_singles()
    turn = 0
    while turn < len(groups) and not store.failed:
        turn = 0 if sweep(store, groups[turn], log) else turn + 1
    return not store.failed


def sweep(store: Store, group: Group, log: Log | None = None) -> bool:
    """Run each propagator whose variables have changed, with singles after each narrowing.

    Says whether anything was found. It stops early on a contradiction, and on filling the grid.
    """
    if not group.propagators:
        return False
    left = store.left
    start = left, store.ranges.copy()
    is_new = group not in store.swept
    old_left, old_ranges = store.swept.get(group, start)
    changed = left ^ old_left
    narrowed: set[Unknown] = set()
    if store.ranges != old_ranges:
        narrowed = {each for each, values in store.ranges.items() if values != old_ranges[each]}
    found = False
    for each in group.propagators:
        is_due = is_new or changed & each.mask
        if not is_due and (not narrowed or narrowed.isdisjoint(each.unknowns)):
            continue
        if (outcome := each.outcome(store, left)) is None:
            continue
        if log:
            log(each, outcome)
        if outcome is BROKEN:
            store.failed = True
            return True
        was_open = bool(store.counts)
        store.narrow(outcome)
        store.run_singles()
        if store.failed or (was_open and not store.counts):
            return True
        found, left = True, store.left
        changed = left ^ old_left
        narrowed.update(outcome.ranges)
    store.swept[group] = start
    return found
