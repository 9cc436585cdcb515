"""Forcing nets: suppose a candidate, follow every consequence, and remove it on a contradiction."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice

from ...engine.bits import bits_of, has, highest, member_list, members, union
from ...engine.counters import CLASH, Counters
from ..clues.clue import Clue
from ..clues.gathering import clues_of
from ..clues.sums import short_sums
from ..deductions import Forced, facts_of
from ..probing import Probe
from ..refutation import Refutation, Refuted, smallest_first
from ..registry import strategy
from ..state import Entry, State
from ..step import Step
from ..suppositions import by_narrowest_choice, follow, has_clues, open_facts, screened, supposed

_ONE_DIGIT, FORCING, NESTED, DEEPLY_NESTED = 7.7, 8.7, 9.5, 11.5
_MOST_FOR_ROUNDS = 0.7
_SHORTLIST = 6


@strategy("digit-net", _ONE_DIGIT, aliases=["forcing-nets"])
def digit_nets(state: State) -> Iterator[Step]:
    """Remove a candidate whose digit, followed from house to house, runs out of room in one."""
    fields = map(state.board.counters.digit_bits, range(state.board.size))
    return _by_singles(state, [state.counts & each for each in fields], "digit-net", _ONE_DIGIT)


@strategy("forcing-net", FORCING, aliases=["forcing-nets"])
def forcing_nets(state: State) -> Iterator[Step]:
    """Remove a candidate that singles refute, with the clues if there are any."""
    if clues_of(state).all and not state.has_several_solutions:
        return _by_clues(state)
    return _by_singles(state, [state.counts] * state.board.size, "forcing-net", FORCING)


@strategy("nested-forcing-net", NESTED, aliases=["forcing-nets"])
def nested_forcing_nets(state: State) -> Iterator[Step]:
    """Remove a candidate that a net refutes with the help of nets inside it, to any depth.

    That settles any puzzle, so it waits until one solution is known to exist: where there are
    several, nothing may be left to refute, and the search would be long and vain.
    """
    refuted = False
    trials = nested_nets(state, None, NESTED)
    most = 1 if has_clues(state) else _SHORTLIST  # with filters, choosing the shortest is too dear
    while shortlist := [found for each in islice(trials, most) for found in each(state)]:
        refuted = True
        yield from smallest_first(state, shortlist)
    if not refuted:
        for each in deep_nets(state):
            yield from smallest_first(state, each(state))


def nested_nets(state: State, rounds: int | None, rating: float) -> Iterator[Refuted]:
    """Refutations by nets within a net. An inner one has at most `rounds` rounds of singles."""
    if state.solution:
        yield from _trials(state, partial(_strike_all, rounds=rounds), rating)


def deep_nets(state: State) -> Iterator[Refuted]:
    if state.solution:
        yield from _trials(state, _exhaust, DEEPLY_NESTED)


def _by_rounds(base: float, rounds: int) -> float:
    """A net's rating. Unlike a proof's size, its rounds owe nothing to the order of the cells."""
    return round(base + min(rounds / 10, _MOST_FOR_ROUNDS), 1)


def quickest_nets(state: State) -> Iterator[Step]:
    """The same nets, in the order of their ratings."""
    if not clues_of(state).all:
        yield from forcing_nets(state)
        return
    probe = _probe(state)
    for rounds, failed in enumerate(probe.rounds()):
        for fact in members(failed):
            rating = _by_rounds(FORCING, rounds)
            yield from smallest_first(state, probe.refutations(fact, "forcing-net", rating)[:1])


def strike_by_nets(state: State) -> None:
    """Follow a position, and remove all that nets with the clues refute, without a word."""
    follow(state)
    while has_clues(state) and (refuted := union(_probe(state).rounds())):
        facts_of(state).remove(state, refuted)
        follow(state)


def _probe(state: State, false: int = 0) -> Probe:
    """Of each fact that may be false, supposed true; or else of the facts `false`, supposed so."""
    clues: list[Clue] = [*clues_of(state).all, *short_sums(state)]
    return Probe(state, clues, false or (open_facts(state) & ~state.solution), true=not false)


def _by_clues(state: State) -> Iterator[Step]:
    """The nets that do the most for their length come first, so that a puzzle needs few."""
    probe = _probe(state)
    rounds = {fact: n for n, failed in enumerate(probe.rounds()) for fact in member_list(failed)}
    gains = _gains(state, bits_of(rounds))
    order = sorted(rounds, key=lambda fact: (rounds[fact] + 2) / gains[fact])
    for start in range(0, len(order), _SHORTLIST):
        shortlist = []
        for fact in order[start : start + _SHORTLIST]:
            ways = probe.refutations(fact, "forcing-net", _by_rounds(FORCING, rounds[fact]))
            shortlist.append(min(ways, key=Refutation.size))
        shortlist.sort(key=lambda each: each.size() / gains[each.fact])
        yield from filter(None, (each.step(state) for each in shortlist))


def _gains(state: State, false: int) -> Counter[int]:
    """For each of some facts, how many others go once it does."""
    gains = Counter[int]()
    if false:
        probe = _probe(state, false)
        list(probe.rounds())
        for fact in member_list(facts_of(state).left(state)):
            gains.update(member_list(false & ~probe.open[fact]))
    return gains


def _by_singles(state: State, starts: list[int], name: str, base: float) -> Iterator[Step]:
    """Advance every supposition a round of singles at a time, so that the quickest ends first.

    `starts` holds the counts to follow for each digit.
    """
    board, counters = state.board, state.board.counters
    # Trying a candidate that is known to be true would only waste time.
    trials: Iterable[tuple[int, int, list[int]]] = (
        (candidate, starts[board.rank_of(candidate)] & counters.placing[candidate], [])
        for candidate in members(state.alive & ~state.solution)
    )
    for rounds in count():
        going, failed = [], list[Refutation]()
        for candidate, counts, trail in trials:
            state.deadline.check()
            after = _round(counters, counts, trail)
            if after == CLASH:
                log: list[Entry] = [*trail, partial(_dead_end, counters.empty(counts))]
                failed += Refuted(candidate, log, name, _by_rounds(base, rounds))(state)
            elif after != counts:
                going.append((candidate, after, trail))
        yield from smallest_first(state, failed)
        if not (trials := going):
            return


def _round(counters: Counters, counts: int, trail: list[int]) -> int:
    """Place the singles that there are now, but not those that they lead to."""
    if counters.empty(counts) is not None:
        return CLASH
    singles = counters.at_most(counts, 1)
    while singles:
        trail.append(bit := highest(singles))
        counts &= counters.placing[counters.owner[bit]]
        singles &= counts
    return counts


def _dead_end(choice: int | None, trial: State) -> list[Forced]:
    assert choice is not None
    return [Forced(choice, trial.board.choices[choice], None)]


def _trials(state: State, pursue: Callable[[State], None], rating: float) -> Iterator[Refuted]:
    """Try the facts one by one. Those that stood up last time come last."""
    stood = state.memo.setdefault((_trials, rating), {})
    assert isinstance(stood, dict)
    skip = state.solution
    for fact in sorted(by_narrowest_choice(state), key=lambda each: stood.get(each, 0)):
        if has(skip, fact):
            continue
        state.deadline.check()
        pursue(trial := supposed(state, fact))
        if trial.failed:
            yield Refuted(fact, trial.log, "nested-forcing-net", rating)
        else:
            stood[fact] = stood.get(fact, 0) + 1
            skip |= trial.placed  # whatever it leads to stands up as well


def _strike_all(trial: State, rounds: int | None, *, two_way: bool = False) -> None:
    """Remove from a trial what plain nets refute, until it fails or they find no more."""
    counters, is_filtered = trial.board.counters, has_clues(trial)
    logged = -1
    while logged < len(trial.log) and not trial.failed:
        logged, harmless = len(trial.log), set[int]()
        if two_way or is_filtered:  # filters are too slow to try on every candidate
            order = [counters.owner[bit] for bit in members(counters.at_most(trial.counts, 2))]
        else:
            order = list(by_narrowest_choice(trial))
        doubtful = screened(trial, set(order)) if is_filtered else 0
        for candidate in dict.fromkeys(order):
            if candidate in harmless or not has(trial.counts, candidate):
                continue
            trial.deadline.check()
            trail = [candidate]
            refuted = _clashes(counters, trial.counts & counters.placing[candidate], trail, rounds)
            if (refuted or has(doubtful, candidate)) and (
                inner := supposed(trial, candidate)
            ).failed:
                _strike(trial, candidate, inner)
                if trial.failed:
                    return
            elif rounds is None:
                harmless.update(map(counters.owner.__getitem__, trail))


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
        _strike_all(trial, None, two_way=True)
        if trial.failed or (fact := next(by_narrowest_choice(trial), None)) is None:
            return
        _exhaust(inner := supposed(trial, fact))
        if not inner.failed:
            return
        _strike(trial, fact, inner)


def _strike(trial: State, fact: int, inner: State) -> None:
    trial.log.append(Refuted(fact, inner.log))
    facts_of(trial).remove(trial, 1 << fact)
    follow(trial)
