"""What a player needs beside the marks of a puzzle: its rules in words, and their colours."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..core.cells import SYMBOLS
from ..core.grid import Grid
from ..core.marks import Caption, Colour, Label, Line, Point
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed
from ..rules import And

COLOURS: dict[Colour, str] = {
    "ink": "#000000",
    "paper": "#FFFFFF",
    "grey": "#BBBBBB",
    "red": "#F07070",
    "orange": "#FFA850",
    "yellow": "#E8D44D",
    "green": "#67D867",
    "teal": "#33BBAA",
    "blue": "#58B4F0",
    "purple": "#C585F0",
    "pink": "#FFB0C8",
}
_MARKED = {"shading": "shaded", "circles": "circled"}


def whole_rules(puzzle: Puzzle) -> list[str]:
    """All that a player needs beside the picture, each thing once: the grid, then the clues."""
    grid = puzzle.grid
    placed = outside_captions(puzzle.rules, grid)
    lines = list(_grid_lines(grid))
    for rule in puzzle.rules:
        for caption in rule.captions(grid):
            own = next((text for text in placed if caption.endswith(text)), "")
            lines.append(
                grid.worded(caption.removesuffix(own) + placed.get(own, "")) + _price(rule)
            )
    return list(dict.fromkeys(lines))


def rule_text(puzzle: Puzzle) -> str:
    """The puzzle's description, then its whole rules, for another program to show."""
    lines = [puzzle.description.strip(), "", *whole_rules(puzzle)]
    if puzzle.grid.layers:
        lines.append(
            f"Only the digits are checked, not {listed(x.name for x in puzzle.grid.layers)}."
        )
    return "\n".join(lines).lstrip()


def _price(rule: Rule) -> str:
    if rule.penalty_each:
        return f" It may be missed, at a cost of {rule.penalty_each:g} a unit."
    return f" It may be broken, at a cost of {rule.penalty:g}." if rule.penalty else ""


def outside_captions(rules: Iterable[Rule], grid: Grid) -> dict[str, str]:
    """Where clues of several kinds look alike, each caption says which are its own."""
    outside: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    lines: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for rule in _parts(rules):
        match rule.picture(grid):
            case [Label(centre), Caption(text)] if place := _beside(centre, grid):
                outside[text][place[0]].add(place[1])
            case [Line(points, colour, width, dashed), Caption(text)]:
                lines[colour, width, dashed][text].append(str(points[0]))

    def where(side: str, numbers: set[int]) -> str:
        if sum(side in sides for sides in outside.values()) == 1:
            return f"{side} the grid"
        line = "column" if side in ("above", "below") else "row"
        return f"{side} {line}{'s' * (len(numbers) > 1)} {listed(sorted(numbers))}"

    placed = {}
    for text, sides in outside.items() if len(outside) > 1 else ():
        placed[text] = f"{text} These stand {listed(where(*each) for each in sides.items())}."
    for alike in lines.values():
        for text, starts in alike.items() if len(alike) > 1 else ():
            placed[text] = f"{text} These lines start at {listed(starts)}."
    return placed


def _parts(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield from _parts(rule.rules) if isinstance(rule, And) else [rule]


def _beside(spot: Point, grid: Grid) -> tuple[str, int] | None:
    """The side of the grid that a spot is on, and the number of the row or column that it faces."""
    row, column = map(round, spot)
    if not 1 <= row <= grid.rows:
        return "above" if row < 1 else "below", column
    if not 1 <= column <= grid.columns:
        return "left of" if column < 1 else "right of", row
    return None


def _grid_lines(grid: Grid) -> Iterator[str]:
    low, high = grid.digits[0], grid.digits[-1]
    in_a_run = high - low + 1 == len(grid.digits)
    digits = f"a digit from {low} to {high}" if in_a_run else listed(grid.digits, "or")
    if grid.labels and grid.labels.digits:
        yield f"Fill each cell with {listed(grid.labels.digits, 'or')}."
    else:
        yield f"Fill each cell with {digits}."
        if high > 9:
            yield f"Write 10 as {SYMBOLS[10]}, and so on through the alphabet."
    if grid.groups:
        yield f"No digit repeats in a {_kinds_of_group(grid)}."
    if grid.worths:
        worths = (f"{digit} counts {grid.worth(digit)}" for digit in grid.digits)
        yield f"In a sum, {listed(worths)}."
    if grid.multipliers:
        yield f"In a sum, each cell is multiplied by its value in {grid.multipliers}."
    for layer in grid.layers:
        own = layer.grid
        place = "each cell" if layer.lies_on(grid) else f"each cell of a further {own}"
        line = f"In {layer.name}, {place} has {listed(own.digits, 'or')}."
        if layer.look in _MARKED and layer.lies_on(grid):
            line += f" A cell with {listed(own.digits[1:], 'or')} is {_MARKED[layer.look]}."
        if own.groups:
            line += f" No value repeats in a {_kinds_of_group(own)}."
        if layer.givens:
            line += f" Given: {listed(f'{cell}={value}' for cell, value in layer.givens)}."
        yield line


def _kinds_of_group(grid: Grid) -> str:
    kinds = listed(dict.fromkeys(label.split()[0] for label, _ in grid.groups), "or")
    return f"{kinds} of any one of the overlapping grids" if grid.subgrids else kinds
