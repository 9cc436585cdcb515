"""Chains with links from whole clues."""

from collections.abc import Iterator

from ...core.wording import listed
from ...engine.bits import has, highest, lowest, members, union
from ..clues.clue import Clue
from ..clues.needs import exclusions, needed_spots, open_clues
from ..deductions import facts_of
from ..eureka import by_length, eureka
from ..findings import holding
from ..links import Graph, Kind, Strong, drawn
from ..registry import strategy
from ..results import LONGEST_REASON
from ..state import State
from ..step import Step
from ._telling import names_used, sentence_parts
from .chains import ends

_RATING = 7.2


@strategy("clue-chain", _RATING)
def clue_chains(state: State) -> Iterator[Step]:
    """Remove what both ends of a chain exclude, where a clue makes some of its links.

    A digit that a clue needs, with two spots, is a strong link. Two candidates that are in no way
    of filling a clue together have a weak one.
    """
    if not (clues := open_clues(state)):
        return
    needs = {
        spots: clue
        for clue in clues
        for spots in needed_spots(state, clue)
        if spots.bit_count() == 2
    }
    weak: dict[int, int] = {}
    for clue in clues:
        for candidate, others in exclusions(state, clue).items():
            weak[candidate] = weak.get(candidate, 0) | others
    strong = [Strong(1 << lowest(spots), 1 << highest(spots), 0) for spots in needs]
    graph, seen = Graph(state, Kind.PLAIN, strong, weak), set()
    for start, end in ends(state, graph):
        if start != end and (remove := graph.kills[start] & graph.kills[end]) not in seen:
            seen.add(remove)
            yield _step(state, graph, graph.chain(start, end), remove, needs)


def _step(state: State, graph: Graph, path: list[int], remove: int, needs: dict[int, Clue]) -> Step:
    board, nodes = state.board, graph.candidates(path)
    links = [*graph.exclusions(path), (nodes[0], remove), (nodes[-1], remove)]
    premises, uses = graph.premises(path), names_used(board, graph.houses(path), links)
    said = []
    for link in graph.strong_along(path):
        if not link.premises:
            clue, spots = needs[link.first | link.second], link.first | link.second
            argument = holding(state, clue, clue.mask & board.digit_mask_of(highest(spots)))
            premises, uses = premises | argument.premises, uses + argument.uses
            said.append(argument.reason)
    for node, others in links:
        apart: dict[Clue, int] = {}
        for other in members(others & ~board.excludes[highest(node)]):
            clue, grounds = _apart(state, highest(node), other)
            premises, uses = premises | grounds, uses + clue.all_uses
            apart[clue] = apart.get(clue, 0) | (1 << other)
        for clue, rivals in apart.items():
            either = listed(board.candidates(rivals), "or")
            said.append(
                f"{clue.name} cannot have {board.candidates(node)[0]} together with {either}"
            )
    written = eureka(board, nodes, strong_first=True)
    if len(written) > LONGEST_REASON - 50:
        written, said = f"of {len(nodes) - 1} links", [f"it runs {written}", *said]
    return state.step(
        "clue-chain",
        f"one end of the chain {written} is true",
        remove=remove,
        premises=premises & board.everything,
        unknowns=facts_of(state).unknowns_in(premises),
        on=union(nodes[1::2]),
        off=union(nodes[::2]) & ~union(nodes[1::2]),
        chains=[drawn(board, nodes, strong_first=True)],
        rating=by_length(_RATING, len(path)),
        uses=uses,
        parts=sentence_parts(state, "clue-chain", said, uses),
    )


def _apart(state: State, one: int, other: int) -> tuple[Clue, int]:
    """The clue that keeps two candidates apart, and the grounds on which it does."""
    clue = next(c for c in open_clues(state) if has(exclusions(state, c).get(one, 0), other))
    rivals = state.board.cell_mask_of(one) ^ (1 << one)
    left = facts_of(state).left(state) & ~rivals
    return clue, clue.grounds(left, 1 << other, rivals, state.deadline)
