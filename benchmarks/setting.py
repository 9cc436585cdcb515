"""How long making a puzzle takes, in CPU seconds on one core. See docs/making-puzzles.md.

    python -m benchmarks.setting
    python -m benchmarks.setting --baseline ../release/.venv/bin/python --also-no-kernel
    python -m benchmarks.setting --only Clueless --runs 3

Each figure comes from a process of its own, and run N has seed N. With no kernel, the 7×7 Clueless
can take minutes a run.
"""

import argparse
import json
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median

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
    "9×9 with `--clues arrow,kropki`": (partial(generate, "classic", clues="arrow,kropki"), 5),
    "`candidates` of a draft": (lambda _: sm.candidates(sm.Puzzle(rules=DRAFT)), 1),
    "`review` of that draft": (lambda seed: sm.review(sm.Puzzle(rules=DRAFT), seed=seed), 1),
}


def measure(name: str, runs: int, *, with_kernel: bool) -> list[float]:
    """The seconds of each run; none where this release lacks an option of the work."""
    if not with_kernel:
        from sudoku_models import kernel

        kernel.COMPILED = False
    # A puzzle that falls short must stop the run rather than count as quick.
    warnings.simplefilter("error", sm.setting.SettingWarning)
    sm.solve("classic", logic="none")  # Loading CP-SAT is no part of any figure.
    seconds = []
    for seed in range(1, runs + 1):
        started = time.process_time()
        try:
            WORK[name][0](seed)
        except sm.InputError as error:
            if "unknown option" not in str(error):
                raise
            return []
        seconds.append(time.process_time() - started)
    return seconds


def measured(python: str, name: str, runs: int, *flags: str) -> list[float]:
    command = [python, "-P", __file__, "--measure", name, "--runs", str(runs), *flags]
    return list(json.loads(subprocess.check_output(command)))


def ratio(ours: list[float], baseline: list[float]) -> str:
    return f"{median(ours) / median(baseline):.2g}" if ours and baseline else "–"


def seconds_shown(runs: list[float]) -> str:
    return f"{median(runs):.3g}" if runs else "–"


def table(arguments: argparse.Namespace) -> None:
    print("| work | runs | median s | worst s | no kernel s | baseline s | ratio | no kernel |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in filter(lambda name: arguments.only in name, WORK):
        runs = arguments.runs or WORK[name][1]
        ours = measured(sys.executable, name, runs)
        slow = (
            measured(sys.executable, name, runs, "--no-kernel") if arguments.also_no_kernel else []
        )
        baseline = measured(arguments.baseline, name, runs) if arguments.baseline else []
        times = [seconds_shown(each) for each in (ours, [max(ours)], slow, baseline)]
        cells = [name, str(runs), *times, ratio(ours, baseline), ratio(slow, baseline)]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", help="a Python that has another release of sudoku-models")
    parser.add_argument("--also-no-kernel", action="store_true", help="time the engine alone too")
    parser.add_argument("--only", default="", help="just the rows with this in their name")
    parser.add_argument("--runs", type=int, help="seeds for each row")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    parser.add_argument("--no-kernel", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(measure(options.measure, options.runs, with_kernel=not options.no_kernel))
    else:
        table(options)
