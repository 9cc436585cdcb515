"""Colouring cells that are known to be equal, or to go together in a class such as high or odd."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.primitives import Table
from ...core.wording import listed
from ...engine.bits import below, bits_of, has, highest, intersection, members, union
from ...engine.board import Board, House
from ..clues.clue import Clue
from ..clues.gathering import clues_of, per_network
from ..registry import strategy
from ..state import State
from ..step import Step
from ._survey import symbols
from ._telling import sentence_parts


class _Tie(NamedTuple):
    """A table on two cells, as one of them sees it."""

    other: int
    allowed: list[int]
    """For each rank of its own, the set of the other's."""
    clue: Clue


class _Reason(NamedTuple):
    text: str
    cells: int
    """The coloured cells that it rests on."""
    premises: int
    uses: Sequence[str]


@per_network
def _ties(state: State) -> dict[int, list[_Tie]]:
    board, index, found = state.board, state.board.grid.index, dict[int, list[_Tie]]()
    for clue in clues_of(state).all:
        for table in clue.primitives:
            is_pair = isinstance(table, Table) and len(table.scope) == 2 and not table.when
            if isinstance(table, Table) and is_pair and set(table.scope) <= index.keys():
                cells = [number for cell, number in index.items() if cell in table.scope]
                if board.grid.cells[cells[0]] != table.scope[0]:
                    cells.reverse()
                for own, way in ((0, 1), (1, -1)):
                    allowed = [
                        bits_of(r for b, r in board.rank.items() if (a, b)[::way] in table.rows)
                        for a in board.rank
                    ]
                    found.setdefault(cells[own], []).append(_Tie(cells[1 - own], allowed, clue))
    return found


def _step(
    state: State, technique: str, reasons: dict[int, _Reason], end: _Reason, remove: int
) -> Step:
    """The step, with a part for each coloured cell that its end rests on."""
    needed, parts = end.cells, []
    for cell, reason in reversed(reasons.items()):
        if has(needed, cell):
            needed |= reason.cells
            parts.append(reason)
    uses = [name for each in (*parts, end) for name in each.uses]
    return state.step(
        technique,
        end.text,
        remove=remove,
        premises=union(each.premises for each in (*parts, end)),
        houses=[house for house in state.board.houses if house.source in end.uses],
        on=state.alive & state.board.mask_of(members(needed)) & ~remove,
        uses=uses,
        parts=sentence_parts(state, technique, [e.text for e in parts[::-1] if e.text], uses),
    )


def _named(board: Board, cells: int) -> str:
    names = [board.grid.cells[cell] for cell in members(cells)]
    return listed(names) if len(names) <= 9 else f"{names[0]} and {len(names) - 1} more cells"


@strategy("equal-cells", 4.0, aliases=["twins"])
def equal_cells(state: State) -> Iterator[Step]:
    """Cells that hold one digit see all that any of them sees, and each house has that digit."""
    if not clues_of(state).on_pair:
        return
    ranks, ties, coloured = state.ranks(), _ties(state), 0
    twins = {
        cell: equal
        for cell, own in ties.items()
        if (equal := [t for t in own if all(a == 1 << r for r, a in enumerate(t.allowed))])
    }
    for cell in twins:
        if ranks[cell] and not has(coloured, cell):
            state.deadline.check()
            reasons = {cell: _Reason("", 0, 0, ())}
            yield from _spread(state, twins, reasons)
            coloured |= bits_of(reasons)


