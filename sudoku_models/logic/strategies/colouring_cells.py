"""Colouring cells that hold the same digit, or that go together in a class such as high or odd."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ...core.bits import below, bits_of, has, highest, intersection, members, union
from ...core.wording import listed
from ..board import Board, House
from ..clues.gathering import clues_of
from ..phrases import house_names
from ..registry import strategy
from ..state import State
from ..step import Step
from ..store import DomainStore
from .leftovers import leftovers_of


class _Why(NamedTuple):
    """Why a cell has its colour, or what follows from the colours."""

    text: str
    cells: int
    """The coloured cells that it rests on."""
    premises: int
    uses: Sequence[str]


_Twins = dict[int, dict[int, _Why]]


def _step(state: State, technique: str, reasons: dict[int, _Why], end: _Why, remove: int) -> Step:
    """The step, with a part for each coloured cell that its end rests on."""
    needed, parts = end.cells, []
    for cell, reason in reversed(reasons.items()):
        if has(needed, cell):
            needed |= reason.cells
            parts.append(reason)
    return state.step(
        technique,
        end.text,
        remove=remove,
        premises=union(each.premises for each in (*parts, end)),
        houses=[house for house in state.board.houses if house.source in end.uses[:1]],
        on=state.alive & state.board.mask_of_set(needed) & ~remove,
        uses=[name for each in (*parts, end) for name in each.uses],
        parts=[each.text for each in parts[::-1] if each.text],
    )


def _cells(board: Board, cells: int) -> str:
    return listed(board.grid.cells[cell] for cell in members(cells))


def _twins(store: DomainStore) -> _Twins:
    """For each cell, those that a clue or the law of leftovers makes equal to it."""
    board, twins = store.board, _Twins()
    equal = [board.all_ranks ^ (1 << rank) for rank in range(board.size)]
    for cell, ties in board.ties.items():
        for other, refused, table in ties:
            if refused == equal:
                clue = clues_of(store).of(table)
                twins.setdefault(cell, {})[other] = _Why(clue.name, 1 << cell, 0, clue.uses)
    for (lines, regions), masks in store.derived(leftovers_of) if twins else ():
        if masks[0].bit_count() == board.size:
            name, uses = (
                f"the leftovers of {house_names(lines)}",
                [h.source for h in lines + regions],
            )
            for cell, other in permutations(board.cell_of(highest(mask)) for mask in masks):
                twins.setdefault(cell, {}).setdefault(other, _Why(name, 1 << cell, 0, uses))
    return twins


@strategy("equal-cells", 4.0, aliases=["twins"])
def equal_cells(state: State) -> Iterator[Step]:
    """Cells that hold one digit see all that any of them sees, and each house has that digit.

    They also differ from the twins of what they see.
    """
    twins = state.derived(_twins)
    cells = [
        cell for cell, own in enumerate(state.ranks) if own and min(twins.get(cell, [cell])) >= cell
    ]
    found = filter(None, (_spread(state, twins, cell) for cell in cells if twins))
    for reasons, end, remove in sorted(found, key=lambda each: len(each[0]) / each[2].bit_count()):
        yield _step(state, "equal-cells", reasons, end, remove)


def _spread(state: State, twins: _Twins, first: int) -> tuple[dict[int, _Why], _Why, int] | None:
    """Colour one more cell at a time, until something goes. Gives the colours, why, and what."""
    state.deadline.check()
    board, left, names = state.board, state.left, state.board.grid.cells
    reasons, pending = {first: _Why("", 0, 0, ())}, [first]
    while pending:
        for cell in pending:
            for other, why in twins.get(cell, {}).items():
                if other not in reasons:
                    text = f"by {why.text}, {names[other]} equals {names[cell]}"
                    reasons[other] = why._replace(text=text)
                    pending.append(other)
        group, own, pending = bits_of(reasons), board.mask_of(reasons), []
        digits = board.mask_of_ranks(intersection(board.ranks_at(left, cell) for cell in reasons))
        subject = f"{_cells(board, group)} hold the same digit"
        subject = subject if len(reasons) > 1 else f"take the digit of {names[first]}"
        if remove := state.alive & own & ~digits:
            return reasons, _Why(subject, group, own, ()), remove
        seen = union(board.peers[cell] for cell in reasons)
        by_twin = {twin: cell for cell in twins if has(seen, cell) for twin in twins[cell]}
        unseen = left & digits & ~board.mask_of_set(seen | bits_of(by_twin))
        for house in board.houses:
            if house.mask & own or not (spots := unseen & house.mask):
                continue
            remove = state.alive & own & ~board.mask_of_ranks(board.ranks_of(spots))
            if remove or (board.count_cells(spots) == 1 and not pending):
                out = house.cell_set & ~seen & board.cells_of(left & digits)
                why = _confined(
                    state,
                    house,
                    group,
                    spots,
                    {c: by_twin[c] for c in members(out) if c in by_twin},
                )
                if remove:
                    end = why._replace(text=f"{subject}, {why.text}", premises=own | house.mask)
                    return reasons, end, remove
                lone = why._replace(text=f"that is a digit {why.text}")
                pending.append(board.cell_of(highest(spots)))
        reasons.update((cell, lone) for cell in pending)
    return None


def _confined(state: State, house: House, group: int, spots: int, by_twin: dict[int, int]) -> _Why:
    """That a house has a group's digit in `spots`. Some cells are out since their twins are."""
    board, twins = state.board, state.derived(_twins)
    uses = [
        house.source,
        *(name for cell, twin in by_twin.items() for name in twins[cell][twin].uses),
    ]
    for cell in (by_twin.get(each, each) for each in house.cells):
        uses += [each.source for each in board.groups_of[cell] if each.cell_set & group][:1]
    text = f"which {house.name} can have only in {listed(board.cells(spots), 'or')}"
    if by_twin:
        text += f", as it sees the twins of {_cells(board, bits_of(by_twin))}"
    return _Why(
        text, group, (board.mask_of_set(group) | house.mask) & ~board.cells_with(spots), uses
    )


