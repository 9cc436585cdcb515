"""A program as a PuLP problem, and back again once a user has added to it."""

import math
from typing import Any

import pulp

from ...core.errors import InputError
from .program import Names, Program, Sense, Terms, gathered

_SENSES: dict[int, Sense] = {
    pulp.LpConstraintLE: "<=",
    pulp.LpConstraintEQ: "=",
    pulp.LpConstraintGE: ">=",
}
_PLACEHOLDER = "__dummy"  # what PuLP puts in an empty objective


class Mirror:
    """The PuLP problem that states a program. It keeps up as the program grows."""

    def __init__(self, program: Program) -> None:
        self._program, self._name, self._rows_done = program, Names(), 0
        sense = pulp.LpMaximize if program.maximise else pulp.LpMinimize
        self.problem = pulp.LpProblem("sudoku", sense)
        self.variables: list[Any] = []
        self._catch_up()
        if program.costs or program.offset:
            self.problem.setObjective(self._sum(program.costs) + program.offset)

    def expression(self, terms: Terms) -> Any:
        """A lone column as its PuLP variable, and any other sum as an expression."""
        self._catch_up()
        weights, constant = gathered(terms)
        if list(weights.values()) == [1] and not constant:
            return self.variables[next(iter(weights))]
        return self._sum(weights) + constant

    def objective_terms(self) -> list[tuple[Any, float]]:
        objective = self.problem.objective
        terms = () if objective is None else objective.items()
        return [(variable, w) for variable, w in terms if variable.name != _PLACEHOLDER]

    def read(self) -> Program:
        """The problem as it now stands. The first program's columns keep their numbers."""
        problem = self.problem
        if problem.has_sos() if hasattr(problem, "has_sos") else problem.sos1 or problem.sos2:
            raise InputError("the model has special ordered sets; solve it with built.model.solve")
        program = Program(maximise=problem.sense == pulp.LpMaximize)
        numbers: dict[Any, int] = {}

        def column(variable: Any) -> int:
            if variable not in numbers:
                low = -math.inf if variable.lowBound is None else variable.lowBound
                high = math.inf if variable.upBound is None else variable.upBound
                whole = variable.cat != pulp.LpContinuous
                numbers[variable] = program.add_column(variable.name, low, high, whole=whole)
            return numbers[variable]

        for variable in self.variables:
            column(variable)
        for row in problem.constraints():
            terms = [(weight, column(variable)) for variable, weight in row.items()]
            program.add_row(row.name or "row", terms, _SENSES[row.sense], -row.constant)
        program.costs = {column(variable): weight for variable, weight in self.objective_terms()}
        program.offset = 0 if problem.objective is None else problem.objective.constant
        return program

    def _sum(self, weights: dict[int, float]) -> Any:
        total = pulp.lpSum([])
        for column, weight in weights.items():
            total.addterm(self.variables[column], weight)
        return total

    def _catch_up(self) -> None:
        for name, low, high, whole in self._program.columns[len(self.variables) :]:
            ends = (None if math.isinf(end) else end for end in (low, high))
            kind = pulp.LpInteger if whole else pulp.LpContinuous
            self.variables.append(self.problem.add_variable(self._name(name), *ends, kind))
        for name, weights, sense, side in self._program.rows[self._rows_done :]:
            total = self._sum(weights)
            row = (
                total == side if sense == "=" else total <= side if sense == "<=" else total >= side
            )
            self.problem.addConstraint(row, self._name(name))
        self._rows_done = len(self._program.rows)
