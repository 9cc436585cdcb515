"""Forcing nets: suppose a candidate, follow every consequence, and remove it on a contradiction."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice

from ...core.network import Network
from ...engine.bits import members, union
from ...engine.board import Board
from ...engine.counters import CLASH, Counters
from ..registry import strategy
from ..state import Entry, State
from ..step import Step
from ..suppositions import Refutation, Refuted, by_narrowest_choice, follow, has_clues, supposed

_ONE_DIGIT, _SINGLES, _WITH_CLUES, NESTED, DEEPLY_NESTED = 7.7, 8.7, 9.4, 9.5, 11.5
_MOST_FOR_ROUNDS = 0.7
_SHORTLIST = 6


@strategy("digit-net", _ONE_DIGIT, aliases=["forcing-nets"])
def digit_nets(state: State) -> Iterator[Step]:
    """Remove a candidate whose digit, followed from house to house, runs out of room in one."""
    fields = state.board.network.derived(_digit_fields)
    return _by_singles(state, [state.counts & each for each in fields], "digit-net", _ONE_DIGIT)


@strategy("forcing-net", _SINGLES, aliases=["forcing-nets"])
def forcing_nets(state: State) -> Iterator[Step]:
    """Remove a candidate that singles refute, or failing that, singles and the clues' filters."""
    refuted = 0
    for step in _by_singles(state, [state.counts] * state.board.size, "forcing-net", _SINGLES):
        refuted |= 1 << state.board.number(*step.eliminations[0])
        yield step
    if has_clues(state) and not state.has_several_solutions:
        for found in _trials(state, lambda trial: None, "forcing-net", _WITH_CLUES, skip=refuted):
            yield found(state)


@strategy("nested-forcing-net", NESTED, aliases=["forcing-nets"])
def nested_forcing_nets(state: State) -> Iterator[Step]:
    """Remove a candidate that a net refutes with the help of nets inside it, to any depth.

    That settles any puzzle, so it waits until one solution is known to exist: where there are
    several, nothing may be left to refute, and the search would be long and vain.
    """
    refuted = False
    trials = nested_nets(state, None, NESTED)
    most = 1 if has_clues(state) else _SHORTLIST  # with filters, choosing the shortest is too dear
    while shortlist := [Refutation(state, each) for each in islice(trials, most)]:
        refuted = True
        yield from (each.step() for each in sorted(shortlist, key=lambda each: each.size))
    if not refuted:
        yield from (each(state) for each in deep_nets(state))


def nested_nets(state: State, rounds: int | None, rating: float) -> Iterator[Refuted]:
    """Refutations by nets within a net. An inner one has at most `rounds` rounds of singles."""
    if state.solution:
        yield from _trials(state, partial(_sweep, rounds=rounds), "nested-forcing-net", rating)


def deep_nets(state: State) -> Iterator[Refuted]:
    if state.solution:
        yield from _trials(state, _exhaust, "nested-forcing-net", DEEPLY_NESTED)


def _by_singles(state: State, starts: list[int], name: str, base: float) -> Iterator[Step]:
    """Advance every supposition a round of singles at a time, so that the quickest ends first.

    `starts` holds the counts to follow for each digit. The rating goes by rounds since, unlike a
    proof's size, they owe nothing to the order of the cells.
    """
    counters, stride = state.board.counters, state.board.stride
    # Trying a candidate that is known to be true would only waste time.
    trials: Iterable[tuple[int, int, list[int]]] = (
        (candidate, starts[candidate % stride] & counters.placing[candidate], [])
        for candidate in members(state.alive & ~state.solution)
    )
    for rounds in count():
        rating = round(base + min(rounds / 10, _MOST_FOR_ROUNDS), 1)
        going, failed = [], []
        for candidate, counts, trail in trials:
            state.deadline.check()
            after = _round(counters, counts, trail)
            if after == CLASH:
                log: list[Entry] = [*trail, partial(_dead_end, choice=counters.empty(counts))]
                failed.append(Refutation(state, Refuted(candidate, log, name, rating)))
            elif after != counts:
                going.append((candidate, after, trail))
        yield from (each.step() for each in sorted(failed, key=lambda each: each.size))
        if not (trials := going):
            return


