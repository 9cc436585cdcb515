"""CPMpy, through which SAT, pseudo-Boolean and clause-learning solvers take the primitives."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any

from ..core.deadline import OutOfTime
from ..core.errors import InputError, SolverError, excerpt, unknown_name
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Term, Variable
from . import forking
from .cell_variables import Variables, digits_in, translated
from .interface import Assignment, Best, Model, Run, Task, failures_of
from .names import Names
from .zero_one import Flag, ZeroOneModel

try:
    import cpmpy as cp
    from cpmpy.expressions.utils import argval
    from cpmpy.transformations.get_variables import get_variables, get_variables_model
except ImportError:
    raise SolverError("CPMpy is not installed: pip install 'sudoku-models[cpmpy]'") from None

_MOST_FLAGS = 64
_CANDIDATE = re.compile(r"^([c*] \w+) (?:p?(?:x_)?(r\d+c\d+)[_=](\d+)$|.*\n)", re.MULTILINE)
"""A comment that names a variable, with the cell and digit if it stands for them."""


class IntegerModel(Model):
    """An integer for each cell, and global constraints, which CPMpy rewrites for each solver."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.model, self._name = cp.Model(), Names()
        self._integers: dict[Variable, Any] = {}
        self._encode()
        self._outputs: dict[Any, Any] = {it: self.value(it) for it in task.network.outputs}
        if goal := task.network.goal:
            total = self._sum(goal.terms)
            self._goal = cp.intvar(total, total) if isinstance(total, int) else total
            self.model.objective(self._goal, minimize=not goal.maximise)

    def _encode(self) -> None:
        for constraint in self.task.constraints:
            self.task.deadline.check()
            conditions = [self.holds(each.variable, each.value) for each in constraint.when]
            self._require(self._statement(constraint), cp.all(conditions))

    def _require(self, statement: Any, when: Flag = True) -> None:
        self.model += statement if when is True else when.implies(statement)

    def _statement(self, constraint: Primitive) -> Any:
        if isinstance(constraint, Linear):
            total, low, high = self._sum(constraint.terms), constraint.low, constraint.high
            if low is not None and low == high:
                return total == low
            return cp.all([low is None or total >= low, high is None or total <= high])
        integers = list(map(self.value, constraint.variables))
        if isinstance(constraint, AllDifferent):
            return cp.AllDifferent(integers)
        if isinstance(constraint, Table):
            rows = list(map(list, sorted(constraint.rows)))
            return cp.Table(integers, rows) if integers and rows else bool(rows)
        moves = [(*read, after) for read, after in constraint.transitions.items()]
        states = {state for before, _, after in moves for state in (before, after)}
        if not (integers and 0 in states and constraint.accepting & states):
            return not integers and 0 in constraint.accepting
        return cp.Regular(integers, moves, 0, sorted(constraint.accepting & states))

    def _sum(self, terms: Iterable[tuple[int, Term]]) -> Any:
        return sum(
            weight * (self.holds(it.variable, it.value) if isinstance(it, Is) else self.value(it))
            for weight, it in terms
        )

    def value(self, variable: Variable) -> Any:
        if variable not in self._integers:
            values, name = self.task.domains[variable], self._name(str(variable).lower())
            integer = self._integers[variable] = cp.intvar(values[0], values[-1], name=name)
            if values[-1] - values[0] >= len(values):
                self.model += cp.InDomain(integer, list(values))
        return self._integers[variable]

    def holds(self, variable: Variable, value: int) -> Any:
        return self.value(variable) == value

    @classmethod
    def check_solver(cls, solver: str) -> None:
        known, name = dict(cp.SolverLookup.base_solvers()), solver.partition(":")[0]
        if name not in known:
            raise unknown_name("CPMpy solver", solver, known)
        if not known[name].supported():
            raise SolverError(f"the solver {name} is not installed: pip install 'cpmpy[{name}]'")

    @property
    def has_objective(self) -> bool:
        return self.model.objective_ is not None

    def size(self) -> dict[str, int]:
        variables = get_variables_model(self.model)
        return {"variables": len(variables), "constraints": len(self.model.constraints)}

    def nonzeros(self) -> int:
        return sum(len(get_variables(each)) for each in self.model.constraints)

    def text(self, format: str) -> str:
        """Comments tell which variables stand for the cells' digits, as `c 12 r1c2=5` does."""
        from cpmpy.tools.io import annotate_bool, dimacs, opb

        # The writers take no constant for a constraint.
        truth = cp.boolvar()
        model = cp.Model(
            truth, [truth.implies(it) if it is False else it for it in self.model.constraints]
        )
        options = {"encoding": "direct", "annotate_bool": annotate_bool.SugarAnnotator()}
        if self.has_objective:
            if format == "cnf":
                raise InputError("CNF cannot hold an objective; use .opb")
            model.minimize(self._cost)
        write = opb.write_opb if format == "opb" else partial(dimacs.write_dimacs, p_header=True)
        with failures_of("CPMpy"):
            text = write(model, **options).rstrip() + "\n"
        return _CANDIDATE.sub(lambda it: f"{it[1]} {it[2]}={it[3]}" if it[2] else "", text)

    @property
    def _cost(self) -> Any:
        """The objective, as something to minimise."""
        return self.model.objective_ if self.model.objective_is_min else -self.model.objective_

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        outputs, count = self.task.network.outputs, 0
        answers = forking.from_a_fork(
            islice(self._solve(run, optimising=False), wanted), run.deadline
        )
        with self._in_solver(), closing(answers):
            for values, _ in answers:
                count += 1
                if not found(dict(zip(outputs, values, strict=False))):
                    return False
        return count != wanted

    def optimise(self, run: Run) -> Best:
        network, self.trace, best = self.task.network, [], Best(None, proved=False)
        is_ours = self.model.objective_ is vars(self).get("_goal")
        scale = network.goal.scale if network.goal and is_ours else 1
        answers = forking.from_a_fork(self._solve(run, optimising=True), run.deadline)
        with self._in_solver(), suppress(OutOfTime), closing(answers):
            for values, total in answers:
                best = Best(dict(zip(network.outputs, values, strict=False)), False, total / scale)
                self._note(run, best.value, None)
            best = Best(best.assignment, True, best.value, best.value)
        self._note(run, best.value, best.bound)
        return best

    def _solve(self, run: Run, *, optimising: bool) -> Iterator[tuple[list[int], int]]:
        """Each solution's outputs and objective, until there is no other, or no better one.

        So no solver's gap is taken on trust, and one that has no objective can optimise too.
        """
        name = run.solver or "pumpkin"
        seeding = {"seed": run.seed + 1} if name in ("pumpkin", "exact") else {}
        options = {"num_workers": run.workers, "random_seed": run.seed} if name == "ortools" else {}
        with failures_of(name):
            solver = cp.SolverLookup.get(name, cp.Model(self.model.constraints), **seeding)
            # A variable that is in no constraint would get no value.
            parts = (it.values() if type(it) is dict else [it] for it in self._outputs.values())
            solver.user_vars.update(get_variables([self.model.objective_, *map(list, parts)]))
            if optimising and name not in ("pumpkin", "exact"):  # which would hold back their grids
                with suppress(NotImplementedError):
                    solver.minimize(self._cost)
            while True:
                seconds = math.inf if forking.CAN_FORK else max(run.deadline.remaining, 0.001)
                if not solver.solve(None if math.isinf(seconds) else seconds, **options):
                    break
                solution = self._read()
                yield list(solution.values()), optimising and int(argval(self.model.objective_))
                if optimising:
                    solver += self._cost < int(argval(self._cost))
                else:
                    cells = self.task.network.distinguishing
                    solver += cp.any([self._differs(it, solution[it]) for it in cells])
        if solver.status().exitstatus.name != "UNSATISFIABLE":
            raise OutOfTime

    def _read(self) -> Assignment:
        return {variable: int(argval(value)) for variable, value in self._outputs.items()}

    def _differs(self, variable: Variable, value: int) -> Any:
        return self.holds(variable, value) == 0


