"""Chains in Eureka notation, where `=` is a strong link and `-` a weak one."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from ..core.cells import Cell
from ..engine.bits import highest
from ..engine.board import Board


def eureka(
    board: Board, nodes: Sequence[int], *, strong_first: bool, sets: Mapping[int, int] = {}
) -> str:
    """Write nodes, each given by its candidates, such as `(5)r1c1=(5-3)r1c4=(3)r2c45`.

    `sets` gives the almost locked set that stands for the node at each of some places.
    """
    text, cells = "(", ""
    signs = cycle("-=" if strong_first else "=-")
    for place, (node, sign) in enumerate(zip(nodes, signs, strict=False)):
        where = _compact(board.cells(sets.get(place, node)))
        if place:
            text += sign if where == cells else f"){cells}{sign}("
        text, cells = text + board.symbol(board.rank_of(highest(node))), where
    return f"{text}){cells}"


def _compact(cells: Sequence[Cell]) -> str:
    """Cells with their common row or column written once.

    >>> _compact([Cell(1, 2), Cell(1, 3), Cell(2, 1)]), _compact([Cell(1, 2), Cell(3, 2)])
    ('r1c23,r2c1', 'r13c2')
    """
    if len(cells) == 1 or max(map(max, cells)) > 9:
        return ",".join(map(str, cells))
    columns: dict[int, str] = {}
    for row, column in cells:
        columns[row] = f"{columns.get(row, '')}{column}"
    rows: dict[str, str] = {}
    for row, written in columns.items():
        rows[written] = f"{rows.get(written, '')}{row}"
    return ",".join(f"r{each}c{written}" for written, each in rows.items())


def by_length(base: float, nodes: int) -> float:
    """Sudoku Explainer's rating of a chain: 0.1 more past 4 nodes, 6, 8, 12, 16, 24 and so on.

    >>> by_length(7.0, 4), by_length(7.0, 6), by_length(7.0, 14)
    (7.0, 7.1, 7.4)
    """
    tenths = 0
    while nodes > (4, 6)[tenths % 2] * 2 ** (tenths // 2):
        tenths += 1
    return round(base + tenths / 10, 1)
