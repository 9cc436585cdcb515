"""What colouring by equal digits and by class share: the ties between cells, and the telling."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.cells import Cell
from ...core.primitives import Table
from ...core.wording import listed
from ...engine.bits import bits_of, has, members, union
from ...engine.board import Board
from ..clues.clue import Clue
from ..clues.gathering import clues_of
from ..per_network import per_network
from ..state import State
from ..step import Step
from ._telling import sentence_parts


class Tie(NamedTuple):
    """A table on two cells, as one of them sees it."""

    other: int
    allowed: list[int]
    """For each rank of its own, the set of the other's."""
    clue: Clue


class Reason(NamedTuple):
    text: str
    cells: int
    """The coloured cells that it rests on."""
    premises: int
    uses: Sequence[str]


@per_network
def ties_of(state: State) -> dict[int, list[Tie]]:
    board, index, found = state.board, state.board.grid.index, dict[int, list[Tie]]()
    for clue in clues_of(state).all:
        for table in clue.primitives:
            if not isinstance(table, Table) or len(table.scope) != 2 or table.when:
                continue
            cells = [index[each] for each in table.scope if isinstance(each, Cell)]
            if len(cells) == 2:
                turned = frozenset(row[::-1] for row in table.rows)
                for (cell, other), rows in ((cells, table.rows), (cells[::-1], turned)):
                    allowed = [
                        bits_of(rank for b, rank in board.rank.items() if (a, b) in rows)
                        for a in board.rank
                    ]
                    found.setdefault(cell, []).append(Tie(other, allowed, clue))
    return found


def coloured_step(
    state: State, technique: str, reasons: dict[int, Reason], end: Reason, remove: int
) -> Step:
    """The step, with a part for each coloured cell that its end rests on."""
    needed, parts = end.cells, []
    for cell, reason in reversed(reasons.items()):
        if has(needed, cell):
            needed |= reason.cells
            parts.append(reason)
    uses = [name for each in (*parts, end) for name in each.uses]
    return state.step(
        technique,
        end.text,
        remove=remove,
        premises=union(each.premises for each in (*parts, end)),
        houses=[house for house in state.board.houses if house.source in end.uses],
        on=state.alive & state.board.mask_of(members(needed)) & ~remove,
        uses=uses,
        parts=sentence_parts(state, technique, [e.text for e in parts[::-1] if e.text], uses),
    )


def named(board: Board, cells: int, last: str = "and") -> str:
    names = [board.grid.cells[cell] for cell in members(cells)]
    return listed(names, last) if len(names) <= 9 else f"{names[0]} and {len(names) - 1} more cells"
