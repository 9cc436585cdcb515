"""The textbook CP model: an integer for each cell, and a global constraint for each primitive."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from ...core.primitives import AllDifferent, Is, Linear, Primitive, Table, Variable
from ..interface import Assignment, Task
from .search import CpSatModel


class IntegerModel(CpSatModel):
    """CP-SAT itself expands the global constraints into Booleans, even without presolve."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._integers = {variable: self._new_integer(variable) for variable in task.domains}
        self._indicators: dict[Is, cp_model.IntVar] = {}
        for constraint in task.constraints:
            task.deadline.check()
            conditions = [self.holds(each.variable, each.value) for each in constraint.when]
            posted = self._post(constraint)
            posted.with_name(constraint.label)
            posted.only_enforce_if(conditions)
        self._set_objective()

    def value(self, variable: Variable) -> cp_model.IntVar:
        return self._integers[variable]

    def holds(self, variable: Variable, value: int) -> cp_model.IntVar:
        if (statement := Is(variable, value)) not in self._indicators:
            flag = self._indicators[statement] = self.model.new_bool_var(f"{variable}={value}")
            self.model.add(self.value(variable) == value).only_enforce_if(flag)
            self.model.add(self.value(variable) != value).only_enforce_if(~flag)
        return self._indicators[statement]

    def _post(self, constraint: Primitive) -> cp_model.Constraint:
        if isinstance(constraint, Linear):
            return self._add_linear(constraint)
        integers = list(map(self.value, constraint.variables))
        if isinstance(constraint, AllDifferent):
            return self.model.add_all_different(integers)
        if isinstance(constraint, Table):
            if integers and constraint.rows:
                return self.model.add_allowed_assignments(integers, sorted(constraint.rows))
            return self.model.add_bool_or([bool(constraint.rows)])
        if not (integers and constraint.transitions and constraint.accepting):
            return self.model.add_bool_or([not integers and 0 in constraint.accepting])
        triples = [(*pair, after) for pair, after in constraint.transitions.items()]
        return self.model.add_automaton(integers, 0, sorted(constraint.accepting), triples)

    def _read(self, solution: Sequence[int]) -> Assignment:
        outputs = self.task.network.outputs
        return {variable: solution[self.value(variable).index] for variable in outputs}

    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        integers = [model.get_int_var_from_proto_index(self.value(it).index) for it in assignment]
        model.add_forbidden_assignments(integers, [list(assignment.values())])
