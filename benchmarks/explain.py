"""How much of the corpus `explain` finishes, and how well `grade` follows Sudoku Explainer.

    python -m benchmarks.explain [--every N] [--only ratings,named,17-clue,top1465,hardest]

It reads SUDOKU_CORPUS, and exits with status 1 if an explanation ends in a wrong grid. Times are
CPU seconds, with every step worded. speed.py races `explain` against other packages.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, median
from time import process_time

import pandas as pd

import sudoku_models as sm

SETS = ("ratings", "named", "17-clue", "top1465", "hardest")


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, with ties given their mean rank."""
    return correlation(list(pd.Series(first).rank()), list(pd.Series(second).rank()))


def timed(puzzle: str, solution: str) -> tuple[bool, float]:
    started = process_time()
    explanation = sm.explain(puzzle)
    seconds = process_time() - started
    if explanation.solved and explanation.solution != solution:
        sys.exit(f"the explanation of {puzzle} ends in a wrong grid")
    return explanation.solved, seconds


def finishing(name: str, rows: list[list[str]]) -> None:
    solved, seconds = zip(*(timed(*row[:2]) for row in rows), strict=True)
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
    classic = Path(os.environ.get("SUDOKU_CORPUS", "corpus")) / "classic"

    def rows(file: str, separator: str | None = None) -> list[list[str]]:
        return [line.split(separator) for line in (classic / file).read_text().splitlines()]

    sm.explain("classic")  # loading the strategies is no part of any one puzzle's time
    for name in options.only.split(","):
        if name == "ratings":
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
