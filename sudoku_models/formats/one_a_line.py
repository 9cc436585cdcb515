"""Links or game IDs alone, where `--format` names them."""

from collections.abc import Callable, Iterator

from ..core.puzzle import Puzzle
from . import bare, links, objects, solo
from .document import Document, Item, each


def read_links(document: Document) -> Iterator[Item]:
    return _read(links.parse, document)


def read_links_or_json(document: Document) -> Iterator[Item]:
    return objects.read(document) if objects.claims(document) else read_links(document)


def read_solo(document: Document) -> Iterator[Item]:
    return _read(solo.parse, document)


def _read(parse: Callable[[str], Puzzle], document: Document) -> Iterator[Item]:
    return each("line", document.numbered(), lambda x: bare.under(document.variant, parse(x)))
