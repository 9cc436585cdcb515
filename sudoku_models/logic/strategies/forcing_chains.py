"""Forcing chains: several chains from one supposition, or one from each of several."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..bits import members, union
from ..board import Board
from ..eureka import by_length, eureka
from ..links import Graph, Kind, choice_masks, drawn, graph_of
from ..registry import strategy
from ..state import State
from ..step import Step
from .chains import ends

_FAMILY = "forcing-chains"
_NISHIO, _DIGIT, _MULTIPLE = 7.5, 7.6, 8.0


class _Branch(NamedTuple):
    """A chain from a supposition: its nodes' candidates, and whether the first is on."""

    nodes: list[int]
    starts_on: bool = True

    def written(self, board: Board) -> str:
        return eureka(board, self.nodes, strong_first=not self.starts_on)


@strategy("nishio", _NISHIO, aliases=["nishio-forcing-chain", _FAMILY])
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
    board, nodes = state.board, [graph.nodes[number] for number in path]
    places = sorted(range(len(nodes)), key=lambda place: abs(2 * place + 1 - len(nodes)))
    meeting = next((place for place in places if nodes[place].bit_count() == 1), places[0])
    halves = [nodes[: meeting + 1], nodes[meeting:][::-1]]
    branches = sorted((_Branch([supposed, *half]) for half in halves), key=lambda b: len(b.nodes))
    first, second = ("on", "off") if len(branches[0].nodes) % 2 else ("off", "on")
    reason = (
        f"if {board.candidates(supposed)[0]}, the chain {branches[0].written(board)} turns "
        f"{_Branch([nodes[meeting]]).written(board)} {first}, but {branches[1].written(board)} "
        f"turns it {second}"
    )
    return _step(state, "nishio", _NISHIO, reason, branches, supposed, graph.premises(path))


@strategy("digit-forcing-chain", _DIGIT, aliases=[_FAMILY])
def digit_forcing_chains(state: State) -> Iterator[Step]:
    """Remove what is turned off whether some candidate is on or off."""
    board = state.board
    for graph, path, false in _refuted(state, Kind.PLAIN):
        nodes = [graph.nodes[number] for number in path]
        pivot = (len(nodes) // 2 - 1) | 1  # a node near the middle that the chain turns on
        on = _Branch([*nodes[pivot:], false])
        off = _Branch([*nodes[pivot::-1], false], starts_on=False)
        reason = (
            f"if {board.candidates(nodes[pivot])[0]}, then {on.written(board)}, "
            f"and if not, {off.written(board)}"
        )
        premises = graph.premises(path)
        yield _step(state, "digit-forcing-chain", _DIGIT, reason, [on, off], false, premises)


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
    choices = range(len(board.cell_masks), len(board.network.derived(choice_masks)))
    return _from_choices(state, "house-forcing-chain", choices)


def _from_choices(state: State, technique: str, choices: range) -> Iterator[Step]:
    graph, masks = graph_of(state, Kind.PLAIN), state.board.network.derived(choice_masks)
    links = None if state.chain_length is None else state.chain_length - 2
    levels = [reached for _, reached in graph.turned_off.levels(links)]
    if not levels:
        return
    reach = {each: _turned_off(graph, each, levels[-1]) for each in members(state.alive)}
    found, by_level = [], {}
    for choice in choices:
        state.deadline.check()
        sides = list(members(masks[choice] & state.alive))
        common = -1 if len(sides) > 1 else 0
        for side in sides:
            common &= reach[side]
        for side in sides if common else ():
            if side not in by_level:
                direct = state.board.excludes[side]
                by_level[side] = [direct, *(_turned_off(graph, side, each) for each in levels)]
        for false in members(common):
            misses = sum(not off >> false & 1 for side in sides for off in by_level[side])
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
    branches, premises, remove = [], board.choice(choice), 1 << false
    for side in members(premises & state.alive):
        path = []
        if not board.excludes[side] & remove:
            path = graph.turned_off.path(list(members(graph.killers[side])), remove)
        branches.append(_Branch([1 << side, *map(graph.nodes.__getitem__, path), remove]))
        premises |= graph.premises(path)
    branches.sort(key=lambda branch: len(branch.nodes))
    place = board.choice_place(choice)
    if isinstance(place, int):
        whichever = f"whichever digit {board.grid.cells[place]} holds"
    else:
        whichever = f"wherever {board.symbol(place[1])} goes in {place[0].name}"
    chains = "; ".join(branch.written(board) for branch in branches)
    reason = f"{whichever}, a chain turns {board.candidate(false)} off: {chains}"
    return _step(state, technique, _MULTIPLE, reason, branches, remove, premises)


def _step(
    state: State,
    technique: str,
    rating: float,
    reason: str,
    branches: list[_Branch],
    remove: int,
    premises: int,
) -> Step:
    on = union(node for each in branches for node in each.nodes[not each.starts_on :: 2])
    every = union(node for each in branches for node in each.nodes)
    return state.step(
        technique,
        reason,
        remove=remove,
        premises=premises,
        on=on,
        off=every ^ on,
        chains=[drawn(state.board, b.nodes, strong_first=not b.starts_on) for b in branches],
        rating=by_length(rating, sum(len(each.nodes) for each in branches) - 2),
    )