_Classes = dict[int, str]
"""Sets of ranks, each with what to call its digits."""


def _class_sets(board: Board) -> Iterator[_Classes]:
    digits, size = board.grid.digits, board.size
    half, third = size // 2, round(size / 3)
    yield {below(half): "low", below(half) << (size - half): "high"}
    odd = bits_of(rank for rank, digit in enumerate(digits) if digit % 2)
    yield {odd: "odd", board.all_ranks ^ odd: "even"}
    thirds = below(third), below(size - third) ^ below(third), below(size) ^ below(size - third)
    remainders = (bits_of(r for r, d in enumerate(digits) if d % 3 == left) for left in range(3))
    for classes in (thirds, remainders):
        yield {each: f"from {''.join(board.symbols(each))}" for each in classes if each}


@strategy("class-colouring", 4.9, aliases=["class-coloring", "polarity", "parity-colouring"])
def class_colouring(state: State) -> Iterator[Step]:
    """Colour the cells whose classes settle each other. A house has only so many of each class."""
    for classes in _class_sets(state.board) if state.board.ties else ():
        colouring, coloured = _Colouring(state, classes), 0
        for cell in state.board.ties:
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
        self.reasons: dict[int, _Why] = {}

    def _classes_of(self, ranks: int) -> tuple[int, ...]:
        """The classes that some ranks are in. There are none if a rank is in no class."""
        met = tuple([each for each in self._classes if each & ranks])
        return () if ranks & ~union(met) else met

    def from_cell(self, first: int) -> Iterator[Step]:
        self._colours = {first: self.open_classes[first]}
        self.reasons = {first: _Why("", 0, self._board.cell_masks[first], ())}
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
            for other, refused, table in self._board.ties.get(cell, ()):
                if other in self._colours:
                    continue
                reach = (members(each & self._ranks[cell]) for each in self._colours[cell])
                options = [union(~refused[r] for r in own) & self._ranks[other] for own in reach]
                premises = board.cell_masks[cell] | board.cell_masks[other]
                clue = clues_of(self._state).of(table)
                reason = _Why(f"by {clue.name}", 1 << cell, premises, clue.uses)
                if self._colour(first, other, options, reason):
                    pending.append(other)

    def _colour(self, first: int, cell: int, options: Iterable[int], reason: _Why) -> bool:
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
                    more = _cells(board, due & ~(1 << first))
                    text = (
                        f"if {board.grid.cells[first]} were {self._classes[own]}, "
                        + (f"{more} would be {name}, and " if more else "")
                        + f"{house.name} would have {count} digits that are {name}"
                    )
                    premises = board.mask_of_set(known) & ~board.mask_of_ranks(each)
                    end = _Why(text, due | (1 << first), premises, [house.source])
                    remove = board.cell_masks[first] & board.mask_of_ranks(own)
                    return _step(self._state, "class-colouring", self.reasons, end, remove)
                if (due | known).bit_count() == each.bit_count():
                    closed[-1] |= each
        others = [cell for cell in house.cells if cell not in colours and cell not in fixed]
        rests_on, premises = bits_of(coloured), board.mask_of(fixed)
        always = board.mask_of_ranks(intersection(closed))
        if remove := self._state.alive & board.mask_of(others) & always:
            full = listed(
                name for each, name in self._classes.items() if each & intersection(closed)
            )
            ways = f"whichever classes {_cells(board, rests_on)} are in"
            text = f"{ways}, {house.name} has all its digits that are {full}"
            end = _Why(text, rests_on, premises, [house.source])
            return _step(self._state, "class-colouring", self.reasons, end, remove)
        for cell in others:
            own_premises = premises | board.cell_masks[cell]
            reason = _Why(f"by the count in {house.name}", rests_on, own_premises, [house.source])
            if self._colour(first, cell, [self._ranks[cell] & ~each for each in closed], reason):
                break
        return None
