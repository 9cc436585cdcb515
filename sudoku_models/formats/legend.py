"""What a player needs beside the marks of a puzzle: its rules in words, and their colours."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..core.cells import SYMBOLS, RegionMap
from ..core.grid import Grid
from ..core.layers import names_layer
from ..core.marks import Caption, Colour, Label, Line, Point, RunTotal
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import capitalized, listed
from ..rules import And, Cage, Or
from .holding import flattened, is_built_in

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

_LONGEST_VALUE = 600
_UNCAPTIONED = {
    "all-different": "Digits do not repeat in a cage with no number.",
    "cage": "Digits do not repeat in a cage, and add up to its number if it has one.",
    "count-distinct": "An orange circle counts the different digits on its dashed line.",
    "diagonal": "No digit repeats on a marked diagonal.",
    "difference": "Digits joined by a white dot differ by its number, or by 1 if it has none.",
    "equality-cage": "A cage marked = has no repeats, as many odd digits as even, and as many "
    "low as high. A middle digit is neither, and may not appear.",
    "even": "A grey square holds an even digit.",
    "greater-than": "A sign between two cells points at the smaller digit.",
    "kenken": "The digits in a cage make its number by its operation, and may repeat. For − and "
    "÷, start from the largest.",
    "little-killer": "A number with an arrow outside the grid is the sum of that diagonal, on "
    "which digits may repeat.",
    "look-and-say": "A cage marked 2×3 holds exactly two 3s, and so on.",
    "maximum": "A shaded cell with signs pointing out is larger than its unshaded neighbours.",
    "minimum": "A shaded cell with signs pointing in is smaller than its unshaded neighbours.",
    "odd": "A grey disc holds an odd digit.",
    "pencil-marks": "A cell with small digits holds one of them.",
    "quadruple": "The digits in a circle, or after 'has' in a cage, appear in its cells.",
    "ratio": "Of two digits joined by a black dot, one is the other times its number, or times 2 "
    "if it has none.",
    "rellik-cage": "In a cage marked ≠, digits do not repeat, and no choice of them adds up to "
    "its number.",
    "windoku": "No digit repeats in a shaded window.",
    "xv": "Digits joined by an X add up to 10, by a V to 5, and by a number to that number.",
}
"""The rules whose marks need no caption in our own pictures."""
_UNFAMILIAR = ("equality-cage", "look-and-say", "rellik-cage")
"""Those among them whose signs a player cannot be expected to know."""
_RUNS = "A number in a solid cell is the sum of the run beside or below it, which has no repeats."
_SPELT_OUT = ("automaton", "table")
"""The rules whose caption does not say what they ask."""


def rule_text(puzzle: Puzzle) -> str:
    """The puzzle's description, then a line for its grid and for each kind of clue."""
    grid = puzzle.grid
    placed = outside_captions(puzzle.rules, grid)
    lines = (line for rule in flattened(puzzle.rules) for line in _lines(rule, grid))
    clues = (placed.get(line, line) for line in lines)
    stated = "\n".join(dict.fromkeys([*_grid_lines(grid), *clues]))
    return f"{puzzle.description.strip()}\n\n{stated}".lstrip()


def sign_captions(rules: Iterable[Rule]) -> list[str]:
    """What the signs of these rules mean, where they have no caption and are not well known."""
    kinds = {rule.kind for rule in flattened(rules) if is_built_in(rule) and not names_layer(rule)}
    return [_UNCAPTIONED[kind] for kind in _UNFAMILIAR if kind in kinds]


def outside_captions(rules: Iterable[Rule], grid: Grid) -> dict[str, str]:
    """Outside numbers all look alike, so with several kinds each caption says which are its own."""
    kinds: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for rule in flattened(rules):
        match [] if names_layer(rule) else list(rule.marks(grid)):
            case [Label(centre), Caption(text)] if place := _beside(centre, grid):
                kinds[text][place[0]].add(place[1])
    if len(kinds) < 2:
        return {}

    def where(side: str, numbers: set[int]) -> str:
        if sum(side in sides for sides in kinds.values()) == 1:
            return f"{side} the grid"
        line = "column" if side in ("above", "below") else "row"
        return f"{side} {line}{'s' * (len(numbers) > 1)} {listed(sorted(numbers))}"

    return {
        text: f"{text} These stand {listed(where(*each) for each in sides.items())}."
        for text, sides in kinds.items()
    }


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
        line = f"In {layer.name}, which is not checked, {place} has {listed(own.digits, 'or')}."
        if own.groups:
            line += f" No value repeats in a {_kinds_of_group(own)}."
        if layer.givens:
            line += f" Given: {listed(f'{cell}={value}' for cell, value in layer.givens)}."
        yield line


def _kinds_of_group(grid: Grid) -> str:
    kinds = listed(dict.fromkeys(label.split()[0] for label, _ in grid.groups), "or")
    return f"{kinds} of any one of the overlapping grids" if grid.subgrids else kinds


def _lines(rule: Rule, grid: Grid) -> list[str]:
    if isinstance(rule, Or) or rule.kind in _SPELT_OUT or names_layer(rule):
        return [_spelt_out(rule)]
    if isinstance(rule, Cage) and not rule.distinct:
        return [f"Digits may repeat in the cage at {min(rule.cells)}, and add up to its number."]
    marks = list(rule.marks(grid))
    lines = [mark.text for mark in marks if isinstance(mark, Caption)]
    if any(isinstance(mark, RunTotal) for mark in marks):
        return [_RUNS]
    if not lines:
        is_listed = is_built_in(rule) and rule.kind in _UNCAPTIONED
        return [_UNCAPTIONED[rule.kind] if is_listed else _spelt_out(rule)]
    colour = next((m.colour for m in marks if isinstance(m, Line) and m.colour != "ink"), None)
    return [f"{capitalized(colour)} lines: {line}" if colour else line for line in lines]


def _spelt_out(rule: Rule) -> str:
    """The first paragraph of the rule's docstring, with its own values in place of its keys."""
    if isinstance(rule, And | Or):
        parts = " ".join(f"({n}) {_spelt_out(inner)}" for n, inner in enumerate(rule.rules, 1))
        return f"{'All' if isinstance(rule, And) else 'At least one'} of these must hold: {parts}"
    fields = type(rule).model_fields
    summary = " ".join((type(rule).__doc__ or "").strip().split("\n\n")[0].split())
    values = {key: value for key, value in rule if key != "name" and value is not None}
    in_place = {k: v for k, v in values.items() if f"`{k}`" in summary and not isinstance(v, bool)}
    said = re.sub(r"`(\w+)`", lambda key: _value(in_place.get(key[1], key[1])), summary)
    for key, value in values.items():
        if key not in in_place and value != fields[key].default:
            said += f" {capitalized(key)}: {_value(value)}."
    return f"{capitalized(rule.title)}: {said.strip()}"


def _value(value: object) -> str:
    if isinstance(value, RegionMap):
        value = tuple(cells for _, cells in value)
    text = ", ".join(map(str, value)) if type(value) is tuple else str(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
