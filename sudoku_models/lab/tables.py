"""A comparison's figures, for a data frame and for a page of text."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any

from .intervals import par2
from .trial import EFFORT, Trial

_SIZES = ("variables", "constraints", "nonzeros")
Row = dict[str, str]


def summed_up(trials: Sequence[Trial]) -> dict[str, Any]:
    ran = [trial for trial in trials if trial.status != "error"]
    times = [trial.charged_seconds if trial.finished else math.inf for trial in ran]
    row: dict[str, Any] = {
        "runs": len(trials),
        "finished": sum(trial.finished for trial in trials),
        "timeouts": sum(trial.timed_out for trial in trials),
        "errors": len(trials) - len(ran),
        "seconds": median(times or [math.inf]),
    }
    row |= zip(("par2", "par2_low", "par2_high"), par2(trials), strict=True)
    for key in ("build_seconds", "solver_seconds", *_SIZES, *EFFORT):
        known = [value for trial in ran if (value := getattr(trial, key)) is not None]
        row[key] = median(known) if known else None
    return row


def one_run(trial: Trial) -> Row:
    late = trial.timed_out and trial.status != "timeout"
    row = {"status": f"{trial.status}, timeout" if late else trial.status}
    for key in ("objective", "bound"):
        row[key] = "" if (value := getattr(trial, key)) is None else f"{value:.9g}"
    if trial.status == "optimal":
        row["bound"] = ""
    row |= {"variables": _whole(trial.variables), "constraints": _whole(trial.constraints)}
    row |= _stages(trial.charged_seconds, trial.solver_seconds)
    return row | {"nodes": _whole(trial.branches if trial.nodes is None else trial.nodes)}


def several_runs(trials: Sequence[Trial]) -> Row:
    summed = summed_up(trials)
    row = {"finished": f"{summed['finished']:,}/{summed['runs']:,}"}
    row["errors"] = _whole(summed["errors"] or None)
    row |= _stages(summed["seconds"], summed["solver_seconds"])
    low, high = _seconds(summed["par2_low"]), _seconds(summed["par2_high"])
    return row | {"PAR-2 s": _seconds(summed["par2"]), "95% interval": low and f"{low} to {high}"}


def _stages(total: float, in_solver: float | None) -> Row:
    if math.isinf(total):
        return {"total s": "timeout", "in solver": ""}
    return {"total s": _seconds(total), "in solver": _seconds(in_solver)}


def _seconds(number: float | None) -> str:
    return "" if number is None or math.isnan(number) else f"{number:.3f}"


def _whole(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def without_blank_columns(rows: list[Row]) -> list[Row]:
    kept = [key for key in rows[0] if any(row[key] for row in rows)]
    return [{key: row[key] for key in kept} for row in rows]


def aligned(rows: list[Row]) -> list[str]:
    columns = []
    for key in rows[0]:
        texts = [key, *(row[key] for row in rows)]
        pad = str.ljust if key == "method" else str.rjust
        columns.append([pad(text, max(map(len, texts))) for text in texts])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]
