"""docs/techniques.md against the ladder, and the ladder against HoDoKu's recorded steps."""

import json
from pathlib import Path

from benchmarks.techniques import judge, technique_of
from sudoku_models.logic.registry import ladder
from tests.logic.strategies.positions import PATTERNS

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "techniques.md").read_text(encoding="utf-8")


def test_the_page_lists_each_technique_with_its_rating():
    for each in ladder():
        assert f"`{each.name}` ({each.rating})" in PAGE


def test_every_recorded_pattern_is_found(corpus):
    patterns = ladder([*PATTERNS, "uniqueness"])
    names = {name for each in patterns for name in (each.name, *each.aliases)}
    lines = (corpus / "techniques" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if technique_of(case) in names]
    assert len(cases) > 450
    assert [case for case in cases if judge(case, "spec", 600) != "found"] == []
