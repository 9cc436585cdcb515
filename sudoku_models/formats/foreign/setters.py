"""What the setters' tools have in common: regions as lists of cells, outside clues, and numbers."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ...core.cells import Cell
from ...core.errors import InputError, excerpt
from ...core.grid import Grid, default_box, rectangle, shared
from ...core.limits import MAX_RULES, MAX_SIDE, MIN_SIDE
from ..json_values import as_list, as_table, whole

Keys = dict[str, Any]
Size = tuple[int, int]
Edge = tuple[Cell, Cell]


def all_cells(rows: int, columns: int) -> tuple[Cell, ...]:
    return rectangle(Cell(1, 1), rows, columns)


def edges(size: Size, *steps: tuple[int, int]) -> list[Edge]:
    """The pairs of cells that are a step apart: those of each step in turn, in reading order."""
    return [pair for step in steps for pair in Grid(*size, ()).pairs([step])]


def connected_areas(cells: Iterable[Cell], doors: Iterable[Edge]) -> list[list[Cell]]:
    """The areas into which `cells` fall, given the pairs of them that belong together."""
    import networkx

    graph: networkx.Graph[Cell] = networkx.Graph(list(doors))
    graph.add_nodes_from(cells)
    return sorted(map(sorted, networkx.connected_components(graph)))


def ray(start: Cell, step: tuple[int, int], rows: int, columns: int) -> list[Cell]:
    """The cells of the grid that follow `start` in a straight line."""
    cells = (start.shifted(step[0] * n, step[1] * n) for n in range(1, max(rows, columns) + 1))
    return [cell for cell in cells if 1 <= cell.row <= rows and 1 <= cell.column <= columns]


def seen_from(outside: Cell, rows: int, columns: int) -> list[Cell]:
    """The row or column that a clue beside the grid looks along, or no cells for any other."""
    down = {0: 1, rows + 1: -1}.get(outside.row, 0)
    right = {0: 1, columns + 1: -1}.get(outside.column, 0)
    return ray(outside, (down, right), rows, columns) if bool(down) != bool(right) else []


def layout_keys(regions: list[list[Cell]], size: Size, *, lines: bool) -> Keys:
    """The spec keys of a grid with these regions, which become a rule where they are uneven."""
    keys: Keys = {"size": size, "lines": lines, "rules": []}
    regions = sorted(map(sorted, regions))
    box = default_box(*size)
    if box and regions == [list(cells) for _, cells in shared(Grid(*size, (), box)).regions]:
        return keys | {"box": box}
    if all(lines and _in_one_line(region) for region in regions):
        return keys | {"regions": "none"}
    cells = [cell for region in regions for cell in region]
    if set(map(len, regions)) != {max(size)} or len(set(cells)) < len(cells):
        return keys | {"regions": "none", "rules": [{"type": "regions", "regions": regions}]}
    return keys | {"regions": regions}


def _in_one_line(cells: list[Cell]) -> bool:
    return any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))


def regions_by_number(numbers: Iterable[tuple[Cell, object]]) -> list[list[Cell]]:
    """Group the cells by their regions' numbers, of which a negative one is no region."""
    regions: dict[int, list[Cell]] = {}
    for cell, written in numbers:
        regions.setdefault(number(written, -(10**9)), []).append(cell)
    return [cells for region, cells in regions.items() if region >= 0]


def disjoint_groups(regions: list[list[Cell]], layout: Keys) -> Iterator[Keys]:
    """The rule that the n-th cells of `regions` differ, on the grid that `layout_keys` gave."""
    if layout.get("regions") != "none":
        yield {"type": "disjoint-groups"}
    elif regions:
        groups = [list(filter(None, group)) for group in zip_longest(*map(sorted, regions))]
        yield {"type": "regions", "name": "disjoint groups", "regions": groups}


def number(value: object, least: int = 0, most: int = 10**9) -> int:
    if (found := whole(value)) is None or not least <= found <= most:
        raise InputError(f"expected a number from {least:,} to {most:,}, got {excerpt(value)}")
    return found


def side_of(value: object) -> int:
    if not MIN_SIDE <= (side := number(value)) <= MAX_SIDE:
        raise InputError(f"a side of {side} is outside the limits of {MIN_SIDE} to {MAX_SIDE}")
    return side


def count_pairs(clue: str) -> list[tuple[int, int]]:
    """A look-and-say clue: `2304` is two 3s and no 4."""
    if len(clue) % 2:
        raise InputError(f"expected pairs of a count and a digit, got {excerpt(clue)}")
    return [(number(clue[at]), number(clue[at + 1])) for at in range(0, len(clue), 2)]


def tables(value: object) -> list[Keys]:
    """A list of objects, which is empty where the value is missing."""
    if len(items := as_list(value or None)) > MAX_RULES:
        raise InputError(f"{len(items):,} items is past the limit of {MAX_RULES:,}")
    return list(map(as_table, items))


def is_set(flag: object) -> bool:
    return bool(flag) and str(flag).lower() != "false"
