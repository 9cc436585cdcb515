"""The Nishio net: suppose a candidate, run singles, and remove it if they hit a contradiction."""

from collections.abc import Iterator
from functools import partial

from ...engine.bits import highest, members
from ...engine.counters import CLASH
from ..refutation import Refutation, Refuted, smallest_first
from ..registry import strategy
from ..state import State
from ..step import Step


@strategy("nishio-net", 8.8)
def nishio_net(state: State) -> Iterator[Step]:
    """Remove one side of a two-way choice that singles refute. The shortest refutation is first."""
    counters = state.board.counters
    sides = {counters.owner[bit] for bit in members(counters.at_most(state.counts, 2))}
    refuted = []
    for candidate in sorted(sides):
        state.deadline.check()
        if counters.run_singles(state.counts & counters.placing[candidate], []) == CLASH:
            refuted += _refutation(candidate, state)
    return smallest_first(state, refuted)


def sweep_net(state: State, ways: int = 2) -> bool:
    """Try each choice of up to `ways` candidates, removing what fails. Says if anything did."""
    counters = state.board.counters
    owner, placing, run_singles = counters.owner, counters.placing, counters.run_singles
    sides, logged = counters.at_most(state.counts, ways), len(state.log)
    # What a harmless supposition places is harmless too, until something is removed.
    harmless: set[int] = set()
    while sides and not state.failed:
        bit = highest(sides)
        sides ^= 1 << bit
        if (candidate := owner[bit]) in harmless:
            continue
        state.deadline.check()
        trail = [bit]
        if run_singles(state.counts & placing[candidate], trail) != CLASH:
            harmless.update(map(owner.__getitem__, trail))
            continue
        state.log.append(partial(_refutation, candidate))
        state.remove(1 << candidate)
        state.run_singles()
        sides &= state.counts
    return len(state.log) > logged


def _refutation(candidate: int, state: State) -> list[Refutation]:
    trial = state.copy()
    trial.place(candidate)
    trial.run_singles()
    return Refuted(candidate, trial.log, "nishio-net")(state)
