"""SudokuMaker's types of block and our rules."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product

from ....core.cells import Cell
from ....core.errors import InputError
from ....core.grid import rectangle
from ....rules._bands import by_remainder, thirds
from ...json_values import as_list, as_text
from .. import setters
from ..setters import Keys, Size, all_cells, is_set, number, tables

Rules = Iterable[Keys]
"""The keys of rules. Those that a row of the table fixes, such as the type, may be left out."""


@dataclass
class Board:
    """A grid, with a reader for each form of block.

    A reader takes out of its block each key that it reads, so that nothing left over goes unseen.
    """

    size: Size
    digits: tuple[int, ...]
    zero_is_no_clue: bool
    """As in the first version of the format."""
    regions: list[list[Cell]] = field(default_factory=list)
    layout: Keys = field(default_factory=dict)
    """The spec keys of the grid."""

    def cells(self, written: object) -> list[Cell]:
        every = all_cells(*self.size)
        return [every[number(place, 0, len(every) - 1)] for place in as_list(written)]

    def paths(self, written: object) -> list[list[Cell]]:
        return [path for path in map(self.cells, as_list(written)) if len(path) > 1]

    def edge(self, clue: Keys) -> list[Cell]:
        """The cell to the left of an edge or above it, and the cell on its other side."""
        half_row, place = divmod(number(clue.get("edge")), self.size[1])
        row, is_below = divmod(half_row, 2)
        return [Cell(row + 1, place + is_below), Cell(row + 1 + is_below, place + 1)]

    def flag(self, block: Keys) -> Rules:
        return [{}]

    def marks(self, block: Keys) -> Rules:
        if cells := list(dict.fromkeys(self.cells(block.pop("cells", None)))):
            yield {"cells": cells}

    def lines(self, block: Keys, key: str = "lines", **keys: object) -> Rules:
        return [{"cells": path, **keys} for path in self.paths(block.pop(key, None))]

    def dots(self, block: Keys) -> Rules:
        key, usual = {200: ("gap", 1), 201: ("factor", 2), 202: ("total", None)}[block["type"]]
        for clue in tables(block.pop("clues", None)):
            value = usual if clue.get("value") is None else clue["value"]
            yield {"cells": self.edge(clue), key: number(value)}

    def cages(self, block: Keys) -> Rules:
        for cage in tables(block.pop("cages", None)):
            if cells := self.cells(cage.get("cells")):
                yield {"cells": cells, "total": number(cage.get("value") or 0) or None}

    def look_and_say(self, block: Keys) -> Rules:
        for cage in tables(block.pop("cages", None)):
            if counts := setters.count_pairs(as_text(cage.get("value"))):
                yield {"cells": self.cells(cage.get("cells")), "counts": counts}

    def clones(self, block: Keys) -> Rules:
        return [{"cells": g[:-1], "twins": g[1:]} for g in self.paths(block.pop("groups", None))]

    def quadruples(self, block: Keys) -> Rules:
        for clue in tables(block.pop("clues", None)):
            if digits := as_list(clue.get("digits")):
                corner = Cell(*divmod(number(clue.get("corner")), self.size[1] + 1))
                cells = {*rectangle(corner, 2, 2)} & {*all_cells(*self.size)}
                yield {"cells": cells, "digits": digits}

    def arrows(self, block: Keys) -> Rules:
        for clue in tables(block.pop("bulbsWithArrows", None)):
            for path in self.paths(clue.get("arrows")):
                yield {"bulb": self.cells(clue.get("bulbCells")), "cells": path[1:]}

    def region_sum_lines(self, block: Keys) -> Rules:
        pooled = is_set(block.pop("singleRegionTotals", False))
        if not pooled and self.layout.get("regions") != "none":
            yield from self.lines(block)
        region_of = {cell: n for n, cells in enumerate(self.regions) for cell in cells}
        for path in self.paths(block.pop("lines", None)):
            cells = sorted(set(path), key=lambda c: region_of.get(c, -1)) if pooled else path
            pieces = [sorted(piece) for _, piece in groupby(dict.fromkeys(cells), region_of.get)]
            if len(pieces) > 1:
                yield {"type": "equal-sums", "regions": pieces, "distinct": False}

    def sequences(self, block: Keys) -> Rules:
        for path in self.paths(block.pop("lines", None)):
            for (first, middle), (_, last) in pairwise(pairwise(path)):
                yield {"name": f"sequence at {middle}", "cells": [first, middle, last]}

    def bands(self, block: Keys) -> Rules:
        """Each run of cells on a line, or each 2×2, meets every one of some sets of digits."""
        masks = [number(mask, 0, 2**36) for mask in as_list(block.pop("groups", None))]
        bands = [tuple(d for d in self.digits if (mask >> d) & 1) for mask in masks]
        bands = bands or list(thirds(self.digits))
        is_split = all(bands) and tuple(sorted(sum(bands, ()))) == self.digits
        if block["type"] == 16:
            corners = all_cells(self.size[0] - 1, self.size[1] - 1)
            squares = (rectangle(corner, 2, 2) for corner in corners)
            return [{"bands": bands}] if is_split else _meeting_each(squares, bands)
        usual = {
            "entropic": thirds(self.digits),
            "modular": by_remainder(self.digits, 3),
            "parity": by_remainder(self.digits, 2),
        }
        for kind, its_bands in usual.items():
            if sorted(bands) == sorted(its_bands):
                return self.lines(block, type=kind)
        if is_split:
            return self.lines(block, bands=bands)
        paths, length = self.paths(block.pop("lines", None)), len(bands)
        runs = (path[at : at + length] for path in paths for at in range(len(path) - length + 1))
        return _meeting_each(runs, bands)

    def outside(self, block: Keys, key: str = "total") -> Rules:
        is_sandwich = block["type"] == 501
        blanks = (None, 0) if self.zero_is_no_clue and not is_sandwich else (None,)
        for clue in tables(block.pop("clues", None)):
            if clue.get("value") in blanks:
                continue
            start = Cell(*divmod(number(clue.get("outerCell")), self.size[1] + 2))
            cells = setters.seen_from(start, *self.size)
            if slope := number(clue.get("diagonal") or 0, -1, 1):
                rays = (setters.ray(start, (down, -down * slope), *self.size) for down in (1, -1))
                cells = max(rays, key=bool)
            if not cells or start in all_cells(*self.size):
                raise InputError(f"the clue at {start} does not look into the grid from outside")
            if is_sandwich and (
                slope or len(cells) != len(self.digits) or not self.layout["lines"]
            ):
                raise InputError(f"the line from {cells[0]} need not hold each digit once")
            yield {"cells": cells, key: number(clue["value"])}


def _meeting_each(groups: Iterable[Iterable[Cell]], bands: Iterable[object]) -> Iterator[Keys]:
    for cells, band in product(groups, bands):
        yield {"type": "count", "cells": list(dict.fromkeys(cells)), "digits": band, "low": 1}


Reader = Callable[[Board, Keys], Rules]


def _row(kind: str, read: Reader, **fixed: object) -> tuple[Keys, Reader]:
    return {"type": kind, **fixed}, read


ROWS = {
    10: _row("diagonal", Board.flag, direction="falling"),
    11: _row("diagonal", Board.flag, direction="rising"),
    12: _row("anti-king", Board.flag),
    13: _row("anti-knight", Board.flag),
    14: _row("disjoint-groups", lambda b, _: setters.disjoint_groups(b.regions, b.layout)),
    15: _row("non-consecutive", Board.flag),
    16: _row("global-entropy", Board.bands),
    100: _row("even", Board.marks),
    101: _row("odd", Board.marks),
    102: _row("maximum", Board.marks),
    103: _row("minimum", Board.marks),
    200: _row("difference", Board.dots),
    201: _row("ratio", Board.dots),
    202: _row("xv", Board.dots),
    300: _row(
        "thermometer",
        lambda board, b: board.lines(b, "thermometers", slow=is_set(b.pop("slow", False))),
    ),
    301: _row("cage", Board.cages),
    302: _row("clone", Board.clones),
    303: _row("quadruple", Board.quadruples),
    304: _row("look-and-say", Board.look_and_say),
    305: _row("regions", lambda board, b: [{"regions": [k["cells"]]} for k in board.marks(b)]),
    400: _row("renban", Board.lines),
    401: _row("whisper", lambda board, b: board.lines(b, gap=number(b.pop("minDifference", 5)))),
    402: _row("palindrome", Board.lines),
    403: _row("between", Board.lines),
    404: _row("region-sum-line", Board.region_sum_lines),
    405: _row("linear", Board.sequences, weights=[1, -2, 1], total=0),
    406: _row("entropic", Board.bands),
    407: _row("lockout", Board.lines),
    408: _row("arrow", Board.arrows),
    409: _row("double-arrow", Board.lines),
    500: _row("little-killer", Board.outside),
    501: _row("sandwich", Board.outside),
    502: _row("x-sum", Board.outside),
    503: _row("skyscraper", Board.outside),
    504: _row("numbered-room", lambda board, block: board.outside(block, "digit")),
    600: _row("indexing", Board.marks, by="row"),
    601: _row("indexing", Board.marks, by="column"),
}
NEGATIVES = {
    200: ("non-consecutive", "gaps", 201, "overrideNegativeDifferences"),
    201: ("negative-ratio", "factors", 200, "overrideNegativeRatios"),
    202: ("negative-xv", "totals", -1, ""),
}
"""For a kind of dot, the rule for unmarked pairs and its key; then the other kind of dot, and that
one's flag which lifts this rule."""
