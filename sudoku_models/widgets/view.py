"""What the widget shows: a notice in words, and the grid as the renderer draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..core.cells import SYMBOLS, Cell, RegionMap
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.view import Blame
from ..logic.step import Pattern, Step
from ..render import findings, grids, patterns
from ..render.canvas import Canvas
from ..render.card import Words, origin_of
from ..render.frames import frames_of, notation
from ..render.layout import Contents, digit_words
from ..render.markup import key_sample, themed_document


@dataclass(frozen=True)
class Notice:
    """What the widget says of the puzzle as it stands, and marks on its grid."""

    heading: str = ""
    lines: tuple[str, ...] = ()
    tone: Literal["plain", "good", "bad", "busy"] = "plain"
    blame: Blame = field(default_factory=Blame)
    marks: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    """Pencil marks of the widget's own, such as the true candidates."""
    solution: Filling | None = None
    """The solution whose layers are drawn."""
    steps: tuple[Step, ...] = ()
    frame: int | None = None
    """Which of the steps and their parts is drawn, if not the last step."""
    applied: Puzzle | None = None
    """The puzzle once the steps are taken."""
    offer: str = ""
    more: "Notice | None" = None
    """What a click on the `offer` shows."""
    to_copy: str = ""


def view_of(puzzle: Puzzle, painted: RegionMap | None, notice: Notice) -> dict[str, Any]:
    """Plain data for the browser. Only `svg` and the key's samples are markup."""
    grid, written = puzzle.grid, Contents.of(puzzle)
    words = Words(sentences=findings.totals(written))
    canvas = Canvas(puzzle, grids.PENCIL_ROOM, True, not notice.steps, painted, notice.solution)
    if notice.marks:
        marks = {cell: own for cell, own in notice.marks.items() if cell not in written.digits}
        written = written._replace(marks=marks)
    if notice.solution:
        written = written._replace(known={})
    frames, step, earlier = frames_of(notice.steps, written), None, tuple[Step, ...]()
    number = notice.frame
    if frames:
        if number is None:
            number = max(n for n, frame in enumerate(frames) if not frame.depth)
        step, written, _, earlier = frames[number]
    shown = step or Step("", "", pattern=Pattern(notice.blame.cells))
    items = grids.shapes(canvas, written, step, earlier, notice.blame)
    words.key, words.notes = canvas.key(), canvas.captions()
    picture = grids.grid_card(canvas, words, items)
    left, top = origin_of(picture)
    key = patterns.key(written, step, earlier, notice.blame)
    return {
        "svg": themed_document(picture),
        "grid": {"left": left, "top": top, "side": canvas.plane.side, "cells": grid.cells},
        "size": [grid.rows, grid.columns],
        "extent": patterns.extent_of(canvas.plane, shown, written),
        "contents": [_content(written, cell) for cell in grid.cells],
        "digits": [[n, SYMBOLS[n], label] for n, label in digit_words(puzzle).items()],
        "layers": [
            {"name": layer.name, "look": layer.look, "values": layer.grid.digits}
            for layer in grid.layers
            if layer.lies_on(grid)
        ],
        "heading": notice.heading,
        "lines": notice.lines if len(frames) != 1 else [frames[0].step.text],
        "tone": notice.tone,
        "key": [[key_sample(sample), meaning] for sample, meaning in key],
        "notes": notation(step.text, grid) if step else [],
        "frames": [[frame.step.text, frame.depth] for frame in frames if len(frames) > 1],
        "frame": number,
        "can_apply": notice.applied is not None,
        "offer": notice.offer,
        "to_copy": notice.to_copy,
    }


def _content(written: Contents, cell: Cell) -> str:
    """What a screen reader says of a cell."""
    marks = " ".join(map(str, written.marks.get(cell, ())))
    words = [f"pencil marks {marks}" if marks else "empty"]
    if cell in written.digits:
        words = [f"{'given ' if cell in written.puzzle.givens else ''}{written.digits[cell]}"]
    for layer in written.puzzle.grid.layers:
        if (value := written.known.get(layer.at(cell))) is not None:
            words.append(f"{layer.name} {value}")
    return ", ".join(words)
