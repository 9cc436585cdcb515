"""Forcing chains: several chains from one supposition, or one from each of several."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...core.bits import has, highest, intersection, members, union
from ..board import Board, House
from ..links import Graph, Kind, alternating, by_length, eureka, graph_of
from ..registry import strategy
from ..state import State
from ..step import Step
from ..telling import Exclusion
from .chains import ends

_FAMILY = "forcing-chains"
_NISHIO, _DIGIT, _MULTIPLE = 7.5, 7.6, 8.0


class _Branch(NamedTuple):
    """A chain from a supposition: its nodes' candidates, and whether the first is on."""

    nodes: list[int]
    starts_on: bool = True

    def written(self, board: Board) -> str:
        return eureka(board, self.nodes, strong_first=not self.starts_on)

    def weak_links(self) -> list[Exclusion]:
        return list(pairwise(self.nodes))[0 if self.starts_on else 1 :: 2]

    def nodes_on(self) -> list[int]:
        return self.nodes[0 if self.starts_on else 1 :: 2]


class _Argument(NamedTuple):
    """Some branches, and what they show in a sentence and in outline."""

    branches: list[_Branch]
    remove: int
    premises: int
    houses: list[House]
    """Those that must hold a digit."""
    reason: str
    summary: str


@strategy("nishio", _NISHIO, aliases=["nishio-forcing-chain", _FAMILY], graded=False)
def nishio(state: State) -> Iterator[Step]:
    """Remove a candidate from which one chain turns another on, and a second turns that one off."""
    for graph, path, false in _refuted(state, Kind.PLAIN, Kind.GROUPED):
        yield _nishio(state, graph, path, false)


def _refuted(state: State, *kinds: Kind) -> Iterator[tuple[Graph, list[int], int]]:
    """Each candidate that both ends of a chain exclude, with its shortest such chain."""
    refuted = 0
    for kind in kinds:
        graph = graph_of(state, kind)
        for start, end in ends(state, graph):
            if start != end and (false := graph.kills[start] & graph.kills[end] & ~refuted):
                refuted |= false
                path = graph.chain(start, end)
                yield from ((graph, path, 1 << each) for each in members(false))


def _nishio(state: State, graph: Graph, path: list[int], supposed: int) -> Step:
    """Both ends of a chain exclude `supposed`: follow it from each end, to meet near the middle."""
    board, nodes = state.board, graph.candidates(path)
    places = sorted(range(len(nodes)), key=lambda place: abs(2 * place + 1 - len(nodes)))
    meeting = next((place for place in places if nodes[place].bit_count() == 1), places[0])
    halves = [nodes[: meeting + 1], nodes[meeting:][::-1]]
    branches = sorted((_Branch([supposed, *half]) for half in halves), key=lambda b: len(b.nodes))
    first, second = ("on", "off") if len(branches[0].nodes) % 2 else ("off", "on")
    [candidate], met = board.candidates(supposed), _Branch([nodes[meeting]]).written(board)
    one, other = (branch.written(board) for branch in branches)
    argument = _Argument(
        branches,
        supposed,
        graph.premises(path),
        graph.houses(path),
        f"if {candidate}, the chain {one} turns {met} {first}, but {other} turns it {second}",
        f"if {candidate}, one chain turns {met} on and another turns it off",
    )
    return _step(state, "nishio", _NISHIO, argument)


