"""SudokuPad's two short forms: `scf`, and its shorthand for JSON."""

import json
import re
import string
from urllib.parse import unquote

from ....core.errors import InputError, excerpt
from ....core.puzzle import Puzzle
from ..setters import Keys

_ALPHABET = (string.digits + string.ascii_uppercase + string.ascii_lowercase)[:60]
_OPTION = re.compile(r"([ta])((?:[^*]|\*\*)*)\*?|(.)", re.DOTALL)
_RULES = {"x": "diagonal", "w": "windoku"}
_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "cs": "cellSize",
    "ct": "center",
    "d": "duration",
    "d2": "d",
    "fs": "fontSize",
    "h": "height",
    "hl": "headLength",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "w": "width",
    "wp": "wayPoints",
}
_WORDS = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
_TOKEN = re.compile(
    r"""'(?P<quoted>(?:[^'\\]|\\.)*+)'?
      | (?<=[{,])(?P<key>\w++)(?=:)
      | (?<=:)(?P<word>[tf]|\#[0F]|[0-9a-fA-F]{6})(?=[,}\]])
      | (?P<empty>\[(?=,)|,(?=[,\]]))""",
    re.VERBOSE | re.DOTALL,
)


def from_compact(text: str) -> Puzzle:
    """Read a 9×9 whose every character is a cell and the blanks that follow it.

    Options follow a star or the last cell.

    >>> from_compact("1L*xtA **").name
    'A *'
    """
    cells, options = "", unquote(text)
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


def unzip(text: str) -> str:
    """Plain JSON for text that may have short bare keys, single quotes, and nothing for `{}`.

    >>> unzip("{ce:[[,{v:3},]],te:'it\\\\'s',r:t}")
    '{"cells":[[{},{"value":3},{}]],"text":"it\\'s","rounded":true}'
    """
    return text if re.match(r'\s*\{\s*"', text) else _TOKEN.sub(_expanded, text)


def _expanded(token: re.Match[str]) -> str:
    if token["key"]:
        return json.dumps(_KEYS.get(token["key"], token["key"]))
    if token["word"]:
        return _WORDS.get(token["word"], f'"#{token["word"]}"')
    if token["empty"]:
        return token["empty"] + "{}"
    # Zipping turns an escaped double quote into an escaped single one too; either is harmless.
    inside = re.sub(r'\\.|"', lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), token["quoted"])
    return f'"{inside}"'
