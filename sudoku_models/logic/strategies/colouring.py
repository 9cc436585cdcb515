"""Two colours over a web of either-or links, of which exactly one colour is true."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from ...core.bits import bits_of, has, lowest, members, union
from ...core.wording import listed
from ..board import Board
from ..links import alternating
from ..registry import strategy
from ..state import State
from ..step import Link, Step
from ..telling import Exclusion
from ._survey import Conjugates, cell_name, conjugates, partners, per_digit, simplest_first

_ALIASES = ["simple-colouring", "simple-coloring", "simple-colors", "simple-colours"]


class _Web(NamedTuple):
    links: list[Conjugates]
    colours: tuple[int, int]
    clash: int
    """Two candidates of the first colour that exclude each other, if there are any."""
    remove: int

    @property
    def cost(self) -> int:
        return len(self.links)


class _RemotePair(NamedTuple):
    path: list[int]
    """One digit's candidates, along the chain of cells."""
    remove: int

    @property
    def cost(self) -> int:
        return len(self.path)


@strategy("colour-trap", 4.5, aliases=["simple-colors-trap", "color-trap", *_ALIASES], graded=False)
def colour_trap(state: State) -> Iterator[Step]:
    """Colour a digit's strong links alternately, and remove what sees both colours."""
    for web in simplest_first(web for web in per_digit(state, _webs) if not web.clash):
        yield _web_step(state, "colour-trap", web, "")


@strategy("colour-wrap", 4.5, aliases=["simple-colors-wrap", "color-wrap", *_ALIASES], graded=False)
def colour_wrap(state: State) -> Iterator[Step]:
    """A colour that sees itself cannot be the true one."""
    for web in simplest_first(web for web in per_digit(state, _webs) if web.clash):
        clash = f". But {listed(state.board.cells(web.clash))} see each other"
        yield _web_step(state, "colour-wrap", web, clash)


def _webs(state: State, rank: int) -> Iterator[_Web]:
    board, spots = state.board, state.alive & state.board.digit_masks[rank]
    links = {(link.first, link.second): link for link in reversed(conjugates(state, rank))}
    neighbours: dict[int, int] = {}
    for first, second in sorted(links):
        neighbours[first] = neighbours.get(first, 0) | (1 << second)
        neighbours[second] = neighbours.get(second, 0) | (1 << first)
    coloured = 0
    for root in neighbours:
        if has(coloured, root):
            continue
        paths = _shortest_paths(neighbours, root)
        coloured |= bits_of(paths)
        if len(paths) < 3:
            continue
        odd, even = (bits_of(n for n, path in paths.items() if len(path) % 2 == p) for p in (1, 0))
        tree = [links[min(path[-2:]), max(path[-2:])] for path in paths.values() if len(path) > 1]
        for colours in (odd, even), (even, odd):
            if clash := _clash(board, colours[0]):
                yield _Web(tree, colours, clash, colours[0])
        seeing_both = board.excluded_by_any(odd) & board.excluded_by_any(even)
        if trapped := spots & ~(odd | even) & seeing_both:
            yield _Web(tree, (odd, even), 0, trapped)


def _shortest_paths(neighbours: Mapping[int, int], root: int) -> dict[int, list[int]]:
    paths, queue = {root: [root]}, deque([root])
    while queue:
        last = queue.popleft()
        for reached in members(neighbours[last]):
            if reached not in paths:
                paths[reached] = [*paths[last], reached]
                queue.append(reached)
    return paths


def _clash(board: Board, colour: int) -> int:
    for candidate in members(colour):
        if rivals := board.excludes[candidate] & colour:
            return bits_of((candidate, lowest(rivals)))
    return 0


def _web_step(state: State, technique: str, web: _Web, ending: str) -> Step:
    board, (first, second) = state.board, web.colours
    rank = board.rank_of(web.links[0].first)
    houses = [link.house for link in web.links]
    ends = [(board.candidates(1 << a), board.candidates(1 << b)) for _, a, b in web.links]
    return state.step(
        technique,
        f"{board.symbol(rank)} has two spots each in {listed(house.name for house in houses)}, "
        f"which puts it either in {listed(board.cells(first))} or in "
        f"{listed(board.cells(second))}{ending}",
        remove=web.remove,
        premises=union(house.mask for house in houses) & board.digit_masks[rank],
        houses=houses,
        on=first,
        off=second,
        chains=[[Link(start, end, strong=True)] for start, end in ends],
        exclusions=[(web.clash, web.clash)] if web.clash else _traps(board, web),
        summary=f"the spots for {board.symbol(rank)} take two colours, of which one is true",
    )


def _traps(board: Board, web: _Web) -> Iterator[Exclusion]:
    """Each trapped candidate, with one of each colour that it sees."""
    for trapped in members(web.remove):
        seen = bits_of(lowest(colour & board.excludes[trapped]) for colour in web.colours)
        yield 1 << trapped, seen


@strategy("remote-pair", 4.4, aliases=["remote-pairs"], graded=False)
def remote_pair(state: State) -> Iterator[Step]:
    """Along cells that have the same two digits and each see the next, the digits alternate.

    Two cells an odd number of steps apart thus hold both, as a naked pair does.
    """
    board, other = state.board, state.survey(partners)
    for found in simplest_first(_remote_pairs(state, other)):
        path = found.path
        cells = [bits_of((n, other[n])) for n in path]
        ends = [(other[n], n) if place % 2 == 0 else (n, other[n]) for place, n in enumerate(path)]
        yield state.step(
            "remote-pair",
            f"{board.symbol_of(path[0])} and {board.symbol_of(other[path[0]])} alternate along "
            f"{listed(cell_name(board, n) for n in path)}, which can hold nothing else",
            remove=found.remove,
            premises=board.mask_of(map(board.cell_of, path)),
            on=bits_of(on for _, on in ends),
            off=bits_of(off for off, _ in ends),
            chains=[alternating(board, *(1 << n for pair in ends for n in pair))],
            exclusions=[*pairwise(cells), (union(cells), found.remove)],
        )


def _remote_pairs(state: State, other: dict[int, int]) -> Iterator[_RemotePair]:
    board, alike = state.board, dict[tuple[int, int], int]()
    for low, high in other.items():
        if low < high:
            key = board.rank_of(low), board.rank_of(high)
            alike[key] = alike.get(key, 0) | (1 << low)
    for lows in (each for each in alike.values() if each.bit_count() >= 4):
        neighbours = {n: board.excludes[n] & lows for n in members(lows)}
        for root in neighbours:
            state.deadline.check()
            for end, path in _shortest_paths(neighbours, root).items():
                if end > root and len(path) % 2 == 0 and _alternates(board, path, other):
                    yield _RemotePair(path, state.alive & _between(board, path, other))


def _alternates(board: Board, path: list[int], other: dict[int, int]) -> bool:
    """Whether neighbours differ in the second digit too, which a rule on one digit leaves open."""
    return all(has(board.excludes[other[a]], other[b]) for a, b in pairwise(path))


def _between(board: Board, path: list[int], other: dict[int, int]) -> int:
    """What the path's remote pairs exclude: cells three, five or more steps apart."""
    excludes = board.excludes
    return union(
        (excludes[a] & excludes[b]) | (excludes[other[a]] & excludes[other[b]])
        for place, a in enumerate(path)
        for b in path[place + 3 :: 2]
    )
