"""The table of readers. A new format is one module and one row here."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError, unknown_name
from ..core.puzzle import Puzzle
from ..core.wording import listed
from .document import Document, Item


class Reader(NamedTuple):
    """A format. Its functions take a `Document`, and are given by name to be imported late."""

    name: str
    claims: str | None
    """Whether an input is its own, judged without taking a line. None: it is never asked."""
    read: str
    """Gives the puzzles, with an error in the place of each bad one."""
    aliases: tuple[str, ...] = ()
    suffix: str = ""
    """An extension that settles the format, so that a broken file gets this reader's message."""
    start: str = ""
    """A pattern for a first line that only this format has, so that no reader need be asked."""
    gives_way_to: tuple[str, ...] = ()
    """Earlier rows, whose narrower formats' inputs also look like this one's."""


_CODE = ("dzn", "spec", "json", "iss", "list")
_PLAIN_TEXT = Reader(
    "text",
    None,
    "plain.scanner.read",
    ("txt", "csv", "tsv", "sdm", "xlsx"),
    start=r"https?://|[0-9.]{81}(?![\w.])",
)
"""Takes what no other reader claims: puzzle lines, grids, links and game IDs, in any mixture."""

READERS = (
    Reader("dzn", "dzn.claims", "dzn.read", ("minizinc",), ".dzn"),
    Reader("cages", "cages.claims", "cages.read", ("killer", "kenken")),
    Reader(
        "spec",
        "stated.claims_toml",
        "stated.read_toml",
        ("toml",),
        ".toml",
        start=r'format = \d+$|(name|description) = ".*"$',
        gives_way_to=("dzn", "cages"),
    ),
    Reader("json", "objects.claims", "objects.read", ("jsonl",), gives_way_to=("cages",)),
    Reader("iss", "stated.claims_iss", "stated.read_iss", start=r"\.[A-Za-z]*~"),
    Reader("sadman", "sadman.claims", "sadman.read"),
    Reader("opensudoku", "opensudoku.claims", "opensudoku.read", ("xml",)),
    Reader("list", "nested.claims", "nested.read", gives_way_to=("dzn", "cages", "spec", "json")),
    Reader("labelled", "labelled.claims", "labelled.read", gives_way_to=_CODE),
    Reader("records", "record_tables.claims", "record_tables.read", gives_way_to=_CODE),
    Reader("triples", "triples.claims", "triples.read", gives_way_to=_CODE),
    Reader(
        "bordered",
        "plain.bordered.claims",
        "plain.bordered.read",
        gives_way_to=(*_CODE, "cages", "labelled"),
    ),
    Reader("wrapped", "plain.wrapped.claims", "plain.wrapped.read"),
    Reader("line", None, "plain.scanner.read_lines", ("lines",)),
    Reader("grid", None, "plain.scanner.read_grids", ("ss", "sdk", "sdx")),
    Reader("link", None, "one_a_line.read_links", ("iss-link", "puzzlink", "sudokuwiki")),
    Reader(
        "fpuzzles",
        None,
        "one_a_line.read_links_or_json",
        ("sudokupad", "sudokumaker", "fpuzzles-json"),
    ),
    Reader("solo", None, "one_a_line.read_solo"),
    _PLAIN_TEXT,
)
_BY_NAME = {name: reader for reader in READERS for name in (reader.name, *reader.aliases)}
_BY_SUFFIX = {reader.suffix: reader for reader in READERS if reader.suffix}


def read(
    lines: Iterable[str], variant: Puzzle | None, format: str | None, path: Path | None = None
) -> Iterable[Item]:
    """The puzzles in some lines, by the reader that is named, or that a file's extension names."""
    document = Document(lines, variant, path.parent if path else None)
    reader = _BY_SUFFIX.get(path.suffix.lower()) if path else None
    if format is not None:
        reader = named(format)
    items: Iterable[Item] = _function((reader or _claimant(document)).read)(document)
    return items


def named(format: str) -> Reader:
    if reader := _BY_NAME.get(str(format).strip(" .").lower()):
        return reader
    aliases = {name: reader.name for name, reader in _BY_NAME.items()}
    raise unknown_name("format", format, (reader.name for reader in READERS), aliases)


def _claimant(document: Document) -> Reader:
    """The one reader whose input this is."""
    first = next(document.stated(), "")
    for reader in READERS:
        if reader.start and re.match(reader.start, first):
            return reader
    claiming: dict[str, Reader] = {}
    for reader in READERS:
        if (
            reader.claims
            and claiming.keys().isdisjoint(reader.gives_way_to)
            and _function(reader.claims)(document)
        ):
            claiming[reader.name] = reader
    if len(claiming) > 1:
        names = listed(list(map(repr, claiming)))
        raise InputError(f"it fits the formats {names}; say which with --format (format=)")
    if not claiming:
        from .lookalikes import refuse_lookalikes

        refuse_lookalikes(document)
    return next(iter(claiming.values()), _PLAIN_TEXT)


@cache
def _function(name: str) -> Callable[[Document], Any]:
    path, _, attribute = name.rpartition(".")
    module = import_module(f".{path}", __package__)
    function: Callable[[Document], Any] = getattr(module, attribute)
    return function
