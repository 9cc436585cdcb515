"""The ISS items that mean exactly what one of our rules does."""

from collections.abc import Sequence
from itertools import pairwise

from .... import rules
from ....core.cells import Cell
from ....core.grid import Grid, rectangle
from ....core.rule import Rule
from .clues import LINES, diagonal_from, may_all_be_zero
from .fallback import allowed, from_primitives, item
from .layout import box_shape

_ONE_TO_NINE = tuple(range(1, 10))
_NEED_LINES = {
    *("AntiKing", "AntiKnight", "Diagonal", "FullRank", "HiddenSkyscraper", "Indexing"),
    *("LittleKiller", "NumberedRoom", "Skyscraper", "XSum"),
}
_PILL_STEPS = ((0, 1), (1, 0), (1, 1))


def counterpart(rule: Rule, grid: Grid, *, nested: bool) -> list[str] | None:
    """The rule's own items, or None where ISS has none. Only clues may be `nested` in an Or."""
    for family in _CLUES if nested else (*_CLUES, _whole_grid):
        if (found := family(rule, grid)) is not None:
            parts = [found] if isinstance(found, str) else found
            return parts if all(_is_taken(part, grid, nested=nested) for part in parts) else None
    return None


def _is_taken(part: str, grid: Grid, *, nested: bool) -> bool:
    """Whether ISS accepts an item of this kind on this grid, and inside an Or if `nested`."""
    kind = part[1:].partition("~")[0]
    return (grid.lines or kind not in _NEED_LINES) and not (nested and kind == "RellikCage")


def _line(rule: Rule, grid: Grid) -> str | list[str] | None:
    match rule:
        case rules.Thermometer(slow=True) | rules.Between(cells=[_, _]):
            return None
        case rules.EqualityCage() if len(rule.cells) % 2:
            return None
        case rules.Renban():
            return item("Renban", *dict.fromkeys(rule.cells))
        case rules.Whisper():
            return item("Whisper", rule.gap_on(grid), *rule.cells)
        case rules.Lockout():
            return item("Lockout", rule.gap_on(grid), *rule.cells)
        case rules.Modular():
            return item("Modular", rule.modulus, *rule.cells)
        case rules.Parity():
            return item("Modular", 2, *rule.cells)
        case rules.Entropic(bands=None) if grid.digits == _ONE_TO_NINE:
            return item("Entropic", *rule.cells)
        case rules.Arrow(bulb=[bulb]):
            return item("Arrow", bulb, *rule.cells)
        case rules.Arrow(bulb=[_, _] | [_, _, _] as pill) if grid.digits[-1] <= 9:
            in_order = all(b in grid.around(a, _PILL_STEPS) for a, b in pairwise(pill))
            return item("PillArrow", len(pill), *pill, *rule.cells) if in_order else None
        case rules.SumLine():
            line = item("SumLine", rule.total, *rule.cells) + ("~LOOP" if rule.loop else "")
            if rule.loop or not may_all_be_zero(rule.cells, grid):
                return line
            return [line, *from_primitives(rules.LinearRule(cells=rule.cells, low=1), grid)]
        case rules.RegionSumLine() if has_own_regions(grid) and rule.cells[0] != rule.cells[-1]:
            return item("RegionSumLine", *rule.cells)
        case rules.RegionSumLine() if len(rule.pieces(grid)) > 1:
            return _equal_sum(rule.pieces(grid))
        case rules.ValueIndexing():
            return item("ValueIndexing", rule.cell, rule.index, *rule.cells)
    kind = next((kind for kind, known in LINES.items() if type(rule) is known), None)
    return item(kind, *rule.named_cells()) if kind else None


def _equal_sum(groups: Sequence[Sequence[Cell]]) -> str:
    return item("EqualSum", *[word for group in groups for word in ("-", *group)][1:])


def _group(rule: Rule, grid: Grid) -> str | list[str] | None:
    match rule:
        case rules.Cage(distinct=True) if rule.total != 0:
            return item("Cage", rule.total or 0, *rule.cells)
        case (
            rules.Cage(distinct=False, total=int(total)) | rules.KenKen(operation="+", total=total)
        ):
            return item("Sum", total, *rule.cells)
        case rules.EqualSums():
            groups = [cells for _, cells in rule.regions]
            found = [item("AllDifferent", *cells) for cells in groups if rule.distinct]
            if rule.total is not None:
                return found + [item("Sum", rule.total, *cells) for cells in groups]
            return [*found, _equal_sum(groups)] if len(groups) > 1 else found
        case rules.RellikCage():
            return item("RellikCage", rule.total, *rule.cells)
        case rules.PencilMarks():
            return item("", *(allowed(cell, rule.digits) for cell in rule.cells))
        case rules.Quadruple() if tuple(sorted(rule.cells)) == rectangle(min(rule.cells), 2, 2):
            return item("Quad", min(rule.cells), *rule.digits)
        case rules.Quadruple():
            return item("ContainAtLeast", "_".join(map(str, rule.digits)), *rule.cells)
        case rules.LookAndSay() if all(max(pair) <= 9 for pair in rule.counts):
            return item("LookAndSay", "".join(f"{n}{d}" for n, d in rule.counts), *rule.cells)
        case rules.CountDistinct():
            return item("CountDistinct", rule.cell, *rule.cells)
        case rules.Clone():
            pairs = zip(rule.cells, rule.twins, strict=True)
            return [item("SameValues", 2, one, other) for one, other in pairs if one != other]
        case rules.SameDigits() if len(rule.regions) > 1:
            return item("SameValues", len(rule.regions), *rule.named_cells())
        case rules.Indexing(by="row" | "column"):
            return item("Indexing", rule.by[0].upper(), *rule.cells)
    return None


