"""Our speed beside our peers', on the corpus in SUDOKU_CORPUS. See docs/speed.md."""

import argparse
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import sudoku_models as sm
from benchmarks.coverage import DISPUTED

HERE = Path(__file__).parent
CORPUS = Path(os.environ.get("SUDOKU_CORPUS", "corpus"))
VARIANT_LIMIT = 5
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
CLUELESS = "431256 154623 625314 362541 216435 543162"

SOLVERS = ["textbook CP-SAT", "cpmpy", "pencilmark"]
CLASSIC = [*SOLVERS, "hodoku-py, C backtracker"]
EXPLAINERS = ["hodoku-py, explain", "pencilmark, explain"]
# The set, our contestant, its rivals, and how many puzzles a default run takes.
RACES = [
    ("easy", "ours", CLASSIC, 500),
    ("17-clue", "ours", CLASSIC, 500),
    ("top1465", "ours", CLASSIC, 500),
    ("hardest", "ours", CLASSIC, 100),
    ("killers", "ours", SOLVERS, 15),
    ("irregular", "ours", SOLVERS, 100),
    ("jigsaw-layouts", "ours", ["textbook CP-SAT", "cpmpy"], 8),
    ("clueless", "ours", SOLVERS, 8),
    ("16x16", "ours", SOLVERS, 10),
    ("easy", "ours, MIP", ["textbook PuLP"], 100),
    ("17-clue", "ours, MIP", ["textbook PuLP"], 100),
    ("top1465", "ours, MIP", ["textbook PuLP"], 100),
    ("17-clue", "ours, explain", EXPLAINERS, 100),
    ("top1465", "ours, explain", EXPLAINERS, 15),
    ("variants", "ours", ["integer, no logic"], 70),
]


def case(text, solution=None, solutions=1):
    """A puzzle as our input, and as the plain lists from which a peer builds its model."""
    puzzle = sm.load(text)
    index, network = puzzle.grid.index, puzzle.network()
    lines = sorted(network.constraints, key=lambda c: not c.label.startswith(("row", "column")))
    sums = [each for each in lines if isinstance(each, sm.Linear)]

    def numbers(constraint):
        return [index[cell] for cell in constraint.scope if cell in index]

    return {
        "input": text,
        "size": puzzle.grid.rows,
        "classic": not puzzle.rules and isinstance(puzzle.grid.layout, tuple),
        "givens": str(puzzle.givens),
        "distinct": [numbers(each) for each in lines if isinstance(each, sm.AllDifferent)],
        "sums": [(numbers(each), None if network.unknowns else each.low) for each in sums],
        "common": bool(network.unknowns),
        "solution": solution and [int(symbol, 36) for symbol in solution],
        "solutions": min(solutions, 2),
    }


