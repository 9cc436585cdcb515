"""SudokuPad's shorthand for JSON: short bare keys, single quotes, and nothing for `{}`."""

import json
import re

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


def unzip(text: str) -> str:
    """Plain JSON for zipped text. Text that is plain already comes back as it is.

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
