"""The strong and weak links of a position, and what follows along them.

A *node* is a candidate, or a group of one digit's candidates, which is on if any of them is. Two
nodes have a strong link if they cannot both be off, and a weak one if they cannot both be on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import chain, combinations, count, cycle, pairwise
from typing import Any, NamedTuple

from ..core.bits import highest, intersection, member_list, members, union
from ..core.cells import Cell
from .board import Board, House
from .state import State
from .step import Link, Step
from .store import DomainStore
from .telling import Exclusion

_LARGEST_SET = 6


class Kind(Enum):
    """The links that a graph holds."""

    ONE_DIGIT = auto()
    TWO_CANDIDATE_CELLS = auto()
    PLAIN = auto()
    GROUPED = auto()
    ALMOST_LOCKED = auto()


class Strong(NamedTuple):
    """Two nodes, and the cell, digit in a house, or almost locked set that needs one of them."""

    first: int
    second: int
    premises: int
    house: House | None = None
    """The house that must hold their digit, if that is the reason."""
    is_set: bool = False


class Graph:
    """Get it with `graph_of`. Nodes are numbered, and a set of them is an integer.

    `strong` links and, for some candidates, the set of their `weak` ones come on top of `kind`'s.
    """

    def __init__(
        self, state: State, kind: Kind, strong: Iterable[Strong] = (), weak: Mapping[int, int] = {}
    ) -> None:
        self.board, self.alive, self.deadline = state.board, state.alive, state.deadline
        self.reasons: dict[tuple[int, int], Strong] = {}
        numbers: dict[int, int] = {}
        for link in chain(_strong_links(state, kind), strong):
            first = numbers.setdefault(link.first, len(numbers))
            second = numbers.setdefault(link.second, len(numbers))
            if (first, second) not in self.reasons:
                self.reasons[first, second] = self.reasons[second, first] = link
        self.nodes = list(numbers)
        """Each node's candidates."""
        self.strong: list[list[int]] = [[] for _ in numbers]
        for first, second in self.reasons:
            self.strong[first].append(second)
        self.kills = [self._excluded(node, kind) for node in self.nodes]
        """The candidates that each node turns off."""
        if weak:
            self.kills = [
                kills | weak.get(highest(node), 0)
                for node, kills in zip(self.nodes, self.kills, strict=True)
            ]
        self.killers = [0] * self.board.everything.bit_length()
        """The nodes that each candidate has a weak link to."""
        self._victims = list(map(member_list, self.kills))
        for number, victims in enumerate(self._victims):
            self.deadline.check()
            bit = 1 << number
            for candidate in victims:
                self.killers[candidate] |= bit
        self.weak = list(map(self._opposed, self.nodes))

    @cached_property
    def turned_on(self) -> "Reach":
        """The nodes that each node's being off turns on."""
        return Reach(self, [1 << number for number in range(len(self.nodes))])

    @cached_property
    def turned_off(self) -> "Reach":
        """The candidates that each node's being off turns off."""
        return Reach(self, self.kills)

    @cached_property
    def partners(self) -> list[int]:
        """For each node, those with which it has a candidate to turn off in common."""
        return [union(map(self.killers.__getitem__, victims)) for victims in self._victims]

    def chain(self, start: int, end: int) -> list[int]:
        """The nodes of a shortest chain by which `start` being off turns `end` on."""
        return self.turned_on.path([start], 1 << end)

    def candidates(self, path: list[int]) -> list[int]:
        """The candidates of each node of a path."""
        return [self.nodes[number] for number in path]

    def strong_along(self, path: list[int]) -> list[Strong]:
        """The strong links of a path, which starts and ends with one."""
        return [self.reasons[pair] for pair in zip(path[::2], path[1::2], strict=True)]

    def _excluded(self, node: int, kind: Kind) -> int:
        board, last = self.board, highest(node)
        if kind is Kind.ONE_DIGIT:
            return self.alive & board.excludes[last] & board.digit_mask_of(last)
        if kind is Kind.TWO_CANDIDATE_CELLS:
            return self.alive & board.excludes[last] & ~board.cell_mask_of(last)
        return self.alive & board.excluded_by_all(node)

    def _opposed(self, node: int) -> list[int]:
        self.deadline.check()
        return member_list(intersection(map(self.killers.__getitem__, member_list(node))))


def graph_of(state: State, kind: Kind) -> Graph:
    """The graph of this position, which the strategies share."""
    graph = state.recall(kind, state.counts, lambda: Graph(state, kind))
    graph.deadline = state.deadline
    return graph


