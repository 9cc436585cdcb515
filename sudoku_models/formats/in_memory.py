"""Puzzles passed as Python objects: lists of rows, arrays, data frames and dictionaries."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..core.errors import InputError, excerpt
from ..core.puzzle import Puzzle
from ..core.sheets import frame_values, frame_with_headings, is_frame
from . import objects, readers
from .document import Document, Item
from .tables.delimited import csv_lines
from .text import cages, lists
from .text.tokens import SHORTEST_PUZZLE


def read(source: Any, variant: Puzzle | None, format: str | None) -> Iterable[Item]:
    if is_frame(source):
        if variant and variant.labels:
            return [variant.replace(givens=source)]
        frame, source = source, frame_values(source)
        is_square = len(frame.index) == len(frame.columns) > 3
        if not is_square or max(len(str(item)) for item in source[0]) >= SHORTEST_PUZZLE:
            has_names = any(isinstance(name, str) and not name.isdigit() for name in frame.columns)
            rows = frame_with_headings(frame) if has_names else source
            return readers.read(Document(csv_lines(rows), variant), format)
    if isinstance(source, Mapping) and all(isinstance(key, str) for key in source):
        return [objects.from_object(dict(source), Document([], variant))]
    if isinstance(source, Mapping) and all(isinstance(key, int) for key in source):
        return cages.read(Document([f"{key}: {cells}" for key, cells in source.items()], variant))
    if isinstance(source, list | tuple) or getattr(source, "shape", None):
        return lists.read_tree([lists.as_tree(source)], Document([], variant))
    raise InputError(f"expected a name, a path or puzzle text, or rows, got {excerpt(source)}")
