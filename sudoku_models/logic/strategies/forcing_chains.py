"""Forcing chains: several chains from one supposition, or one from each of several."""

from collections.abc import Iterator, Sequence

from ...core.bits import has, highest, intersection, member_list, members
from ..links import Chain, Graph, Kind, by_length, chain_step, eureka, graph_of
from ..registry import strategy
from ..state import State
from ..step import Step
from .chains import ends

_FAMILY = "forcing-chains"
_NISHIO, _DIGIT, _MULTIPLE = 7.5, 7.6, 8.0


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
    chains = [Chain([supposed, *half], starts_on=True) for half in sorted(halves, key=len)]
    first, second = ("on", "off") if len(chains[0].nodes) % 2 else ("off", "on")
    [candidate], met = board.candidates(supposed), eureka(board, Chain([nodes[meeting]]))
    one, other = (eureka(board, each) for each in chains)
    reason = f"if {candidate}, the chain {one} turns {met} {first}, but {other} turns it {second}"
    return chain_step(
        state,
        "nishio",
        reason,
        graph,
        [path],
        chains,
        remove=supposed,
        rating=_rate(_NISHIO, chains),
    )


def _rate(base: float, chains: list[Chain]) -> float:
    return by_length(base, sum(len(each.nodes) for each in chains) - 2)


@strategy("digit-forcing-chain", _DIGIT, aliases=[_FAMILY], graded=False)
def digit_forcing_chains(state: State) -> Iterator[Step]:
    """Remove what is turned off whether some candidate is on or off."""
    board = state.board
    for graph, path, false in _refuted(state, Kind.PLAIN):
        nodes = graph.candidates(path)
        pivot = (len(nodes) // 2 - 1) | 1  # a node near the middle that the chain turns on
        chains = [Chain([*nodes[pivot:], false], starts_on=True), Chain([*nodes[pivot::-1], false])]
        [either], (on, off) = board.candidates(nodes[pivot]), (eureka(board, c) for c in chains)
        reason, rating = f"if {either}, then {on}, and if not, {off}", _rate(_DIGIT, chains)
        yield chain_step(
            state, "digit-forcing-chain", reason, graph, [path], chains, remove=false, rating=rating
        )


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
    mask, house, remove = board.choices[choice], board.choice_houses[choice], 1 << false
    paths, chains = list[list[int]](), list[Chain]()
    for side in members(mask & state.alive):
        is_direct = board.excludes[side] & remove
        paths.append(
            [] if is_direct else graph.turned_off.path(member_list(graph.killers[side]), remove)
        )
        chains.append(Chain([1 << side, *graph.candidates(paths[-1]), remove], starts_on=True))
    chains.sort(key=lambda each: len(each.nodes))
    whichever = f"whichever digit {board.cells(mask)[0]} holds"
    if house:
        whichever = f"wherever {board.symbol_of(highest(mask))} goes in {house.name}"
    summary = f"{whichever}, a chain turns {board.candidate(false)} off"
    return chain_step(
        state,
        technique,
        f"{summary}: {'; '.join(eureka(board, each) for each in chains)}",
        graph,
        paths,
        chains,
        remove=remove,
        premises=mask,
        uses=[house.source] if house else [],
        rating=_rate(_MULTIPLE, chains),
        summary=summary,
    )