@strategy("digit-forcing-chain", _DIGIT, aliases=[_FAMILY], graded=False)
def digit_forcing_chains(state: State) -> Iterator[Step]:
    """Remove what is turned off whether some candidate is on or off."""
    board = state.board
    for graph, path, false in _refuted(state, Kind.PLAIN):
        nodes = graph.candidates(path)
        pivot = (len(nodes) // 2 - 1) | 1  # a node near the middle that the chain turns on
        on = _Branch([*nodes[pivot:], false])
        off = _Branch([*nodes[pivot::-1], false], starts_on=False)
        [either], [loser] = board.candidates(nodes[pivot]), board.candidates(false)
        cases = [f"if {either}, then {on.written(board)}", f"if not, {off.written(board)}"]
        argument = _Argument(
            [on, off],
            false,
            graph.premises(path),
            graph.houses(path),
            ", and ".join(cases),
            f"whether or not {either}, a chain turns {loser} off",
        )
        yield _step(state, "digit-forcing-chain", _DIGIT, argument)


@strategy("cell-forcing-chain", 8.1, aliases=[_FAMILY])
def cell_forcing_chains(state: State) -> Iterator[Step]:
    """Remove what each candidate of a cell turns off."""
    return _from_choices(state, "cell-forcing-chain", range(len(state.board.cell_masks)))


@strategy(
    "house-forcing-chain", 8.1, aliases=["unit-forcing-chain", "region-forcing-chain", _FAMILY]
)
def house_forcing_chains(state: State) -> Iterator[Step]:
    """Remove what each of a digit's spots in a house turns off."""
    board = state.board
    choices = range(len(board.cell_masks), len(board.choices))
    return _from_choices(state, "house-forcing-chain", choices)


def _from_choices(state: State, technique: str, choices: range) -> Iterator[Step]:
    graph, masks = graph_of(state, Kind.PLAIN), state.board.choices
    links = None if state.chain_length is None else state.chain_length - 2
    levels = [reached for _, reached in graph.turned_off.levels(links)]
    if not levels:
        return
    reach = {each: _turned_off(graph, each, levels[-1]) for each in members(state.alive)}
    found, by_level = [], {}
    for choice in choices:
        state.deadline.check()
        sides = list(members(masks[choice] & state.alive))
        if len(sides) < 2 or not (common := intersection([reach[side] for side in sides])):
            continue
        for side in sides:
            if side not in by_level:
                direct = state.board.excludes[side]
                by_level[side] = [direct, *(_turned_off(graph, side, each) for each in levels)]
        for false in members(common):
            misses = sum(not has(off, false) for side in sides for off in by_level[side])
            found.append((misses + len(sides), false, choice))
    refuted = set()
    for _, false, choice in sorted(found):
        if false not in refuted:
            refuted.add(false)
            yield _from_choice(state, technique, choice, false)


def _turned_off(graph: Graph, candidate: int, level: Sequence[int]) -> int:
    off = graph.alive & graph.board.excludes[candidate]
    for node in members(graph.killers[candidate]):
        off |= level[node]
    return off


def _from_choice(state: State, technique: str, choice: int, false: int) -> Step:
    graph, board = graph_of(state, Kind.PLAIN), state.board
    branches, premises, remove = [], board.choices[choice], 1 << false
    houses = [house] if (house := board.choice_houses[choice]) else []
    for side in members(premises & state.alive):
        path = []
        if not board.excludes[side] & remove:
            path = graph.turned_off.path(list(members(graph.killers[side])), remove)
        branches.append(_Branch([1 << side, *graph.candidates(path), remove]))
        premises |= graph.premises(path)
        houses += graph.houses(path)
    branches.sort(key=lambda branch: len(branch.nodes))
    whichever = f"whichever digit {board.cells(board.choices[choice])[0]} holds"
    if house:
        whichever = (
            f"wherever {board.symbol_of(highest(board.choices[choice]))} goes in {house.name}"
        )
    chains = [branch.written(board) for branch in branches]
    summary = f"{whichever}, a chain turns {board.candidate(false)} off"
    reason = f"{summary}: {'; '.join(chains)}"
    argument = _Argument(branches, remove, premises, houses, reason, summary)
    return _step(state, technique, _MULTIPLE, argument)


def _step(state: State, technique: str, rating: float, argument: _Argument) -> Step:
    board, branches = state.board, argument.branches
    on = union(node for each in branches for node in each.nodes_on())
    every = union(node for each in branches for node in each.nodes)
    weak_links = [link for each in branches for link in each.weak_links()]
    return state.step(
        technique,
        argument.reason,
        remove=argument.remove,
        premises=argument.premises,
        on=on,
        off=every ^ on,
        chains=[
            alternating(board, *each.nodes, strong_first=not each.starts_on) for each in branches
        ],
        rating=by_length(rating, sum(len(each.nodes) for each in branches) - 2),
        uses=[house.source for house in argument.houses],
        exclusions=weak_links,
        summary=argument.summary,
    )
