"""Our speed beside our peers', on the corpus in SUDOKU_CORPUS. See docs/speed.md."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from benchmarks.cases import VARIANT_LIMIT, cases, warm_ups

HERE = Path(__file__).parent
BASELINE = "the baseline"
MODELS = ["textbook CP-SAT", "cpmpy", "pencilmark"]
CLASSIC = ["ISS", *MODELS, "hodoku-py, C backtracker"]
EXPLAINERS = [BASELINE, "hodoku-py, explain", "pencilmark, explain"]
# The set, our work on it, its rivals, and how many puzzles a default run takes.
RACES = [
    ("variants", "solve", ["ISS"], None),
    ("layered", "solve", ["ISS"], None),
    ("clueless", "solve", ["ISS", *MODELS], 8),
    ("irregular", "solve", ["ISS", *MODELS], 100),
    ("17-clue", "solve", CLASSIC, 500),
    ("top1465", "solve", CLASSIC, 500),
    ("hardest", "solve", CLASSIC, 100),
    ("killers", "solve", ["textbook CP-SAT", "cpmpy"], 15),
    ("16x16", "solve", MODELS, 10),
    ("16-clue", "count", ["ISS"], 10),
    ("top1465", "solve by MIP", ["textbook PuLP"], 100),
    ("clueless-7x7", "generate", [BASELINE], 6),
    ("17-clue", "explain", EXPLAINERS, 100),
    ("top1465", "explain", EXPLAINERS, 15),
    ("shipped", "explain", [BASELINE], None),
    ("top1465", "grade", [BASELINE], 15),
    ("shipped", "grade", [BASELINE], None),
    ("commands", "start", [BASELINE], None),
    ("variants", "solve, no compiler", [BASELINE], 40),
    ("irregular-6x6", "generate, no compiler", [BASELINE], 20),
    ("clueless-6x6", "generate, no compiler", [BASELINE], 5),
]
QUICK = 0.01
"""ISS's seconds for a quick puzzle."""
SMALLEST_FAMILY = 3


def is_available(rival, options):
    if rival.startswith(("cpmpy", "pencilmark", "hodoku", "textbook")):
        return options.peers
    return options.iss if rival == "ISS" else options.baseline


def race(contestant, puzzles, options, checkout=HERE.parent):
    """Each puzzle's CPU seconds, with None for a time-out."""
    is_peer = contestant.startswith(("cpmpy", "pencilmark", "hodoku"))
    command = [options.peers if is_peer else sys.executable, HERE / "contestants.py"]
    if contestant == "ISS":
        command = ["node", HERE / "iss.mjs", options.iss]
    environment = os.environ | {"PYTHONPATH": str(Path(checkout).resolve())}
    given = json.dumps([contestant, warm_ups(contestant, puzzles), puzzles])
    ran = subprocess.run(command, input=given, capture_output=True, text=True, env=environment)
    if ran.returncode:
        sys.exit(f"{contestant}: {ran.stderr.strip()[-1000:]}")
    return json.loads(ran.stdout.splitlines()[-1])


def limited(pairs):
    """Our seconds and the rival's, where a time-out counts as the limit."""
    return [[VARIANT_LIMIT if each is None else each for each in pair] for pair in pairs]


def mean_ratio(pairs):
    return geometric_mean([ours / theirs for ours, theirs in limited(pairs)])


def show(name, work, rival, pairs):
    late = ", ".join(str(run.count(None)) for run in zip(*pairs, strict=True))
    ours, theirs = map(sum, zip(*limited(pairs), strict=True))
    times = [f"{1e3 * each / len(pairs):.2f}" for each in (ours, theirs)]
    ratios = [f"{mean_ratio(pairs):.2f}", f"{ours / theirs:.2f}"]
    print(
        f"| {' | '.join([name, str(len(pairs)), work, rival, *times, *ratios, late])} |", flush=True
    )


def show_subsets(puzzles, pairs):
    """The variants that ISS finds quick, and the families of rules on which we do worst."""
    quick = [pair for pair in pairs if pair[1] is not None and pair[1] < QUICK]
    show("variants that take ISS under 10 ms", "solve", "ISS", quick)
    families = defaultdict(list)
    for puzzle, pair in zip(puzzles, pairs, strict=True):
        for rule in puzzle["types"]:
            families[rule].append(pair)
    large = [rule for rule, own in families.items() if len(own) >= SMALLEST_FAMILY]
    for rule in sorted(large, key=lambda rule: -mean_ratio(families[rule]))[:6]:
        show(f"variants with {rule}", "solve", "ISS", families[rule])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iss", help="a checkout of the Interactive Sudoku Solver")
    parser.add_argument("--peers", help="a Python that has cpmpy, pencilmark and hodoku-py")
    parser.add_argument("--baseline", help="a checkout of another release, built in place")
    parser.add_argument("--all", action="store_true", help="whole sets rather than samples")
    parser.add_argument("--only", nargs="+", help="some sets or works, such as: top1465 grade")
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # every contestant inherits this one core
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| set | puzzles | work | against | our ms | its ms | mean | total | time-outs |")
    print("|---|--:|---|---|--:|--:|--:|--:|--:|")
    for name, work, rivals, count in RACES:
        rivals = [each for each in rivals if is_available(each, options)]
        if not rivals or {name, work}.isdisjoint(options.only or [name]):
            continue
        takes_all = options.all and not work.startswith(("count", "generate"))
        puzzles = cases(name, None if takes_all else count)
        ours = race(work, puzzles, options)
        for rival in rivals:
            if rival == BASELINE:
                theirs = race(work, puzzles, options, options.baseline)
            else:
                theirs = race(rival, puzzles, options)
            show(name, work, rival, pairs := list(zip(ours, theirs, strict=True)))
            if (name, rival) == ("variants", "ISS"):
                show_subsets(puzzles, pairs)


if __name__ == "__main__":
    main()
