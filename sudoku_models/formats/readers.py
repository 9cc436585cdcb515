"""The table of readers. A new format is one module and one row here."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, unknown_name
from ..core.puzzle import Puzzle
from ..core.wording import listed
from . import (
    bare,
    cages,
    dzn,
    labelled,
    links,
    nested,
    objects,
    opensudoku,
    record_tables,
    sadman,
    solo,
    stated,
    triples,
)
from .document import Document, Item, each
from .lookalikes import refuse_lookalikes
from .plain import bordered, scanner, wrapped


class Reader(NamedTuple):
    name: str
    claims: Callable[[Document], bool] | None
    """Whether an input is its own, judged without taking a line. None: it is only ever named."""
    read: Callable[[Document], Iterable[Item]]
    aliases: tuple[str, ...] = ()
    suffix: str = ""
    """An extension that settles the format, so that a broken file gets this reader's message."""
    gives_way_to: tuple[str, ...] = ()
    """Earlier rows, whose narrower formats' inputs also look like this one's."""


def _one_a_line(parse: Callable[[str], Puzzle], document: Document) -> Iterator[Item]:
    return each("line", document.numbered(), lambda x: bare.under(document.variant, parse(x)))


def _link_or_json(document: Document) -> Iterator[Item]:
    return (
        objects.read(document) if objects.claims(document) else _one_a_line(links.parse, document)
    )


_CODE = ("dzn", "spec", "json", "iss", "list")
_PLAIN_TEXT = Reader("text", None, scanner.read, ("txt", "csv", "tsv", "sdm", "xlsx"))
"""Takes what no other reader claims: puzzle lines, grids, links and game IDs, in any mixture."""

READERS = (
    Reader("dzn", dzn.claims, dzn.read, ("minizinc",), ".dzn"),
    Reader("cages", cages.claims, cages.read, ("killer", "kenken")),
    Reader("spec", stated.claims_toml, stated.read_toml, ("toml",), ".toml", ("dzn", "cages")),
    Reader("json", objects.claims, objects.read, ("jsonl",), gives_way_to=("cages",)),
    Reader("iss", stated.claims_iss, stated.read_iss),
    Reader("sadman", sadman.claims, sadman.read),
    Reader("opensudoku", opensudoku.claims, opensudoku.read, ("xml",)),
    Reader("list", nested.claims, nested.read, gives_way_to=("dzn", "cages", "spec", "json")),
    Reader("labelled", labelled.claims, labelled.read, gives_way_to=_CODE),
    Reader("records", record_tables.claims, record_tables.read, gives_way_to=_CODE),
    Reader("triples", triples.claims, triples.read, gives_way_to=_CODE),
    Reader("bordered", bordered.claims, bordered.read, gives_way_to=(*_CODE, "cages", "labelled")),
    Reader("wrapped", wrapped.claims, wrapped.read),
    Reader("line", None, partial(scanner.read, layout="line"), ("lines",)),
    Reader("grid", None, partial(scanner.read, layout="grid"), ("ss", "sdk", "sdx")),
    Reader("link", None, partial(_one_a_line, links.parse), ("iss-link", "puzzlink", "sudokuwiki")),
    Reader("fpuzzles", None, _link_or_json, ("sudokupad", "sudokumaker", "fpuzzles-json")),
    Reader("solo", None, partial(_one_a_line, solo.parse)),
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
    return (reader or _claimant(document)).read(document)


def named(format: str) -> Reader:
    if reader := _BY_NAME.get(str(format).strip(" .").lower()):
        return reader
    aliases = {name: reader.name for name, reader in _BY_NAME.items()}
    raise unknown_name("format", format, (reader.name for reader in READERS), aliases)


def _claimant(document: Document) -> Reader:
    """The one reader whose input this is."""
    claiming: dict[str, Reader] = {}
    for reader in READERS:
        if (
            reader.claims
            and claiming.keys().isdisjoint(reader.gives_way_to)
            and reader.claims(document)
        ):
            claiming[reader.name] = reader
    if len(claiming) > 1:
        names = listed(list(map(repr, claiming)))
        raise InputError(f"it fits the formats {names}; say which with --format (format=)")
    if not claiming:
        refuse_lookalikes(document)
    return next(iter(claiming.values()), _PLAIN_TEXT)
