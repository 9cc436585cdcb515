"""Chains with links from whole clues."""

from collections.abc import Iterator

from ...core.bits import has, highest, lowest, members
from ...core.wording import listed
from ..clues.arguing import argue_for_digits
from ..clues.clue import WholeClue
from ..clues.gathering import needed_digits, open_clues
from ..links import Chain, Graph, Kind, Strong, by_length, chain_step, eureka
from ..registry import strategy
from ..state import State
from ..step import Step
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
    needs = {spots: clue for clue, spots in needed_digits(state) if spots.bit_count() == 2}
    weak: dict[int, int] = {}
    for clue in clues:
        for candidate, others in clue.exclusions(state.left).items():
            weak[candidate] = weak.get(candidate, 0) | (others & state.alive)
    strong = [Strong(1 << lowest(spots), 1 << highest(spots), 0) for spots in needs]
    graph, seen = Graph(state, Kind.PLAIN, strong, weak), set()
    for start, end in ends(state, graph):
        if start != end and (remove := graph.kills[start] & graph.kills[end]) not in seen:
            seen.add(remove)
            yield _step(state, graph, graph.chain(start, end), remove, needs)


def _step(
    state: State, graph: Graph, path: list[int], remove: int, needs: dict[int, WholeClue]
) -> Step:
    board, nodes = state.board, graph.candidates(path)
    tips = [(nodes[0], remove), (nodes[-1], remove)]
    premises, uses, said = 0, list[str](), []
    for link in graph.strong_along(path):
        if not link.premises:
            clue, spots = needs[link.first | link.second], link.first | link.second
            argument = argue_for_digits(
                state, clue, clue.mask & board.digit_mask_of(highest(spots))
            )
            premises, uses = premises | argument.premises, uses + argument.uses
            said.append(argument.reason)
    for node, others in [*zip(nodes[1:-1:2], nodes[2::2], strict=True), *tips]:
        apart: dict[WholeClue, int] = {}
        for other in members(others & ~board.excludes[highest(node)]):
            clue, own = _apart(state, highest(node), other)
            premises, uses = premises | own, uses + clue.all_uses
            apart[clue] = apart.get(clue, 0) | (1 << other)
        for clue, rivals in apart.items():
            either = listed(board.candidates(rivals), "or")
            said.append(
                f"{clue.name} cannot have {board.candidates(node)[0]} together with {either}"
            )
    return chain_step(
        state,
        "clue-chain",
        f"one end of the chain {eureka(board, Chain(nodes))} is true",
        graph,
        [path],
        [Chain(nodes)],
        remove=remove,
        premises=premises,
        rating=by_length(_RATING, len(path)),
        uses=uses,
        exclusions=tips,
        parts=said,
    )


def _apart(state: State, one: int, other: int) -> tuple[WholeClue, int]:
    """The clue that keeps two candidates apart, and the premises on which it does."""
    clue = next(c for c in open_clues(state) if has(c.exclusions(state.left).get(one, 0), other))
    rivals = state.board.cell_mask_of(one) ^ (1 << one)
    left = state.left & ~rivals
    return clue, clue.premises(left, 1 << other, rivals)
