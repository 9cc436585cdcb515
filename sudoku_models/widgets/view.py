"""What the widget shows: a notice in words, and the grid as the renderer draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..core.cells import SYMBOLS, Cell, RegionMap
from ..core.filling import Filling
from ..core.marks import Point
from ..core.puzzle import Puzzle
from ..logic.step import Step
from ..render import grids, patterns
from ..render.canvas import Canvas
from ..render.card import Words, origin_of
from ..render.frames import frames_of, notation, supposed_at
from ..render.layout import Written, digit_words, written_in, written_on
from ..render.markup import key_sample, themed_document
from ..solving.conflicts import Blame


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
    step: Step | None = None
    part: int = 0
    """Which of the step's frames is drawn."""
    applied: Puzzle | None = None
    """The puzzle once the step is taken."""
    to_copy: str = ""


def view_of(puzzle: Puzzle, painted: RegionMap | None, notice: Notice) -> dict[str, Any]:
    """Plain data for the browser. Only `svg` and the key's samples are markup."""
    canvas = Canvas(
        puzzle,
        grids.PENCIL_ROOM,
        coordinates=True,
        for_steps=bool(notice.step),
        layout=painted,
        solution=notice.solution,
    )
    written = written_on(puzzle, notice.marks)
    under = [*patterns.blamed(canvas, notice.blame)]
    over = grids.lettered(canvas, written)
    key, notes, parts = [*patterns.blame_key(notice.blame, puzzle.grid)], [], []
    focus: Point | None = min(notice.blame.cells, default=None)
    if notice.step and notice.step.position:
        frames, written = frames_of(notice.step), written_in(notice.step.position)
        shown, earlier = frames[notice.part].step, supposed_at(frames, notice.part)
        under += patterns.underlay(canvas, shown)
        over = [*patterns.overlay(canvas, shown, written), *grids.lettered(canvas, written)]
        over += [item for part in earlier for item in patterns.supposed(canvas, part)]
        key += patterns.key(puzzle.grid, shown, written, earlier)
        notes = notation(shown.text, puzzle.grid)
        focus = patterns.focus_of(shown)
        parts = [{"text": part.text, "depth": depth} for part, depth, _ in frames[1:]]
    words = Words(key=canvas.key(), notes=canvas.captions())
    picture = grids.compose(canvas, grids.Look(), words, over, under)
    left, top = origin_of(picture)
    return {
        "svg": themed_document(picture),
        "grid": {"left": left, "top": top, "side": canvas.plane.side, "cells": puzzle.grid.cells},
        "size": [puzzle.grid.rows, puzzle.grid.columns],
        "focus": focus,
        "contents": [_content(puzzle, written, cell) for cell in puzzle.grid.cells],
        "digits": [[n, SYMBOLS[n], label] for n, label in digit_words(puzzle).items()],
        "heading": notice.heading,
        "lines": notice.lines,
        "tone": notice.tone,
        "key": [[key_sample(sample), meaning] for sample, meaning in key],
        "notes": notes,
        "parts": parts,
        "part": notice.part,
        "can_apply": notice.applied is not None,
        "to_copy": notice.to_copy,
    }


def rule_list(puzzle: Puzzle) -> list[tuple[str, list[Cell]]]:
    """Each rule's title, and the cells that a click on it selects."""
    grid = puzzle.grid
    return [
        (
            grid.worded(rule.title),
            [cell for cell in dict.fromkeys(rule.named_cells()) if cell in grid],
        )
        for rule in puzzle.rules
    ]


def _content(puzzle: Puzzle, written: Written, cell: Cell) -> str:
    """What a screen reader says of a cell."""
    if cell in written.digits:
        return f"{'given ' if cell in puzzle.givens else ''}{written.digits[cell]}"
    marks = " ".join(map(str, written.marks.get(cell, ())))
    return f"pencil marks {marks}" if marks else "empty"
