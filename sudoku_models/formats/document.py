"""An input as a reader gets it: lines to look ahead in or to take, and the variant for them."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice, tee
from pathlib import Path
from typing import TypeVar

from ..core.errors import InputError
from ..core.limits import MAX_DOCUMENT_BYTES, MAX_LINES_BEFORE_PUZZLE
from ..core.puzzle import Puzzle
from .bare import LARGEST_SIDE
from .decoding import too_large
from .looks import is_encoded
from .plain.lines import holds_puzzle
from .plain.rows import is_aside, is_border, is_title, plain

Item = Puzzle | InputError
"""A puzzle, or the error in the place of a bad one."""

_T = TypeVar("_T")
_OPENING_LINES = 300
_BRACKET_FIRST = re.compile(r"""\s*([\w"' .:,\[\]]{1,80}=\s*)?([\w.]+\()?[\[({<]""")


class Document:
    def __init__(
        self, lines: Iterable[str], variant: Puzzle | None = None, folder: Path | None = None
    ) -> None:
        self.lines = tee(lines, 1)[0]
        """The lines that no reader has taken yet."""
        self.variant = variant
        self.folder = folder
        """Where the files are that the input names."""

    def ahead(self) -> Iterator[str]:
        """The same lines, without taking them."""
        return tee(self.lines)[1]

    def stated(self) -> Iterator[str]:
        """The lines ahead that are not blank or comments, as far as a document may reach."""
        return (line for line in _within_limit(self.ahead()) if not is_aside(line))

    @cached_property
    def heading(self) -> list[str]:
        """The stated lines down to the first that is more than words, which is the last."""
        found = []
        for line in islice(self.stated(), MAX_LINES_BEFORE_PUZZLE):
            found.append(line)
            if _is_whole_puzzle(line) or _BRACKET_FIRST.match(line) or not _is_words(line[:200]):
                break
        return found or [""]

    @property
    def first(self) -> str:
        """The first line that is not a title."""
        return self.heading[-1]

    @cached_property
    def opening(self) -> list[str]:
        """The first few hundred stated lines, of an input whose puzzles take several lines each.

        For one puzzle a line there are none, since a pipe may wait for the first answer.
        """
        if _is_whole_puzzle(self.first) and len(self.first.strip()) > LARGEST_SIDE:
            return []
        if re.fullmatch(r"\s*\{.*\}\s*", self.first):
            return self.heading
        return [plain(line) for line in islice(self.stated(), _OPENING_LINES)]

    def text(self) -> str:
        """Take all the lines. Comments above are emptied, so that each line keeps its number."""
        text, has_begun = io.StringIO(), False
        for line in _within_limit(self.lines):
            has_begun = has_begun or not is_aside(line)
            text.write(f"{line}\n" if has_begun and not line.lstrip().startswith("```") else "\n")
        return text.getvalue()

    def numbered(self) -> Iterator[tuple[int, str]]:
        """Take the stated lines one by one, each after its number."""
        return ((number, line) for number, line in enumerate(self.lines, 1) if not is_aside(line))

    def with_lines(self, lines: Iterable[str]) -> "Document":
        """A part of this input, or the whole of it in another form."""
        return Document(lines, self.variant, self.folder)


def _within_limit(lines: Iterator[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        if (size := size + len(line) + 1) > MAX_DOCUMENT_BYTES:
            raise too_large("the input")
        yield line


def _is_words(line: str) -> bool:
    """Whether a line is a title, or the empty row that a spreadsheet leaves below one."""
    return not line.strip(' \t,;"') or is_title(line)


def _is_whole_puzzle(line: str) -> bool:
    return (is_encoded(start := line[:2000]) or holds_puzzle(start)) and not is_border(line)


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
    found = []
    for item in items:
        if isinstance(item, InputError):
            raise item
        found.append(item)
    if len(found) != 1:
        raise InputError(f"expected one grid, found {len(found)}")
    return found[0]
