"""Telling a format from the first lines that are not comments or titles."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from ..core.errors import InputError
from ..core.limits import MAX_DOCUMENT_BYTES, MAX_LINES_BEFORE_PUZZLE
from ..core.puzzle import Puzzle
from ..core.spec import Spec
from . import bare, iss, links
from .decoding import too_large, whole_text
from .nested import read_nested
from .objects import is_whole_object, read_json, read_json_lines
from .opensudoku import read_opensudoku
from .plain.opening import mended
from .plain.rows import is_comment, is_fence, is_title, split_row
from .plain.scanner import Item, read_text
from .sadman import SECTION, read_sadman
from .spec import parse_spec

Reader = Callable[[str, Puzzle | None], Iterator[Item]]
"""Reads a whole document, given the variant for bare givens."""

_ASSIGNMENT = re.compile(r"""\s*["']?([A-Za-z_][\w-]*)["']?[\w.]*\s*=""")
_TABLE = re.compile(r"\s*\[\[?\s*(?!None|null|nan)[A-Za-z][\w.]{2,}\s*\]\]?\s*(#.*)?")
_LIST = re.compile(
    r"""\s*([\w ]+=\s*)?([\w.]+\()?(\[\s*(\[|\(|$)|\(\s*[(\[]|\[(?=[^\]]*,)|\[[^\]]{31,}\])"""
)
_XML = re.compile(r"\s*<(\?xml|!|opensudoku|html|\w+\s*>\s*(<|$)|\w+\s+[\w:]+=)", re.IGNORECASE)
_FEW_GIVENS = 9  # more than this on each of two lines suggests two puzzles
_SPEC_KEYS = {"format", *Spec.__annotations__}


def read_lines(lines: Iterator[str], variant: Puzzle | None, suffix: str = "") -> Iterator[Item]:
    """The puzzles in the lines of a file of any format."""
    head: list[str] = []
    reader = _read_spec if suffix.lower() == ".toml" else _detect(lines, head)
    if reader is None:
        return read_text(mended(chain(head, lines), variant), variant)
    above = len(head) - 1
    if reader is read_json and _is_json_lines(head, lines):
        return read_json_lines(chain([""] * above, head[above:], lines), variant)
    # Lines are emptied rather than dropped, so that messages give the file's own numbers.
    head = ["" if is_comment(line) else line for line in head]
    return reader(whole_text("" if is_fence(x) else x for x in chain(head, lines)), variant)


def _is_json_lines(head: list[str], lines: Iterator[str]) -> bool:
    """Whether the last line of `head` is a whole object, or a broken one with a whole one next."""
    if is_whole_object(first := head[-1]):
        return True
    if first.lstrip().startswith("[") or first.rstrip().endswith(("{", "[", ",", ":")):
        return False
    head += islice(lines, 1)
    return is_whole_object(head[-1])


def _detect(lines: Iterator[str], head: list[str]) -> Reader | None:
    """The reader for a document, or None for plain text. The lines looked at go to `head`."""
    size = titles = 0
    fallback = None
    for line in lines:
        head.append(line)
        if (size := size + len(line) + 1) > MAX_DOCUMENT_BYTES:
            raise too_large("the input")
        if not line.strip() or is_comment(line) or is_fence(line):
            continue
        if reader := reader_for(line):
            return reader
        start = line[:200]
        if _ASSIGNMENT.match(start) and not links.recognises(start):
            fallback = _read_spec
        elif not is_title(start, split_row(start)) or links.recognises(start):
            return None
        if (titles := titles + 1) > MAX_LINES_BEFORE_PUZZLE:
            break
    return fallback


def reader_for(line: str) -> Reader | None:
    """The reader for a document that has this line at its start, if the line settles it."""
    start = line[:200]
    if (key := _ASSIGNMENT.match(start)) and key[1].lower() in _SPEC_KEYS:
        return _read_spec
    if key and start.endswith('"""'):
        return _read_spec
    if (section := SECTION.fullmatch(start)) and section[1].lower() in ("puzzle", "state"):
        return read_sadman
    if _TABLE.fullmatch(start) and re.search(r"\[\[|objective|labels|candid|regions", start, re.I):
        return _read_spec
    if _XML.match(start):
        return read_opensudoku
    if re.match(r"\s*(\[\s*)?\{", start):
        return read_json
    if iss.recognises(line) and not links.recognises(start):
        return _read_iss
    if _LIST.match(start):
        return _read_list
    return None


def _read_spec(text: str, variant: Puzzle | None) -> Iterator[Item]:
    if all(is_comment(line) or not line.strip() for line in text.splitlines()):
        raise InputError("the spec is empty")
    yield bare.under(variant, parse_spec(text))


def _read_list(text: str, variant: Puzzle | None) -> Iterator[Item]:
    read = read_json if re.match(r"\s*\[\s*\{", text) else read_nested
    return read(text, variant)


def _read_iss(text: str, variant: Puzzle | None) -> Iterator[Item]:
    stated = [line for line in text.splitlines() if not is_comment(line)]
    puzzle = iss.parse("\n".join(stated))
    shapes = sum(".Shape~" in line for line in stated)
    if shapes > 1 or sum(line.count("_") > _FEW_GIVENS and ".~R" in line for line in stated) > 1:
        warning = "the ISS lines were read as one puzzle; for several, give one link a line"
        puzzle = puzzle.replace(warnings=[*puzzle.warnings, warning])
    yield bare.under(variant, puzzle)
