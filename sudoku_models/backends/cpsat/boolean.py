"""A Boolean for each open candidate, with clauses and selectors in place of global constraints."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from ...core.primitives import Linear, Variable
from ..interface import Assignment, Run, Task
from ..zero_one import Flag, ZeroOneModel
from .search import CpSatModel

_SEARCHES = ["no_lp", "max_lp", "quick_restart_no_lp", "default_lp"]


class BooleanModel(ZeroOneModel, CpSatModel):
    """Already close to what presolve would make, so presolve and its kin are off."""

    uses_combinations = True
    parameters = (
        "cp_model_presolve: false cp_model_probing_level: 0 symmetry_level: 0 "
        "linearization_level: 0 use_sat_inprocessing: false"
    )

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._integers: dict[Variable, cp_model.IntVar] = {}
        self._encode()
        for unknown in task.network.reported.values():
            self.value(unknown)
        self._set_objective()

    def _portfolio(self, run: Run) -> str:
        """With few workers CP-SAT would leave out the full LP, which long sums need."""
        if run.workers == 1 or run.workers > len(_SEARCHES):
            return super()._portfolio(run)
        return (
            f"num_workers: {run.workers} num_full_subsolvers: {run.workers} "
            f"subsolvers: {_SEARCHES[: run.workers]} use_lns: false use_feasibility_jump: false"
        )

    def value(self, variable: Variable) -> cp_model.IntVar:
        if variable not in self._integers:
            self._integers[variable] = self._new_integer(variable)
            self._link(variable)
        return self._integers[variable]

    def holds(self, variable: Variable, value: int) -> cp_model.IntVar:
        flag = self.flags(variable).get(value, False)
        return self.model.new_constant(int(flag)) if isinstance(flag, bool) else flag

    def flags(self, variable: Variable) -> dict[int, Flag]:
        if variable not in self._flags:
            super().flags(variable)
            self._link(variable)
        return self._flags[variable]

    def _link(self, variable: Variable) -> None:
        """Tie a variable's flags to its integer, once it has both."""
        if variable in self._integers and len(self._flags.get(variable, ())) > 1:
            for value, flag in self._flags[variable].items():
                self.model.add(self._integers[variable] == value).only_enforce_if(flag)
                self.model.add(self._integers[variable] != value).only_enforce_if(~flag)

    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        return self.model.new_bool_var(name if self.task.named else "")

    def _partition(self, whole: Flag, parts: list[Flag], name: str) -> None:
        flags = parts if whole is True else [~whole, *parts]
        self._finish(self.model.add_exactly_one(flags), True, name)

    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None:
        self._finish(self.model.add_at_most_one(flags), when, name)

    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None:
        self._finish(self.model.add_bool_or([~flag for flag in if_all] + then_any), True, name)

    def _bounded(self, linear: Linear, when: Flag) -> None:
        self._finish(self._add_linear(linear), when, linear.label)

    def _finish(self, constraint: cp_model.Constraint, when: Flag, name: str) -> None:
        if when is not True:
            constraint.only_enforce_if(when)
        if self.task.named:
            constraint.with_name(name)

    def _read(self, solution: Sequence[int]) -> Assignment:
        assignment: Assignment = {}
        for cell in self.task.network.grid.cells:
            for value, flag in self._flags[cell].items():
                if flag is True or solution[flag.index]:
                    assignment[cell] = value
                    break
        for unknown in self.task.network.reported.values():
            assignment[unknown] = solution[self._integers[unknown].index]
        return assignment

    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        flags = (self._flags[cell][assignment[cell]] for cell in self.task.network.grid.cells)
        indices = [flag.index for flag in flags if flag is not True]
        model.add_bool_or([~model.get_bool_var_from_proto_index(index) for index in indices])
