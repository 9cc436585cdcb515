"""What f-puzzles calls our rules. The reader and the writer share these tables."""

from typing import Any

from ...core.cells import Cell
from ...core.grid import default_box

Keys = dict[str, Any]

FLAGS: dict[str, Keys] = {
    "diagonal+": {"type": "diagonal", "direction": "rising"},
    "diagonal-": {"type": "diagonal", "direction": "falling"},
    "antiknight": {"type": "anti-knight"},
    "antiking": {"type": "anti-king"},
}
LINES: dict[str, Keys] = {
    "thermometer": {"type": "thermometer"},
    "slowthermometer": {"type": "thermometer", "slow": True},
    "palindrome": {"type": "palindrome"},
    "betweenline": {"type": "between"},
    "renban": {"type": "renban"},
    "whispers": {"type": "whisper"},
    "regionsumline": {"type": "region-sum-line"},
    "zipperline": {"type": "zipper"},
    "doublearrow": {"type": "double-arrow"},
    "entropicline": {"type": "entropic"},
    "modularline": {"type": "modular"},
    "lockout": {"type": "lockout"},
    "nabner": {"type": "nabner"},
}
MARKED_CELLS = ("odd", "even", "minimum", "maximum")
"""One object a cell there, and one rule of the same name for all the cells here."""
INDEXERS = {"rowindexer": "row", "columnindexer": "column", "boxindexer": "box"}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}
DOTS = {"difference": "gap", "ratio": "factor"}
"""The same names there and here, each with our key for its `value`."""
XV_TOTALS = {"X": 10, "V": 5}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

SCRIPTED = {
    "slowthermometer": ("Slow Thermometer", "#B0B0B0"),
    "renban": ("Renban", "#F067F0"),
    "whispers": ("German Whispers", "#67F067"),
    "regionsumline": ("Region Sum Line", "#2ECBFF"),
    "zipperline": ("Zipper Line", "#CCB8FF"),
    "doublearrow": ("Double Arrow", "#C54B8B"),
    "entropicline": ("Entropic Line", "#FFCCAA"),
    "modularline": ("Modular Line", "#33BBAA"),
    "lockout": ("Lockout", "#AABEEF"),
    "nabner": ("Nabner", "#C9C883"),
    "rowindexer": ("Row Indexer", "#7CC7FF"),
    "columnindexer": ("Column Indexer", "#FF7C7C"),
    "boxindexer": ("Box Indexer", "#7CFF7C"),
    "xsum": ("X Sum", "#000000"),
    "skyscraper": ("Skyscraper", "#000000"),
}
"""Keys that user scripts add, with a name and a colour for the drawing that repeats each."""


def default_region(cell: Cell, size: int) -> int:
    """The number from 0 of a cell's box, or of its row where no boxes tile the grid."""
    height, width = default_box(size, size) or (1, size)
    return (cell.row - 1) // height * height + (cell.column - 1) // width


def ray(start: Cell, step: tuple[int, int], size: int) -> tuple[Cell, ...]:
    """The cells of the grid that follow `start` in a straight line."""
    cells = (start.shifted(step[0] * n, step[1] * n) for n in range(1, size + 1))
    return tuple(cell for cell in cells if 1 <= min(cell) <= max(cell) <= size)


def seen_from(outside: Cell, size: int) -> tuple[Cell, ...]:
    """The row or column that a clue beside the grid looks along, or no cells for any other."""
    inward = {0: 1, size + 1: -1}
    step = inward.get(outside.row, 0), inward.get(outside.column, 0)
    return ray(outside, step, size) if step.count(0) == 1 else ()
