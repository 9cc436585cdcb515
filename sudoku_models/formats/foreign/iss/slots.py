"""ISS has room for one item of some kinds in one place, and a later one replaces an earlier."""

from collections.abc import Iterator

from .global_rules import GLOBAL_RULES
from .syntax import Item

_TWO_ENDED = ("FullRank", "HiddenSkyscraper", "NumberedRoom", "Skyscraper", "XSum")
_PLACE_ARGUMENT = {"Diagonal": 0, "Quad": 0, "LittleKiller": 1, "Sandwich": 1}

Slot = tuple[object, ...]


def filled_slots(item: Item) -> Iterator[tuple[Slot, Item]]:
    """Each place that `item` takes up, with the part of it that stands there."""
    kind, args = item.kind, item.args
    if kind in _TWO_ENDED and len(args) in (2, 3):
        line, near, far, *_ = *args, ""
        if near:
            yield (kind, line, "near"), Item(kind, [line, near, ""])
        if far:
            yield (kind, line, "far"), Item(kind, [line, "", far])
    elif kind in _PLACE_ARGUMENT:
        yield (kind, *args[_PLACE_ARGUMENT[kind] :][:1]), item
    elif kind in GLOBAL_RULES:
        yield (kind,), item


def in_force(level: list[Item], warnings: list[str]) -> list[Item]:
    """The items of one level that ISS keeps. Each that it drops adds a warning."""
    kept: dict[Slot, Item] = {}
    for number, item in enumerate(level):
        for slot, part in list(filled_slots(item)) or [((number,), item)]:
            if (earlier := kept.get(slot, part)) != part:
                warnings.append(f"{earlier} was left out: as in ISS, {part} takes its place")
            kept[slot] = part
    return list(kept.values())
