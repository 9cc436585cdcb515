"""Chains whose links are strong and weak by turns.

If the first node is off, the second is on, the third off, and so on: one end is always on.
"""

from collections.abc import Iterator
from functools import partial

from ..bits import members, union
from ..eureka import by_length, eureka
from ..links import Graph, Kind, drawn, graph_of
from ..registry import strategy
from ..state import State
from ..step import Step

_RATINGS = {
    Kind.ONE_DIGIT: 6.6,
    Kind.TWO_CANDIDATE_CELLS: 6.8,
    Kind.PLAIN: 7.0,
    Kind.GROUPED: 7.3,
    Kind.ALMOST_LOCKED: 8.3,
}
_PREFIXES = {Kind.PLAIN: "", Kind.GROUPED: "grouped-", Kind.ALMOST_LOCKED: "als-"}
_OWN_NAMES = {Kind.ONE_DIGIT: "x-chain", Kind.TWO_CANDIDATE_CELLS: "xy-chain"}


def open_chains(state: State, kind: Kind) -> Iterator[Step]:
    """Remove what both ends of a chain exclude."""
    graph, seen = graph_of(state, kind), set()
    for start, end in ends(state, graph):
        remove = graph.kills[start] & graph.kills[end]
        if start != end and remove not in seen:
            path = graph.chain(start, end)
            seen.add(remove)
            reason = f"one end of the chain {_written(graph, path)} is true"
            yield _step(state, kind, "aic", reason, path, remove)


def continuous_loops(state: State, kind: Kind) -> Iterator[Step]:
    """Where a chain's ends exclude each other, every weak link has a true side.

    What both sides of any of them exclude goes. An almost locked set on the loop then lacks one
    of its two linked digits, so it holds all its others.
    """
    graph, seen = graph_of(state, kind), set()
    for start, end in ends(state, graph):
        if end in graph.weak[start]:
            path = graph.chain(start, end)
            weak_links = zip(path[1::2], [*path[2::2], start], strict=True)
            remove = union(graph.kills[one] & graph.kills[other] for one, other in weak_links)
            remove |= _locked_out(graph, path)
            if remove not in seen:
                seen.add(remove)
                reason = (
                    f"each weak link of the loop {_written(graph, path, start)} has a true side"
                )
                yield _step(state, kind, "continuous-nice-loop", reason, path, remove, closed=True)


def discontinuous_loops(state: State, kind: Kind) -> Iterator[Step]:
    """A candidate is false if its being on turns it off, and true if its being off turns it on."""
    graph, board, seen = graph_of(state, kind), state.board, set()
    for start, end in ends(state, graph):
        node = graph.nodes[start]
        if start != end:
            results = [1 << each for each in members(graph.kills[start] & graph.kills[end])]
        else:
            cell = board.cell_masks[node.bit_length() // board.stride]
            results = [graph.kills[start] & cell] if node.bit_count() == 1 else []
        results = [remove for remove in results if remove and remove not in seen]
        if results:
            path = graph.chain(start, end)
            seen.update(results)
            for remove in results:
                yield _discontinuous(state, kind, path, remove)


def ends(state: State, graph: Graph) -> Iterator[tuple[int, int]]:
    """The ends of each chain that removes something, shortest first, from two strong links up."""
    levels = graph.turned_on.levels(state.chain_length)
    next(levels, None)
    for before, reached in levels:
        for start, (old, new) in enumerate(zip(before, reached, strict=True)):
            # A chain holds backwards too, so each is taken from its lower end.
            if found := ((new ^ old) & graph.partners[start]) >> start:
                state.deadline.check()
                yield from ((start, start + offset) for offset in members(found))


def sets_along(graph: Graph, path: list[int], shift: int = 0) -> dict[int, int]:
    """The almost locked sets on a path, by the places of their nodes."""
    links = enumerate(graph.strong_along(path))
    return {
        2 * n + side + shift: link.premises for n, link in links if link.is_set for side in (0, 1)
    }


def _locked_out(graph: Graph, path: list[int]) -> int:
    board, remove = graph.board, 0
    for link in graph.strong_along(path):
        if link.is_set:
            others = graph.alive & link.premises ^ (link.first | link.second)
            locked = filter(None, (others & digit for digit in board.digit_masks))
            remove |= union(map(board.excluded_by_all, locked)) & ~link.premises
    return remove & graph.alive


def _written(graph: Graph, path: list[int], *back_to: int) -> str:
    nodes = [graph.nodes[number] for number in (*path, *back_to)]
    return eureka(graph.board, nodes, strong_first=True, sets=sets_along(graph, path))


def _discontinuous(state: State, kind: Kind, path: list[int], remove: int) -> Step:
    graph, board = graph_of(state, kind), state.board
    if path[0] == path[-1]:
        [true] = board.candidates(graph.nodes[path[0]])
        reason = f"the loop {_written(graph, path)} shows that {true} even if supposed false"
        return _step(state, kind, "discontinuous-nice-loop", reason, path, remove)
    nodes = [remove, *map(graph.nodes.__getitem__, path), remove]
    loop = eureka(board, nodes, strong_first=False, sets=sets_along(graph, path, shift=1))
    reason = f"the loop {loop} shows that {board.candidates(remove)[0]} turns itself off"
    return _step(state, kind, "discontinuous-nice-loop", reason, path, remove, through=remove)


def _step(
    state: State,
    kind: Kind,
    shape: str,
    reason: str,
    path: list[int],
    remove: int,
    *,
    closed: bool = False,
    through: int = 0,
) -> Step:
    graph = graph_of(state, kind)
    nodes = [graph.nodes[number] for number in path]
    if kind in _PREFIXES:
        # The shortest chain may turn out to need none of the graph's larger nodes.
        grouped = Kind.GROUPED if any(node.bit_count() > 1 for node in nodes) else Kind.PLAIN
        kind = Kind.ALMOST_LOCKED if sets_along(graph, path) else grouped
    route = [through, *nodes, through] if through else [*nodes, nodes[0]] if closed else nodes
    return state.step(
        _OWN_NAMES.get(kind) or _PREFIXES[kind] + shape,
        reason,
        remove=remove,
        premises=graph.premises(path),
        on=union(nodes[1::2]),
        off=union(nodes[::2]) & ~union(nodes[1::2]),
        chains=[drawn(state.board, route, strong_first=not through)],
        rating=by_length(_RATINGS[kind], len(path)),
    )


for _kind, _name in _OWN_NAMES.items():
    strategy(_name, _RATINGS[_kind], aliases=["chains"])(partial(open_chains, kind=_kind))

for _kind, _prefix in _PREFIXES.items():
    # Elsewhere, chains through almost locked sets count as grouped ones.
    _also = {_prefix, _prefix and "grouped-"}
    for _find, _names, _offset in (
        (continuous_loops, ["continuous-nice-loop", "nice-loop"], -0.1),
        (open_chains, ["aic", "alternating-inference-chain"], 0.0),
        (discontinuous_loops, ["discontinuous-nice-loop", "nice-loop"], 0.1),
    ):
        strategy(
            _prefix + _names[0],
            round(_RATINGS[_kind] + _offset, 1),
            aliases=["chains", *(p + name for p in sorted(_also) for name in _names)],
        )(partial(_find, kind=_kind))
