"""The table of readers. A new format is one module and one row here."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..core.errors import InputError, unknown_name
from ..core.puzzle import Puzzle
from .document import Document, Item

READERS = {
    "dzn minizinc": "dzn",
    "pls": "pls",
    "cages killer kenken": "text.cages",
    "spec toml": "spec",
    "json jsonl": "objects",
    "iss": "text.iss",
    "sadman": "sadman",
    "opensudoku xml": "opensudoku",
    "records": "tables.records",
    "list": "text.lists",
    "labelled": "tables.labelled",
    "triples": "text.triples",
    "bordered": "text.bordered",
    "wrapped": "text.wrapped",
    "text txt csv tsv sdm xlsx line lines grid ss sdk sdx link iss-link puzzlink sudokuwiki solo": (
        "text.scanner"
    ),
}
"""A format's names and its module, which is imported when it is first asked.

The module has `claims(document)`, which takes no line, and `read(document)`. The first to claim an
input reads it, so a narrow format stands above one that its inputs also look like.
"""

_BY_NAME = {name: module for names, module in READERS.items() for name in names.split()}
_BY_NAME |= dict.fromkeys(("fpuzzles", "sudokupad", "sudokumaker", "fpuzzles-json"), "")
_SURE_STARTS = {
    r"https?://|[0-9.]{81}(?![\w.])|[0-9.]{36} \w{36}$": "text.scanner",
    r'format = \d+$|(name|description) = ".*"$': "spec",
}
"""First lines that settle the format, so that no other reader need be imported and asked."""


def read(document: Document, format: str | None) -> Iterator[Item]:
    """The puzzles of an input, by the reader that is named or else by the one that claims it."""
    document.format = str(format or "").strip(" .").lower()
    item = None
    for item in _module((format and named(format)) or _claimant(document)).read(document):
        is_bare = not document.warnings or not isinstance(item, Puzzle)
        yield item if is_bare else item.with_warnings(*document.warnings)
    if item is None:
        raise InputError(
            "there is no puzzle in it" if document.folder else "the input holds no puzzle"
        )


def named(format: str) -> str:
    """The reader that goes by a name. It is empty for a program that has both links and JSON."""
    if (name := str(format).strip(" .").lower()) not in _BY_NAME:
        raise unknown_name("format", format, _BY_NAME)
    return _BY_NAME[name]


def _claimant(document: Document) -> str:
    first = next(document.stated(), None)
    for start, module in _SURE_STARTS.items():
        if first and re.match(start, first.raw):
            return module
    return next(module for module in READERS.values() if _module(module).claims(document))


def _module(name: str) -> Any:
    return import_module(f".{name}", __package__)
