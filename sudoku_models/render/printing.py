"""A printable sheet: pages of puzzles, then pages of their answers."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil

from ..core.errors import InputError, unknown_name
from ..core.files import outputs, write_whole
from ..core.puzzle import Puzzle
from ..formats.reading import Source, as_sources, load_all
from ..solving.result import Result, Status
from ..solving.solve import solve
from . import grids
from .drawing import file_kind
from .lettering import fitted, printable
from .scene import INK, Font, Group, Item, Picture, Text

MOST_PUZZLES = 200
_MOST_A_PAGE = 12
_PAPERS = {"a4": (793.7, 1122.5), "letter": (816.0, 1056.0)}
_MARGIN, _HEADER = 40, 36
_LARGEST_SCALE = 1.6
_CAVEATS = {
    Status.MULTIPLE: "one of several solutions",
    Status.NONE: "no solution",
    Status.SOLVED: "a solution, not proved the only or best one",
    Status.TIMEOUT: "not solved in time",
    Status.ERROR: "not solved",
}


def sheet(
    puzzles: Source | Iterable[Source],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    per_page: int = 4,
    answers: bool = True,
    paper: str = "a4",
    time_limit: float | None = None,
) -> list[Result]:
    """Write a PDF of up to 200 numbered puzzles, with their answers on later pages.

    `paper` is `"a4"` or `"letter"`. Returns the result behind each answer. An answer that is not
    the one solution says so on the page.
    """
    if file_kind(path) != ".pdf":
        raise InputError(f"a sheet of puzzles has pages, so it needs a .pdf file, not {path}")
    if paper.lower() not in _PAPERS:
        raise unknown_name("paper", paper, _PAPERS)
    if not 1 <= per_page <= _MOST_A_PAGE:
        raise InputError(f"a page holds from 1 to {_MOST_A_PAGE} puzzles, not {per_page}")
    with outputs(path):
        loaded, size = _loaded(puzzles), _PAPERS[paper.lower()]
    results = [solve(puzzle, time_limit=time_limit) for puzzle in loaded] if answers else []
    questions = [
        grids.puzzle_picture(puzzle, grids.Look(f"{number}. {puzzle.name}"), described=True)
        for number, puzzle in enumerate(loaded, 1)
    ]
    solutions = [_answer(number, result) for number, result in enumerate(results, 1)]
    small = all(len(puzzle.grid.cells) <= 100 for puzzle in loaded)
    pages = [
        *_pages(questions, min(per_page, len(loaded)), title, size),
        *_pages(solutions, 12 if small else 4, f"{title}: answers" if title else "Answers", size),
    ]
    from .painter import pdf

    write_whole(path, pdf(pages))
    return results


def _loaded(puzzles: Source | Iterable[Source]) -> list[Puzzle]:
    stream = (puzzle for source in as_sources(puzzles) for puzzle in load_all(source))
    loaded = list(islice(stream, MOST_PUZZLES + 1))
    if not loaded:
        raise InputError("a sheet needs at least one puzzle")
    if len(loaded) > MOST_PUZZLES:
        raise InputError(
            f"a sheet holds at most {MOST_PUZZLES} puzzles; take fewer, as with --limit"
        )
    return loaded


def _answer(number: int, result: Result) -> Picture:
    title = f"{number}. {_CAVEATS.get(result.status, result.puzzle.name)}"
    digits = result.digits or result.puzzle.givens
    return grids.filled_picture(result.puzzle, digits, grids.Look(title))


def _pages(
    pictures: Sequence[Picture], per_page: int, heading: str, size: tuple[float, float]
) -> Iterator[Picture]:
    columns = 1 if per_page <= 2 else 2 if per_page <= 6 else 3
    width = (size[0] - 2 * _MARGIN) / columns
    height = (size[1] - 2 * _MARGIN - _HEADER) / ceil(per_page / columns)
    heading = printable(heading)
    font = Font(fitted(heading, 20, size[0] - 3 * _MARGIN), INK, bold=True)
    for start in range(0, len(pictures), per_page):
        items: list[Item] = [Text((size[0] / 2, _MARGIN + 8), heading, font)]
        for place, picture in enumerate(pictures[start : start + per_page]):
            row, column = divmod(place, columns)
            scale = min(width / picture.width, height / picture.height, _LARGEST_SCALE)
            left = _MARGIN + column * width + (width - scale * picture.width) / 2
            items.append(Group(picture.items, (left, _MARGIN + _HEADER + row * height), scale))
        yield Picture(*size, tuple(items), heading)
