"""Supposing a fact, and following it with the engine."""

from collections.abc import Iterable, Iterator
from typing import cast

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Table
from ..engine.bits import members
from ..kernel import Searcher, searcher
from .deductions import Supposition, facts_of
from .state import State
from .step import CONTRADICTION
from .sweeping import followed_sums, sweep_primitives


def has_clues(state: State) -> bool:
    """Whether there are rules that the counts do not know."""
    return state.board.network.derived(_goes_beyond_exclusion)


def _goes_beyond_exclusion(network: Network) -> bool:
    return bool(network.unknowns) or not all(
        (isinstance(each, AllDifferent) or (isinstance(each, Table) and len(each.scope) == 2))
        and not each.when
        for each in network.constraints
    )


def supposed(state: State, fact: int) -> State:
    """A copy in which the fact is true, with all that follows plainly."""
    trial = state.copy()
    Supposition(fact).make(trial)
    follow(trial)
    return trial


def follow(trial: State) -> None:
    """Run singles and the primitives' filters to their end."""
    trial.run_singles()
    if trial.failed or not has_clues(trial):
        return
    while not trial.failed and sweep_primitives(trial):
        pass
    if trial.filled and (broken := _broken(trial)):
        premises, unknowns = trial.board.everything, facts_of(trial).unknowns
        reason = f"the full grid breaks {broken[0]}"
        trial.apply(
            trial.step(CONTRADICTION, reason, premises=premises, unknowns=unknowns, uses=broken[:1])
        )


def _broken(trial: State) -> list[str]:
    """Filters can leave a rule's own unknowns open, and so miss that the digits break it."""
    filling = trial.filling()
    return [] if filling is None else trial.puzzle.broken_by(filling)


def screened(trial: State, candidates: Iterable[int]) -> int:
    """Those of some candidates that propagation refutes. The kernel tells, where there is one."""
    board = trial.board
    search = board.network.derived(_searcher)
    refuted = search.refuted(trial.domains(), map(board.candidate, candidates), trial.deadline)
    return board.bits(cast("list[tuple[Cell, int]]", refuted))


def _searcher(network: Network) -> Searcher:
    return searcher(
        network, list(dict.fromkeys(each.constraint for each in followed_sums(network)))
    )


def open_facts(state: State) -> int:
    """The facts that are neither known to be true nor ruled out."""
    facts = facts_of(state)
    undecided = [each for each in facts.unknowns if len(state.ranges[each]) > 1]
    return state.alive | (facts.left(state) & facts.mask_of(undecided) & ~facts.derived)


def by_narrowest_choice(state: State) -> Iterator[int]:
    """The open facts, starting with those of two-way choices, whose loss places a digit."""
    counters, seen = state.board.counters, set()
    for width in (2, 3):
        for bit in members(counters.at_most(state.counts, width)):
            if (candidate := counters.owner[bit]) not in seen:
                seen.add(candidate)
                yield candidate
    yield from (fact for fact in members(open_facts(state)) if fact not in seen)
