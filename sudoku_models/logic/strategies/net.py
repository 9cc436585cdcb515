"""The Nishio net: suppose a candidate, run singles, and remove it if they hit a contradiction."""

from collections.abc import Iterator
from functools import partial

from ...engine.bits import members
from ...engine.counters import CLASH
from ..registry import strategy
from ..state import State
from ..step import Link, Step

_MOST_QUOTED = 12


@strategy("nishio-net", 8.8)
def nishio_net(state: State) -> Iterator[Step]:
    """Remove one side of a two-way choice that singles refute. The shortest refutation is first."""
    counters = state.board.counters
    sides = {counters.owner[bit] for bit in members(counters.at_most(state.counts, 2))}
    refuted = []
    for candidate in sorted(sides):
        state.deadline.check()
        if counters.run_singles(state.counts & counters.placing[candidate], []) == CLASH:
            refuted.append((len(_refutation(state, candidate)[0]), candidate))
    return (_worded(state, candidate) for _, candidate in sorted(refuted))


def sweep_net(state: State, ways: int = 2) -> bool:
    """Try each choice of up to `ways` candidates, removing what fails. Says if anything did."""
    counters = state.board.counters
    owner, placing, run_singles = counters.owner, counters.placing, counters.run_singles
    sides, logged = counters.at_most(state.counts, ways), len(state.log)
    # What a harmless supposition places is harmless too, until something is removed.
    harmless: set[int] = set()
    while sides and not state.failed:
        bit = sides.bit_length() - 1
        sides ^= 1 << bit
        if (candidate := owner[bit]) in harmless:
            continue
        state.deadline.check()
        trail = [bit]
        if run_singles(state.counts & placing[candidate], trail) != CLASH:
            harmless.update(map(owner.__getitem__, trail))
            continue
        state.log.append(partial(_worded, candidate=candidate))
        state.remove(1 << candidate)
        state.run_singles()
        sides &= state.counts
    return len(state.log) > logged


def _refutation(state: State, supposed: int) -> tuple[list[tuple[int, int]], int, State]:
    """The placements that matter, each with what it removes; their premises; and the end state."""
    board, trial = state.board, state.copy()
    trail = [supposed]
    board.counters.run_singles(state.counts & board.counters.placing[supposed], trail)
    placements = []
    for bit in trail:
        before = trial.alive
        trial.place(board.counters.owner[bit])
        placements.append((bit, before ^ trial.alive))
        if (emptied := board.counters.empty(trial.counts)) is not None:
            break
    assert emptied is not None
    premises, proof = board.choice(emptied), []
    for bit, removed in reversed(placements[1:]):
        if removed & premises:
            proof.append((bit, removed & premises))
            premises |= board.choice(bit // board.stride)
    return [(supposed, placements[0][1] & premises), *reversed(proof)], premises, trial


def _worded(state: State, candidate: int) -> Step:
    board = state.board
    proof, premises, trial = _refutation(state, candidate)
    dead_end = trial.dead_end()
    assert dead_end
    placed = [board.counters.owner[bit] for bit, _ in proof]
    turned_off = sum(removed & ~(1 << on) for on, (_, removed) in zip(placed, proof, strict=True))
    links = []
    for on, (bit, removed) in zip(placed, proof, strict=True):
        node, others = (board.candidate(on),), turned_off & board.choice(bit // board.stride)
        if on != candidate and others:
            links.append(Link(board.candidates(others), node, strong=True))
        links += [Link(node, (off,), False) for off in board.candidates(removed & turned_off)]
    forced = [str(board.candidate(on)) for on in placed[1:]]
    if len(forced) > _MOST_QUOTED:
        forced[_MOST_QUOTED - 2 : -1] = [f"{len(forced) - _MOST_QUOTED + 1} more"]
    then = f"singles give {', '.join(forced)}, and " if forced else ""
    return state.step(
        "nishio-net",
        f"if {board.candidate(candidate)}, {then}{dead_end.text.removesuffix('.')}",
        remove=1 << candidate,
        premises=premises,
        on=sum(1 << on for on in placed),
        off=turned_off,
        chains=[links],
    )
