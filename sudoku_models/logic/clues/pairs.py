"""Two clues that overlap or see each other, taken as one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from ...core.wording import Wording
from ...engine.bits import members
from ..per_network import per_network
from ..state import State
from .clue import Clue
from .gathering import clues_of
from .ways import Ways

_ENOUGH = 8
"""Half the pairs of their cells must see each other, or half of so many."""
_MOST_CELLS = 12


class Pair(Clue):
    """It holds only where the facts `assumed` are false, which keeps its diagram small."""

    most_arcs = 3_000
    pronoun = "they"
    failure = "they cannot both hold"

    def __init__(self, first: Clue, second: Clue, assumed: int) -> None:
        primitives = dict.fromkeys([*first.primitives, *second.primitives])
        super().__init__(first.facts, list(primitives), _together(first.wording, second.wording))
        self._both, self.assumed = (first, second), assumed & self.mask

    @property
    def technique(self) -> str:
        return "clue-pair"

    @property
    def opening(self) -> str:
        first, second = self._both
        if first.wording.claim == second.wording.claim:
            return f"{first.opening}, and the same goes for {second.name}"
        return f"{first.opening}, while {second.opening}"

    @property
    def brief(self) -> str:
        first, second = self._both
        return f"take {first.name} and {second.name} together"

    @property
    def unsaid(self) -> int:
        return self.assumed

    @property
    def stated(self) -> Sequence[Clue]:
        return self._both

    @cached_property
    def ways(self) -> Ways | None:
        return self.ways_with(self.differences())


def _together(first: Wording, second: Wording) -> Wording:
    name, split, one, other = (
        f"{first.name} with {second.name}",
        len(first.cells),
        first.gist,
        second.gist,
    )
    if one is None or other is None:
        return Wording(name)

    def gist(digits: Sequence[int]) -> str:
        return f"{one(digits[:split])} with {other(digits[split:])}"

    return Wording(name, cells=first.cells + second.cells, gist=gist)


@per_network
def neighbours(state: State) -> list[tuple[Clue, Clue]]:
    """The pairs that share a cell, or have cells in one house. The smallest come first."""
    pairs = [pair for pair in combinations(_drawn(state), 2) if _are_near(state, *pair)]
    return sorted(pairs, key=lambda pair: (pair[0].cell_set | pair[1].cell_set).bit_count())


def _drawn(state: State) -> Iterator[Clue]:
    return (each for each in clues_of(state).all if 1 < each.cell_set.bit_count() < _MOST_CELLS)


def _are_near(state: State, first: Clue, second: Clue) -> bool:
    state.deadline.check()
    if first.name == second.name or (first.cell_set | second.cell_set).bit_count() > _MOST_CELLS:
        return False
    if first.cell_set & second.cell_set:
        return True
    peers = state.board.peers
    sightlines = sum(
        (peers[cell] & second.cell_set).bit_count() for cell in members(first.cell_set)
    )
    return 2 * sightlines >= min(first.cell_set.bit_count() * second.cell_set.bit_count(), _ENOUGH)