class BooleanModel(ZeroOneModel, IntegerModel):
    """A Boolean for each open candidate, with clauses and multisets: what a SAT solver wants."""

    uses_multisets = True

    def value(self, variable: Variable) -> Any:
        if len(self.task.domains[variable]) > _MOST_FLAGS:
            return super().value(variable)
        return sum(value * flag for value, flag in self.flags(variable).items())

    def flags(self, variable: Variable) -> dict[int, Flag]:
        if len(values := self.task.domains[variable]) > _MOST_FLAGS:
            return {value: self.value(variable) == value for value in values}
        return super().flags(variable)

    def holds(self, variable: Variable, value: int) -> Any:
        flag = self._flag(Is(variable, value))
        return cp.BoolVal(flag) if isinstance(flag, bool) else flag

    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        return cp.boolvar(name=self._name(f"x {name}") if self.task.named else None)

    def _balance(self, left: list[Flag], right: list[Flag], name: str) -> None:
        self._require(cp.sum(left) == cp.sum(right))

    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None:
        self._require(cp.sum(flags) <= 1, when)

    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None:
        self._require(cp.any([~flag for flag in if_all] + then_any))

    def _bounded(self, linear: Linear, when: Flag) -> None:
        self._require(self._statement(linear), when)


class OwnModel(IntegerModel):
    """A CPMpy model that a user wrote, run just as ours are."""

    def __init__(self, task: Task, model: Any, cells: Variables) -> None:
        Model.__init__(self, task)
        self.model, self._outputs = model, translated(cells, _expression)

    def _read(self) -> Assignment:
        return digits_in(self.task.network.grid, translated(self._outputs, argval))

    def _differs(self, variable: Variable, value: int) -> Any:
        held = self._outputs[variable]
        return held[value] == 0 if type(held) is dict else held != value


def as_cp_model(model: Any, cells: Variables) -> tuple[Any, Variables]:
    """A user's constraints as a `CpModel`, and its cell variables."""
    with failures_of("CPMpy"):
        solver = cp.SolverLookup.get("ortools", cp.Model(model.constraints))

    def twin(held: Any) -> Any:
        if isinstance(_expression(held), Integral):
            return held
        copy = cp.intvar(*held.get_bounds())
        solver.add(copy == held)
        return solver.solver_var(copy)

    return solver.ort_model, translated(cells, twin)


def _expression(held: Any) -> Any:
    if not isinstance(held, Integral | cp.expressions.core.Expression):
        raise InputError(f"expected a variable of the CPMpy model, got {excerpt(held)}")
    return held
