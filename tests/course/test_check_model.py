from itertools import combinations, product

import pytest
from ortools.sat.python import cp_model

import sudoku_models as sm

EMPTY = sm.Puzzle(size=4)
DIGITS = range(1, 5)


def integers(puzzle=EMPTY, skip=(), low=1):
    model = cp_model.CpModel()
    x = {cell: model.new_int_var(low, len(puzzle.grid.digits), "") for cell in puzzle.grid.cells}
    for name, cells in puzzle.grid.groups:
        if name not in skip:
            model.add_all_different(x[cell] for cell in cells)
    return model, x


def binaries(cat="Binary", one_digit_a_cell=True):
    import pulp

    problem = pulp.LpProblem("sudoku")
    keys = product(DIGITS, repeat=3)
    x = {key: problem.add_variable("x_{}_{}_{}".format(*key), 0, 1, cat) for key in keys}
    for r, c in EMPTY.grid.cells if one_digit_a_cell else ():
        problem += pulp.lpSum(x[r, c, d] for d in DIGITS) == 1
    for (_, cells), d in product(EMPTY.grid.groups, DIGITS):
        problem += pulp.lpSum(x[r, c, d] for r, c in cells) == 1
    return problem, x


def test_a_right_model_is_proved_and_left_unchanged():
    model, x = integers()
    model.maximize(x[1, 1])
    before = str(model.proto)
    report = sm.check_model(EMPTY, model, x)
    assert report.proved
    assert "all 288 solutions" in str(report)
    assert report.picture() is None
    assert str(model.proto) == before


@pytest.mark.parametrize("limit", [300, 5])
def test_both_kinds_of_difference_are_found_and_drawn(limit):
    model, x = integers(skip=["box 1", "box 2", "box 3", "box 4"])
    model.add(x[1, 1] < x[4, 4])
    report = sm.check_model(EMPTY, model, x, limit=limit)
    assert (report.sound, report.complete, report.differs) == (False, False, True)
    assert list(report.broken) == EMPTY.broken_by(report.wrongly_allowed) != []
    assert report.wrongly_allowed["r1c1"] < report.wrongly_allowed["r4c4"]
    assert not EMPTY.broken_by(report.wrongly_forbidden)
    assert report.wrongly_forbidden["r1c1"] >= report.wrongly_forbidden["r4c4"]
    assert "forbids this grid" in report._repr_mimebundle_()["image/svg+xml"]


def test_an_implied_rule_may_be_left_out():
    assert sm.check_model(EMPTY, *integers(skip=["box 4"])).proved


def test_one_forbidden_grid_is_found_among_free_auxiliaries():
    model, x = integers()
    for _ in range(20):
        model.new_bool_var("")
    grid = sm.solutions(EMPTY)[200]
    assert sm.check_model(EMPTY, model, x).proved
    model.add_forbidden_assignments(list(x.values()), [grid.at(x)])
    assert sm.check_model(EMPTY, model, x).wrongly_forbidden == grid


def test_a_sample_is_not_called_a_proof():
    report = sm.check_model(EMPTY, *integers(), limit=5)
    assert (report.sound, report.complete, report.proved, report.differs) == (
        True,
        None,
        False,
        False,
    )
    assert "not a proof" in str(report)


@pytest.mark.parametrize("total", [None, 5])
def test_an_unknown_sum_is_searched_exactly(total):
    rule = sm.rules.EqualSums(regions=[["r1c1", "r1c2"], ["r3c1", "r3c2"]], total=total)
    puzzle = sm.Puzzle(size=4, rules=[rule])
    model, x = integers()
    first, second = x[1, 1] + x[1, 2], x[3, 1] + x[3, 2]
    model.add(first >= second)
    assert sm.check_model(puzzle, model, x, limit=1).sound is False
    model.add(first == second)
    assert sm.check_model(puzzle, model, x, limit=1).sound is (total is None)


def test_a_rule_with_other_auxiliary_variables_is_only_sampled():
    puzzle = sm.Puzzle(size=4, rules=[sm.rules.Connected(digits=[1, 2, 3])])
    assert sm.check_model(puzzle, *integers(), limit=1).sound is False
    built = sm.build(puzzle)
    cells = {cell: built.value(cell) for cell in puzzle.grid.cells}
    assert sm.check_model(puzzle, built.model, cells, limit=1).sound is None