def _spread(
    state: State, twins: dict[int, list[_Tie]], reasons: dict[int, _Reason]
) -> Iterator[Step]:
    """Colour one more cell at a time, until something follows."""
    board, ranks = state.board, state.board.ranks_by_cell(state.left)
    while True:
        ties = [(cell, tie) for cell in reasons for tie in twins.get(cell, ())]
        for cell, tie in ties:
            text = f"by {tie.clue.name}, {_named(board, (1 << cell) | (1 << tie.other))} are equal"
            reasons.setdefault(tie.other, _Reason(text, 1 << cell, 0, tie.clue.uses))
        group, count = bits_of(reasons), len(reasons)
        own, digits = board.mask_of(reasons), intersection(ranks[cell] for cell in reasons)
        same = f"{_named(board, group)} hold the same digit"
        if remove := state.alive & own & ~board.mask_of_ranks(digits):
            yield _step(state, "equal-cells", reasons, _Reason(same, group, own, ()), remove)
            return
        for house in board.houses:
            if house.cell_set & group:
                continue
            unseen = house.cell_set & ~union(board.peers[cell] for cell in reasons)
            spots = bits_of(cell for cell in members(unseen) if ranks[cell] & digits)
            offered = union(ranks[cell] for cell in members(spots))
            if spots.bit_count() > 1 and not digits & ~offered:
                continue
            seeing, uses = _sightlines(board, group, house.cell_set ^ unseen)
            premises = board.mask_of(members(unseen))
            where = f"{house.name} can have only in {_named(board, spots).replace(' and ', ' or ')}"
            if remove := state.alive & own & ~board.mask_of_ranks(offered):
                end = _Reason(
                    f"{same}, which {where}", group, premises | own, [house.source, *uses]
                )
                yield _step(state, "equal-cells", reasons, end, remove)
                return
            premises = (premises | own) & ~board.mask_of(members(spots)) if spots != unseen else 0
            cells = group if spots != unseen else seeing
            reason = _Reason(
                f"that is a digit which {where}", cells, premises, [house.source, *uses]
            )
            reasons[highest(spots)] = reason
            break
        if len(reasons) == count and all(
            t.other in reasons for c in reasons for t in twins.get(c, ())
        ):
            return


def _sightlines(board: Board, group: int, seen: int) -> tuple[int, list[str]]:
    """Cells of a group that see all of some others, and the houses and rules by which they do."""
    seeing, uses = 0, []
    for cell in members(seen):
        through = [each for each in board.groups_of[cell] if each.cell_set & group]
        best = max(
            through, key=lambda each: (each.source in uses, (each.cell_set & seen).bit_count())
        )
        seeing |= best.cell_set & group
        uses.append(best.source)
    return seeing, uses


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
        for cell in _ties(state):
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
        self.reasons: dict[int, _Reason] = {}

    def _classes_of(self, ranks: int) -> tuple[int, ...]:
        """The classes that some ranks are in. There are none if a rank is in no class."""
        met = tuple([each for each in self._classes if each & ranks])
        return () if ranks & ~union(met) else met

    def from_cell(self, first: int) -> Iterator[Step]:
        self._colours = {first: self.open_classes[first]}
        self.reasons = {first: _Reason("", 0, self._board.cell_masks[first], ())}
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
            for other, allowed, clue in _ties(self._state).get(cell, ()):
                if other in self._colours:
                    continue
                reach = (members(each & self._ranks[cell]) for each in self._colours[cell])
                options = [union(allowed[r] for r in own) & self._ranks[other] for own in reach]
                premises = board.cell_masks[cell] | board.cell_masks[other]
                reason = _Reason(f"by {clue.name}", 1 << cell, premises, clue.uses)
                if self._colour(first, other, options, reason):
                    pending.append(other)

    def _colour(self, first: int, cell: int, options: Iterable[int], reason: _Reason) -> bool:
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
                    more = _named(board, due & ~(1 << first))
                    text = (
                        f"if {board.grid.cells[first]} were {self._classes[own]}, "
                        + (f"{more} would be {name}, and " if more else "")
                        + f"{house.name} would have {count} digits that are {name}"
                    )
                    premises = board.mask_of(members(known)) & ~board.mask_of_ranks(each)
                    end = _Reason(text, due | (1 << first), premises, [house.source])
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
            ways = f"whichever classes {_named(board, rests_on)} are in"
            text = f"{ways}, {house.name} has all its digits that are {full}"
            end = _Reason(text, rests_on, premises, [house.source])
            return _step(self._state, "class-colouring", self.reasons, end, remove)
        for cell in others:
            own_premises = premises | board.cell_masks[cell]
            reason = _Reason(
                f"by the count in {house.name}", rests_on, own_premises, [house.source]
            )
            if self._colour(first, cell, [self._ranks[cell] & ~each for each in closed], reason):
                break
        return None
