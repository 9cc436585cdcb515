"""Pictures of puzzles, results, positions and steps."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..core.cells import Cell, CellLike, as_path
from ..core.errors import located
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.layers import layer_marks
from ..core.marks import Caption
from ..core.puzzle import Puzzle
from ..core.wording import capitalized, counted
from ..logic.step import Position, Step
from ..solving.conflicts import Blame
from ..solving.result import Result, Status
from . import findings, patterns
from .canvas import Canvas
from .card import Words, card
from .layout import Written, mark_legend, roster_lines, written_in, written_on
from .scene import Item, Picture, in_rows

PENCIL_ROOM = 17.4
_INITIALS = re.compile(r"\b(aic|als|bug|[wxyz]+)\b")
_IRREGULAR_TITLES = {
    "innies-outies": "Innies and outies",
    "sue-de-coq": "Sue de Coq",
    "two-string-kite": "Two-string kite",
}

_VERDICTS = {
    Status.UNIQUE: "The only solution.",
    Status.MULTIPLE: "One of several solutions.",
    Status.NONE: "No solution.",
    Status.SOLVED: "A solution.",
    Status.OPTIMAL: "An optimal solution.",
    Status.TIMEOUT: "The time limit was reached.",
    Status.ERROR: "The search failed.",
}


@dataclass(frozen=True)
class Look:
    """What the user asks of a picture."""

    title: str | None = None
    highlight: str | Iterable[CellLike] = ()
    """Cells as the user wrote them, which may be by a grid's labels."""
    coordinates: bool = False

    def framed(self, grid: Grid) -> tuple[Cell, ...]:
        written = self.highlight.strip() if isinstance(self.highlight, str) else [*self.highlight]
        with located("highlight"), grid.naming.in_force():
            cells = as_path(written) if written else ()
            grid.require_own_cells(cells)
        return cells

    def framing(self, grid: Grid, cells: Iterable[Cell]) -> "Look":
        """With some more cells framed."""
        return replace(self, highlight=(*self.framed(grid), *cells))

    def titled(self, default: str) -> str:
        return default if self.title is None else self.title


def compose(
    canvas: Canvas, look: Look, words: Words, over: Iterable[Item], under: Iterable[Item] = ()
) -> Picture:
    """A card with the canvas, and with shapes under and over its lines."""
    highlights = patterns.highlighted(canvas.plane, look.framed(canvas.grid))
    items = [*canvas.background(), *under, *highlights, *canvas.foreground(), *over]
    summary = ": ".join(filter(None, [words.title or str(canvas.grid), " ".join(words.sentences)]))
    return card(items, canvas.bounds(), words, summary)


def puzzle_picture(
    puzzle: Puzzle, look: Look, report: str = "", described: bool = False
) -> Picture:
    canvas = Canvas(puzzle, PENCIL_ROOM if puzzle.candidates else 0, look.coordinates)
    notes = [puzzle.description] if described and puzzle.description else []
    words = Words(
        look.titled(puzzle.name), _sentences(report), canvas.key(), notes + canvas.captions()
    )
    return compose(canvas, look, words, lettered(canvas, written_on(puzzle)))


def filled_picture(puzzle: Puzzle, digits: Filling, look: Look) -> Picture:
    """Just the grid with its digits and layers, as among the answers of a sheet."""
    canvas = Canvas(puzzle, coordinates=look.coordinates, solution=digits)
    layers = [mark.text for mark in layer_marks(digits) if isinstance(mark, Caption)]
    return compose(
        canvas, look, Words(look.titled(puzzle.name), notes=layers), canvas.digits(digits)
    )


def filling_picture(filling: Filling, look: Look) -> Picture:
    return filled_picture(Puzzle._on(filling.grid), filling, look)


