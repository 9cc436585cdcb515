"""Running CP-SAT: enumeration, proofs of uniqueness, and optimisation."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from ortools.sat.python import cp_model

from ...core.errors import InputError, SolverError
from ...core.primitives import Is, Linear, Term, Variable
from ..interface import Assignment, Best, Model, Run, Task
from ..interruptible import interruptible

_SECONDS_ALONE = 1.0  # one worker proves an ordinary puzzle sooner than a portfolio starts
_SPARE_REPEATS = 20
_PROVED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)
_VARIABLE_FIELDS = {
    "literals": ("exactly_one", "at_most_one", "bool_or"),
    "vars": ("linear",),
    "exprs": ("all_diff", "table", "automaton"),
}


class _PrivateModel(cp_model.CpModel):
    """A model that no user sees, so it need not spend 0.2 ms on making CamelCase aliases."""

    def _add_pre_pep8_methods(self) -> None:
        pass


class CpSatModel(Model):
    """What the CP-SAT encodings share."""

    model: cp_model.CpModel
    parameters: ClassVar[str] = ""
    """The solver parameters that suit the encoding, in protobuf text."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.model = cp_model.CpModel() if task.named else _PrivateModel()

    @abstractmethod
    def _read(self, solution: Sequence[int]) -> Assignment:
        """The assignment in the values of the model's variables."""

    @abstractmethod
    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        """Rule one grid out of a clone of the model."""

    def _new_integer(self, variable: Variable) -> cp_model.IntVar:
        domain = cp_model.Domain.from_values(list(self.task.domains[variable]))
        return self.model.new_int_var_from_domain(domain, str(variable))

    def _sum(self, terms: Sequence[tuple[int, Term]]) -> cp_model.LinearExpr:
        parts = [
            self.holds(term.variable, term.value) if isinstance(term, Is) else self.value(term)
            for _, term in terms
        ]
        return cp_model.LinearExpr.weighted_sum(parts, [weight for weight, _ in terms])

    def _add_linear(self, linear: Linear) -> cp_model.Constraint:
        low = cp_model.INT_MIN if linear.low is None else linear.low
        high = cp_model.INT_MAX if linear.high is None else linear.high
        if low > high:
            return self.model.add_bool_or([])
        return self.model.add_linear_constraint(self._sum(linear.terms), low, high)

    def _set_objective(self) -> None:
        if (goal := self.task.network.goal) is None:
            return
        if any(abs(weight) > 2**53 for weight, _ in goal.terms):
            raise InputError("objective: its numbers have too many digits; round them")
        (self.model.maximize if goal.maximise else self.model.minimize)(self._sum(goal.terms))
        self.model.proto.objective.scaling_factor /= goal.scale

    @property
    def has_objective(self) -> bool:
        return self.model.has_objective() or self.model.proto.has_floating_point_objective()

    def text(self, format: str) -> str:
        return str(self.model.proto)

    def size(self) -> dict[str, int]:
        proto = self.model.proto
        return {"variables": len(proto.variables), "constraints": len(proto.constraints)}

    def nonzeros(self) -> int:
        return sum(map(_appearances, self.model.proto.constraints))

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        collector = _Collector(self._read, len(self.task.network.grid.cells), found)
        model, forbidden = self.model, 0
        if self.has_objective:
            model = model.clone()
            model.clear_objective()  # type: ignore[no-untyped-call]
        few = wanted is not None and wanted <= 2
        seconds = _SECONDS_ALONE if few and run.workers > 1 else math.inf
        # Enumeration needs one worker, and repeats a grid whose other variables are free.
        options = "enumerate_all_solutions: true num_workers: 1"
        enumerating = True
        while not run.deadline.passed:
            collector.repeats = 0
            status, _ = self._solve(model, run, options, collector, seconds)
            if collector.satisfied:
                return False
            exhausted = enumerating and status == cp_model.OPTIMAL and not collector.gave_up
            if exhausted or status == cp_model.INFEASIBLE:
                return True
            if status == cp_model.UNKNOWN and math.isinf(seconds):
                break
            model = model.clone() if model is self.model else model
            for assignment in collector.grids(forbidden, self.task.network.grid.cells):
                self._forbid(model, assignment)
            forbidden = len(collector.seen)
            if few:
                options, seconds, enumerating = self._portfolio(run), math.inf, False
        return False

    def _portfolio(self, run: Run) -> str:
        return f"num_workers: {run.workers}"

    def optimise(self, run: Run) -> Best:
        # By default a gap under 0.0001 counts as optimal, which tiny weights would fall below.
        options = f"num_workers: {run.workers} absolute_gap_limit: 0"
        status, solver = self._solve(self.model, run, options, tuned=False)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return Best(None, proved=status in _PROVED)
        assignment = self._read(list(solver.response_proto.solution))
        proved = status in _PROVED
        return Best(assignment, proved, solver.objective_value, solver.best_objective_bound)

    def _solve(
        self,
        model: cp_model.CpModel,
        run: Run,
        options: str,
        collector: "_Collector | None" = None,
        seconds: float = math.inf,
        *,
        tuned: bool = True,
    ) -> tuple[cp_model.CpSolverStatus, cp_model.CpSolver]:
        if run.solver not in (None, "cpsat"):
            raise InputError(f"the solver {run.solver!r} needs the mip back end")
        solver = cp_model.CpSolver()
        solver.parameters.parse_text_format(f"{self.parameters if tuned else ''} {options}")
        solver.parameters.max_time_in_seconds = min(seconds, run.deadline.remaining)
        solver.parameters.random_seed = run.seed
        # CP-SAT's own handler would swallow Ctrl-C, and then drop Python's.
        solver.parameters.catch_sigint_signal = False
        status = interruptible(lambda: solver.solve(model, collector), solver.stop_search)
        if collector and collector.error:
            raise collector.error
        if status == cp_model.MODEL_INVALID:
            raise SolverError(f"CP-SAT refused the model: {model.validate()[:200]}")
        self._add("branches", solver.num_branches)
        self._add("conflicts", solver.num_conflicts)
        return status, solver


