"""A comparison's figures, for a data frame and for a page of text."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any

from .intervals import par2
from .trial import EFFORT, Trial

_MEDIANS = ("build_seconds", "solver_seconds", "variables", "constraints", "nonzeros", *EFFORT)
Row = dict[str, str]


def summary(trials: Sequence[Trial]) -> dict[str, Any]:
    ran = [trial for trial in trials if trial.status != "error"]
    row: dict[str, Any] = {
        "runs": len(trials),
        "finished": sum(trial.finished for trial in trials),
        "timeouts": sum(trial.timed_out and not trial.stopped_by for trial in trials),
        "errors": len(trials) - len(ran),
        "seconds": median([trial.seconds_to_finish for trial in ran] or [math.inf]),
    }
    row |= zip(("par2", "par2_low", "par2_high"), par2(trials), strict=True)
    for key in _MEDIANS:
        known = [value for trial in ran if (value := getattr(trial, key)) is not None]
        row[key] = median(known) if known else None
    return row


def one_run(trial: Trial) -> Row:
    endings = ["stopped" if trial.stopped_by else "timeout"] if trial.timed_out else []
    building = _building(trial)
    return {
        "status": ", ".join([trial.status] * (trial.status != "timeout") + endings),
        "objective": _figure(trial.objective, ".9g"),
        "bound": _figure(None if trial.status == "optimal" else trial.bound, ".9g"),
        "variables": _figure(trial.variables or None, ","),
        "constraints": _figure(trial.constraints or None, ","),
        "build s": _figure(building),
        "solve s": _figure(trial.charged_seconds - building),
        "nodes": _figure(trial.branches if trial.nodes is None else trial.nodes, ","),
    }


def several_runs(trials: Sequence[Trial]) -> Row:
    row = summary(trials)
    low, high = _figure(row["par2_low"]), _figure(row["par2_high"])
    return {
        "finished": f"{row['finished']:,}/{row['runs']:,}",
        "errors": _figure(row["errors"] or None, ","),
        "total s": "unfinished" if math.isinf(row["seconds"]) else _figure(row["seconds"]),
        "build s": _figure(median(map(_building, trials))),
        "PAR-2 s": _figure(row["par2"]),
        "95% interval": low and f"{low} to {high}",
    }


def _building(trial: Trial) -> float:
    """All of `charged_seconds` that was spent outside the solver, as far as that is known."""
    if trial.workers == 1 and trial.solver_seconds is not None:
        return trial.cpu_seconds - trial.solver_seconds
    return min(trial.logic_seconds + trial.build_seconds, trial.charged_seconds)


def _figure(number: float | None, form: str = ".3f") -> str:
    return "" if number is None or math.isnan(number) else format(number, form)
