"""The notebook widget, in which a puzzle is played or set."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..core.errors import InputError, SudokuError
from ..formats.reading import Source, load
from .draft import empty_puzzle

if TYPE_CHECKING:
    from .widget import PuzzleWidget

__all__ = ["play"]


def play(
    puzzle: Source | None = None,
    *,
    size: int | tuple[int, int] | None = None,
    mode: str | None = None,
) -> "PuzzleWidget":
    """A grid to play or set in a notebook. Its `puzzle` is the puzzle as it now stands.

    With no puzzle, it is an empty grid of `size`, or 9×9. `mode` is `"play"` or `"set"`; by default
    an empty grid opens to be set, and any other to be played.
    """
    if not find_spec("anywidget"):
        raise SudokuError("play needs anywidget: pip install anywidget, then restart Jupyter")
    if puzzle is not None and size is not None:
        raise InputError("size is for an empty grid; give a puzzle or a size, not both")
    from .widget import PuzzleWidget

    start = empty_puzzle(9 if size is None else size) if puzzle is None else load(puzzle)
    return PuzzleWidget(start, mode or ("play" if start.rules or any(start.clues()) else "set"))
