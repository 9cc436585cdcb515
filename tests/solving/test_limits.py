"""The time limit and the size limits, on a clock that the tests move themselves."""

import json
from itertools import count

import pytest

import sudoku_models as sm
from sudoku_models.cli import runner
from sudoku_models.core import deadline
from sudoku_models.formats import bare
from tests import samples as s
from tests.cli.running import run

TIMED_OUT = {
    sm.solve: lambda result: result.status == "timeout",
    sm.count: lambda outcome: outcome.timed_out,
    sm.check: lambda outcome: outcome.valid is None,
    sm.why: lambda conflict: conflict.timed_out,
    sm.explain: lambda explanation: explanation.timed_out,
    sm.hint: lambda hint: hint.timed_out,
    sm.grade: lambda grade: grade.status == "timeout",
    sm.candidates: lambda found: not found.complete,
    sm.review: lambda review: not review.complete,
    sm.relax: lambda relaxed: relaxed.timed_out,
}


@pytest.mark.parametrize("function", TIMED_OUT, ids=lambda function: function.__name__)
def test_reading_is_charged_to_the_time_limit(monkeypatch, function):
    now, frame = [0], bare.frame

    def slowly(*arguments):
        now[0] += 100
        return frame(*arguments)

    monkeypatch.setattr(deadline, "perf_counter", lambda: now[0])
    monkeypatch.setattr(bare, "frame", slowly)
    assert TIMED_OUT[function](function(s.ROYLE, time_limit=99))
    assert not TIMED_OUT[function](function(s.ROYLE, time_limit=199))


@pytest.mark.parametrize("command", [function.__name__ for function in TIMED_OUT])
def test_a_command_charges_each_puzzle_for_its_own_reading(monkeypatch, capsys, command):
    monkeypatch.setattr(runner, "thread_time", count(step=100).__next__)
    two = "\n".join([s.SMALL.replace("/", "")] * 2)
    assert run(capsys, command, two, "--time-limit", "99").code == 3
    ran = run(capsys, command, two, "--time-limit", "150", "--json")
    assert (ran.code, len(list(map(json.loads, ran.out.splitlines())))) == (0, 2)


def test_nested_rules_count_towards_one_limit():
    group = {"type": "and", "rules": [{"type": "cage", "cells": "r1c1 r1c2"}] * 2600}
    assert len(sm.Puzzle(rules=[group]).rules) == 1
    with pytest.raises(sm.InputError, match="5,202 rules is past the limit of 5,000"):
        sm.Puzzle(rules=[group, group])


def test_an_automaton_too_large_to_unroll_is_refused_by_name():
    cells = sm.Puzzle(size=25).grid.cells[::3]
    rule = {"type": "kenken", "cells": cells, "operation": "*", "total": 735134400}
    with pytest.raises(sm.InputError, match=r"kenken r1c1: over 209 cells .* limit of 1,000,000"):
        sm.solve(sm.Puzzle(size=25, rules=[rule]))
