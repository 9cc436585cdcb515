"""Trials: suppose a literal, follow what it leads to, and remove it on a contradiction.

A `Probe` follows all the suppositions of a position at once. Where a trial has trials inside it,
it gets a state of its own instead. Either way the outcome is a `Refutation`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ...core.bits import bits_of, has, member_list, members
from ...engine import Problem
from ..clues.gathering import clues_of, only_excludes
from ..clues.sums import short_sums
from ..counters import CLASH
from ..deductions import Deduction, Single, moves_of
from ..findings import Finding
from ..probing import Probe
from ..refutation import Refutation, Supposition
from ..registry import strategy
from ..state import State
from ..step import CONTRADICTION, Step
from ..store import DomainStore
from ..sweeping import followed_sums, sweep_primitives

_SHORT, _ONE_DIGIT, FORCING, _NISHIO, NESTED, _DEEPLY_NESTED = 7.4, 7.7, 8.7, 8.8, 9.5, 11.5
_INNER_ROUNDS = {9.5: 1, 10.0: 2, 10.5: 4, 11.0: -1}
"""The rounds of singles that an inner net may take, at each rating."""
_MOST_FOR_ROUNDS = 0.7
_SHORTLIST = 6
_MOST_PARTS, _MOST_CLUES, _SHORT_ROUNDS = 6, 2, 5
"""Anything longer is a net. The supposition and the contradiction are parts too."""


@strategy("short-refutation", _SHORT)
def short_refutations(state: State) -> Iterator[Step]:
    """Remove a literal that leaves a nearby clue, cell or house nothing."""
    if not clues_of(state).all:
        return
    sums = [each for each in short_sums(state) if len(each.stated) <= _MOST_CLUES]
    probe = Probe(state, open_literals(state) & ~state.solution, [*clues_of(state).all, *sums])
    houses = {house.source for house in state.board.houses}
    for each in _by_gain(state, probe, _SHORT_ROUNDS, "short-refutation", _is_short):
        clues = [clue for move in each.kept for clue in move.deduction.clues()]
        if (step := each.step(state)) and len(step.parts) <= _MOST_PARTS:
            others = set(step.uses).difference(houses, *(clue.uses for clue in clues))
            if len({clue.name for clue in clues}) + len(others) <= _MOST_CLUES:
                yield step.changed(rating=_SHORT)


def _is_short(refutation: Refutation) -> bool:
    """Whether it may be. It gives up as soon as its parts or its clues are too many."""
    parts, names = 0, set[str]()
    later: Deduction | None = None
    for move in refutation.backwards():
        deduction = move.deduction
        is_placing = isinstance(later, Single) and isinstance(deduction, Finding)
        parts += not (is_placing or (later and later.joined(deduction)))
        names.update(clue.name for clue in deduction.clues())
        if parts > _MOST_PARTS or len(names) > _MOST_CLUES:
            return False
        later = deduction
    return True


@strategy("digit-net", _ONE_DIGIT, aliases=["forcing-nets"])
def digit_nets(state: State) -> Iterator[Refutation]:
    """Remove a candidate whose digit, followed from house to house, runs out of room in one."""
    probe = Probe(state, state.alive & ~state.solution, one_digit=True)
    return _quickest(probe, "digit-net", _ONE_DIGIT)


@strategy("forcing-net", FORCING, aliases=["forcing-nets"], graded=False)
def forcing_nets(state: State) -> Iterator[Refutation]:
    """Remove a candidate that singles refute, with the clues if there are any."""
    if clues_of(state).all and not state.has_several_solutions:
        return _by_gain(state, _probe(state), None, "forcing-net", bool)
    return _quickest(Probe(state, state.alive & ~state.solution), "forcing-net", FORCING)


def quickest_nets(state: State) -> Iterator[Refutation]:
    """The same nets, in the order of their ratings."""
    return _quickest(_probe(state), "forcing-net", FORCING)


@strategy("nishio-net", _NISHIO, graded=False)
def nishio_nets(state: State) -> Iterator[Refutation]:
    """Remove one side of a two-way choice that singles refute."""
    return _quickest(Probe(state, bits_of(_sides(state, [2]))), "nishio-net", _NISHIO)


def _probe(state: State, false: Iterable[int] | None = None) -> Probe:
    """Of each literal that may be false, supposed true; or of each of `false`, supposed so."""
    clues = [*clues_of(state).all, *short_sums(state)] if clues_of(state).all else []
    if false is None:
        return Probe(state, open_literals(state) & ~state.solution, clues)
    return Probe(state, 0, clues, [Supposition(1 << each) for each in false])


def _by_rounds(base: float, rounds: int) -> float:
    """A net's rating. Unlike a proof's size, its rounds owe nothing to the order of the cells."""
    return round(base + min(rounds / 10, _MOST_FOR_ROUNDS), 1)


def _quickest(probe: Probe, technique: str, base: float) -> Iterator[Refutation]:
    for rounds, failed in enumerate(probe.rounds()):
        rating = _by_rounds(base, rounds)
        found = [probe.refutations(each, technique, rating)[0] for each in members(failed)]
        yield from sorted(found, key=Refutation.size)


def _by_gain(
    state: State,
    probe: Probe,
    most: int | None,
    technique: str,
    is_fit: Callable[[Refutation], bool],
) -> Iterator[Refutation]:
    """Those that do the most for their length come first, so that a puzzle needs few."""
    failures = enumerate(islice(probe.rounds(), most))
    rounds = {literal: n for n, failed in failures for literal in member_list(failed)}
    gains = _gains(state, list(rounds))
    order = sorted(rounds, key=lambda each: (rounds[each] + 2) / gains[each])
    ways = (probe.refutations(each, technique, _by_rounds(FORCING, rounds[each])) for each in order)
    best = (min(fit, key=Refutation.size) for each in ways if (fit := list(filter(is_fit, each))))
    while shortlist := list(islice(best, _SHORTLIST)):
        yield from sorted(shortlist, key=lambda each: each.size() / gains[each.literal])


def _gains(state: State, false: list[int]) -> Counter[int]:
    """For each of some literals, how many go once it does."""
    gains = Counter[int]()
    if false:
        probe = _probe(state, false)
        list(probe.rounds())
        for literal in member_list(state.left):
            lanes = ~(probe.open[literal] >> probe.first_case)
            gains.update([each for lane, each in enumerate(false) if has(lanes, lane)])
    return gains


@strategy("nested-forcing-net", NESTED, aliases=["forcing-nets"], graded=False)
def nested_forcing_nets(state: State) -> Iterator[Refutation]:
    """Remove a candidate that a net refutes with the help of nets inside it, to any depth.

    That settles any puzzle, so it waits until one solution is known to exist: where there are
    several, nothing may be left to refute, and the search would be long and vain.
    """
    trials, is_refuted = _trials(state, _strike_all, NESTED), False
    most = 1 if has_clues(state) else _SHORTLIST  # with filters, choosing the shortest is too dear
    while shortlist := list(islice(trials, most)):
        is_refuted = True
        yield from sorted(shortlist, key=Refutation.size)
    if not is_refuted:
        yield from _trials(state, _exhaust, _DEEPLY_NESTED)


def finish_with_nested_nets(state: State) -> Iterator[tuple[float, Step | None]]:
    """Use ever stronger kinds. It gives each net's rating, with its step if that is a new high.

    A net that works goes on working as candidates fall, so the order cannot matter.
    """
    kinds: list[tuple[Callable[[State], None], float]] = [
        (partial(_strike_all, rounds=rounds), rating) for rating, rounds in _INNER_ROUNDS.items()
    ]
    top = 0.0
    for pursue, rating in [*kinds[-1 if has_clues(state) else 0 :], (_exhaust, _DEEPLY_NESTED)]:
        while not state.finished and (refutation := next(_trials(state, pursue, rating), None)):
            step, top = refutation.step(state) if rating > top else None, rating
            state.make(refutation)
            _follow(state)
            yield rating, step


def has_clues(store: DomainStore) -> bool:
    """Whether there are rules that placing a digit does not apply by itself."""
    return store.derived(_goes_beyond_exclusion)


def _goes_beyond_exclusion(store: DomainStore) -> bool:
    tied = {id(tie.table) for ties in store.board.ties.values() for tie in ties}
    return not all(only_excludes(each) or id(each) in tied for each in store.network.constraints)


def open_literals(store: DomainStore) -> int:
    """Those that are neither known to be true nor ruled out."""
    literals = store.literals
    undecided = [each for each in literals.unknowns if len(store.ranges[each]) > 1]
    return store.alive | (store.left & literals.mask_of(undecided) & ~literals.derived)


def _sides(state: State, widths: Iterable[int]) -> list[int]:
    """The candidates of the choices that have at most each of some numbers of them, in turn."""
    counters = state.board.counters
    bits = (bit for width in widths for bit in member_list(counters.at_most(state.counts, width)))
    return list(dict.fromkeys(map(counters.owner.__getitem__, bits)))


def _narrowest_first(state: State) -> list[int]:
    """The open literals, starting with those of two-way choices, whose loss places a digit."""
    return list(dict.fromkeys([*_sides(state, [2, 3]), *member_list(open_literals(state))]))


def _suppose(state: State, literal: int) -> State:
    """A copy in which a literal is true, with all that follows plainly."""
    trial = state.copy()
    trial.make(Supposition.of(state, literal))
    _follow(trial)
    return trial


def _refutation(state: State, literal: int, trial: State, *kind: Any) -> Refutation:
    start = state.copy()
    return Refutation(start, literal, lambda: moves_of(start.copy(), trial.log), *kind)


def _follow(trial: State) -> None:
    """Run singles and the primitives' filters to their end."""
    trial.run_singles()
    if not has_clues(trial):
        return
    while not trial.failed and sweep_primitives(trial):
        pass
    # Filters can leave a rule's own unknowns open, and so miss that the digits break it.
    if (filling := trial.filling()) and (broken := trial.puzzle.broken_by(filling)):
        reason = f"the full grid breaks {broken[0]}"
        trial.apply(trial.step(CONTRADICTION, reason, premises=~trial.left, uses=broken[:1]))


