"""One contestant on one set of puzzles, in a process of its own. `speed.py` runs this file.

It reads the cases as JSON and prints each one's CPU seconds. A contestant takes a case and returns
its solutions, at most two, as lists of digits. It must work where sudoku_models is not installed.
"""

import json
import os
import re
import resource
import subprocess
import sys
import time
import warnings
from contextlib import suppress
from functools import cache, partial
from importlib import import_module

SYMBOLS = "0123456789ABCDEFGHIJKLMNOP"


def digits_of(text):
    return [0 if symbol == "." else SYMBOLS.index(symbol) for symbol in text]


def ours(case, **options):
    import sudoku_models as sm

    options |= case.get("options", {})
    if "count_to" in case:
        return range(sm.count(case["input"], limit=case["count_to"], **options).count)
    result = sm.solve(case["input"], workers=1, time_limit=case.get("limit"), **options)
    if result.timed_out:
        raise TimeoutError
    return [list(digits.values()) for digits in (result.digits, result.other) if digits]


def without_compiler(work, case):
    """The variable is read on import. The first release had a switch instead."""
    os.environ["SUDOKU_MODELS_INTERPRET"] = "1"
    _switch_off_kernel()
    return work(case)


@cache
def _switch_off_kernel():
    with suppress(ImportError):
        import_module("sudoku_models.kernel").COMPILED = False


def ours_generate(case):
    import ortools.sat.python.cp_model  # noqa: F401 (so that the warm-up loads it)

    import sudoku_models as sm

    # A puzzle that falls short must stop the run rather than count as quick.
    warnings.simplefilter("error", sm.setting.SettingWarning)
    return [sm.generate(case["variant"], seed=case["seed"], time_limit=None, **case["options"])]


def ours_start(case):
    command = [sys.executable, "-P", "-m", "sudoku_models", *case["input"].split()]
    return [subprocess.run(command, check=True, capture_output=True)]


def ours_grade(case):
    import sudoku_models as sm

    assert not sm.grade(case["input"]).timed_out
    return [case["solution"]]


def ours_explain(case):
    import sudoku_models as sm

    explanation = sm.explain(case["input"])
    assert all(step.text for step in explanation.steps)
    return [list(explanation.position.digits.values())]


def textbook_cpsat(case):
    from ortools.sat.python import cp_model

    size, model = case["size"], cp_model.CpModel()
    cells = [model.new_int_var(1, size, f"cell {number}") for number in range(size * size)]
    for cell, digit in zip(cells, digits_of(case["givens"]), strict=True):
        if digit:
            model.add(cell == digit)
    for group in case["distinct"]:
        model.add_all_different(cells[number] for number in group)
    common = model.new_int_var(0, size**3, "total") if case["common"] else None
    for group, total in case["sums"]:
        model.add(sum(cells[number] for number in group) == (common if total is None else total))
    found = []

    class StopAtTwo(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([self.value(cell) for cell in cells])
            if len(found) == 2:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, StopAtTwo())
    return found


def textbook_pulp(case):
    import pulp

    cells, digits = range(case["size"] ** 2), range(1, case["size"] + 1)
    problem = pulp.LpProblem("sudoku")
    x = {(c, d): problem.add_variable(f"x_{c}_{d}", cat="Binary") for c in cells for d in digits}
    for cell, given in zip(cells, digits_of(case["givens"]), strict=True):
        problem += pulp.lpSum(x[cell, digit] for digit in digits) == 1
        if given:
            problem += x[cell, given] == 1
    for house in case["distinct"]:
        for digit in digits:
            problem += pulp.lpSum(x[cell, digit] for cell in house) == 1
    found = []
    while len(found) < 2:
        problem.solve(pulp.HiGHS(msg=False, threads=1))
        if problem.solverModel.getModelStatus().name != "kOptimal":
            break
        chosen = [key for key, variable in x.items() if variable.varValue > 0.5]
        found.append([digit for _, digit in chosen])
        problem += pulp.lpSum(x[key] for key in chosen) <= len(chosen) - 1
    return found


