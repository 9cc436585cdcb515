"""Home-made layouts that we do not read. Each gets one message, with a form that we do."""

import re

from ..core.errors import InputError
from .document import Document
from .plain.rows import is_border, is_title, split_row

_SIGN = re.compile(r"[\d._] ?[<>] ?[\d._]|^[\s|]*([v^\u2227\u2228][\s|]*)+$")
_CAGE = re.compile(
    r"\W*\w{1,7}\s*[-+*/x×÷]?\s*[;:=|][^\d,]*\d\d?, ?\d\d?(\D[^\d,]*\d\d?, ?\d\d?)*\D*"
    r"|.*r\d+c\d+\W*r\d+c\d+.*|\W*\d+\s*[-+*/x×÷]?\W+([a-i]\d\W*){2,}",
    re.IGNORECASE,
)
_ONE_LINE = re.compile(r"^[\d.]{369,441}$")
_SAMURAI_CELLS = 369


def refuse_lookalikes(document: Document) -> None:
    lines = [line[:200] for line in document.opening]
    if sum(bool(_SIGN.search(line)) for line in lines) > 1:
        raise _refusal(
            "inequality signs between cells, as in a Futoshiki",
            'write a spec with a rule for each sign: [[rules]] type = "greater-than", '
            'cells = "r1c2 r1c3". `sudoku-models variants futoshiki` prints one',
        )
    cages = sum(bool(_CAGE.fullmatch(line)) and line.count(",0;") < 3 for line in lines)
    if cages > 2 and cages > len(lines) / 2:
        raise _refusal(
            "a list of cages",
            "write a cage a line, as in `6: (1,1) (1,2) (1,3)`, or a map of letters with a clue a "
            "line below it, as in `A=6`",
        )
    if document.variant is None and _is_samurai(lines or _ONE_LINE.findall(document.first)):
        raise _refusal(
            "a samurai", "give --variant samurai, or --format grid if it is one 21×21 grid"
        )


def _refusal(kind: str, advice: str) -> InputError:
    return InputError(f"this seems to hold {kind}, in a layout that is not read; {advice}")


def _is_samurai(lines: list[str]) -> bool:
    """Whether there are as many cells as five grids have, or a 21×21 with the gaps of one."""
    if len(lines) not in (1, *range(21, 40)):
        return False
    rows = [split_row(line) for line in lines if not is_border(line) and not is_title(line)]
    cells = [cell for row in rows for cell in row]
    if len(cells) == _SAMURAI_CELLS:
        return len(rows) in (1, 21)
    if len(cells) != 21 * 21 or any(len(cell) > 1 or cell.isalpha() for cell in cells):
        return False
    top_gap = (cells[row * 21 + column] for row in range(6) for column in range(9, 12))
    return not any(cell.strip("0").isdigit() for cell in top_gap)