def result_picture(result: Result, look: Look) -> Picture:
    if result.digits is None or result.other is None:
        digits = result.digits or {**result.puzzle.entries, **result.puzzle.givens}
        return _solution(result.puzzle, digits, look, _verdict(result))
    marked = look.framing(result.puzzle.grid, result.differences)
    framed = f"the {counted(len(result.differences), 'framed cell')}"
    differ = f"Another, which differs in {framed if result.differences else 'its layers alone'}."
    first = _solution(result.puzzle, result.digits, marked, _verdict(result))
    return in_rows([first, _solution(result.puzzle, result.other, marked, differ)], 2)


def _solution(puzzle: Puzzle, digits: Mapping[Cell, int], look: Look, verdict: str) -> Picture:
    canvas = Canvas(puzzle, coordinates=look.coordinates, solution=digits)
    roster = [f"{name}: {members}" for name, members in roster_lines(puzzle, digits) if digits]
    words = Words(look.titled(puzzle.name), [verdict], canvas.key(), canvas.captions() + roster)
    return compose(canvas, look, words, canvas.digits(digits))


def _verdict(result: Result) -> str:
    figures = [f"{name} = {value}" for name, value in result.values.items()]
    if result.objective is not None:
        figures.append(f"objective = {result.objective:.10g}")
    if result.bound is not None and result.status != Status.OPTIMAL:
        figures.append(f"bound = {result.bound:.10g}")
    verdict = _VERDICTS[result.status]
    if figures:
        verdict = f"{verdict[:-1]}, with {', '.join(figures)}."
    return " ".join(filter(None, [verdict, result.reason, result.error]))


def lettered(canvas: Canvas, written: Written) -> list[Item]:
    layers = [item for each in written.layers for item in findings.found(canvas.plane, *each)]
    return [*layers, *canvas.digits(written.digits), *canvas.pencil_marks(written.marks)]


def position_picture(position: Position, look: Look, sentence: str = "") -> Picture:
    canvas = Canvas(position.puzzle, PENCIL_ROOM, coordinates=True)
    title = look.titled(position.puzzle.name)
    words = Words(
        title, _sentences(sentence), [*findings.key(canvas.grid), *canvas.key()], canvas.captions()
    )
    return compose(canvas, look, words, lettered(canvas, written_in(position)))


def technique_title(step: Step) -> str:
    """`Hidden single` for `hidden-single`, but `XY-wing` for `xy-wing`."""
    name = _INITIALS.sub(lambda initials: initials[0].upper(), step.technique)
    return _IRREGULAR_TITLES.get(name) or capitalized(re.sub(r"(?<=[a-z])-", " ", name))


def step_picture(step: Step, position: Position, look: Look) -> Picture:
    canvas, written = Canvas(position.puzzle, PENCIL_ROOM, for_steps=True), written_in(position)
    words = Words(
        look.titled(technique_title(step)),
        [step.text],
        list(patterns.key(canvas.grid, step, written)),
    )
    words.notes += [f"{number}. {part.text}" for number, part in enumerate(step.parts, 1)]
    words.notes += mark_legend(position.puzzle)
    over = [*patterns.overlay(canvas, step, written), *lettered(canvas, written)]
    return compose(canvas, look, words, over, patterns.underlay(canvas, step))


def blame_picture(puzzle: Puzzle, blame: Blame, report: str, look: Look) -> Picture:
    """The puzzle with what is at fault marked, above the lines of a report."""
    canvas = Canvas(puzzle, PENCIL_ROOM if puzzle.candidates else 0, for_steps=True)
    key = [*patterns.blame_key(blame, puzzle.grid), *canvas.key()]
    words = Words(look.titled(puzzle.name), _sentences(report), key, canvas.captions())
    over = lettered(canvas, written_on(puzzle))
    return compose(canvas, look, words, over, patterns.blamed(canvas, blame))


def _sentences(report: str) -> list[str]:
    """A report's lines, with each indented list run into the line above it."""
    return re.sub(r"(?<=[:.])\n +", " ", report).replace("\n  ", ", ").splitlines()
