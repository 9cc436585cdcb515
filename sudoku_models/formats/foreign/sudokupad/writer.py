"""From any puzzle to SudokuPad's own JSON: a picture, with its rules in words."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ....core.cells import SYMBOLS, Cell
from ....core.errors import InputError
from ....core.filling import Filling
from ....core.grid import ORTHOGONAL
from ....core.layers import layer_marks
from ....core.marks import Area, Colour, Label, Line, Mark, Outline, Point, RunTotal, Shape
from ....core.puzzle import Puzzle
from ....rules import Cage, PencilMarks
from ...holding import flattened, require_no_costs
from ...legend import COLOURS, rule_text
from ..notes import seal
from ..setters import Keys, all_cells

_PIXELS = 64  # in the side of a cell, as SudokuPad measures widths and fonts
_LONGEST_SPEC = 20_000  # a longer one would make a link that servers refuse
_TINTS: tuple[Colour, ...] = ("blue", "yellow", "pink", "green", "purple", "orange", "teal", "red")
_DRAWN = "The clues are drawn rather than typed, so the app cannot point out a broken one."


def to_picture(puzzle: Puzzle, solution: Filling | None = None) -> Keys:
    """The picture of a puzzle, with its spec sealed in so that it reads back exactly."""
    require_no_costs(puzzle)
    picture = _Picture(puzzle)
    metadata: Keys = {"title": puzzle.name, "rules": f"{rule_text(puzzle)}\n{_DRAWN}"}
    if solution is not None:
        digits = map(solution.get, picture.board)
        metadata["solution"] = "".join("?" if n is None else SYMBOLS[n] for n in digits)
    if picture.has_own_lines:
        metadata["norowcol"] = True
    data = {"cellSize": _PIXELS, **picture.parts, "metadata": metadata}
    with suppress(InputError):  # a user's rule that has no type cannot be saved
        if len(json.dumps(spec := puzzle.to_spec())) <= _LONGEST_SPEC:
            return seal(data, spec)
    return data


def _position(point: Point) -> list[float]:
    return [round(point[0] - 0.5, 3), round(point[1] - 0.5, 3)]


def _positions(cells: Iterable[Cell]) -> list[list[int]]:
    return [[cell.row - 1, cell.column - 1] for cell in cells]


class _Picture:
    def __init__(self, puzzle: Puzzle) -> None:
        self.grid = grid = puzzle.grid
        self.board = all_cells(grid.rows, grid.columns)
        self.parts: dict[str, list[object]] = defaultdict(list)
        self._tints: dict[Cell, Colour] = {}
        shown = [
            rule for rule in flattened(r for r in puzzle.rules if r.draw) if rule.picture(grid)
        ]
        self._add_cells(puzzle, [rule for rule in shown if isinstance(rule, PencilMarks)])
        self.parts["regions"] = [_positions(cells) for _, cells in grid.regions]
        holes = [cell for cell in self.board if cell not in grid]
        self._fill(holes, "paper" if grid.subgrids else "ink", "overlays")
        self.has_own_lines = bool(holes) or not grid.lines
        if self.has_own_lines:
            for _, cells in grid.groups[: len(grid.groups) - len(grid.regions)]:
                hidden = {"type": "rowcol", "unique": True, "hidden": True}
                self.parts["cages"].append({"cells": _positions(cells), **hidden})
        for mark in layer_marks(puzzle.givens):
            self._draw(mark)
        for rule in shown:
            if not isinstance(rule, PencilMarks):
                for mark in rule.picture(grid):
                    self._draw(mark, distinct=isinstance(rule, Cage) and rule.distinct)

    def _add_cells(self, puzzle: Puzzle, marked: list[PencilMarks]) -> None:
        """SudokuPad has no place for a player's entry, so that is shown as a lone pencil mark."""
        cells: dict[Cell, Keys] = {cell: {} for cell in self.board}
        for cell, digit in puzzle.givens.items():
            cells[cell]["value"] = SYMBOLS[digit]
        limits = [(cell, rule.digits) for rule in marked for cell in rule.cells]
        limits += [(clue.cell, clue.digits) for clue in puzzle.clues() if clue.kind != "given"]
        for cell, digits in limits:
            symbols = {SYMBOLS[digit] for digit in digits}
            earlier = cells[cell].get("centremarks", symbols)
            cells[cell]["centremarks"] = sorted(symbols.intersection(earlier))
        every, width = list(cells.values()), self.grid.columns
        self.parts["cells"] = [every[at : at + width] for at in range(0, len(every), width)]

    def _draw(self, mark: Mark, *, distinct: bool = False) -> None:
        match mark:
            case Outline(cells, label):
                cage = {"cells": _positions(cells), "value": label, "unique": distinct}
                self.parts["cages"].append(cage)
            case Area():
                self._area(mark)
            case Line(points, colour, width):
                line: Keys = {"wayPoints": list(map(_position, points)), "color": COLOURS[colour]}
                line["thickness"] = round(width * _PIXELS, 1)
                if mark.dashed:
                    line["stroke-dasharray"] = f"{line['thickness']} {2 * line['thickness']}"
                if mark.arrowhead:
                    line["headLength"] = 0.3 if width > 0.04 else 0.12
                self.parts["arrows" if mark.arrowhead else "lines"].append(line)
            case Shape():
                self.parts["overlays"].append(_shape(mark))
            case Label(centre, text, size):
                self._write(centre, text, size, "ink")
            case RunTotal((row, column) as cell, direction, text):
                self._draw(Shape(cell, "square", 1, fill="ink", border="grey"))
                diagonal = [_position((row + half, column + half)) for half in (-0.5, 0.5)]
                style = {"color": COLOURS["grey"], "thickness": 1.5, "target": "overlay"}
                self.parts["lines"].append({"wayPoints": diagonal, **style})
                aside = 0.22 if direction == "across" else -0.22
                self._write((row - aside, column + aside), text, 0.32, "paper")

    def _write(self, centre: Point, text: str, size: float, colour: Colour) -> None:
        place = {"center": _position(centre), "width": 0.25, "height": 0.25}
        style = {"fontSize": round(size * _PIXELS), "color": COLOURS[colour], "stroke": "none"}
        self.parts["overlays"].append({**place, "text": text, **style})

    def _fill(self, cells: Iterable[Cell], colour: Colour, layer: str) -> None:
        squares = (Shape(cell, "square", 1, fill=colour, border=None) for cell in cells)
        self.parts[layer] += map(_shape, squares)

    def _area(self, area: Area) -> None:
        beside = {self._tints.get(near) for cell in area.cells for near in self.grid.around(cell)}
        colour = area.colour or next((tint for tint in _TINTS if tint not in beside), "grey")
        self._tints |= dict.fromkeys(area.cells, colour)
        self._fill(area.cells, colour, "underlays")
        if area.label:
            row, column = min(area.cells)
            self._write((row - 0.3, column - 0.28), area.label, 0.24, "ink")
        if area.bordered:
            for edge in _border(area.cells):
                self._draw(Line(edge, "ink", 0.05))


def _border(cells: tuple[Cell, ...]) -> Iterator[tuple[Point, Point]]:
    for cell in cells:
        for down, right in ORTHOGONAL:
            if cell.shifted(down, right) not in cells:
                row, column = cell.row + down / 2, cell.column + right / 2
                yield (row - right / 2, column - down / 2), (row + right / 2, column + down / 2)


def _shape(shape: Shape) -> Keys:
    keys: Keys = {"center": _position(shape.centre), "rounded": shape.form == "round"}
    if shape.form == "diamond":
        shape = replace(shape, width=round(shape.width / 2**0.5, 3))
        keys["angle"] = 45
    keys |= {"width": shape.width, "height": shape.height or shape.width}
    for key, colour in (("backgroundColor", shape.fill), ("borderColor", shape.border)):
        if colour:
            keys[key] = COLOURS[colour]
    if shape.text:
        size = min(0.8 * shape.width, 1.5 * shape.width / len(shape.text), 0.35)
        ink = COLOURS["paper" if shape.fill == "ink" else "ink"]
        keys |= {"text": shape.text, "fontSize": round(size * _PIXELS), "color": ink}
    return keys
