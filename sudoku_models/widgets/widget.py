"""The widget itself, which only carries messages between the browser and a `Session`."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..render import mimebundle
from .draft import Draft
from .session import Session


class PuzzleWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """What `play` returns."""

    _esm = Path(__file__).with_name("widget.js")
    _css = Path(__file__).with_name("widget.css")
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzle: Puzzle, mode: str) -> None:
        super().__init__()
        self._session = Session(puzzle, mode, lambda view: self.set_trait("_view", view))
        self.on_msg(lambda _widget, message, _buffers: self._session.receive(message))

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it is shown, with the player's entries and pencil marks.

        Assigning one is an edit like any other, which can be undone.
        """
        return self._session.puzzle

    @puzzle.setter
    def puzzle(self, puzzle: Source) -> None:
        self._session.edit(Draft(load(puzzle)))

    @property
    def mode(self) -> str:
        """`"play"` or `"set"`."""
        return self._session.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._session.switch(mode)

    def __repr__(self) -> str:
        return f"<PuzzleWidget to {self.mode} {self.puzzle!r}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A picture of the puzzle stands in where the notebook is not running."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | mimebundle(self.puzzle), metadata
