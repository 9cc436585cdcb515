"""From anything that the toolkit returns to its picture, and from a picture to a file."""

import os
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from ..core.cells import Cell, CellLike
from ..core.errors import InputError, SudokuError, excerpt
from ..core.files import outputs, write_whole
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..formats.reading import load
from ..logic.state import State
from . import models
from .grids import DrawOptions, grid_picture
from .layout import contents_of, view_of
from .markup import document
from .scene import Picture, in_rows
from .trees import Tree, tree_picture

FILE_KINDS = (".svg", ".png", ".pdf")


def draw(
    thing: object,
    path: str | os.PathLike[str] | None = None,
    *,
    title: str | None = None,
    highlight: str | Cell | Iterable[CellLike] = (),
    candidates: bool = False,
    coordinates: bool = False,
) -> Picture:
    """Draw a puzzle, grid, result, position, step, or anything else that shows itself.

    A variant's name, a file, a puzzle line or rows are loaded first. The picture shows itself in a
    notebook, and is saved to `path` as SVG, PNG or PDF. `highlight` frames some cells,
    `candidates` gives a puzzle its pencil marks, and `coordinates` numbers its rows and columns.

    >>> draw("clueless", title="Fourteen regions", highlight="r1c1 r1c2").summary
    'Fourteen regions'
    """
    kind = None if path is None else file_kind(path)
    look = DrawOptions(
        title, [highlight] if isinstance(highlight, Cell) else highlight, coordinates
    )
    if isinstance(thing, os.PathLike | Iterable) and not isinstance(thing, Filling):
        with outputs(path):
            thing = load(thing)
    if candidates and isinstance(thing, Puzzle):
        thing = State(thing).position()
    picture = picture_of(thing, look)
    if picture is None:
        raise InputError(f"cannot draw {excerpt(thing)}; give a puzzle, a result or a step")
    if path is not None:
        write_whole(path, _encode(picture, kind))
    return picture


def svg(thing: object) -> str:
    """The picture of anything that `draw` takes, as one self-contained SVG element."""
    return document(draw(thing))


def beside(*things: object, columns: int | None = None) -> Picture:
    """One picture of several things side by side, with `columns` of them to a row."""
    if not things or (columns is not None and columns < 1):
        raise InputError("beside needs at least one thing to draw, and at least one column")
    return in_rows([draw(thing) for thing in things], columns or len(things))


def picture_of(thing: object, look: DrawOptions) -> Picture | None:
    """None for a thing that has no picture."""
    if isinstance(thing, Picture):
        return thing
    if isinstance(thing, Tree):
        return tree_picture(thing, look.title_or(""))
    view = view_of(thing)
    if view.runs:
        return models.runs_picture(view, look)
    if (written := contents_of(view.subject)) is None:
        return None
    return (models.shares_picture if view.shares else grid_picture)(view, written, look)


def file_kind(path: str | os.PathLike[str]) -> str:
    """The extension of a file that can be written here, checked before any work is done."""
    kind = Path(path).suffix.lower()
    if kind not in FILE_KINDS:
        raise InputError(f"cannot tell how to draw {path}: name a .svg, .png or .pdf file")
    if kind != ".svg" and not find_spec("matplotlib"):
        raise SudokuError(
            f"{kind[1:].upper()} needs matplotlib: pip install matplotlib. SVG needs nothing more."
        )
    return kind


def _encode(picture: Picture, kind: str | None) -> str | bytes:
    if kind == ".svg":
        return document(picture) + "\n"
    from . import painter

    return painter.png(picture) if kind == ".png" else painter.pdf([picture])