class Reach:
    """What follows from each node's being off, for all nodes at once, a strong link at a time.

    `marks` says what to collect from each node that is turned on.
    """

    def __init__(self, graph: Graph, marks: list[int]) -> None:
        self._graph, self._marks = graph, marks
        self._levels = [[0] * len(marks)]
        self._settled = False

    def levels(self, most_links: int | None) -> Iterator[tuple[list[int], list[int]]]:
        """What each node reaches with one strong link, two, and so on, after what it did before."""
        for depth in count(1):
            if most_links is not None and 2 * depth - 1 > most_links:
                return
            if depth == len(self._levels) and not self._grow():
                return
            yield self._levels[depth - 1], self._levels[depth]

    def _grow(self) -> bool:
        if not self._settled:
            self._graph.deadline.check()
            if_on = _gathered(self._marks, self._graph.weak, self._levels[-1])
            if_off = _gathered(self._levels[-1], self._graph.strong, if_on)
            self._settled = if_off == self._levels[-1]
            if not self._settled:
                self._levels.append(if_off)
        return not self._settled

    def path(self, starts: list[int], goal: int) -> list[int]:
        """The nodes of a shortest chain from one of `starts` to a mark: off, on, off, ..., on."""
        strong, weak, levels = self._graph.strong, self._graph.weak, self._levels
        depth, node = next(
            (depth, start)
            for depth, level in enumerate(levels)
            for start in starts
            if level[start] & goal
        )
        path = [node]
        for level in reversed(levels[1:depth]):
            path += next(
                (on, off) for on in strong[path[-1]] for off in weak[on] if level[off] & goal
            )
        return [*path, next(on for on in strong[path[-1]] if self._marks[on] & goal)]


def _gathered(own: list[int], neighbours: list[list[int]], theirs: list[int]) -> list[int]:
    gathered = []
    for bits, others in zip(own, neighbours, strict=True):
        for other in others:
            bits |= theirs[other]
        gathered.append(bits)
    return gathered


def alternating(board: Board, *nodes: int, strong_first: bool = True) -> list[Link]:
    """The links between nodes, given by their candidates, for a picture."""
    pairs = enumerate(pairwise(map(board.candidates, nodes)), strong_first)
    return [Link(start, end, strong=bool(place % 2)) for place, (start, end) in pairs]


class Chain(NamedTuple):
    """The candidates of each node to write and draw, and whether the first is supposed on."""

    nodes: list[int]
    starts_on: bool = False


def chain_step(
    state: State,
    technique: str,
    reason: str,
    graph: Graph,
    paths: list[list[int]],
    chains: list[Chain],
    *,
    premises: int = 0,
    uses: Iterable[str] = (),
    exclusions: Iterable[Exclusion] = (),
    **rest: Any,
) -> Step:
    """`State.step` for some chains, which get their strong links from `paths` of a graph."""
    strong = [link for path in paths for link in graph.strong_along(path)]
    weak = [link for nodes, is_on in chains for link in list(pairwise(nodes))[not is_on :: 2]]
    sets = [(own := graph.alive & link.premises, own) for link in strong if link.is_set]
    on = union(node for nodes, is_on in chains for node in nodes[not is_on :: 2])
    return state.step(
        technique,
        reason,
        premises=premises | union(link.premises for link in strong),
        on=on,
        off=union(node for nodes, _ in chains for node in nodes) ^ on,
        chains=[
            alternating(state.board, *nodes, strong_first=not is_on) for nodes, is_on in chains
        ],
        uses=[*uses, *(link.house.source for link in strong if link.house)],
        exclusions=[*weak, *sets, *exclusions],
        **rest,
    )


def _strong_links(state: State, kind: Kind) -> Iterator[Strong]:
    board, alive = state.board, state.alive
    cells = len(board.cell_masks)
    first = cells if kind is Kind.ONE_DIGIT else 0
    end = cells if kind is Kind.TWO_CANDIDATE_CELLS else None
    for number, premises in enumerate(board.choices[first:end], first):
        if (pair := premises & alive).bit_count() == 2:
            higher = 1 << highest(pair)
            yield Strong(pair ^ higher, higher, premises, board.choice_houses[number])
    if kind in (Kind.GROUPED, Kind.ALMOST_LOCKED):
        yield from _between_groups(state)
    if kind is Kind.ALMOST_LOCKED:
        yield from _within_sets(state)


