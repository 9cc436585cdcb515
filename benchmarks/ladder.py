"""The ladder of models on Clueless, for docs/cp-vs-mip.md.

    python -m benchmarks.ladder run       # carries on from ladder.csv; delete that to start afresh
    python -m benchmarks.ladder report    # turns ladder.csv into the picture and the page's tables

The layouts are stored in ladder.jsonl, since a change to the generator would change them. One that
is missing there is made anew.
"""

import argparse
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from statistics import geometric_mean
from typing import NamedTuple

import sudoku_models as sm
from benchmarks.cp_vs_mip import HERE, PAGE, RUN, conditions, rewrite, table, worded
from sudoku_models.backends import Task, model_class, register_encoding
from sudoku_models.backends.multisets import split_sum
from sudoku_models.lab import Comparison, Trial, csv_file
from sudoku_models.lab.intervals import ratio

LAYOUTS, RESULTS = HERE / "ladder.jsonl", HERE / "ladder.csv"
TOTALS = {6: (9, 14), 7: (14, 28), 8: (12, 16)}
ORIGINS = ("generated", "planted")
RUNGS = {
    "textbook": {},
    "total derived": {},
    "multisets": {},
    "implied sums": {"implied": True},
    "logic first": {"implied": True, "logic": "basic"},
}


class Line(NamedTuple):
    backend: str
    solver: str
    plain: str
    """Its encoding on the first two rungs."""
    with_multisets: str


LINES = {
    "CP-SAT": Line("cpsat", "cpsat", "integer", "boolean"),
    "HiGHS (MIP)": Line("mip", "highs", "assignment", "extended"),
    "Gecode (CP)": Line("minizinc", "gecode", "global", "counts"),
    "CaDiCaL (SAT)": Line("cpmpy", "pindakaas", "direct", "boolean"),
    "Exact (pseudo-Boolean)": Line("cpmpy", "exact", "direct", "boolean"),
    "Pumpkin (clause learning)": Line("cpmpy", "pumpkin", "integer", "boolean"),
}


def with_counts(task: Task) -> Task:
    """Multisets for a solver of integers: each digit's count in a sum, and a table of them."""
    domains, extra = dict(task.domains), list(task.extra)
    for linear in task.constraints:
        split = isinstance(linear, sm.Linear) and split_sum(task, linear)
        if not split or len(split[0]) > 1:
            continue
        (side,), digits = split[0], task.network.grid.digits
        counts = tuple(sm.Unknown(f"{it}s", range(len(side.variables) + 1)) for it in digits)
        for digit, count in zip(digits, counts, strict=True):
            domains[count] = count.values
            extra.append(sm.Linear.equal([sm.Is(it, digit) for it in side.variables], [count]))
        rows = frozenset(tuple(map(multiset.count, digits)) for multiset in side.multisets)
        extra.append(sm.Table(counts, rows))
    return replace(task, domains=domains, extra=tuple(extra))


def register_encodings() -> None:
    class Counts(model_class("minizinc")):
        def __init__(self, task: Task) -> None:
            super().__init__(with_counts(task))

    class Direct(model_class("cpmpy", "boolean")):
        uses_multisets = False

    register_encoding("minizinc", "counts", Counts)
    register_encoding("cpmpy", "direct", Direct)


def group(size: int, total: int, origin: str) -> str:
    return f"{size}×{size} total {total} {origin}"


def layout(size: int, total: int, origin: str, number: int) -> sm.Puzzle:
    """The stored layout, with its total stated."""
    name = f"{group(size, total, origin)} #{number}"
    specs = dict(map(json.loads, LAYOUTS.read_text(encoding="utf-8").splitlines()))
    if name not in specs:
        options = {"planted": True} if origin == "planted" else {}
        made = sm.generate("clueless", size=size, total=total, seed=200 + number, **options)
        specs[name] = made.to_spec()
        with LAYOUTS.open("a", encoding="utf-8") as file:
            print(json.dumps([name, specs[name]], ensure_ascii=False), file=file)
    return sm.Puzzle(**specs[name]).replace_in_rules(total=total).replace(name=name)


def runs_of(trials: Iterable[Trial], line: Line, rung: str, *words: str) -> list[Trial]:
    """The runs of a line's rung on the puzzles whose names have all the words."""
    own = (it for it in trials if (it.solver, it.encoding) == (line.solver, rung))
    return [trial for trial in own if all(word in trial.puzzle for word in words)]


def is_hopeless(trials: list[Trial], line: Line, rung: str, size: int, origin: str) -> bool:
    """Whether the rung finished no layout of the next smaller size."""
    smaller = runs_of(trials, line, rung, f"{size - 1}×", origin)
    return size - 1 in TOTALS and not any(trial.finished for trial in smaller)