def test_a_proof_on_a_puzzle_with_few_solutions_is_said_to_show_little():
    puzzle = sm.load("1.../..2./.3../...4")
    model, x = integers()
    assert "shows little" not in str(sm.check_model(EMPTY, model, x))
    for cell, digit in sm.solve(puzzle).digits.items():
        model.add(x[cell] == digit)
    report = sm.check_model(puzzle, model, x)
    assert report.proved
    assert "matches the spec on this puzzle" in str(report)
    assert "shows little" in str(report)


def test_a_cpmpy_model():
    cpmpy = pytest.importorskip("cpmpy")
    x = cpmpy.intvar(1, 4, shape=(4, 4))
    model = cpmpy.Model([cpmpy.AllDifferent(line) for line in [*x, *x.T]])
    assert sm.check_model(EMPTY, model, x).sound is False
    assert sm.check_model(EMPTY.replace(regions="none"), model, x, limit=600).proved


class NoRise(sm.Rule):
    def constraints(self, grid):
        def step(last, digit):
            return digit if digit < last else None

        yield sm.Automaton.explore([sm.Cell(1, 1), sm.Cell(1, 2)], grid.digits, 9, step, bool)

    def holds(self, digits):
        return digits["r1c1"] > digits["r1c2"]


@pytest.mark.parametrize(
    "rule",
    [
        NoRise(),
        sm.rules.TableRule.where("r1c1 r1c2", lambda a, b: a > b, digits=DIGITS),
        {"type": "linear", "cells": "r1c1 r1c2", "weights": [1, -1], "low": 1},
    ],
)
def test_each_primitive_is_searched_exactly(rule):
    puzzle = sm.Puzzle(size=4, rules=[rule])
    model, x = integers()
    model.add(x[1, 1] >= x[1, 2] - 1).only_enforce_if(slip := model.new_bool_var(""))
    model.add(x[1, 1] > x[1, 2]).only_enforce_if(~slip)
    assert sm.check_model(puzzle, model, x, limit=1).sound is False
    model.add(slip == 0)
    assert sm.check_model(puzzle, model, x, limit=1).sound is True


@pytest.mark.parametrize("limit", [300, 1])
def test_forgotten_givens(limit):
    report = sm.check_model("1.../..../..../....", *integers(), limit=limit)
    assert report.broken == ("given r1c1=1",)
    assert report.picture()


def test_a_digit_out_of_range():
    report = sm.check_model(EMPTY, *integers(low=0))
    assert (report.sound, report.complete) == (False, True)
    assert report.broken[0].endswith("holds 0")
    assert "holds 0" in report.picture().summary


def test_no_time_gives_no_verdict():
    report = sm.check_model(EMPTY, *integers(), time_limit=0)
    assert (report.sound, report.complete) == (None, None)
    assert (report.status, report.timed_out) == ("timeout", True)


def test_a_puzzle_with_no_solution():
    model, x = integers()
    assert sm.check_model("11../..../..../....", model, x).sound is False
    model.add(x[1, 1] == x[1, 2])
    assert sm.check_model("11../..../..../....", model, x).proved


def test_a_puzzle_with_layers_is_judged_by_its_cells():
    layers = {"other": {"lines": True, "counts": False}}
    rule = {"type": "all-different", "cells": ["r1c1", "other.r1c1"]}
    given = {"type": "linear", "cells": ["other.r1c1"], "total": 2}
    puzzle = sm.Puzzle(size=4, layers=layers, rules=[rule, given])
    model, x = integers()
    assert sm.check_model(puzzle, model, x).wrongly_allowed["r1c1"] == 2
    assert sm.check_model(puzzle, model, x).picture()
    model.add(x[1, 1] != 2)
    assert sm.check_model(puzzle, model, x).proved


def test_ways_of_keeping_variables():
    puzzle = EMPTY.with_givens({"r1c2": 3})
    built = sm.build(puzzle)
    shapes = [
        {str(cell): built.value(cell) for cell in puzzle.grid.cells},
        {(r - 1, c - 1): built.value((r, c)) for r, c in puzzle.grid.cells},
        {cell: built.value(cell) for cell in puzzle.grid.cells} | {(1, 2): 3},
        [[[built.holds((r, c), d) for d in DIGITS] for c in DIGITS] for r in DIGITS],
        {(cell, d): built.holds(cell, d) for cell in puzzle.grid.cells for d in DIGITS},
    ]
    for cells in shapes:
        assert sm.check_model(puzzle, built.model, cells).proved


