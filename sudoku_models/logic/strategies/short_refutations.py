"""The smallest argument: a supposition that fails within two clues and a few deductions."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from ...engine.bits import member_list, union
from ..clues.gathering import clues_of
from ..clues.sums import short_sums
from ..deductions import Deduction, Forced
from ..findings import Finding
from ..probing import Probe
from ..refutation import Refutation
from ..registry import strategy
from ..state import State
from ..step import Step
from ..suppositions import open_facts

_RATING = 6.0
_LONGER_RATINGS = {5: 6.6, 6: 7.0}
"""With so many parts, a refutation is as hard to find as a chain."""
_MOST_PARTS, _MOST_CLUES = 6, 2
"""Anything longer is a net. The supposition and the contradiction are parts too."""
_ROUNDS = 3, 1, 1
"""How many more rounds each search takes, while those before it find nothing."""


@strategy("short-refutation", _RATING)
def short_refutations(state: State) -> Iterator[Step]:
    """Remove a fact that leaves a nearby clue, cell or house nothing. The smallest comes first.

    A refutation holds on as candidates fall, so those of the last search are used up first.
    """
    if not clues_of(state).all:
        return
    made = set()
    for waiting in _searches(state):
        for each in waiting.copy():
            if not (step := each.step(state)) or not _is_short(state, each, step):
                waiting.remove(each)
            elif each.fact not in made:
                made.add(each.fact)
                each.rating = _LONGER_RATINGS.get(len(step.parts), _RATING)
                yield step.changed(rating=each.rating)


def _searches(state: State) -> Iterator[list[Refutation]]:
    yield cast("list[Refutation]", state.memo.get(_searches, []))
    sums = [each for each in short_sums(state) if len(each.stated) <= _MOST_CLUES]
    probe = Probe(state, [*clues_of(state).all, *sums], open_facts(state) & ~state.solution)
    rounds = probe.rounds()
    for count in _ROUNDS:
        found = state.memo[_searches] = _shortest(state, probe, union(islice(rounds, count)))
        yield found


def _shortest(state: State, probe: Probe, failed: int) -> list[Refutation]:
    found = []
    for fact in member_list(failed):
        state.deadline.check()
        for each in probe.refutations(fact, "short-refutation", _RATING):
            if effort := _effort(each, len(state.board.cell_masks)):
                found.append((effort, each))
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def _effort(refutation: Refutation, cells: int) -> tuple[int, int] | None:
    """About how many parts and clues it takes. It gives up as soon as they are too many."""
    parts, names, naked = 0, set[str](), 0
    later: Deduction | None = None
    for kept in refutation.backwards():
        deduction = kept.move.deduction
        if not (later and later.joined(deduction)):
            parts += 1
        later = deduction
        if isinstance(deduction, Forced) and deduction.candidate is not None:
            if deduction.choice < cells:
                naked |= deduction.mask
        elif isinstance(deduction, Finding) and naked & deduction.false:
            parts, naked = parts - 1, naked & ~deduction.clue.mask  # the clue places it by itself
        names.update(clue.name for clue in deduction.clues())
        if parts > _MOST_PARTS + 1 or len(names) > _MOST_CLUES:
            return None
    return (parts, len(names)) if parts <= _MOST_PARTS else None


def _is_short(state: State, refutation: Refutation, step: Step) -> bool:
    clues = [clue for each in refutation.kept for clue in each.move.deduction.clues()]
    accounted = {house.source for house in state.board.houses}.union(*(c.uses for c in clues))
    count = len({clue.name for clue in clues}) + len(set(step.uses) - accounted)
    return len(step.parts) <= _MOST_PARTS and count <= _MOST_CLUES
