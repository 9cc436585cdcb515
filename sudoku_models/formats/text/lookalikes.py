"""Layouts that look like a grid, and are not read. Each gets one message, with a form that is."""

import re

from ...core.errors import InputError
from ..document import Document

_SIGN = r"[\d._] ?[<>] ?[\d._]|^[\s|]*([v^\u2227\u2228][\s|]*)+$"
_SAMURAI = r"[\d.#]{369}|([\d.#]{9}[0.#]{3}[\d.#]{9}){6}[\d.#]{315}"  # without its gaps, or with


def refuse_lookalikes(document: Document) -> None:
    lines = [line for line in document.opening if not line.is_words and not line.is_border]
    if sum(bool(re.search(_SIGN, line.text[:200])) for line in lines) > 1:
        raise InputError(
            "this seems to hold inequality signs between cells, as in a Futoshiki, in a layout "
            'that is not read; write a spec with a rule for each: [[rules]] type = "greater-than", '
            'cells = "r1c2 r1c3". `sudoku-models variants futoshiki` prints one'
        )
    cells = "".join(cell or "." for line in lines for cell in line.cells)
    if not document.variant and len(lines) in (1, 21) and re.fullmatch(_SAMURAI, cells):
        raise InputError(
            "this seems to hold a samurai; give --variant samurai, "
            "or --format grid if it is one 21×21 grid"
        )
