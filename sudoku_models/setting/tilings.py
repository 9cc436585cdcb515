"""Cutting a full grid into connected pieces that all have one sum."""

from collections.abc import Mapping
from random import Random

from ..core.bits import members, union
from ..core.cells import Cell
from .shapes import Shape, Shapes

_DRAWS = 12
_MOST_STEPS = 100_000  # large totals have too many pieces to list, so each cell gets a share


def pieces(
    shapes: Shapes, digits: Mapping[Cell, int], area: Shape, total: int, largest: int
) -> list[Shape]:
    """The connected sets of at most `largest` cells of `area` whose digits add up to `total`.

    Each is grown once, from its first cell, as in Redelmeier's count of polyominoes.
    """
    found, steps = list[Shape](), 0
    beside, least, most = shapes.beside, min(digits.values()), max(digits.values())

    def grow(piece: tuple[Cell, ...], untried: list[Cell], unseen: Shape, rest: int) -> None:
        nonlocal steps
        room = largest - len(piece) - 1
        while untried and steps:
            steps -= 1
            cell = untried.pop()
            left = rest - digits[cell]
            if not left:
                found.append(Shape((*piece, cell)))
            if room and least <= left <= room * most:
                new = beside[cell] & unseen
                grow((*piece, cell), [*untried, *new], unseen - new, left)

    later = area
    for first in sorted(area):
        steps, later = _MOST_STEPS // len(area), later - {first}
        grow((), [first], later, total)
    return found


def tiling(options: list[Shape], area: Shape, random: Random) -> list[Shape] | None:
    """Some of the options that cover `area` exactly, if a few random draws find any."""
    # Each cell's options, as the bits of a number.
    through = dict.fromkeys(sorted(area), 0)
    for number, piece in enumerate(options):
        for cell in piece:
            through[cell] |= 1 << number
    for _ in range(_DRAWS):
        laid, bare = [], dict(through)
        # The cell with the fewest options goes first, before it is left with none.
        while bare and (fewest := min(bare.values(), key=int.bit_count)):
            laid.append(piece := options[random.choice(list(members(fewest)))])
            blocked = union(map(bare.pop, piece))
            bare = {cell: usable & ~blocked for cell, usable in bare.items()}
        if not bare:
            return laid
    return None
