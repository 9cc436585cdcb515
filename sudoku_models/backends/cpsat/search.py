"""Running CP-SAT: enumeration, proofs of uniqueness, and optimisation."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ortools.sat.python import cp_model

from ...core.errors import InputError, SolverError
from ...core.network import Network
from ...core.primitives import Is, Linear, Term, Variable
from ..collector import Collector
from ..interface import Assignment, Best, Model, Run, Task
from ..interruptible import interruptible
from ..parameters import Parameter, Parameters
from . import parameters

_SECONDS_ALONE = 1.0  # one worker proves an ordinary puzzle sooner than a portfolio starts
_ENUMERATION: Parameters = {"enumerate_all_solutions": True, "num_workers": 1}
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

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.model = cp_model.CpModel() if task.named else _PrivateModel()

    @classmethod
    def parameter(cls, solver: str, name: str, value: object) -> Parameter:
        return parameters.checked(name, value)

    @classmethod
    def tuned(cls, solver: str | None, network: Network, *, optimising: bool) -> Parameters:
        return parameters.tuned(network, optimising=optimising)

    @abstractmethod
    def _read(self, solution: Sequence[int]) -> Assignment:
        """The assignment in the values of the model's variables."""

    @abstractmethod
    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        """Rule these values of the distinguishing variables out of a clone of the model."""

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
        collector = Collector(self.task, found, run)
        model, forbidden = self.model, 0
        if self.has_objective:
            model = model.clone()
            model.clear_objective()  # type: ignore[no-untyped-call]
        few = wanted is not None and wanted <= 2
        # Enumeration needs one worker, and repeats a grid whose other variables are free.
        enumerating = parameters.allow_enumeration(run.parameters)
        seconds = _SECONDS_ALONE if enumerating and few and run.workers > 1 else math.inf
        chosen = self._parameters(run, optimising=False)
        while not run.deadline.passed:
            collector.repeats = 0
            needed = _ENUMERATION if enumerating else self._portfolio(run)
            solver = _configured({**needed, **chosen}, run, seconds)
            status = self._solve(
                solver, model, run, lambda it: collector.take(self._read(list(it.solution)))
            )
            if collector.satisfied:
                return False
            exhausted = enumerating and status == cp_model.OPTIMAL and not collector.cut_short
            if exhausted or status == cp_model.INFEASIBLE:
                return True
            if status == cp_model.UNKNOWN and math.isinf(seconds):
                break
            model = model.clone() if model is self.model else model
            for assignment in list(collector.grids.values())[forbidden:]:
                if run.deadline.passed:
                    return False
                self._forbid(model, assignment)
            forbidden = len(collector.grids)
            if few:
                seconds, enumerating = math.inf, False
        return False

    def _portfolio(self, run: Run) -> Parameters:
        return {"num_workers": run.workers}

    def optimise(self, run: Run) -> Best:
        # By default a gap under 0.0001 counts as optimal, which tiny weights would fall below.
        needed: dict[str, Parameter] = {"num_workers": run.workers, "absolute_gap_limit": 0}
        if run.tuned and run.workers > 1:
            # Each of several workers sets its own level, and the first few leave out the full LP.
            needed["extra_subsolvers"] = "max_lp"
        solver = _configured({**needed, **self._parameters(run, optimising=True)}, run)
        self.trace = []
        solver.best_bound_callback = lambda bound: self._note(run, None, bound)
        status = self._solve(
            solver, self.model, run, lambda it: self._note(run, it.objective_value, None)
        )
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return Best(None, proved=status == cp_model.INFEASIBLE)
        assignment = self._read(list(solver.response_proto.solution))
        value, bound = solver.objective_value, solver.best_objective_bound
        self._note(run, value, bound)
        # With a gap allowed, CP-SAT still says "optimal".
        is_closed = not run.parameters or math.isclose(value, bound, abs_tol=1e-9)
        return Best(assignment, status == cp_model.OPTIMAL and is_closed, value, bound)

    def _solve(
        self,
        solver: cp_model.CpSolver,
        model: cp_model.CpModel,
        run: Run,
        take: Callable[[Any], object],
    ) -> cp_model.CpSolverStatus:
        callback = _Callback(take)
        with self._in_solver():
            status = interruptible(
                lambda: solver.solve(model, callback), solver.stop_search, run.deadline
            )
        if callback.error:
            raise callback.error
        if status == cp_model.MODEL_INVALID:
            fault = model.validate() or solver.response_proto.solution_info
            raise SolverError(f"CP-SAT refused the model: {fault[:200]}")
        self._add("branches", solver.num_branches)
        self._add("conflicts", solver.num_conflicts)
        return status


def _configured(chosen: Parameters, run: Run, seconds: float = math.inf) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.random_seed = run.seed
    if run.log:
        settings.log_search_progress = True
        solver.log_callback = partial(_line_by_line, run.log)
    parameters.apply(chosen, settings)
    if settings.num_search_workers:
        settings.num_workers = 0  # CP-SAT refuses the old name beside the new
    settings.max_time_in_seconds = min(settings.max_time_in_seconds, seconds, run.clock_seconds)
    settings.log_to_stdout = False
    # CP-SAT's own handler would swallow Ctrl-C, and then drop Python's.
    settings.catch_sigint_signal = False
    return solver


def _line_by_line(log: Callable[[str], object], text: str) -> None:
    for line in text.split("\n"):
        log(line)


def _appearances(constraint: Any) -> int:
    """The variables in a constraint of one of the kinds that the encodings make."""
    conditions = len(constraint.enforcement_literal)
    for field, kinds in _VARIABLE_FIELDS.items():
        for kind in kinds:
            if getattr(constraint, f"has_{kind}")():
                return conditions + len(getattr(getattr(constraint, kind), field))
    return conditions


class _Callback(cp_model.CpSolverSolutionCallback):
    """Hands each response to `take`, and stops the search when that returns False."""

    def __init__(self, take: Callable[[Any], object]) -> None:
        super().__init__()
        self._take = take
        self.error: Exception | None = None
        """What went wrong within it, which must not unwind through the solver."""

    def on_solution_callback(self) -> None:
        try:
            if self.error or self._take(self.response_proto) is False:
                self.stop_search()
        except Exception as error:
            self.error = error
            self.stop_search()
