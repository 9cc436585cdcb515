"""The experiment of docs/cp-vs-mip.md, whose table and plots it rewrites.

    python -m benchmarks.cp_vs_mip [--csv FILE] [--regenerate]

With --csv it keeps its rows there, and carries on from them. The puzzles are stored beside this
file, since the generator's search for a Clueless layout depends on the machine's speed.
"""

import argparse
import json
import math
import re
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from random import Random

import sudoku_models as sm
from sudoku_models.lab import Comparison, Trial

ROOT = Path(__file__).parent.parent
PUZZLES = ROOT / "benchmarks" / "cp_vs_mip.jsonl"
PAGE = ROOT / "docs" / "cp-vs-mip.md"
SECONDS, EACH = 4, 5
FAMILIES = {
    "classic": ("classic", (6, 9, 12, 16)),
    "irregular": ("irregular-6x6", (6, 7, 9)),
    "Clueless": ("clueless", (5, 6, 7)),
    "killer": ("killer", (4, 6, 9)),
    "costs": (None, (4, 6)),
}


def made(variant: str | None, size: int, seed: int) -> sm.Puzzle:
    """A generated puzzle, or else an empty Sudoku with a cost for each cell and digit."""
    if variant:
        with warnings.catch_warnings(action="ignore"):  # a Clueless layout may keep a given or two
            seconds = 10 if variant == "clueless" else 120
            return sm.generate(variant, size=size, seed=seed, time_limit=seconds)
    random, blank = Random(seed), sm.Puzzle(size=size)
    costs = {cell: [random.randint(1, 99) for _ in range(size)] for cell in blank.grid.cells}
    return blank.replace(objective={"costs": costs})


def regenerate() -> None:
    lines = [
        json.dumps([f"{family} {size} #{seed}", made(variant, size, seed).to_spec()]) + "\n"
        for family, (variant, sizes) in FAMILIES.items()
        for size in sizes
        for seed in range(1, EACH + 1)
    ]
    PUZZLES.write_text("".join(lines))


def only(runs: Comparison, prefix: str) -> Comparison:
    return Comparison(tuple(it for it in runs.trials if it.puzzle.startswith(f"{prefix} ")))


def table(runs: Comparison, puzzles: dict[str, sm.Puzzle]) -> list[str]:
    lines = [f"| puzzles | {' | '.join(runs.methods)} | LP is enough |"]
    lines.append("|---" + "|--:" * (len(runs.methods) + 1) + "|")
    for family, (_, sizes) in FAMILIES.items():
        for size in sizes:
            group = only(runs, f"{family} {size}")
            summary = group.summary()
            cells = [
                entry(row.seconds, row.timeouts, best=row.seconds == summary.seconds.min())
                for row in summary.itertuples()
            ]
            integral = [
                str(sum(sm.relax(puzzles[name], encoding=it).integral for name in group.puzzles))
                for it in ("assignment", "extended")
            ]
            lines.append(
                f"| {family} {size}×{size} | {' | '.join(cells)} | {', '.join(integral)} |"
            )
    return lines


def entry(seconds: float, timeouts: int, *, best: bool) -> str:
    if math.isinf(seconds):
        return f"– ({timeouts})"
    text = f"{1000 * seconds:,.0f}"
    return (f"**{text}**" if best else text) + (f" ({timeouts})" if timeouts else "")


def draw(runs: Comparison) -> None:
    from matplotlib.figure import Figure

    overall = Figure(figsize=(14, 4.4), layout="constrained")
    for kind, ax in zip(("cactus", "profile", "scatter"), overall.subplots(1, 3), strict=True):
        runs.plot(kind, ax=ax)
    growth = Figure(figsize=(14, 3.8), layout="constrained")
    for family, ax in zip(FAMILIES, growth.subplots(1, len(FAMILIES), sharey=True), strict=True):
        only(runs, family).plot("growth", ax=ax)
        ax.set_title(family)
        ax.label_outer()
        ax.get_legend().remove()
    growth.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    for name, figure in (("overall", overall), ("growth", growth)):
        figure.savefig(PAGE.parent / "images" / f"cp-vs-mip-{name}.png", dpi=90)


def report(trial: Trial, _total: int) -> None:
    print(trial.puzzle, trial.encoding, trial.status, trial.seconds, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csv")
    parser.add_argument("--regenerate", action="store_true", help="make the puzzles anew first")
    arguments = parser.parse_args()
    if arguments.regenerate:
        regenerate()
    stored = map(json.loads, PUZZLES.read_text().splitlines())
    puzzles = {name: sm.Puzzle(**keys) for name, keys in stored}
    csv = arguments.csv
    runs = sm.compare(puzzles, time_limit=SECONDS, csv=csv, resume=bool(csv), on_trial=report)
    if runs.disagreements or runs.interrupted or any(trial.error for trial in runs.trials):
        sys.exit(str(runs))
    share = sum(it.cpu_seconds for it in runs.trials) / sum(it.seconds for it in runs.trials)
    runs = Comparison(tuple(replace(it, seconds=it.cpu_seconds) for it in runs.trials))
    first = runs.trials[0]
    about = (
        f"All {len(runs.trials)} runs agree. {first.hardware}; {first.versions}. "
        f"The solvers had a core for {share:.0%} of the time on the clock."
    )
    block = "\n".join(["<!-- measured -->", *table(runs, puzzles), "", about, "<!-- end -->"])
    measured = re.compile("<!-- measured -->.*<!-- end -->", re.DOTALL)
    PAGE.write_text(measured.sub(lambda _: block, PAGE.read_text()))
    draw(runs)
    print(block)


if __name__ == "__main__":
    main()
