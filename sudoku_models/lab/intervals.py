"""What some runs show: PAR-2, and bootstrap intervals over puzzles and seeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from .trial import Trial

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

FEWEST_RUNS = 5
"""With fewer, a bootstrap interval would be far too narrow."""
_NOISE = 1.05  # the same model, timed twice, may differ by this much on every puzzle
_SHORTEST = 1e-5
_UNKNOWN = (math.nan, math.nan)


@dataclass(frozen=True)
class Ratio:
    """How many times as long one method takes as another, with a 95% interval.

    It is the geometric mean over the puzzles that both ran. As in PAR-2, a run that did not finish
    counts as twice the limit, so time-outs make the ratio understate the difference.
    """

    times: float
    low: float
    high: float

    @property
    def apart(self) -> bool:
        """Whether the interval shows a difference of more than 5%."""
        return self.low > _NOISE or self.high < 1 / _NOISE

    def __str__(self) -> str:
        if math.isnan(self.low):
            return f"{self.times:.3g} times as long, from too few runs to tell"
        verdict = "" if self.apart else "; they cannot be told apart"
        return f"{self.times:.3g} times as long (95%: {self.low:.3g} to {self.high:.3g}){verdict}"


def par2(trials: Sequence[Trial]) -> tuple[float, float, float]:
    """The mean time, with twice the limit for each run that did not finish, and its interval."""
    times = list(_by_puzzle(trials).values())
    mean = fmean(map(fmean, times)) if times else math.nan
    return mean, *(_interval(_resampled(times, 1)) if _enough(times) else _UNKNOWN)


def typical(trials: Sequence[Trial]) -> float:
    """The geometric mean of the same times as PAR-2's."""
    logs = [fmean(map(math.log, times)) for times in _by_puzzle(trials).values()]
    return math.exp(fmean(logs)) if logs else math.inf


def ratio(one: Sequence[Trial], other: Sequence[Trial]) -> Ratio:
    above, below = _by_puzzle(one), _by_puzzle(other)
    if not (common := [puzzle for puzzle in above if puzzle in below]):
        return Ratio(math.nan, *_UNKNOWN)
    logs = [[list(map(math.log, side[puzzle])) for puzzle in common] for side in (above, below)]
    times = math.exp(fmean(map(fmean, logs[0])) - fmean(map(fmean, logs[1])))
    if not all(map(_enough, logs)):
        return Ratio(times, *_UNKNOWN)
    return Ratio(times, *map(math.exp, _interval(_resampled(logs[0], 1) - _resampled(logs[1], 2))))


def _by_puzzle(trials: Sequence[Trial]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for trial in trials:
        if trial.size:  # else it could not be read
            penalty = math.inf if trial.time_limit is None else 2 * trial.time_limit
            seconds = trial.charged_seconds if trial.finished else penalty
            times.setdefault(trial.puzzle, []).append(max(seconds, _SHORTEST))
    return times


def _enough(values: list[list[float]]) -> bool:
    every = [value for own in values for value in own]
    return len(every) >= FEWEST_RUNS and all(map(math.isfinite, every))


def _resampled(values: list[list[float]], seed: int) -> "NDArray[float64]":
    """Means of puzzles drawn anew, each with its runs drawn anew.

    The puzzles drawn do not depend on `seed`, so two methods' means come in pairs.
    """
    import numpy

    counts = numpy.array(list(map(len, values)))
    starts, every = counts.cumsum() - counts, numpy.concatenate(values)
    rounds = min(2000, max(200, 1_000_000 // len(values)))
    puzzles = numpy.random.default_rng(0).integers(len(values), size=(rounds, len(values)))
    random, total = numpy.random.default_rng(seed), numpy.zeros(rounds)
    for _ in range(counts.max()):
        total += every[starts[puzzles] + random.integers(counts[puzzles])].mean(axis=1)
    return total / int(counts.max())


def _interval(means: "NDArray[float64]") -> tuple[float, float]:
    ordered, tail = sorted(means.tolist()), len(means) // 40
    return ordered[tail], ordered[-1 - tail]
