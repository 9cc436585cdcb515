"""Puzzles passed as Python objects: lists of rows, arrays, data frames and dictionaries."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..core.errors import InputError, excerpt
from ..core.puzzle import Puzzle
from ..core.sheets import frame_values, frame_with_headings, is_frame
from . import cages, nested, objects, readers
from .document import Document, Item
from .plain.lines import SHORTEST_FIELD


def read(source: Any, variant: Puzzle | None, format: str | None) -> Iterable[Item]:
    document = Document([], variant)
    if is_frame(source):
        is_grid = source.shape[0] == source.shape[1] > 3 and not (variant and variant.labels)
        if not is_grid or any(len(str(item)) >= SHORTEST_FIELD for item in frame_values(source)[0]):
            return readers.read(_frame_lines(source), variant, format)
        source = frame_values(source)
    if isinstance(source, Mapping) and all(isinstance(key, str) for key in source):
        return [objects.from_object(dict(source), document)]
    if isinstance(source, Mapping) and all(isinstance(key, int) for key in source):
        return cages.read(document.with_lines(f"{key}: {cells}" for key, cells in source.items()))
    if isinstance(source, list | tuple) or getattr(source, "shape", None):
        return nested.read_tree([nested.as_tree(source)], document)
    raise InputError(f"expected a name, a path or puzzle text, or rows, got {excerpt(source)}")


def _frame_lines(frame: Any) -> Iterator[str]:
    """A DataFrame as it would be saved, with a header only if its columns have names."""
    from .workbook import csv_lines

    has_names = any(isinstance(name, str) and not name.isdigit() for name in frame.columns)
    return csv_lines(frame_with_headings(frame) if has_names else frame_values(frame))
