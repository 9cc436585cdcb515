"""The links of puzz.link and pzv.jp, for the genres that are filled with digits."""

import re
import string
from collections.abc import Callable
from itertools import compress, takewhile
from math import isqrt

from ...core.cells import Cell
from ...core.errors import InputError, excerpt, located
from ...core.puzzle import Puzzle
from ...core.wording import listed
from .setters import Keys, all_cells, connected_areas, edges, ray, seen_from, side_of

_QUERY = re.compile(
    r"(?:m\+)?([a-z]+?)(?:_edit|_play)?/((?:[^/\d][^/]*/)*)(\d{1,4})/(\d{1,4})(/.*)?"
)
_NUMBER = re.compile(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_BASE36 = string.digits + string.ascii_lowercase
_SUMS = _BASE36[:20] + string.ascii_uppercase
_ACROSS, _DOWN = (0, 1), (1, 0)


def parse(query: str) -> Puzzle:
    """The puzzle in what follows the question mark of a link.

    >>> str(parse("sudoku/4/4/g1k23k3g").givens)
    '.1.....23.....3.'
    """
    with located("puzz.link"):
        genre = re.split("[/_]", query.removeprefix("m+"))[0]
        if genre not in _GENRES:
            raise InputError(f"cannot read the genre {excerpt(genre)}, only {listed(_GENRES)}")
        if not (found := _QUERY.fullmatch(query)):
            raise InputError(f"expected a width, a height and the clues, got {excerpt(query)}")
        body = _Body((found[5] or "").strip("/"), int(found[4]), int(found[3]))
        keys: Keys = {"regions": "none"} | _GENRES[genre](body)
        if body.rest:
            raise InputError(f"the link goes on past its last clue, with {excerpt(body.rest)}")
        warnings = [
            f"the link is marked {excerpt(flag)}, so rules that it does not hold may apply"
            for flag in found[2].split("/")[:-1]
        ]
        return Puzzle(size=body.size, **keys, warnings=warnings)


class _Body:
    """Each method takes what it reads off the front."""

    def __init__(self, text: str, rows: int, columns: int) -> None:
        self.rest, self.size = text, (side_of(rows), side_of(columns))
        self.cells = all_cells(rows, columns)
        self.edges = edges(self.size, _ACROSS, _DOWN)

    def take(self, alphabet: str) -> int:
        """The place in `alphabet` of the next character."""
        if not self.rest:
            raise InputError("the link is cut short; copy the whole of it")
        if self.rest[0] not in alphabet:
            raise InputError(f"the link is damaged at {excerpt(self.rest)}")
        place, self.rest = alphabet.index(self.rest[0]), self.rest[1:]
        return place

    def skip(self, start: str) -> bool:
        found = self.rest.startswith(start)
        self.rest = self.rest.removeprefix(start)
        return found

    def clues(self, count: int, signs: str = "") -> list[int | str | None]:
        """A number, one of `signs` or nothing for each of `count` places."""
        found: list[int | str | None] = []
        while len(found) < count:
            if number := _NUMBER.match(self.rest):
                self.skip(number[0])
                found.append(int(number[0].lstrip("+-"), 16))
            elif self.skip("."):  # a question mark, which says nothing
                found.append(None)
            elif (place := self.take(_BASE36[16:])) < len(signs):
                found.append(signs[place])
            else:
                found += [None] * (place - len(signs) + 1)
        return found[:count]

    def givens(self) -> dict[Cell, int | str]:
        clues = zip(self.cells, self.clues(len(self.cells)), strict=True)
        return {cell: clue for cell, clue in clues if clue is not None}

    def packed(self, count: int, base: int, width: int) -> list[int]:
        """Small numbers, `width` to a character, highest first."""
        found: list[int] = []
        while len(found) < count:
            value = self.take(_BASE36[: base**width])
            found += [value // base**power % base for power in reversed(range(width))]
        return found[:count]

    def total(self) -> int | None:
        return None if self.skip("-") else self.take(_SUMS) or None


def _sudoku(body: _Body) -> Keys:
    rows, columns = body.size
    if rows != columns or (rows != 6 and isqrt(rows) ** 2 != rows):
        raise InputError(f"a sudoku there has a side of 4, 6, 9, 16 or 25, not {rows}×{columns}")
    return {"regions": "boxes", "givens": body.givens() if body.rest else {}}


def _rooms(body: _Body, kind: str) -> Keys:
    """Walls, givens, and perhaps cells that do not exist."""
    walls: list[int] = []
    for step in (_ACROSS, _DOWN):  # each family is padded to whole characters
        walls += body.packed(len(edges(body.size, step)), base=2, width=5)
    givens = body.givens()
    holes = set(compress(body.cells, body.packed(len(body.cells), 2, 5) if body.rest else ()))
    doors = [
        e for e, wall in zip(body.edges, walls, strict=True) if not wall and holes.isdisjoint(e)
    ]
    return {
        "lines": False,
        "regions": connected_areas({*body.cells} - holes, doors),
        "givens": givens,
        "rules": [{"type": "one-to-n"}, {"type": kind}],
        "holes": holes or None,
    }


def _kropki(body: _Body) -> Keys:
    colours = zip(body.edges, body.packed(len(body.edges), base=3, width=3), strict=True)
    dots = {edge: "difference" if colour == 1 else "ratio" for edge, colour in colours if colour}
    rules: list[Keys] = [{"type": kind, "cells": edge} for edge, kind in dots.items()]
    rules += [
        {"type": kind, "exempt": list(dots)} for kind in ("non-consecutive", "negative-ratio")
    ]
    return {"rules": rules}


def _minarism(body: _Body) -> Keys:
    rules: list[Keys] = []
    for edge, clue in zip(body.edges, body.clues(len(body.edges), signs="<>"), strict=True):
        if isinstance(clue, str):
            rules.append({"type": "greater-than", "cells": edge if clue == ">" else edge[::-1]})
        elif clue is not None:
            rules.append({"type": "difference", "cells": edge, "gap": clue})
    return {"rules": rules}


def _skyscrapers(body: _Body) -> Keys:
    rows, columns = body.size
    places = [Cell(row, n + 1) for row in (0, rows + 1) for n in range(columns)]
    places += [Cell(n + 1, column) for column in (0, columns + 1) for n in range(rows)]
    rules = [
        {"type": "skyscraper", "cells": seen_from(place, *body.size), "total": clue}
        for place, clue in zip(places, body.clues(len(places)), strict=True)
        if clue is not None
    ]
    return {"rules": rules, "givens": body.givens() if body.rest else {}}


def _kakuro(body: _Body) -> Keys:
    totals = {}
    holes, place = [], 0
    while place < len(body.cells):
        if "k" <= body.rest[:1] <= "z":
            place += body.take(_BASE36[20:]) + 1
            continue
        holes.append(hole := body.cells[place])
        place += 1
        if not body.skip("."):
            totals[hole, _DOWN], totals[hole, _ACROSS] = body.total(), body.total()
    white = {*body.cells} - {*holes}
    # Last come the sums above the top row, and those left of the first column.
    totals |= {(Cell(0, n), _DOWN): body.total() for row, n in sorted(white) if row == 1}
    totals |= {(Cell(n, 0), _ACROSS): body.total() for n, column in sorted(white) if column == 1}
    rules = []
    for step in (_ACROSS, _DOWN):
        for before in sorted({cell.shifted(-step[0], -step[1]) for cell in white} - white):
            cells = list(takewhile(white.__contains__, ray(before, step, *body.size)))
            if (total := totals.pop((before, step), None)) or len(cells) > 1:
                rules.append({"type": "cage", "cells": cells, "total": total})
    if idle := [hole for (hole, _), total in totals.items() if total]:
        raise InputError(f"a sum at {idle[0]} has no white cell after it")
    return {"lines": False, "digits": range(1, 10), "rules": rules, "holes": holes or None}


_GENRES: dict[str, Callable[[_Body], Keys]] = {
    "sudoku": _sudoku,
    "kakuro": _kakuro,
    "kropki": _kropki,
    "minarism": _minarism,
    "ripple": lambda body: _rooms(body, "ripple-effect"),
    "skyscrapers": _skyscrapers,
    "building": _skyscrapers,
    "suguru": lambda body: _rooms(body, "anti-king"),
}
