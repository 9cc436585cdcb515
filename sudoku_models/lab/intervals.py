"""What some runs show: PAR-2, and bootstrap intervals over puzzles and seeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy

from .trial import Trial

FEWEST_RUNS = 5
"""With fewer, a bootstrap interval would be far too narrow."""
_NOISE = 1.05  # the same model, timed twice, may differ by this much on every puzzle
_ENDS = (0.025, 0.975)


@dataclass(frozen=True)
class Ratio:
    """How many times as long one method takes as another, with a 95% interval.

    It is the geometric mean over the puzzles that both ran. As in PAR-2, a run that did not finish
    counts as twice the limit. But if most runs of a method timed out, they count as just the limit,
    and the ratio is only a `bound`.
    """

    times: float
    low: float
    high: float
    bound: str | None = None
    """`lower` or `upper`, or `neither` if most runs of both methods timed out."""

    @property
    def apart(self) -> bool:
        """Whether the interval shows a difference of more than 5%."""
        return self.low > _NOISE or self.high < 1 / _NOISE

    def __str__(self) -> str:
        if self.bound == "neither":
            return "no ratio, since most runs of both methods timed out"
        words = f"{self.times:.3g} times as long"
        if self.bound:
            side, method = ("least", "first") if self.bound == "lower" else ("most", "second")
            return f"at {side} {words}: a bound, since most runs of the {method} method timed out"
        if math.isnan(self.low):
            return f"{words}, from too few runs to tell"
        verdict = "" if self.apart else "; they cannot be told apart"
        return f"{words} (95%: {self.low:.3g} to {self.high:.3g}){verdict}"


def par2(trials: Sequence[Trial]) -> tuple[float, float, float]:
    """The mean time, with twice the limit for each run that did not finish, and its interval."""
    times = list(_by_puzzle(trials).values())
    low, high = numpy.quantile(_resample(times, 1), _ENDS).tolist()
    return _mean(times), low, high


def ratio(one: Sequence[Trial], other: Sequence[Trial]) -> Ratio:
    shared = {it.puzzle for it in one if it.size} & {it.puzzle for it in other}
    logs, censored = [], []
    for method in (one, other):
        trials = [trial for trial in method if trial.puzzle in shared]
        censored.append(2 * sum(it.timed_out and not it.stopped_by for it in trials) > len(trials))
        times = _by_puzzle(trials, penalty=1 if censored[-1] else 2)
        logs.append([numpy.log(times[puzzle]) for puzzle in sorted(shared)])
    low, high = numpy.exp(numpy.quantile(_resample(logs[0], 1) - _resample(logs[1], 2), _ENDS))
    return Ratio(
        math.exp(_mean(logs[0]) - _mean(logs[1])),
        0.0 if censored[1] else float(low),
        math.inf if censored[0] else float(high),
        (None, "lower", "upper", "neither")[censored[0] + 2 * censored[1]],
    )


def _by_puzzle(trials: Sequence[Trial], penalty: int = 2) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for trial in trials:
        if trial.size:
            late = penalty * (trial.time_limit or math.inf)
            seconds = trial.seconds_to_finish if trial.finished else late
            times.setdefault(trial.puzzle, []).append(seconds)
    return times


def _mean(values: Sequence[Any]) -> float:
    """Each puzzle weighs the same, however many runs it has."""
    return fmean(map(fmean, values)) if values else math.nan


def _resample(values: Sequence[Any], seed: int) -> Any:
    """Means of puzzles drawn anew, each with its runs drawn anew. NaN if the runs are too few.

    The puzzles drawn do not depend on `seed`, so two methods' means come in pairs.
    """
    counts = numpy.array(list(map(len, values)))
    if counts.sum() < FEWEST_RUNS or not math.isfinite(_mean(values)):
        return math.nan
    starts, every = counts.cumsum() - counts, numpy.concatenate(values)
    rounds = min(2000, max(200, 1_000_000 // len(values)))
    puzzles = numpy.random.default_rng(0).integers(len(values), size=(rounds, len(values)))
    random = numpy.random.default_rng(seed)
    draws = (starts[puzzles] + random.integers(counts[puzzles]) for _ in range(counts.max()))
    return numpy.mean([every[drawn].mean(axis=1) for drawn in draws], axis=0)
