"""How well `grade` follows people's times, Sudoku Explainer, and `explain`.

    python -m benchmarks.grading [--every N]

It reads SUDOKU_CORPUS. The formula for effort was chosen on the odd rows of human-times.tsv,
counting from 1 below the header, so the even rows are the test.
"""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

import sudoku_models as sm
from sudoku_models.logic.registry import ladder


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, with ties given their mean rank."""
    return pd.Series(list(first)).rank().corr(pd.Series(list(second)).rank())


def explained_level(puzzle: sm.Puzzle) -> str | None:
    """The level of the hardest step that `explain` tells."""
    ratings = {each.name: each.rating for each in ladder()}
    steps = sm.explain(puzzle).steps
    hardest = max(step.rating or ratings.get(step.technique, 0) for step in steps)
    return sm.Grade(sm.Status.UNIQUE, hardest).level


def main(corpus: Path, every: int) -> None:
    timed = pd.read_table(corpus / "classic/human-times.tsv")
    for name, part in (("tuned on", timed[::2]), ("held out", timed[1::2])):
        grades = list(map(sm.grade, part.puzzle))
        for key in ("effort", "rating"):
            ours = [getattr(each, key) for each in grades]
            print(f"{key} and people's times, {name}: {rank_correlation(ours, part.time):.2f}")
    rated = pd.read_table(corpus / "classic/rated.tsv")[::every]
    ours = [sm.grade(puzzle).rating for puzzle in rated.puzzle]
    print(f"rating and Sudoku Explainer's, of {len(rated)}: {rank_correlation(ours, rated.se):.3f}")
    lines = (corpus / "variants/fpuzzles.jsonl").read_text(encoding="utf-8").splitlines()
    inputs = {entry["id"]: entry["input"] for entry in map(json.loads, lines)}
    names = pd.read_table(corpus / "variants/human.tsv").id[::every]
    puzzles = [sm.load(inputs[name]) for name in names]
    agreed = sum(sm.grade(puzzle).level == explained_level(puzzle) for puzzle in puzzles)
    print(f"human-set variants whose level is their explanation's: {agreed} of {len(puzzles)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--every", type=int, default=1, help="take every Nth of the slower sets")
    main(Path(os.environ["SUDOKU_CORPUS"]), parser.parse_args().every)
