"""Tables with headings, as they come from data frames, CSV files and workbooks."""

import re
from collections.abc import Callable, Iterator
from itertools import compress
from typing import Any, NamedTuple

from .cells import Cell, as_cell, in_order
from .errors import InputError, excerpt
from .naming import Naming, as_label
from .numbers import is_number

Rows = list[list[Any]]


class Sheet(NamedTuple):
    """A grid as a table: its rows' and columns' labels, and None for a blank or a hole."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: list[list[str | int | None]]


def is_frame(value: object) -> bool:
    """Whether it is a pandas DataFrame, found out without loading pandas."""
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def is_blank(item: object) -> bool:
    """Whether it is empty, or is how NumPy or pandas holds a blank."""
    return item is None or str(item).strip() in ("", "nan", "<NA>")


def as_field(item: object) -> str:
    """An item as a CSV file would hold it, in which a number may be a label."""
    return "" if is_blank(item) else as_label(item)


def is_numbered(axis: Any) -> bool:
    """Whether a frame's index or columns are just pandas' own 0, 1, 2 and so on."""
    return list(axis) == list(range(len(axis)))


def frame_values(frame: Any) -> Rows:
    rows: Rows = frame.to_numpy(dtype=object, na_value=None).tolist()
    return rows


def frame_with_headings(frame: Any) -> Rows:
    """Its rows as a file would hold them. An index that only numbers them is left out."""
    rows = [list(map(_heading, frame.columns)), *frame_values(frame)]
    if frame.index.dtype.kind in "iu" and frame.index.name is None:
        return rows
    return [[_heading(label), *row] for label, row in zip(["", *frame.index], rows, strict=True)]


def _heading(label: object) -> str:
    """A label in several levels names a row and a column."""
    return ":".join(map(as_label, label if isinstance(label, tuple) else [label]))


def _rectangle(table: object) -> Rows:
    """The rows of a frame or of a list of equally long lists. Anything else has none."""
    rows: Any = frame_with_headings(table) if is_frame(table) else table
    is_lists = isinstance(rows, list) and all(isinstance(row, list) and row for row in rows)
    return rows if is_lists and len(set(map(len, rows))) == 1 else []


def without_remarks(table: object, naming: Naming, warnings: list[str]) -> object:
    """Leave out, with a warning, each row or column headed as remarks or with only other words."""

    def is_known(item: object) -> bool:
        if not isinstance(item, str) or is_number(item) or re.match(r"(?i).*r\d+c\d", item):
            return True
        return naming.digit(item) is not None or naming.names_line(item) or any(naming.places(item))

    def is_kept(line: Any) -> bool:
        written = [item for item in line if not is_blank(item)]
        is_remarks = re.fullmatch(r"(?i)(remark|note|comment)s?", str(line[0]).strip())
        is_data = any(map(is_known, written[:1] if is_remarks else written))
        if is_data or not re.search(r"[^\W\d]{3}", str(written)):
            return True
        warnings.append(
            f"a table's remarks were not read: {excerpt(', '.join(map(as_label, written)), 90)}"
        )
        return False

    if not (rows := _rectangle(table)):
        return table
    kept = [rows[0], *filter(is_kept, rows[1:])]
    columns = list(map(is_kept, zip(*kept, strict=True)))
    return table if all(columns) and kept == rows else [[*compress(row, columns)] for row in kept]


def crossings(rows: Rows, is_label: Callable[[Any], bool]) -> Iterator[tuple[Any, Any, Any]]:
    """Each item of a table, after its row's label, in whichever column that is, and its heading."""
    columns = [each for each in zip(*rows, strict=True) if not all(map(is_blank, each))]
    columns.sort(key=lambda column: not all(map(is_label, column[1:])))
    for heading, *items in columns[1:]:
        for label, item in zip(columns[0][1:], items, strict=True):
            yield label, heading, item


def by_headings(table: object, naming: Naming) -> dict[Cell, Any] | None:
    """The items of a table that is headed by rows and columns, either way round; else None."""
    rows = _rectangle(table)
    if not rows or not _is_headed(table, rows, naming):
        return None
    found: dict[Cell, Any] = {}
    with naming.in_force():
        for label, heading, item in crossings(rows, naming.names_line):
            if is_blank(item):
                continue
            if (cell := as_cell(f"{label}:{heading}")) in found:
                raise InputError(f"{label}:{heading} is listed twice")
            found[cell] = item
    return found


def in_rows(table: Any, naming: Naming | None, blank: object) -> Any:
    """A table's items in the grid's order, with no headings. Other values pass through."""
    if naming is not None and (headed := by_headings(table, naming)) is not None:
        rows, columns = naming.rows.every, naming.columns.every
        return [[headed.get(Cell(row, column), blank) for column in columns] for row in rows]
    return frame_values(table) if is_frame(table) else in_order(table)


def _is_headed(table: Any, rows: Rows, naming: Naming) -> bool:
    edges = [*rows[0][1:], *(row[0] for row in rows[1:])]
    if is_frame(table):
        axes = [axis for axis in (table.index, table.columns) if not is_numbered(axis)]
        if any(naming.names_line(label) for axis in axes for label in axis):
            return True
    elif all(map(naming.names_line, edges)):
        shape = len(rows), len(rows[0])
        if min(shape) > 1 and shape != (len(naming.rows.every), len(naming.columns.every)):
            return True
    # A number or a single letter could as well be the contents of a cell.
    return any(naming.names_line(x) for x in edges if len(as_label(x)) > 1 and not is_number(x))
