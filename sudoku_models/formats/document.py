"""An input as a reader gets it: lines to look ahead in or to take, and the variant for them."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, dropwhile, islice, repeat, tee
from pathlib import Path
from typing import Any, TypeVar

from ..core.errors import InputError
from ..core.files import require_not_output
from ..core.limits import MAX_DOCUMENT_BYTES, MAX_LINES_BEFORE_PUZZLE
from ..core.puzzle import Puzzle
from ..core.sheets import Rows
from .bare import LARGEST_SIDE
from .decoding import decode, too_large
from .text.prose import prose_warnings
from .text.tokens import Line, is_aside

Item = Puzzle | InputError
"""A puzzle, or the error in the place of a bad one."""

_T = TypeVar("_T")
_OPENING_LINES = 300
_CHUNK = 1 << 16
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BRACKET_FIRST = re.compile(r"""\s*([\w"' .:,\[\]]{1,80}=\s*)?([\w.]+\()?[\[({<]""")


@dataclass
class Document:
    lines: Iterable[str]
    """The lines that no reader has taken yet."""
    variant: Puzzle | None = None
    folder: Path | None = None
    """Where the files are that the input names."""
    sheets: dict[str, Rows] = field(default_factory=dict)
    """A workbook's own rows, by the name of their sheet. `lines` has them as CSV."""
    format: str = ""
    """The name that the user gave it, if any."""
    is_pipe: bool = False
    """Whether the next line may not come until the last has its answer."""
    warnings: list[str] = field(default_factory=list)
    """What goes with each of its puzzles."""

    def __post_init__(self) -> None:
        [self.lines] = tee(self.lines, 1)

    def with_lines(self, lines: Iterable[str]) -> "Document":
        """A part of this input, or the whole of it in another form."""
        return replace(self, lines=lines)

    def ahead(self) -> Iterator[str]:
        """The lines, without taking them."""
        return tee(self.lines)[1]

    def stated(self) -> Iterator[Line]:
        """The lines ahead that are not blank or comments, as far as a document may reach."""
        return stated_lines(_within_limit(self.ahead()))

    @cached_property
    def heading(self) -> list[Line]:
        """The stated lines down to the first that is more than words, which is the last."""
        found = []
        for line in islice(self.stated(), MAX_LINES_BEFORE_PUZZLE):
            found.append(line)
            if _BRACKET_FIRST.match(line.raw) or line.is_whole_puzzle:
                break
            if any(line.cells) and not line.is_words:
                break
        return found or [Line("")]

    @property
    def first(self) -> Line:
        """The first line that is not a title."""
        return self.heading[-1]

    @cached_property
    def opening(self) -> list[Line]:
        """The first few hundred stated lines. Of one puzzle a line, only the heading is read."""
        text = self.first.raw.strip()
        if re.fullmatch(r"\{.*\}", text) or (self.first.is_whole_puzzle and text[LARGEST_SIDE:]):
            return self.heading
        return list(islice(self.stated(), _OPENING_LINES)) or self.heading

    def skip_titles(self) -> None:
        """Empty the lines above `first`, with a warning for any prose among them."""
        self.warnings += prose_warnings(self.heading[:-1])
        above = self.first.number - 1
        [self.lines] = tee(chain(repeat("", above), islice(self.lines, above, None)), 1)

    def text(self) -> str:
        """Take all the lines. Comments above are emptied, so that each line keeps its number."""
        lines = list(_within_limit(self.lines))
        body = list(dropwhile(is_aside, lines))
        return "\n" * (len(lines) - len(body)) + "\n".join([*body, ""]).replace("\n```\n", "\n\n")


def stated_lines(lines: Iterable[str]) -> Iterator[Line]:
    return (Line(raw, number) for number, raw in enumerate(lines, 1) if not is_aside(raw))


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        if (size := size + len(line) + 1) > MAX_DOCUMENT_BYTES:
            raise too_large("the input")
        yield line


@contextmanager
def open_document(
    path: Path | None, variant: Puzzle | None = None, *, is_resumed: bool = False
) -> Iterator[Document]:
    """A text file or a workbook. With no path, it is standard input."""
    if not is_resumed:
        require_not_output(path or sys.stdin, path or "the file on standard input")
    if path.is_dir() if path else sys.stdin is None:
        raise InputError("this is a directory; name a file in it" if path else "it is closed")
    try:
        stream: Any
        with path.open("rb") if path else nullcontext(sys.stdin) as stream:
            chunks, folder = _chunks(getattr(stream, "buffer", stream)), path and path.parent
            if (start := next(chunks, b"")).startswith(_WORKBOOK_STARTS):
                from .tables import workbook

                sheets = workbook.read(start, chunks)
                yield Document(workbook.as_lines(sheets), variant, folder, sheets)
            else:
                is_pipe = not (path and path.is_file())
                yield Document(decode(chain([start], chunks)), variant, folder, is_pipe=is_pipe)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def _chunks(stream: Any) -> Iterator[bytes]:
    while chunk := getattr(stream, "read1", stream.read)(_CHUNK):
        yield chunk.encode() if isinstance(chunk, str) else chunk


def each(
    noun: str, parts: Iterable[tuple[int, _T]], read: Callable[[_T], Puzzle]
) -> Iterator[Item]:
    """Read numbered parts, such as lines, with an error in the place of each bad one."""
    for number, part in parts:
        try:
            yield read(part)
        except InputError as error:
            yield InputError(f"{noun} {number}: {error}")


def only(items: Iterable[Item]) -> Puzzle:
    """The puzzle of a section or a field that should hold just one."""
    puzzles = list(map(puzzle_or_raise, items))
    if len(puzzles) != 1:
        raise InputError(f"expected one grid, found {len(puzzles)}")
    return puzzles[0]


def puzzle_or_raise(item: Item) -> Puzzle:
    if isinstance(item, InputError):
        raise item
    return item
