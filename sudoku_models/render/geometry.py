"""Where cells lie on a picture, and the outlines of groups of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import hypot

from ..core.cells import Cell
from ..core.grid import Grid
from .layout import keypad
from .scene import XY

_Corner = tuple[int, int]
"""A grid point as (x, y). The cell r1c1 lies between (0, 0) and (1, 1)."""


@dataclass(frozen=True)
class Plane:
    """Turns cell units into pixels. The grid's top-left corner is the origin."""

    grid: Grid
    side: float
    """The side of a cell."""
    crowded: bool = False
    """Whether cells have labels in their corners, which pencil marks must keep clear of."""

    def at(self, point: Sequence[float]) -> XY:
        return (point[1] - 0.5) * self.side, (point[0] - 0.5) * self.side

    @property
    def small_print(self) -> int:
        """The size of a label in a cell's corner, or beside the grid."""
        return min(max(11, round(self.side * 0.21)), 14)

    @property
    def pitch(self) -> XY:
        """The distance between a cell's pencil marks, across and down."""
        rows, columns = keypad(self.grid)
        across, down = (0.78, 0.66) if self.crowded else (0.9, 0.9)
        return across * self.side / columns, down * self.side / max(rows, columns)

    def spot(self, cell: Cell, digit: int) -> XY:
        """Where a pencil mark stands, on a whole pixel."""
        rows, columns = keypad(self.grid)
        row, column = divmod(self.grid.digits.index(digit), columns)
        (x, y), (across, down) = self.at(cell), self.pitch
        x += (column - (columns - 1) / 2) * across
        y += (row - (rows - 1) / 2) * down
        if self.crowded:
            y += 0.08 * self.side
        return round(x), round(y)

    def outline(self, cells: Iterable[Cell], inset: float = 0) -> list[list[XY]]:
        """Closed loops `inset` pixels inside the cells. The first starts at their first corner."""
        return [
            [(x * self.side + dx * inset, y * self.side + dy * inset) for (x, y), (dx, dy) in loop]
            for loop in _loops(set(cells))
        ]


def _loops(cells: set[Cell]) -> Iterator[list[tuple[_Corner, _Corner]]]:
    """Walk each boundary with the cells on the right, noting every turn and its way inward."""
    edges = set()
    for cell in cells:
        y, x = cell
        sides = (
            ((x - 1, y - 1), (1, 0)),
            ((x, y - 1), (0, 1)),
            ((x, y), (-1, 0)),
            ((x - 1, y), (0, -1)),
        )
        edges |= {(at, (dx, dy)) for at, (dx, dy) in sides if cell.shifted(-dx, dy) not in cells}
    unvisited = set(edges)
    for edge in sorted(edges, key=lambda edge: (edge[0][::-1], edge[1] != (1, 0), edge[1])):
        loop = []
        while edge in unvisited:
            unvisited.remove(edge)
            (x, y), (dx, dy) = edge
            end = (x + dx, y + dy)
            # Turning right first keeps apart cells that touch only at a corner.
            ex, ey = next(way for way in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, way) in edges)
            if (ex, ey) != (dx, dy):
                loop.append((end, (-dy - ey, dx + ex)))
            edge = (end, (ex, ey))
        if loop:
            yield [loop[-1], *loop[:-1]]


def pieces(grid: Grid, cells: Iterable[Cell]) -> list[list[Cell]]:
    """The parts of a group that hang together, each in reading order."""
    import networkx as nx

    members = set(cells)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_edges_from((a, b) for a in members for b in (a, *grid.around(a)) if b in members)
    return sorted(sorted(piece) for piece in nx.connected_components(graph))


def toward(start: XY, target: XY, distance: float) -> XY:
    """The point `distance` from `start` on the way to `target`."""
    dx, dy = target[0] - start[0], target[1] - start[1]
    share = distance / (hypot(dx, dy) or 1)
    return start[0] + dx * share, start[1] + dy * share


def barbs(origin: XY, tip: XY, length: float, spread: float = 0.6) -> list[XY]:
    """The three points of an arrowhead at `tip`, for an arrow that comes from `origin`."""
    x, y = toward(tip, origin, length)
    dx, dy = (tip[0] - x) * spread, (tip[1] - y) * spread
    return [(x - dy, y + dx), tip, (x + dy, y - dx)]
