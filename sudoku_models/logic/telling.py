"""Making a step: its sentence, its picture, and the rules that it uses."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..core.bits import members
from ..core.wording import capitalized, listed
from .board import Board, House
from .phrases import losses
from .step import Link, Pattern, Step
from .store import DomainStore

LONGEST_SENTENCE = 300
LONGEST_REASON = 250
"""It leaves room for a result."""
_BREAKS = r"(?<=[.;:]) ", r"(?<=,) ", r" |(?=-\()"
"""Where a long text is cut, best first. A chain is cut at a weak link."""

Exclusion = tuple[int, int]
"""Two sets of candidates. An argument relies on each of the one that excludes one of the other."""


def make_step(
    store: DomainStore,
    technique: str,
    reason: str,
    *,
    premises: int,
    place: int = 0,
    remove: int = 0,
    houses: Iterable[House] = (),
    on: int = 0,
    off: int = 0,
    chains: Iterable[Iterable[Link]] = (),
    rating: float | None = None,
    uses: Iterable[str] = (),
    exclusions: Iterable[Exclusion] | None = None,
    parts: Iterable[Step | str] = (),
    summary: str = "",
    result: str | None = None,
    focus: str = "",
) -> Step:
    """Make a step from sets of candidates. Its text is `reason`, then ", so" and the result.

    `premises` covers each cell or digit-in-a-house whose *remaining* candidates the argument
    relies on, such as `board.cell_masks[cell]` for "this cell has only 2 and 5". A step's
    `needs` are the steps that removed candidates from it.

    `uses` names the rules and houses that it argues from; none means the whole puzzle. Given
    `exclusions`, it also names the `houses`, and whatever makes those exclusions.

    `parts` are its inner deductions. A reason that is too long joins them, and `summary` takes
    its place. `result` words the result, where a list of candidates would not do it justice.
    """
    board, houses = store.board, list(houses)
    if exclusions is not None:
        uses = names_used(board, [*uses, *(house.source for house in houses)], exclusions)
    used, inner = tuple(dict.fromkeys(uses)), list(parts)
    if len(board.grid.worded(reason)) > LONGEST_REASON:
        inner.insert(0, reason.rstrip(","))
        reason = summary or f"the {technique.replace('-', ' ')} argument below applies"
    steps: list[Step] = []
    for part in inner:
        if isinstance(part, Step):
            steps.append(part)
        else:
            steps += _remarks(store, technique, part, used)
    pattern = Pattern(
        board.cells(on | off),
        tuple(map(board.region, houses)),
        board.candidates(on),
        board.candidates(off),
        tuple(map(tuple, chains)),
    )
    step = Step(technique, "", rating=rating, pattern=pattern, uses=used, parts=tuple(steps))
    step = step.changed(premises=premises, reason=reason, focus=focus)
    return with_result(store, step, place, remove, result)


def with_result(
    store: DomainStore, step: Step, place: int, remove: int, result: str | None = None
) -> Step:
    """A step in this position, with its text. Results that do not fit go on in its parts.

    A reason that ends in a comma runs straight on into the result.
    """
    board, remove = store.board, remove & store.left & ~store.placed
    if result is None:
        said = [*map(str, board.candidates(place)), *losses(store, remove, is_result=True)]
        result = "; ".join(said) if any(" " in each for each in said) else listed(said)
    link = " " if step.reason.endswith(",") else ", so "
    text = board.grid.worded(f"{step.reason}{link}{result}" if result else step.reason)
    text, *rest = _pieces(text)
    parts = [part for part in step.parts if part.reason]
    parts += [Step(step.technique, f"… {each}", uses=step.uses) for each in rest]
    narrowed = store.ranges_without(remove)
    return step.changed(
        text=capitalized(text),
        placements=board.candidates(place),
        eliminations=board.candidates(remove),
        removes=remove,
        parts=tuple(parts),
        position=store.position(),
        known={**store.known, **store.network.known_in(narrowed)} if narrowed else store.known,
    )


def _remarks(
    store: DomainStore, technique: str, text: str, uses: tuple[str, ...]
) -> Iterator[Step]:
    """Parts that have no result of their own."""
    for number, piece in enumerate(_pieces(store.board.grid.worded(text))):
        said = f"… {piece}" if number else capitalized(piece)
        yield Step(technique, said, uses=uses, reason=text, known=store.known)


def _pieces(text: str) -> list[str]:
    """A sentence with its full stop, in pieces that each fit a step."""
    pieces, room = [], LONGEST_SENTENCE - 4
    while len(text) > room:
        ends = (m.start() for each in _BREAKS for m in [*re.finditer(each, text[:room])][-1:])
        end = next((each for each in ends if each > room // 3), room)
        pieces.append(f"{text[:end]} …")
        text = text[end:].lstrip()
    return [*pieces, f"{text}."]


def names_used(board: Board, names: Sequence[str], exclusions: Iterable[Exclusion]) -> list[str]:
    """Some names of houses and rules, and those of few more that make all the exclusions.

    It gives none, which stands for the whole puzzle, if some exclusion has no one source.
    """
    names = list(names)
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


def rules_at(board: Board, cell: int) -> list[str]:
    """A cell's candidates speak for themselves, so its steps name where a reader would look."""
    if groups := board.houses_of[cell] or board.groups_of[cell]:
        return list(dict.fromkeys([each.source for each in groups]))
    own = board.grid.cells[cell]
    return [each.rule for each in board.network.constraints if own in each.scope][:1]
