"""From bytes to lines of text, however the file was saved, in constant memory."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from ..core.errors import InputError
from ..core.limits import MAX_DOCUMENT_BYTES

_CHUNK = 1 << 16
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY_STARTS = {
    b"PK\x03\x04": "a zip archive or a workbook; unpack it, or save it as CSV",
    b"\xd0\xcf\x11\xe0": "an Office file; save it as CSV or text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF": "a PDF; type or paste the grid as text",
    b"\x89PNG": "a picture; type or paste the grid as text",
    b"\xff\xd8\xff": "a picture; type or paste the grid as text",
}
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 32)])


def stream_lines(stream: IO[Any]) -> Iterator[str]:
    """The lines of an open file without their ends, each as soon as it arrives."""
    read = getattr(stream, "read1", stream.read)
    chunks = iter(lambda: read(_CHUNK) or None, None)
    first = next(chunks, b"")
    if isinstance(first, str):
        return _split(chain([first], chunks), None)
    while len(first) < 4 and (more := next(chunks, None)):
        first += more
    encoding = _encoding(first)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return _split(chain([first], chunks), codecs.getincrementaldecoder(encoding)(errors))


def text_lines(text: str) -> Iterator[str]:
    """The lines of a string, cleaned as those of a file are."""
    return stream_lines(io.StringIO(text))


def too_large(what: str) -> InputError:
    return InputError(f"{what} is past the limit of {MAX_DOCUMENT_BYTES:,} bytes")


def whole_text(lines: Iterable[str]) -> str:
    """Join the lines of a format that cannot be streamed, refusing it if it is too large."""
    text = io.StringIO()
    for line in lines:
        if text.tell() + len(line) > MAX_DOCUMENT_BYTES:
            raise too_large("the input")
        text.write(line + "\n")
    return text.getvalue()


def _encoding(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    for magic, kind in _BINARY_STARTS.items():
        if start.startswith(magic):
            raise InputError(f"this is {kind}")
    sample = start[:1024]
    even, odd = sample[::2], sample[1::2]
    for low, high, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 20:
            return encoding
    if len(sample.translate(None, _CONTROL_BYTES)) < len(sample) * 0.95:
        raise InputError("this is binary data, not text")
    return "utf-8"


def _split(chunks: Iterable[Any], decoder: codecs.IncrementalDecoder | None) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    rest, count = "", 0
    for chunk in chunks:
        text = rest + newlines.decode(chunk)
        *lines, rest = text.split("\n")
        yield from lines if text.isascii() and "\x1a" not in text else map(_repaired, lines)
        count += len(lines)
        if len(rest) > MAX_DOCUMENT_BYTES:
            raise too_large(f"line {count + 1}")
    rest += newlines.decode(b"" if decoder else "", final=True)
    if rest:
        yield _repaired(rest.removesuffix("\n"))


def _repaired(line: str) -> str:
    """Read a line that is not UTF-8 as Windows-1252, and drop the marks that editors add."""
    try:
        line.encode()
    except UnicodeEncodeError:
        try:
            line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
        except UnicodeEncodeError:
            line = line.encode(errors="replace").decode()
    return line.lstrip("\ufeff").rstrip("\x1a")
