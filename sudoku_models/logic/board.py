"""The fixed tables of a network: its candidates, its houses, and what excludes what.

Strategies work on numbers. A cell is its place in reading order, a digit is its place in the
grid's digits (its *rank*), and a candidate is `cell * stride + rank`. A set of any of them is an
integer with those bits set. The stride is one more than the number of digits, since `Counters`
keeps a flag after each cell.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from ..core.bits import below, bits_of, has, intersection, member_list, members, union
from ..core.cache import Cache
from ..core.cells import SYMBOLS, Cell, Region
from ..core.grid import Grid
from ..core.network import Network
from ..core.primitives import AllDifferent, Table
from ..implied.distinct import peers
from .counters import Counters


class Candidate(NamedTuple):
    """A digit in a cell."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={SYMBOLS[self.digit]}"

    @property
    def removal(self) -> str:
        """The notation for its elimination: `r9c4#6`."""
        return f"{self.cell}#{SYMBOLS[self.digit]}"


class House(NamedTuple):
    """Cells that all differ. Only those in `Board.houses` must also hold every digit."""

    name: str
    cells: tuple[int, ...]
    cell_set: int
    mask: int
    """Every candidate of its cells."""
    axis: Literal["row", "column"] | None
    """The way it runs, if it is straight. That decides a pattern's name, never its soundness."""
    source: str = ""
    """What a step's `uses` calls it: a house by its own name, a smaller group by its rule's."""


class Tie(NamedTuple):
    """A table on two cells, as one of them sees it."""

    other: int
    refused: list[int]
    """For each of the cell's own ranks, the set of ranks that it refuses the other cell."""
    table: Table


