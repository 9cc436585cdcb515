"""Where on a grid a clue can go, and what room it then takes up."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import count, islice, pairwise, product, takewhile
from random import Random

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.grid import ORTHOGONAL, Grid, rectangle
from ..core.marks import Area, Label, Line, Outline, Point, Shape, middle
from ..core.placement import ClueKind
from ..core.puzzle import Puzzle
from ..core.rule import Rule

Cells = tuple[Cell, ...]

_SIDES = {(0, 1): "left", (0, -1): "right", (1, 0): "top", (-1, 0): "bottom"}
"""The side of the grid from which a clue looks in each direction."""
_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_TURNS = (0, 0, 0, 1, -1, 2, -2, 2, -2)  # in eighths; a sharper one is hard to follow
_LINE_LENGTHS = range(3, 8)
_CAGE_SIZES = range(2, 5)
_LINES_A_CELL = 40
_CAGES_A_CELL = 3
_WIDE = 0.8  # a bulb this wide leaves no room for a dot on its cell's edges


def places_for(kind: ClueKind, grid: Grid, random: Random) -> Iterator[Cells]:
    """Every place for a kind of clue, or a sample where they are too many."""
    match kind.place:
        case "lines":
            return _lines(grid, [kind.size] if kind.size else _LINE_LENGTHS, random)
        case "cages":
            return _cages(grid, [kind.size] if kind.size else _CAGE_SIZES, random)
        case "single_cells":
            return ((cell,) for cell in grid.cells)
        case "edges":
            return grid.pairs()
        case "corners":
            squares = (rectangle(cell, 2, 2) for cell in grid.cells)
            return filter(grid.cell_set.issuperset, squares)
        case "views":
            return _views(grid)
        case "diagonals":
            rays = (_ray(grid, *start) for start in product(grid.cells, ((1, 1), (1, -1))))
            return (random.choice((ray, ray[::-1])) for ray in rays if len(ray) > 1)


def require_room(kind: ClueKind, puzzle: Puzzle) -> None:
    """Raise `InputError` if the grid has no place for this kind, or its rule makes no sense."""
    grid, network = puzzle.grid, puzzle.network()
    if (cells := next(places_for(kind, grid, Random(0)), None)) is None:
        raise InputError(f"this {grid} has no place for such a clue")
    anything = network.filling({each: values[-1] for each, values in network.domains.items()})
    for rule in islice(kind.forms(cells, anything), 1):
        rule.fit(grid)


def sides_for(kinds: Sequence[ClueKind]) -> dict[ClueKind, list[str]]:
    """Outside clues are all plain numbers, so where there are several kinds each gets its sides."""
    outside, sides = [kind for kind in kinds if kind.place == "views"], list(_SIDES.values())
    if len(outside) > len(sides):
        raise InputError(f"a grid has sides for only {len(sides)} kinds of outside clue")
    if [kind.name for kind in outside] == ["sandwich"]:  # it reads the same from both ends
        sides = ["left", "top"]
    return {kind: sides[number :: len(outside)] for number, kind in enumerate(outside)}


def _lines(grid: Grid, lengths: Sequence[int], random: Random) -> Iterator[Cells]:
    """Walks by a king's moves, which never cross themselves."""
    for cell in grid.cells * _LINES_A_CELL:
        walk, heading, crossed = [cell], random.randrange(len(_COMPASS)), set()
        for turn in random.choices(_TURNS, k=lengths[-1] - 1):
            heading = (heading + turn) % len(_COMPASS)
            last = walk[-1]
            ahead = last.shifted(*_COMPASS[heading])
            crossing = last.row + ahead.row, last.column + ahead.column
            if ahead not in grid.index or ahead in walk or crossing in crossed:
                break
            walk.append(ahead)
            crossed.add(crossing)
            if len(walk) in lengths:
                yield tuple(walk)


def _cages(grid: Grid, sizes: Sequence[int], random: Random) -> Iterator[Cells]:
    for cell in grid.cells * _CAGES_A_CELL:
        cage = [cell]
        for _ in range(sizes[-1] - 1):
            if rim := [near for each in cage for near in grid.around(each) if near not in cage]:
                cage.append(random.choice(rim))
                if len(cage) in sizes:
                    yield tuple(sorted(cage))


def _views(grid: Grid) -> Iterator[Cells]:
    """The rows and columns that hold different digits, as seen from either end."""
    for _, line in grid.groups[: len(grid.groups) - len(grid.regions)]:
        for view in (line, line[::-1]):
            if len(view) > 1 and view == _ray(grid, view[0], _direction(view)):
                yield view


def side_of(view: Cells) -> str:
    return _SIDES[_direction(view)]


def _direction(cells: Cells) -> tuple[int, int]:
    return cells[1].row - cells[0].row, cells[1].column - cells[0].column


def _ray(grid: Grid, first: Cell, step: tuple[int, int]) -> Cells:
    """The cells from one edge of the grid to the next. There are none from within it."""
    down, right = step
    if first.shifted(-down, -right) in grid:
        return ()
    onward = (first.shifted(n * down, n * right) for n in count())
    return tuple(takewhile(grid.__contains__, onward))


def footprint(rule: Rule, grid: Grid) -> frozenset[Hashable]:
    """The room that a rule's marks take. Two rules that share none can both be read.

    Lines, dots and labels take centres, edges and corners. A cell has one outline and one tint.
    """
    points: list[Point] = []
    areas: list[Hashable] = []
    for mark in rule.marks(grid):
        if isinstance(mark, Line):
            points += [*mark.points, *map(middle, pairwise(mark.points))]
        elif isinstance(mark, Shape | Label):
            points.append(mark.centre)
            if isinstance(mark, Shape) and mark.width >= _WIDE:
                row, column = mark.centre
                points += [(row + down / 2, column + right / 2) for down, right in ORTHOGONAL]
        elif isinstance(mark, Outline | Area):
            areas += [(type(mark).__name__, cell) for cell in mark.cells]
            if mark.label or len(mark.cells) == 1:
                first = min(mark.cells)
                points += [(first.row, first.column), (first.row - 0.5, first.column - 0.5)]
    if not (points or areas):
        areas += [("undrawn", cell) for cell in rule.named_cells()]
    return frozenset([*areas, *((round(2 * row), round(2 * column)) for row, column in points)])
