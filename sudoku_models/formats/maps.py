"""Maps with one label a cell: telling them from givens, and the puzzle that the two make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from operator import eq
from typing import NamedTuple

from ..core.cells import RegionMap, as_regions
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from . import bare
from .leftovers import may_be_rule, unread, warned


class Block(NamedTuple):
    """The cells of one grid, which may be givens or a map."""

    place: str
    cells: Sequence[str]
    box: tuple[int, int] | None = None
    """The shape of a box, where the borders show that it is not the usual one."""


class Words(NamedTuple):
    """A line of words between grids."""

    place: str
    text: str


Piece = Puzzle | InputError | Block | Words


def is_map(cells: Sequence[str]) -> bool:
    """Whether a square of tokens is a map: it has no blanks, and like labels cluster."""
    side, text = isqrt(len(cells)), "".join(cells)
    if side * side != len(cells) or not text.isalnum() or not all(cells):
        return False
    sizes = Counter(cells)
    if max(sizes.values()) > 2 * side or not side - 2 <= len(sizes) < len(cells):
        return False
    if side <= 9 and text.isalpha():
        return True
    labels = [place if cell == "0" else cell for place, cell in enumerate(cells)]
    beside = sum(labels[n - 1] == labels[n] for n in range(len(cells)) if n % side)
    touching = beside + sum(map(eq, labels, labels[side:]))
    if len(sizes) <= side + 2:
        return touching >= len(cells) / 2
    joins = len(cells) - len(sizes) - sizes["0"]  # the fewest that connected cages have
    return touching >= max(joins, len(cells) / 4)


def regions_of(labels: Sequence[str]) -> RegionMap:
    side = isqrt(len(labels))
    return as_regions("\n".join(" ".join(labels[n : n + side]) for n in range(0, side**2, side)))


def with_map(cells: Sequence[str] | None, labels: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """The puzzle with this map, and these givens if any.

    The map stands in for the variant's own, such as that of Clueless. Else it is the regions.
    """
    side = isqrt(len(labels))
    if side * side != len(labels) or len(labels) != len(cells or labels):
        raise InputError(
            f"the givens have {len(cells or '')} cells, and the region map {len(labels)}"
        )
    regions = regions_of(labels)
    is_jigsaw = len(regions) <= side + 1
    blank = "." * len(labels)
    if variant and _has_mapped_rule(variant) and not (is_jigsaw and cells):
        return bare.from_cells(cells or blank, _remapped(variant, regions, side))
    if not is_jigsaw:
        raise InputError(
            f"this seems to be a map of {len(regions)} cages or regions. For equal sums give "
            "--variant clueless; for a killer or a KenKen add a clue a line, as in A=5 or B 16x"
        )
    jigsaw = Puzzle(size=side, regions=regions)
    if variant and isinstance(variant.grid.layout, RegionMap) and not variant.rules:
        variant = None
    return bare.under(variant, bare.from_cells(cells or blank, jigsaw))


def _has_mapped_rule(variant: Puzzle) -> bool:
    return sum(isinstance(getattr(rule, "regions", None), RegionMap) for rule in variant.rules) == 1


def _remapped(variant: Puzzle, regions: RegionMap, side: int) -> Puzzle:
    [mapped] = [rule for rule in variant.rules if hasattr(rule, "regions")]
    rest = variant.replace(rules=[rule for rule in variant.rules if rule is not mapped])
    empty = bare.frame(side * side, rest)
    return empty.replace(rules=[mapped.to_spec() | {"regions": regions}, *empty.rules])


def assembled(pieces: Iterable[Piece], variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    """Join each grid of givens to the map before or after it, and account for the words."""
    held: list[Block] = []
    warnings: list[str] = []
    since_last_grid: list[Words] = []
    for piece in pieces:
        if isinstance(piece, Words):
            since_last_grid.append(piece)
            continue
        if held and not (isinstance(piece, Block) and _are_a_pair(*held, piece)):
            yield _from_blocks(held, variant, warnings)
            held, warnings = [], []
        if since_last_grid:
            warnings += [unread(*w) for w in since_last_grid if may_be_rule(w.text, variant)]
            since_last_grid = []
        if isinstance(piece, Block):
            held.append(piece)
        elif warnings and isinstance(piece, Puzzle):
            yield warned(piece, *warnings)
            warnings = []
        else:
            yield piece
    if held:  # Words below the last grid are no title.
        yield _from_blocks(held, variant, warnings + [unread(*w) for w in since_last_grid[:3]])


def _are_a_pair(*blocks: Block) -> bool:
    return len(blocks) == 2 and is_map(blocks[0].cells) != is_map(blocks[1].cells)


def _from_blocks(
    blocks: list[Block], variant: Puzzle | None, warnings: list[str]
) -> Puzzle | InputError:
    try:
        if len(blocks) == 1:
            return warned(from_block(blocks[0], variant), *warnings)
        givens, labels = sorted((block.cells for block in blocks), key=is_map)
        return warned(with_map(givens, labels, variant), *warnings)
    except InputError as error:
        return InputError(f"{blocks[0].place}: {error}" if blocks[0].place else str(error))


def from_block(block: Block, variant: Puzzle | None) -> Puzzle:
    """A lone grid. Digits that could be a wrong solution are givens, unless a map is awaited."""
    cells, side = block.cells, isqrt(len(block.cells))
    if is_map(cells) and (
        not "".join(cells).isdigit()
        or len(set(cells)) > side + 1
        or (variant and _has_mapped_rule(variant))
    ):
        return with_map(None, cells, variant)
    if block.box:
        return bare.under(variant, bare.from_cells(cells, Puzzle(size=side, box=block.box)))
    puzzle = bare.from_cells(cells, variant)
    is_plain = variant or (side in (4, 9) and not is_map(cells))
    return puzzle if is_plain else bare.saying_how_read(puzzle)
