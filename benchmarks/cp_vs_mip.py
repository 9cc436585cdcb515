"""The other families of docs/cp-vs-mip.md, whose tables and plot it rewrites.

    python -m benchmarks.cp_vs_mip [--regenerate]

It carries on from the two CSV files beside it: delete them to start afresh. The Sudokus are stored
too, since a change to the generator would change them.
"""

import argparse
import json
import math
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random

import sudoku_models as sm
from sudoku_models.lab import Comparison, Ratio, Trial

HERE = Path(__file__).parent
PUZZLES = HERE / "cp_vs_mip.jsonl"
PAGE = HERE.parent / "docs" / "cp-vs-mip.md"
FAMILIES = {
    "classic 9×9": ("classic", 9),
    "classic 16×16": ("classic", 16),
    "irregular 9×9": ("irregular-6x6", 9),
    "killer 9×9": ("killer", 9),
    "Clueless 6×6": ("clueless", 6),
    "costs 6×6": (None, 6),
}
TUNING, REPORTED = range(1, 5), range(11, 17)
"""The generator's seeds for the puzzles of each family."""
ORDER, HOLES = 33, (280, 350, 380, 410, 470, 600)
RUN = {"time_limit": 5, "cpu_limit": True}
RACE = {"encodings": ["boolean", "integer", "assignment", "extended", "global", "native"]}
PHASE_RACE = {"encodings": ["boolean", "native"], "first": True}
PAIRS = [("highs extended", "cpsat boolean"), ("highs assignment", "highs extended")]


def made(variant: str | None, size: int, seed: int) -> sm.Puzzle:
    """A generated puzzle, or else an empty Sudoku with a cost for each cell and digit."""
    if variant:
        return sm.generate(variant, size=size, seed=seed)
    random, blank = Random(seed), sm.Puzzle(size=size)
    costs = {cell: [random.randint(1, 99) for _ in range(size)] for cell in blank.grid.cells}
    return blank.replace(objective={"costs": costs})


def regenerate() -> None:
    lines = [
        json.dumps([f"{family} #{seed}", made(*kind, seed).to_spec()], ensure_ascii=False) + "\n"
        for family, kind in FAMILIES.items()
        for seed in (*TUNING, *REPORTED)
    ]
    PUZZLES.write_text("".join(lines), encoding="utf-8")


def stored(seeds: Iterable[int], families: Iterable[str]) -> dict[str, sm.Puzzle]:
    every = dict(map(json.loads, PUZZLES.read_text(encoding="utf-8").splitlines()))
    names = [f"{family} #{seed}" for seed in seeds for family in families]
    return {name: sm.Puzzle(**every[name]) for name in names}


def quasigroups() -> dict[str, sm.Puzzle]:
    return {
        f"{holes} holes #{seed}": sm.generate("latin-square", size=ORDER, holes=holes, seed=seed)
        for seed in REPORTED[:5]
        for holes in HOLES
    }


def raced(name: str, puzzles: dict[str, sm.Puzzle], race: dict) -> Comparison:
    def report(trial: Trial, _total: int) -> None:
        print(trial.puzzle, trial.solver, trial.encoding, trial.status, file=sys.stderr)

    csv = HERE / f"cp_vs_mip_{name}.csv"
    runs = sm.compare(puzzles, **race, **RUN, csv=csv, resume=True, on_trial=report)
    if runs.status not in ("agreed", "timeout"):
        sys.exit(str(runs))
    return runs


def only(runs: Comparison, family: str) -> Comparison:
    return Comparison(tuple(it for it in runs.trials if it.puzzle.startswith(f"{family} #")))


def table(heading: list[str], rows: Iterable[list[str]], words: int = 1) -> list[str]:
    rule = ["---"] * words + ["--:"] * (len(heading) - words)
    return [f"| {' | '.join(row)} |" for row in (heading, rule, *rows)]


def milliseconds(seconds: float, timeouts: int) -> str:
    text = "–" if math.isinf(seconds) else f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}"
    return f"{text} ({timeouts})" if timeouts else text


def medians(groups: dict[str, Comparison]) -> list[str]:
    summaries = [group.summary() for group in groups.values()]
    rows = [
        [method, *(milliseconds(it.seconds[method], it.timeouts[method]) for it in summaries)]
        for method in summaries[0].index
    ]
    return table(["method", *groups], rows)


def worded(ratio: Ratio, *, interval: bool = True) -> str:
    """A bound has a sign. Any other ratio is bold if its interval shows a difference."""
    times, low, high = (f"{float(f'{it:.2g}'):g}" for it in (ratio.times, ratio.low, ratio.high))
    if ratio.bound:
        return {"lower": f"≥{times}", "upper": f"≤{times}", "neither": "?"}[ratio.bound]
    return (f"**{times}**" if ratio.apart else times) + f" ({low}–{high})" * interval


def ratios(groups: dict[str, Comparison]) -> list[str]:
    """Rows that carry on from those of `medians`."""
    rows = [
        [
            f"{one} ÷ {other}",
            *(worded(it.versus(one, other), interval=False) for it in groups.values()),
        ]
        for one, other in PAIRS
    ]
    return table(["", *groups], rows)[2:]


def conditions(runs: Comparison) -> list[str]:
    trials = runs.trials
    cpu, clock = sum(it.cpu_seconds for it in trials), sum(it.seconds for it in trials)
    return [
        f"All {len(trials):,} runs agree. They took {cpu / 60:.0f} CPU minutes, and had a core for "
        f"{cpu / clock:.0%} of the time on the clock.",
        f"{trials[0].hardware}; {trials[0].versions}.",
    ]


def rewrite(**blocks: list[str]) -> None:
    """Put each block's lines between its comments in the page."""
    page = PAGE.read_text(encoding="utf-8")
    for name, lines in blocks.items():
        before, start, rest = page.partition(f"<!-- {name} -->\n")
        page = before + start + "\n".join(lines) + "\n" + rest[rest.index("<!-- end -->") :]
    PAGE.write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--regenerate", action="store_true", help="make the puzzles anew first")
    if parser.parse_args().regenerate:
        regenerate()
    names = [family for family in FAMILIES if not family.startswith("Clueless")]
    runs = raced("main", stored(REPORTED, names), RACE)
    families = {family: only(runs, family) for family in names}
    rewrite(families=medians(families) + ratios(families))
    figure = raced("phase", quasigroups(), PHASE_RACE).plot(x="holes")
    figure.axes[0].set_title(f"Latin squares of order {ORDER} (hollow: did not finish)")
    figure.savefig(PAGE.parent / "images" / "phase-transition.png", dpi=90)


if __name__ == "__main__":
    main()
