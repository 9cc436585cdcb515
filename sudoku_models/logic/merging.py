"""Saying like steps in one sentence."""

from collections.abc import Iterator, Sequence

from ..core.wording import Wording, listed
from ..engine.bits import members, union
from .deductions import credit
from .findings import Finding
from .state import State
from .step import Step

_MOST_AT_ONCE = 6
_LONGEST_REASON = 180


def merged(state: State, steps: Sequence[Step]) -> Iterator[Step]:
    """Join each run of like steps that need nothing of each other. Make each before reading on."""
    start = 0
    while start < len(steps):
        run = [steps[start]]
        for step in steps[start + 1 : start + _MOST_AT_ONCE]:
            if max(step.needs, default=-1) >= start or not _are_alike(state, run[0], step):
                break
            if len(state.board.grid.worded(_reason([*run, step]))) > _LONGEST_REASON:
                break
            run.append(step)
        yield run[0] if len(run) == 1 else _joined(state, run)
        start += len(run)


def _are_alike(state: State, first: Step, step: Step) -> bool:
    if first.technique != step.technique:
        return False
    if (one := _plain_wording(first)) and (other := _plain_wording(step)):
        return one.claim == other.claim or one.name == other.name
    if step.technique == "naked-single":
        return not credit(state, first.premises | step.premises)
    return step.technique == "full-house"


def _plain_wording(step: Step) -> Wording | None:
    """Its clue's words, if it rests on nothing else."""
    if isinstance(step.source, Finding) and step.reason == str(step.source.clue.wording):
        return step.source.clue.wording
    return None


def _reason(run: list[Step]) -> str:
    first = run[0]
    by_cell = sorted(run, key=lambda step: step.placements)  # as the results are listed
    if first.technique == "naked-single":
        return f"{listed(step.placements[0].cell for step in by_cell)} each have one candidate left"
    if first.technique == "full-house":
        return (
            f"{listed(step.pattern.houses[0].label for step in by_cell)} each have one empty cell"
        )
    _, *others = dict.fromkeys(each.name for each in filter(None, map(_plain_wording, run)))
    return f"{first.reason}. The same goes {f'for {listed(others)}' if others else 'elsewhere'}"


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
        narrow=dict(each for step in run for each in step.narrowed),
        premises=union(step.premises for step in run),
        unknowns=[each for step in run for each in step.unknowns],
        houses=[house for house in board.houses if house.name in labels],
        on=union(board.bits(step.pattern.on) for step in run),
        uses=[name for step in run for name in step.uses],
    )
