"""Choosing givens: taking them away while one solution is left, and adding them until one is."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

from ..core.deadline import OutOfTime
from ..core.errors import InputError, unknown_name
from ..core.grid import Grid
from ..logic.bits import bits_of, members
from .search import Search, Undecided

_Move = Callable[[int, int], tuple[int, int]]
_RIVALS_AT_ONCE = 30

# Each move takes a cell's offset from the centre to that of its image.
SYMMETRIES: dict[str, tuple[_Move, ...]] = {
    "none": (),
    "rotational": (lambda down, right: (-down, -right),),
    "quarter-turn": (lambda down, right: (right, -down),),
    "mirror": (lambda down, right: (down, -right),),
    "flip": (lambda down, right: (-down, right),),
    "diagonal": (lambda down, right: (right, down),),
    "full": (lambda down, right: (right, -down), lambda down, right: (down, -right)),
}


def orbits(grid: Grid, symmetry: str) -> list[tuple[int, ...]]:
    """The sets of cells that a symmetry maps onto each other."""
    if symmetry not in SYMMETRIES:
        raise unknown_name("symmetry", symmetry, SYMMETRIES)
    at = {(2 * r - grid.rows - 1, 2 * c - grid.columns - 1): n for (r, c), n in grid.index.items()}
    found = set()
    for offset in at:
        orbit = [offset]
        for reached in orbit:
            orbit += {move(*reached) for move in SYMMETRIES[symmetry]}.difference(orbit)
        if not at.keys() >= set(orbit):
            raise InputError(f"this {grid} does not have {symmetry} symmetry")
        found.add(tuple(sorted(at[each] for each in orbit)))
    return sorted(found)


@dataclass
class Givens:
    """Givens that leave `solution` the only one. Each change keeps that true."""

    search: Search
    solution: int
    bits: int
    without: int = 0
    """Candidates that pencil marks rule out."""

    def can_spare(self, group: int, *, quick: bool = False) -> bool:
        """Whether the solution stays the only one without these givens.

        Any new solution differs in one of their cells, so the search starts from that.
        """
        rest = self.bits ^ group
        for candidate in members(group):
            if self.search.find(
                rest, self.without | 1 << candidate, prefer=self.solution, quick=quick
            ):
                return False
            rest |= 1 << candidate
        return True

    def thin(self, groups: Iterable[int], *, quick: bool = False) -> list[int]:
        """Take away each group that can be spared, in order. Returns those left undecided.

        One pass is enough: a group that is needed stays needed when others go.
        """
        undecided = []
        for group in groups:
            try:
                if self.can_spare(group, quick=quick):
                    self.bits ^= group
            except (Undecided, OutOfTime):
                undecided.append(group)
        return undecided


def pin_down(
    search: Search, solution: int, random: Random, givens: int = 0, without: int = 0
) -> Givens:
    """Add to `givens` until `solution` is the only one, always the digit that most rivals lack."""
    while rivals := _rivals(search, solution, givens, without, random):
        options = list(members(solution & ~givens))
        random.shuffle(options)
        givens |= 1 << min(options, key=lambda option: sum(grid >> option & 1 for grid in rivals))
    return Givens(search, solution, givens, without)


def _rivals(search: Search, solution: int, givens: int, without: int, random: Random) -> list[int]:
    found: list[int] = []
    with suppress(Undecided):
        for grid in islice(search.walk(givens, without, random=random), _RIVALS_AT_ONCE):
            if grid != solution and search.obeys(grid):
                found.append(grid)
    if not found and (rival := search.rival(solution, givens, without)):
        found.append(rival)
    return found


def one_by_one(bits: int) -> list[int]:
    return [bits_of([member]) for member in members(bits)]
