"""A comparison's figures, for a data frame and for a page of text."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any

from .intervals import par2
from .trial import EFFORT, Trial

_SIZES = ("variables", "constraints", "nonzeros")
_DISPENSABLE = ("constraints", "variables", "nodes")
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
    building = _building(trial)
    row |= {"build s": _seconds(building), "solve s": _seconds(trial.charged_seconds - building)}
    return row | {"nodes": _whole(trial.branches if trial.nodes is None else trial.nodes)}


def several_runs(trials: Sequence[Trial]) -> Row:
    summed = summed_up(trials)
    row = {"finished": f"{summed['finished']:,}/{summed['runs']:,}"}
    row["errors"] = _whole(summed["errors"] or None)
    row["total s"] = "timeout" if math.isinf(summed["seconds"]) else _seconds(summed["seconds"])
    row["build s"] = _seconds(median(map(_building, trials)))
    low, high = _seconds(summed["par2_low"]), _seconds(summed["par2_high"])
    return row | {"PAR-2 s": _seconds(summed["par2"]), "95% interval": low and f"{low} to {high}"}


def _building(trial: Trial) -> float:
    """All of `charged_seconds` that was spent outside the solver, as far as that is known."""
    if trial.workers == 1 and trial.solver_seconds is not None:
        return trial.cpu_seconds - trial.solver_seconds
    return min(trial.logic_seconds + trial.build_seconds, trial.charged_seconds)


def _seconds(number: float | None) -> str:
    return "" if number is None or math.isnan(number) else f"{number:.3f}"


def _whole(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def without_blank_columns(rows: list[Row]) -> list[Row]:
    kept = [key for key in rows[0] if any(row[key] for row in rows)]
    return [{key: row[key] for key in kept} for row in rows]


def aligned(rows: list[Row], width: int) -> list[str]:
    """The table's lines, less the columns that matter least if it would be wider than `width`."""
    columns = {}
    for key in rows[0]:
        texts = [key, *(row[key] for row in rows)]
        pad = str.ljust if key == "method" else str.rjust
        columns[key] = [pad(text, max(map(len, texts))) for text in texts]
    for key in _DISPENSABLE:
        if len("  ".join(column[0] for column in columns.values())) > width:
            columns.pop(key, None)
    return ["  ".join(line).rstrip() for line in zip(*columns.values(), strict=True)]
