"""The lz-string coding that f-puzzles and SudokuPad put in their links.

It is LZW over UTF-16 units. Codes 0 and 1 bring in a new unit of 8 or 16 bits, and 2 ends the
text. Each code is written lowest bit first, and the bits are packed six to a base-64 character.
The published Python ports do not cap their output, which can grow with the square of the input.
"""

import string
from collections.abc import Iterator

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_DOCUMENT_BYTES

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {symbol: f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_BITS["-"] = _BITS["/"]  # lz-string's alphabet for addresses
_NARROW, _WIDE, _END = range(3)


def compress(text: str) -> str:
    """What lz-string's `compressToBase64` gives.

    >>> decompress(compress("to be or not to be"))
    'to be or not to be'
    """
    stream = "".join(f"{value:0{width}b}"[::-1] for value, width in _codes(text))
    stream += "0" * (6 - len(stream) % 6)
    packed = "".join(_ALPHABET[int(stream[n : n + 6], 2)] for n in range(0, len(stream), 6))
    return packed + "=" * (-len(packed) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each number to write, with its width in bits."""
    encoded = text.encode("utf-16-be", "surrogatepass")
    units = [encoded[n : n + 2] for n in range(0, len(encoded), 2)]
    codes: dict[bytes, int] = {}
    highest, previous, start = _END, b"", 0
    while start < len(units):
        phrase, width = units[start], highest.bit_length()
        is_new = phrase not in codes
        for entry in (phrase, previous + phrase):
            codes.setdefault(entry, len(codes) + _END + 1)
        start += 1
        if is_new:
            yield (_WIDE if phrase[0] else _NARROW), width
            yield int.from_bytes(phrase), (16 if phrase[0] else 8)
        else:
            while start < len(units) and phrase + units[start] in codes:
                phrase += units[start]
                start += 1
            yield codes[phrase], width
        highest += 1 + is_new
        previous = phrase
    yield _END, highest.bit_length()


def decompress(packed: str) -> str:
    """The text that `compress` packed, refused once it passes the size limit."""
    try:
        # Reversed, the bits of each code stand highest first, as `int` wants them.
        stream = "".join(map(_BITS.__getitem__, packed.rstrip("=")))[::-1]
    except KeyError as error:
        raise InputError(f"the link is damaged: it has {excerpt(error.args[0])} in it") from None
    phrases = [""] * (_END + 1)
    output: list[str] = []
    end, width, size, previous = len(stream), 2, 0, ""
    while (start := end - width) >= 0 and (code := int(stream[start:end], 2)) != _END:
        end = start
        if code < _END:
            if (start := end - (16 if code == _WIDE else 8)) < 0:
                break
            phrase, end = chr(int(stream[start:end], 2)), start
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and previous:
            phrase = previous + previous[0]
        else:
            raise InputError("the link is damaged; copy it again")
        if previous:
            phrases.append(previous + phrase[0])
        output.append(previous := phrase)
        width = len(phrases).bit_length()
        if (size := size + len(phrase)) > MAX_DOCUMENT_BYTES:
            raise InputError(f"the unpacked link is past the limit of {MAX_DOCUMENT_BYTES:,} bytes")
    if start < 0:
        raise InputError("the link is cut short; copy the whole of it")
    if "1" in stream[:start]:
        raise InputError(f"the link goes on past its end: {excerpt(packed[-(start // 6) :])}")
    return "".join(output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
