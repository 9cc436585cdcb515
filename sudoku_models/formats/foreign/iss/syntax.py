"""The shape of an ISS string: a run of `.Type~arg~arg` items, some of which hold others."""

import base64
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....core.cells import SYMBOLS, Cell
from ....core.errors import InputError, excerpt
from ....core.limits import MAX_NESTING

MAX_SIDE = 16
CONTAINERS = ("Or", "And", "Replicate", "Container")


class Item(NamedTuple):
    """One constraint. Givens have no type of their own, and are called `Given`."""

    kind: str
    args: list[str]
    children: list["Item"]

    def __str__(self) -> str:
        return excerpt(write_item(self.kind, *self.args))


def read_items(text: str) -> list[Item]:
    """The top-level items of a string."""
    open_items = [Item("", [], [])]
    for piece in filter(None, text.split(".")):
        kind, *args = piece.split("~")
        if kind == "End" and not any(args):
            open_items.pop()
            if not open_items:
                raise InputError("an End has no Or, And, Replicate or Container before it")
            continue
        item = Item(kind or "Given", args, [])
        open_items[-1].children.append(item)
        if kind in CONTAINERS:
            if len(open_items) > MAX_NESTING:
                raise InputError(f"{kind} is nested past the limit of {MAX_NESTING}")
            open_items.append(item)
    if len(open_items) > 1:
        raise InputError(f"{open_items[-1].kind} has no End; is the string cut short?")
    return open_items[0].children


def write_item(kind: str, *args: object) -> str:
    """An argument is a cell, a word, a number, None for an empty one, or a list of these.

    >>> write_item("Cage", 3, [Cell(1, 1), Cell(10, 16)])
    '.Cage~3~R1C1~RaCg'
    """
    return "~".join([f".{kind}", *_words(args)])


def _words(value: object) -> Iterator[str]:
    if isinstance(value, Cell):
        yield cell_name(value)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(each)
    else:
        yield "" if value is None else str(value)


def cell_name(cell: Cell) -> str:
    return f"R{SYMBOLS[cell.row].lower()}C{SYMBOLS[cell.column].lower()}"


def read_cell(text: str) -> Cell:
    """A cell from its name, which has one character for the row and one for the column."""
    if found := re.fullmatch(r"R([1-9A-G])C([1-9A-G])", text, re.IGNORECASE):
        return Cell(int(found[1], 17), int(found[2], 17))
    if re.fullmatch(r"(V[A-Z]+|CC|DG[RCB])\d*", text):
        raise InputError(f"{excerpt(text)} is no cell of a Var, ChaosConstruction or Doppelganger")
    raise InputError(f"{excerpt(text)} is not a cell such as R1C2")


@lru_cache(maxsize=1024)
def read_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"expected a number, got {excerpt(text)}")
    return int(text)


def read_bytes(text: str) -> bytes:
    """The whole bytes in URL-safe base64, which need not be padded."""
    text = text.rstrip("=")
    if not re.fullmatch(r"[A-Za-z0-9_-]*", text):
        raise InputError(f"{excerpt(text)} is not base64")
    return base64.urlsafe_b64decode(text + "A" * (-len(text) % 4))[: len(text) * 6 // 8]


def write_bytes(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def read_mask(text: str) -> int:
    """The bits of a key, which packs six to a character, lowest first."""
    return int.from_bytes(read_bytes("A" * (-len(text) % 4) + text[::-1].replace("=", "A")))


def write_mask(mask: int) -> str:
    """The key that `read_mask` reads.

    >>> write_mask(read_mask("gB"))
    'gB'
    """
    return write_bytes(mask.to_bytes(3 * (mask.bit_length() // 24 + 1))).lstrip("A")[::-1] or "A"