def _between_groups(state: State) -> Iterator[Strong]:
    """A digit's spots in a house, split in two: each part is one spot, or lies in another house."""
    board, alive = state.board, state.alive
    for house, crossings, widest in state.derived(_crossings):
        for digit in board.digit_masks:
            premises = house.mask & digit
            spots = alive & premises
            if not 2 < spots.bit_count() <= 2 * widest:
                continue
            groups = [part for each in crossings if (part := spots & each).bit_count() > 1]
            for group in groups:
                rest = spots ^ group
                if rest.bit_count() == 1:
                    yield Strong(group, rest, premises, house)
                elif rest:
                    wider = (other for other in groups if not rest & ~other and other != spots)
                    yield from (Strong(group, other, premises, house) for other in wider)


def _crossings(store: DomainStore) -> list[tuple[House, list[int], int]]:
    """Each house, the candidates of the houses that overlap it, and the widest overlap."""
    board = store.board
    found = []
    for house in board.houses:
        shared = [(other, (other.cell_set & house.cell_set).bit_count()) for other in board.houses]
        if shared := [(other, cells) for other, cells in shared if 1 < cells < board.size]:
            widest = max(cells for _, cells in shared)
            found.append((house, [other.mask for other, _ in shared], widest))
    return found


def _within_sets(state: State) -> Iterator[Strong]:
    """n cells that all differ and have n + 1 digits can do without only one of those."""
    board, alive, ranks = state.board, state.alive, state.ranks
    sets: dict[int, int] = {}
    for house in board.houses + board.groups:
        state.deadline.check()
        cells = [cell for cell in house.cells if ranks[cell]]
        # All but one of a house's open cells say no more than the last one does.
        left_out = 2 if len(house.cells) == board.size else 1
        most = min(_LARGEST_SET, len(cells) - left_out)
        grown = [(0, 0, 0)]
        for cell in cells:
            grown += [
                (size + 1, mask | board.cell_masks[cell], together)
                for size, mask, digits in grown
                if size < most and (together := digits | ranks[cell]).bit_count() <= most + 1
            ]
        sets |= {mask: digits for size, mask, digits in grown if digits.bit_count() == size + 1 > 2}
    for mask, digits in sets.items():
        state.deadline.check()
        nodes = [alive & mask & board.digit_masks[rank] for rank in members(digits)]
        useful = [node for node in nodes if alive & board.excluded_by_all(node) & ~mask]
        for first, second in combinations(useful, 2):
            yield Strong(first, second, mask, is_set=True)


def eureka(board: Board, chain: Chain, sets: Mapping[int, int] = {}) -> str:
    """Write a chain in Eureka notation: `(5)r1c1=(5-3)r1c4=(3)r2c45`.

    `sets` gives the almost locked set that stands for the node at each of some places.
    """
    text, cells = "(", ""
    signs = cycle("=-" if chain.starts_on else "-=")
    for place, (node, sign) in enumerate(zip(chain.nodes, signs, strict=False)):
        where = _compact(board.cells(sets.get(place, node)))
        if place:
            text += sign if where == cells else f"){cells}{sign}("
        text, cells = text + board.symbol_of(highest(node)), where
    return f"{text}){cells}"


def _compact(cells: Sequence[Cell]) -> str:
    """Cells with their common row or column written once.

    >>> _compact([Cell(1, 2), Cell(1, 3), Cell(2, 1)]), _compact([Cell(1, 2), Cell(3, 2)])
    ('r1c23,r2c1', 'r13c2')
    """
    if len(cells) == 1 or max(map(max, cells)) > 9:
        return ",".join(map(str, cells))
    columns: dict[int, str] = {}
    for row, column in cells:
        columns[row] = f"{columns.get(row, '')}{column}"
    rows: dict[str, str] = {}
    for row, written in columns.items():
        rows[written] = f"{rows.get(written, '')}{row}"
    return ",".join(f"r{each}c{written}" for written, each in rows.items())


def by_length(base: float, nodes: int) -> float:
    """Sudoku Explainer's rating of a chain: 0.1 more past 4 nodes, 6, 8, 12, 16, 24 and so on.

    >>> by_length(7.0, 4), by_length(7.0, 6), by_length(7.0, 14)
    (7.0, 7.1, 7.4)
    """
    tenths = 0
    while nodes > (4, 6)[tenths % 2] * 2 ** (tenths // 2):
        tenths += 1
    return round(base + tenths / 10, 1)