def _appearances(constraint: Any) -> int:
    """The variables in a constraint of one of the kinds that the encodings make."""
    conditions = len(constraint.enforcement_literal)
    for field, kinds in _VARIABLE_FIELDS.items():
        for kind in kinds:
            if getattr(constraint, f"has_{kind}")():
                return conditions + len(getattr(getattr(constraint, kind), field))
    return conditions


class _Collector(cp_model.CpSolverSolutionCallback):
    """Passes on each grid once."""

    def __init__(
        self,
        read: Callable[[Sequence[int]], Assignment],
        cells: int,
        found: Callable[[Assignment], bool],
    ) -> None:
        super().__init__()
        self._read, self._cells, self._found = read, cells, found
        self.seen: dict[bytes, None] = {}
        self.repeats = 0
        self.satisfied = False
        self.error: Exception | None = None

    @property
    def gave_up(self) -> bool:
        return self.repeats > _SPARE_REPEATS + len(self.seen)

    def grids(self, start: int, cells: Sequence[Variable]) -> list[Assignment]:
        return [dict(zip(cells, digits, strict=True)) for digits in list(self.seen)[start:]]

    def on_solution_callback(self) -> None:
        if not self.satisfied:
            assignment = self._read(list(self.response_proto.solution))
            grid = bytes(list(assignment.values())[: self._cells])
            if grid in self.seen:
                self.repeats += 1
            else:
                self.seen[grid] = None
                try:
                    self.satisfied = not self._found(assignment)
                except Exception as error:  # it must not unwind through the solver
                    self.error, self.satisfied = error, True
        if self.satisfied or self.gave_up:
            self.stop_search()
