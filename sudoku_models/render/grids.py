"""The painter of a view that has a grid: a puzzle, its solutions, a position or a step."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from ..core.cells import Cell, CellLike, as_path
from ..core.errors import located
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.view import NO_BLAME, Blame, View
from ..core.wording import capitalized, counted
from ..logic.step import Step
from . import findings, patterns
from .canvas import Canvas
from .card import Bounds, Words, card
from .layout import Contents, mark_legend, needs_coordinates, roster_lines
from .scene import Group, Item, Picture, in_rows

PENCIL_ROOM = 17.4
_WIDEST = 1200
_INITIALS = re.compile(r"\b(aic|als|bug|[wxyz]+)\b")
_IRREGULAR_TITLES = {
    "innies-outies": "Innies and outies",
    "sue-de-coq": "Sue de Coq",
    "two-string-kite": "Two-string kite",
}


@dataclass(frozen=True)
class DrawOptions:
    """What the user asks of a picture."""

    title: str | None = None
    highlight: str | Iterable[CellLike] = ()
    """Cells as the user wrote them, which may be by a grid's labels."""
    coordinates: bool = False

    def cells_to_frame(self, grid: Grid) -> tuple[Cell, ...]:
        written = self.highlight.strip() if isinstance(self.highlight, str) else [*self.highlight]
        with located("highlight"), grid.naming.in_force():
            cells = as_path(written) if written else ()
            grid.require_own_cells(cells)
        return cells

    def title_or(self, default: str) -> str:
        return default if self.title is None else self.title


def grid_picture(view: View, written: Contents, look: DrawOptions) -> Picture:
    """Each solution is a grid of its own, and the first has the view's words."""
    # Each indented list is run into the line above it.
    said = view.words if view.caption is None else view.caption
    sentences = re.sub(r"(?<=[:.])\n +", " ", said).replace("\n  ", ", ").splitlines()
    first, *others = view.solutions or [None]
    picture = _one_grid(view, written, look, sentences, first)
    where = f"the {counted(len(view.framed), 'framed cell')}" if view.framed else "its layers alone"
    differs = [f"Another, which differs in {where}."]
    rest = [_one_grid(view, written, look, differs, other) for other in others]
    return in_rows([picture, *rest], 2) if rest else picture


def _one_grid(
    view: View, written: Contents, look: DrawOptions, sentences: list[str], solution: Filling | None
) -> Picture:
    puzzle, step = written.puzzle, view.subject if isinstance(view.subject, Step) else None
    if solution is not None:
        written = Contents(puzzle, solution, {}, {})
    canvas = Canvas(
        puzzle,
        PENCIL_ROOM if written.marks else 0,
        coordinates=look.coordinates or view.subject is not puzzle or needs_coordinates(view),
        tinted=not step and view.blame == NO_BLAME,
        solution=solution,
    )
    title = view.title or (technique_title(step) if step else puzzle.name)
    key = [*patterns.key(written, step, blame=view.blame)]
    words = Words(look.title_or(title), sentences, key, findings.totals(written))
    if step:
        words.sentences = [view.caption or step.text]
        words.notes += [f"{number}. {part.text}" for number, part in enumerate(step.parts, 1)]
    else:
        words.key += canvas.key()
        words.notes += canvas.captions()
    if written.marks:
        words.notes += mark_legend(puzzle)
    if solution:
        words.notes += map(": ".join, roster_lines(puzzle, solution))
    framed = (*view.framed, *look.cells_to_frame(puzzle.grid))
    items = shapes(canvas, written, step, blame=view.blame, framed=framed)
    return grid_card(canvas, words, items, _WIDEST)


def shapes(
    canvas: Canvas,
    written: Contents,
    step: Step | None = None,
    earlier: Sequence[Step] = (),
    blame: Blame = NO_BLAME,
    framed: Iterable[Cell] = (),
) -> list[Item]:
    """The grid and all that is on it. If `step` is a part, the `earlier` ones are taken as true."""
    return [
        *canvas.background(),
        *patterns.blame_signs(canvas, blame),
        *(patterns.underlay(canvas, step) if step else ()),
        *patterns.highlights(canvas.plane, framed),
        *canvas.foreground(),
        *findings.signs(canvas.plane, written.known),
        *(patterns.overlay(canvas, step, written) if step else ()),
        *canvas.digits(written.digits),
        *canvas.pencil_marks(written.candidates),
        *(item for part in earlier for item in patterns.suppositions(canvas, part, written)),
    ]


def grid_card(canvas: Canvas, words: Words, items: Sequence[Item], widest: float = inf) -> Picture:
    """A grid wider than `widest` is shrunk, so that the words stay legible where it must fit."""
    summary = ": ".join(filter(None, [words.title or str(canvas.grid), " ".join(words.sentences)]))
    bounds = canvas.bounds()
    if (scale := widest / (bounds.right - bounds.left)) < 1:
        items, bounds = [Group(tuple(items), (0, 0), scale)], Bounds(*(scale * b for b in bounds))
    return card(items, bounds, words, summary)


def technique_title(step: Step) -> str:
    """`Hidden single` for `hidden-single`, but `XY-wing` for `xy-wing`."""
    name = _INITIALS.sub(lambda initials: initials[0].upper(), step.technique)
    return _IRREGULAR_TITLES.get(name) or capitalized(re.sub(r"(?<=[a-z])-", " ", name))
