"""docs/techniques.md against the ladder, and the ladder against HoDoKu's recorded steps."""

import json
import re
import subprocess
import sys
from pathlib import Path

from benchmarks.techniques import judge, technique_of
from sudoku_models.logic.registry import ladder
from tests.logic.strategies.positions import PATTERNS

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "techniques.md").read_text(encoding="utf-8")


def test_the_page_lists_each_technique_with_its_rating_and_names():
    for each in ladder():
        assert f"| `{each.name}` | {each.rating} |" in PAGE
        assert all(f"`{alias}`" in PAGE for alias in each.aliases)


def test_the_page_s_own_strategy_prints_what_it_says():
    code, output = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.S).groups()
    # In a process of its own, since a strategy stays registered.
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == output, run.stderr


def test_every_recorded_pattern_is_found(corpus):
    patterns = ladder([*PATTERNS, "uniqueness"])
    names = {name for each in patterns for name in (each.name, *each.aliases)}
    lines = (corpus / "techniques" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if technique_of(case) in names]
    assert len(cases) > 450
    assert [case for case in cases if judge(case, "spec", 600) != "found"] == []
