"""SadMan's .sdk files with sections: `[Puzzle]`, then a saved game's `[State]` and notes."""

import re
from collections.abc import Iterator

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from .document import Document, Item, only
from .text import scanner


def claims(document: Document) -> bool:
    return any(line.text.strip().lower() in ("[puzzle]", "[state]") for line in document.opening)


def read(document: Document) -> Iterator[Item]:
    """The puzzle, with the player's digits as entries.

    The pencil marks are left out. They are jottings that need not list all of a cell's digits,
    so they cannot bind.
    """
    document.skip_titles()
    text = document.text()

    def section(name: str) -> Puzzle | None:
        found = list(re.finditer(rf"(?ims)^\s*\[{name}\](.*?)(?=^\s*\[[a-z ]+\]|\Z)", text))
        if found[1:]:
            raise InputError(f"there is a second [{name}] section")
        if not found or not found[0][1].strip():
            return None
        # Blank lines stand for those above, so that a message gives the file's own numbers.
        lines = [""] * text.count("\n", 0, found[0].start(1)) + found[0][1].split("\n")
        with located(f"[{name}]"):
            return only(scanner.read(document.with_lines(lines)))

    if puzzle := section("Puzzle"):
        yield puzzle.replace(entries=str(state.givens)) if (state := section("State")) else puzzle
