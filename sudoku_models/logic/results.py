"""The end of a sentence: what a step places, removes and narrows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import Unknown
from ..core.wording import capitalized, counted, listed
from ..engine.store import Store
from .step import LONGEST_SENTENCE, Candidate, Step

LONGEST_REASON = LONGEST_SENTENCE - 50
"""It leaves room to say at least how many candidates go."""
_MOST_CELLS = 12
_MOST_VALUES = 6
_Range = tuple[Unknown, tuple[int, ...]]


def concluded(step: Step, store: Store) -> Step:
    """The step with its text. Results that would make that too long go in parts, with no reason."""
    worded, results = store.board.grid.worded, list(_results(step, store))
    parts = tuple([part for part in step.parts if part.reason])
    said = [each.text for each in results]
    joined = "; ".join(said) if any(" " in each for each in said) else listed(said)
    text = worded(f"{step.reason}, so {joined}." if results else f"{step.reason}.")
    if len(text) > LONGEST_SENTENCE and len(worded(step.reason)) > LONGEST_REASON:
        return concluded(_in_outline(step, worded), store)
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
    narrowed: tuple[_Range, ...] = ()

    def as_part(self, step: Step, worded: Callable[[str], str]) -> Step:
        text, placements, eliminations, narrowed = self
        sentence = capitalized(worded(f"{text}."))
        return Step(
            step.technique, sentence, placements, eliminations, narrowed=narrowed, uses=step.uses
        )


def _results(step: Step, store: Store) -> Iterator[_Result]:
    """Each placement, each group of cells with the same fate, and each unknown."""
    for placement in step.placements:
        yield _Result(str(placement), (placement,))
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
            yield _Result(f"{listed(cells)} {verb} {symbols}", (), gone)
    if step.narrowed:
        for text, narrowed in statements(store.board.network, step.narrowed):
            yield _Result(text, narrowed=narrowed)


def statements(
    network: Network, ranges: Iterable[_Range]
) -> Iterator[tuple[str, tuple[_Range, ...]]]:
    """Clauses that say which values some unknowns have. Cells of a layer share one."""
    alike: dict[object, list[_Range]] = {}
    places = network.derived(_places)
    for unknown, values in ranges:
        kind = (places[unknown][0], values) if unknown in places else unknown
        alike.setdefault(kind, []).append((unknown, values))
    for group in alike.values():
        for start in range(0, len(group), _MOST_CELLS):
            (first, values), *others = some = tuple(group[start : start + _MOST_CELLS])
            subject = listed([the(first), *(places[each][1] for each, _ in others)])
            yield f"{subject} {_has(values)}", some


def _places(network: Network) -> dict[Unknown, tuple[str, Cell]]:
    layers = network.layers.items()
    return {unknown: (name, cell) for name, own in layers for cell, unknown in own.items()}


def _has(values: Sequence[int]) -> str:
    """What an unknown's values are.

    >>> _has([9]), _has(range(10, 19))
    ('is 9', 'is from 10 to 18')
    """
    if len(values) > 3 and values[-1] - values[0] + 1 == len(values):
        return f"is from {values[0]} to {values[-1]}"
    if len(values) > _MOST_VALUES:
        return f"has {len(values)} values left, from {values[0]} to {values[-1]}"
    return f"is {listed(values, 'or')}" if values else "has no value left"


def the(unknown: Unknown) -> str:
    return f"the {unknown.name.removeprefix('the ')}"
