"""SadMan's .sdk files with sections: `[Puzzle]`, then a saved game's `[State]` and notes."""

import re
from collections.abc import Iterator

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from .document import Document, Item, only
from .plain import scanner

_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")


def claims(document: Document) -> bool:
    lines = document.opening or document.heading
    return any(line.strip().lower() in ("[puzzle]", "[state]") for line in lines)


def read(document: Document) -> Iterator[Item]:
    """The puzzle, with the player's digits as entries.

    The pencil marks are left out. They are jottings that need not list all of a cell's digits,
    so they cannot bind.
    """
    lines = document.text().splitlines()
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    for number, line in enumerate(lines, 1):
        if match := _SECTION.fullmatch(line):
            if match[1].lower() in sections:
                raise InputError(f"line {number}: a second [{match[1]}] section")
            # Blank lines stand for those above, so that a message gives the file's own numbers.
            current = sections[match[1].lower()] = [""] * number
        else:
            current.append(line)
    puzzle = _one_grid(sections, "puzzle", document)
    if any(map(str.strip, sections.get("state", ()))):
        puzzle = puzzle.replace(entries=str(_one_grid(sections, "state", document).givens))
    yield puzzle


def _one_grid(sections: dict[str, list[str]], name: str, document: Document) -> Puzzle:
    with located(f"[{name.title()}]"):
        return only(scanner.read(document.with_lines(sections.get(name, ()))))
