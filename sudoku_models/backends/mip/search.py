"""Running a MIP: enumeration, proofs of uniqueness, and optimisation."""

from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property, partial

import pulp

from ...core.errors import SolverError
from ...core.network import Network
from ...core.primitives import Is, Variable
from ..interface import Assignment, Best, Model, Run, Task
from ..parameters import Parameter, Parameters
from . import solvers
from .files import as_text
from .solvers import Answer, Request
from .writing import Copy, Terms, Values, Writer, columns_of, gathered, level, terms_of

_Branch = tuple[tuple[list[Is], bool], ...]
"""Sets of statements, each with whether all of them are true."""
_FAR_APART = 36


class MipModel(Model):
    """What the MIP encodings share. Each solve works on a copy of the `LpProblem`."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.model = pulp.LpProblem("sudoku")
        self._writer = Writer(self.model)

    @abstractmethod
    def value_terms(self, variable: Variable) -> Terms:
        """The variable's value, as a sum of columns."""

    @abstractmethod
    def indicators(self, variable: Variable) -> dict[int, Terms]:
        """For each open value, what is 1 if the variable has it. Empty if it is just an integer."""

    @classmethod
    def check_solver(cls, solver: str) -> None:
        solvers.find(solver)

    @classmethod
    def parameter(cls, solver: str, name: str, value: object) -> Parameter:
        return solvers.find(solver).parameter(name, value)

    @classmethod
    def tuned(cls, solver: str | None, network: Network, *, optimising: bool) -> Parameters:
        return solvers.find(solver).tuned(optimising=optimising)

    @property
    def has_objective(self) -> bool:
        costs, _ = gathered(terms_of(self.model.objective))
        return bool(costs) or self.task.network.goal is not None

    def text(self, format: str) -> str:
        return as_text(self.model, f".{format}")

    def size(self) -> dict[str, int]:
        columns, rows = columns_of(self.model), self.model.constraints()
        return {"variables": len(columns), "constraints": len(rows)}

    def nonzeros(self) -> int:
        return sum(len(row.items()) for row in self.model.constraints())

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Look for a second grid under one no-good cut, then split the search between the two.

        Each solve thus has few cuts, where the usual loop would pile up one for each grid.
        """
        request = Request(run, self._parameters(run, optimising=False), self._in_solver)
        pending: list[tuple[_Branch, Assignment | None]] = [((), None)]
        first: Values | None = None
        try:
            while pending:
                branch, known = pending.pop()
                answer = self._counted(solvers.satisfy(self._restricted(branch, known), request))
                if answer.values is None:
                    if not answer.proved:
                        return False
                    continue
                first, other = first or answer.values, self._read(answer.values)
                if not found(other):
                    return False
                if known is None:
                    pending.append((branch, other))
                else:
                    split = self._split(known, other)
                    pending.append(((*branch, (split, False)), other))
                    pending.append(((*branch, (split, True)), known))
            return True
        finally:
            self._show(first or {})

    def optimise(self, run: Run) -> Best:
        self.trace = []
        chosen = self._parameters(run, optimising=True)
        request = Request(run, chosen, self._in_solver, partial(self._note, run))
        answer = self._counted(solvers.optimise(self.model, request))
        self._show(answer.values or {})
        if answer.values is None:
            return Best(None, answer.proved, bound=answer.bound)
        value = level(terms_of(self.model.objective), answer.values)
        best = Best(self._read(answer.values), answer.proved, value, answer.bound)
        self._note(run, value, value if best.proved else best.bound)
        return best

    def _counted(self, answer: Answer) -> Answer:
        if answer.nodes is not None:
            self._add("nodes", answer.nodes)
        return answer

    def _show(self, values: Values) -> None:
        """Leave the solution, or the lack of one, in a model that a person will read."""
        if self.task.named:
            for column in self.model.variables():
                column.varValue = values.get(column)

    def _read(self, values: Values) -> Assignment:
        return {each: round(level(terms, values)) for each, terms in self._readings.items()}

    @cached_property
    def _readings(self) -> dict[Variable, Terms]:
        return {variable: self.value_terms(variable) for variable in self.task.network.outputs}

    @cached_property
    def _undecided(self) -> list[Variable]:
        domains = self.task.domains
        return [each for each in self.task.network.distinguishing if len(domains[each]) > 1]

    def _split(self, known: Assignment, other: Assignment) -> list[Is]:
        """Some digits of `known` that `other` lacks.

        Grids far apart mean a loose puzzle, where fixing many cells makes the next solves small.
        """
        own = [Is(each, known[each]) for each in self._undecided if known[each] != other[each]]
        if not own:
            raise SolverError("the solver returned a grid that it had been told to leave out")
        return own[: len(own) // 2 if len(own) > _FAR_APART else 1]

    def _restricted(self, branch: _Branch, known: Assignment | None) -> Copy:
        """The model within `branch`, and without the known grid."""
        if known is not None:
            branch = (*branch, ([Is(each, known[each]) for each in self._undecided], False))
        copy = Copy(self.model)
        for statements, all_true in branch:
            agreeing = [term for each in statements for term in self._agreement(copy, each)]
            if all_true:
                copy.add_row("all of", agreeing, "=", len(statements))
            else:
                copy.add_row("not all of", agreeing, "<=", len(statements) - 1)
        return copy

    def _agreement(self, copy: Copy, statement: Is) -> Terms:
        """What is 1 if the statement is true, and 0 if not. An integer needs two more binaries."""
        variable, value = statement.variable, statement.value
        if indicators := self.indicators(variable):
            return indicators[value]
        values, total = self.task.domains[variable], self.value_terms(variable)
        above, below = copy.add_column("above"), copy.add_column("below")
        copy.add_row("above", [*total, (-1, above), (value - values[0], below)], ">=", value)
        copy.add_row("below", [*total, (1, below), (value - values[-1], above)], "<=", value)
        copy.add_row("not both", [(1, above), (1, below)], "<=", 1)
        return [(1, True), (-1, above), (-1, below)]