def test_bad_input_is_named():
    model, x = integers()
    cases = [
        ("text", x, "expected a CpModel"),
        (model, list(x.values()), "expected variables by"),
        (model, x | {(5, 1): 1}, "r5c1 is off"),
        (model, dict(list(x.items())[1:]), "no variable for r1c1"),
        (model, x | {(2, 2): None}, "r2c2: expected a variable"),
        (model, integers()[1], "another model"),
    ]
    for given, cells, message in cases:
        with pytest.raises(sm.InputError, match=message):
            sm.check_model(EMPTY, given, cells)


@pytest.mark.mip
class TestPulp:
    def test_binaries(self):
        problem, x = binaries()
        before = str(problem)
        assert sm.check_model(EMPTY, problem, x).proved
        assert str(problem) == before
        problem += 0.5 * x[1, 1, 1] + 0.5 * x[4, 4, 1] <= 0.75
        grid = sm.check_model(EMPTY, problem, x).wrongly_forbidden
        assert grid["r1c1"] == grid["r4c4"] == 1

    def test_cells_with_several_digits(self):
        report = sm.check_model(EMPTY, *binaries(one_digit_a_cell=False))
        assert (report.sound, report.complete) == (False, True)
        assert any("no digit" in fault for fault in report.broken)

    @pytest.mark.parametrize(("big", "right"), [(4, True), (3, False)])
    def test_integers_with_a_big_m(self, big, right):
        import pulp

        problem = pulp.LpProblem("big_m")
        v = {cell: problem.add_variable(str(cell), 1, 4, "Integer") for cell in EMPTY.grid.cells}
        pairs = {pair for _, cells in EMPTY.grid.groups for pair in combinations(cells, 2)}
        for a, b in sorted(pairs):
            less = problem.add_variable(f"{a}_{b}", cat="Binary")
            problem += v[a] + 1 <= v[b] + big * (1 - less)
            problem += v[b] + 1 <= v[a] + big * less
        assert sm.check_model(EMPTY, problem, v).complete is right

    def test_a_continuous_auxiliary_is_not_taken_for_an_integer(self):
        problem, x = binaries()
        half = problem.add_variable("half")
        problem += 2 * half == x[1, 1, 1]
        puzzle = EMPTY.with_givens(".234/..../..../....")
        report = sm.check_model(puzzle, problem, x)
        assert report.complete is True
        report = sm.check_model(EMPTY, problem, x, limit=3)
        assert (report.sound, report.complete) == (None, None)
        problem += half <= 0.25
        assert sm.check_model(puzzle, problem, x).complete is False

    @pytest.mark.parametrize(("cat", "sound"), [("Binary", True), ("Continuous", False)])
    def test_a_switch_that_can_be_half_on_is_found_out(self, cat, sound):
        problem, x = binaries()
        a, b = (sum(d * x[1, column, d] for d in DIGITS) for column in (1, 2))
        switch = problem.add_variable("switch", 0, 1, cat)
        problem += a - b >= 2 - 10 * switch
        problem += b - a >= 2 - 10 * (1 - switch)
        spec = EMPTY.replace(rules=[sm.rules.Whisper(cells="r1c1 r1c2", gap=2)])
        report = sm.check_model(spec, problem, x)
        assert (report.sound, report.complete) == (sound, True)
        assert sound or abs(report.wrongly_allowed["r1c1"] - report.wrongly_allowed["r1c2"]) == 1

    @pytest.mark.parametrize(
        ("low", "high", "fault"),
        [(1, 2, None), (0, 2, "r1c1 holds 0"), (1, None, "r1c1 holds 3")],
    )
    def test_a_stray_digit_that_needs_a_fraction(self, low, high, fault):
        import pulp

        problem = pulp.LpProblem("halves")
        v = problem.add_variable("v", low, high, "Integer")
        share = problem.add_variable("share", 0, 1)
        problem += 3 * share == v if low == 0 else 3.5 * share == v
        puzzle = sm.Puzzle(size=2, regions="none", lines=False, givens=".1/11")
        report = sm.check_model(puzzle, problem, [[v, 1], [1, 1]])
        assert report.complete
        assert (report.sound, report.broken) == ((False, (fault,)) if fault else (True, ()))

    def test_continuous_cells_are_refused(self):
        with pytest.raises(sm.InputError, match="x_1_1_1 is continuous"):
            sm.check_model(EMPTY, *binaries(cat="Continuous"))
