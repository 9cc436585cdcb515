"""A supposition, and the deductions by which it fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..core.bits import has, members, union
from ..core.wording import listed
from .deductions import EVERYTHING, Deduction, Move, premises_of, tell, trim
from .phrases import losses
from .step import CONTRADICTION, Link, Step
from .store import DomainStore
from .telling import make_step

_MOST_PARTS = 400
"""Past this many deductions, the inner nets are given without theirs."""


@dataclass(frozen=True)
class Supposition(Deduction):
    """That the literals `false` are false, and that the candidates `true` are true."""

    false: int
    true: int = 0

    @classmethod
    def of(cls, store: DomainStore, literal: int) -> "Supposition":
        if has(store.board.everything, literal):
            return cls(0, 1 << literal)
        return cls(store.literals.rivals(literal))

    def make(self, store: DomainStore) -> None:
        store.remove(self.false)
        for candidate in members(self.true):
            store.place(candidate)

    def premises(self, left: int, wanted: int, settled: int) -> int:
        return 0

    def words(self, store: DomainStore) -> str:
        true = store.board.candidates(self.true)
        return listed(true or losses(store, self.false))

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step:
        return make_step(
            store,
            "supposition",
            f"suppose {self.words(store)}",
            premises=0,
            place=self.true,
            remove=self.false,
            on=self.true,
            result="",
        )


class Branch:
    """Some moves in words, on the supposition with which they start."""

    def __init__(self, store: DomainStore, moves: Sequence[Move]) -> None:
        board, trial = store.board, store.copy()
        trial.is_supposed = True
        self.parts: list[Step] = []
        removed, before = [], trial.left
        for part in tell(trial, moves):
            self.parts.append(part.changed(position=None))
            removed.append(before & ~trial.left)
            before = trial.left
        self.premises = union([part.premises for part in self.parts])
        self.failed = trial.failed
        wanted = self.premises | union([move.removed for move in moves if not move.is_goal])
        removed = [each & wanted & board.everything for each in removed]
        placed = [board.bits(part.placements) for part in self.parts]
        self.on, self.off = union(placed), union(removed)
        self.exclusions = list(zip(placed, removed, strict=True))
        self.uses = [name for part in self.parts for name in part.uses]
        self.links: list[Link] = []
        for part, gone in zip(self.parts, removed, strict=True):
            if part.placements:
                if others := board.candidates(self.off & part.premises):
                    self.links.append(Link(others, part.placements, strong=True))
                self.links += [Link(part.placements, (c,), False) for c in board.candidates(gone)]

    def in_one_text(self) -> str:
        """What follows from the supposition, without the last full stop."""
        lines = [line for part in self.parts[1:] for line in (part.text, *part.outline(""))]
        return " ".join(lines).replace("… …", "")[:-1]


@dataclass(eq=False)
class Refutation(Deduction):
    """A literal is false, since supposing it in the position `start` leads to a contradiction."""

    start: DomainStore
    literal: int
    moves: Callable[[], Iterable[Move]]
    """From the supposition to the contradiction. They are worked out only if they are read."""
    technique: str = "forcing-net"
    rating: float | None = None

    def backwards(self) -> Iterator[Move]:
        """The moves that matter, from the contradiction back."""
        first, *middle, last = self.moves()
        ends = [first._replace(is_goal=True), *middle, last._replace(is_goal=True)]
        for move in trim(ends, ~self.start.left):
            self.start.deadline.check()
            yield move

    @cached_property
    def kept(self) -> list[Move]:
        return list(self.backwards())[::-1]

    def size(self) -> int:
        return sum([each.deduction.size() for each in self.kept])

    def make(self, store: DomainStore) -> None:
        store.remove(1 << self.literal)

    def premises(self, left: int, wanted: int, settled: int) -> int:
        return premises_of(self.kept, self.start.left, settled)

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        if not has(store.left, self.literal):
            return None
        self.start.deadline = store.deadline
        branch, is_short = Branch(store, self.kept), self.size() <= _MOST_PARTS
        end = branch.parts[-1]
        outcome = f"{end.focus} cannot hold" if end.focus else end.reason
        return make_step(
            store,
            CONTRADICTION if has(store.placed, self.literal) else self.technique,
            f"if {Supposition.of(store, self.literal).words(store)}, it follows that {outcome}",
            remove=1 << self.literal,
            premises=branch.premises,
            on=branch.on,
            off=branch.off,
            chains=[branch.links],
            rating=self.rating,
            uses=branch.uses,
            exclusions=branch.exclusions,
            parts=[part if is_short else part.changed(parts=()) for part in branch.parts],
            focus=" ".join(map(str, store.board.cells((1 << self.literal) & store.alive))),
        )
