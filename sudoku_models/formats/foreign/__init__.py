"""Other programs' puzzles: links, ISS strings, game IDs and setters' JSON."""

from ...core.puzzle import Puzzle
from .detection import is_encoded, is_iss, is_link, is_solo, read_object

__all__ = ["is_encoded", "is_iss", "is_link", "is_solo", "read_object", "read_text"]


def read_text(text: str) -> Puzzle:
    """The puzzle in a link or its packed part, in an ISS string, or in a game ID of Solo."""
    if text.startswith(".") or (is_iss(text) and not is_link(text)):
        from .iss.reading import parse
    elif is_solo(text):
        from .solo import parse
    else:
        from .links import parse
    return parse(text)
