"""Rules that are repeated all over a grid of two digits, such as Takuzu's or Star Battle's.

Drawn one by one they would bury the grid, so each kind is said once instead.
"""

from collections import defaultdict
from collections.abc import Iterator

from ..core.cells import Cell
from ..core.grid import Grid
from ..core.marks import Area, Caption, Mark, Outline
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed

_Shape = tuple[tuple[int, int], ...]


def repeats(puzzle: Puzzle) -> tuple[list[Rule], list[Mark]]:
    """The rules that are drawn as usual, and the marks that stand for the others."""
    grid, marks, said = puzzle.grid, list[Mark](), set[Rule]()
    if len(grid.digits) != 2:
        return list(puzzle.rules), []
    kinds: dict[str, dict[_Shape, list[Rule]]] = defaultdict(lambda: defaultdict(list))
    for rule in puzzle.rules:
        if (
            rule.draw
            and not (rule.is_soft or rule.names_layer)
            and (cells := [*rule.named_cells()])
        ):
            keys = str([rule.kind, *(item for item in rule if item[0] not in ("cells", "name"))])
            top, left = cells[0][:2]
            kinds[keys][tuple((c.row - top, c.column - left) for c in cells)].append(rule)
    for shapes in kinds.values():
        for rules, group in _families(shapes, grid):
            said.update(rules)
            marks.append(_caption(rules[0], group, grid))
            if group == "region":
                marks += [Area((*rule.named_cells(),), bordered=True) for rule in rules]
    return [rule for rule in puzzle.rules if rule not in said], marks


def _families(shapes: dict[_Shape, list[Rule]], grid: Grid) -> Iterator[tuple[list[Rule], str]]:
    """Rules that lie wherever their shape fits, and then any others that tile the grid."""
    others = []
    for shape, rules in shapes.items():
        places = {c for c in grid.cells if all(c.shifted(*step) in grid for step in shape)}
        if len(places) > 1 and places == {next(rule.named_cells()) for rule in rules}:
            yield rules, _name([*rules[0].named_cells()], grid)
        else:
            others += rules
    if others[1:] and sorted(c for rule in others for c in rule.named_cells()) == [*grid.cells]:
        yield others, "region"


def _name(cells: list[Cell], grid: Grid) -> str:
    height, width = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    if len(cells) != height * width:
        return f"group that lies like {listed(cells)}"
    return {(1, grid.columns): "row", (grid.rows, 1): "column"}.get(
        (height, width), f"{height}×{width} block"
    )


def _caption(first: Rule, group: str, grid: Grid) -> Caption:
    if Outline in map(type, first.picture(grid)):
        return Caption(f"Every {group} {next(iter(first.wording(grid))).claim}.")
    return Caption(f"In every {group}, as in the first: {' '.join(first.captions(grid))}")
