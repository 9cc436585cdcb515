"""Making a pattern into a step: the rules that it uses, and a sentence short enough to read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from textwrap import wrap

from ...core.primitives import Unknown
from ...engine.bits import members
from ...engine.board import Board, House
from ..clues.facts import Facts
from ..results import LONGEST_REASON
from ..state import State
from ..step import Link, Step

_LONGEST_PIECE = 240

Exclusion = tuple[int, int]
"""Two sets of candidates. An argument relies on each of the one that excludes one of the other."""


def pattern_step(
    state: State,
    technique: str,
    reason: str,
    *,
    remove: int,
    premises: int,
    houses: Sequence[House] = (),
    on: int = 0,
    off: int = 0,
    chains: Sequence[Sequence[Link]] = (),
    rating: float | None = None,
    exclusions: Iterable[Exclusion] = (),
    uses: Sequence[str] | None = None,
    summary: str = "",
    details: Sequence[str] = (),
) -> Step:
    """`State.step`, with `uses` worked out from the `houses` and the `exclusions` unless given.

    A sentence that would be too long says `summary` in place of `reason`, and gets `details` as
    its parts. By default those are the technique's name, and the sentences of `reason`.
    """
    if uses is None:
        uses = names_used(state.board, houses, exclusions)
    worded = partial(
        state.step,
        technique,
        remove=remove,
        premises=premises & state.board.everything,
        unknowns=unknowns_in(state, premises),
        houses=houses,
        on=on,
        off=off,
        chains=chains,
        rating=rating,
        uses=uses,
    )
    if len(state.board.grid.worded(reason)) <= LONGEST_REASON:
        return worded(reason)
    summary = summary or f"the {technique.replace('-', ' ')} pattern applies"
    return worded(
        summary, parts=sentence_parts(state, technique, details or reason.split(". "), uses)
    )


def sentence_parts(
    state: State, technique: str, sentences: Iterable[str], uses: Sequence[str]
) -> list[Step]:
    """Parts that have no result of their own."""
    pieces = [piece for each in sentences for piece in _pieces(each)]
    return [replace(state.step(technique, p, premises=0, uses=uses), position=None) for p in pieces]


def unknowns_in(state: State, premises: int) -> list[Unknown]:
    is_cells = not premises & ~state.board.everything
    return [] if is_cells else state.board.network.derived(Facts).unknowns_in(premises)


def _pieces(sentence: str) -> Iterator[str]:
    """A sentence in pieces that each fit a step. A chain is cut at a weak link."""
    if len(sentence) > _LONGEST_PIECE:
        sentence = sentence.replace("-(", " -(")
    lines = wrap(sentence, _LONGEST_PIECE, break_on_hyphens=False)
    first, *rest = (line.replace(" -(", "-(").rstrip(",;") for line in lines)
    yield first
    yield from (f"continued: {piece}" for piece in rest)


def names_used(
    board: Board, houses: Iterable[House], exclusions: Iterable[Exclusion] = ()
) -> list[str]:
    """The names of some houses, and of few more houses and rules that make all the exclusions.

    It gives none, which stands for the whole puzzle, if some exclusion has no one source.
    """
    names = [house.source for house in houses]
    unexplained = [
        board.sources(one, other)
        for these, those in exclusions
        for one in members(these)
        for other in members(those & board.excludes[one] & ~board.cell_mask_of(one))
    ]
    if not all(unexplained):
        return []
    while unexplained := [each for each in unexplained if not any(n in names for n in each)]:
        [(commonest, _)] = Counter(name for each in unexplained for name in each).most_common(1)
        names.append(commonest)
    return names
