"""A table of givens in the words of a variant's labels, such as a half-filled roster."""

from collections.abc import Iterator

from ...core.errors import InputError
from ...core.sheets import as_field
from ..document import Document, Item
from .reader import read_table


def claims(document: Document) -> bool:
    if not (document.variant and document.variant.labels):
        return False
    naming = document.variant.grid.naming
    fields = (field for line in document.opening for field in line.fields)
    words = (field for field in fields if len(field) > 1 and not field.isdigit())
    return any(naming.names_line(word) or naming.digit(word) is not None for word in words)


def read(document: Document) -> Iterator[Item]:
    if (variant := document.variant) is None:
        raise InputError("a labelled table needs the spec that has its labels: --variant SPEC")
    rows = [list(map(as_field, row)) for row in read_table(document, variant.grid)]
    yield variant.replace(givens=rows)
