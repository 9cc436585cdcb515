"""From bytes to lines of text, in constant memory."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from ..core.errors import InputError
from ..core.limits import MAX_DOCUMENT_BYTES

# Offered every encoding, the library takes a short grid with one accent for Thai or Hebrew.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]
_ENCODINGS += ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def decode(chunks: Iterator[bytes]) -> Iterator[str]:
    """The lines of a file, without their ends, each as soon as it arrives."""
    return _split(_as_text(chunks))


def _as_text(chunks: Iterator[bytes]) -> Iterator[str]:
    """A stream's encoding first shows, and first matters, where it is more than ASCII."""
    for chunk in chunks:
        if chunk.isascii() and 0 not in chunk:
            yield chunk.decode()
            continue
        import chardet

        found = chardet.detect(chunk, include_encodings=_ENCODINGS)
        if not found["encoding"]:
            kind = found["mime_type"]
            raise InputError(f"this is binary data ({kind}), not text; type or paste the grid")
        yield from codecs.iterdecode(chain([chunk], chunks), found["encoding"], "replace")


def text_lines(text: str) -> Iterator[str]:
    """The lines of a string, cleaned as those of a file are."""
    return _split([text.encode(errors="replace").decode()])


def too_large(what: str) -> InputError:
    return InputError(f"{what} is past the limit of {MAX_DOCUMENT_BYTES:,} bytes")


def _split(chunks: Iterable[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for chunk in chunks:
        # Joined files have a byte-order mark inside, and DOS put a Ctrl-Z at the end.
        text = rest + newlines.decode(chunk).replace("\ufeff", "").replace("\x1a", "")
        *lines, rest = text.split("\n")
        yield from lines
        if len(rest) > MAX_DOCUMENT_BYTES:
            raise too_large("a line")
    if rest:
        yield rest
