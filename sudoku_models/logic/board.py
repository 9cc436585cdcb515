"""The fixed tables of a network: its candidates, its houses, and what excludes what.

Strategies work on numbers. A cell is its place in reading order, a digit is its place in the
grid's digits (its *rank*), and a candidate is `cell * stride + rank`. A set of any of them is an
integer with those bits set.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations, product
from typing import Literal, NamedTuple

from ..core.cells import SYMBOLS, Cell, Region
from ..core.network import Network
from ..core.primitives import AllDifferent, Table
from ..implied.distinct import peers
from .bits import Memo, bits_of, members, union
from .counters import Counters
from .step import Candidate


class House(NamedTuple):
    """Cells that all differ. Only those in `Board.houses` must also hold every digit."""

    name: str
    cells: tuple[int, ...]
    cell_set: int
    mask: int
    """Every candidate of its cells."""
    axis: Literal["row", "column"] | None
    """The way it runs, if it is straight. That decides a pattern's name, never its soundness."""


class Board:
    """Get it with `network.derived(Board)`, so that puzzles of one variant share it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.grid = grid = network.grid
        self.size = size = len(grid.digits)
        """The number of digits."""
        self.stride = stride = size + 1
        self.all_ranks = (1 << size) - 1
        self.rank = {digit: rank for rank, digit in enumerate(grid.digits)}
        self.cell_masks = [self.all_ranks << cell * stride for cell in range(len(grid.cells))]
        """Every candidate of each cell."""
        lowest = bits_of(range(0, len(grid.cells) * stride, stride))
        self.digit_masks = [lowest << rank for rank in range(size)]
        """Every candidate of each digit."""
        self.everything = lowest * self.all_ranks
        self.houses = [self._group(house) for house in network.houses]
        self.peers: list[int] = network.derived(peers)
        """The cells that must differ from each cell."""
        self.excludes = Memo(self._excluded_by)
        """The candidates that cannot be true together with each candidate: its weak links."""
        self.digits_in = Memo(lambda ranks: tuple(grid.digits[rank] for rank in members(ranks)))
        """The digits in a set of ranks."""
        self._peer_masks = Memo(lambda cell: self.mask_of(members(self.peers[cell])))
        self._pair_tables = self._tables_on_two_cells()
        self.counters = Counters(
            size,
            [house.cells for house in self.houses],
            self.peers,
            self._excluded_by_tables if self._pair_tables else None,
        )

    @cached_property
    def pairs(self) -> list[tuple[Cell, int]]:
        """The cell and digit of each candidate's number. The spare number after a cell has -1."""
        return list(product(self.grid.cells, (*self.grid.digits, -1)))

    @cached_property
    def groups(self) -> list[House]:
        """The all-different groups that are too small to be houses, such as cages."""
        return [
            self._group(each)
            for each in self.network.constraints
            if isinstance(each, AllDifferent) and not each.when and len(each.variables) < self.size
        ]

    @cached_property
    def houses_of(self) -> list[list[House]]:
        """The houses through each cell."""
        through: list[list[House]] = [[] for _ in self.grid.cells]
        for house in self.houses:
            for cell in house.cells:
                through[cell].append(house)
        return through

    @cached_property
    def overlaps(self) -> list[tuple[House, House]]:
        """The pairs of houses that share two cells or more."""
        pairs = combinations(self.houses, 2)
        return [(a, b) for a, b in pairs if (a.cell_set & b.cell_set).bit_count() > 1]

    def choice(self, number: int) -> int:
        """The candidates of a choice: a set of which exactly one is true.

        The cells come first, then each digit of each house.
        """
        place = self.choice_place(number)
        if isinstance(place, int):
            return self.cell_masks[place]
        return place[0].mask & self.digit_masks[place[1]]

    def choice_place(self, number: int) -> int | tuple[House, int]:
        """The cell, or the house and the rank, that a choice is about."""
        if number < len(self.cell_masks):
            return number
        house, rank = divmod(number - len(self.cell_masks), self.size)
        return self.houses[house], rank

    def excluded_by_all(self, candidates: int) -> int:
        """The candidates that are false if any one of `candidates` is true."""
        common = self.everything
        for candidate in members(candidates):
            common &= self.excludes[candidate]
        return common

    def mask_of(self, cells: Iterable[int]) -> int:
        """Every candidate of some cells."""
        return union(map(self.cell_masks.__getitem__, cells))

    def number(self, cell: Cell, digit: int) -> int:
        return self.grid.index[cell] * self.stride + self.rank[digit]

    def candidate(self, number: int) -> Candidate:
        cell, rank = divmod(number, self.stride)
        return Candidate(self.grid.cells[cell], self.grid.digits[rank])

    def candidates(self, bits: int) -> tuple[Candidate, ...]:
        return tuple(map(self.candidate, members(bits)))

    def cells(self, bits: int) -> tuple[Cell, ...]:
        """The cells in which a set of candidates lies."""
        return tuple(dict.fromkeys(self.grid.cells[n // self.stride] for n in members(bits)))

    def symbol(self, rank: int) -> str:
        return SYMBOLS[self.grid.digits[rank]]

    def region(self, house: House) -> Region:
        return Region(house.name, tuple(self.grid.cells[cell] for cell in house.cells))

    def _group(self, group: AllDifferent) -> House:
        cells = [cell for cell in group.variables if isinstance(cell, Cell)]
        numbers = tuple(map(self.grid.index.__getitem__, cells))
        rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
        axis: Literal["row", "column"] | None
        axis = "row" if len(rows) == 1 else "column" if len(columns) == 1 else None
        return House(group.label, numbers, bits_of(numbers), self.mask_of(numbers), axis)

    def _excluded_by(self, candidate: int) -> int:
        cell, rank = divmod(candidate, self.stride)
        same_cell = self.cell_masks[cell] ^ 1 << candidate
        same_digit = self._peer_masks[cell] & self.digit_masks[rank]
        return same_cell | same_digit | self._excluded_by_tables(candidate)

    def _tables_on_two_cells(self) -> dict[Cell, list[Table]]:
        tables: dict[Cell, list[Table]] = {}
        for each in self.network.constraints:
            if isinstance(each, Table) and not each.when and len(each.variables) == 2:
                first, second = each.variables
                if isinstance(first, Cell) and isinstance(second, Cell):
                    tables.setdefault(first, []).append(each)
                    tables.setdefault(second, []).append(each)
        return tables

    def _excluded_by_tables(self, candidate: int) -> int:
        cell, digit = self.candidate(candidate)
        excluded = 0
        for table in self._pair_tables.get(cell, ()):
            way = 1 if table.variables[0] == cell else -1
            other = table.variables[::way][1]
            assert isinstance(other, Cell)
            refused = (d for d in self.grid.digits if (digit, d)[::way] not in table.rows)
            excluded |= bits_of(self.number(other, d) for d in refused)
        return excluded
