"""How many public variant puzzles each back end answers as recorded.

    python -m benchmarks.coverage --backend default --limit 60 --results coverage.jsonl

It reads variants/fpuzzles.jsonl and variants/iss.jsonl under SUDOKU_CORPUS, prints a Markdown
table, and exits with status 1 if any answer is wrong.
"""

import argparse
import json
import os
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from sudoku_models.backends.clock import cpu_time
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.core.errors import InputError, SolverError
from sudoku_models.formats import load
from sudoku_models.solving.options import settings_from
from sudoku_models.solving.query import Query
from sudoku_models.solving.solve import result_of

SETS = ("fpuzzles", "iss")
BACKENDS = ("default", "cpsat", "mip")
OUTCOMES = ("right", "refused", "timed out", "wrong", "disputed", "unrecorded")
DISPUTED = {"iss-0-indexed-sums-and-indexing"}
"""Recorded as unique, but its rules allow more solutions; docs/speed.md gives the case."""

Entry = dict[str, Any]


def recorded_digits(entry: Entry) -> list[int]:
    """Where the corpus has a value over 9, it writes every value as a letter from A = 1."""
    return [int(s) if s.isdigit() else ord(s) - ord("A") + 1 for s in entry["solution"]]


def judge(entry: Entry, backend: str, limit: float) -> tuple[str, str]:
    """One of `OUTCOMES`, and what we answered."""
    settings = settings_from({"workers": 1, "backend": None if backend == "default" else backend})
    try:
        deadline = Deadline(limit, cpu_time)
        query = Query(load(entry["input"]), deadline, settings)
        if (entry["solutions"] or 0) > 1:
            return _judge_count(query, entry["solutions"])
        result = result_of(query)
    except InputError as error:
        return "refused", str(error)
    except SolverError as error:
        return "wrong", str(error)
    status = result.status.value
    if status == "timeout":
        return "timed out", status
    if entry["solutions"] is None and "at_least" not in entry:
        return "timed out" if status == "solved" else "unrecorded", status
    if entry["solutions"] is None:
        expected = {"multiple"} if entry["at_least"] > 1 else {"unique", "multiple", "solved"}
    else:
        expected = {"unique"} if entry["solutions"] else {"none"}
    if entry["id"] in DISPUTED and status == "multiple":
        return "disputed", status
    must_match = entry["solution"] and (status == "unique" or entry["solutions"] == 1)
    if (
        must_match
        and result.digits
        and result.digits.at(query.puzzle.grid.cells) != recorded_digits(entry)
    ):
        return "wrong", f"{status}: {result.solution}"
    if status in expected:
        return "right", status
    return "timed out" if status == "solved" and entry["solutions"] != 0 else "wrong", status


def _judge_count(query: Query, recorded: int) -> tuple[str, str]:
    with suppress(OutOfTime):
        query.ask(recorded + 1, task="count")
    if not query.complete and query.count <= recorded:
        return "timed out", f"at least {query.count}"
    return "right" if query.count == recorded else "wrong", str(query.count)


def still_stands(row: Entry, limit: float) -> bool:
    """Whether a saved result is what a run with this limit would give."""
    return row["limit"] == limit or (row["limit"] < limit and row["outcome"] != "timed out")


def table(rows: list[Entry]) -> str:
    lines = [
        f"| set | back end | puzzles | {' | '.join(OUTCOMES)} |",
        "|---|---|" + "--:|" * (len(OUTCOMES) + 1),
    ]
    for name, backend in dict.fromkeys((row["set"], row["backend"]) for row in rows):
        counts = Counter(r["outcome"] for r in rows if (r["set"], r["backend"]) == (name, backend))
        right = f"{counts['right']} ({counts['right'] / counts.total():.1%})"
        cells = [name, backend, counts.total(), right, *(counts[o] for o in OUTCOMES[1:])]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


def _read(path: Path) -> list[Entry]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=os.environ.get("SUDOKU_CORPUS"))
    parser.add_argument("--set", choices=SETS, action="append", help="default: both")
    parser.add_argument("--backend", choices=BACKENDS, action="append", help="default: all")
    parser.add_argument("--limit", type=float, default=60, help="CPU seconds a puzzle")
    parser.add_argument("--sample", type=int, help="a seeded sample of this many from each set")
    parser.add_argument(
        "--results",
        type=Path,
        help="add each result to this file, and skip those that it already settles",
    )
    options = parser.parse_args()
    if options.corpus is None:
        parser.error("set SUDOKU_CORPUS, or pass --corpus")
    return options


def _run(entry: Entry, name: str, backend: str, options: argparse.Namespace) -> Entry:
    started = time.process_time()
    outcome, answer = judge(entry, backend, options.limit)
    row = {"set": name, "id": entry["id"], "backend": backend, "limit": options.limit}
    row |= {"outcome": outcome, "answer": answer, "cpu": round(time.process_time() - started, 3)}
    if options.results:
        with options.results.open("a", encoding="utf-8") as file:
            print(json.dumps(row), file=file)
    if outcome != "right":
        print(f"{entry['id']}, {backend}: {outcome} ({answer})", file=sys.stderr)
    return row


def main() -> int:
    options = _options()
    earlier = _read(options.results) if options.results and options.results.exists() else []
    saved = {(r["id"], r["backend"]): r for r in earlier if still_stands(r, options.limit)}
    rows = []
    for name in options.set or SETS:
        entries = _read(options.corpus / "variants" / f"{name}.jsonl")
        if options.sample:
            entries = random.Random(0).sample(entries, min(options.sample, len(entries)))
        for backend in options.backend or BACKENDS:
            for entry in entries:
                rows.append(
                    saved.get((entry["id"], backend)) or _run(entry, name, backend, options)
                )
    print(table(rows))
    return int(any(row["outcome"] == "wrong" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
