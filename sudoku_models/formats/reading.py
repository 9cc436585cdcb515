"""From whatever a user passes to puzzles."""

import os
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from ..core.errors import InputError, excerpt, located, unknown_name
from ..core.files import require_not_output
from ..core.puzzle import Puzzle
from . import bare, links, solo
from .decoding import stream_lines, text_lines
from .detection import read_lines, reader_for
from .plain.lines import LineReader
from .plain.rows import is_title, split_row
from .shipped import variant_names, variant_path

Source = str | os.PathLike[str] | Puzzle
"""A variant's name, a path, `-` for standard input, puzzle text, a link, or a puzzle."""

_LONGEST_PATH = 4096
_CLASSIC_LINE = re.compile(r"(?=.*[.0])[0-9.]{81}|(?=.*\.)[1-9A-G.]{256}")
"""Lines so common that they skip detection."""
_FILE_NAME = re.compile(r".*[^\W_]\.[A-Za-z][A-Za-z0-9]{1,9}|(~|\.{0,2})/.*[a-z]{2}.*")


def read(
    source: Source, *, variant: Source | None = None, format: str | None = None
) -> Iterator[Puzzle | InputError]:
    """Stream the puzzles of `source` in order, with an error in the place of each bad one.

    `variant` supplies the grid and rules for bare givens. A fault of the input as a whole, such
    as a missing file or a bad spec, is raised rather than yielded.
    """
    if format is not None:
        raise unknown_name("format", format, [])
    base = None if variant is None else _empty_variant(variant)
    if isinstance(source, Puzzle):
        yield bare.under(base, source)
    elif not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a name, a path or puzzle text, got {excerpt(source)}")
    elif source == "-":
        yield from _from_place("standard input", _standard_input(), base)
    elif path := _path(source):
        yield from _from_place(os.fspath(source), _file_lines(path), base, path.suffix)
    else:
        yield from _from_text(str(source), base)


def load_all(
    source: Source, *, variant: Source | None = None, format: str | None = None
) -> Iterator[Puzzle]:
    """Stream the puzzles of `source` in order, raising `InputError` at a bad one."""
    for item in read(source, variant=variant, format=format):
        if isinstance(item, InputError):
            raise item
        yield item


def load(source: Source, *, variant: Source | None = None, format: str | None = None) -> Puzzle:
    """The one puzzle in a variant's name, a path, puzzle text or a self-contained link."""
    if variant is None and isinstance(source, Puzzle):
        return source
    if variant is None and isinstance(source, str) and _CLASSIC_LINE.fullmatch(source):
        return bare.frame(len(source), None).with_givens(source)
    first, *others = islice(load_all(source, variant=variant, format=format), 2)
    if others:
        raise InputError(
            "the input holds several puzzles, where one is needed; in Python, use load_all"
        )
    return first


def _empty_variant(variant: Source) -> Puzzle:
    """A variant without its example's digits, or the title that went with them."""
    with located("variant"):
        example = load(variant)
    name = "" if example.givens else example.name
    return example.replace(name=name, givens="", entries="", candidates=())


def _path(source: str | os.PathLike[str]) -> Path | None:
    """The file that `source` names, or None if it is puzzle text."""
    text = os.fspath(source)
    if isinstance(source, str) and (shipped := variant_path(text)):
        return shipped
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
    if reader_for(text) or links.recognises(text) or solo.recognises(text) or "=" in text:
        return False
    if _FILE_NAME.fullmatch(text) and not re.search(r"\.\.[^/]|\d{30}", text):
        return True
    if LineReader(None).holds_puzzle(text):
        return False
    return text.isalpha() or is_title(text, split_row(text))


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


def _standard_input() -> Generator[str, None, None]:
    if sys.stdin is None:
        raise InputError("it is closed")
    require_not_output(sys.stdin, "the file on standard input")
    yield from stream_lines(getattr(sys.stdin, "buffer", sys.stdin))


def _file_lines(path: Path) -> Generator[str, None, None]:
    if path.is_dir():
        raise InputError("this is a directory; name a file in it")
    require_not_output(path, path)
    with path.open("rb") as stream:
        yield from stream_lines(stream)


def _from_place(
    place: str, lines: Generator[str, None, None], variant: Puzzle | None, suffix: str = ""
) -> Iterator[Puzzle | InputError]:
    item = None
    try:
        with closing(lines):
            for item in read_lines(lines, variant, suffix):
                yield item if isinstance(item, Puzzle) else _at(place, item)
    except InputError as error:
        raise _at(place, error) from None
    except OSError as error:
        raise InputError(f"{place}: cannot be read: {error.strerror or error}") from None
    if item is None:
        raise InputError(f"{place}: there is no puzzle in it")


def _at(place: str, error: InputError) -> InputError:
    joint = "," if re.match(r"(line|game|grid|object) \d+:", str(error)) else ":"
    return InputError(f"{place}{joint} {error}")


def _from_text(text: str, variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    item = None
    one_line = "\n" not in text.strip()
    for item in read_lines(text_lines(text), variant):
        if one_line and isinstance(item, InputError):
            item = InputError(str(item).removeprefix("line 1: "))
        yield item
    if item is None:
        raise InputError("the input holds no puzzle")
