"""Regions that are yet to be found, by the links and the walls between their cells.

A *piece* is a set of cells that are known to be in one region.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...core.bits import intersection, lowest, members, union
from ...core.cells import Cell
from ...core.known import Join
from ...core.primitives import Variable
from ...core.wording import counted, listed
from ..clues.clue import MOST_WAYS
from ..registry import strategy
from ..state import State
from ..step import CONTRADICTION, Step

_MOST_SHAPES, _MOST_TRIED = 60, 2_000


@strategy("regions", 2.3)
def regions(state: State) -> Iterator[Step]:
    """A region is connected, has its size, and repeats no digit."""
    for layer in state.network.partitions:
        yield from _Pieces(state, layer).plain_steps()


@strategy("region-shapes", 4.3)
def region_shapes(state: State) -> Iterator[Step]:
    """A region has the cells that all its possible shapes have, and none that they all lack."""
    for layer in state.network.partitions:
        yield from _Pieces(state, layer).shape_steps()


class _Pieces:
    """Cells are numbers, and sets of them bits."""

    def __init__(self, state: State, layer: str) -> None:
        self._state, self._board, grid = state, state.board, state.board.grid
        self._labels, self._digits = state.network.layers[layer], grid.layer(layer).grid.digits
        self._size = len(grid.cells) // len(self._digits)
        self._around = [union(1 << grid.index[n] for n in grid.around(c)) for c in grid.cells]
        self._piece = [1 << cell for cell in range(len(grid.cells))]
        self._walls: list[int] = []
        self._open: dict[int, tuple[int, int]] = {}
        """For each undecided pair of cells, the literals of its wall and of its link."""
        self._masks: dict[int, int] = {}
        for unknown in state.literals.unknowns:
            if isinstance(join := unknown.subject, Join) and join.one.layer == layer:
                pair = union(1 << grid.index[Cell(each.row, each.column)] for each in join)
                self._masks[pair] = mask = state.literals.masks[unknown]
                if len(values := state.ranges[unknown]) > 1:
                    self._open[pair] = 1 << lowest(mask), 2 << lowest(mask)
                elif values[0]:
                    merged = self._closure(pair)
                    self._piece = [merged if each & merged else each for each in self._piece]
                else:
                    self._walls.append(pair)
        self._pieces = sorted(set(self._piece), key=lambda each: (-each.bit_count(), each))

    def _closure(self, cells: int) -> int:
        return union(self._piece[cell] for cell in members(cells))

    def _rim(self, area: int) -> int:
        return union(self._around[cell] for cell in members(area)) & ~area

    def _fault(self, area: int) -> str | None:
        """Why some cells cannot be in one region."""
        board, placed = self._board, self._state.placed & self._board.mask_of_set(area)
        if area.bit_count() > self._size:
            return f"more than {self._size} cells"
        for pair in self._walls:
            if not pair & ~area:
                return f"the wall between {listed(board.cells(board.mask_of_set(pair)))} inside it"
        twice = (each for each in board.by_digit(placed) if each.bit_count() > 1)
        return next((f"{board.symbol_of(lowest(each))} twice" for each in twice), None)

    def _exits(self, area: int) -> set[int]:
        """The neighbouring pieces that an area could take in."""
        near = {self._piece[cell] for cell in members(self._rim(area))}
        return {each for each in near if not self._fault(area | each)}

    def _links(self, area: int) -> int:
        """The literals that go if all of an area is in one region."""
        return union(wall for pair, (wall, _) in self._open.items() if not pair & ~area)

    def _borders(self, inside: int, outside: int) -> int:
        """The literals that go if no cell of `outside` is in the region of `inside`."""
        pairs = self._open.items()
        return union(link for pair, (_, link) in pairs if pair & inside and pair & outside)

    def plain_steps(self) -> Iterator[Step]:
        state, board = self._state, self._board
        for piece in self._pieces:
            state.deadline.check()
            mask, exits = board.mask_of_set(piece), self._exits(piece)
            is_short = piece.bit_count() < self._size
            if fault := self._fault(piece) or ("no way out" if is_short and not exits else None):
                yield self._step(piece, f"has {fault}", self._near(piece), technique=CONTRADICTION)
                return
            digits = board.ranks_of(state.placed & mask)
            if remove := state.alive & mask & board.mask_of_ranks(digits):
                held = listed(board.symbols(board.ranks_of(remove)))
                yield self._step(piece, f"has its {held}", piece, remove)
            if remove := self._links(piece):
                yield self._step(piece, "has no wall inside it", piece, remove)
            refused: dict[str, int] = {}
            for other in self._pieces:
                if (
                    other != piece
                    and self._borders(piece, other)
                    and (fault := self._fault(piece | other))
                ):
                    refused[fault] = refused.get(fault, 0) | other
            for fault, others in refused.items():
                remove = self._borders(piece, others)
                yield self._step(piece, f"cannot have {fault}", piece | others, remove)
            if is_short and len(exits) == 1 and (remove := self._links(piece | min(exits))):
                yield self._step(piece, "has only one way left to grow", self._near(piece), remove)
        if not self._open and len(self._pieces) == len(self._digits):
            yield from self._numbering()

    def _near(self, area: int) -> int:
        return area | self._closure(self._rim(area))

    def _numbering(self) -> Iterator[Step]:
        """The layer numbers the regions by their first cells."""
        state, cells = self._state, self._board.grid.cells
        label = dict(zip(sorted(self._pieces, key=lowest), self._digits, strict=True))
        values: dict[Variable, list[int]] = {
            self._labels[cell]: [label[own]] for cell, own in zip(cells, self._piece, strict=True)
        }
        if remove := state.literals.lost(values) & state.left:
            reason = f"the walls now enclose all {counted(len(label), 'region')}"
            premises = union(self._masks.values())
            yield state.step(
                "regions", reason, remove=remove, premises=premises, on=state.placed, result=""
            )

    def shape_steps(self) -> Iterator[Step]:
        """Those of the pieces with the fewest shapes first."""
        found = []
        for piece in self._pieces:
            self._state.deadline.check()
            grown = list(islice(self._grow(piece, 0), _MOST_TRIED))
            shapes = [each for each in grown if self._is_whole(each)]
            if len(grown) < _MOST_TRIED and len(shapes) <= _MOST_SHAPES:
                found.append((len(shapes), piece, shapes, self._near(union(grown))))
        for count, piece, shapes, seen in sorted(found):
            goal = f"{self._size} cells with no repeat"
            if not shapes:
                yield self._step(piece, f"cannot grow to {goal}", seen, technique=CONTRADICTION)
                return
            always, ever = intersection(shapes), union(shapes)
            remove = self._links(always) | self._borders(always, ~ever) | self._misplaced(shapes)
            if remove:
                rests = [
                    listed(self._board.cells(self._board.mask_of_set(s & ~piece))) for s in shapes
                ]
                parts = [f"it may take {each}" for each in rests if each and count <= MOST_WAYS]
                reason = f"can be {goal} in only {counted(count, 'way')}"
                yield self._step(piece, reason, seen, remove, "region-shapes", parts)

    def _grow(self, area: int, barred: int) -> Iterator[int]:
        """Each area with no fault that grows from one, once."""
        yield area
        for piece in sorted(self._exits(area)) if area.bit_count() < self._size else ():
            if not piece & barred:
                yield from self._grow(area | piece, barred)
                barred |= piece

    def _is_whole(self, area: int) -> bool:
        digits = self._board.ranks_of(self._state.left & self._board.mask_of_set(area))
        return area.bit_count() == self._size <= digits.bit_count()

    def _misplaced(self, shapes: list[int]) -> int:
        """The other candidates of a cell that is the one spot for some digit in every shape."""
        state, board = self._state, self._board
        spots = board.by_digit(state.left & board.mask_of_set(union(shapes)))
        lone = (
            union(each for each in spots if each.bit_count() == 1)
            if self._size == board.size
            else 0
        )
        return state.alive & board.cells_with(lone) & ~lone

    def _step(
        self,
        piece: int,
        claim: str,
        seen: int,
        remove: int = 0,
        technique: str = "regions",
        parts: Sequence[str] = (),
    ) -> Step:
        """It relies on all that is known of the cells `seen`."""
        state, mask = self._state, self._board.mask_of_set(piece)
        name = f"the region of {listed(self._board.cells(mask))}"
        joins = union(own for pair, own in self._masks.items() if not pair & ~seen)
        return state.step(
            technique,
            f"{name} {claim}",
            remove=remove,
            premises=joins | self._board.mask_of_set(seen),
            on=state.left & mask,
            parts=parts,
            focus=name,
        )
