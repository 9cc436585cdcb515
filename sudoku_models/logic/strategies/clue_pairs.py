"""Two clues that overlap or see each other, taken as one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from ...core.bits import members
from ...core.wording import Wording
from ...diagram.supports import Diagram
from ..clues.clue import WholeClue
from ..clues.gathering import clues_of
from ..findings import Finding, finding
from ..registry import strategy
from ..state import State
from ..store import DomainStore

_MOST_ARCS, _MOST_ARCS_TO_TELL = 3_000, 8_000
_MOST_EDGES = 250
"""Of the two clues' own diagrams. Past it, the two are seldom tight enough to say more together."""
_ENOUGH = 8
"""Half the pairs of their cells must see each other, or half of so many."""
_MOST_CELLS, _MOST_UNLISTED = 12, 5
"""In all, and open where the ways to fill both are too many to list."""


class _Pair(WholeClue):
    """It holds only where the literals `assumed` are false, which keeps its diagram small."""

    pronoun = "they"

    def __init__(self, first: WholeClue, second: WholeClue, assumed: int, most_arcs: int) -> None:
        primitives = dict.fromkeys([*first.primitives, *second.primitives])
        super().__init__(first.literals, list(primitives), _together(first.wording, second.wording))
        self._both, self.most_arcs = (first, second), most_arcs
        self.assumed = self.silently_assumed = assumed & self.mask

    @property
    def technique(self) -> str:
        return "clue-pair"

    def opening(self, claims: frozenset[str]) -> str:
        first, second = self._both
        if first.claim in claims and second.claim in claims:
            return f"take {first.name} and {second.name} together"
        if first.wording.claim == second.wording.claim:
            return f"{first.wording}, and the same goes for {second.name}"
        return f"{first.wording}, while {second.wording}"

    @property
    def stated(self) -> Sequence[WholeClue]:
        return self._both

    @cached_property
    def diagram(self) -> Diagram | None:
        return self.diagram_with(self.differences())


def _together(first: Wording, second: Wording) -> Wording:
    name, split = f"{first.name} and {second.name}", len(first.cells)
    one, other = first.gist, second.gist
    if one is None or other is None:
        return Wording(name)

    def gist(digits: Sequence[int]) -> str:
        return f"{one(digits[:split])} with {other(digits[split:])}"

    return Wording(name, cells=first.cells + second.cells, gist=gist)


@strategy("clue-pair", 4.7)
def clue_pairs(state: State) -> Iterator[Finding]:
    """Remove a digit that is in no way of filling two clues that overlap or share a house."""
    board, left = state.board, state.left
    for first, second in state.derived(_neighbours):
        state.deadline.check()
        if not (pair := _in_position(state, first, second)) or not (found := finding(state, pair)):
            continue
        is_small = board.count_cells(state.alive & pair.mask) <= _MOST_UNLISTED
        if not found.false or is_small or pair.ways(left, state.placed):
            # Pencil marks made it quick to find. It is told without them if its diagram allows.
            filled = board.cells_with(state.placed) & ~left
            plainer = _Pair(first, second, filled, _MOST_ARCS_TO_TELL)
            yield Finding(plainer if plainer.diagram else pair, found.false)


def _in_position(state: State, first: WholeClue, second: WholeClue) -> _Pair | None:
    """One that was too large is tried again once it has lost a quarter of its literals."""
    known, left = state.recall(_Pair, None, dict[tuple[WholeClue, WholeClue], _Pair]), state.left
    if not (first.mask & state.alive and second.mask & state.alive):
        return None
    if (pair := known.get((first, second))) and not pair.assumed & left:
        earlier, now = (pair.mask & ~pair.assumed).bit_count(), (pair.mask & left).bit_count()
        if pair.diagram or 4 * now > 3 * earlier:
            return pair if pair.diagram else None
    own = [each.within(left) for each in (first, second)]
    if sum(_MOST_EDGES if each is None else each.size for each in own) >= _MOST_EDGES:
        return None
    pair = known[first, second] = _Pair(first, second, ~left, _MOST_ARCS)
    return pair if pair.diagram else None


def _neighbours(store: DomainStore) -> list[tuple[WholeClue, WholeClue]]:
    """The pairs that share a cell, or have cells in one house. The smallest come first."""
    drawn = [each for each in clues_of(store).all if 1 < each.cell_set.bit_count() < _MOST_CELLS]
    pairs = [pair for pair in combinations(drawn, 2) if _are_near(store, *pair)]
    return sorted(pairs, key=lambda pair: (pair[0].cell_set | pair[1].cell_set).bit_count())


def _are_near(store: DomainStore, first: WholeClue, second: WholeClue) -> bool:
    store.deadline.check()
    one, other, peers = first.cell_set, second.cell_set, store.board.peers
    if first.name == second.name or (one | other).bit_count() > _MOST_CELLS:
        return False
    sightlines = sum((peers[cell] & other).bit_count() for cell in members(one))
    return bool(one & other) or 2 * sightlines >= min(one.bit_count() * other.bit_count(), _ENOUGH)
