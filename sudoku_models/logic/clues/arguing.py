"""Why a clue rules something out, from no more than it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.primitives import Unknown
from ...engine.bits import union
from ..results import LONGEST_REASON
from ..state import State
from .clue import Clue, rules_out
from .remarks import bounds, combinations
from .sentences import sentences

_ROOM_FOR_SPOTS = 60


class Argument(NamedTuple):
    reason: str
    premises: int
    """The facts whose absence it relies on."""
    uses: list[str]
    false: int
    """The facts that it rules out."""
    details: Sequence[str] = ()
    """What the reason leaves out, if it had to be shortened."""


def argued(
    state: State,
    clue: Clue,
    left: int,
    false: int,
    *,
    generous: bool = False,
    lacking: Sequence[int] = (),
) -> Argument:
    """Why a clue rules out the facts `false` in `left`, or, given none, why it cannot hold.

    If `generous`, it rules out all else that follows from the same grounds. Given sets of
    candidates that it cannot do without as `lacking`, it gives the grounds on which each has a
    true one.
    """
    grounds = union(_grounds(state, clue, left, false, each) for each in lacking or [0])
    if false:
        grounds, false = _completed(state, clue, left, grounds, false, generous=generous)
    within, alone = ~(grounds | clue.assumed), clue.ways_alone
    claimed = false | (_down_to_one(clue, left, false) & ~left)
    is_alone = alone is not None and all(
        rules_out(alone.supported(within & ~each), claimed) for each in lacking or [0]
    )
    is_broken = not (false or lacking)
    remark = None if is_broken else combinations(clue, within, false if grounds else 0)
    if not (remark or lacking):
        remark = bounds(state, clue, within, false)
    apart = [] if is_alone else clue.apart
    named = [each.name for each in apart if each.cell_set != clue.cell_set]
    told = grounds | clue.unsaid
    whole, *shorter = sentences(state, clue, left, told, named, remark, is_broken=is_broken)
    room = LONGEST_REASON - (_ROOM_FOR_SPOTS if lacking else 0)
    fitting = (
        each for each in (whole, *shorter) if len(state.board.grid.worded(str(each))) <= room
    )
    said = next(fitting, shorter[-1])
    uses = [*clue.uses, *(each.source for each in apart)]
    return Argument(str(said), grounds | clue.assumed, uses, false, whole.details(said))


def _grounds(state: State, clue: Clue, left: int, false: int, lacking: int) -> int:
    """It does without pencil marks first, then what placed digits see, then those digits."""
    masks = (clue.facts.masks.get(each, 0) for each in clue.variables)
    gone = clue.mask & ~(left | lacking | clue.assumed)
    fixed = union([mask for mask in masks if _is_fixed(state, mask, left)]) & gone
    seen = state.board.excluded_by_any(state.placed) & gone & ~fixed
    grounds = gone
    for kind in filter(None, (gone & ~(fixed | seen), seen, fixed)):
        grounds &= ~kind
        others = grounds | lacking | clue.assumed
        grounds |= clue.grounds(~(others | kind), false, others, state.deadline)
    return _widened(clue, left, grounds)


def _completed(
    state: State, clue: Clue, left: int, grounds: int, false: int, *, generous: bool
) -> tuple[int, int]:
    """A cell is down to one digit only with the loss of its others, from which more may follow."""
    while True:
        supported, before = clue.supported(~(grounds | clue.assumed), state.deadline) or 0, grounds
        if generous and supported:
            false |= clue.spoken & left & ~supported
        grounds |= _down_to_one(clue, left, false) & supported & ~left
        if (grounds := _widened(clue, left, grounds)) == before:
            return grounds, false


def _down_to_one(clue: Clue, left: int, false: int) -> int:
    """Every fact of the variables that the loss of `false` leaves with one value."""
    masks = map(clue.facts.masks.__getitem__, clue.facts.variables(false))
    return union([mask for mask in masks if (mask & left & ~false).bit_count() == 1])


def _is_fixed(state: State, mask: int, left: int) -> bool:
    """Whether the facts are those of a filled cell, or of an unknown with one value."""
    if mask & state.board.everything:
        return bool(mask & state.placed)
    return (mask & left).bit_count() == 1


def _widened(clue: Clue, left: int, grounds: int) -> int:
    """All that a variable lacks, wherever it is shorter to say what it has."""
    for variable in clue.facts.variables(grounds):
        mask = clue.facts.masks[variable]
        if (mask & left).bit_count() <= (mask & grounds).bit_count() or isinstance(
            variable, Unknown
        ):
            grounds |= mask & ~left
    return grounds
