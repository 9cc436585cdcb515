"""How much of the corpus `explain` finishes, and how well `grade` follows Sudoku Explainer.

    python -m benchmarks.explain [--every N] [--only human,ratings,named,17-clue,top1465,hardest]

It reads SUDOKU_CORPUS, and exits with status 1 if a step goes against the known solution. Times
are CPU seconds, with every step worded. speed.py races `explain` against other packages.
"""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import correlation, median
from time import process_time

import pandas as pd

import sudoku_models as sm

SETS = ("human", "ratings", "named", "17-clue", "top1465", "hardest")


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, with ties given their mean rank."""
    return correlation(list(pd.Series(first).rank()), list(pd.Series(second).rank()))


def timed(puzzle: str, solution: str) -> tuple[sm.Explanation, float]:
    started = process_time()
    explanation = sm.explain(puzzle)
    seconds = process_time() - started
    true = set(zip(explanation.puzzle.grid.cells, map(int, solution), strict=True))
    for step in explanation.steps:
        if not true.issuperset(step.placements) or not true.isdisjoint(step.eliminations):
            sys.exit(f"a step for {puzzle} goes against its solution: {step}")
    return explanation, seconds


def with_parts(steps: Iterable[sm.Step]) -> Iterator[sm.Step]:
    for step in steps:
        yield step
        yield from with_parts(step.parts)


def human(folder: Path, every: int) -> None:
    """Variants that people set for people."""
    lines = (folder / "fpuzzles.jsonl").read_text(encoding="utf-8").splitlines()
    by_id = {entry["id"]: entry for entry in map(json.loads, lines)}
    rows, levels = [], Counter[str | None]()
    for line in (folder / "human.tsv").read_text().splitlines()[1::every]:
        name, kind = line.split()
        explanation, seconds = timed(by_id[name]["input"], by_id[name]["solution"])
        nets = sum("net" in step.technique for step in explanation.steps)
        longest = max(len(step.text) for step in with_parts(explanation.steps))
        rows.append((kind, explanation.solved, nets, seconds, len(explanation.steps), longest))
        if kind == "daily":
            levels[sm.grade(explanation.puzzle).level] += 1
    table = pd.DataFrame(rows, columns=["kind", "solved", "nets", "seconds", "steps", "longest"])
    no_net = table[table.solved & (table.nets == 0)]
    print(
        f"human: {len(no_net)} of {len(table)} finished with no net, "
        f"{(no_net.kind == 'daily').sum()} of them dailies; {table.nets.sum()} nets in all; "
        f"{(table.solved & (table.seconds < 10)).sum()} finished in 10 s each, "
        f"median {table.seconds.median():.2f} s, slowest {table.seconds.max():.1f} s; "
        f"median {table.steps.median():.0f} steps; longest sentence {table.longest.max()}; "
        f"dailies graded {dict(levels)}",
        flush=True,
    )


def finishing(name: str, rows: list[list[str]]) -> None:
    solved, seconds = [], []
    for row in rows:
        explanation, taken = timed(*row[:2])
        solved.append(explanation.solved)
        seconds.append(taken)
    print(
        f"{name}: {sum(solved)} of {len(rows)} explained to the end, "
        f"median {median(seconds):.3f} s, slowest {max(seconds):.2f} s",
        flush=True,
    )


def ratings(rows: list[list[str]]) -> None:
    pairs = [(sm.grade(puzzle).rating, float(theirs)) for puzzle, _, theirs in rows]
    for name, part in (("all", pairs), ("tuned on", pairs[::2]), ("held out", pairs[1::2])):
        ours, theirs = zip(*part, strict=True)
        print(
            f"ratings, {name}: rank correlation {rank_correlation(ours, theirs):.3f}, "
            f"{sum(a == b for a, b in part)} of {len(part)} equal",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--every", type=int, default=1, help="take each Nth line of the long lists")
    parser.add_argument("--only", default=",".join(SETS), help="the sets to run")
    options = parser.parse_args()
    corpus = Path(os.environ.get("SUDOKU_CORPUS", "corpus"))

    def rows(file: str, separator: str | None = None) -> list[list[str]]:
        return [
            line.split(separator) for line in (corpus / "classic" / file).read_text().splitlines()
        ]

    sm.explain("classic")  # loading the strategies is no part of any one puzzle's time
    for name in options.only.split(","):
        if name == "human":
            human(corpus / "variants", options.every)
        elif name == "ratings":
            ratings(rows("rated.tsv")[1:])
        elif name == "named":
            clueless = ["Clueless", "clueless", sm.solve("clueless").solution]
            for title, *row in [clueless, *rows("named.tsv", "\t")[1:]]:
                if row[1].isdigit():
                    finishing(title, [row])
        else:
            finishing(name, rows(f"{name}.txt")[:: options.every])


if __name__ == "__main__":
    main()
