"""A Boolean for each open candidate, with clauses and selectors in place of global constraints."""

from collections.abc import Sequence

from ortools.sat.python import cp_model, cp_model_helper

from ...core.errors import SolverError
from ...core.primitives import Linear, Variable
from ..interface import Assignment, Run, Task
from ..parameters import Parameters
from ..zero_one import Flag, ZeroOneModel
from .search import CpSatModel

_SEARCHES = ["no_lp", "max_lp", "quick_restart_no_lp", "default_lp"]
_NAMELESS_FLAG = cp_model_helper.IntegerVariableProto()
_NAMELESS_FLAG.domain.extend([0, 1])


class BooleanModel(ZeroOneModel, CpSatModel):
    """Already close to what presolve would make.

    A flag is a variable's index, and `~flag` its negation, as in CP-SAT's own format. Rows are
    gathered as text in that format, which is much quicker than a call for each.
    """

    uses_multisets = True

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._integers: dict[Variable, cp_model.IntVar] = {}
        self._text: list[str] = []
        self._next_index: int | None = None
        self._encode()
        self._flush()
        for variable in task.network.outputs[len(task.network.distinguishing) :]:
            self.value(variable)
        self._set_objective()

    def _portfolio(self, run: Run) -> Parameters:
        """With few workers CP-SAT would leave out the full LP, which long sums need."""
        if not run.tuned or not 1 < run.workers <= len(_SEARCHES):
            return super()._portfolio(run)
        return {
            "num_workers": run.workers,
            "num_full_subsolvers": run.workers,
            "subsolvers": ",".join(_SEARCHES[: run.workers]),
            "use_lns": False,
            "use_feasibility_jump": False,
        }

    def value(self, variable: Variable) -> cp_model.IntVar:
        if variable not in self._integers:
            self._flush()
            self._integers[variable] = self._new_integer(variable)
            self._link(variable)
            self._flush()
        return self._integers[variable]

    def holds(self, variable: Variable, value: int) -> cp_model.IntVar:
        flag = self.flags(variable).get(value, False)
        self._flush()
        return self.model.new_constant(int(flag)) if isinstance(flag, bool) else self._boolean(flag)

    def flags(self, variable: Variable) -> dict[int, Flag]:
        if variable not in self._flags:
            super().flags(variable)
            self._link(variable)
        return self._flags[variable]

    def _link(self, variable: Variable) -> None:
        """Tie a variable's flags to its integer, once it has both."""
        if variable in self._integers and len(self._flags.get(variable, ())) > 1:
            term = f"vars: {self._integers[variable].index} coeffs: 1"
            for value, flag in self._flags[variable].items():
                others = [cp_model.INT_MIN, value - 1, value + 1, cp_model.INT_MAX]
                for literal, domain in ((flag, [value, value]), (~flag, others)):
                    self._post(f"linear {{{term} domain: {domain}}}", literal, f"{variable} value")

    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        if self._next_index is None:
            self._next_index = len(self.model.proto.variables)
        if self.task.named:
            self._text.append(f"variables {{domain: [0, 1] {_naming(name)}}}")
        self._next_index += 1
        return self._next_index - 1

    def _partition(self, whole: Flag, parts: list[Flag], name: str) -> None:
        flags = parts if whole is True else [~whole, *parts]
        self._post(f"exactly_one {{literals: {flags}}}", True, name)

    def _balance(self, left: list[Flag], right: list[Flag], name: str) -> None:
        weights = [1] * len(left) + [-1] * len(right)
        self._post(f"linear {{vars: {left + right} coeffs: {weights} domain: [0, 0]}}", True, name)

    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None:
        self._post(f"at_most_one {{literals: {flags}}}", when, name)

    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None:
        self._post(f"bool_or {{literals: {[~flag for flag in if_all] + then_any}}}", True, name)

    def _bounded(self, linear: Linear, when: Flag) -> None:
        constraint = self._add_linear(linear)
        constraint.with_name(linear.label)
        if when is not True:
            self._flush()
            constraint.only_enforce_if(self._boolean(when))

    def _post(self, body: str, when: Flag, name: str) -> None:
        if when is not True:
            body += f" enforcement_literal: {when}"
        if self.task.named:
            body += _naming(name)
        self._text.append(f"constraints{{{body}}}")

    def _flush(self) -> None:
        """Move what has been written into the model, before anything else adds to it."""
        proto = self.model.proto
        if self._next_index is not None and not self.task.named:
            proto.variables.extend([_NAMELESS_FLAG] * (self._next_index - len(proto.variables)))
        if self._text and not proto.merge_text_format(" ".join(self._text)):
            raise SolverError("CP-SAT could not read the model")
        self._text, self._next_index = [], None

    def _boolean(self, flag: int) -> cp_model.IntVar:
        return self.model.get_bool_var_from_proto_index(flag)

    def _read(self, solution: Sequence[int]) -> Assignment:
        assignment: Assignment = {}
        for variable in self.task.network.outputs:
            for value, flag in self._flags.get(variable, {}).items():
                if flag is True or solution[flag]:
                    assignment[variable] = value
                    break
            else:
                assignment[variable] = solution[self._integers[variable].index]
        return assignment

    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        flags = (self._flags[variable][value] for variable, value in assignment.items())
        model.add_bool_or([~model.get_bool_var_from_proto_index(f) for f in flags if f is not True])


def _naming(name: str) -> str:
    """Every byte is escaped, so that a user's rule name stays text."""
    return ' name: "{}"'.format("".join(f"\\{byte:03o}" for byte in name.encode(errors="replace")))
