"""Colouring cells that are known to hold the same digit."""

from collections.abc import Iterator

from ...engine.bits import bits_of, has, highest, intersection, members, union
from ...engine.board import Board
from ..clues.gathering import clues_of
from ..registry import strategy
from ..state import State
from ..step import Step
from ._colours import Reason, Tie, coloured_step, named, ties_of


@strategy("equal-cells", 4.0, aliases=["twins"])
def equal_cells(state: State) -> Iterator[Step]:
    """Cells that hold one digit see all that any of them sees, and each house has that digit."""
    if not clues_of(state).on_pair:
        return
    ranks, ties, coloured = state.ranks(), ties_of(state), 0
    twins = {
        cell: equal
        for cell, own in ties.items()
        if (equal := [t for t in own if all(a == (1 << r) for r, a in enumerate(t.allowed))])
    }
    for cell in twins:
        if ranks[cell] and not has(coloured, cell):
            state.deadline.check()
            reasons = {cell: Reason("", 0, 0, ())}
            yield from _spread(state, twins, reasons)
            coloured |= bits_of(reasons)


def _spread(
    state: State, twins: dict[int, list[Tie]], reasons: dict[int, Reason]
) -> Iterator[Step]:
    """Colour one more cell at a time, until something follows."""
    board, ranks = state.board, state.board.ranks_by_cell(state.left)
    while True:
        ties = [(cell, tie) for cell in reasons for tie in twins.get(cell, ())]
        for cell, tie in ties:
            text = f"by {tie.clue.name}, {named(board, (1 << cell) | (1 << tie.other))} are equal"
            reasons.setdefault(tie.other, Reason(text, 1 << cell, 0, tie.clue.uses))
        group, count = bits_of(reasons), len(reasons)
        own, digits = board.mask_of(reasons), intersection(ranks[cell] for cell in reasons)
        same = f"{named(board, group)} hold the same digit"
        if remove := state.alive & own & ~board.mask_of_ranks(digits):
            yield coloured_step(state, "equal-cells", reasons, Reason(same, group, own, ()), remove)
            return
        for house in board.houses:
            if house.cell_set & group:
                continue
            unseen = house.cell_set & ~union(board.peers[cell] for cell in reasons)
            spots = bits_of(cell for cell in members(unseen) if ranks[cell] & digits)
            offered = union(ranks[cell] for cell in members(spots))
            if spots.bit_count() > 1 and not digits & ~offered:
                continue
            seeing, uses = _sightlines(board, group, house.cell_set ^ unseen)
            premises = board.mask_of(members(unseen))
            where = f"{house.name} can have only in {named(board, spots, 'or')}"
            if remove := state.alive & own & ~board.mask_of_ranks(offered):
                end = Reason(f"{same}, which {where}", group, premises | own, [house.source, *uses])
                yield coloured_step(state, "equal-cells", reasons, end, remove)
                return
            premises = (premises | own) & ~board.mask_of(members(spots)) if spots != unseen else 0
            cells = group if spots != unseen else seeing
            reason = Reason(
                f"that is a digit which {where}", cells, premises, [house.source, *uses]
            )
            reasons[highest(spots)] = reason
            break
        if len(reasons) == count and all(
            t.other in reasons for c in reasons for t in twins.get(c, ())
        ):
            return


def _sightlines(board: Board, group: int, seen: int) -> tuple[int, list[str]]:
    """Cells of a group that see all of some others, and the houses and rules by which they do."""
    seeing, uses = 0, []
    for cell in members(seen):
        through = [each for each in board.groups_of[cell] if each.cell_set & group]
        best = max(
            through, key=lambda each: (each.source in uses, (each.cell_set & seen).bit_count())
        )
        seeing |= best.cell_set & group
        uses.append(best.source)
    return seeing, uses
