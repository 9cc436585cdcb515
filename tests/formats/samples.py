"""Puzzles and helpers that the tests of the readers share."""

from sudoku_models.core.cells import SYMBOLS
from sudoku_models.core.errors import InputError
from sudoku_models.core.grid import default_box
from sudoku_models.formats import read


def solution(side):
    """A filled grid, from the shifting pattern that works for any boxes."""
    height, width = default_box(side, side) or (1, side)
    return "".join(
        SYMBOLS[(row % height * width + row // height + column) % side + 1]
        for row in range(side)
        for column in range(side)
    )


def givens(side, offset=0):
    """About two cells in five of `solution`."""
    kept = enumerate(solution(side))
    return "".join(symbol if (n * n + n // 7 + offset) % 5 < 2 else "." for n, symbol in kept)


def rows(text):
    side = round(len(text) ** 0.5)
    return [text[start : start + side] for start in range(0, len(text), side)]


def table(text, gap=",", blank="0"):
    return "".join(gap.join(row).replace(".", blank) + "\n" for row in rows(text))


def outcomes(source, **options):
    """The givens of each puzzle, or the message in its place."""
    return [
        str(item if isinstance(item, InputError) else item.givens)
        for item in read(source, **options)
    ]


NINE, OTHER, SOLVED = givens(9), givens(9, 1), solution(9)
FOUR = "1.....2..3.....4"
REGIONS = "AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF"
JIGSAW = "..3......1.........4..2..........56."


def fpuzzle(size=4, cells=None, **keys):
    """f-puzzles JSON. `cells` holds the keys of some cells, by position from 0."""
    grid = [[(cells or {}).get((r, c), {}) for c in range(size)] for r in range(size)]
    return {"size": size, "grid": grid, **keys}


def _rule(kind, cells=None, **keys):
    return {"type": kind, **({"cells": cells} if cells else {}), **keys}


_PAIR, _PATH = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R2C3"]
_SQUARE = ["R1C1", "R1C2", "R2C1", "R2C2"]
_LINE = [{"lines": [_PATH]}]
CONSTRAINTS = [
    ({"diagonal+": True}, [_rule("diagonal", direction="rising")]),
    ({"diagonal-": True}, [_rule("diagonal", direction="falling")]),
    ({"antiknight": True, "antiking": False}, [_rule("anti-knight")]),
    ({"antiking": True}, [_rule("anti-king")]),
    ({"disjointgroups": True}, [_rule("disjoint-groups")]),
    ({"killercage": [{"cells": _PAIR, "value": "3"}]}, [_rule("cage", _PAIR, total=3)]),
    ({"killercage": [{"cells": _PATH}]}, [_rule("cage", _PATH)]),
    ({"extraregion": [{"cells": _SQUARE}]}, [_rule("regions", regions=[_SQUARE])]),
    *(
        ({kind: [{"cell": "R1C1"}, {"cell": "R1C2"}]}, [_rule(kind, _PAIR)])
        for kind in ("odd", "even", "minimum", "maximum")
    ),
    ({"difference": [{"cells": _PAIR, "value": "2"}]}, [_rule("difference", _PAIR, gap=2)]),
    ({"ratio": [{"cells": _PAIR, "value": 3}]}, [_rule("ratio", _PAIR, factor=3)]),
    (
        {"nonconsecutive": True, "ratio": [{"cells": _PAIR}]},
        [_rule("ratio", _PAIR), _rule("non-consecutive", exempt=[_PAIR])],
    ),
    (
        {"negative": ["ratio"], "difference": [{"cells": _PAIR}]},
        [_rule("difference", _PAIR), _rule("negative-ratio", exempt=[_PAIR])],
    ),
    (
        {"xv": [{"cells": _PAIR, "value": "V"}], "negative": ["xv"]},
        [_rule("xv", _PAIR, total=5), _rule("negative-xv", exempt=[_PAIR])],
    ),
    (
        {"quadruple": [{"cells": _SQUARE, "values": [1, 2]}]},
        [_rule("quadruple", _SQUARE, digits=[1, 2])],
    ),
    (
        {"clone": [{"cells": _PAIR, "cloneCells": ["R3C3", "R3C4"]}]},
        [_rule("clone", _PAIR, twins="r3c3 r3c4")],
    ),
    (
        {"arrow": [{"cells": ["R1C1"], "lines": [_PATH, ["R1C1", "R2C1"]]}]},
        [_rule("arrow", _PATH[1:], bulb=["r1c1"]), _rule("arrow", "r2c1", bulb=["r1c1"])],
    ),
    (
        {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]},
        [_rule("little-killer", "r1c2 r2c1", total=5)],
    ),
    (
        {"sandwichsum": [{"cell": "R2C0", "value": "0"}, {"cell": "R1C0"}]},
        [_rule("sandwich", "r2c1 r2c2 r2c3 r2c4", total=0)],
    ),
    ({"xsum": [{"cell": "R5C1", "value": "3"}]}, [_rule("x-sum", "r4c1 r3c1 r2c1 r1c1", total=3)]),
    (
        {"skyscraper": [{"cell": "R1C5", "value": "2"}]},
        [_rule("skyscraper", "r1c4 r1c3 r1c2 r1c1", total=2)],
    ),
    ({"slowthermometer": _LINE}, [_rule("thermometer", _PATH, slow=True)]),
    ({"whispers": [{"lines": [_PATH], "value": "3"}]}, [_rule("whisper", _PATH, gap=3)]),
    *(
        ({key: _LINE}, [_rule(kind, _PATH)])
        for key, kind in {
            "thermometer": "thermometer",
            "palindrome": "palindrome",
            "betweenline": "between",
            "renban": "renban",
            "whispers": "whisper",
            "regionsumline": "region-sum-line",
            "zipperline": "zipper",
            "doublearrow": "double-arrow",
            "entropicline": "entropic",
            "modularline": "modular",
            "lockout": "lockout",
            "nabner": "nabner",
        }.items()
    ),
    *(
        ({f"{by}indexer": [{"cells": _PAIR}]}, [_rule("indexing", _PAIR, by=by)])
        for by in ("row", "column", "box")
    ),
]
"""Each f-puzzles key on a 4×4, with the rules that it stands for."""


def sudokupad(rules="", **keys):
    """SudokuPad JSON for a 4×4 whose stored solution is 1234/3412/2341/4123."""
    boxes = [[[r + a, c + b] for a in (0, 1) for b in (0, 1)] for r in (0, 2) for c in (0, 2)]
    cells = [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3]
    metadata = {"title": "Pad", "rules": rules, "solution": solution(4)}
    return {"cells": cells, "regions": boxes, "metadata": metadata, **keys}
