"""How many of HoDoKu's regression cases `hint --all --techniques NAME` answers as recorded.

    python -m benchmarks.techniques [--form line] [--only x-wing,skyscraper] [--misses]

It reads techniques/cases.jsonl under SUDOKU_CORPUS, and gives each position as a spec (givens,
entries and pencil marks) or as a 729-character line, which does not say which digits are placed.
A case is found if one step has exactly the recorded result, or if there is no step where none is
recorded. It prints a Markdown table, and exits with status 1 if a step contradicts a solution.
"""

import argparse
import json
import os
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import sudoku_models as sm
from sudoku_models.core.cells import Cell
from sudoku_models.logic.step import Candidate, Step
from sudoku_models.solving.hint import hint

LEFT_OUT = re.compile(
    "franken|mutant|siamese|dual|template|avoidable|death-blossom|multi-colors|als-xy-chain"
)
OUTCOMES = ("found", "missed", "unknown name", "unsound")

Case = dict[str, Any]


def technique_of(case: Case) -> str:
    return str(case["technique"]).lower().replace(" ", "-")


def pencil_marks(case: Case) -> str:
    """The position as nine characters a cell."""
    grid, removed, marks = case["grid"], set(case["removed"]), ""
    for cell, filled in enumerate(grid):
        seen = {grid[other] for other in range(81) if _see_each_other(cell, other)}
        name = f"r{cell // 9 + 1}c{cell % 9 + 1}"
        for digit in "123456789":
            is_open = digit not in seen and f"{name}#{digit}" not in removed
            marks += digit if digit == filled or (filled == "." and is_open) else "."
    return marks


def _see_each_other(one: int, other: int) -> bool:
    (r, c), (s, d) = divmod(one, 9), divmod(other, 9)
    return r == s or c == d or (r // 3, c // 3) == (s // 3, d // 3)


def is_sound(step: Step, solution: str) -> bool:
    true = {Candidate(Cell(n // 9 + 1, n % 9 + 1), int(d)) for n, d in enumerate(solution)}
    return true.issuperset(step.placements) and true.isdisjoint(step.eliminations)


def result_of(step: Step) -> tuple[set[str], set[str]]:
    """A step's placements and eliminations, both written as the corpus does."""
    return {each.removal for each in step.placements}, {each.removal for each in step.eliminations}


def position(case: Case, form: str) -> sm.Puzzle:
    marks = pencil_marks(case)
    if form == "line":
        return sm.load(marks)
    cells = [marks[start : start + 9].replace(".", "") for start in range(0, 729, 9)]
    return sm.Puzzle(size=9, givens=case["givens"], entries=case["grid"], candidates=cells)


def judge(case: Case, form: str, limit: float) -> str:
    """One of `OUTCOMES`."""
    puzzle = position(case, form)
    try:
        steps = hint(puzzle, techniques=[technique_of(case)], all=True, time_limit=limit).steps
    except sm.InputError:
        return "unknown name"
    if not all(is_sound(step, case["solution"]) for step in steps):
        return "unsound"
    recorded = set(case["placements"]), set(case["eliminations"])
    found = not steps if case.get("absent") else recorded in map(result_of, steps)
    return "found" if found else "missed"


def print_table(tallies: dict[str, Counter[str]]) -> None:
    total = sum(tallies.values(), Counter[str]())
    print(f"| technique | cases | {' | '.join(OUTCOMES)} |\n|---|{'--:|' * (len(OUTCOMES) + 1)}")
    for name, tally in (*tallies.items(), ("all", total)):
        print(f"| {name} | {tally.total()} | {' | '.join(str(tally[o]) for o in OUTCOMES)} |")
    print(f"\nFound {total['found']} of {total.total()}: {total['found'] / total.total():.1%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="parts of technique names, with commas between")
    parser.add_argument("--form", choices=("spec", "line"), default="spec")
    parser.add_argument("--misses", action="store_true", help="name each case that is not found")
    parser.add_argument("--limit", type=float, default=60, help="seconds a case")
    options = parser.parse_args()
    if not (corpus := os.environ.get("SUDOKU_CORPUS")):
        parser.error("set SUDOKU_CORPUS to the folder that holds techniques/cases.jsonl")
    lines = Path(corpus, "techniques", "cases.jsonl").read_text(encoding="utf-8").splitlines()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for number, case in enumerate(map(json.loads, lines), 1):
        name = technique_of(case)
        if LEFT_OUT.search(name) or not any(part in name for part in options.only.split(",")):
            continue
        outcome = judge(case, options.form, options.limit)
        tallies[f"{name} (absent)" if case.get("absent") else name][outcome] += 1
        if options.misses and outcome != "found":
            print(f"line {number}: {name} ({case['code']}): {outcome}", file=sys.stderr)
    if not tallies:
        parser.error(f"no technique matches {options.only!r}")
    print_table(tallies)
    return int(any(tally["unsound"] for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
