"""SadMan's .sdk files with sections: `[Puzzle]`, then a saved game's `[State]` and notes."""

import re
from collections.abc import Iterator

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from .plain.scanner import only, read_text

SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")


def read_sadman(text: str, variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    """The puzzle, with the player's digits as entries.

    The pencil marks are left out. They are jottings that need not list all of a cell's digits,
    so they cannot bind.
    """
    lines = text.splitlines()
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    for number, line in enumerate(lines, 1):
        if match := SECTION.fullmatch(line):
            if match[1].lower() in sections:
                raise InputError(f"line {number}: a second [{match[1]}] section")
            # Blank lines stand for those above, so that a message gives the file's own numbers.
            current = sections[match[1].lower()] = [""] * number
        else:
            current.append(line)
    puzzle = _one_grid(sections, "puzzle", variant)
    if any(map(str.strip, sections.get("state", ()))):
        puzzle = puzzle.replace(entries=str(_one_grid(sections, "state", variant).givens))
    yield puzzle


def _one_grid(sections: dict[str, list[str]], name: str, variant: Puzzle | None) -> Puzzle:
    with located(f"[{name.title()}]"):
        return only(read_text(sections.get(name, ()), variant))
