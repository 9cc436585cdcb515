"""Groups of cells, drawn: tints, rulings, walls, cages and their corner labels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count, product
from math import dist

from ..core.cells import Cell, Region, RegionMap
from ..core.grid import Grid
from ..core.marks import Area, Outline
from .geometry import Plane, pieces, toward
from .lettering import font_size, printable, width_of
from .palette import RULING, TINTS, TONES, Tones
from .scene import INK, MUTED, XY, Font, Item, Pen, Text, strokes

_CAGE = Pen(stroke="#3c434f", width=1, dashes=(3, 3))
_CAGE_INSET = 4.5


def colouring(grid: Grid, groups: Sequence[Sequence[Cell]]) -> list[int]:
    """A colour number for each group, such that groups that touch or overlap differ."""
    import networkx as nx

    owners: dict[Cell, set[int]] = {cell: set() for cell in grid.cells}
    for number, cells in enumerate(groups):
        for cell in cells:
            owners[cell].add(number)
    graph: nx.Graph[int] = nx.empty_graph(len(groups))
    for cell, other in grid.pairs():
        graph.add_edges_from(combinations(sorted(owners[cell] | owners[other]), 2))
    colours = nx.greedy_color(graph, "DSATUR")
    return [colours[number] for number in range(len(groups))]


def layout_areas(grid: Grid) -> list[Area]:
    """Irregular regions as areas."""
    regions = grid.regions if isinstance(grid.layout, RegionMap) else ()
    return [Area(cells, bordered=True) for _, cells in regions]


def letters(plane: Plane, regions: Iterable[Region]) -> Iterator[Item]:
    """A letter in each piece of a region: at the top right, so as not to pass for a total."""
    for label, cells in regions:
        words = printable(label if isinstance(plane.grid.layout, RegionMap) else f"box {label}")
        font = Font(
            font_size(words, plane.small_print - 1, plane.side / 2), MUTED, bold=True, anchor="end"
        )
        for (row, column), *_ in pieces(plane.grid, cells):
            x, y = plane.at((row - 0.5, column + 0.5))
            yield Text((x - 5, y + 10), words, font)


def tints(plane: Plane, areas: Sequence[Area]) -> Iterator[Item]:
    """Fill the areas. One with no wall gets a rim, so that its shape shows without colour."""
    free = [area for area in areas if area.colour is None]
    numbers = colouring(plane.grid, [area.cells for area in free]) if free else []
    toned: list[tuple[Area, Tones]] = [
        *((area, TINTS[n % len(TINTS)]) for area, n in zip(free, numbers, strict=True)),
        *((area, TONES[area.colour]) for area in areas if area.colour),
    ]
    for area, tones in sorted(toned, key=lambda pair: (not pair[0].bordered, pair[1])):
        if area.bordered:
            yield strokes(plane.outline(area.cells), Pen(tones.pale), closed=True)
        else:
            pen = Pen(tones.pale, tones.medium if area.colour == "grey" else tones.strong)
            yield strokes(plane.outline(area.cells, 3.5), pen, closed=True)


def digit_tints(plane: Plane, digits: Mapping[Cell, int]) -> Iterator[Item]:
    """A colour for each digit, while they last, so that one person's shifts can be followed."""
    colours = (*TINTS, TONES["red"], TONES["grey"])
    for digit, tones in zip(plane.grid.digits, colours, strict=False):
        if cells := [cell for cell in digits if digits[cell] == digit]:
            yield strokes(plane.outline(cells), Pen(tones.pale), closed=True)


def rulings(plane: Plane) -> Item:
    """The thin lines between cells."""
    grid = plane.grid
    lines = [*map(grid.row, range(1, grid.rows + 1)), *map(grid.column, range(1, grid.columns + 1))]
    loops = [loop for cells in lines for loop in plane.outline(cells)]
    return strokes(loops, Pen(stroke=RULING), closed=True)


def walls(plane: Plane, areas: Sequence[Area]) -> Item:
    grid = plane.grid
    groups = [grid.cells, *(cells for _, cells in grid.regions)]
    groups += [area.cells for area in areas if area.bordered]
    loops = [loop for cells in dict.fromkeys(groups) for loop in plane.outline(cells)]
    return strokes(loops, Pen(stroke=INK, width=2.5), closed=True)


def corner_labels(grid: Grid, marks: Sequence[Area | Outline]) -> dict[Cell, str]:
    """The words in each cell's corner. Every piece of an area repeats its label."""
    words: dict[Cell, list[str]] = {}
    for mark in marks:
        if mark.label and mark.cells:
            parts = pieces(grid, mark.cells) if isinstance(mark, Area) else [sorted(mark.cells)]
            for part in parts:
                words.setdefault(part[0], []).append(printable(mark.label))
    return {cell: ", ".join(labels) for cell, labels in words.items()}


def cages(plane: Plane, outlines: Sequence[Outline], labels: Mapping[Cell, str]) -> Iterator[Item]:
    """Dashed outlines that leave a gap for their labels. Overlapping ones lie inside each other."""
    depths: dict[Cell, set[int]] = {}
    for outline in outlines:
        taken = {depth for cell in outline.cells for depth in depths.get(cell, ())}
        depth = next(depth for depth in count() if depth not in taken)
        for cell in outline.cells:
            depths.setdefault(cell, set()).add(depth)
        inset = _CAGE_INSET + 3 * (depth % 3)
        loops = [[*loop, loop[0]] for loop in plane.outline(outline.cells, inset)]
        if loops and (label := labels.get(min(outline.cells))):
            (x, y), (right, _) = loops[0][:2]
            size = _label_font(plane, label).size
            loops[0][0] = (min(x + width_of(label, size) + 1, right), y)
            loops[0][-1] = (x, y + size)
        yield strokes([*loops, *(_bridges(plane, outline.cells) if loops[1:] else ())], _CAGE)


def _bridges(plane: Plane, cells: Sequence[Cell]) -> Iterator[list[XY]]:
    """Lines that tie together the pieces of a cage, each by its nearest cells."""
    reached, *others = pieces(plane.grid, cells)
    for piece in others:
        one, other = map(plane.at, min(product(reached, piece), key=lambda pair: dist(*pair)))
        yield [toward(one, other, 0.45 * plane.side), toward(other, one, 0.45 * plane.side)]
        reached += piece


def corner_texts(plane: Plane, labels: Mapping[Cell, str]) -> Iterator[Item]:
    for (row, column), label in labels.items():
        x, y = plane.at((row - 0.5, column - 0.5))
        yield Text((x + 4, y + 3.5 + plane.small_print / 2), label, _label_font(plane, label))


def _label_font(plane: Plane, label: str) -> Font:
    return Font(font_size(label, plane.small_print, plane.side - 8), INK, bold=True, anchor="start")


def in_several_colours(areas: Sequence[Area]) -> bool:
    return len({area.colour for area in areas} - {None}) > 1


def colour_names(plane: Plane, areas: Sequence[Area]) -> Iterator[Item]:
    """Each area's colour as a word, where colour alone would have to tell areas apart."""
    if not in_several_colours(areas):
        return
    names: dict[Cell, set[str]] = {}
    for area in areas:
        if area.colour:
            for piece in pieces(plane.grid, area.cells):
                names.setdefault(piece[-1], set()).add(area.colour)
    for (row, column), colours in names.items():
        (x, y), words = plane.at((row + 0.5, column + 0.5)), " ".join(sorted(colours))
        yield Text(
            (x - 6, y - 9), words, Font(font_size(words, 8, plane.side - 8), MUTED, anchor="end")
        )
