"""The shape of an ISS string: a run of `.Type~arg~arg` items, some of which hold others."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ....core.cells import SYMBOLS, Cell
from ....core.errors import InputError, excerpt
from ....core.limits import MAX_DOCUMENT_BYTES, MAX_NESTING
from .. import iss_payload

MAX_SIDE = 16
BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
CONTAINERS = ("Or", "And", "Replicate", "Container")

_CELL = re.compile(r"R([1-9A-G])C([1-9A-G])", re.IGNORECASE)
_EXTRA_CELL = re.compile(r"(V[A-Z]+|CC|DG[RCB])\d*")


@dataclass
class Item:
    """One constraint. Givens have no type of their own, and are called `Given`."""

    kind: str
    args: list[str]
    children: list["Item"] = field(default_factory=list)

    def __str__(self) -> str:
        return excerpt("~".join([f".{self.kind}", *self.args]))


def items(text: str) -> list[Item]:
    """The top-level items of a string or link."""
    if len(text) > MAX_DOCUMENT_BYTES:
        raise InputError(f"the string is past the limit of {MAX_DOCUMENT_BYTES:,} characters")
    before, *pieces = iss_payload(text).split(".")
    if before or not pieces:
        raise InputError("an ISS string starts with a dot, and an ISS link carries it after ?q=")
    open_items = [Item("", [])]
    for piece in filter(None, pieces):
        kind, *args = piece.split("~")
        if kind == "End" and not any(args):
            if len(open_items) == 1:
                raise InputError("an End has no Or, And, Replicate or Container before it")
            open_items.pop()
            continue
        item = Item(kind or "Given", args)
        open_items[-1].children.append(item)
        if kind in CONTAINERS:
            if len(open_items) > MAX_NESTING:
                raise InputError(f"{kind} is nested past the limit of {MAX_NESTING}")
            open_items.append(item)
    if len(open_items) > 1:
        raise InputError(f"{open_items[-1].kind} has no End; is the string cut short?")
    return open_items[0].children


def every_item(level: list[Item]) -> Iterator[Item]:
    """The items, and those inside them at any depth."""
    for item in level:
        yield item
        if item.children:
            yield from every_item(item.children)


@lru_cache(maxsize=1024)
def read_cell(text: str) -> Cell:
    """A cell from its name, which has one character for the row and one for the column.

    >>> read_cell("RaCg")
    r10c16
    """
    if found := _CELL.fullmatch(text):
        return Cell(int(found[1], 17), int(found[2], 17))
    if _EXTRA_CELL.fullmatch(text):
        raise InputError(f"{excerpt(text)} is no cell of a Var, ChaosConstruction or Doppelganger")
    raise InputError(f"{excerpt(text)} is not a cell such as R1C2")


def cell_name(cell: Cell) -> str:
    return f"R{SYMBOLS[cell.row].lower()}C{SYMBOLS[cell.column].lower()}"


@lru_cache(maxsize=1024)
def read_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"expected a number, got {excerpt(text)}")
    return int(text)


def sextets(text: str) -> list[int]:
    """The six bits that each character of URL-safe base64 stands for."""
    values = [BASE64.find(character) for character in text.rstrip("=")]
    if -1 in values:
        raise InputError(f"{excerpt(text)} is not base64")
    return values


def read_flags(text: str) -> list[int]:
    """The places of the set bits in a key, which packs six to a character, lowest first."""
    return [6 * n + place for n, six in enumerate(sextets(text)) for place in set_bits(six)]


@lru_cache(maxsize=1024)
def set_bits(mask: int) -> tuple[int, ...]:
    """The places of a number's 1s, lowest first."""
    return tuple(place for place in range(mask.bit_length()) if (mask >> place) & 1)


def write_flags(places: Iterable[int]) -> str:
    bits = sum(1 << place for place in set(places))
    return "".join(BASE64[(bits >> at) & 63] for at in range(0, bits.bit_length() or 1, 6))
