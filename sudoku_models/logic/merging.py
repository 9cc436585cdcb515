"""Saying like steps in one sentence."""

from collections.abc import Hashable, Iterator, Sequence

from ..core.wording import listed
from ..engine.bits import members, union
from .deductions import Finding, credit
from .state import State
from .step import Step

_MOST_AT_ONCE = 4
_LONGEST_REASON = 180


def merged(state: State, steps: Sequence[Step]) -> Iterator[Step]:
    """Join each run of like steps that need nothing of each other. Make each before reading on."""
    start = 0
    while start < len(steps):
        run = [steps[start]]
        likeness = _likeness(state, run[0])
        for step in steps[start + 1 : start + _MOST_AT_ONCE]:
            is_free = max(step.needs, default=-1) < start
            if likeness is None or not is_free or _likeness(state, step) != likeness:
                break
            if len(state.board.grid.worded(_reason([*run, step]))) > _LONGEST_REASON:
                break
            run.append(step)
        yield run[0] if len(run) == 1 else _joined(state, run)
        start += len(run)


def _likeness(state: State, step: Step) -> Hashable:
    """What like steps share, or None for a step that stands alone."""
    if isinstance(finding := step.source, Finding):
        is_plain = step.reason == str(finding.clue.wording) and not step.narrowed
        return (step.technique, finding.clue.wording.claim) if is_plain else None
    if step.technique == "naked-single":
        return None if credit(state, step.premises) else step.technique
    return step.technique if step.technique == "full-house" else None


def _reason(run: list[Step]) -> str:
    first, *others = run
    if first.technique == "naked-single":
        return f"{listed(step.placements[0].cell for step in run)} each have one candidate left"
    if first.technique == "full-house":
        return f"{listed(step.pattern.houses[0].label for step in run)} each have one empty cell"
    names = (step.source.clue.name for step in others if isinstance(step.source, Finding))
    return f"{first.reason}. The same goes for {listed(names)}"


def _joined(state: State, run: list[Step]) -> Step:
    board = state.board
    place = union(board.bits(step.placements) for step in run)
    labels = {region.label for step in run for region in step.pattern.houses}
    filled = board.mask_of(members(board.cells_of(place)))
    return state.step(
        run[0].technique,
        _reason(run),
        place=place,
        remove=union(board.bits(step.eliminations) for step in run) & ~filled,
        premises=union(step.premises for step in run),
        houses=[house for house in board.houses if house.name in labels],
        on=union(board.bits(step.pattern.on) for step in run),
        uses=[name for step in run for name in step.uses],
    )