def records(name):
    lines = (CORPUS / "variants" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def spread(items, count):
    """An even sample, or everything for a count of None."""
    if count is None or count >= len(items):
        return items
    return [items[number * len(items) // count] for number in range(count)]


@cache
def cases(name, count):
    if name == "killers":
        rows = spread([row for row in records("iss") if "tarek-killer" in row["id"]], count)
        return [case(row["input"], row["solution"]) for row in rows]
    if name == "irregular":
        rows = records("irregular6")
        specs = [sm.Puzzle(size=6, regions=r["regions"], givens=r["givens"]) for r in rows]
        return [case(sm.dump(p), r["solution"]) for p, r in zip(specs, rows, strict=True)]
    if name == "jigsaw-layouts":
        rows = [row for row in records("iss") if "valid-jigsaw" in row["id"]]
        counts = ((row["input"], row.get("at_least", 0)) for row in spread(rows, count))
        return [case(text, solutions=solutions) for text, solutions in counts]
    if name == "clueless":
        return list(clueless_orientations())
    if name == "variants":
        return spread(list(other_variants()), count)
    lines = (CORPUS / "classic" / f"{name}.txt").read_text().splitlines()
    return [case(*line.split()) for line in spread(lines, count)]


def clueless_orientations():
    """Turned and mirrored, so that no run can reuse the one before."""
    spec = sm.dump(sm.load("clueless"))
    before, layout, after = spec.split('"""')
    pictures = [layout.split(), CLUELESS.split()]
    for turn in range(8):
        layout, solution = pictures
        yield case('"""'.join([before, "\n".join(layout), after]), "".join(solution))
        pictures = [
            rows[::-1] if turn % 2 else list(map("".join, zip(*rows, strict=True)))
            for rows in pictures
        ]


def other_variants():
    """Only our own contestants take these, and each of their answers is checked by the rules."""
    for row in records("iss") + records("fpuzzles"):
        known = row["solutions"] if row["solutions"] is not None else row.get("at_least")
        undecided = known is None or (row["solutions"] is None and known < 2)
        if undecided or "tarek-killer" in row["id"] or row["id"] in DISPUTED:
            continue
        try:
            sm.load(row["input"])
        except sm.InputError:
            continue
        expected = {"solution": None, "solutions": min(known, 2)}
        yield {"id": row["id"], "input": row["input"], "limit": VARIANT_LIMIT, **expected}


def warm_ups(contestant, puzzles):
    """Puzzles that make a contestant import all that it will need."""
    if "explain" in contestant:
        return puzzles[:1]
    if puzzles[0].get("classic"):
        return [case(INKALA)]
    return [case(INKALA), case(sm.dump(sm.load("killer")))]


def race(contestant, puzzles, peers):
    """Each puzzle's CPU seconds, or None where the contestant could not run."""
    is_peer = contestant.startswith(("cpmpy", "pencilmark", "hodoku"))
    if is_peer and not peers:
        return None
    ran = subprocess.run(
        [peers if is_peer else sys.executable, HERE / "contestants.py"],
        input=json.dumps([contestant, warm_ups(contestant, puzzles), puzzles]),
        capture_output=True,
        text=True,
    )
    if ran.returncode:
        print(f"{contestant}: {ran.stderr.strip().splitlines()[-1]}", file=sys.stderr)
        return None
    return json.loads(ran.stdout.splitlines()[-1])


def describe_variants(puzzles, our_seconds, their_seconds):
    """A time-out counts as the limit, which understates the gap."""
    both = zip(puzzles, our_seconds, their_seconds, strict=True)
    ratios = {
        puzzle["id"]: (theirs or VARIANT_LIMIT) / (ours or VARIANT_LIMIT)
        for puzzle, ours, theirs in both
    }
    slower = [f"{name} {ratio:.2f}×" for name, ratio in ratios.items() if ratio < 0.5]
    return (
        f"{geometric_mean(ratios.values()):.1f}× in geometric mean; {our_seconds.count(None)} "
        f"time-outs against {their_seconds.count(None)}; "
        f"over 2× slower: {', '.join(slower) or 'none'}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="a Python that has cpmpy, pencilmark and hodoku-py")
    parser.add_argument("--all", action="store_true", help="whole sets rather than samples")
    parser.add_argument("--only", nargs="+", help="some sets, such as: easy killers")
    parser.add_argument("--mode", help="one of our contestants, such as 'ours, MIP'")
    options = parser.parse_args()
    print("| set | puzzles | ours | ms a puzzle | against | ms a puzzle | we are faster by |")
    print("|---|--:|---|--:|---|--:|--:|")
    for name, contestant, rivals, count in RACES:
        if name not in (options.only or [name]) or options.mode not in (None, contestant):
            continue
        puzzles = cases(name, None if options.all else count)
        ours = race(contestant, puzzles, options.peers) or sys.exit("our own run failed")
        mean = sum(seconds or VARIANT_LIMIT for seconds in ours) / len(ours)
        mode = contestant.removeprefix("ours").strip(", ") or "solve"
        for rival in rivals:
            if theirs := race(rival, puzzles, options.peers):
                their_mean = sum(seconds or VARIANT_LIMIT for seconds in theirs) / len(theirs)
                ratio = f"{their_mean / mean:.2f}×"
                if name == "variants":
                    ratio = describe_variants(puzzles, ours, theirs)
                times = f"{1e3 * mean:.2f} | {rival} | {1e3 * their_mean:.2f}"
                print(f"| {name} | {len(puzzles)} | {mode} | {times} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
