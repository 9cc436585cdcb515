"""What a solver says first: the common total, and what all the clues of one shape share."""

from collections.abc import Iterator, Sequence

from ..core.bits import union
from ..core.wording import listed
from .clues.clue import WholeClue
from .clues.gathering import clues_of
from .clues.sums import names_of
from .deductions import EVERYTHING, Move, tell
from .phrases import with_totals
from .registry import Strategy
from .state import State
from .step import Step

_MOST_WAYS = 3


def openings(state: State, strategies: Sequence[Strategy]) -> Iterator[Step]:
    """Make those steps, as far as the chosen techniques allow."""
    by_name, board = {each.name: each for each in strategies}, state.board
    if total := by_name.get("common-total"):
        yield from tell(state, [Move(each, 0, EVERYTHING) for each in total.deductions(state)][:1])
    blank, alike = state.left | board.everything, dict[object, list[WholeClue]]()
    for clue in clues_of(state).all:
        if clue.technique in by_name and clue.cell_set.bit_count() > 1 and clue.diagram:
            used = board.ranks_of((clue.supported(blank) or 0) & board.everything)
            if 0 < used < board.all_ranks:
                shape = clue.wording.claim, clue.noun, used, *clue.ways(blank, 0, _MOST_WAYS)
                alike.setdefault(shape, []).append(clue)
    for clues in alike.values():
        if clues[1:] and not state.failed and (step := _shared(state, clues, blank)):
            state.apply(step)
            state.claims |= {clues[0].claim}
            yield step


def _shared(state: State, clues: list[WholeClue], blank: int) -> Step | None:
    board, first = state.board, clues[0]
    lost = board.all_ranks & ~board.ranks_of((first.supported(blank) or 0) & board.everything)
    inside, noun = union(each.mask for each in clues), first.noun
    if not (remove := state.alive & inside & board.mask_of_ranks(lost)):
        return None
    size, claim = first.cell_set.bit_count(), first.wording.claim
    kin = [each for each in clues_of(state).all if each.noun == noun != "clue"]
    subject = f"every {noun}" if kin == clues else f"each of {names_of(clues)}"
    if kin != clues == [each for each in kin if each.cell_set.bit_count() == size]:
        subject = f"every {noun} of {size} cells"
    claim, _ = with_totals(state, claim, first.mask)
    ways = first.ways(blank, 0, _MOST_WAYS)
    return state.step(
        first.technique,
        f"{subject} {claim}" + (f", and can only be {listed(ways, 'or')}" if ways else ""),
        remove=remove,
        premises=inside & ~board.everything,
        on=state.left & inside & ~remove,
        uses=[name for each in clues for name in each.all_uses],
        summary=f"{len(clues)} {noun}s are alike",
        result=f"none of their cells is {listed(board.symbols(lost), 'or')}",
        focus=names_of(clues),
    )
