"""The rows of an experiment, and the tables and plots made from them."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from ..core.display import Displayable
from ..core.errors import InputError
from ..core.wording import counted
from . import csv_file
from .agreement import claim, contradictions
from .trial import Trial

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

_SIZES = ("variables", "constraints", "nonzeros")
_EFFORT = ("branches", "conflicts", "nodes")


@dataclass(frozen=True)
class Comparison(Displayable):
    """The outcome of `compare`."""

    trials: tuple[Trial, ...] = field(repr=False)
    interrupted: bool = False

    @classmethod
    def read(cls, csv: str | os.PathLike[str]) -> "Comparison":
        """The comparison in a CSV file that `compare` wrote."""
        return cls(tuple(csv_file.read(Path(csv))))

    @cached_property
    def methods(self) -> Mapping[str, tuple[Trial, ...]]:
        """The runs of each method. A name mentions only the switches that vary."""
        return _grouped(self.trials, self._method)

    @cached_property
    def puzzles(self) -> Mapping[str, tuple[Trial, ...]]:
        """The runs on each puzzle."""
        return _grouped(self.trials, lambda trial: trial.puzzle)

    @cached_property
    def disagreements(self) -> tuple[str, ...]:
        """For each puzzle on which the runs cannot all be right, two that clash."""
        found = []
        for name, trials in self.puzzles.items():
            if pair := next(contradictions(trials), None):
                says = (f"{self._method(trial)} says {claim(trial)}" for trial in pair)
                found.append(f"{name}: {', but '.join(says)}")
        return tuple(found)

    def frame(self) -> "DataFrame":
        """One row a run, with every field of `Trial`, the `method` and `finished`."""
        from pandas import DataFrame

        rows = [
            vars(trial) | {"method": self._method(trial), "finished": trial.finished}
            for trial in self.trials
        ]
        columns = ["method", *Trial.__dataclass_fields__, "finished"]
        return DataFrame(rows, columns=columns).astype(dict.fromkeys(_EFFORT, "Int64"))

    def summary(self) -> "DataFrame":
        """One row a method, of medians. In `seconds`, a run that did not finish is infinite."""
        from pandas import DataFrame

        rows = {method: _summed_up(trials) for method, trials in self.methods.items()}
        return DataFrame.from_dict(rows, orient="index").rename_axis("method")

    def plot(self, kind: str = "all", *, ax: "Axes | None" = None) -> "Figure":
        """Draw `cactus`, `profile`, `scatter`, `growth`, or `all` four. It needs matplotlib."""
        from . import plots

        if not self.trials:
            raise InputError("there are no runs to plot")
        return plots.figure(self.methods, kind, ax)

    def __str__(self) -> str:
        if not self.trials:
            return "No run was finished."
        one_each = len(self.trials) == len(self.methods)
        rows = [
            {"method": method} | (_one_run(trials[0]) if one_each else _several_runs(trials))
            for method, trials in self.methods.items()
        ]
        return "\n".join([self._title(), "", *_aligned(rows), "", *self._remarks()])

    def _title(self) -> str:
        first, count = self.trials[0], len(self.puzzles)
        subject = first.puzzle if count == 1 else counted(count, "puzzle")
        limit = "no time limit" if first.time_limit is None else f"{first.time_limit:g} s at most"
        logic = "" if "logic" in self._varying else f", logic {first.logic}"
        medians = " Figures are medians." if len(self.trials) > len(self.methods) else ""
        runs, threads = counted(len(self.trials), "run"), counted(first.workers, "thread")
        return f"{subject}: {runs}, each with {threads} and {limit}{logic}.{medians}"

    def _remarks(self) -> Iterator[str]:
        yield from (f"DISAGREEMENT on {each}" for each in self.disagreements)
        errors = {f"error on {it.puzzle}: {it.error}": None for it in self.trials if it.error}
        yield from errors
        finished, late = (sum(getattr(it, key) for it in self.trials) for key in _OUTCOMES)
        agreed = " and agree" if finished > 1 and not self.disagreements else ""
        yield f"{finished:,} finished{agreed}; {late:,} reached the time limit."
        if self.interrupted:
            yield "The experiment was interrupted, and its other runs are missing."
        yield from {f"{it.hardware}; {it.versions}": None for it in self.trials if it.hardware}

    @cached_property
    def _varying(self) -> set[str]:
        """The switches that differ between runs, other than by following the logic level."""
        settings = {(it.logic, it.implied, it.symmetry) for it in self.trials}
        levels = {logic for logic, _, _ in settings}
        varying = {"logic"} if len(levels) > 1 else set()
        for place, name in ((1, "implied"), (2, "symmetry")):
            if len({(each[0], each[place]) for each in settings}) > len(levels):
                varying.add(name)
        return varying

    def _method(self, trial: Trial) -> str:
        words = [trial.solver, trial.encoding]
        words += [f"logic={trial.logic}"] if "logic" in self._varying else []
        words += [
            f"+{it}" for it in ("implied", "symmetry") if it in self._varying and vars(trial)[it]
        ]
        return " ".join(words)


_OUTCOMES = ("finished", "timed_out")


def _grouped(trials: tuple[Trial, ...], key: Any) -> dict[str, tuple[Trial, ...]]:
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(key(trial), []).append(trial)
    return {name: tuple(group) for name, group in groups.items()}


def _summed_up(trials: tuple[Trial, ...]) -> dict[str, Any]:
    ran = [trial for trial in trials if trial.status != "error"]
    row: dict[str, Any] = {
        "runs": len(trials),
        "finished": sum(trial.finished for trial in trials),
        "timeouts": sum(trial.timed_out for trial in trials),
        "errors": len(trials) - len(ran),
        "seconds": median([it.seconds if it.finished else math.inf for it in ran] or [math.inf]),
    }
    for key in ("build_seconds", *_SIZES, *_EFFORT):
        known = [value for trial in ran if (value := getattr(trial, key)) is not None]
        row[key] = median(known) if known else None
    return row


def _one_run(trial: Trial) -> dict[str, str]:
    late = trial.timed_out and trial.status != "timeout"
    row = {"status": f"{trial.status}, timeout" if late else trial.status}
    for key in ("objective", "bound"):
        row[key] = "" if (value := getattr(trial, key)) is None else f"{value:.9g}"
    row |= {key: _whole(getattr(trial, key)) for key in _SIZES}
    if trial.logic != "none":
        row["logic s"] = f"{trial.logic_seconds:.3f}"
    row |= {"build s": f"{trial.build_seconds:.3f}", "solve s": f"{trial.solve_seconds:.3f}"}
    return row | {key: _whole(getattr(trial, key)) for key in _EFFORT}


def _several_runs(trials: tuple[Trial, ...]) -> dict[str, str]:
    summed = _summed_up(trials)
    row = {key: _whole(summed[key]) for key in ("finished", "timeouts")}
    row["errors"] = _whole(summed["errors"] or None)
    row |= {key: _whole(summed[key]) for key in _SIZES}
    row["build s"] = f"{summed['build_seconds'] or 0:.3f}"
    row["total s"] = "timeout" if math.isinf(summed["seconds"]) else f"{summed['seconds']:.3f}"
    return row | {key: _whole(summed[key]) for key in _EFFORT}


def _whole(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def _aligned(rows: list[dict[str, str]]) -> list[str]:
    """A table without its empty columns."""
    keys = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    columns = [[key, *(row.get(key, "") for row in rows)] for key in keys]
    padded = [
        [(str.ljust if n == 0 else str.rjust)(text, max(map(len, column))) for text in column]
        for n, column in enumerate(columns)
        if any(column[1:])
    ]
    return ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