def run(count: int) -> None:
    """In ladder.csv, the column `encoding` names the rung."""
    register_encodings()
    if not RESULTS.exists():
        RESULTS.write_text(csv_file.HEADER)
    trials = list(Comparison.read(RESULTS).trials)
    cases = [(size, total) for size, totals in TOTALS.items() for total in totals]
    for number, (size, total), origin in product(range(1, count + 1), cases, ORIGINS):
        stated = layout(size, total, origin, number)
        for line, (step, (rung, switches)) in product(LINES.values(), enumerate(RUNGS.items())):
            is_done = runs_of(trials, line, rung, stated.name)
            if is_done or is_hopeless(trials, line, rung, size, origin):
                continue
            (trial,) = sm.compare(
                stated if step else stated.replace_in_rules(total=None),
                backends=line.backend,
                solvers=line.solver,
                encodings=line.with_multisets if step >= 2 else line.plain,
                symmetry=False,
                **switches,
                **RUN,
            ).trials
            print(trial.puzzle, line.solver, rung, trial.status, trial.cpu_seconds, file=sys.stderr)
            if trial.error:
                sys.exit(trial.error)
            trials.append(replace(trial, encoding=rung))
            csv_file.append(RESULTS, trials[-1])


def typical(trials: list[Trial]) -> float:
    """The geometric mean, in which a time-out counts as the limit."""
    return geometric_mean(min(trial.seconds_to_finish, trial.time_limit) for trial in trials)


def mostly_late(trials: list[Trial]) -> bool:
    return 2 * sum(trial.timed_out for trial in trials) > len(trials)


def gains(trials: list[Trial]) -> list[str]:
    """How many times faster each rung is than the textbook, on the layouts that both ran."""
    rows = []
    for name, line in LINES.items():
        first, *later = (runs_of(trials, line, rung) for rung in RUNGS)
        rows.append([name, *(worded(ratio(first, runs), interval=False) for runs in later)])
    return table(["solver", *list(RUNGS)[1:]], rows)


def bias(trials: list[Trial]) -> list[str]:
    """Milliseconds over all six solvers on the rung of implied sums."""

    def milliseconds(name: str) -> str:
        runs = [it for line in LINES.values() for it in runs_of(trials, line, "implied sums", name)]
        return f"{'≥' * mostly_late(runs)}{1000 * typical(runs):,.0f}"

    cases = [(size, total) for size, totals in TOTALS.items() for total in totals]
    rows = [[it, *(milliseconds(group(*case, it)) for case in cases)] for it in ORIGINS]
    return table(["size, total", *(f"{size}, {total}" for size, total in cases)], rows)


def draw(trials: list[Trial]) -> None:
    from matplotlib.figure import Figure

    colours = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000")
    figure = Figure(figsize=(11, 7), layout="constrained")
    panels = figure.subplots(len(ORIGINS), len(TOTALS), sharex=True, sharey=True)
    for ax, (origin, size) in zip(panels.flat, product(ORIGINS, TOTALS), strict=True):
        for (name, line), colour, marker in zip(LINES.items(), colours, "os^vDP", strict=True):
            rungs = [runs_of(trials, line, rung, f"{size}×", origin) for rung in RUNGS]
            times = [typical(runs) if runs else float("nan") for runs in rungs]
            ax.plot(times, color=colour, marker=marker, label=name)
            for step, runs in enumerate(rungs):
                if not runs:
                    ax.plot(step, 1.5 * RUN["time_limit"], "x", color=colour)
                elif mostly_late(runs):
                    ax.plot(step, times[step], marker, color=colour, mfc="white", markersize=8)
        ax.axhline(RUN["time_limit"], color="grey", linestyle=":")
        totals = " and ".join(map(str, TOTALS[size]))
        ax.set(title=f"{size}×{size}, totals {totals}, {origin}", yscale="log")
        ax.set_xticks(range(len(RUNGS)), [rung.replace(" ", "\n") for rung in RUNGS])
        ax.grid(alpha=0.25)
    figure.supylabel("CPU seconds to solve and prove (geometric mean)")
    note = "Hollow: most runs timed out, so the time is a lower bound. Cross: not run."
    entries = panels[0, 0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=3, title=note, frameon=False)
    figure.savefig(PAGE.parent / "images" / "ladder.png", dpi=90)


def report() -> None:
    runs = Comparison.read(RESULTS)
    if runs.disagreements:
        sys.exit("\n".join(runs.disagreements))
    trials = list(runs.trials)
    rewrite(gains=gains(trials), bias=bias(trials), conditions=conditions(runs))
    draw(trials)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", choices=["run", "report"])
    parser.add_argument("--count", type=int, default=2, help="layouts of each size, total, origin")
    options = parser.parse_args()
    if options.task == "run":
        run(options.count)
    else:
        report()


if __name__ == "__main__":
    main()
