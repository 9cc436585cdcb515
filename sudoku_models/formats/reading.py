"""From whatever a user passes to puzzles."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from ..core.errors import InputError, excerpt, located, unknown_name
from ..core.files import require_not_output
from ..core.puzzle import Puzzle
from . import bare, foreign, maps, readers, spec
from .decoding import text_lines
from .document import Document, Item, open_document, puzzle_or_raise
from .shipped import variant_names, variant_path
from .text.lines import read_common
from .text.tokens import Line

Source = str | os.PathLike[str] | Puzzle | Iterable[Any]
"""A variant's name, a path, `-` for standard input, puzzle text, a link, a puzzle, or its rows:
as lists, a NumPy array or a DataFrame."""

_LONGEST_PATH = 4096
_FILE_NAME = r".*[^\W_]\.[A-Za-z][A-Za-z0-9]{1,9}|(~|\.{0,2})/.*[a-z]{2}.*"
_TELLING_SUFFIXES = (".toml", ".dzn", ".pls")
"""These settle the format, so that a broken file gets its own reader's message."""


def read(
    source: Source, *, variant: Source | None = None, format: str | None = None
) -> Iterator[Puzzle | InputError]:
    """Stream the puzzles of `source` in order, with an error in the place of each bad one.

    `variant` supplies the grid and rules for bare givens, and `format` names the reader where it
    should not be detected. A fault of the input as a whole, such as a missing file or a bad spec,
    is raised rather than yielded.
    """
    if format is not None:
        readers.named(format)  # a wrong name is refused even where the source needs no reader
    base = None if variant is None else _empty_variant(variant)
    if isinstance(source, Puzzle):
        yield bare.under(base, source)
    elif not isinstance(source, str | os.PathLike):
        from . import in_memory

        yield from in_memory.read(source, base, format)
    elif isinstance(source, str) and (known := _without_detection(source, base, format)):
        yield known
    elif source == "-":
        yield from _from_file(None, "standard input", base, format)
    elif path := _path(source):
        suffix = path.suffix if path.suffix.lower() in _TELLING_SUFFIXES else None
        yield from _from_file(path, os.fspath(source), base, format or suffix)
    else:
        for item in readers.read(Document(text_lines(text := str(source)), base), format):
            is_placed = isinstance(item, InputError) and "\n" not in text.strip()
            yield InputError(str(item).removeprefix("line 1: ")) if is_placed else item


def load_all(
    source: Source, *, variant: Source | None = None, format: str | None = None
) -> Iterator[Puzzle]:
    """Stream the puzzles of `source` in order, raising `InputError` at a bad one."""
    return map(puzzle_or_raise, read(source, variant=variant, format=format))


def load(source: Source, *, variant: Source | None = None, format: str | None = None) -> Puzzle:
    """The one puzzle in a variant's name, a path, puzzle text, a self-contained link, or rows.

    >>> load([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]).givens
    Filling('1.....2..3.....4')
    """
    if variant is format is None:
        known = _without_detection(source, None, None) if isinstance(source, str) else source
        if isinstance(known, Puzzle):
            return known
    first, *others = islice(load_all(source, variant=variant, format=format), 2)
    if others:
        raise InputError(
            "the input holds several puzzles, where one is needed; in Python, use load_all"
        )
    return first


def as_sources(value: Source | Iterable[Source]) -> Iterable[Source]:
    """For a function that takes one source or several. A list of rows is one."""
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) > 1:
        return [value]
    items = list(value) if isinstance(value, list | tuple) else []
    is_rows = items and all(
        isinstance(x, list | tuple) or getattr(x, "ndim", 0) == 1 for x in items
    )
    return [value] if is_rows else value


def dump(puzzle: Source) -> str:
    """The puzzle as a TOML spec, which `load` reads back as an equal puzzle."""
    return spec.dump(load(puzzle))


def _without_detection(text: str, variant: Puzzle | None, format: str | None) -> Puzzle | None:
    """A classic line, an ISS string or a shipped variant, which are common and should be quick."""
    if format is None and "\n" not in text:
        if puzzle := read_common(text, variant):
            return puzzle
        if re.match(r"\.[A-Za-z]*~", text):
            return bare.under(variant, foreign.read_text(text))
    if path := variant_path(text):
        require_not_output(path, path)
        return bare.under(variant, spec.parse_spec(path.read_text("utf-8"), path.parent))
    return None


def _empty_variant(variant: Source) -> Puzzle:
    """A variant without its example's digits, or the title that went with them."""
    with located("variant"):
        example = load(variant)
        written = str(example.givens)
        is_full = written.count(".") <= example.grid.rows + 1
        if is_full and not example.rules and bare.has_clash(example):  # a map drawn in digits
            return maps.with_map("", written.replace(".", "0"), None)
    name = "" if example.givens else example.name
    return example.replace(name=name, givens="", entries="", candidates=())


def _path(source: str | os.PathLike[str]) -> Path | None:
    """The file that `source` names, or None if it is puzzle text."""
    text = os.fspath(source)
    if "\n" in text or len(text) > _LONGEST_PATH or not text.strip():
        return None
    # Unlike Path's, these functions do not raise on text that could not be a path.
    expanded = os.path.expanduser(text) if text.startswith("~/") else text  # noqa: PTH111
    if (os.path.exists(expanded) and text.strip("./")) or text in (".", ".."):  # noqa: PTH110
        return Path(expanded)
    if not isinstance(source, str) or _is_name(text):
        raise _not_found(text)
    return None


def _is_name(text: str) -> bool:
    if (line := Line(text)).is_foreign:
        return False
    if re.fullmatch(_FILE_NAME, text) and not re.search(r"=|\.\.[^/]|\d{30}", text):
        return True
    is_code = re.search(r"=|^\s*[\[({<]|\d\)", text)
    has_grid = Line(text.replace("/", "")).is_whole_puzzle
    return not is_code and not has_grid and (text.isalpha() or line.is_words)


def _not_found(text: str) -> InputError:
    path, beside = Path(text), []
    with suppress(OSError, ValueError):
        beside = [entry.name for entry in islice(path.parent.iterdir(), 2000)]
    if close := get_close_matches(path.name[:100], beside, n=1, cutoff=0.8):
        advice = f"; did you mean {str(path.with_name(close[0]))!r}?"
    elif path.stem == text:
        return unknown_name("variant or file", text, variant_names())
    else:
        advice = f"; did you mean the variant {path.stem!r}?" if variant_path(path.stem) else ""
    return InputError(f"no such file: {excerpt(text, 200)}{advice}")


def _from_file(
    path: Path | None, place: str, variant: Puzzle | None, format: str | None
) -> Iterator[Item]:
    def in_file(error: InputError) -> InputError:
        joint = "," if re.match(r"(line|game|grid|object) \d+:", str(error)) else ":"
        return InputError(f"{place}{joint} {error}")

    try:
        with open_document(path, variant) as document:
            for item in readers.read(document, format):
                yield item if isinstance(item, Puzzle) else in_file(item)
    except InputError as error:
        raise in_file(error) from None
