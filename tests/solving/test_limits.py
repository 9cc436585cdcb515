"""The time limit and the size limits, on a clock that the tests move themselves."""

import json
from itertools import count

import pytest

import sudoku_models as sm
from sudoku_models.cli import runner
from sudoku_models.core.deadline import Deadline
from tests import samples as s
from tests.cli.running import run

LIMITED = [sm.solve, sm.count, sm.check, sm.why, sm.explain, sm.hint, sm.grade]
LIMITED += [sm.candidates, sm.review, sm.relax]


@pytest.mark.parametrize("function", LIMITED, ids=lambda function: function.__name__)
@pytest.mark.parametrize(("limit", "is_late"), [(99, True), (101, False)])
def test_reading_is_charged_to_the_time_limit(monkeypatch, function, limit, is_late):
    now, make = [0], sm.Filling.__init__

    def slowly(*arguments, **keys):
        now[0] = 100
        make(*arguments, **keys)

    monkeypatch.setattr(Deadline.__init__, "__defaults__", (None, lambda: now[0]))
    monkeypatch.setattr(sm.Filling, "__init__", slowly)
    report = function(s.ROYLE, time_limit=limit)
    assert (report.timed_out, report.status == "timeout") == (is_late, is_late)


@pytest.mark.parametrize("command", [function.__name__ for function in LIMITED])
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
