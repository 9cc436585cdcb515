"""The solutions that one question has brought to light, each checked against the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from ..backends import Model
from ..core.deadline import Deadline
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.wording import listed
from ..engine.tally import Assignment, Tally
from ..implied.symmetry import Symmetry

_NO_SYMMETRY = Symmetry()


class Findings:
    """Counts solutions up to `limit`, and keeps the first `keep`. None stands for all.

    Several solvers may work on it in turn. Each starts afresh, so none relies on another's word.
    """

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, limit: int | None, keep: int | None
    ) -> None:
        self.puzzle, self.deadline, self.limit, self.keep = puzzle, deadline, limit, keep
        self.values: dict[str, int] = {}
        """The reported unknowns of the first solution."""
        self.source = "logic"
        """The last solver to have worked on it."""
        self.model: Model | None = None
        """That solver's model, if it has one."""
        self.seconds: dict[str, float] = {}
        self._grids: dict[object, Filling] = {}
        self._tally = Tally(self.accept)
        self._symmetry, self._order = _NO_SYMMETRY, 1
        self._counted_before = 0
        self._nodes_before = 0

    @property
    def grids(self) -> list[Filling]:
        return list(self._grids.values())

    @property
    def count(self) -> int:
        return self._seen if self.limit is None else min(self._seen, self.limit)

    @property
    def complete(self) -> bool:
        """Whether `count` is proved to be all that there are."""
        return self._exhausted and self.count == self._seen

    @property
    def settled(self) -> bool:
        """Whether the question is answered."""
        return self._exhausted or self.count == self.limit

    @property
    def nodes(self) -> int:
        """The nodes that the kernel has searched."""
        return self._nodes_before + self._tally.nodes

    @property
    def _exhausted(self) -> bool:
        tally = self._tally
        if tally.exhausted and tally.count * self._order < self._seen:
            raise SolverError(f"{self.source} missed a solution that had been found before")
        return tally.exhausted

    @property
    def _seen(self) -> int:
        counted = self._tally.count * self._order
        return max(counted, self._counted_before, len(self._grids))

    def begin(self, source: str, symmetry: Symmetry = _NO_SYMMETRY) -> Tally:
        """Start a solver's turn. Each solution that it finds stands for `symmetry.order`."""
        self._counted_before, self._nodes_before = self._seen, self.nodes
        self.source, self._symmetry, self._order = source, symmetry, symmetry.order
        # The first solution is checked even when it is only counted.
        to_check = 1 if self.keep == 0 else self._ordered(self.keep)
        self._tally = Tally(self.accept, self._ordered(self.limit), to_check)
        return self._tally

    def _ordered(self, number: int | None) -> int | None:
        """How many of a solver's solutions stand for at least `number`."""
        return None if number is None else (number + self._order - 1) // self._order

    def accept(self, assignment: Assignment) -> bool:
        """Check a solution and the images of it that there is room for. Says whether to go on."""
        images = self._symmetry.images(assignment) if self._order > 1 else [assignment]
        for image in images:
            if len(self._grids) > 1:
                self.deadline.check()
            self._add(image)
            if len(self._grids) == self.keep:
                break
        return len(self._grids) != self.limit

    def _add(self, assignment: Assignment) -> None:
        network = self.puzzle.network()
        digits = network.filling(assignment)
        if broken := self.puzzle.broken_by(digits):
            names = listed(broken[:3])
            raise SolverError(f"{self.source} returned {digits}, which breaks {names}")
        if not self._grids:
            reported = network.reported.items()
            self.values = {name: assignment[each] for name, each in reported if each in assignment}
        if len(self._grids) != self.keep:
            self._grids.setdefault(tuple(map(assignment.get, network.distinguishing)), digits)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.seconds[stage] = self.seconds.get(stage, 0.0) + perf_counter() - started
