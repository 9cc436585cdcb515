"""Links that carry a puzzle, and their payloads pasted alone. Nothing is ever fetched."""

import json
import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any
from urllib.parse import quote, unquote

from ..core.errors import InputError, excerpt, located
from ..core.puzzle import Puzzle
from . import fpuzzles, iss, lzstring, sudokupad
from .json_values import json_values

FPUZZLES = "https://www.f-puzzles.com/?load="
SUDOKUPAD = "https://sudokupad.app/fpuzzles"

_HOSTS = "f-puzzles.com|sudokupad.app|crackingthecryptic.com|sudokupad.svencodes.com|github.io"
_HOSTS += "|tinyurl.com|bit.ly|sudokuwiki.org|sudokuexchange.com|sudokumaker.app"
_LINK = re.compile(rf"""\s*[<"']?(https?://|([\w-]+\.){{0,3}}({_HOSTS})/)""", re.IGNORECASE)
# Every payload starts with N4 or N7, the code for an opening brace.
_PAYLOAD = re.compile(r"""\s*["']?(fpuzzles|fpuz|scl|ctc|)(N[4-7][\w+/=% $-]{12,})["']?\s*""")
_IN_LINK = re.compile(r"(?:[?&](?:load|puzzleid)=|/(?=fpuz|scl|ctc))((?:[a-z]{3,8})?N[^&?#]*)")
_PLAIN_GRID = re.compile(r"[=/#]([0-9.]{81})(?![\w.])")
_REPAIR_EFFORT = 1_000_000
"""How many characters may be decoded in the search for lost slashes."""

_SHORT_LINK = (
    "the link holds no puzzle, only a key to one on a server, and nothing is fetched. Open it, "
    "then paste the long link: one with f-puzzles.com/?load=, or a SudokuPad link with fpuz, "
    "scl or ctc after the slash"
)


def recognises(line: str) -> bool:
    """Whether a line is a link, or the packed part of one."""
    if _LINK.match(line):
        return True
    payload = _PAYLOAD.fullmatch(line)
    return bool(payload and re.search("[a-z]", payload[2][:12]) and " " not in payload[2][:12])


def parse(line: str) -> Puzzle:
    """The puzzle inside a link."""
    link = line.strip().strip("<>\"'")
    if not _LINK.match(link):
        return _from_payload(link)
    if re.search(r"[?&]q=", link):
        return iss.parse(link)
    if packed := _IN_LINK.search(link):
        return _from_payload(packed[1])
    if grid := _PLAIN_GRID.search(link):
        return Puzzle(givens=grid[1])
    if re.search(r"(/|puzzleid=)scf|sudokumaker", link):
        raise InputError(
            "this compact form cannot be read; export the puzzle to SudokuPad, and paste the long "
            "link with fpuz, scl or ctc after the slash"
        )
    raise InputError(_SHORT_LINK)


def _from_payload(written: str) -> Puzzle:
    # A link that has been through two programs may be percent-encoded twice.
    match = _PAYLOAD.fullmatch(unquote(unquote(written)))
    if match is None:
        raise InputError(f"the link is damaged or cut short: {excerpt(written)}")
    data = _unpacked(match[2].replace(" ", "+"))
    if match[1] in ("scl", "ctc") or (isinstance(data, dict) and sudokupad.recognises(data)):
        with located("SudokuPad"):
            return sudokupad.from_json(data)
    with located("f-puzzles"):
        return fpuzzles.from_json(data)


def _unpacked(payload: str) -> Any:
    try:
        return _decoded(payload)
    except InputError as error:
        if "past the limit" in str(error):
            raise
        for repaired in islice(_with_slashes_doubled(payload), _REPAIR_EFFORT // len(payload)):
            try:
                return _decoded(repaired)
            except InputError as other:
                if "past the limit" in str(other):
                    break
        raise


def _decoded(payload: str) -> Any:
    return next(json_values(sudokupad.unzip(lzstring.decompress(payload))), None)


def _with_slashes_doubled(payload: str) -> Iterator[str]:
    """Web servers collapse `//` in a path. These are the payloads that may have come to this."""
    slashes = [match.start() for match in re.finditer("/", payload)]
    for count in (1, 2):
        for chosen in combinations(slashes, count):
            bounds = zip((0, *chosen), (*chosen, len(payload)), strict=True)
            yield "/".join(payload[start:end] for start, end in bounds)


def fpuzzles_link(puzzle: Puzzle) -> str:
    return FPUZZLES + _packed(puzzle)


def sudokupad_link(puzzle: Puzzle) -> str:
    """A link with f-puzzles data inside, which keeps the rules as rules rather than drawings."""
    return SUDOKUPAD + quote(_packed(puzzle), safe="")


def _packed(puzzle: Puzzle) -> str:
    text = json.dumps(fpuzzles.to_json(puzzle), separators=(",", ":"), ensure_ascii=False)
    return lzstring.compress(text)
