"""The engine as a back end of its own, with no handover to CP-SAT."""

from collections.abc import Callable
from contextlib import suppress

from ..core.deadline import OutOfTime
from ..core.primitives import Is, Linear, Term
from ..engine import Problem, Search
from .interface import Assignment, Best, Model, Run, Task


class SearchModel(Model):
    """Propagation and depth-first search on the primitives as they are."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._problem = task.network.derived(Problem).extended(task.extra)

    def _start(self, run: Run, *extra: Linear) -> Search:
        problem, seed = self._problem.extended(extra), run.seed or None
        return Search(problem, self.task.domains, seed=seed, deadline=run.deadline)

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        search = self._start(run)
        while search.count != wanted and (solution := self._next(search)) and found(solution):
            pass
        return search.exhausted

    def optimise(self, run: Run) -> Best:
        """Ask again and again for a better solution, until there is none."""
        goal = self.task.network.goal
        assert goal
        search, best = self._start(run), Best(None, proved=False)
        while solution := self._next(search):
            total = sum(weight * _value(term, solution) for weight, term in goal.terms)
            best = Best(solution, proved=False, value=total / goal.scale)
            self._note(run, best.value, None)
            bounds = (total + 1, None) if goal.maximise else (None, total - 1)
            search = self._start(run, Linear(goal.terms, *bounds))
        bound = best.value if search.exhausted else None
        return Best(best.assignment, search.exhausted, best.value, bound)

    def _next(self, search: Search) -> Assignment | None:
        """None at the end, or once the time is up."""
        nodes, solution = search.nodes, None
        with suppress(OutOfTime), self._in_solver():
            solution = search.next_solution()
        self._add("nodes", search.nodes - nodes)
        return solution


def _value(term: Term, assignment: Assignment) -> int:
    return (
        int(assignment[term.variable] == term.value) if isinstance(term, Is) else assignment[term]
    )
