"""CP against MIP."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from ortools.sat.python import cp_model

from ...lab import Comparison
from .judging import Answer, Case, require, require_cases, require_type


def exercise_1(fair_solver: Answer) -> str:
    asked = [(7, 2.5), (0, 30), (123, 0.25)]
    solvers = [fair_solver(seed, seconds) for seed, seconds in asked]
    for solver in solvers:
        require_type(solver, cp_model.CpSolver, "the CpSolver")
    require(solvers[0] is not solvers[1], "Make a new solver in each call.")
    for solver, (seed, seconds) in zip(solvers, asked, strict=True):
        chosen = solver.parameters
        workers = chosen.num_workers or chosen.num_search_workers
        require(workers == 1, "By default CP-SAT takes every core. Give it one worker.")
        require(chosen.random_seed == seed, f"The seed is {chosen.random_seed}, not {seed}.")
        require(
            chosen.max_time_in_seconds == seconds,
            f"The time limit is not {seconds} seconds. Look for it in dir(solver.parameters).",
        )
    return "A limit in seconds still depends on the machine, so name yours in a report."


def _times(random: Random, runs: int, limit: int) -> list[int | None]:
    return [random.choice([None, *range(1, limit + 1)]) for _ in range(runs)]


def exercise_2(par2: Answer) -> str:
    return require_cases(par2, _scores())


def _scores() -> Iterator[Case]:
    yield ([2, 3, 4, 5], 10), 3.5, "With no time-outs it is the mean."
    yield ([1, 1, None, None], 10), 10.5, "A time-out counts as twice the limit."
    yield ([None], 60), 120, "Use the limit that you are given."
    yield ([0.0, 4], 5), 2, "A time of 0 is not a time-out."
    yield ([0.125, None, 0.25], 0.5), 1.375 / 3, "Do not round."
    random = Random(0)
    for runs in range(1, 41):
        limit = random.randint(2, 6)
        times = _times(random, runs, limit)
        total = sum(filter(None, times)) + 2 * limit * times.count(None)
        yield (times, limit), total / runs, "It is a mean, in which only None is a time-out."


def exercise_3(profile: Answer) -> str:
    return require_cases(profile, _profiles())


def _profiles() -> Iterator[Case]:
    two = {"cp": [1, 4], "mip": [3, 2]}
    five = {"cp": [1, 4, None, None, 2], "mip": [3, 2, 5, None, 2]}
    yield (two, "cp", 1), 0.5, "Take the best of each instance."
    yield (two, "cp", 2), 1, "Exactly tau times the best counts."
    yield (five, "mip", 1), 0.6, "A tie is a win for both, and all five instances count."
    yield (five, "cp", 1000), 0.6, "A time-out is within no factor of the best."
    random = Random(0)
    for number in range(60):
        runs, tau = random.randint(1, 7), random.choice([1, 1.5, 2, 4, 10**9])
        times = {method: _times(random, runs, 6) for method in "abcd"[: 1 + number % 4]}
        method = random.choice(list(times))
        close = [
            own and all(other is None or own <= tau * other for other in instance)
            for own, *instance in zip(times[method], *times.values(), strict=True)
        ]
        yield (times, method, tau), close.count(True) / runs, "There may be any number of methods."


def exercise_4(experiment: Comparison) -> str:
    require_type(experiment, Comparison, "what sm.compare returns")
    trials = experiment.trials

    def values(key: str) -> set[Any]:
        return {getattr(trial, key) for trial in trials}

    require(values("implied") == {False, True}, "Run both with and without implied constraints.")
    require(values("encoding") == {"integer"}, "Use the integer encoding, and no other.")
    for key in ("logic", "symmetry", "tuning", "workers", "time_limit", "first"):
        require(len(values(key)) == 1, f"Change one thing at a time: {key} varies too.")
    require(len(values("input")) >= 3, "Use at least three different puzzles.")
    require(len(values("seed")) >= 2, "One seed cannot tell an effect from luck. Use two or more.")
    require("error" not in values("status"), "Some runs ended in an error. Print the experiment.")
    require(not experiment.disagreements, "The methods disagree, so their times mean nothing.")
    runs = defaultdict(list)
    for trial in trials:
        runs[trial.implied].append((trial.input, trial.seed))
    require(sorted(runs[False]) == sorted(runs[True]), "Both methods must get the same runs.")
    require(
        any(trial.finished and trial.solved_by != "logic" for trial in trials),
        "CP-SAT finished no run, so there is nothing to compare. Give it time, and no logic.",
    )
    return "The design is fair. Is the difference larger than the spread between seeds?"
