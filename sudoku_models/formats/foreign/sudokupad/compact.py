"""SudokuPad's `scf`: a 9×9 whose every character is a cell and the blanks that follow it."""

import re
import string

from ....core.errors import InputError, excerpt
from ....core.puzzle import Puzzle
from ..setters import Keys

_ALPHABET = (string.digits + string.ascii_uppercase + string.ascii_lowercase)[:60]
_OPTION = re.compile(r"([ta])((?:[^*]|\*\*)*)\*?|(.)", re.DOTALL)
_RULES = {"x": "diagonal", "w": "windoku"}


def from_compact(text: str) -> Puzzle:
    """Read the grid, and the options that follow a star or the last cell.

    >>> from_compact("1L*xtA **").name
    'A *'
    """
    cells, options = "", text
    while options and options[0] != "*" and len(cells) < 81:
        if options[0] not in _ALPHABET:
            raise InputError(f"the link is damaged: it has {excerpt(options[0])} in its grid")
        blanks, digit = divmod(_ALPHABET.index(options[0]), 10)
        cells, options = cells + str(digit) + "0" * blanks, options[1:]
    keys: Keys = {"givens": cells.ljust(81, "0")[:81]}
    surplus, star, rest = options.partition("*")
    unknown, letters = surplus if star else "", ""
    for field, words, letter in _OPTION.findall(rest if star else surplus):
        if field == "t":
            keys["name"] = words.replace("**", "*")
        elif letter in _RULES:
            letters += letter
        else:
            unknown += letter.strip("*")
    if unknown:
        keys["warnings"] = [f"{excerpt(unknown)} in the link means nothing, and was left out"]
    return Puzzle(**keys, rules=[{"type": _RULES[letter]} for letter in sorted(set(letters))])
