"""From SudokuMaker's blocks of clues to the spec keys of our rules.

A reader takes out of its block each key that it reads, so that nothing left over goes unseen.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise, product

from ....core.cells import Cell
from ....core.errors import InputError, excerpt
from ....core.grid import rectangle
from ....rules._bands import by_remainder, thirds
from ...json_values import as_list, as_text
from ..setters import Keys, disjoint_groups, is_set, tables
from .board import Board, number

Reader = Callable[[Board, Keys], Iterable[Keys]]

_DOTS = {
    200: ("difference", "gap", 1),
    201: ("ratio", "factor", 2),
    202: ("xv", "total", None),
}
_NEGATIVES = {
    200: ("non-consecutive", "gaps", 201, "overrideNegativeDifferences"),
    201: ("negative-ratio", "factors", 200, "overrideNegativeRatios"),
    202: ("negative-xv", "totals", None, ""),
}
"""The rule and its key; then the other kind of dot, and its flag that lifts this rule."""


def _flag(kind: str, **keys: object) -> Reader:
    return lambda board, block: [{"type": kind, **keys}]


def _marked(kind: str, **keys: object) -> Reader:
    def read(board: Board, block: Keys) -> Iterator[Keys]:
        if cells := list(dict.fromkeys(board.cells(block.pop("cells", None)))):
            yield {"type": kind, "cells": cells, **keys}

    return read


def _on_lines(board: Board, block: Keys, kind: str, **keys: object) -> list[Keys]:
    return [{"type": kind, "cells": path, **keys} for path in board.paths(block.pop("lines", None))]


def _line(kind: str) -> Reader:
    return lambda board, block: _on_lines(board, block, kind)


def _dots(board: Board, block: Keys) -> Iterator[Keys]:
    kind, key, usual = _DOTS[block["type"]]
    for used in ("negative", "overrideNegativeRatios", "overrideNegativeDifferences"):
        block.pop(used, None)  # by `negative_rules`
    for clue in tables(block.pop("clues", None)):
        value = usual if clue.get("value") is None else clue["value"]
        yield {"type": kind, "cells": board.edge(clue.get("edge")), key: number(value)}


def negative_rules(board: Board, blocks: list[Keys]) -> Iterator[Keys]:
    """What the pairs of cells without a mark may not be, which takes all the blocks to tell."""
    for own, (kind, key, other, lifts) in _NEGATIVES.items():
        family = [block for block in blocks if block["type"] == own]
        if barred := {number(n) for block in family for n in as_list(block.get("negative"))}:
            family += [b for b in blocks if b["type"] == other and is_set(b.get(lifts, True))]
            clues = (clue for block in family for clue in tables(block.get("clues")))
            exempt = [board.edge(clue.get("edge")) for clue in clues]
            yield {"type": kind, key: sorted(barred), "exempt": exempt}


def _thermometers(board: Board, block: Keys) -> Iterator[Keys]:
    slow = is_set(block.pop("slow", False))
    for path in board.paths(block.pop("thermometers", None)):
        yield {"type": "thermometer", "cells": path, "slow": slow}


def _cages(board: Board, block: Keys) -> Iterator[Keys]:
    for cage in tables(block.pop("cages", None)):
        if cells := board.cells(cage.get("cells")):
            yield {"type": "cage", "cells": cells, "total": number(cage.get("value") or 0) or None}


def _look_and_say(board: Board, block: Keys) -> Iterator[Keys]:
    for cage in tables(block.pop("cages", None)):
        if len(clue := as_text(cage.get("value"))) % 2:
            raise InputError(f"expected pairs of a count and a digit, got {excerpt(clue)}")
        figures = list(map(number, clue))
        if counts := list(zip(figures[::2], figures[1::2], strict=True)):
            yield {
                "type": "look-and-say",
                "cells": board.cells(cage.get("cells")),
                "counts": counts,
            }


def _clones(board: Board, block: Keys) -> Iterator[Keys]:
    for group in board.paths(block.pop("groups", None)):
        yield {"type": "clone", "cells": group[:-1], "twins": group[1:]}


def _quadruples(board: Board, block: Keys) -> Iterator[Keys]:
    for clue in tables(block.pop("clues", None)):
        if digits := as_list(clue.get("digits")):
            yield {"type": "quadruple", "cells": board.corner(clue.get("corner")), "digits": digits}


def _extra_region(board: Board, block: Keys) -> Iterator[Keys]:
    if cells := board.cells(block.pop("cells", None)):
        yield {"type": "regions", "regions": [cells]}


def _whispers(board: Board, block: Keys) -> list[Keys]:
    return _on_lines(board, block, "whisper", gap=number(block.pop("minDifference", 5)))


def _lockouts(board: Board, block: Keys) -> list[Keys]:
    found = _on_lines(board, block, "lockout")
    if found and len(board.digits) != 9:
        gap = len(board.digits) // 2
        board.warnings.append(f"the ends of a lockout line were taken to differ by {gap} or more")
    return found


def _region_sum_lines(board: Board, block: Keys) -> Iterator[Keys]:
    pooled = is_set(block.pop("singleRegionTotals", False))
    numbered = enumerate(board.regions)
    region_of = dict.fromkeys(board.every_cell, -1) | {c: n for n, cells in numbered for c in cells}
    for path in board.paths(block.pop("lines", None)):
        if not pooled and board.layout.get("regions") != "none":
            yield {"type": "region-sum-line", "cells": path}
            continue
        cells = sorted(set(path), key=region_of.__getitem__) if pooled else dict.fromkeys(path)
        pieces = [sorted(piece) for _, piece in groupby(cells, region_of.get)]
        if len(pieces) > 1:
            yield {"type": "equal-sums", "regions": pieces, "distinct": False}


def _sequences(board: Board, block: Keys) -> Iterator[Keys]:
    for path in board.paths(block.pop("lines", None)):
        for (first, middle), (_, last) in pairwise(pairwise(path)):
            steps = {"cells": [first, middle, last], "weights": [1, -2, 1], "total": 0}
            yield {"type": "linear", "name": f"sequence at {middle}", **steps}


def _is_split(board: Board, bands: tuple[tuple[int, ...], ...]) -> bool:
    return all(bands) and tuple(sorted(digit for band in bands for digit in band)) == board.digits


def _meeting_each(groups: Iterable[Iterable[Cell]], bands: Iterable[object]) -> Iterator[Keys]:
    for cells, band in product(groups, bands):
        yield {"type": "count", "cells": list(dict.fromkeys(cells)), "digits": band, "low": 1}


def _banded_lines(board: Board, block: Keys) -> Iterable[Keys]:
    bands = board.digit_sets(block.pop("groups", None)) or thirds(board.digits)
    usual = {
        "entropic": thirds(board.digits),
        "modular": by_remainder(board.digits, 3),
        "parity": by_remainder(board.digits, 2),
    }
    for kind, its_bands in usual.items():
        if sorted(bands) == sorted(its_bands):
            return _on_lines(board, block, kind)
    if _is_split(board, bands):
        return _on_lines(board, block, "entropic", bands=bands)
    paths, length = board.paths(block.pop("lines", None)), len(bands)
    runs = (path[at : at + length] for path in paths for at in range(len(path) - length + 1))
    return _meeting_each(runs, bands)


def _banded_squares(board: Board, block: Keys) -> Iterable[Keys]:
    bands = board.digit_sets(block.pop("groups", None)) or thirds(board.digits)
    if _is_split(board, bands):
        return [{"type": "global-entropy", "bands": bands}]
    corners = rectangle(Cell(1, 1), board.size[0] - 1, board.size[1] - 1)
    return _meeting_each((rectangle(corner, 2, 2) for corner in corners), bands)


def _arrows(board: Board, block: Keys) -> Iterator[Keys]:
    for clue in tables(block.pop("bulbsWithArrows", None)):
        bulb = board.cells(clue.get("bulbCells"))
        for path in board.paths(clue.get("arrows")):
            yield {"type": "arrow", "bulb": bulb, "cells": path[1:]}


def _outside(kind: str, key: str = "total") -> Reader:
    def read(board: Board, block: Keys) -> Iterator[Keys]:
        blanks = (None, 0) if board.zero_is_no_clue and kind != "sandwich" else (None,)
        for clue in tables(block.pop("clues", None)):
            if clue.get("value") in blanks:
                continue
            cells = board.seen(clue)
            is_house = len(cells) == len(board.digits) and not clue.get("diagonal")
            if kind == "sandwich" and not (is_house and board.layout["lines"]):
                raise InputError(f"the line from {cells[0]} need not hold each digit once")
            yield {"type": kind, "cells": cells, key: number(clue["value"])}

    return read


BLOCKS: dict[int, tuple[str, Reader]] = {
    10: ("falling diagonal", _flag("diagonal", direction="falling")),
    11: ("rising diagonal", _flag("diagonal", direction="rising")),
    12: ("anti-king", _flag("anti-king")),
    13: ("anti-knight", _flag("anti-knight")),
    14: ("disjoint groups", lambda board, _: disjoint_groups(board.regions, board.layout)),
    15: ("non-consecutive", _flag("non-consecutive")),
    16: ("global entropy", _banded_squares),
    100: ("even cells", _marked("even")),
    101: ("odd cells", _marked("odd")),
    102: ("maximum cells", _marked("maximum")),
    103: ("minimum cells", _marked("minimum")),
    200: ("difference dots", _dots),
    201: ("ratio dots", _dots),
    202: ("XV", _dots),
    300: ("thermometers", _thermometers),
    301: ("killer cages", _cages),
    302: ("clones", _clones),
    303: ("quadruples", _quadruples),
    304: ("look-and-say cages", _look_and_say),
    305: ("extra region", _extra_region),
    400: ("renban lines", _line("renban")),
    401: ("whisper lines", _whispers),
    402: ("palindromes", _line("palindrome")),
    403: ("between lines", _line("between")),
    404: ("region sum lines", _region_sum_lines),
    405: ("sequence lines", _sequences),
    406: ("entropic lines", _banded_lines),
    407: ("lockout lines", _lockouts),
    408: ("arrows", _arrows),
    409: ("double arrows", _line("double-arrow")),
    500: ("little killers", _outside("little-killer")),
    501: ("sandwich sums", _outside("sandwich")),
    502: ("X-sums", _outside("x-sum")),
    503: ("skyscrapers", _outside("skyscraper")),
    504: ("numbered rooms", _outside("numbered-room", "digit")),
    600: ("row indexers", _marked("indexing", by="row")),
    601: ("column indexers", _marked("indexing", by="column")),
}
"""Each type of block that states a rule, with what messages call it."""
