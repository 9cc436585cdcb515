"""What the setters' tools have in common: regions as lists of cells, outside clues, and notes."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ...core.cells import Cell
from ...core.errors import located
from ...core.grid import ORTHOGONAL, Grid, default_box, shared
from ..json_values import as_list, as_table, as_text

Keys = dict[str, Any]
Size = tuple[int, int]

_NOTE = re.compile(r"(\w+): ?(.*)", re.DOTALL)


def layout_keys(
    regions: list[list[Cell]], size: Size, *, lines: bool = True
) -> tuple[Keys, list[Keys]]:
    """The spec keys of a grid with these regions, and a rule instead where they are uneven."""
    keys: Keys = {"size": size, "lines": lines}
    regions = sorted(sorted(region) for region in regions if region)
    box = default_box(*size)
    if box and regions == [list(cells) for _, cells in shared(Grid(*size, (), box)).regions]:
        return keys | {"box": box}, []
    if all(lines and _in_one_line(region) for region in regions):
        return keys | {"regions": "none"}, []
    cells = [cell for region in regions for cell in region]
    if any(len(region) != max(size) for region in regions) or len(set(cells)) < len(cells):
        return keys | {"regions": "none"}, [{"type": "regions", "regions": regions}]
    return keys | {"regions": regions}, []


def _in_one_line(cells: list[Cell]) -> bool:
    return any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))


def disjoint_groups(regions: list[list[Cell]], layout: Keys) -> Iterator[Keys]:
    """The rule that the n-th cells of `regions` differ, on the grid that `layout_keys` gave."""
    if layout.get("regions") != "none":
        yield {"type": "disjoint-groups"}
    elif regions:
        groups = [list(filter(None, group)) for group in zip_longest(*map(sorted, regions))]
        yield {"type": "regions", "name": "disjoint groups", "regions": groups}


def connected_areas(
    cells: Iterable[Cell], joined: Callable[[Cell, Cell], bool]
) -> list[list[Cell]]:
    """The areas into which `cells` fall, given which neighbours belong together."""
    left, areas = set(cells), []
    while left:
        area = [min(left)]
        left.remove(area[0])
        for cell in area:
            for near in (cell.shifted(*step) for step in ORTHOGONAL):
                if near in left and joined(cell, near):
                    area.append(near)
                    left.remove(near)
        areas.append(sorted(area))
    return areas


def ray(start: Cell, step: tuple[int, int], size: Size) -> tuple[Cell, ...]:
    """The cells of the grid that follow `start` in a straight line."""
    cells = (start.shifted(step[0] * n, step[1] * n) for n in range(1, max(size) + 1))
    return tuple(c for c in cells if 1 <= c.row <= size[0] and 1 <= c.column <= size[1])


def seen_from(outside: Cell, size: Size) -> tuple[Cell, ...]:
    """The row or column that a clue beside the grid looks along, or no cells for any other."""
    down, right = ({0: 1, side + 1: -1}.get(at, 0) for at, side in zip(outside, size, strict=True))
    return ray(outside, (down, right), size) if bool(down) != bool(right) else ()


def note_in(cage: Keys) -> re.Match[str] | None:
    """A cage may be a note for SudokuPad, with a value such as `msgcorrect: Well done`."""
    return _NOTE.fullmatch(as_text(cage.get("value")))


def has_fog(cages: Iterable[Keys]) -> bool:
    """Whether some cage marks cells as lit or fogged."""
    return any(as_text(cage.get("value")).upper() in ("FOGLIGHT", "FOW") for cage in cages)


def read_notes(stated: Keys, cages: list[Keys], metadata: list[object]) -> Keys:
    """The title, rule text, solution and flags, from all the places where they may be."""
    pairs = [*stated.items(), *((note[1], note[2]) for note in map(note_in, cages) if note)]
    with located("metadata"):
        pairs += [pair for table in metadata for pair in as_table(table).items()]
    texts = (value for key, value in pairs if key == "rules")
    parts = (as_text(x) for text in texts for x in (text if type(text) is list else [text]))
    notes = {key.lower(): value for key, value in pairs if value not in (None, "")}
    return notes | {"rules": "\n".join(dict.fromkeys(filter(None, parts)))}


def tables(value: object) -> list[Keys]:
    """A list of objects, which is empty where the value is missing."""
    return list(map(as_table, as_list(value or None)))


def is_set(flag: object) -> bool:
    return bool(flag) and str(flag).lower() != "false"
