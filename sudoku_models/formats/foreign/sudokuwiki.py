"""The links of SudokuWiki's solvers. The page names the variant, and `bd` holds the cells."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlsplit

from ...core.errors import InputError, excerpt, located
from ...core.puzzle import Puzzle
from .setters import Keys, all_cells, connected_areas, edges

_PAGES = ("sudoku", "sudokux", "windoku", "jigsaw", "killersudoku", "killerjigsaw")
_RULES = {"sudokux": [{"type": "diagonal"}], "windoku": [{"type": "windoku"}]}
_CELLS = all_cells(9, 9)
_KILLER = re.compile(r"([1-9]{81}),([0-9]{162})")


def parse(link: str) -> Puzzle:
    """The puzzle in a link, less its `https://`. An unknown page or packing is refused."""
    with located("SudokuWiki"):
        address = urlsplit(f"//{link}")
        page = re.sub(r"\.(aspx?|html?)$|_|player", "", address.path.strip("/").lower())
        if page not in _PAGES:
            raise InputError(f"cannot tell the rules of the page {excerpt(address.path)}")
        query = {key.lower(): value for key, value in parse_qsl(address.query)}
        if "bd" not in query:
            raise InputError("the link holds no puzzle, which would follow bd=")
        board = query.pop("bd")
        keys: Keys = {"rules": _RULES.get(page, [])}
        keys |= {"rules": list(_cages(board))} if "killer" in page else _digits(board)
        if "jigsaw" in page or "jigmap" in query or "shape" in query:
            keys["regions"] = _regions(query)
        warnings = [f"{excerpt(f'{k}={v}')} in the link was left out" for k, v in query.items()]
        return Puzzle(**keys, warnings=warnings)


def _regions(query: dict[str, str]) -> str:
    shape = query.pop("shape", None)
    if "jigmap" in query:
        return query.pop("jigmap")
    lack = f"only names its regions, as shape {excerpt(shape)}" if shape else "has no map"
    raise InputError(
        f"the jigsaw link {lack}; add &jigmap= and a digit from 1 to 9 for each cell's region"
    )


def _digits(board: str) -> Keys:
    """The givens, or a position that has two characters for each cell."""
    if re.fullmatch(r"[0-9.]{81}", board):
        return {"givens": board}
    keys: Keys = {"givens": {}, "entries": {}, "candidates": {}}
    for cell, (key, mask) in zip(_CELLS, _position(board), strict=True):
        digits = [digit for digit in range(1, 10) if (mask >> (digit - 1)) & 1]
        if mask >= 2**9 or (key != "candidates" and len(digits) != 1):
            raise InputError(f"the link is damaged at {cell}")
        if 0 < len(digits) < 9:
            keys[key][cell] = digits if key == "candidates" else digits[0]
    return keys


def _position(board: str) -> Iterator[tuple[str, int]]:
    """For each cell, the spec key that it belongs to, and a bit for each of its digits."""
    if found := re.fullmatch(r"[SXW]9B([0-9a-z]{162})", board):
        for number in (int(pair, 36) for pair in re.findall("..", found[1])):
            if 1 <= number <= 18:
                yield "givens" if number <= 9 else "entries", 2 ** ((number - 1) % 9)
            else:
                yield "candidates", max(number - 18, 0)
    elif re.fullmatch(r"[0-9a-v]{162}", board):
        for mask, is_given in (divmod(int(pair, 32), 2) for pair in re.findall("..", board)):
            yield "givens" if is_given else "candidates", mask
    else:
        raise InputError(f"expected 81 digits after bd=, got {excerpt(board)}")


def _cages(board: str) -> Iterator[Keys]:
    """A colour for each cell, then a total for each. Neighbours of one colour share a cage."""
    if not (found := _KILLER.fullmatch(board)):
        raise InputError(
            f"expected 81 colours, a comma and 81 totals after bd=, got {excerpt(board)}"
        )
    colours = dict(zip(_CELLS, found[1], strict=True))
    totals = dict(zip(_CELLS, map(int, re.findall("..", found[2])), strict=True))
    doors = [(a, b) for a, b in edges((9, 9), (0, 1), (1, 0)) if colours[a] == colours[b]]
    for cage in connected_areas(_CELLS, doors):
        if len(stated := [totals[cell] for cell in cage if totals[cell]]) != 1:
            raise InputError(f"the cage at {cage[0]} has {len(stated)} totals, expected 1")
        yield {"type": "cage", "cells": cage, "total": stated[0]}
