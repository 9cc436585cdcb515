"""OpenSudoku's XML: one `<game data="...">` a puzzle."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from . import bare
from .document import Document, Item, each

_XML = re.compile(r"\s*<(\?xml|!|opensudoku|html|\w+\s*>\s*(<|$)|\w+\s+[\w:]+=)", re.IGNORECASE)


def claims(document: Document) -> bool:
    return bool(_XML.match(document.first[:200]))


def read(document: Document) -> Iterator[Item]:
    """The games of a collection or a backup. Entities are refused, never expanded."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(document.text().strip())
    except DefusedXmlException:
        raise InputError("the XML declares entities, which are not expanded") from None
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML: {error}") from None
    games = [node for node in root.iter() if node.tag.rpartition("}")[2].lower() == "game"]
    if not games:
        raise InputError("the XML has no <game> element, so it is not an OpenSudoku file")
    attributes = ({key.lower(): value for key, value in game.attrib.items()} for game in games)
    written = (keys.get("data", "").strip() for keys in attributes)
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