def _round(counters: Counters, counts: int, trail: list[int]) -> int:
    """Place the singles that there are now, but not those that they lead to."""
    if counters.empty(counts) is not None:
        return CLASH
    singles = counters.at_most(counts, 1)
    while singles:
        trail.append(bit := singles.bit_length() - 1)
        counts &= counters.placing[counters.owner[bit]]
        singles &= counts
    return counts


def _dead_end(trial: State, choice: int | None) -> Step:
    step = trial.dead_end(choice)
    assert step
    return step


def _digit_fields(network: Network) -> list[int]:
    """For each digit, the bits of the counts that hold its spots in the houses."""
    board = network.derived(Board)
    field, cells = (1 << board.stride) - 1, len(board.cell_masks)
    starts = range(cells, cells + len(board.houses) * board.size, board.size)
    first = union(field << start * board.stride for start in starts)
    return [first << rank * board.stride for rank in range(board.size)]


def _trials(
    state: State, pursue: Callable[[State], None], name: str, rating: float, skip: int = 0
) -> Iterator[Refuted]:
    """Try the candidates one by one. Those that stood up last time come last."""
    stood = state.memo.setdefault((name, rating), {})
    assert isinstance(stood, dict)
    skip |= state.solution
    for candidate in sorted(by_narrowest_choice(state), key=lambda each: stood.get(each, 0)):
        if skip >> candidate & 1:
            continue
        state.deadline.check()
        pursue(trial := supposed(state, candidate))
        if trial.failed:
            yield Refuted(candidate, trial.log, name, rating)
        else:
            stood[candidate] = stood.get(candidate, 0) + 1
            skip |= trial.placed  # whatever it leads to stands up as well


def _sweep(trial: State, rounds: int | None, *, two_way: bool = False) -> None:
    """Remove from a trial what plain nets refute, until it fails or they find no more."""
    counters, thorough = trial.board.counters, has_clues(trial)
    logged, two_way = -1, two_way or thorough  # filters are too slow to try on every candidate
    while logged < len(trial.log) and not trial.failed:
        logged, harmless = len(trial.log), set[int]()
        sides = members(counters.at_most(trial.counts, 2))
        order = map(counters.owner.__getitem__, sides) if two_way else by_narrowest_choice(trial)
        for candidate in list(order):
            if candidate in harmless or not trial.counts >> candidate & 1:
                continue
            trial.deadline.check()
            trail = [candidate]
            refuted = _clashes(counters, trial.counts & counters.placing[candidate], trail, rounds)
            if (refuted or thorough) and (inner := supposed(trial, candidate)).failed:
                _strike(trial, candidate, inner)
                if trial.failed:
                    return
            else:
                harmless.update(map(counters.owner.__getitem__, trail if rounds is None else ()))


def _clashes(counters: Counters, counts: int, trail: list[int], rounds: int | None) -> bool:
    if rounds is None:
        return counters.run_singles(counts, trail) == CLASH
    for _ in range(rounds + 1):
        before, counts = counts, _round(counters, counts, trail)
        if counts in (CLASH, before):
            break
    return counts == CLASH


def _exhaust(trial: State) -> None:
    """Refute a trial that has no solution, by nets within nets as deep as it takes."""
    while True:
        _sweep(trial, None, two_way=True)
        if trial.failed or trial.filled:
            return
        candidate = next(by_narrowest_choice(trial))
        _exhaust(inner := supposed(trial, candidate))
        if not inner.failed:
            return
        _strike(trial, candidate, inner)


def _strike(trial: State, candidate: int, inner: State) -> None:
    trial.log.append(Refuted(candidate, inner.log))
    trial.remove(1 << candidate)
    follow(trial)
