"""The rows of an experiment, and the tables and plots made from them."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import permutations
from operator import attrgetter
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any, TypeVar

from pandas import DataFrame

from ..core.errors import InputError, unknown_name
from ..core.report import Report
from ..core.view import View
from . import csv_file, remarks, tables
from .intervals import Ratio, ratio
from .methods import axis
from .trial import EFFORT, Trial

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_Key = TypeVar("_Key")
_T = TypeVar("_T")
_Groups = Mapping[tuple[Any, ...], Sequence[Trial]]

COLUMNS = ("method", *Trial.__dataclass_fields__, "finished")
_OF_A_METHOD = {"method", "backend", "solver", "encoding", "tuning", "parameters"}
_OF_A_METHOD |= {"logic", "implied", "symmetry", "connectivity"}
_SWITCHES = {
    "logic": [],
    "implied": ["logic"],
    "symmetry": ["logic"],
    "tuning": ["solver", "encoding"],
}
"""What a method's name may mention, each with the columns that it may merely follow."""
_WIDTH = 88


@dataclass(frozen=True)
class Comparison(Report):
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
        return _group(self.trials, self._method)

    @cached_property
    def puzzles(self) -> Mapping[str, tuple[Trial, ...]]:
        """The runs on each puzzle."""
        return _group(self.trials, lambda trial: trial.puzzle)

    @cached_property
    def disagreements(self) -> tuple[str, ...]:
        """For each puzzle on which the runs cannot all be right, two that clash."""
        found = []
        for name, trials in self.puzzles.items():
            claims = _group(trials, attrgetter("claim")).values()
            pairs = permutations([same[0] for same in claims], 2)
            if pair := next((pair for pair in pairs if pair[0].refutes(pair[1])), None):
                says = (f"{self._method(trial)} says {trial.claim}" for trial in pair)
                found.append(f"{name}: {', but '.join(says)}")
        return tuple(found)

    @property
    def timed_out(self) -> bool:
        """Whether any run reached the time limit."""
        return any(trial.timed_out for trial in self.trials)

    @property
    def status(self) -> str:
        """`disagreement`, `interrupted`, `error`, `timeout` or `agreed`: the first that applies.

        A slow method is a finding, so it is `timeout` only if no run on some puzzle finished.
        """
        if self.disagreements:
            return "disagreement"
        if self.interrupted:
            return "interrupted"
        if any(trial.error for trial in self.trials):
            return "error"
        answered = all(any(it.finished for it in trials) for trials in self.puzzles.values())
        return "agreed" if answered else "timeout"

    @cached_property
    def load_warning(self) -> str | None:
        """What to beware of, if some runs had much less CPU time than clock time."""
        return remarks.load(self.trials)

    def frame(self) -> DataFrame:
        """One row a run, with every field of `Trial`, the `method` and `finished`."""
        rows = map(self._row, self.trials)
        return DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(EFFORT, "Int64"))

    def summary(self, by: str | Sequence[str] = "method") -> DataFrame:
        """Counts, medians and PAR-2 with its 95% interval, for each value of any columns.

        A column that is no part of a method, such as `size`, gets a row for each method too.
        In `seconds` a run that did not finish is infinite. `tied_with` names the rivals that a row
        cannot be told apart from.
        """
        self._warn_of_load()
        names, groups = self._split(by)
        index = DataFrame(list(groups), columns=names).set_index(names).index
        frame = DataFrame(list(map(tables.summary, groups.values())), index=index)
        return frame.assign(tied_with=list(_ties(names, groups)))

    def versus(self, method: str, other: str) -> Ratio:
        """How many times as long one method takes as another, and whether that can be told."""
        for name in (method, other):
            if name not in self.methods:
                raise unknown_name("method", name, self.methods)
        return ratio(self.methods[method], self.methods[other])

    def plot(
        self, kind: str = "all", *, x: str | None = None, ax: "Axes | None" = None
    ) -> "Figure":
        """Draw `cactus`, `profile`, `scatter`, `growth`, `all` four, or an objective's `bounds`.

        Naming a column as `x` draws the growth against it, in place of `size`. It needs matplotlib.
        """
        from . import plots

        runs = self.frame().assign(time=[trial.seconds_to_finish for trial in self.trials])
        runs.attrs["unit"] = remarks.unit(self.trials)
        if (runs := runs[runs["size"] > 0]).empty:
            raise InputError("there are no runs to plot")
        plots.check(kind, x)
        self._warn_of_load()
        return plots.figure(runs, "growth" if x else kind, column_named(x or "size"), ax)

    def table(self, by: str = "method") -> tuple[str, list[dict[str, str]], list[str]]:
        """The title, the rows and the remarks of the printed form."""
        if not self.trials:
            return "No run was finished.", [], []
        names, groups = self._split(by)
        one_each = len(self.trials) == len(groups)
        rows = [
            dict(zip(names, map(str, key), strict=True))
            | (tables.one_run(trials[0]) if one_each else tables.several_runs(trials))
            for key, trials in groups.items()
        ]
        title = remarks.title(self.trials, of_medians=not one_each)
        filled = [key for key in rows[0] if any(row[key] for row in rows)]
        return title, [{key: row[key] for key in filled} for row in rows], list(self._remarks())

    def text(self, by: str = "method") -> str:
        """The printed form, with a row for each value of a column, as in `summary`."""
        title, rows, notes = self.table(by)
        if not rows:
            return title
        frame = DataFrame(rows)
        if "method" in frame:  # pandas aligns all text to the right
            width = max(map(len, self.methods))
            frame["method"] = frame["method"].str.ljust(width)
            frame = frame.rename(columns={"method": "method".ljust(width)})
        for column in ("constraints", "variables", "nodes"):
            if len(frame.to_string(index=False).partition("\n")[0]) > _WIDTH:
                frame = frame.drop(columns=column, errors="ignore")
        fold = partial(fill, width=_WIDTH, break_on_hyphens=False, break_long_words=False)
        return "\n".join([fold(title), "", frame.to_string(index=False), "", *map(fold, notes)])

    __str__ = text

    def details(self) -> dict[str, Any]:
        return {"trials": [trial.to_json() for trial in self.trials]}

    def view(self) -> View:
        title, rows, notes = self.table()
        runs = {
            name: [(it.charged_seconds, it.finished) for it in trials if it.status != "error"]
            for name, trials in self.methods.items()
        }
        return View(
            str(self),
            title=f"{remarks.unit(self.trials)} for each run",
            caption="\n".join(f"Disagreement on {each}" for each in self.disagreements),
            notes=(title, *notes),
            runs=runs,
            rows=rows,
        )

    def _split(self, by: str | Sequence[str]) -> tuple[list[str], _Groups]:
        """The columns to tabulate by, and the runs that have each of their values."""
        names = list(dict.fromkeys(map(column_named, axis("by", by))))
        if _OF_A_METHOD.isdisjoint(names):
            names.append("method")

        def key(trial: Trial) -> tuple[Any, ...]:
            row = self._row(trial) | {"parameters": json.dumps(trial.parameters, sort_keys=True)}
            return tuple(row[name] for name in names)

        return names, _group(self.trials, key)

    def _row(self, trial: Trial) -> dict[str, Any]:
        return vars(trial) | {"method": self._method(trial), "finished": trial.finished}

    def _remarks(self) -> Iterator[str]:
        yield from (f"DISAGREEMENT on {each}" for each in self.disagreements)
        yield from remarks.errors(self.methods)
        finished = sum(trial.finished for trial in self.trials)
        stopped = sum(bool(trial.stopped_by) for trial in self.trials)
        late = sum(trial.timed_out for trial in self.trials) - stopped
        agreed = " and agree" if finished > 1 and not self.disagreements else ""
        endings = [f"{stopped:,} stopped by your parameters"] if stopped else []
        if late or not stopped:
            endings.append(f"{late:,} reached the time limit")
        yield f"{finished:,} finished{agreed}; {'; '.join(endings)}."
        if self.interrupted:
            yield "The experiment was interrupted, and its other runs are missing."
        if tied := remarks.ties(self.methods):
            yield tied
        yield remarks.parameters(self.methods)
        if self.load_warning:
            yield f"Warning: {self.load_warning}."
        yield from {f"{it.hardware}; {it.versions}": None for it in self.trials if it.hardware}

    def _warn_of_load(self) -> None:
        if self.load_warning:
            warnings.warn(self.load_warning, RuntimeWarning, stacklevel=3)

    @cached_property
    def _varying(self) -> set[str]:
        """The switches that differ between runs."""

        def kinds(*columns: str) -> int:
            return len({tuple(vars(trial)[it] for it in columns) for trial in self.trials})

        return {name for name, given in _SWITCHES.items() if kinds(name, *given) > kinds(*given)}

    def _method(self, trial: Trial) -> str:
        words = [trial.solver, trial.encoding]
        if "logic" in self._varying:
            words.append(f"logic={trial.logic}")
        words += [
            f"+{it}" for it in ("implied", "symmetry") if it in self._varying and vars(trial)[it]
        ]
        if trial.connectivity:
            words.append(trial.connectivity)
        if "tuning" in self._varying:
            words.append(trial.tuning)
        return " ".join(words)


def column_named(name: str) -> str:
    if name not in COLUMNS:
        raise unknown_name("column", name, COLUMNS)
    return name


def _ties(names: list[str], groups: _Groups) -> Iterator[str]:
    """For each group, its rivals that cannot be told from it. Rivals differ only in the method."""

    def words(key: tuple[Any, ...], *, of_a_method: bool) -> str:
        pairs = zip(names, key, strict=True)
        return " ".join(
            str(value) for name, value in pairs if (name in _OF_A_METHOD) == of_a_method
        )

    rivals = _group(groups, partial(words, of_a_method=False))
    for key in groups:
        others = (other for other in rivals[words(key, of_a_method=False)] if other != key)
        tied = (other for other in others if not ratio(groups[key], groups[other]).apart)
        yield ", ".join(words(other, of_a_method=True) for other in tied)


def _group(items: Iterable[_T], key: Callable[[_T], _Key]) -> dict[_Key, tuple[_T, ...]]:
    groups: dict[_Key, list[_T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return {name: tuple(group) for name, group in groups.items()}
