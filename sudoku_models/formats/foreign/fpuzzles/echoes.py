"""Drawings that repeat a scripted constraint, so that it shows where the script is missing."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import ceil, floor

from ....core.marks import Area, Label, Line, Mark, Point, Shape
from ...legend import COLOURS
from ..setters import Keys


def echoes(marks: Iterable[Mark]) -> Iterator[tuple[str, Keys]]:
    """Each mark as an f-puzzles key and an object in its list."""
    for mark in marks:
        match mark:
            case Line(points, colour, width):
                path = [name for point in points for name in _touched(point)]
                yield "line", {"lines": [path], "outlineC": COLOURS[colour], "width": 2 * width}
            case Area(cells, _, colour):
                names = [name for cell in cells for name in _touched(cell)]
                yield "cage", {"cells": names, "outlineC": COLOURS[colour or "grey"]}
            case Label(centre, text):
                yield (
                    "text",
                    {
                        "cells": _touched(centre),
                        "value": text,
                        "size": 0.7,
                        "fontC": COLOURS["ink"],
                    },
                )
            case Shape(centre, form, width):
                side = round(width / 2**0.5, 3) if form == "diamond" else width
                keys = {"cells": _touched(centre), "width": side, "height": side}
                keys["baseC"] = COLOURS[mark.fill or "paper"]
                keys["outlineC"] = COLOURS[mark.border or mark.fill or "ink"]
                keys["angle"] = 45 if form == "diamond" else 0
                yield (
                    "circle" if form == "round" else "rectangle",
                    keys | {"value": mark.text, "fontC": COLOURS["ink"]},
                )


def _touched(point: Point) -> list[str]:
    """A drawing there sits in the middle of the cells that it names."""
    spans = (sorted({floor(at), ceil(at)}) for at in point)
    return [f"R{row}C{column}" for row, column in product(*spans)]
