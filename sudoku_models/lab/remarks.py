"""The sentences around a comparison's table: what was run, and what to beware of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..core.wording import counted
from .intervals import FEWEST_RUNS, ratio
from .trial import Methods, Trial

_LONG_RUN = 0.1  # seconds; a shorter run's share of the CPU means little
_FAIR_SHARE = 2 / 3


def title(trials: Sequence[Trial], *, of_medians: bool) -> str:
    first, count = trials[0], len({trial.puzzle for trial in trials})
    subject = first.puzzle if count == 1 else counted(count, "puzzle")
    limit = "no time limit"
    if first.time_limit is not None:
        limit = f"{first.time_limit:g} {'CPU ' if first.cpu_limit else ''}s at most"
    logic = f", logic {first.logic}" if all(it.logic == first.logic for it in trials) else ""
    runs, threads = counted(len(trials), "run"), counted(first.workers, "thread")
    times = f"Times are {unit(trials)}" + (", and medians but for PAR-2" if of_medians else "")
    return f"{subject}: {runs}, each with {threads} and {limit}{logic}. {times}."


def unit(trials: Sequence[Trial]) -> str:
    return "CPU seconds" if all(trial.workers == 1 for trial in trials) else "clock seconds"


def errors(methods: Methods) -> Iterator[str]:
    """Each error once, with the methods that met it unless all did."""
    met: dict[str, dict[str, None]] = {}
    for name, trials in methods.items():
        for trial in trials:
            if trial.error:
                met.setdefault(f"{trial.puzzle}: {trial.error}", {})[name] = None
    for error, names in met.items():
        yield f"error on {error}" + (f" ({', '.join(names)})" if len(names) < len(methods) else "")


def ties(methods: Methods) -> str | None:
    """Neighbours in the order of speed that the runs do not separate."""
    if len(methods) < 2:
        return None
    if min(map(len, methods.values())) < FEWEST_RUNS:
        advice = "close methods cannot be told apart: add puzzles or seeds"
        return f"With under {FEWEST_RUNS} runs each, {advice}."
    first, *_ = methods.values()
    ranked = sorted(methods, key=lambda name: ratio(methods[name], first).times)
    tied = [f"{a} and {b}" for a, b in pairwise(ranked) if not ratio(methods[a], methods[b]).apart]
    return f"These neighbours in speed cannot be told apart: {'; '.join(tied)}." if tied else None


def parameters(methods: Methods) -> str:
    """How the solvers were tuned, where the methods' names do not say."""
    tunings = {name: trials[0].tuning for name, trials in methods.items()}
    if set(tunings.values()) == {"tuned"}:
        return "The solvers ran with tuned parameters."
    changed = {name: tuning for name, tuning in tunings.items() if tuning != "default"}
    unnamed = [
        f"{name} ({tuning})" for name, tuning in changed.items() if not name.endswith(tuning)
    ]
    exceptions = f", except {', '.join(unnamed) or 'as named'}" if changed else ""
    return f"The solvers ran on their defaults{exceptions}."


def load(trials: Sequence[Trial]) -> str | None:
    long = [trial for trial in trials if trial.seconds > _LONG_RUN]
    if not (starved := [it for it in long if it.cpu_seconds < _FAIR_SHARE * it.seconds]):
        return None
    share = min(trial.cpu_seconds / trial.seconds for trial in starved)
    said = f"{counted(len(starved), 'run')} had much less CPU time than clock time"
    said += f", down to {share:.0%}, so the machine was busy"
    if late := sum(
        trial.timed_out and not (trial.cpu_limit or trial.stopped_by) for trial in starved
    ):
        said += f"; {late:,} of them reached a time limit that was on the clock"
    return said
