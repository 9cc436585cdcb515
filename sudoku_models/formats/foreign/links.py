"""Links that carry a puzzle, and their payloads pasted alone. Nothing is ever fetched."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import NoReturn
from urllib.parse import unquote

from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from ..json_values import as_table, json_values
from . import lzstring, puzzlink, sudokuwiki
from .detection import COMPACT, KEY_HOSTS, LINK, PAD_HOSTS, PAYLOAD, read_object
from .iss import reading as iss
from .sudokupad.compact import from_compact, unzip

_MAY_HOLD_SPACES = re.compile(r"^q=|(^|[=/])[a-z]{0,8}N[4-7]")
"""An ISS string may, and so may a payload, since some programs turn each + into a space."""
_REPAIR_EFFORT = 1_000_000
"""How many characters may be decoded in the search for lost slashes."""


def parse(text: str) -> Puzzle:
    """The puzzle inside a link. Words after it are left out, with a warning unless a comment."""
    whole = re.sub(r"\s(#|//)\s.*", "", text).strip()
    link, *words = whole.split(maxsplit=1) or [""]
    if not words:
        return _from_link(link)
    warning = f"the text after the link was left out: {excerpt(words[0])}"
    with suppress(InputError):
        if _MAY_HOLD_SPACES.search(re.split("[&?#]", link)[-1]):
            return _from_link(whole)
    return _from_link(link).with_warnings(warning)


def _from_link(written: str) -> Puzzle:
    link = written.strip("<>\"'")
    if not LINK.match(link):
        compact = COMPACT.fullmatch(link)
        return from_compact(compact[1]) if compact else _from_payload(link)
    address = link.split("://", 1)[-1]
    for pattern, read in _SITES:
        if found := re.match(pattern, address):
            return read(found[1])
    raise InputError(
        f"the link {excerpt(address)} is of no site that we know, and nothing is fetched. If it "
        "holds the cells of a classic puzzle, paste those alone"
    )


def _from_payload(written: str) -> Puzzle:
    # A link that has been through two programs may be percent-encoded twice.
    match = PAYLOAD.fullmatch(unquote(unquote(written)))
    if not match:
        raise InputError(f"the link is damaged or cut short: {excerpt(written)}")
    payload = match[2].replace(" ", "+")
    errors = []
    for guess in islice(_with_slashes_doubled(payload), 1 + _REPAIR_EFFORT // len(payload)):
        try:
            data, *others = [*json_values(unzip(lzstring.decompress(guess))), None]
        except InputError as error:
            errors.append(error)
            if "past the limit" in str(error):
                break
            continue
        if any(others) or not (puzzle := read_object(as_table(data))):
            raise InputError("the link holds no puzzle of SudokuMaker, f-puzzles or SudokuPad")
        return puzzle
    raise errors[0]


def _classic(cells: str) -> Puzzle:
    return Puzzle(givens=cells)


def _refuse_penpa(_: str) -> NoReturn:
    raise InputError(
        "this is a Penpa+ link, which holds a drawing and no rules, and cannot be read; set the "
        "puzzle in SudokuMaker or f-puzzles, or write it as a spec"
    )


def _refuse_key(_: str) -> NoReturn:
    raise InputError(
        "the link holds no puzzle, only a key to one on a server, and nothing is fetched. Open it, "
        "then paste the long link: one with f-puzzles.com/?load=, or a SudokuPad link with fpuz, "
        "scl or ctc after the slash"
    )


def _on(hosts: str) -> str:
    return rf"(?i:(?:[\w-]+\.)*(?:{hosts}))/"


_QUERY = r"[^?#]*\?(?:[^#]*?&)?"
_CELLS = r"([0-9.]{81})/?(?:[?&#]\S*)?$"
_PAD_ID = rf"{_on(PAD_HOSTS)}(?:sudoku/|{_QUERY}puzzleid=)?"
_SITES: list[tuple[str, Callable[[str], Puzzle]]] = [
    (r"([^?#]*/penpa|[^?#]*[?#]m=(?:edit|solve)&p=)", _refuse_penpa),
    (rf"({_on(r'sudokuwiki[.]org')}.*)", sudokuwiki.parse),
    (rf"{_PAD_ID}{_CELLS}", _classic),
    (rf"{_on(r'sudoku[.]coach')}\w\w/(?:play|solver)/{_CELLS}", _classic),
    (rf"{_on(r'sudokuexchange[.]com')}{_QUERY}s={_CELLS}", _classic),
    (rf"{_on(r'sudokuexchange[.]com')}{_QUERY}s=(\w{{16,80}})(?:&\S*)?$", from_compact),
    (rf"{_on(r'sigh[.]github[.]io')}{_QUERY}q={_CELLS}", _classic),
    (rf"({_QUERY}q=(?:\.|%2[Ee]).*)", iss.parse),
    (rf"{_QUERY}(?:load|puzzleid|puzzle)=((?:[a-z]{{3,8}})?N[^&?#]*)", _from_payload),
    (r"[^?#]*?/((?:fpuzzles|fpuz|scl|ctc)N[^&?#]*)", _from_payload),
    (rf"{_PAD_ID}scf([^&?#]+)", from_compact),
    (r"[^?#]*/p(?:\.html)?\?(\w+/.*|m\+.*)", puzzlink.parse),
    (rf"({_on(KEY_HOSTS)})", _refuse_key),
]
"""The first pattern that fits a link, less its `https://`, gives its group to its reader."""


def _with_slashes_doubled(payload: str) -> Iterator[str]:
    """Web servers collapse `//` in a path. These are the payloads that may have come to this."""
    slashes = [match.start() for match in re.finditer("/", payload)]
    for count in (0, 1, 2):
        for chosen in combinations(slashes, count):
            bounds = zip((0, *chosen), (*chosen, len(payload)), strict=True)
            yield "/".join(payload[start:end] for start, end in bounds)
