"""Chains whose links are strong and weak by turns.

If the first node is off, the second is on, the third off, and so on: one end is always on.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...core.bits import highest, members, union
from ..links import Chain, Graph, Kind, by_length, chain_step, eureka, graph_of
from ..registry import strategy
from ..state import State
from ..step import Step
from ..telling import Exclusion

_RATINGS = {
    Kind.ONE_DIGIT: 6.6,
    Kind.TWO_CANDIDATE_CELLS: 6.8,
    Kind.PLAIN: 7.0,
    Kind.GROUPED: 7.3,
    Kind.ALMOST_LOCKED: 8.3,
}
_PREFIXES = {Kind.PLAIN: "", Kind.GROUPED: "grouped-", Kind.ALMOST_LOCKED: "als-"}
_OWN_NAMES = {Kind.ONE_DIGIT: "x-chain", Kind.TWO_CANDIDATE_CELLS: "xy-chain"}


class _Shown(NamedTuple):
    """A path of the graph, and what it shows."""

    shape: str
    path: list[int]
    route: Chain
    """A loop's ends where it starts."""
    claim: str
    """The reason, with `{}` where the chain is written."""
    remove: int
    exclusions: list[Exclusion]
    """Those that it relies on besides the path's own."""


def open_chains(state: State, kind: Kind) -> Iterator[Step]:
    """Remove what both ends of a chain exclude."""
    graph, seen = graph_of(state, kind), set()
    for start, end in ends(state, graph):
        remove = graph.kills[start] & graph.kills[end]
        if start != end and remove not in seen:
            path = graph.chain(start, end)
            seen.add(remove)
            nodes, claim = graph.candidates(path), "one end of the chain {} is true"
            exclusions = [(nodes[0] | nodes[-1], remove)]
            yield _step(state, kind, _Shown("aic", path, Chain(nodes), claim, remove, exclusions))


def continuous_loops(state: State, kind: Kind) -> Iterator[Step]:
    """Where a chain's ends exclude each other, every weak link has a true side.

    What both sides of any of them exclude goes. An almost locked set on the loop then lacks one
    of its two linked digits, so it holds all its others.
    """
    graph, seen = graph_of(state, kind), set()
    for start, end in ends(state, graph):
        if end in graph.weak[start]:
            path = graph.chain(start, end)
            results = [
                (graph.nodes[one] | graph.nodes[other], graph.kills[one] & graph.kills[other])
                for one, other in zip(path[1::2], [*path[2::2], start], strict=True)
            ]
            results += _locked_out(graph, path)
            if (remove := union(removed for _, removed in results)) not in seen:
                seen.add(remove)
                route = Chain(graph.candidates([*path, start]))
                claim = "each weak link of the loop {} has a true side"
                loop = _Shown("continuous-nice-loop", path, route, claim, remove, results)
                yield _step(state, kind, loop)


def discontinuous_loops(state: State, kind: Kind) -> Iterator[Step]:
    """A candidate is false if its being on turns it off, and true if its being off turns it on."""
    graph, board, seen = graph_of(state, kind), state.board, set()
    for start, end in ends(state, graph):
        node = graph.nodes[start]
        if start != end:
            results = [1 << each for each in members(graph.kills[start] & graph.kills[end])]
        else:
            cell = board.cell_mask_of(highest(node))
            results = [graph.kills[start] & cell] if node.bit_count() == 1 else []
        results = [remove for remove in results if remove and remove not in seen]
        if results:
            path = graph.chain(start, end)
            seen.update(results)
            for remove in results:
                yield _step(state, kind, _discontinuous(graph, path, remove))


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


def _locked_out(graph: Graph, path: list[int]) -> Iterator[Exclusion]:
    """The spots of each unlinked digit of each set on a loop, with what they exclude."""
    board = graph.board
    for link in graph.strong_along(path):
        if link.is_set:
            others = graph.alive & link.premises & ~(link.first | link.second)
            for spots in filter(None, (others & digit for digit in board.digit_masks)):
                yield spots, graph.alive & board.excluded_by_all(spots) & ~link.premises


def _discontinuous(graph: Graph, path: list[int], remove: int) -> _Shown:
    board, nodes, shape = graph.board, graph.candidates(path), "discontinuous-nice-loop"
    if path[0] == path[-1]:
        claim = f"the loop {{}} shows that {board.candidates(nodes[0])[0]} even if supposed false"
        return _Shown(shape, path, Chain(nodes), claim, remove, [])
    claim = f"the loop {{}} shows that {board.candidates(remove)[0]} turns itself off"
    return _Shown(shape, path, Chain([remove, *nodes, remove], starts_on=True), claim, remove, [])


def _step(state: State, kind: Kind, chain: _Shown) -> Step:
    graph, path = graph_of(state, kind), chain.path
    nodes, first = graph.candidates(path), chain.route.starts_on
    sets = {
        first + 2 * place + side: link.premises
        for place, link in enumerate(graph.strong_along(path))
        if link.is_set
        for side in (0, 1)
    }
    if kind in _PREFIXES:
        # The shortest chain may turn out to need none of the graph's larger nodes.
        grouped = Kind.GROUPED if any(node.bit_count() > 1 for node in nodes) else Kind.PLAIN
        kind = Kind.ALMOST_LOCKED if sets else grouped
    return chain_step(
        state,
        _OWN_NAMES.get(kind) or _PREFIXES[kind] + chain.shape,
        chain.claim.format(eureka(state.board, chain.route, sets)),
        graph,
        [path],
        [chain.route],
        remove=chain.remove,
        rating=by_length(_RATINGS[kind], len(path)),
        exclusions=chain.exclusions,
        summary=chain.claim.format(f"of {len(chain.route.nodes) - 1} links"),
    )


for _kind, _name in _OWN_NAMES.items():
    strategy(_name, _RATINGS[_kind], aliases=["chains"], graded=_name == "x-chain")(
        partial(open_chains, kind=_kind)
    )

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
            graded=_prefix + _names[0] == "aic",
        )(partial(_find, kind=_kind))
