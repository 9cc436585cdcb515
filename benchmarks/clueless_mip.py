"""Our MIP against the textbook's PuLP model on Clueless, for docs/cp-vs-mip.md.

    python -m benchmarks.clueless_mip

Both run on HiGHS with one thread, and prove the solution unique or find a second. It carries on
from clueless_mip.csv, and rewrites the page's table. The layouts are stored as the ladder's are.
"""

import sys
from dataclasses import replace

import pulp

import sudoku_models as sm
from benchmarks.cp_vs_mip import HERE, rewrite, table, worded
from benchmarks.ladder import layout, typical
from sudoku_models.lab import Comparison, csv_file
from sudoku_models.lab.intervals import ratio

RESULTS = HERE / "clueless_mip.csv"
RUN = {"time_limit": 10, "cpu_limit": True}
NUMBERS = range(11, 21)
CASES = {
    (6, 14): ("`--encoding extended --logic none`", "none"),
    (7, 14): ("`--backend mip`", "basic"),
    (8, 16): ("`--backend mip`", "basic"),
}


def textbook(puzzle: sm.Puzzle) -> tuple[pulp.LpProblem, dict]:
    """A binary for each digit of each cell, and one row for each region, with the total unknown."""
    problem, grid = pulp.LpProblem("textbook"), puzzle.grid
    keys = [(*cell, digit) for cell in grid.cells for digit in grid.digits]
    x = {key: problem.add_variable(f"x{number}", cat="Binary") for number, key in enumerate(keys)}
    total = problem.add_variable("total", 0, len(keys), cat="Integer")
    for cell in grid.cells:
        problem += pulp.lpSum(x[*cell, digit] for digit in grid.digits) == 1
    for line in grid.groups:
        for digit in grid.digits:
            problem += pulp.lpSum(x[*cell, digit] for cell in line.cells) == 1
    for _, cells in puzzle.rules[0].regions:
        problem += pulp.lpSum(d * x[*cell, d] for cell in cells for d in grid.digits) == total
    for cell, digit in puzzle.givens.items():
        problem += x[*cell, digit] == 1
    return problem, x


def race(puzzle: sm.Puzzle, logic: str) -> list[sm.lab.Trial]:
    """With logic, the total is left for it to derive."""
    ours = puzzle if logic == "none" else puzzle.replace_in_rules(total=None)
    (quick,) = sm.compare(ours, encodings="extended", parameters="tuned", logic=logic, **RUN).trials
    (plain,) = sm.compare(puzzle, encodings=[], models={"textbook": textbook}, **RUN).trials
    return [quick, replace(plain, logic=logic)]


def main() -> None:
    if not RESULTS.exists():
        RESULTS.write_text(csv_file.HEADER)
    done, rows = Comparison.read(RESULTS).puzzles, []
    for (size, total), (options, logic) in CASES.items():
        trials = []
        for number in NUMBERS:
            puzzle = layout(size, total, "generated", number)
            trials += done.get(puzzle.name) or race(puzzle, logic)
            if puzzle.name not in done:
                for trial in trials[-2:]:
                    print(trial.puzzle, trial.status, trial.cpu_seconds, file=sys.stderr)
                    csv_file.append(RESULTS, trial)
        if (runs := Comparison(tuple(trials))).disagreements:
            sys.exit(str(runs))
        both = trials[::2], trials[1::2]
        times = [f"{1000 * typical(it):,.0f} ({sum(run.timed_out for run in it)})" for it in both]
        rows.append([f"{size}×{size}", options, *times, worded(ratio(*both))])
    rewrite(mip=table(["size", "options", "ours", "textbook", "ratio"], rows, words=2))


if __name__ == "__main__":
    main()
