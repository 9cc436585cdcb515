"""Finding the hardest step that a puzzle needs, by Sudoku Explainer's techniques and ratings.

Each round makes *every* step of the lowest rating at once. No choice between steps is ever made,
so the outcome cannot depend on the order of the cells or the names of the digits.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple

from ..core.bits import lowest, member_list, members, union
from ..core.network import Network
from .board import Board, House
from .deductions import Deduction, Said, single
from .registry import Strategy, ladder
from .state import State
from .step import Step
from .strategies.nets import (
    FORCING,
    NESTED,
    finish_with_nested_nets,
    has_clues,
    quickest_nets,
    refuted_by_engine,
)
from .sweeping import sweep_alone

_IN_REGION, HIDDEN, NAKED = 1.2, 1.5, 2.3
_ONE_CLUE = 2.4
_CHAINS = 6.5


class Round(NamedTuple):
    """Steps that were made together, and the candidates `left` after them."""

    rating: float = 0.0
    left: int = 0
    step: Step | None = None
    """One of them, if no earlier round was as hard."""


class _Found(NamedTuple):
    rating: float
    technique: str
    deduction: Deduction


def hardest(made: Iterable[Round]) -> Round:
    """The first round with the highest rating."""
    return max(made, key=lambda each: each.rating, default=Round())


def easiest_net() -> float:
    return min(each.rating for each in ladder() if each.name.endswith("-net"))


def rounds(
    state: State,
    is_unique: Callable[[], bool],
    ceiling: float = inf,
    *,
    every_technique: bool = False,
) -> Iterator[Round]:
    """Solve `state` by steps rated under `ceiling`. Singles no harder than before make no round.

    It stops early if `is_unique`, which is asked only once the easy techniques fail, says no.
    A puzzle with clues gets `every_technique`, so that its level agrees with its explanation.
    """
    every_technique = every_technique or bool(state.puzzle.rules)
    rungs, top = [each for each in _rungs(every_technique) if each.rating < ceiling], 0.0
    while True:
        _place_singles(state, top)
        if state.failed or state.finished or state.dead_end():
            break
        if shortcut := _shortcut(state, top):
            yield shortcut
            continue
        found = _easiest(state, rungs, top, is_unique)
        if found and (first := min(found, key=lambda each: each[:2])).rating < ceiling:
            step = first.deduction.step(state) if first.rating > top else None
            for each in found:
                state.make(each.deduction)
            top = max(top, first.rating)
            yield Round(first.rating, state.left, step)
            continue
        if ceiling < inf or not is_unique():
            return
        left = state.left
        for top, step in islice(finish_with_nested_nets(state), 1 if has_clues(state) else None):
            yield Round(top, state.left, step)
        if state.left == left:
            return
    if not state.failed and (dead_end := state.dead_end()):
        state.apply(dead_end)


def _shortcut(state: State, top: float) -> Round | None:
    """A round for a puzzle with clues that is no harder than `top`, made without finding steps.

    Once a net was needed, the level is settled. The engine's nets then stand in for logic's, and
    after a nested net, which can refute any false candidate, the solution does.
    """
    if top < _ONE_CLUE or not has_clues(state):
        return None
    if sweep_alone(state):
        return Round(_ONE_CLUE, state.left)
    if top < FORCING or not (false := state.alive & ~state.solution):
        return None
    rating, refuted = FORCING, refuted_by_engine(state, member_list(false))
    if not refuted and top >= NESTED:
        rating, refuted = NESTED, 1 << lowest(false)
    state.remove(refuted)
    return Round(rating, state.left) if refuted else None


def _rungs(every_technique: bool) -> list[Strategy]:
    """Nets come in the order of their ratings here, and nested ones are left to the end."""
    known = [each for each in ladder() if each.rating < FORCING]
    rungs = [each for each in known if every_technique or each.graded]
    rungs += [
        Strategy(each.name, each.direct, partial(_direct, pattern=each))
        for each in known
        if each.direct
    ]
    rungs.append(Strategy("forcing-net", FORCING, quickest_nets))
    return sorted(rungs, key=lambda each: each.rating)


def _easiest(
    state: State, rungs: list[Strategy], top: float, is_unique: Callable[[], bool]
) -> list[_Found]:
    """The steps of the first rung that is no harder than `top`, or else the lowest rated of all."""
    lowest, found = inf, list[_Found]()
    for rung in rungs:
        state.deadline.check()
        if rung.rating > lowest or lowest <= top:
            break
        if (rung.needs_uniqueness or rung.rating >= _CHAINS) and not is_unique():
            break
        if state.unique or not rung.needs_uniqueness:
            for each in _deductions(state, rung, top, lowest):
                lowest = min(lowest, max(top, each.rating))
                found.append(each)
    return [each for each in found if each.rating <= lowest]


def _deductions(state: State, rung: Strategy, top: float, most: float) -> Iterator[_Found]:
    found = (
        _Found(
            getattr(each, "rating", None) or rung.rating,
            getattr(each, "technique", rung.name),
            Said(each) if isinstance(each, Step) else each,
        )
        # A single learns its rating as it is worded. Other deductions are spared the words.
        for each in (rung.find if rung.rating < _ONE_CLUE else rung.search)(state)
    )
    if rung.rating < _CHAINS:
        yield from found
    elif (first := next(found, None)) and first.rating <= most:
        # Chains are many and come shortest first, so the rest need not be looked for.
        yield first
        yield from takewhile(lambda each: each.rating <= max(top, first.rating), found)


def _place_singles(state: State, top: float) -> None:
    """Place the singles rated `top` or less, without wording them."""
    counters = state.board.counters
    if top >= NAKED:
        state.run_singles()
    elif top >= _IN_REGION:
        regions, lines = state.board.network.derived(house_fields)
        allowed = (regions | lines) if top >= HIDDEN else regions
        while singles := counters.at_most(state.counts, 1) & allowed:
            for bit in members(singles):
                state.place(counters.owner[bit])
            if counters.empty(state.counts) is not None:
                return


def house_fields(network: Network) -> tuple[int, int]:
    """The bits of the counts that belong to regions, and those that belong to lines."""
    board = network.derived(Board)
    fields = list(map(board.counters.house_bits, range(len(board.houses))))
    lines = union(field for field, house in zip(fields, board.houses, strict=True) if house.axis)
    return union(fields) ^ lines, lines


def _direct(state: State, pattern: Strategy) -> Iterator[Step]:
    """The hidden singles that one instance of a pattern leaves. Its eliminations are not kept."""
    board, counters = state.board, state.board.counters
    in_houses = union(board.network.derived(house_fields))
    for step in pattern.find(state):
        trial = state.copy()
        trial.apply(step)
        for bit in members(counters.at_most(trial.counts, 1) & in_houses):
            house = board.choice_houses[counters.choice_of(bit)]
            if house and _is_in_view(state, step, house):
                then = single(trial, bit).step(trial)
                assert then
                yield Step(
                    f"direct-{pattern.name}",
                    f"{step.text} {then.text}",
                    then.placements,
                    rating=pattern.direct,
                    pattern=step.pattern,
                    position=step.position,
                    uses=tuple(dict.fromkeys(step.uses + then.uses)),
                )


def _is_in_view(state: State, step: Step, house: House) -> bool:
    """Whether the house hides the subset, or runs the same way as the one that locks the digit."""
    board = state.board
    if step.technique.startswith("hidden"):
        subset = board.bits(step.pattern.on)
        digits = union(board.digit_masks[board.rank[digit]] for _, digit in step.pattern.on)
        return (state.alive & house.mask & digits) == subset
    base = step.pattern.houses[0].cells
    rows, columns = (len(set(each)) for each in zip(*base, strict=True))
    return house.axis == ("row" if rows == 1 else "column" if columns == 1 else None)