def _dot(rule: Rule, grid: Grid) -> str | None:
    match rule:
        case rules.Difference(gap=1):
            kind = "WhiteDot"
        case rules.Ratio(factor=2):
            kind = "BlackDot"
        case rules.XV(total=5 | 10):
            kind = "V" if rule.total == 5 else "X"
        case rules.GreaterThan():
            kind = "GreaterThan"
        case _:
            return None
    return item(kind, *rule.cells) if rule.cells[1] in grid.around(rule.cells[0]) else None


def _line_name(cells: tuple[Cell, ...], grid: Grid) -> str | None:
    """The name of the row or column that `cells` runs along from its start."""
    row, column = cells[0]
    return {grid.row(row): f"R{row}", grid.column(column): f"C{column}"}.get(cells)


def _little_killer_from(start: Cell, grid: Grid) -> tuple[Cell, ...]:
    """ISS names each diagonal by just one of its ends, which is certain only on a square."""
    in_bottom_corner = start.row == grid.rows and start.column in (1, grid.columns)
    return () if in_bottom_corner or grid.rows != grid.columns else diagonal_from(start, grid)


def _outside(rule: Rule, grid: Grid) -> str | None:
    match rule:
        case rules.LittleKiller():
            for cells in (rule.cells, rule.cells[::-1]):
                if len(cells) > 1 and cells == _little_killer_from(cells[0], grid):
                    return item("LittleKiller", rule.total, cells[0])
            return item("Sum", rule.total, *rule.cells)
        case rules.Sandwich():
            line = _line_name(rule.cells, grid) or _line_name(rule.cells[::-1], grid)
            whole = line and grid.lines
            return item("Sandwich", rule.total, line) if whole else _lunchbox(rule)
        case rules.XSum(total=clue) | rules.Skyscraper(total=clue):
            pass
        case rules.HiddenSkyscraper(digit=clue) | rules.NumberedRoom(digit=clue):
            pass
        case rules.FullRank(rank=clue):
            pass
        case _:
            return None
    if clue < 1:
        return None
    kind = "".join(word.title() for word in rule.kind.split("-"))
    if line := _line_name(rule.cells, grid):
        return item(kind, line, clue, "")
    line = _line_name(rule.cells[::-1], grid)
    return item(kind, line, "", clue) if line else None


def _lunchbox(rule: rules.Sandwich) -> str:
    return item("Lunchbox", rule.total, *rule.cells)


def has_default_boxes(grid: Grid) -> bool:
    """Whether ISS draws the grid's boxes by itself, given their size."""
    if not isinstance(grid.layout, tuple) or not grid.lines:
        return False
    return grid.layout == box_shape(grid.rows, grid.columns, grid.layout[0] * grid.layout[1])


def has_own_regions(grid: Grid) -> bool:
    """Whether the grid's regions are written as boxes or as a jigsaw."""
    loose = len(grid.cells) - sum(len(cells) for _, cells in grid.regions)
    # As many loose cells as a region has would read as one more region.
    return grid.lines and bool(grid.regions) and loose != len(grid.regions[0].cells)


def _whole_grid(rule: Rule, grid: Grid) -> str | list[str] | None:
    match rule:
        case rules.Diagonal():
            slopes = {"rising": [1], "falling": [-1], "both": [1, -1]}[rule.direction]
            return [item("Diagonal", slope) for slope in slopes]
        case rules.Windoku() if has_default_boxes(grid):
            return ".Windoku"
        case rules.DisjointGroups() if has_default_boxes(grid):
            return ".DisjointSets"
        case rules.AntiKing():
            return ".AntiKing"
        case rules.Doppelganger() if has_default_boxes(grid) or not grid.regions:
            return ".Doppelganger"
        case rules.Connected(layer=None, digits=digits, size=size):
            return item("ConnectedValues", "", "_".join(map(str, digits)), size or "").rstrip("~")
        case rules.AntiKnight():
            return ".AntiKnight"
        case rules.AntiTaxicab() if grid.digits[0] == 1:
            return ".AntiTaxicab"
        case rules.NonConsecutive(gaps=[1], exempt=[]):
            return ".AntiConsecutive"
        case rules.GlobalEntropy(bands=None) if grid.digits == _ONE_TO_NINE:
            return ".GlobalEntropy"
        case rules.GlobalModular(modulus=3) if grid.digits == _ONE_TO_NINE:
            return ".GlobalMod"
        case rules.DutchFlatmates() if grid.digits == _ONE_TO_NINE:
            return ".DutchFlatmates"
    return None


_CLUES = (_line, _group, _dot, _outside)
