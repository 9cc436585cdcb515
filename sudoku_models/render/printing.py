"""A printable sheet: pages of puzzles, then pages of their answers."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil, sqrt
from typing import NamedTuple

from ..core.errors import InputError, unknown_name
from ..core.files import outputs, write_whole
from ..core.layers import layer_marks
from ..core.marks import Caption
from ..core.puzzle import Puzzle
from ..core.report import Status
from ..formats.legend import whole_rules
from ..formats.reading import Source, as_sources, load_all
from ..solving.grade import grade
from ..solving.result import Result
from ..solving.solve import solve
from .canvas import Canvas
from .card import MARGIN, Bounds, Words, card
from .drawing import file_kind
from .grids import PENCIL_ROOM, shapes
from .layout import Contents, mark_legend
from .lettering import font_size, printable
from .repeats import repeats
from .scene import INK, Font, Group, Item, Picture, Text

MOST_PUZZLES = 200
GRADING_SECONDS = 10
_MOST_A_PAGE = 12
_PAPERS = {"a4": (793.7, 1122.5), "letter": (816.0, 1056.0)}
_MARGIN, _HEADER = 40, 36
_CAVEATS = {
    Status.MULTIPLE: "one of several solutions",
    Status.NONE: "no solution",
    Status.SOLVED: "a solution, not proved the only or best one",
    Status.TIMEOUT: "not solved in time",
    Status.ERROR: "not solved",
}


class _Entry(NamedTuple):
    """A grid and its words, before the page gives it a size."""

    canvas: Canvas
    written: Contents
    words: Words

    def card(self, room: float, size: float) -> Picture:
        """The words in a column `room` wide, around a grid whose longer side is `size`."""
        left, top, right, bottom = self.canvas.bounds()
        scale = size / self._longer_side
        offset = (room - scale * (left + right)) / 2, -scale * top
        grid = [Group(tuple(shapes(self.canvas, self.written)), offset, scale)] if size else []
        return card(grid, Bounds(0, 0, room, scale * (bottom - top)), self.words, "")

    def largest(self, room: float, height: float) -> float:
        """The greatest `size` at which the card is no higher than `height`."""
        left, top, right, bottom = self.canvas.bounds()
        free = height - self.card(room, 0).height
        return self._longer_side * min(room / (right - left), free / (bottom - top))

    @property
    def _longer_side(self) -> float:
        return self.canvas.plane.side * max(self.canvas.grid.rows, self.canvas.grid.columns)


def sheet(
    puzzles: Source | Iterable[Source],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    per_page: int = 4,
    answers: bool = True,
    paper: str = "a4",
    black_and_white: bool = False,
    time_limit: float | None = None,
) -> list[Result]:
    """Write a PDF of up to 200 numbered puzzles, each with its level and its whole rules.

    The answers follow on later pages, and one that is not the one solution says so. `paper` is
    `"a4"` or `"letter"`. Returns the result behind each answer.
    """
    if file_kind(path) != ".pdf":
        raise InputError(f"a sheet of puzzles has pages, so it needs a .pdf file, not {path}")
    if paper.lower() not in _PAPERS:
        raise unknown_name("paper", paper, _PAPERS)
    if not 1 <= per_page <= _MOST_A_PAGE:
        raise InputError(f"a page holds from 1 to {_MOST_A_PAGE} puzzles, not {per_page}")
    with outputs(path):
        loaded, size = _load(puzzles), _PAPERS[paper.lower()]
    results = [solve(puzzle, time_limit=time_limit) for puzzle in loaded] if answers else []
    questions = [
        _question(number, puzzle, black_and_white, time_limit)
        for number, puzzle in enumerate(loaded, 1)
    ]
    solutions = [_answer(n, result, black_and_white) for n, result in enumerate(results, 1)]
    small = all(len(puzzle.grid.cells) <= 100 for puzzle in loaded)
    pages = [
        *_pages(questions, min(per_page, len(loaded)), title, size),
        *_pages(solutions, 12 if small else 4, f"{title}: answers" if title else "Answers", size),
    ]
    from .painter import pdf

    write_whole(path, pdf(pages, black_and_white))
    return results


def _load(puzzles: Source | Iterable[Source]) -> list[Puzzle]:
    stream = (puzzle for source in as_sources(puzzles) for puzzle in load_all(source))
    loaded = list(islice(stream, MOST_PUZZLES + 1))
    if not loaded:
        raise InputError("a sheet needs at least one puzzle")
    if len(loaded) > MOST_PUZZLES:
        raise InputError(
            f"a sheet holds at most {MOST_PUZZLES} puzzles; take fewer, as with --limit"
        )
    return loaded


def _question(number: int, puzzle: Puzzle, grey: bool, time_limit: float | None) -> _Entry:
    canvas = Canvas(puzzle, PENCIL_ROOM if puzzle.candidates else 0, tinted=not grey)
    graded = grade(puzzle, time_limit=GRADING_SECONDS if time_limit is None else time_limit)
    level = "not graded in time" if graded.timed_out else graded.level
    title = " ".join(filter(None, [f"{number}.", puzzle.name, level and f"({level})"]))
    singly, shared = repeats(puzzle)
    rules = whole_rules(puzzle.replace(rules=singly))
    rules += [mark.text for mark in shared if isinstance(mark, Caption)]
    rules += mark_legend(puzzle) if puzzle.candidates else []
    stated = " ".join(rules)
    # A puzzle that was read with warnings may have rules that only its description states.
    notes = [puzzle.description if puzzle.warnings else _news(puzzle.description, stated), stated]
    return _Entry(canvas, Contents.of(puzzle), Words(title, [], canvas.key(colours=grey), notes))


def _news(description: str, rules: str) -> str:
    """The sentences of a description that do not say the rules again, going by their words."""

    def words(text: str) -> set[str]:
        return {word[:5] for word in re.findall(r"\w{3,}", text.lower())} - {"the", "and", "with"}

    sentences = re.split(r"(?<=[.!?])\s+", description)
    return " ".join(each for each in sentences if len(words(each) & words(rules)) < 2)


def _answer(number: int, result: Result, grey: bool) -> _Entry:
    puzzle, digits = result.puzzle, result.digits or result.puzzle.givens
    layers = [mark.text for mark in layer_marks(digits) if isinstance(mark, Caption)]
    words = Words(f"{number}. {_CAVEATS.get(result.status, puzzle.name)}", notes=layers)
    canvas = Canvas(puzzle, tinted=not grey, solution=digits)
    return _Entry(canvas, Contents(puzzle, digits, {}, {}), words)


def _pages(
    entries: Sequence[_Entry], per_page: int, heading: str, size: tuple[float, float]
) -> Iterator[Picture]:
    columns = 1 if per_page <= 2 else 2 if per_page <= 6 else 3
    width = (size[0] - 2 * _MARGIN) / columns
    height = (size[1] - 2 * _MARGIN - _HEADER) / ceil(per_page / columns)
    heading = printable(heading)
    font = Font(font_size(heading, 20, size[0] - 3 * _MARGIN), INK, bold=True)
    for start in range(0, len(entries), per_page):
        items: list[Item] = [Text((size[0] / 2, _MARGIN + 8), heading, font)]
        for place, picture in enumerate(_cards(entries[start : start + per_page], width, height)):
            row, column = divmod(place, columns)
            offset = _MARGIN + column * width, _MARGIN + _HEADER + row * height
            items.append(Group(picture.items, offset))
        yield Picture(*size, tuple(items), heading)


def _cards(entries: Sequence[_Entry], width: float, height: float) -> list[Picture]:
    """Cards with grids of one size. The words shrink if they would leave the grids too little."""
    zoom = min(1.2, sqrt(width / 350))
    while True:
        room, tall = width / zoom - 2 * MARGIN, height / zoom
        if all(entry.card(room, 0).height < 0.45 * tall for entry in entries):
            size = min(entry.largest(room, tall) for entry in entries)
            return [entry.card(room, size).scaled(zoom) for entry in entries]
        zoom *= 0.9
