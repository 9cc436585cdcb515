"""What f-puzzles calls our rules. The reader and the writer share these tables."""

from functools import lru_cache

from ....core.cells import Cell
from ....core.grid import default_box, rectangle
from ..setters import Keys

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
    "slowthermometer": "Slow Thermometer",
    "renban": "Renban",
    "whispers": "German Whispers",
    "regionsumline": "Region Sum Line",
    "zipperline": "Zipper Line",
    "doublearrow": "Double Arrow",
    "entropicline": "Entropic Line",
    "modularline": "Modular Line",
    "lockout": "Lockout",
    "nabner": "Nabner",
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer",
    "xsum": "X Sum",
    "skyscraper": "Skyscraper",
}
"""Keys that user scripts add, with the name that marks a drawing as repeating one of them."""


@lru_cache(maxsize=8)
def default_regions(size: int) -> dict[Cell, int]:
    """The number from 0 of each cell's box, or of its row where no boxes tile the grid."""
    height, width = default_box(size, size) or (1, size)
    return {
        cell: (cell.row - 1) // height * height + (cell.column - 1) // width
        for cell in rectangle(Cell(1, 1), size, size)
    }
