"""The sets of puzzles that speed.py times, from the corpus in SUDOKU_CORPUS."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import sudoku_models as sm
from benchmarks.coverage import DISPUTED

CORPUS = Path(os.environ.get("SUDOKU_CORPUS", "corpus"))
VARIANT_LIMIT = 5
COUNT_TO = 200_000
NEEDS_LAYERS = {"ChaosConstruction", "Var", "Doppelganger"}
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
CLUELESS = "431256 154623 625314 362541 216435 543162"
SHIPPED = ["clueless", "killer", "arrow", "thermometer", "sandwich", "kropki", "irregular-6x6"]
TO_GENERATE = {
    "clueless-7x7": {"variant": "clueless", "options": {"size": 7}},
    "clueless-6x6": {"variant": "clueless", "options": {}},
    "irregular-6x6": {"variant": "irregular-6x6", "options": {"minimal": True}},
}
UNCHECKED = {"solution": None, "solutions": None}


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
        "iss": sm.convert(puzzle, "iss") if "\n" in text else text,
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
    if name in TO_GENERATE:
        return [
            {"input": name, "seed": seed, **TO_GENERATE[name], **UNCHECKED}
            for seed in range(1, count + 1)
        ]
    if name == "shipped":
        return [{"input": each, **UNCHECKED} for each in SHIPPED]
    if name == "commands":
        return [{"input": each, **UNCHECKED} for each in ("--version", "solve classic")] * 5
    if name == "clueless":
        return list(clueless_orientations())
    if name in ("variants", "layered"):
        rows = [row for row in records("iss") if row["id"] not in DISPUTED]
        wanted = [
            row for row in rows if NEEDS_LAYERS.isdisjoint(row["types"]) == (name == "variants")
        ]
        return list(map(variant, spread(wanted, count)))
    if name == "16-clue":
        return [to_count(each["input"]) for each in cases("17-clue", count)]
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


def variant(row):
    """An ISS string. Only ISS and our own contestants take these."""
    known = row["solutions"]
    if known is None and row.get("at_least", 0) > 1:
        known = 2
    expected = {"solution": None, "solutions": known and min(known, 2)}
    return {
        "id": row["id"],
        "types": row["types"],
        "input": row["input"],
        "iss": row["input"],
        "limit": VARIANT_LIMIT,
        **expected,
    }


def to_count(line):
    """A 17-clue classic without its first clue. Both contestants must get our count."""
    first = next(place for place, symbol in enumerate(line) if symbol != ".")
    line = f"{line[:first]}.{line[first + 1 :]}"
    expected = {"solution": None, "solutions": sm.count(line, limit=COUNT_TO).count}
    return {"input": line, "iss": line, "count_to": COUNT_TO, **expected}


@cache
def other_puzzles():
    """Puzzles that are in no timed set: they warm ISS's compiler, and our imports and caches."""
    found = []
    for row in records("fpuzzles"):
        with suppress(sm.InputError):
            text = sm.convert(row["input"], "iss")
            found.append({"input": text, "iss": text, "limit": 0.3, **UNCHECKED})
    return [*found, *cases("easy", 50)]


def warm_ups(contestant, puzzles):
    """Puzzles that make a contestant import all that it will need."""
    if contestant.endswith(("explain", "grade", "start")):
        return puzzles[:1]
    if contestant.startswith("generate"):
        return [puzzles[0] | TO_GENERATE["irregular-6x6"] | {"seed": 0}]
    if contestant.startswith(("solve", "count", "ISS")):
        on_cpsat = case(INKALA) | {"options": {"logic": "none"}}
        return [on_cpsat, *([] if "MIP" in contestant else other_puzzles())]
    if puzzles[0].get("classic"):
        return [case(INKALA)]
    return [case(INKALA), case(sm.dump(sm.load("killer")))]
