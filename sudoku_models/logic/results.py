"""The end of a sentence: what a step places, removes and narrows."""

from collections.abc import Callable, Iterator
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from ..core.cells import Cell
from ..core.wording import capitalized, counted, listed
from .statements import MOST_CELLS, Range, statements
from .step import LONGEST_SENTENCE, Candidate, Step

if TYPE_CHECKING:
    from .state import State

LONGEST_REASON = LONGEST_SENTENCE - 50
"""It leaves room to say at least how many candidates go."""


def concluded(step: Step, state: "State") -> Step:
    """The step with its text. Results that would make that too long go in parts, with no reason."""
    worded, results = state.board.grid.worded, list(_results(step, state))
    parts = tuple([part for part in step.parts if part.reason])
    said = [each.text for each in results]
    joined = "; ".join(said) if any(" " in each for each in said) else listed(said)
    text = worded(f"{step.reason}, so {joined}." if results else f"{step.reason}.")
    if len(text) > LONGEST_SENTENCE and len(worded(step.reason)) > LONGEST_REASON:
        return concluded(_in_outline(step, worded), state)
    if len(text) > LONGEST_SENTENCE:
        cells = {cell for cell, _ in (*step.placements, *step.eliminations)}
        narrowed = counted(len(cells) + len(step.narrowed), "cell")
        text = worded(f"{step.reason}. That narrows down {narrowed}.")
        parts += tuple([each.as_part(step, worded) for each in results])
    return step.changed(text=capitalized(text), parts=parts)


def _in_outline(step: Step, worded: Callable[[str], str]) -> Step:
    """The last resort for a reason that is too long: it becomes parts, a line at a time."""
    lines = wrap(worded(step.reason), LONGEST_REASON, break_on_hyphens=False)
    parts = tuple(
        Step(step.technique, capitalized(each), uses=step.uses, reason=each) for each in lines
    )
    reason = f"the {step.technique.replace('-', ' ')} argument below applies"
    return step.changed(reason=reason, parts=(*step.parts, *parts))


class _Result(NamedTuple):
    text: str
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    narrowed: tuple[Range, ...] = ()

    def as_part(self, step: Step, worded: Callable[[str], str]) -> Step:
        text, placements, eliminations, narrowed = self
        sentence = capitalized(worded(f"{text}."))
        return Step(
            step.technique, sentence, placements, eliminations, narrowed=narrowed, uses=step.uses
        )


def _results(step: Step, state: "State") -> Iterator[_Result]:
    """Each placement, each group of cells with the same fate, and each unknown."""
    for placement in step.placements:
        yield _Result(str(placement), (placement,))
    lost: dict[Cell, list[int]] = {}
    for cell, digit in step.eliminations:
        lost.setdefault(cell, []).append(digit)
    fates: dict[tuple[bool, tuple[int, ...]], list[Cell]] = {}
    for (cell, digits), before in zip(lost.items(), state.values(lost), strict=True):
        kept = tuple([digit for digit in before if digit not in digits])
        is_plainer = 0 < len(kept) < len(digits) > 2
        fates.setdefault((is_plainer, kept if is_plainer else tuple(digits)), []).append(cell)
    for (is_kept, values), alike in fates.items():
        symbols = listed(map(state.board.grid.symbol, values), "or")
        for start in range(0, len(alike), MOST_CELLS):
            cells = alike[start : start + MOST_CELLS]
            verb = "can only be" if is_kept else "cannot be"
            gone = tuple([each for each in step.eliminations if each.cell in cells])
            yield _Result(f"{listed(cells)} {verb} {symbols}", (), gone)
    if step.narrowed:
        for text, narrowed in statements(state, step.narrowed):
            yield _Result(text, narrowed=narrowed)
