"""Grids of cells as puzzles: each joined to the region map beside it, and to the words round it."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from ..core.cells import RegionMap, as_regions
from ..core.errors import InputError
from ..core.limits import MAX_LINES_BEFORE_PUZZLE
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from . import bare
from .text.prose import prose_warnings
from .text.tokens import Line, is_map


class Block(NamedTuple):
    """The cells of one grid, which may be givens or a map."""

    cells: Sequence[str]
    place: str = ""
    """What goes in front of an error, such as `line 3: `."""
    box: tuple[int, int] | None = None
    """The shape of a box, where the borders show that it is not the usual one."""


Piece = Puzzle | InputError | Block | Line
"""A part of an input. A `Line` is one of words."""


def assemble(pieces: Iterable[Piece], variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    """Join each grid of givens to the map before or after it, and account for the words."""
    held: list[Block] = []
    above: list[Line] = []
    words: list[Line] = []  # since the last grid
    for piece in pieces:
        if isinstance(piece, Line):
            words.append(piece)
            if len(words) > MAX_LINES_BEFORE_PUZZLE:
                raise InputError(f"no puzzle in the 1,000 lines before line {piece.number}")
            continue
        if held and not (isinstance(piece, Block) and _are_a_pair(*held, piece)):
            yield _from_blocks(held, variant, prose_warnings(above))
            held, above = [], []
        if isinstance(piece, Block):
            held.append(piece)
            above += words
        elif words and isinstance(piece, Puzzle):
            yield piece.with_warnings(*prose_warnings(words))
        else:
            yield piece
        words = []
    if held:
        yield _from_blocks(held, variant, prose_warnings(above, words))


def _are_a_pair(*blocks: Block) -> bool:
    return len(blocks) == 2 and is_map(blocks[0].cells) != is_map(blocks[1].cells)


def _from_blocks(
    blocks: list[Block], variant: Puzzle | None, warnings: list[str]
) -> Puzzle | InputError:
    try:
        if len(blocks) == 1:
            return from_block(blocks[0], variant).with_warnings(*warnings)
        givens, labels = sorted((block.cells for block in blocks), key=is_map)
        return with_map(givens, labels, variant).with_warnings(*warnings)
    except InputError as error:
        return InputError(f"{blocks[0].place}{error}")


def from_block(block: Block, variant: Puzzle | None) -> Puzzle:
    """A lone grid. Digits that could be a wrong solution are givens, unless a map is awaited."""
    cells, side = block.cells, isqrt(len(block.cells))
    could_be_digits = "".join(cells).isdigit() and len(set(cells)) <= side + 1
    are_labels = variant and variant.labels and None not in map(variant.grid.naming.digit, cells)
    if is_map(cells) and not are_labels and (_mapped_rule(variant) or not could_be_digits):
        return with_map("", cells, variant)
    if block.box:
        return bare.under(variant, bare.from_cells(cells, Puzzle(size=side, box=block.box)))
    puzzle = bare.from_cells(cells, variant)
    return puzzle if variant or (side in (4, 9) and not is_map(cells)) else bare.with_guess(puzzle)


def regions_of(labels: Sequence[str]) -> RegionMap:
    return as_regions("\n".join(map(" ".join, bare.in_pieces(labels, isqrt(len(labels))))))


def with_map(cells: Sequence[str], labels: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """The puzzle with this map, and these givens if any.

    The map stands in for the variant's own, such as that of Clueless. Else it is the regions.
    """
    side, givens = isqrt(len(labels)), cells or "." * len(labels)
    if not side * side == len(labels) == len(givens):
        raise InputError(f"the givens have {len(cells)} cells, and the region map {len(labels)}")
    regions = regions_of(labels)
    is_jigsaw = len(regions) <= side + 1
    if variant and (mapped := _mapped_rule(variant)) and not (is_jigsaw and cells):
        rest = variant.replace(rules=[rule for rule in variant.rules if rule is not mapped])
        empty = bare.empty_puzzle(len(labels), rest)
        redrawn = mapped.to_spec() | {"regions": regions}
        return bare.from_cells(givens, empty.replace(rules=[redrawn, *empty.rules]))
    if not is_jigsaw:
        raise InputError(
            f"this seems to be a map of {len(regions)} cages or regions. For equal sums give "
            "--variant clueless; for a killer or a KenKen add a clue a line, as in A=5 or B 16x"
        )
    if variant and isinstance(variant.grid.layout, RegionMap) and not variant.rules:
        variant = None
    return bare.under(variant, bare.from_cells(givens, Puzzle(size=side, regions=regions)))


def _mapped_rule(variant: Puzzle | None) -> Rule | None:
    """The variant's one rule that has a map."""
    rules = variant.rules if variant else ()
    mapped = [rule for rule in rules if isinstance(getattr(rule, "regions", None), RegionMap)]
    return mapped[0] if len(mapped) == 1 else None
