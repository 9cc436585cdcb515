"""Start-up, memory and parallel speed of the command line, each against a baseline. POSIX only.

It takes its puzzles from the corpus in SUDOKU_CORPUS. See docs/speed.md.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import sudoku_models as sm

CORPUS = Path(os.environ.get("SUDOKU_CORPUS", "corpus"))
SOLVE = ["-m", "sudoku_models", "solve"]


def measured(*arguments):
    """The wall-clock seconds and the peak megabytes of one Python process."""
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, megabytes


def batch(folder, name, size):
    lines = (CORPUS / "classic" / f"{name}.txt").read_text().splitlines(keepends=True)
    path = folder / f"{name}-{size}.txt"
    with path.open("w") as file:
        file.writelines(islice(cycle(lines), size))
    return path


def caged(folder, cages):
    """A 25×25 with overlapping cages of 12 cells, fitted to a grid of which half is given."""
    chance = random.Random(1)
    cells = sm.Puzzle(size=25).grid.cells
    digits = {(r, c): ((r - 1) % 5 * 5 + (r - 1) // 5 + c) % 25 + 1 for r, c in cells}
    rules = []
    for _ in range(cages):
        row, start = chance.randint(1, 25), chance.randint(1, 14)
        group = [(row, column) for column in range(start, start + 12)]
        rules.append(sm.rules.Cage(cells=group, total=sum(digits[cell] for cell in group)))
    givens = {cell: digits[cell] for cell in chance.sample(cells, len(cells) // 2)}
    path = folder / f"cages-{cages}.toml"
    path.write_text(sm.dump(sm.Puzzle(size=25, givens=givens, rules=rules)))
    return path


def report(work, ours, baseline, theirs):
    both = " | ".join(
        f"{label} | {seconds:.2f} s, {megabytes:.0f} MB"
        for label, (seconds, megabytes) in ((work, ours), (baseline, theirs))
    )
    print(f"| {both} | {ours[0] / theirs[0]:.2f} | {ours[1] / theirs[1]:.2f} |", flush=True)


def main():
    print("| work | cost | baseline | cost | time ratio | memory ratio |")
    print("|---|--:|---|--:|--:|--:|")
    importing = "from ortools.sat.python import cp_model"
    one, bare = (
        min(measured(*arguments) for _ in range(7))
        for arguments in ([*SOLVE, "classic"], ["-c", importing])
    )
    report("one easy puzzle", one, "importing `cp_model`", bare)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hard = batch(folder, "top1465", 14_650)
        two, alone = measured(*SOLVE, hard, "--jobs=2"), measured(*SOLVE, hard, "--workers=1")
        report("top1465 ten times, `--jobs 2`", two, "one process", alone)
        many, few = (measured(*SOLVE, caged(folder, cages)) for cages in (500, 50))
        report("25×25, 500 cages of 12 cells", many, "50 cages", few)
        many, few = (measured(*SOLVE, batch(folder, "easy", size)) for size in (10**6, 10**5))
        report("a million easy lines", many, "100,000 lines", few)


if __name__ == "__main__":
    main()
