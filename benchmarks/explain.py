"""How much of the corpus `explain` finishes, with how many trials and in how many words.

    python -m benchmarks.explain [--every N] [--only human,clueless,named,17-clue,top1465,hardest]

It reads SUDOKU_CORPUS, and exits with status 1 if a step goes against the known solution. Times
are CPU seconds, with every step worded. speed.py races `explain` against other packages.
"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from time import process_time

import sudoku_models as sm

SETS = ("human", "clueless", "named", "17-clue", "top1465", "hardest")


def timed(puzzle: str | sm.Puzzle, solution: str) -> tuple[sm.Explanation, float]:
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
    rows = []
    for line in (folder / "human.tsv").read_text().splitlines()[1::every]:
        entry = by_id[line.split()[0]]
        rows.append(timed(entry["input"], entry["solution"]))
    report("human", rows)


def clueless(count: int) -> None:
    """New 6×6 Clueless puzzles."""
    puzzles = [sm.generate("clueless", size=6, seed=seed) for seed in range(count)]
    report("clueless", [timed(each, sm.solve(each).solution) for each in puzzles])


def report(name: str, rows: list[tuple[sm.Explanation, float]]) -> None:
    """Trials, nets and words are counted in the parts of steps too."""
    seconds = [taken for _, taken in rows]
    steps = [list(with_parts(each.steps)) for each, _ in rows if each.solved]
    trials = [[step.technique for step in own if step.is_trial] for own in steps]
    nets = [[each for each in own if each.endswith("-net")] for own in trials]
    words = [sum(len(step.text.split()) for step in own) for own in steps]
    print(
        f"{name}: {len(steps)} of {len(rows)} explained to the end, {trials.count([])} with no "
        f"trial and {nets.count([])} with no net; {sum(map(len, trials))} trials in all, of which "
        f"{sum(map(len, nets))} are nets; median {median(words):.0f} words; "
        f"median {median(seconds):.3f} s, slowest {max(seconds):.2f} s",
        flush=True,
    )


def finishing(name: str, rows: list[list[str]]) -> None:
    report(name, [timed(*row[:2]) for row in rows])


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
        elif name == "clueless":
            clueless(30 // options.every + 1)
        elif name == "named":
            shipped = ["Clueless", "clueless", sm.solve("clueless").solution]
            for title, *row in [shipped, *rows("named.tsv", "\t")[1:]]:
                if row[1].isdigit():
                    finishing(title, [row])
        else:
            finishing(name, rows(f"{name}.txt")[:: options.every])


if __name__ == "__main__":
    main()
