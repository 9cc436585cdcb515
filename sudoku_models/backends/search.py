"""The kernel as a back end of its own, with no handover to CP-SAT."""

from collections.abc import Callable
from contextlib import suppress

from ..core.deadline import OutOfTime
from ..core.primitives import Is, Linear, Term
from ..engine.tally import Tally
from ..kernel import Searcher, searcher
from .interface import Assignment, Best, Model, Run, Task


class SearchModel(Model):
    """Propagation and depth-first search on the primitives as they are."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._searcher = searcher(task.network, task.extra)

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        tally = Tally(found, wanted)
        self.explore(tally, run)
        return tally.exhausted

    def explore(self, tally: Tally, run: Run) -> None:
        """`search`, but the solutions that `tally` need not list are counted in the kernel."""
        self._walk(self._searcher, tally, run)

    def optimise(self, run: Run) -> Best:
        """Ask again and again for a better solution, until there is none."""
        network, goal = self.task.network, self.task.network.goal
        assert goal
        search, best = self._searcher, Best(None, proved=False)
        found: list[Assignment] = []

        def keep(assignment: Assignment) -> bool:
            found.append(assignment)
            return False

        while True:
            self._walk(search, tally := Tally(keep, limit=1), run)
            if not tally.count:
                bound = best.value if tally.exhausted else None
                return Best(best.assignment, tally.exhausted, best.value, bound)
            total = sum(weight * _value(term, found[-1]) for weight, term in goal.terms)
            best = Best(found[-1], proved=False, value=total / goal.scale)
            self._note(run, best.value, None)
            bounds = (total + 1, None) if goal.maximise else (None, total - 1)
            search = searcher(network, (*self.task.extra, Linear(goal.terms, *bounds)))

    def _walk(self, search: Searcher, tally: Tally, run: Run) -> None:
        walk = search.walk(tally, self.task.domains, seed=run.seed or None, deadline=run.deadline)
        with suppress(OutOfTime), self._in_solver():
            for _ in walk:
                pass
        self._add("nodes", tally.nodes)


def _value(term: Term, assignment: Assignment) -> int:
    return (
        int(assignment[term.variable] == term.value) if isinstance(term, Is) else assignment[term]
    )
