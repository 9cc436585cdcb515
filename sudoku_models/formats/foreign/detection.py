"""Whether an input looks like another program's puzzle, be it valid or not.

These tests stand apart from their readers, which most inputs then need not import.
"""

import re
from importlib import import_module
from typing import Any
from urllib.parse import unquote

from ...core.errors import located
from ...core.puzzle import Puzzle

PAD_HOSTS = r"sudokupad\.app|crackingthecryptic\.com|sudokupad\.svencodes\.com"
KEY_HOSTS = rf"{PAD_HOSTS}|f-puzzles\.com|tinyurl\.com|bit\.ly"
_HOSTS = rf"{KEY_HOSTS}|github\.io|sudokuwiki\.org|sudokuexchange\.com|sudokumaker\.app"
_HOSTS += r"|sudoku\.coach|puzz\.link|pzv\.jp"
LINK = re.compile(rf"""\s*[<"']?(https?://|([\w-]+\.){{0,3}}({_HOSTS})/)""", re.IGNORECASE)
# Every payload starts with N4 or N7, the code for an opening brace.
PAYLOAD = re.compile(r"""\s*["']?(fpuzzles|fpuz|scl|ctc|)(N[4-7][\w+/=% $-]{12,})["']?\s*""")
COMPACT = re.compile(r"""\s*["']?scf(?=.*[A-Z])([0-9A-Za-x]{14,}(?:\*.*?)?)["']?\s*""")
_ISS_LINK = re.compile(r"[^\s?=]*\?(?:[^\s#]*?&)?q=([^&#]*)")
# A classic puzzle may start with a dot too, but it has no tilde and no word of mixed case.
_ISS_START = re.compile(r"\.(?:[A-Za-z]*~|[A-Z][a-z]{2}|NoBoxes|Or\.)")
_SOLO_START = re.compile(
    r"""[\s"]*\d\d?(x\d|[jk])\w*(#\d{6}|:\w*(_|[a-z]\d[a-z]|[a-z],|[a-z]$))""", re.IGNORECASE
)


def is_link(line: str) -> bool:
    """Whether a line is a link, or the packed part of one."""
    if LINK.match(line) or COMPACT.fullmatch(line):
        return True
    payload = PAYLOAD.fullmatch(line)
    return bool(payload and re.search("[a-z]", payload[2][:12]) and " " not in payload[2][:12])


def iss_payload(text: str) -> str:
    """An ISS string itself, out of its link if it has one, and without whitespace."""
    text = "".join(text.split()).strip("\ufeff<>\"'")
    if found := _ISS_LINK.match(text):
        return "".join(unquote(found[1].replace("+", " ")).split())
    return unquote(text) if "~" not in text else text


def is_iss(text: str) -> bool:
    """Whether `text` is meant as an ISS string or link.

    >>> is_iss(".AntiKnight.~R1C1_5"), is_iss(".2.4..1.")
    (True, False)
    """
    return bool(_ISS_START.match(iss_payload(text[:2000])))


def is_solo(line: str) -> bool:
    return bool(_SOLO_START.match(line))


def is_encoded(line: str) -> bool:
    """Whether a line is any of the three."""
    return is_iss(line) or is_link(line) or is_solo(line)


def _author(keys: dict[str, Any]) -> str | None:
    """The program that lays out its JSON in this way."""
    if "formatversion" in keys and isinstance(keys.get("puzzle", keys.get("sudoku")), dict):
        return "SudokuMaker"
    if isinstance(rows := keys.get("grid"), list):
        cells = (cell for row in rows if isinstance(row, list) for cell in row)
        if not rows or dict in map(type, cells):
            return "f-puzzles"
    elif "grid" in keys and "size" in keys:
        return "f-puzzles"
    return "SudokuPad" if "cells" in keys else None


def read_object(data: dict[str, Any]) -> Puzzle | None:
    """The puzzle in the JSON of SudokuMaker, f-puzzles or SudokuPad. None for any other object."""
    if not (author := _author({key.lower(): value for key, value in data.items()})):
        return None
    reader = import_module(f".{author.lower().replace('-', '')}.reader", __package__)
    with located(author):
        puzzle: Puzzle = reader.from_json(data)
    return puzzle
