"""Game IDs of Solo, from Simon Tatham's Portable Puzzle Collection."""

import re
from itertools import compress

from ...core.cells import Cell
from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from .setters import Keys, all_cells, connected_areas, edges, side_of

_ID = re.compile(r"\s*(\d{1,2})(?:x(\d{1,2}))?([jkx]*)(?:[rm]d?\d|a|d[a-z])*([:#])([a-z0-9_,]+)")
_LONGEST_RUN = 25


def parse(text: str) -> Puzzle:
    """Read an ID such as `2x2:c1_3b2_2b3_1c`, which may be a jigsaw, an X or a killer."""
    match = _ID.fullmatch(re.sub(r"""[\s,;"]+""", ",", text.lower()).strip(","))
    if match is None:
        raise InputError(f"{excerpt(text.strip())} is not a game ID of Solo")
    if match[4] == "#":
        raise InputError("a random seed holds no puzzle; paste Solo's game ID, which has a colon")
    height, flags, parts = int(match[1]), match[3], match[5].split(",")
    width = int(match[2] or (1 if "j" in flags else height))
    side = side_of(height * width)
    jigsaw = "j" in flags or width == 1
    if len(parts) != (expected := 1 + jigsaw + 2 * ("k" in flags)):
        raise InputError(f"the game ID has {len(parts)} parts after the colon, expected {expected}")
    layout = {"regions": _areas(parts[1], side)} if jigsaw else {"box": (height, width)}
    rules: list[Keys] = []
    if "x" in flags:
        for name, rows in (("falling", range(1, side + 1)), ("rising", range(side, 0, -1))):
            cells = [Cell(row, column) for column, row in enumerate(rows, 1)]
            rules.append({"type": "all-different", "name": f"{name} diagonal", "cells": cells})
    if "k" in flags:
        totals = _numbers(parts[-1], side)
        for cells in _areas(parts[-2], side):
            total = sum(totals.get(cell, 0) for cell in cells)
            rules.append({"type": "cage", "cells": cells, "total": total or None})
    return Puzzle(size=side, givens=_numbers(parts[0], side), rules=rules, **layout)


def _numbers(text: str, side: int) -> dict[Cell, int]:
    """A letter is a run of blanks, `a` being one, and `_` parts two numbers."""
    found, position = {}, 0
    for token in re.findall(r"[0-9]{1,4}|[a-z]", text):
        if token.isdigit():
            found[Cell(position // side + 1, position % side + 1)] = int(token)
        position += 1 if token.isdigit() else ord(token) - ord("a") + 1
    if position != side * side:
        raise InputError(f"found {position} cells, but a {side}×{side} grid has {side * side}")
    return found


def _areas(text: str, side: int) -> list[list[Cell]]:
    """Each letter counts the open edges before the next wall: along rows, then down columns."""
    across = edges((side, side), (0, 1))
    every = across + [(Cell(*a[::-1]), Cell(*b[::-1])) for a, b in across]
    is_open: list[bool] = []
    for letter in text[: len(every) + 2]:
        run = 0 if letter == "_" else ord(letter) - ord("a") + 1
        is_open += [True] * _LONGEST_RUN if run > _LONGEST_RUN else [True] * run + [False]
    if len(is_open) != len(every) + 1:
        raise InputError(f"the walls do not fit a {side}×{side} grid")
    return connected_areas(all_cells(side, side), compress(every, is_open))
