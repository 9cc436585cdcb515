"""Short patterns on one digit: two houses, tied so that one of their far ends must be true."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...core.bits import bits_of, has
from ...core.wording import listed
from ..board import Board, House
from ..links import alternating
from ..registry import strategy
from ..state import State
from ..step import Step
from ._survey import Conjugates, conjugates, per_digit, simplest_first

_FAMILY = "single-digit-patterns"


class _Tie(NamedTuple):
    """Two houses' spots, in four sets. The middle two exclude each other."""

    technique: str
    rank: int
    houses: tuple[House, House]
    nodes: tuple[int, int, int, int]
    remove: int

    @property
    def cost(self) -> int:
        return sum(node.bit_count() for node in self.nodes)


@strategy("skyscraper", 4.0, aliases=["turbot-fish", _FAMILY], graded=False)
def skyscraper(state: State) -> Iterator[Step]:
    """A turbot fish on two parallel lines, whose near ends share a line across them."""
    return _steps(state, "skyscraper", per_digit(state, _turbots))


@strategy(
    "two-string-kite", 4.1, aliases=["2-string-kite", "kite", "turbot-fish", _FAMILY], graded=False
)
def two_string_kite(state: State) -> Iterator[Step]:
    """A turbot fish on a row and a column."""
    return _steps(state, "two-string-kite", per_digit(state, _turbots))


@strategy("turbot-fish", 4.2, aliases=[_FAMILY], graded=False)
def turbot_fish(state: State) -> Iterator[Step]:
    """Two houses have two spots each for a digit, and one spot of each excludes the other.

    Those two cannot both be true, so one of the far spots is, and what both exclude goes.
    """
    return _steps(state, "turbot-fish", per_digit(state, _turbots))


@strategy("empty-rectangle", 4.3, aliases=[_FAMILY], graded=False)
def empty_rectangle(state: State) -> Iterator[Step]:
    """A turbot fish in which one house is a region, with its spots in two groups."""
    return _steps(state, "empty-rectangle", per_digit(state, _empty_rectangles))


def _both_ways(link: Conjugates) -> tuple[tuple[int, int], tuple[int, int]]:
    return (link.first, link.second), (link.second, link.first)


def _turbots(state: State, rank: int) -> Iterator[_Tie]:
    board = state.board
    spots, excludes = state.alive & board.digit_masks[rank], board.excludes
    for one, other in combinations(conjugates(state, rank), 2):
        for start, near in _both_ways(one):
            for tied, end in _both_ways(other):
                if has(excludes[near], tied) and len({start, near, tied, end}) == 4:
                    remove = spots & excludes[start] & excludes[end]
                    if remove:
                        houses = one.house, other.house
                        nodes = 1 << start, 1 << near, 1 << tied, 1 << end
                        name = _shape(board, houses, board.cell_of(near), board.cell_of(tied))
                        yield _Tie(name, rank, houses, nodes, remove)


def _shape(board: Board, houses: tuple[House, House], near: int, tied: int) -> str:
    first, second = (house.axis for house in houses)
    if first and second and first != second:
        return "two-string-kite"
    across = any(house.axis and has(house.cell_set, tied) for house in board.houses_of[near])
    return "skyscraper" if first and second and across else "turbot-fish"


def _empty_rectangles(state: State, rank: int) -> Iterator[_Tie]:
    board = state.board
    spots, excludes = state.alive & board.digit_masks[rank], board.excludes
    regions = [(h, inside) for h in board.houses if not h.axis and (inside := spots & h.mask)]
    for link in conjugates(state, rank):
        for start, near in _both_ways(link):
            pair, in_reach = bits_of((start, near)), spots & excludes[start]
            for region, inside in regions:
                tied = inside & excludes[near]
                if tied and tied != inside and not inside & pair:
                    remove = in_reach & ~inside & board.excluded_by_all(inside ^ tied)
                    if remove:
                        nodes = 1 << start, 1 << near, tied, inside ^ tied
                        yield _Tie("empty-rectangle", rank, (link.house, region), nodes, remove)


def _steps(state: State, technique: str, found: list[_Tie]) -> Iterator[Step]:
    board = state.board
    for tie in simplest_first(each for each in found if each.technique == technique):
        first, second = tie.houses
        start, near, tied, end = tie.nodes
        at = [listed(board.cells(node), "or") for node in tie.nodes]
        digit = board.symbol(tie.rank)
        yield state.step(
            technique,
            f"in {first.name}, {digit} is in {at[0]} or {at[1]}. If in {at[1]}, it is not in "
            f"{at[2]}, and {second.name} has it in {at[3]}. Either way it is in "
            f"{listed(board.cells(start | end), 'or')}",
            remove=tie.remove,
            premises=(first.mask | second.mask) & board.digit_masks[tie.rank],
            houses=tie.houses,
            on=near | end,
            off=start | tied,
            chains=[alternating(board, *tie.nodes)],
            exclusions=[(near, tied), (start | end, tie.remove)],
        )