def _trials(state: State, pursue: Callable[[State], None], rating: float) -> Iterator[Refutation]:
    """Try the literals one by one. Those that stood up last time come last."""
    stood, skip = state.recall((_trials, rating), None, Counter[int]), state.solution
    for literal in sorted(_narrowest_first(state), key=stood.__getitem__) if skip else ():
        if not has(skip, literal):
            state.deadline.check()
            pursue(trial := _suppose(state, literal))
            if trial.failed:
                yield _refutation(state, literal, trial, "nested-forcing-net", rating)
            else:
                stood[literal] += 1
                skip |= trial.placed  # whatever it leads to stands up as well


def strike(
    state: State, widths: Iterable[int] | None, rounds: int = -1, *, with_filters: bool = False
) -> bool:
    """Remove what `rounds` of singles refute, in choices of some `widths` or in all of them.

    Says if anything went. The packed counts, and the engine `with_filters`, tell which trials are
    worth a log.
    """
    counters, logged = state.board.counters, len(state.log)
    sides = _sides(state, widths) if widths else _narrowest_first(state)
    doubtful = refuted_by_engine(state, sides) if with_filters else 0
    harmless: set[int] = set()  # what a harmless supposition places is harmless too, for now
    for side in sides:
        if side in harmless or not has(state.counts, side) or state.failed:
            continue
        state.deadline.check()
        trail: list[int] = []
        counts = counters.run_singles(state.counts & counters.placing[side], trail, rounds)
        if (counts == CLASH or has(doubtful, side)) and (trial := _suppose(state, side)).failed:
            state.make(_refutation(state, side, trial))
            (_follow if with_filters else State.run_singles)(state)
        elif rounds < 0 and not with_filters:
            harmless.update(map(counters.owner.__getitem__, trail))
    return len(state.log) > logged


def _strike_all(trial: State, rounds: int = -1, *, two_way: bool = False) -> None:
    """Remove from a trial what plain nets refute, until it fails or they find no more."""
    with_filters = has_clues(trial)  # they are too slow to try on every candidate
    widths = [2] if two_way or with_filters else None
    while not trial.failed and strike(trial, widths, rounds, with_filters=with_filters):
        pass


def _exhaust(trial: State) -> None:
    """Refute a trial that has no solution, by nets within nets as deep as it takes."""
    while True:
        _strike_all(trial, two_way=True)
        if trial.failed or not (literals := _narrowest_first(trial)):
            return
        _exhaust(inner := _suppose(trial, literals[0]))
        if not inner.failed:
            return
        trial.make(_refutation(trial, literals[0], inner))
        _follow(trial)


def refuted_by_engine(state: State, candidates: list[int]) -> int:
    """Those of some candidates that propagation refutes, without a word of why."""
    board, search = state.board, state.derived(_engine)
    refuted: Any = search.refuted(state.domains(), map(board.candidate, candidates), state.deadline)
    return board.bits(refuted)


def _engine(store: DomainStore) -> Problem:
    return Problem(store.network, as_stated=True).extended(followed_sums(store))
