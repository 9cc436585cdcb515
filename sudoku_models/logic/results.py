"""The end of a sentence: what a step places, removes and narrows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from textwrap import wrap

from ..core.cells import Cell
from ..core.primitives import Unknown
from ..core.wording import capitalized, counted, listed
from ..engine.store import Store
from .step import LONGEST_SENTENCE, Step

LONGEST_REASON = LONGEST_SENTENCE - 50
"""It leaves room to say at least how many candidates go."""
_MOST_CELLS = 12
_MOST_VALUES = 6


def concluded(step: Step, store: Store) -> Step:
    """The step with its text. Results that would make that too long go in parts, with no reason."""
    worded, results = store.board.grid.worded, list(_results(step, store))
    parts = tuple([part for part in step.parts if part.reason])
    said = [each.text for each in results]
    joined = "; ".join(said) if any(" " in each for each in said) else listed(said)
    text = worded(f"{step.reason}, so {joined}." if results else f"{step.reason}.")
    if len(worded(step.reason)) > LONGEST_REASON and len(text) > LONGEST_SENTENCE:
        return concluded(_in_outline(step, worded), store)
    if len(text) > LONGEST_SENTENCE:
        cells = {cell for cell, _ in (*step.placements, *step.eliminations)}
        narrowed = counted(len(cells) + len(step.narrowed), "cell")
        text = worded(f"{step.reason}, which narrows down {narrowed}.")
        parts += tuple([replace(each, text=capitalized(worded(f"{each}."))) for each in results])
    return replace(step, text=capitalized(text), parts=parts)


def _in_outline(step: Step, worded: Callable[[str], str]) -> Step:
    """The last resort for a reason that is too long: it becomes parts, a line at a time."""
    lines = wrap(worded(step.reason), LONGEST_REASON, break_on_hyphens=False)
    parts = tuple(
        Step(step.technique, capitalized(each), uses=step.uses, reason=each) for each in lines
    )
    reason = f"the {step.technique.replace('-', ' ')} argument below applies"
    return replace(step, reason=reason, parts=(*step.parts, *parts))


def _results(step: Step, store: Store) -> Iterator[Step]:
    """Each placement, each group of cells with the same fate, and each unknown."""
    technique, uses = step.technique, step.uses
    for placement in step.placements:
        yield Step(technique, str(placement), (placement,), uses=uses)
    lost: dict[Cell, list[int]] = {}
    for cell, digit in step.eliminations:
        lost.setdefault(cell, []).append(digit)
    fates: dict[tuple[bool, tuple[int, ...]], list[Cell]] = {}
    for (cell, digits), before in zip(lost.items(), store.values(lost), strict=True):
        kept = tuple([digit for digit in before if digit not in digits])
        is_plainer = 0 < len(kept) < len(digits) > 2
        fates.setdefault((is_plainer, kept if is_plainer else tuple(digits)), []).append(cell)
    for (is_kept, values), alike in fates.items():
        symbols = listed(map(store.board.grid.symbol, values), "or")
        for start in range(0, len(alike), _MOST_CELLS):
            cells = alike[start : start + _MOST_CELLS]
            verb = "can only be" if is_kept else "cannot be"
            gone = tuple([each for each in step.eliminations if each.cell in cells])
            yield Step(technique, f"{listed(cells)} {verb} {symbols}", (), gone, uses=uses)
    for narrowed in step.narrowed:
        yield Step(technique, statement(*narrowed), narrowed=(narrowed,), uses=uses)


def statement(unknown: Unknown, values: Sequence[int]) -> str:
    """A clause that says which values an unknown has.

    >>> total = Unknown("total", range(50))
    >>> statement(total, [9]), statement(total, range(10, 19))
    ('the total is 9', 'the total is from 10 to 18')
    """
    if len(values) > 3 and values[-1] - values[0] + 1 == len(values):
        return f"{the(unknown)} is from {values[0]} to {values[-1]}"
    if len(values) > _MOST_VALUES:
        return f"{the(unknown)} has {len(values)} values left, from {values[0]} to {values[-1]}"
    return f"{the(unknown)} is {listed(values, 'or')}"


def the(unknown: Unknown) -> str:
    return f"the {unknown.name.removeprefix('the ')}"
