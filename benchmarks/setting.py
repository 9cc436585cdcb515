"""How long making a puzzle takes, in CPU seconds on one core. Run N has seed N.

    python -m benchmarks.setting [--only WORDS] [--runs N]

speed.py races the Clueless against another release, with and without a compiler.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

import sudoku_models as sm

DRAFT = [
    {"type": "thermometer", "cells": "r1c1-r1c4-r3c4"},
    {"type": "arrow", "bulb": "r5c5", "cells": "r4c6 r3c7 r2c8"},
    {"type": "whisper", "cells": "r9c1-r9c4-r7c4"},
    {"type": "renban", "cells": "r4c1-r7c1"},
    {"type": "cage", "cells": "r8c8 r8c9 r9c8 r9c9", "total": 11},
    {"type": "ratio", "cells": "r5c5 r5c6"},
]


def generate(variant: str, seed: int, **options: object) -> object:
    return sm.generate(variant, seed=seed, time_limit=None, **options)


# The work for a seed, and how many seeds to run.
WORK: dict[str, tuple[Callable[[int], object], int]] = {
    "minimal classic": (partial(generate, "classic", minimal=True), 30),
    "6×6 irregular, new regions": (partial(generate, "irregular-6x6", minimal=True), 30),
    "9×9 killer, no givens": (partial(generate, "killer"), 10),
    "6×6 Clueless, no givens": (partial(generate, "clueless"), 10),
    "7×7 Clueless, no givens": (partial(generate, "clueless", size=7), 10),
    "8×8 Clueless, no givens": (partial(generate, "clueless", size=8), 5),
    "9×9 Clueless, planted": (partial(generate, "clueless", size=9, planted=True), 10),
    "9×9 with `--clues arrow,kropki`": (partial(generate, "classic", clues="arrow,kropki"), 3),
    "`candidates` of a draft": (lambda _: sm.candidates(sm.Puzzle(rules=DRAFT)), 1),
    "`review` of that draft": (lambda seed: sm.review(sm.Puzzle(rules=DRAFT), seed=seed), 1),
}


def seconds(work: Callable[[int], object], seed: int) -> float:
    started = process_time()
    work(seed)
    return process_time() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="just the rows with this in their name")
    parser.add_argument("--runs", type=int, help="seeds for each row")
    options = parser.parse_args()
    # A puzzle that falls short must stop the run rather than count as quick.
    warnings.simplefilter("error", sm.setting.SettingWarning)
    sm.solve("classic", logic="none")  # Loading CP-SAT is no part of any figure.
    print("| work | runs | median s | worst s |\n|---|--:|--:|--:|")
    for name, (work, runs) in WORK.items():
        if options.only in name:
            times = [seconds(work, seed + 1) for seed in range(options.runs or runs)]
            print(f"| {name} | {len(times)} | {median(times):.2g} | {max(times):.2g} |", flush=True)