class Board:
    """Get it with `network.derived(Board)`, so that puzzles of one variant share it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.grid = grid = network.grid
        self.size = size = len(grid.digits)
        """The number of digits."""
        self.stride = stride = size + 1
        self.all_ranks = below(size)
        self.rank = {digit: rank for rank, digit in enumerate(grid.digits)}
        self.cell_masks = [self.all_ranks << (cell * stride) for cell in range(len(grid.cells))]
        """Every candidate of each cell."""
        firsts = below(len(grid.cells) * stride) // below(stride)
        self.digit_masks = [firsts << rank for rank in range(size)]
        """Every candidate of each digit."""
        self.everything = firsts * self.all_ranks
        self.houses = [self._group(house) for house in network.houses]
        self.peers: list[int] = network.derived(peers)
        """The cells that must differ from each cell."""
        self.excludes = Cache(self._excluded_by)
        """The candidates that cannot be true together with each candidate: its weak links."""
        self.digits_in = _digits_by_ranks(grid.digits)
        """The digits in a set of ranks."""
        self._peer_masks: Cache[int, int] = Cache(lambda cell: self.mask_of_set(self.peers[cell]))
        self.ties = self._tables_on_two_cells()
        """The tables on two cells at each cell, which a placed digit applies by itself."""
        self.candidate, self.region = cache(self._candidate), cache(self._region)
        self.notes: dict[object, Any] = {}
        """What `DomainStore.derived` has worked out."""
        self.counters = Counters(
            size,
            tuple([house.cells for house in self.houses]),
            self.peers,
            self._excluded_by_tables if self.ties else None,
        )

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
    def choices(self) -> list[int]:
        """Sets with exactly one true candidate: each cell, then each digit of each house."""
        in_houses = [house.mask & digit for house in self.houses for digit in self.digit_masks]
        return self.cell_masks + in_houses

    @cached_property
    def choice_houses(self) -> list[House | None]:
        """The house that each choice is about, or None for a cell."""
        in_houses = [house for house in self.houses for _ in range(self.size)]
        return [*(None for _ in self.cell_masks), *in_houses]

    @cached_property
    def groups_of(self) -> list[list[House]]:
        """The houses through each cell, and then the smaller groups."""
        through = [list(houses) for houses in self.houses_of]
        for group in self.groups:
            for cell in group.cells:
                through[cell].append(group)
        return through

    def sources(self, one: int, other: int) -> list[str]:
        """The houses and rules that each keep two candidates in different cells apart."""
        cell, rank = divmod(one, self.stride)
        other_cell, other_rank = divmod(other, self.stride)
        found = [
            tie.table.rule
            for tie in self.ties.get(cell, ())
            if tie.other == other_cell and has(tie.refused[rank], other_rank)
        ]
        if rank == other_rank:
            found += [
                each.source for each in self.groups_of[cell] if has(each.cell_set, other_cell)
            ]
        return found

    def excluded_by_all(self, candidates: int) -> int:
        """The candidates that are false if any one of `candidates` is true."""
        common = self.everything
        for candidate in member_list(candidates):
            common &= self.excludes[candidate]
        return common

    def excluded_by_any(self, candidates: int) -> int:
        """The candidates that are false if all of `candidates` are true."""
        return union(map(self.excludes.__getitem__, member_list(candidates)))

    def seeing_all(self, cells: int) -> int:
        """The cells that must differ from every one of a set of cells."""
        return intersection([self.peers[cell] for cell in members(cells)])

    def mask_of(self, cells: Iterable[int]) -> int:
        """Every candidate of some cells."""
        mask, cell_masks = 0, self.cell_masks
        for cell in cells:
            mask |= cell_masks[cell]
        return mask

    def mask_of_set(self, cells: int) -> int:
        """`mask_of`, for a set of cells."""
        return self.mask_of(member_list(cells))

    def by_digit(self, candidates: int) -> list[int]:
        """Some candidates, split by their digits."""
        return [own for digit in self.digit_masks if (own := candidates & digit)]

    def mask_of_ranks(self, ranks: int) -> int:
        """Every candidate of a set of digits."""
        return self.digit_masks[0] * ranks

    def number(self, cell: Cell, digit: int) -> int:
        return self.grid.index[cell] * self.stride + self.rank[digit]

    def number_at(self, cell: int, rank: int) -> int:
        return cell * self.stride + rank

    def bits(self, candidates: Iterable[tuple[Cell, int]]) -> int:
        """The set of some candidates, each given as a cell and a digit."""
        index, stride, rank = self.grid.index, self.stride, self.rank
        return bits_of([index[cell] * stride + rank[digit] for cell, digit in candidates])

    def cell_of(self, candidate: int) -> int:
        return candidate // self.stride

    def rank_of(self, candidate: int) -> int:
        return candidate % self.stride

    def cell_mask_of(self, candidate: int) -> int:
        """Every candidate in the same cell as one."""
        return self.cell_masks[candidate // self.stride]

    def digit_mask_of(self, candidate: int) -> int:
        """Every candidate with the same digit as one."""
        return self.digit_masks[candidate % self.stride]

    def cells_of(self, candidates: int) -> int:
        """The set of the cells in which some candidates lie."""
        firsts = self.cells_with(candidates) & self.digit_masks[0]
        return bits_of([each // self.stride for each in member_list(firsts)])

    def count_cells(self, candidates: int) -> int:
        """The number of the cells in which some candidates lie."""
        return self.cells_with(candidates).bit_count() // self.size

    def cells_with(self, candidates: int) -> int:
        """Every candidate of the cells in which some candidates lie."""
        # Adding all ranks to a cell's candidates carries into its spare bit, unless it has none.
        carries = ((candidates & self.everything) + self.everything) & ~self.everything
        return carries - (carries >> self.size)

    def ranks_of(self, candidates: int) -> int:
        """The set of the digits that some candidates have."""
        return bits_of([rank for rank, digit in enumerate(self.digit_masks) if candidates & digit])

    def ranks_at(self, candidates: int, cell: int) -> int:
        """The set of the digits that some candidates have in one cell."""
        return (candidates >> (cell * self.stride)) & self.all_ranks

    def ranks_by_cell(self, candidates: int) -> list[int]:
        """`ranks_at`, for each cell."""
        starts = range(0, len(self.cell_masks) * self.stride, self.stride)
        return [(candidates >> start) & self.all_ranks for start in starts]

    def digits(self, candidates: int) -> dict[Cell, int]:
        """The digit of each cell, from a set with at most one candidate in any."""
        return dict(self.candidates(candidates))

    def _candidate(self, number: int) -> Candidate:
        cell, rank = divmod(number, self.stride)
        return Candidate(self.grid.cells[cell], self.grid.digits[rank])

    def candidates(self, bits: int) -> tuple[Candidate, ...]:
        return tuple(map(self.candidate, member_list(bits & self.everything)))

    def cells(self, bits: int) -> tuple[Cell, ...]:
        """The cells in which a set of candidates lies."""
        return tuple(map(self.grid.cells.__getitem__, member_list(self.cells_of(bits))))

    def symbol(self, rank: int) -> str:
        return self.grid.symbol(self.grid.digits[rank])

    def symbol_of(self, candidate: int) -> str:
        return self.symbol(candidate % self.stride)

    def symbols(self, ranks: int) -> list[str]:
        return list(map(self.symbol, members(ranks)))

    def _region(self, house: House) -> Region:
        return Region(house.name, tuple(self.grid.cells[cell] for cell in house.cells))

    def _group(self, group: AllDifferent) -> House:
        cells = tuple([cell for cell in group.variables if isinstance(cell, Cell)])
        numbers = tuple(map(self.grid.index.__getitem__, cells))
        source = group.label if len(cells) == self.size else group.rule
        return _house(group.label, source, cells, numbers, self.size)

    def _excluded_by(self, candidate: int) -> int:
        cell, rank = divmod(candidate, self.stride)
        same_cell = self.cell_masks[cell] ^ (1 << candidate)
        same_digit = self._peer_masks[cell] & self.digit_masks[rank]
        return same_cell | same_digit | self._excluded_by_tables(candidate)

    def _tables_on_two_cells(self) -> dict[int, list[Tie]]:
        partners: dict[int, list[Tie]] = {}
        index, digits = self.grid.index, self.grid.digits
        for each in self.network.constraints:
            if isinstance(each, Table) and not each.when and len(each.variables) == 2:
                first, second = each.variables
                if isinstance(first, Cell) and isinstance(second, Cell):
                    for cell, other, way in ((first, second, 1), (second, first, -1)):
                        tie = Tie(index[other], _refusals(each.rows, digits, way), each)
                        partners.setdefault(index[cell], []).append(tie)
        return partners

    def _excluded_by_tables(self, candidate: int) -> int:
        cell, rank = divmod(candidate, self.stride)
        excluded = 0
        for other, refused, _ in self.ties.get(cell, ()):
            excluded |= refused[rank] << (other * self.stride)
        return excluded


def digits_by_cell(grid: Grid, candidates: int) -> dict[Cell, tuple[int, ...]]:
    """The digits that a set of candidates has in each cell, for where no `Board` is at hand."""
    size, digits_in = len(grid.digits), _digits_by_ranks(grid.digits)
    return {
        cell: digits_in[(candidates >> (number * (size + 1))) & below(size)]
        for number, cell in enumerate(grid.cells)
    }


@lru_cache(maxsize=256)
def _house(
    name: str, source: str, cells: tuple[Cell, ...], numbers: tuple[int, ...], size: int
) -> House:
    rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
    axis: Literal["row", "column"] | None
    axis = "row" if len(rows) == 1 else "column" if len(columns) == 1 else None
    mask = bits_of([number * (size + 1) for number in numbers]) * below(size)
    return House(name, numbers, bits_of(numbers), mask, axis, source)


@lru_cache(maxsize=8)
def _digits_by_ranks(digits: tuple[int, ...]) -> Cache[int, tuple[int, ...]]:
    return Cache(lambda ranks: tuple([digits[rank] for rank in members(ranks)]), room=20_000)


@lru_cache(maxsize=256)
def _refusals(rows: frozenset[tuple[int, ...]], digits: tuple[int, ...], way: int) -> list[int]:
    return [
        bits_of([rank for rank, other in enumerate(digits) if (digit, other)[::way] not in rows])
        for digit in digits
    ]
