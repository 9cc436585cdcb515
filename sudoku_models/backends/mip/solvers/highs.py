"""HiGHS, through `pulp.HiGHS`."""

import math
from typing import Any

import highspy
import pulp

from ....core.deadline import OutOfTime
from ....core.errors import InputError, SolverError, excerpt
from ...interruptible import interruptible
from ...parameters import Parameter, Parameters, typed, unknown_parameter
from .base import Answer, MaybeUnbounded, Request, Solver, log_file, values_in

_SMALL_MODEL = 10_000  # non-zeros; below that, starting threads costs more than they save
_KINDS = {"kBool": bool, "kInt": int, "kDouble": float, "kString": str}
_PROOFS = ("kOptimal", "kInfeasible")
_LIMITS = ("kTimeLimit", "kInterrupt", "kSolutionLimit", "kIterationLimit", "kObjectiveTarget")
_CHANGING_THE_PROBLEM = ("objective_bound", "solve_relaxation")
_REFUSED = "HiGHS refused the model: one of its numbers is too large"

_TUNED_TO_OPTIMISE: Parameters = {
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
}
_TUNED_TO_SEARCH: Parameters = {
    **_TUNED_TO_OPTIMISE,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_effort": 0.0,
    "mip_pscost_minreliable": 0,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 1,
}
"""With no objective, heuristics, strong branching and cuts cost more than the nodes they save."""


class Highs(Solver):
    def tuned(self, *, optimising: bool) -> Parameters:
        return _TUNED_TO_OPTIMISE if optimising else _TUNED_TO_SEARCH

    def parameter(self, name: str, value: object) -> Parameter:
        highs = highspy.Highs()
        highs.silent()
        found, kind = highs.getOptionType(str(name))
        if found != highspy.HighsStatus.kOk:
            raise unknown_parameter("highs", name, dir(highs.getOptions()))
        if name in _CHANGING_THE_PROBLEM:
            raise InputError(f"the parameter {name} would change the puzzle's answer")
        converted = typed(name, value, _KINDS[kind.name])
        if highs.setOptionValue(name, converted) != highspy.HighsStatus.kOk:
            raise InputError(f"the parameter {name} cannot be {excerpt(value)}")
        return converted

    def solve(self, problem: Any, request: Request) -> Answer:
        with log_file(request.run) as log:
            solver = _Interruptible(request, log)
            try:
                interruptible(lambda: problem.solve(solver), solver.stop, request.run.deadline)
            except pulp.PulpSolverError:
                raise SolverError(_REFUSED) from None
        solved, proved = ending(problem.solverModel)
        info = problem.solverModel.getInfo()
        bound = info.mip_dual_bound if info.mip_node_count >= 0 else None
        values = values_in(problem) if solved else None
        return Answer(values, proved, max(info.mip_node_count, 0), bound)


class _Interruptible(pulp.HiGHS):  # type: ignore[misc]
    def __init__(self, request: Request, log: str | None) -> None:
        super().__init__(msg=False)
        self._request, self._log, self._stopped = request, log, False

    def stop(self) -> None:
        self._stopped = True

    def callSolver(self, lp: Any, **_: object) -> None:
        highs = lp.solverModel
        _require_every_row(highs, lp)
        highs.setOptionValue("log_to_console", False)
        highs.setOptionValue("output_flag", bool(self._log))
        highs.setOptionValue("log_file", self._log or "")
        highs.cbMipInterrupt += self._between_steps
        if self._stopped:
            raise OutOfTime
        run(highs, self._request)

    def _between_steps(self, event: Any) -> None:
        if watch := self._request.watch:
            watch(event.data_out.mip_primal_bound, event.data_out.mip_dual_bound)
        if self._stopped:
            event.interrupt()

    def findSolutionValues(self, lp: Any, *result: object) -> Any:
        try:
            return super().findSolutionValues(lp, *result)
        except KeyError:  # PuLP 3.3 reads the values, and then has no word for a node limit
            return 0, 0


def loaded(problem: Any, *, whole: bool = True) -> Any:
    """A silent `Highs` into which PuLP has put a working copy, in the order of its variables."""
    solver = pulp.HiGHS(msg=False, mip=whole, output_flag=False)
    problem.fixObjective()
    if hasattr(solver, "createAndConfigureSolver"):  # PuLP 3.3
        solver.createAndConfigureSolver(problem)
    try:
        solver.buildSolverModel(problem)
    except pulp.PulpSolverError:
        raise SolverError(_REFUSED) from None
    _require_every_row(problem.solverModel, problem)
    problem.solverModel.HandleUserInterrupt = True
    return problem.solverModel


def _require_every_row(highs: Any, problem: Any) -> None:
    """PuLP 3.3 does not notice when HiGHS turns a row down."""
    if highs.getNumRow() != problem.numConstraints():
        raise SolverError(_REFUSED)


def run(highs: Any, request: Request) -> None:
    """Call this in a new thread, since HiGHS fixes its thread count once for each that calls it."""
    settings = request.run
    threads = settings.workers if highs.getNumNz() > _SMALL_MODEL else 1
    needed = {"threads": threads, "random_seed": settings.seed, "mip_rel_gap": 0.0}
    options: dict[str, Parameter] = {**needed, **request.parameters}
    seconds = min(settings.clock_seconds, float(options.get("time_limit", math.inf)))
    for name, value in (options | {"time_limit": highs.getRunTime() + seconds}).items():
        highs.setOptionValue(name, value)
    with request.timer():
        highs.run()


def ending(highs: Any) -> tuple[bool, bool]:
    """Whether there is a solution, and whether the search was completed."""
    status = highs.getModelStatus().name
    solved = highs.getInfo().primal_solution_status == highspy.kSolutionStatusFeasible
    if status in ("kUnbounded", "kUnboundedOrInfeasible"):
        raise MaybeUnbounded
    if status not in (*_PROOFS, *_LIMITS):
        raise SolverError(f"HiGHS ended with the status {status.removeprefix('k')}")
    if status == "kOptimal" and not solved:
        raise SolverError("HiGHS reported an optimum that breaks its own tolerances")
    return solved, status in _PROOFS
