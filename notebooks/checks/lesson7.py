"""CP against MIP."""

from ortools.sat.python import cp_model

import sudoku_models as sm

from .judging import require, require_cases


def exercise_1(fair_solver):
    for seed, seconds in [(7, 2.5), (0, 30)]:
        solver = fair_solver(seed, seconds)
        require(isinstance(solver, cp_model.CpSolver), f"Return the CpSolver, not {solver!r}.")
        chosen = solver.parameters
        require(chosen.num_workers == 1, "By default CP-SAT takes every core. Give it one worker.")
        require(chosen.random_seed == seed, f"The seed is {chosen.random_seed}, not {seed}.")
        require(
            chosen.max_time_in_seconds == seconds,
            "The time limit is not set. Look for it in dir(solver.parameters).",
        )
    return "A limit in seconds still depends on the machine, so name yours in a report."


def exercise_2(par2):
    return require_cases(
        par2,
        [
            (([2, 3, 4, 5], 10), 3.5, "With no time-outs it is the mean."),
            (([1, 1, None, None], 10), 10.5, "A time-out counts as twice the limit."),
            (([None], 60), 120, "Use the limit that you are given."),
            (([0.0, 4], 5), 2, "A time of 0 is not a time-out."),
        ],
    )


def exercise_3(profile):
    times = {"cp": [1, 4, None, None, 2], "mip": [3, 2, 5, None, 2]}
    return require_cases(
        profile,
        [
            (({"cp": [1, 4], "mip": [3, 2]}, "cp", 1), 0.5, "Take the best of each instance."),
            (({"cp": [1, 4], "mip": [3, 2]}, "cp", 2), 1, "Exactly tau times the best counts."),
            ((times, "mip", 1), 0.6, "A tie is a win for both, and all five instances count."),
            ((times, "cp", 1000), 0.6, "A time-out is within no factor of the best."),
        ],
    )


def exercise_4(experiment):
    require(isinstance(experiment, sm.lab.Comparison), "Give what sm.compare returns.")

    def values(key):
        return {getattr(trial, key) for trial in experiment.trials}

    require(values("implied") == {False, True}, "Run both with and without implied constraints.")
    require(values("encoding") == {"integer"}, "Use the integer encoding, and no other.")
    require(values("logic") == {"none"}, "Logic would do the solver's work. Turn it off.")
    require(len(values("symmetry")) == 1, "Change one thing at a time: symmetry varies too.")
    require(len(values("input")) >= 3, "Use at least three different puzzles.")
    require(len(values("seed")) >= 2, "One seed cannot tell an effect from luck.")
    require(values("workers") == {1}, "Several workers race each other, which adds noise.")
    require(None not in values("time_limit"), "Set a time limit before you start.")
    require("error" not in values("status"), "Some runs ended in an error. Print the experiment.")
    require(not experiment.disagreements, "The methods disagree, so their times mean nothing.")
    return "The design is fair. Is the difference larger than the spread between seeds?"
