"""From bytes to lines of text, in constant memory."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from ..core.errors import InputError
from ..core.limits import MAX_DOCUMENT_BYTES

# Offered every encoding, the library takes a short grid with one accent for Thai or Hebrew.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]
_ENCODINGS += ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def decode(start: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    """The lines of a file, without their ends, each as soon as it arrives."""
    import chardet

    found = chardet.detect(start, include_encodings=_ENCODINGS)
    if not (encoding := found["encoding"]):
        raise InputError(
            f"this is binary data ({found['mime_type']}), not text; type or paste the grid"
        )
    # What follows a start in ASCII may yet have an accent.
    text = codecs.iterdecode(chain([start], rest), encoding.replace("ascii", "utf-8"), "replace")
    return _split(text)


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
