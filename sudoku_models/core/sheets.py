"""Tables with headings, as they come from data frames, CSV files and workbooks."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .cells import Cell, as_cell, in_order
from .errors import InputError
from .naming import Naming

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


def is_numbered(axis: Any) -> bool:
    """Whether a frame's index or columns are just pandas' own 0, 1, 2 and so on."""
    return list(axis) == list(range(len(axis)))


def frame_values(frame: Any) -> Rows:
    rows: Rows = frame.to_numpy(dtype=object, na_value=None).tolist()
    return rows


def frame_with_headings(frame: Any) -> Rows:
    """Its rows as a file would hold them. An index that only numbers them is left out."""
    heading, values = [_joined(label) for label in frame.columns], frame_values(frame)
    if frame.index.dtype.kind in "iu" and frame.index.name is None:
        return [heading, *values]
    labelled = ([_joined(label), *row] for label, row in zip(frame.index, values, strict=True))
    return [["", *heading], *labelled]


def _joined(label: object) -> object:
    """A label in several levels names a row and a column."""
    return ":".join(map(str, label)) if isinstance(label, tuple) else label


def with_labels_first(rows: Rows, is_label: Callable[[Any], bool]) -> Rows:
    """A headed table without its empty columns, and with its column of labels moved to the left."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} items, expected {len(rows[0])}")
    columns = [list(each) for each in zip(*rows, strict=True) if not all(map(is_blank, each))]
    columns.sort(key=lambda column: not all(map(is_label, column[1:])))
    return [list(row) for row in zip(*columns, strict=True)]


def crossings(rows: Rows) -> Iterator[tuple[Any, Any, Any]]:
    """Each item of a table, after the label to its left and the heading above it."""
    for label, *items in rows[1:]:
        for heading, item in zip(rows[0][1:], items, strict=True):
            yield label, heading, item


def by_headings(table: object, naming: Naming) -> dict[Cell, Any] | None:
    """The items of a table that is headed by rows and columns, either way round; else None."""
    rows = frame_with_headings(table) if is_frame(table) else table
    if not isinstance(rows, list) or not all(isinstance(row, list) and row for row in rows):
        return None
    if not rows or not _is_headed(table, rows, naming):
        return None
    found: dict[Cell, Any] = {}
    with naming.in_force():
        for label, heading, item in crossings(with_labels_first(rows, naming.names_line)):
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
    elif len(rows) > 1 and all(map(naming.names_line, edges)):
        shape = len(naming.rows.every), len(naming.columns.every)
        if len(rows[0]) > 1 and (len(rows), len(rows[0])) != shape:
            return True
    # A number or a single letter could as well be the contents of a cell.
    texts = [item.strip() for item in edges if isinstance(item, str)]
    return any(naming.names_line(text) for text in texts if len(text) > 1 and not text.isdigit())
