"""A table of givens in the words of a variant's labels, such as a half-filled roster."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from .document import Document, Item
from .tables import csv_rows, delimiter_of, table_in


def claims(document: Document) -> bool:
    labels = document.variant.labels if document.variant else None
    if labels is None:
        return False
    words = {word.casefold() for word in (*labels.digits, *labels.rows, *labels.columns)}
    fields = (field for line in document.opening for field in re.split(r"[,;|\t]", line))
    written = {field.strip(' "').casefold() for field in fields}
    return any(len(word) > 1 and not word.isdigit() for word in words & written)


def read(document: Document) -> Iterator[Item]:
    if document.variant is None:
        raise InputError("a labelled table needs the spec that has its labels: --variant SPEC")
    grid, lines = document.variant.grid, list(document.stated())
    rows = [fields for _, fields in csv_rows(lines, delimiter_of(document.first))]
    # Where there are no headings, an empty row or column is no margin.
    is_whole = [len(row) for row in rows] == [grid.columns] * grid.rows
    yield document.variant.with_givens(rows if is_whole else table_in(lines))
