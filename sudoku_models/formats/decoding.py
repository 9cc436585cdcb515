"""From bytes to lines of text, however the file was saved, in constant memory."""

import codecs
import io
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from ..core.errors import InputError
from ..core.files import require_not_output
from ..core.limits import MAX_DOCUMENT_BYTES

_CHUNK = 1 << 16
# Offered both kinds at once, or a stricter threshold, the library takes short grids for Chinese.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_STARTS = {
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF": "a PDF; type or paste the grid as text",
    b"\x89PNG": "a picture; type or paste the grid as text",
    b"\xff\xd8\xff": "a picture; type or paste the grid as text",
}


def file_lines(path: Path, doubts: list[str] | None = None) -> Generator[str, None, None]:
    """The lines of a user's file. A workbook gives its sheets as CSV, and may add to `doubts`."""
    require_not_output(path, path)
    try:
        if path.is_dir():
            raise InputError("this is a directory; name a file in it")
        with path.open("rb") as stream:
            yield from stream_lines(stream, doubts)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def stream_lines(stream: IO[Any], doubts: list[str] | None = None) -> Iterator[str]:
    """The lines of an open file without their ends, each as soon as it arrives."""
    read = getattr(stream, "read1", stream.read)
    first = read(_CHUNK)
    chunks: Iterator[Any] = chain([first], iter(lambda: read(_CHUNK) or None, None))
    if isinstance(first, str):
        return _split(chunks)
    if first.startswith(_WORKBOOK_STARTS):
        from .workbook import sheet_lines

        return sheet_lines(_whole(chunks), [] if doubts is None else doubts)
    return _split(codecs.iterdecode(chunks, _encoding(first), "replace"))


def text_lines(text: str) -> Iterator[str]:
    """The lines of a string, cleaned as those of a file are."""
    return _split([text if text.isascii() else text.encode(errors="replace").decode()])


def too_large(what: str) -> InputError:
    return InputError(f"{what} is past the limit of {MAX_DOCUMENT_BYTES:,} bytes")


def _whole(chunks: Iterable[bytes]) -> bytes:
    data = b""
    for chunk in chunks:
        if len(data := data + chunk) > MAX_DOCUMENT_BYTES:
            raise too_large("the workbook or archive")
    return data


def _encoding(start: bytes) -> str:
    from charset_normalizer import from_bytes

    for magic, kind in _OTHER_STARTS.items():
        if start.startswith(magic):
            raise InputError(f"this is {kind}")
    if len(start) == _CHUNK and (end := start.rfind(b"\n")) > 0:
        start = start[: end + end % 2]  # whole characters only, in UTF-16 too
    choices = _WIDE if start.count(0) > len(start) / 8 else _NARROW
    matches = from_bytes(start, cp_isolation=choices, threshold=10)
    # Any bytes pass for Windows-1252, and the library's own best() reads UTF-8's `16×` as that.
    best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None or "\0\0" in str(best) or "\0\x01" in str(best):
        raise InputError("this is binary data, not text")
    return best.encoding


def _split(chunks: Iterable[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest, count = "", 0
    for chunk in chunks:
        # Editors add a byte-order mark at the start of a file, and DOS a Ctrl-Z at its end.
        text = rest + newlines.decode(chunk).replace("\ufeff", "").replace("\x1a", "")
        *lines, rest = text.split("\n")
        yield from lines
        count += len(lines)
        if len(rest) > MAX_DOCUMENT_BYTES:
            raise too_large(f"line {count + 1}")
    if rest:
        yield rest
