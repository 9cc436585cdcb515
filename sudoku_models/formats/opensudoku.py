"""OpenSudoku's XML: one `<game data="...">` a puzzle."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from . import bare
from .document import Document, Item, each

_XML = r"(?i)\s*<(\?xml|!|opensudoku|html|\w+\s*>\s*(<|$)|\w+\s+[\w:]+=)"


def claims(document: Document) -> bool:
    return bool(re.match(_XML, document.first.text))


def read(document: Document) -> Iterator[Item]:
    """The games of a collection or a backup. Entities are refused, never expanded."""
    from defusedxml import DefusedXmlException, ElementTree

    document.skip_titles()
    try:
        root = ElementTree.fromstring(document.text().strip())
    except DefusedXmlException:
        raise InputError("the XML declares entities, which are not expanded") from None
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML: {error}") from None
    if not (written := [game.get("data", "").strip() for game in root.iterfind(".//{*}game")]):
        raise InputError("the XML has no <game> element, so it is not an OpenSudoku file")
    return each("game", enumerate(written, 1), lambda data: _game(data, document.variant))


def _game(data: str, variant: Puzzle | None) -> Puzzle:
    if not data.startswith("version"):
        return bare.from_cells("".join(data.split()), variant)
    # A saved game has `digit|notes|editable|` for each cell, after its version.
    fields = data.split(None, 2)[-1].rstrip("|").split("|")
    step = len(fields) // 81
    if step < 3 or len(fields) % 81:
        raise InputError("the saved game does not have 81 cells")
    cells = list(zip(fields[::step], fields[step - 1 :: step], strict=True))
    givens = [digit if editable == "0" else "." for digit, editable in cells]
    return bare.from_cells(givens, variant).replace(entries=[fields[::step]])
