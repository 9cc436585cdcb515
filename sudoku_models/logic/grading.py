"""Finding the hardest step that a puzzle needs, by Sudoku Explainer's techniques and ratings.

Each round makes *every* step of the lowest rating at once. No choice between steps is ever made,
so the outcome cannot depend on the order of the cells or the names of the digits.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from math import inf
from typing import NamedTuple

from ..core.bits import members, union
from ..core.network import Network
from .board import Board, House
from .deductions import single
from .registry import Strategy, ladder
from .state import State
from .step import Step
from .strategies.nets import FORCING, finish_with_nested_nets, quickest_nets
from .sweeping import sweep_primitives

_IN_REGION, HIDDEN, NAKED = 1.2, 1.5, 2.3
_ARITHMETIC = 2.5
_CHAINS = 6.5


class Round(NamedTuple):
    """Steps that were made together, and the candidates `left` after them."""

    rating: float = 0.0
    moves: int = 0
    left: int = 0
    step: Step | None = None
    """One of them, at least where no earlier round was as hard."""


def hardest(made: Iterable[Round]) -> Round:
    """The first round with the highest rating."""
    return max(made, key=lambda each: each.rating, default=Round())


def easiest_trial(*, nets_only: bool) -> float:
    """The lowest rating of a trial, or of a net."""
    endings = ("-net",) if nets_only else ("-net", "-refutation")
    return min(each.rating for each in ladder() if each.name.endswith(endings))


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
        logged = len(state.log)
        if top >= _ARITHMETIC and not state.failed and sweep_primitives(state):
            yield Round(_ARITHMETIC, len(state.log) - logged, state.left)
            continue
        if state.failed or state.finished or state.dead_end():
            break
        rated = _easiest(state, rungs, top, is_unique)
        rating = min((rating for rating, _ in rated), default=inf)
        if rating >= ceiling:
            if ceiling == inf and is_unique():
                for rating, step in finish_with_nested_nets(state):
                    yield Round(rating, 1, state.left, step)
            return
        steps, top = [step for _, step in rated], max(top, rating)
        for step in steps:
            state.apply(step)
        yield Round(rating, len(steps), state.left, min(steps, key=lambda step: step.technique))
    if not state.failed and (dead_end := state.dead_end()):
        state.apply(dead_end)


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
) -> list[tuple[float, Step]]:
    """The steps of the first rung that is no harder than `top`, or else the lowest rated of all."""
    lowest, found = inf, list[tuple[float, Step]]()
    for rung in rungs:
        state.deadline.check()
        if rung.rating > lowest or lowest <= top:
            break
        if (rung.needs_uniqueness or rung.rating >= _CHAINS) and not is_unique():
            break
        if state.unique or not rung.needs_uniqueness:
            for rating, step in _rate_steps(state, rung, top, lowest):
                lowest = min(lowest, max(top, rating))
                found.append((rating, step))
    return [(rating, step) for rating, step in found if rating <= lowest]


def _rate_steps(
    state: State, rung: Strategy, top: float, most: float
) -> Iterator[tuple[float, Step]]:
    rated = ((step.rating or rung.rating, step) for step in rung.find(state))
    if rung.rating < _CHAINS:
        yield from rated
    elif (first := next(rated, None)) and first[0] <= most:
        # Chains are many and come shortest first, so the rest need not be looked for.
        yield first
        yield from takewhile(lambda each: each[0] <= max(top, first[0]), rated)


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