def cpmpy(case):
    import cpmpy as cp

    cells = cp.intvar(1, case["size"], shape=case["size"] ** 2)
    model = cp.Model([cp.AllDifferent(cells[group]) for group in case["distinct"]])
    model += [cells[n] == digit for n, digit in enumerate(digits_of(case["givens"])) if digit]
    common = cp.intvar(0, case["size"] ** 3)
    for group, total in case["sums"]:
        model += cp.sum(cells[group]) == (common if total is None else total)
    found = []
    model.solveAll(
        "ortools",
        display=lambda: found.append(cells.value().tolist()),
        solution_limit=2,
        num_workers=1,
    )
    return found


def _for_pencilmark(case):
    size = case["size"]
    if case["classic"] and size == 9:
        return case["givens"]

    def names(group):
        return [f"r{number // size + 1}c{number % size + 1}" for number in group]

    caged = [group for group, total in case["sums"] if total is not None]
    regions = [group for group in case["distinct"][2 * size :] if group not in caged]
    rules = [{"type": "grid", "origin": "r1c1"}]
    rules += [{"type": "box", "cells": names(group)} for group in regions]
    if case["common"]:
        rules.append({"type": "equal_sum", "segments": [names(g) for g, _ in case["sums"]]})
    else:
        rules += [{"type": "cage", "sum": t, "cells": names(g)} for g, t in case["sums"]]
    return {
        "format": "sudoku-puzzle",
        "format_version": 1,
        "board": {"rows": size, "cols": size},
        "digits": size,
        "givens": digits_of(case["givens"]),
        "rules": rules,
    }


def pencilmark(case):
    import pencilmark

    return [pencilmark.solve(_for_pencilmark(case))]


def pencilmark_explain(case):
    import pencilmark

    card = pencilmark.rate(case["givens"], fields=["steps"], explain="short")
    grid = digits_of(case["givens"])
    for row, column, digit in re.findall(r'"r(\d)c(\d)=(\d)"', json.dumps(card["steps"])):
        grid[(int(row) - 1) * 9 + int(column) - 1] = int(digit)
    return [grid]


@cache
def _hodoku_solver():
    from hodoku.generator.generator import SudokuGenerator

    return SudokuGenerator()


def hodoku_backtracker(case):
    solver = _hodoku_solver()
    solver.solve_string(case["givens"])
    return [solver.get_solution()] * solver.get_solution_count()


def hodoku_explain(case):
    from hodoku import Solver

    return [digits_of(Solver().solve(case["givens"]).solution)]


CONTESTANTS = {
    "solve": ours,
    "count": ours,
    "solve by MIP": partial(ours, backend="mip"),
    "solve, no compiler": partial(without_compiler, ours),
    "generate": ours_generate,
    "generate, no compiler": partial(without_compiler, ours_generate),
    "explain": ours_explain,
    "grade": ours_grade,
    "start": ours_start,
    "textbook CP-SAT": textbook_cpsat,
    "textbook PuLP": textbook_pulp,
    "cpmpy": cpmpy,
    "pencilmark": pencilmark,
    "pencilmark, explain": pencilmark_explain,
    "hodoku-py, C backtracker": hodoku_backtracker,
    "hodoku-py, explain": hodoku_explain,
}


def cpu_seconds():
    """Of this process, and of those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(contestant, case):
    """The CPU seconds that a right answer took, or None for a time-out."""
    started = cpu_seconds()
    try:
        found = contestant(case)
    except TimeoutError:
        return None
    seconds = cpu_seconds() - started
    if case["solutions"] not in (None, len(found)) or (
        case["solution"] and found != [case["solution"]]
    ):
        sys.exit(f"wrong answer for {case['input'][:90]}")
    return seconds


if __name__ == "__main__":
    name, warm_ups, cases = json.load(sys.stdin)
    for case in warm_ups:  # start-up and imports do not count
        timed(CONTESTANTS[name], case)
    print(json.dumps([timed(CONTESTANTS[name], case) for case in cases]))
