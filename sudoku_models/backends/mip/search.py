"""Running a MIP: enumeration, proofs of uniqueness, and optimisation."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...core.cells import Cell
from ...core.primitives import Is, Variable
from ..interface import Assignment, Best, Model, Run, Task
from . import solvers
from .program import Program, Terms, level

if TYPE_CHECKING:
    from .mirror import Mirror

_Branch = tuple[tuple[list[Is], bool], ...]
"""Sets of statements, each with whether all of them are true."""
_FAR_APART = 36


class MipModel(Model):
    """What the MIP encodings share. PuLP is imported only if someone asks for `model`."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._program = Program()

    @abstractmethod
    def value_terms(self, variable: Variable) -> Terms:
        """The variable's value, as a sum of columns."""

    @abstractmethod
    def _flag(self, statement: Is) -> Any:
        """The column that is 1 if the statement is true, or else True or False."""

    def _agreement(self, program: Program, statement: Is) -> Terms:
        """Like `_flag`, but any new column goes into `program`, which is a working copy."""
        return [(1, self._flag(statement))]

    @cached_property
    def _mirror(self) -> "Mirror":
        from .mirror import Mirror

        return Mirror(self._program)

    @cached_property
    def model(self) -> Any:
        return self._mirror.problem

    @property
    def program(self) -> Program:
        """The model as it now stands, with whatever a user has added."""
        return self._mirror.read() if self._handed_out else self._program

    @property
    def _handed_out(self) -> bool:
        return "_mirror" in vars(self)

    def value(self, variable: Variable) -> Any:
        return self._mirror.expression(self.value_terms(variable))

    def holds(self, variable: Variable, value: int) -> Any:
        return self._mirror.expression([(1, self._flag(Is(variable, value)))])

    @property
    def has_objective(self) -> bool:
        stated = self._handed_out and bool(self._mirror.objective_terms())
        return stated or self.task.network.goal is not None

    @classmethod
    def check_solver(cls, solver: str) -> None:
        solvers.find(solver)

    def text(self, format: str) -> str:
        from .solvers.highs import as_text

        return as_text(self.program, f".{format}")

    def size(self) -> dict[str, int]:
        program = self.program
        return {"variables": len(program.columns), "constraints": len(program.rows)}

    def nonzeros(self) -> int:
        return sum(len(row.weights) for row in self.program.rows)

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Look for a second grid under one no-good cut, then split the search between the two.

        Each solve thus has few cuts, where the usual loop would pile up one for each grid.
        """
        program = self.program
        pending: list[tuple[_Branch, Assignment | None]] = [((), None)]
        while pending:
            branch, known = pending.pop()
            answer = self._solve(self._restricted(program, branch, known), run)
            if answer.values is None:
                if not answer.proved:
                    return False
                continue
            other = self._read(answer.values)
            if known is None:
                pending.append((branch, other))
            else:
                split = self._split(known, other)
                pending += [((*branch, (split, False)), other), ((*branch, (split, True)), known)]
            if not found(other):
                return False
        return True

    def optimise(self, run: Run) -> Best:
        program = self.program
        answer = self._solve(program, run)
        if (values := answer.values) is None:
            return Best(None, answer.proved, bound=answer.bound)
        value = program.offset + sum(w * values[column] for column, w in program.costs.items())
        bound = value if answer.proved else answer.bound
        return Best(self._read(values), answer.proved, value, bound)

    def _solve(self, program: Program, run: Run) -> solvers.Answer:
        answer = solvers.solve(program, run)
        if answer.nodes is not None:
            self._add("nodes", answer.nodes)
        return answer

    def _read(self, values: Sequence[float]) -> Assignment:
        return {each: round(level(terms, values)) for each, terms in self._readings.items()}

    @cached_property
    def _readings(self) -> dict[Variable, Terms]:
        return {variable: self.value_terms(variable) for variable in self._reported}

    @cached_property
    def _open_cells(self) -> list[Cell]:
        return [cell for cell in self.task.network.grid.cells if len(self.task.domains[cell]) > 1]

    def _split(self, known: Assignment, other: Assignment) -> list[Is]:
        """Some digits of `known` that `other` lacks.

        Grids far apart mean a loose puzzle, where fixing many cells makes the next solves small.
        """
        own = [Is(cell, known[cell]) for cell in self._open_cells if known[cell] != other[cell]]
        return own[: len(own) // 2 if len(own) > _FAR_APART else 1]

    def _restricted(self, program: Program, branch: _Branch, known: Assignment | None) -> Program:
        """A copy with no objective, within `branch`, and without the known grid."""
        if known is not None:
            branch = (*branch, ([Is(cell, known[cell]) for cell in self._open_cells], False))
        copy = program.without_objective()
        for statements, all_true in branch:
            agreeing = [term for each in statements for term in self._agreement(copy, each)]
            if all_true:
                copy.add_row("all of", agreeing, "=", len(statements))
            else:
                copy.add_row("not all of", agreeing, "<=", len(statements) - 1)
        return copy
