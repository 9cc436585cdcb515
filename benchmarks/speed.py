"""Our speed beside our peers', on the corpus in SUDOKU_CORPUS. See docs/speed.md."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

from benchmarks.cases import VARIANT_LIMIT, cases, warm_ups

HERE = Path(__file__).parent
MODELS = ["textbook CP-SAT", "cpmpy", "pencilmark"]
CLASSIC = ["ISS", *MODELS, "hodoku-py, C backtracker"]
EXPLAINERS = ["hodoku-py, explain", "pencilmark, explain"]
# The set, our contestant, its rivals, and how many puzzles a default run takes.
RACES = [
    ("variants", "ours", ["ISS"], None),
    ("layered", "ours", ["ISS"], None),
    ("17-clue", "ours", CLASSIC, 500),
    ("top1465", "ours", CLASSIC, 500),
    ("hardest", "ours", CLASSIC, 100),
    ("killers", "ours", ["ISS", "textbook CP-SAT", "cpmpy"], 15),
    ("irregular", "ours", ["ISS", *MODELS], 100),
    ("jigsaw-layouts", "ours", ["ISS", "textbook CP-SAT", "cpmpy"], 8),
    ("clueless", "ours", ["ISS", *MODELS], 8),
    ("16x16", "ours", MODELS, 10),
    ("16-clue", "ours", ["ISS"], 10),
    ("17-clue", "ours, no kernel", ["baseline"], 500),
    ("top1465", "ours, no kernel", ["baseline"], 500),
    ("hardest", "ours, no kernel", ["baseline"], 100),
    ("irregular", "ours, no kernel", ["baseline"], 100),
    ("clueless", "ours, no kernel", ["baseline"], 8),
    ("variants", "ours, no kernel", ["baseline"], 70),
    ("top1465", "ours, MIP", ["textbook PuLP"], 100),
    ("17-clue", "ours, explain", EXPLAINERS, 100),
    ("top1465", "ours, explain", EXPLAINERS, 15),
]


def command_of(contestant, options):
    """What runs a contestant, or None if its place was not given."""
    if contestant == "ISS":
        return options.iss and ["node", HERE / "iss.mjs", options.iss]
    python = sys.executable
    if contestant.startswith(("cpmpy", "pencilmark", "hodoku")):
        python = options.peers
    elif contestant == "baseline":
        python = options.baseline
    return python and [python, HERE / "contestants.py"]


def race(contestant, puzzles, options):
    """Each puzzle's CPU seconds, with None for a time-out; or None if it could not run."""
    if not (command := command_of(contestant, options)):
        return None
    given = json.dumps([contestant, warm_ups(contestant, puzzles), puzzles])
    ran = subprocess.run(command, input=given, capture_output=True, text=True)
    if ran.returncode:
        print(f"{contestant}: {ran.stderr.strip()[-300:]}", file=sys.stderr)
        return None
    return json.loads(ran.stdout.splitlines()[-1])


def compared(ours, theirs):
    """The cells of a row from its times on. A time-out counts as the limit."""
    late = f"{ours.count(None)}, {theirs.count(None)}"
    ours, theirs = (
        [VARIANT_LIMIT if each is None else each for each in run] for run in (ours, theirs)
    )
    mean = geometric_mean([own / other for own, other in zip(ours, theirs, strict=True)])
    times = [f"{1e3 * sum(run) / len(run):.2f}" for run in (ours, theirs)]
    return [*times, f"{sum(ours) / sum(theirs):.3f}", f"{mean:.3f}", late]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iss", help="a checkout of the Interactive Sudoku Solver")
    parser.add_argument("--peers", help="a Python that has cpmpy, pencilmark and hodoku-py")
    parser.add_argument("--baseline", help="a Python that has another release of sudoku-models")
    parser.add_argument("--all", action="store_true", help="whole sets rather than samples")
    parser.add_argument("--only", nargs="+", help="some sets, such as: top1465 killers")
    parser.add_argument("--against", nargs="+", help="some rivals, such as: ISS")
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # every contestant inherits this one core
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(
        "| set | puzzles | ours | against | our ms | its ms | total | geometric mean | time-outs |"
    )
    print("|---|--:|---|---|--:|--:|--:|--:|--:|")
    for name, contestant, rivals, count in RACES:
        rivals = [
            each
            for each in rivals
            if each in (options.against or rivals) and command_of(each, options)
        ]
        if name not in (options.only or [name]) or not rivals:
            continue
        puzzles = cases(name, None if options.all and name != "16-clue" else count)
        ours = race(contestant, puzzles, options) or sys.exit("our own run failed")
        mode = contestant.removeprefix("ours").strip(", ") or "solve"
        for rival in rivals:
            if theirs := race(rival, puzzles, options):
                row = [name, str(len(puzzles)), mode, rival, *compared(ours, theirs)]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
