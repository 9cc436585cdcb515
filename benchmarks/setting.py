"""How long making a puzzle takes, in CPU seconds on one core. See docs/making-puzzles.md.

    python -m benchmarks.setting
    python -m benchmarks.setting --clueless 8 --limit 300

Each figure stands beside a baseline from the same run: the obvious loop over `solve`.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import sudoku_models as sm

# The variant, the options, how many puzzles to make, and the target in seconds.
WORK = {
    "minimal classic": ("classic", {"minimal": True}, 30, 0.2),
    "6×6 irregular, new regions": ("irregular-6x6", {"minimal": True}, 30, 0.2),
    "9×9 killer, no givens": ("killer", {}, 10, 20),
    "6×6 Clueless, no givens": ("clueless", {}, 10, 30),
}
DRAFTS = 5
BASELINE_PUZZLES = 5


def timed(work: Callable[[], object]) -> tuple[float, object]:
    started = time.process_time()
    outcome = work()
    return time.process_time() - started, outcome


def thinned_by_solving(puzzle: sm.Puzzle) -> sm.Puzzle:
    """The baseline generator: from a full grid, one `solve` for each given taken away."""
    givens = dict(sm.solve(puzzle, workers=1).digits)
    for cell in Random(0).sample(list(givens), len(givens)):
        rest = {other: digit for other, digit in givens.items() if other != cell}
        if sm.solve(puzzle.with_givens(rest), workers=1).status == "unique":
            givens = rest
    return puzzle.with_givens(givens)


def candidates_by_solving(puzzle: sm.Puzzle) -> dict[sm.Cell, tuple[int, ...]]:
    """The baseline for true candidates: one `solve` for each."""

    def possible(cell: sm.Cell, digit: int) -> bool:
        if cell in puzzle.givens:
            return puzzle.givens[cell] == digit
        trial = puzzle.with_givens({**puzzle.givens, cell: digit})
        return sm.solve(trial, first=True, workers=1).digits is not None

    grid = puzzle.grid
    return {cell: tuple(filter(partial(possible, cell), grid.digits)) for cell in grid.cells}


def drafts() -> list[sm.Puzzle]:
    """Classics that have lost one given, and have from 200 to 900 solutions."""
    found = []
    for puzzle in sm.generate_all("classic", 1000, seed=2):
        draft = puzzle.with_givens(dict(list(puzzle.givens.items())[1:]))
        if 200 <= sm.count(draft, limit=901).count <= 900:
            found.append(draft)
        if len(found) == DRAFTS:
            break
    return found


def row(name: str, seconds: list[float], target: float, baseline: list[float]) -> None:
    ratio = f"{median(baseline) / median(seconds):.0f}×" if baseline else "–"
    figures = f"{len(seconds)} | {median(seconds):.3f} | {max(seconds):.3f} | {target} | {ratio}"
    print(f"| {name} | {figures} |", flush=True)


def table() -> None:
    # A puzzle that falls short must stop the run rather than count as quick.
    warnings.simplefilter("error", sm.setting.SettingWarning)
    sm.solve("classic", logic="none")  # Loading CP-SAT is no part of any figure.
    print("| work | runs | median s | worst s | target s | faster than the baseline |")
    print("|---|---|---|---|---|---|")
    for name, (variant, options, count, target) in WORK.items():
        make = partial(sm.generate, sm.load(variant), seed=1, time_limit=None, **options)
        seconds, puzzles = zip(
            *(timed(partial(make, number=n + 1)) for n in range(count)), strict=True
        )
        with_givens = [puzzle for puzzle in puzzles[:BASELINE_PUZZLES] if puzzle.givens]
        baseline = [timed(partial(thinned_by_solving, puzzle))[0] for puzzle in with_givens]
        row(name, list(seconds), target, baseline)
    ours, baseline = [], []
    for draft in drafts():
        seconds, found = timed(partial(sm.candidates, draft))
        slow, expected = timed(partial(candidates_by_solving, draft))
        if found.digits != expected:
            raise SystemExit(f"the true candidates of {draft.givens} are wrong")
        ours.append(seconds)
        baseline.append(slow)
    row("true candidates, 200 to 900 solutions", ours, 1, baseline)


def large_clueless(size: int, limit: float, seed: int) -> None:
    make = partial(sm.generate, "clueless", size=size, seed=seed, time_limit=limit)
    seconds, puzzle = timed(make)
    print(sm.dump(puzzle))
    print(f"{size}×{size} Clueless with {len(puzzle.givens)} givens in {seconds:.0f} CPU seconds")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clueless", type=int, metavar="SIZE", help="make one large Clueless")
    parser.add_argument("--limit", type=float, default=300, help="its seconds")
    parser.add_argument("--seed", type=int, default=1, help="its seed")
    arguments = parser.parse_args()
    if arguments.clueless:
        large_clueless(arguments.clueless, arguments.limit, arguments.seed)
    else:
        table()
