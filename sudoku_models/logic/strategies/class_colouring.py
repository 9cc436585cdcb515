"""Colouring cells that go together in a class such as high or odd."""

from collections.abc import Iterable, Iterator

from ...core.wording import listed
from ...engine.bits import below, bits_of, has, intersection, members, union
from ...engine.board import Board, House
from ..clues.gathering import clues_of
from ..registry import strategy
from ..state import State
from ..step import Step
from ._colours import Reason, coloured_step, named, ties_of
from ._survey import symbols

_Classes = dict[int, str]
"""Sets of ranks, each with what to call its digits."""


def _partitions(board: Board) -> Iterator[_Classes]:
    digits, size = board.grid.digits, board.size
    half, third = size // 2, round(size / 3)
    yield {below(half): "low", below(half) << (size - half): "high"}
    odd = bits_of(rank for rank, digit in enumerate(digits) if digit % 2)
    yield {odd: "odd", board.all_ranks ^ odd: "even"}
    thirds = below(third), below(size - third) ^ below(third), below(size) ^ below(size - third)
    remainders = (bits_of(r for r, d in enumerate(digits) if d % 3 == left) for left in range(3))
    for classes in (thirds, remainders):
        yield {each: f"from {''.join(symbols(board, each))}" for each in classes if each}


@strategy("class-colouring", 4.9, aliases=["class-coloring", "polarity", "parity-colouring"])
def class_colouring(state: State) -> Iterator[Step]:
    """Colour the cells whose classes settle each other. A house has only so many of each class."""
    if not clues_of(state).on_pair:
        return
    for classes in _partitions(state.board):
        colouring, coloured = _Colouring(state, classes), 0
        for cell in ties_of(state):
            if len(colouring.open_classes[cell]) > 1 and not has(coloured, cell):
                state.deadline.check()
                yield from colouring.from_cell(cell)
                coloured |= bits_of(colouring.reasons)


class _Colouring:
    """A cell's colour is its class in each *case*: each class that the first cell may be in."""

    def __init__(self, state: State, classes: _Classes) -> None:
        self._state, self._board, self._classes = state, state.board, classes
        self._ranks = state.board.ranks_by_cell(state.left)
        self.open_classes = [self._classes_of(ranks) for ranks in self._ranks]
        self._colours: dict[int, tuple[int, ...]] = {}
        self.reasons: dict[int, Reason] = {}

    def _classes_of(self, ranks: int) -> tuple[int, ...]:
        """The classes that some ranks are in. There are none if a rank is in no class."""
        met = tuple([each for each in self._classes if each & ranks])
        return () if ranks & ~union(met) else met

    def from_cell(self, first: int) -> Iterator[Step]:
        self._colours = {first: self.open_classes[first]}
        self.reasons = {first: Reason("", 0, self._board.cell_masks[first], ())}
        count = 0
        while count < len(self._colours):
            count = len(self._colours)
            self._along_ties(first)
            for house in self._board.houses:
                if (house.cell_set & bits_of(self._colours)).bit_count() < 2:
                    continue
                if step := self._in_house(first, house):
                    yield step
                    return

    def _along_ties(self, first: int) -> None:
        pending, board = list(self._colours), self._board
        for cell in pending:
            for other, allowed, clue in ties_of(self._state).get(cell, ()):
                if other in self._colours:
                    continue
                reach = (members(each & self._ranks[cell]) for each in self._colours[cell])
                options = [union(allowed[r] for r in own) & self._ranks[other] for own in reach]
                premises = board.cell_masks[cell] | board.cell_masks[other]
                reason = Reason(f"by {clue.name}", 1 << cell, premises, clue.uses)
                if self._colour(first, other, options, reason):
                    pending.append(other)

    def _colour(self, first: int, cell: int, options: Iterable[int], reason: Reason) -> bool:
        """Colour a cell, if each case leaves it one class, and no two the same."""
        cases = [self._classes_of(ranks) for ranks in options]
        if any(len(each) != 1 for each in cases) or len(set(cases)) < len(cases):
            return False
        colour = self._colours[cell] = tuple([each[0] for each in cases])
        names = self._board.grid.cells
        relation = "the same class as" if colour == self._colours[first] else "another class than"
        text = f"{reason.text}, {names[cell]} is in {relation} {names[first]}"
        self.reasons[cell] = reason._replace(text=text)
        return True

    def _in_house(self, first: int, house: House) -> Step | None:
        """A case that overfills a class is false. A full class is closed to the other cells."""
        board, colours = self._board, self._colours
        coloured = [cell for cell in house.cells if cell in colours]
        fixed = [c for c in house.cells if c not in colours and len(self.open_classes[c]) == 1]
        closed = []
        for case, own in enumerate(colours[first]):
            closed.append(0)
            for each, name in self._classes.items():
                due = bits_of(cell for cell in coloured if colours[cell][case] == each)
                known = bits_of(cell for cell in fixed if self.open_classes[cell] == (each,))
                if due and (count := (due | known).bit_count()) > each.bit_count():
                    more = named(board, due & ~(1 << first))
                    text = (
                        f"if {board.grid.cells[first]} were {self._classes[own]}, "
                        + (f"{more} would be {name}, and " if more else "")
                        + f"{house.name} would have {count} digits that are {name}"
                    )
                    premises = board.mask_of(members(known)) & ~board.mask_of_ranks(each)
                    end = Reason(text, due | (1 << first), premises, [house.source])
                    remove = board.cell_masks[first] & board.mask_of_ranks(own)
                    return coloured_step(self._state, "class-colouring", self.reasons, end, remove)
                if (due | known).bit_count() == each.bit_count():
                    closed[-1] |= each
        others = [cell for cell in house.cells if cell not in colours and cell not in fixed]
        rests_on, premises = bits_of(coloured), board.mask_of(fixed)
        always = board.mask_of_ranks(intersection(closed))
        if remove := self._state.alive & board.mask_of(others) & always:
            full = listed(
                name for each, name in self._classes.items() if each & intersection(closed)
            )
            ways = f"whichever classes {named(board, rests_on)} are in"
            text = f"{ways}, {house.name} has all its digits that are {full}"
            end = Reason(text, rests_on, premises, [house.source])
            return coloured_step(self._state, "class-colouring", self.reasons, end, remove)
        for cell in others:
            own_premises = premises | board.cell_masks[cell]
            reason = Reason(f"by the count in {house.name}", rests_on, own_premises, [house.source])
            if self._colour(first, cell, [self._ranks[cell] & ~each for each in closed], reason):
                break
        return None
