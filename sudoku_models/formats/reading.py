"""From whatever a user passes to puzzles."""

import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ..core.errors import InputError, excerpt, located, unknown_name
from ..core.files import require_not_output
from ..core.puzzle import Puzzle
from . import bare, maps, readers, spec
from .decoding import file_lines, stream_lines, text_lines
from .document import Item
from .leftovers import warned
from .looks import is_encoded
from .plain.lines import holds_puzzle
from .plain.rows import is_title
from .shipped import variant_names, variant_path

Source = str | os.PathLike[str] | Puzzle | Iterable[Any]
"""A variant's name, a path, `-` for standard input, puzzle text, a link, a puzzle, or its rows:
as lists, a NumPy array or a DataFrame."""

_LONGEST_PATH = 4096
_CLASSIC_LINE = re.compile(r"(?=.*\.)[1-9.]{81}|(?=([1-9]*+0){21})[0-9]{81}")
_FILE_NAME = re.compile(r".*[^\W_]\.[A-Za-z][A-Za-z0-9]{1,9}|(~|\.{0,2})/.*[a-z]{2}.*")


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

        yield from _at_least_one(in_memory.read(source, base, format), "the input holds no puzzle")
    elif isinstance(source, str) and (known := _undetected(source, base, format)):
        yield known
    elif source == "-":
        yield from _from_file("standard input", _standard_input, None, base, format)
    elif path := _path(source):
        yield from _from_file(os.fspath(source), partial(file_lines, path), path, base, format)
    else:
        yield from _from_text(str(source), base, format)


def load_all(
    source: Source, *, variant: Source | None = None, format: str | None = None
) -> Iterator[Puzzle]:
    """Stream the puzzles of `source` in order, raising `InputError` at a bad one."""
    for item in read(source, variant=variant, format=format):
        if isinstance(item, InputError):
            raise item
        yield item


def load(source: Source, *, variant: Source | None = None, format: str | None = None) -> Puzzle:
    """The one puzzle in a variant's name, a path, puzzle text, a self-contained link, or rows.

    >>> load([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]).givens
    Filling('1.....2..3.....4')
    """
    if variant is None and format is None:
        if isinstance(source, Puzzle):
            return source
        if isinstance(source, str) and (known := _undetected(source, None, None)):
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


def _undetected(text: str, variant: Puzzle | None, format: str | None) -> Puzzle | None:
    """A shipped variant or a classic line, which are so common that they skip detection."""
    if variant is None and format is None and _CLASSIC_LINE.fullmatch(text):
        return bare.frame(len(text), None).with_givens(text)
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
            return maps.with_map(None, written.replace(".", "0"), None)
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
    if is_encoded(text):
        return False
    if re.search(r"=|^\s*[\[({<]|\d\)", text) and not _FILE_NAME.fullmatch(text):
        return False
    if _FILE_NAME.fullmatch(text) and not re.search(r"=|\.\.[^/]|\d{30}", text):
        return True
    return not holds_puzzle(text.replace("/", "")) and (text.isalpha() or is_title(text))


def _not_found(text: str) -> InputError:
    path = Path(text)
    try:
        beside = [entry.name for entry in islice(path.parent.iterdir(), 2000)]
    except (OSError, ValueError):
        beside = []
    close = get_close_matches(path.name[:100], beside, n=1, cutoff=0.8)
    if not close and not path.suffix and len(path.parts) == 1:
        return unknown_name("variant or file", text, variant_names())
    if close:
        advice = f"; did you mean {str(path.with_name(close[0]))!r}?"
    else:
        advice = f"; did you mean the variant {path.stem!r}?" if variant_path(path.stem) else ""
    return InputError(f"no such file: {excerpt(text, 200)}{advice}")


def _standard_input(doubts: list[str]) -> Generator[str, None, None]:
    if sys.stdin is None:
        raise InputError("it is closed")
    require_not_output(sys.stdin, "the file on standard input")
    yield from stream_lines(getattr(sys.stdin, "buffer", sys.stdin), doubts)


def _at_least_one(items: Iterable[Item], complaint: str) -> Iterator[Item]:
    item = None
    for item in items:
        yield item
    if item is None:
        raise InputError(complaint)


def _from_file(
    place: str,
    open_lines: Callable[[list[str]], Generator[str, None, None]],
    path: Path | None,
    variant: Puzzle | None,
    format: str | None,
) -> Iterator[Item]:
    doubts: list[str] = []
    try:
        with closing(open_lines(doubts)) as lines:
            items = readers.read(lines, variant, format, path)
            for item in _at_least_one(items, "there is no puzzle in it"):
                yield warned(item, *doubts) if isinstance(item, Puzzle) else _at(place, item)
    except InputError as error:
        raise _at(place, error) from None


def _at(place: str, error: InputError) -> InputError:
    joint = "," if re.match(r"(line|game|grid|object) \d+:", str(error)) else ":"
    return InputError(f"{place}{joint} {error}")


def _from_text(text: str, variant: Puzzle | None, format: str | None) -> Iterator[Item]:
    items = readers.read(text_lines(text), variant, format)
    for item in _at_least_one(items, "the input holds no puzzle"):
        if isinstance(item, InputError) and "\n" not in text.strip():
            item = InputError(str(item).removeprefix("line 1: "))
        yield item
