"""The widget itself, which only carries messages between the browser and a `Session`.

Colab drops what a background thread sends. So the kernel speaks only in reply to the page, and
the page keeps asking while an answer is being worked out.
"""

import re
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import anywidget
import traitlets
from IPython import display

from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..render import mimebundle
from .draft import PuzzleDraft
from .session import Session

_PATIENCE = 0.1
"""Seconds for which a reply waits for an answer, so that a quick one needs no "Thinking"."""


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class PuzzleWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """What `play` returns."""

    # anywidget takes one module, so ours are joined, without their imports of each other.
    _esm = "".join(
        re.sub(r"(?m)^import .*", "", _source(f"{name}.js"))
        for name in ("dom", "kernel", "board", "rules", "widget")
    )
    _css = _source("widget.css")
    _html = traitlets.Unicode(_source("widget.html")).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzle: Puzzle, mode: str) -> None:
        super().__init__()
        self._session, self._stills = Session(puzzle, mode), list[Any]()
        self._notice, self._draft = self._session.notice, self._session.draft
        self._publish()
        self.on_msg(self._reply)

    def _reply(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        done = self._session.receive(message)
        self._session.wait(_PATIENCE)
        if message["do"] != "poll" or self._session.notice is not self._notice:
            self._publish()
        self.send({**message, "done": done})

    def _publish(self) -> None:
        self._notice = self._session.notice
        self._view = self._session.view() | {"id": self.model_id}
        if self._draft is not self._session.draft:
            self._draft = self._session.draft
            for still in self._stills:
                still.update(self._still(), raw=True)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it is shown, with the player's entries and pencil marks.

        Assigning one is an edit like any other, which can be undone.
        """
        return self._session.puzzle

    @puzzle.setter
    def puzzle(self, puzzle: Source) -> None:
        self._session.edit(PuzzleDraft(load(puzzle)))
        self._publish()

    @property
    def mode(self) -> str:
        """`"play"` or `"set"`."""
        return self._session.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._session.switch(mode)
        self._publish()

    def __repr__(self) -> str:
        return f"<PuzzleWidget to {self.mode} {self.puzzle!r}>"

    def _ipython_display_(self) -> None:
        """A widget with no kernel shows only an error. So a second output stands in for it."""
        show: Any = display.display
        data, metadata = self._repr_mimebundle_()
        show(data, metadata=metadata, raw=True)
        self._stills.append(
            show(mimebundle(self.puzzle) | self._still(), raw=True, display_id=True)
        )

    def _still(self) -> dict[str, str]:
        """The work so far, as a picture and a spec. A widget that is on show hides it."""
        picture = b64encode(self._view["svg"].encode()).decode()
        keys = {"id": self.model_id, "picture": picture, "spec": escape(self._view["spec"])}
        page = Template(_source("still.html")).substitute(keys)
        return {"text/html": page, "image/svg+xml": self._view["svg"]}
