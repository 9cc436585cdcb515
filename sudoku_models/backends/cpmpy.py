"""CPMpy, through which SAT, pseudo-Boolean and clause-learning solvers take the primitives."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from numbers import Integral
from typing import Any

from ..core.errors import InputError, SolverError, excerpt, unknown_name
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Term, Variable
from .cell_variables import Variables, digits_in, translated
from .interface import Assignment, Best, Model, Run, Task, failures_of
from .interruptible import interruptible
from .names import Names
from .zero_one import Flag, ZeroOneModel

try:
    import cpmpy as cp
    from cpmpy.expressions.utils import argval
    from cpmpy.transformations.get_variables import get_variables, get_variables_model
except ImportError:
    raise SolverError("CPMpy is not installed: pip install 'sudoku-models[cpmpy]'") from None

_RESUMING = ("pumpkin", "exact", "pindakaas")
"""These hold the GIL and cannot be told to stop. They keep what they learn, so they run in slices,
and in this thread, which Pumpkin insists on."""
_SLICE_SECONDS = 0.2
_ROWS_AT_ONCE = 100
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
        solver = self._load(run)
        while solved := self._solve(solver, run):
            if not found(assignment := self._read()):
                return False
            distinguishing = self.task.network.distinguishing
            solver += cp.any([self._differs(it, assignment[it]) for it in distinguishing])
        return solved is False

    def optimise(self, run: Run) -> Best:
        """Ask for a better grid until there is none, so that no solver's gap is taken on trust."""
        solver, self.trace, goal = self._load(run), [], self.task.network.goal
        scale = goal.scale if goal and self.model.objective_ is vars(self).get("_goal") else 1
        if solver.name not in _RESUMING:
            with suppress(NotImplementedError):  # a SAT solver has no objective
                solver.minimize(self._cost)
        assignment = value = None
        while solved := self._solve(solver, run):
            assignment, value = self._read(), int(argval(self.model.objective_)) / scale
            self._note(run, value, None)
            solver += self._cost < int(argval(self._cost))
        bound = value if solved is False else None
        self._note(run, value, bound)
        return Best(assignment, solved is False, value, bound)

    def _load(self, run: Run) -> Any:
        name = run.solver or _RESUMING[0]
        options: dict[str, float] = {"seed": run.seed + 1} if name in ("pumpkin", "exact") else {}
        if name == "exact" and math.isfinite(run.clock_seconds):
            options["timeout"] = run.clock_seconds + 0.1  # it may overrun a slice by seconds
        rows = self.model.constraints
        with failures_of(name, run.deadline):
            solver = cp.SolverLookup.get(name, **options)
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                run.deadline.check()
                solver += rows[start : start + _ROWS_AT_ONCE]
        # A variable that is in no constraint would get no value.
        parts = (it.values() if type(it) is dict else [it] for it in self._outputs.values())
        solver.user_vars.update(get_variables([self.model.objective_, *map(list, parts)]))
        return solver

    def _solve(self, solver: Any, run: Run) -> bool | None:
        """Whether there is a solution, or None if the time ran out."""
        resumes, options = solver.name in _RESUMING, dict[str, Any]()
        if solver.name == "ortools":
            options |= {"num_workers": run.workers, "random_seed": run.seed}
            options["catch_sigint_signal"] = False
        while seconds := min(run.deadline.remaining, _SLICE_SECONDS if resumes else math.inf):
            solve = partial(solver.solve, None if math.isinf(seconds) else seconds, **options)
            with self._in_solver(), failures_of(solver.name, run.deadline):
                if solve() if resumes else interruptible(solve, deadline=run.deadline):
                    return True
            if solver.status().exitstatus.name == "UNSATISFIABLE":
                return False
            if math.isinf(seconds):
                raise SolverError(f"{solver.name} ended with no answer")
        return None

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
