"""The formula rule, against Python's own reading of the same text."""

import random
from importlib.util import find_spec
from itertools import product

import pytest

import sudoku_models as sm
from sudoku_models.core.errors import InputError
from sudoku_models.core.filling import Filling
from sudoku_models.core.marks import Line, Outline
from sudoku_models.core.placement import clue_kinds
from sudoku_models.formats.legend import whole_rules
from sudoku_models.rules import Formula, _formula_lowering, formula
from tests.backends.methods import METHODS, needs_minizinc

needs_pumpkin = pytest.mark.skipif(not find_spec("pumpkin_solver"), reason="no Pumpkin")
FREE = {"lines": False, "regions": "none"}
SIX = "r1c1-r1c3 r2c3-r2c1"


def distinct(*items):
    items = items[0] if len(items) == 1 else items
    return len(set(items)) == len(items)


def in_python(text, digits):
    names = dict(zip("abcdef", digits, strict=False), digits=digits, distinct=distinct)
    try:
        return bool(eval(text, names))
    except (ZeroDivisionError, IndexError):
        return False


def random_number(chance, depth):
    if not depth or chance.random() < 0.15:
        return chance.choice([*"abcdefabcdef", "0", "1", "2", "3", "7", "-2"])
    form = chance.choice(
        [
            *("({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "({} % 3)"),
            *("({} // -2)", "abs({} - {})", "min({}, {})", "max({}, {}, e)", "(-{})", "digits[{}]"),
            *("({} if {test} else {})", "sum(digits)", "max(digits)", "min(digits[1:])", "{test}"),
            *("digits.count({})", "({} or {})", "({} and {})", "len(digits)", "sum(digits[::2])"),
        ]
    )
    parts = [random_number(chance, depth - 1) for _ in range(form.count("{}"))]
    return form.format(*parts, test=random_test(chance, depth - 1) if "test" in form else "")


def random_test(chance, depth):
    if depth and chance.random() < 0.3:
        form = chance.choice(["({} and {})", "({} or {})", "(not {})"])
        return form.format(random_test(chance, depth - 1), random_test(chance, depth - 1))
    form = chance.choice(
        [
            *("({} == {})", "({} != {})", "({} < {})", "({} >= {})", "({} <= {} < {})"),
            *("({} in (1, {}))", "({} not in digits)", "distinct({}, {}, {})"),
            "(({}, b) == (c, {}))",
        ]
    )
    return form.format(*(random_number(chance, depth) for _ in range(3)))


def random_puzzles(seed, count):
    """Formulas on six free cells that some grids obey and some do not, with those that do."""
    chance = random.Random(seed)
    while count:
        text, values = random_test(chance, 2), chance.choice([(0, 1, 2), (1, 2, 4)])
        rows = list(product(values, repeat=6))
        if "digits[7]" in text:
            continue
        if 0 < len(true := {row for row in rows if in_python(text, row)}) < len(rows):
            count -= 1
            rule = Formula(cells=SIX, require=text)
            yield sm.Puzzle(size=[2, 3], digits=values, rules=[rule], **FREE), rows, true


@pytest.fixture(params=["as shipped", "in parts"])
def lowering(request, monkeypatch):
    """Six cells of three digits would all be tables, unless tables are held to a few rows."""
    if request.param == "in parts":
        monkeypatch.setattr(_formula_lowering, "FEW_ROWS", 9)
        monkeypatch.setattr(_formula_lowering, "_FEW_ROWS_FOR_A_PART", 3)
    yield
    formula._template.cache_clear()
    formula._instances.cache_clear()


def test_the_check_reads_a_formula_as_python_does():
    for puzzle, rows, true in random_puzzles(1, 25):
        (rule,) = puzzle.rules
        grids = {row: Filling(puzzle.grid, dict(zip(rule.cells, row, strict=True))) for row in rows}
        assert {row for row in rows if rule.holds(grids[row])} == true, rule.require


@pytest.mark.parametrize(
    "method",
    [
        *METHODS,
        pytest.param({"backend": "search"}, id="search"),
        pytest.param({"backend": "minizinc"}, id="minizinc", marks=needs_minizinc),
        pytest.param({"backend": "cpmpy", "solver": "pumpkin"}, id="cpmpy", marks=needs_pumpkin),
    ],
)
def test_every_back_end_finds_the_grids_that_python_accepts(lowering, method):
    chance, is_quick = random.Random(str(method)), method["backend"] in ("cpsat", "search")
    for puzzle, rows, true in random_puzzles(str(method), 15 if is_quick else 4):
        (rule,) = puzzle.rules
        # The others solve afresh for each solution, so they are left fewer.
        fixed = chance.sample(range(6), 2 if is_quick else 4)
        near = chance.choice(chance.choice([rows, sorted(true)]))
        expected = {row for row in true if all(row[n] == near[n] for n in fixed)}
        puzzle = puzzle.with_givens({rule.cells[n]: near[n] for n in fixed})
        found = sm.solutions(puzzle, **method, logic="none", limit=100)
        assert sorted(tuple(grid.at(rule.cells)) for grid in found) == sorted(expected), rule


@pytest.mark.parametrize(
    ("require", "cells", "kinds"),
    [
        ("a + c == 2 * b", "r1c1-r1c3", [sm.Linear]),
        ("digits.count(1) + digits.count(2) <= 3", "r1c1-r1c9", [sm.Linear]),
        ("sum(digits) == 15 and distinct(digits)", "r1c1-r1c4", [sm.Linear, sm.AllDifferent]),
        ("a != b", "r1c1 r2c4", [sm.AllDifferent]),
        ("abs(a - b) >= 5", "r1c1 r1c2", [sm.Table]),
        ("a * b == c + d", "r1c1-r1c4", [sm.Table]),
    ],
)
def test_a_formula_lowers_to_what_an_expert_would_write(require, cells, kinds):
    rule = Formula(require=require, cells=cells)
    assert list(map(type, rule.constraints(sm.Puzzle().grid))) == kinds


@pytest.mark.parametrize(
    "require",
    [
        "a * b * c * d * e == f * g * h * i * 70",
        "abs(sum(digits[:4]) - sum(digits[5:])) == 3 * e - 1",
        "digits[a - 1] == 9 and max(digits[2:8]) - min(digits[2:8]) == 5",
        "(100000*a + 10000*b + 1000*c + 100*d + 10*e + f) % 77 == 0",
    ],
)
def test_a_wide_formula_is_solved_on_a_whole_row(require):
    puzzle = sm.Puzzle(rules=[Formula(cells="r1c1-r1c9", require=require)])
    digits = sm.solve(puzzle, workers=1).digits.at(puzzle.grid.row(1))
    assert eval(require, dict(zip("abcdefghi", digits, strict=True), digits=digits))


@pytest.mark.parametrize(
    ("keys", "built_in"),
    [
        ({"each": "neighbours", "require": "abs(a - b) != 1"}, {"type": "non-consecutive"}),
        ({"each": "knight", "require": "a != b"}, {"type": "anti-knight"}),
        ({"each": "king", "require": "a != b"}, {"type": "anti-king"}),
        ({"each": "2x2", "require": "distinct(digits)"}, {"type": "anti-king"}),
    ],
)
def test_each_names_the_groups_that_the_built_in_rules_use(keys, built_in):
    grid = {"size": [3, 3], "digits": [1, 2, 3, 4], "givens": "1../.../...", **FREE}
    ours, theirs = ({"type": "formula", **keys}, built_in)
    assert sm.count(sm.Puzzle(**grid, rules=[ours])).count == (
        sm.count(sm.Puzzle(**grid, rules=[theirs])).count
    )


@pytest.mark.parametrize("each", ["row", "column", "region"])
def test_a_group_is_in_reading_order(each):
    rising = Formula(each=each, window=2, require="a < b")
    puzzle = sm.Puzzle(size=2, digits=[1, 2], regions="AB/BA", lines=False, rules=[rising])
    assert sm.solve(puzzle).solution == {"row": "1212", "column": "1122", "region": "1122"}[each]


def test_a_division_by_zero_is_false_unless_it_is_never_reached():
    def solutions(require):
        rule = Formula(require=require)
        puzzle = sm.Puzzle(size=2, digits=[0, 1], givens="../00", rules=[rule], **FREE)
        return {str(grid)[:2] for grid in sm.solutions(puzzle, limit=5)}

    assert solutions("r1c1 // r1c2 == 0") == {"01"}
    assert solutions("not r1c1 // r1c2 == 0") == {"11"}
    assert solutions("r1c2 == 0 or r1c1 // r1c2 == 0") == {"00", "10", "01"}


@pytest.mark.parametrize(
    ("require", "message"),
    [
        ("a ** 2 == b", r"column 3: '\*\*' is not allowed"),
        ("(a + 1) / b == 2", "column 9: '/' is not allowed in a formula; divide with //"),
        ("a = b", "column 3: '=' is not allowed in a formula; write =="),
        ("a ≠ b", "column 3: '≠' is not allowed"),
        ("2a == b", "column 1: '2a' is not allowed"),
        ("a is b", "column 3: 'is' is not allowed"),
        ("a in [1, 2]", r"column 6: '\[1, 2\]' is not allowed"),
        ("a > 1.5", "column 5: '1.5' is not allowed"),
        ("a == True", "column 6: 'True' is not allowed"),
        ("open(a)", "column 1: unknown function 'open'"),
        ("a.real", "column 1: 'a.real' is not allowed"),
        ("sum(d for d in digits)", "column 4: .* is not allowed"),
        ("a + total", "column 5: 'total' is not a cell"),
        ("a +", "column 4: invalid syntax"),
        ("", "column 1"),
        ("a + c", "column 5: c is past the end of a group of 2"),
        ("digits[2]", "the index 2 is past the end"),
        ("digits + 1", "column 1: expected a number"),
        ("a == r9c10", "r9c10 is off the"),
        ("a < 10000000000", "past the limit of 1,000,000,000"),
        ("a + " * 600 + "b", "past the limit of 2,000"),
        ("-" * 1500 + "a", "nested past the limit of 100"),
        ("(0 < " * 20 + "a" + " < 2)" * 20, "past the limit of 10,000 operations"),
    ],
)
def test_what_is_not_in_the_language_is_refused_by_name_and_column(require, message):
    with pytest.raises(InputError, match=message):
        sm.Puzzle(rules=[{"type": "formula", "each": "neighbours", "require": require}])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"require": "a > 1"}, "a needs a group"),
        ({"require": "1 > 0"}, "names no cell"),
        ({"require": "a > 1", "each": "row", "cells": "r1c1"}, "either each or cells"),
        ({"require": "a > 1", "cells": "r1c1", "window": 2}, "no group of 2 cells"),
        ({"require": "r1c1 > 1", "window": 2}, "window needs"),
    ],
)
def test_keys_that_do_not_fit_are_refused(keys, message):
    with pytest.raises(InputError, match=message):
        sm.Puzzle(rules=[Formula(**keys)])


def test_penalty_each_is_paid_for_each_group_that_breaks_it():
    rule = Formula(each="row", require="a > b", penalty_each=2, name="falling")
    puzzle = sm.Puzzle(size=[3, 2], digits=[1, 2], givens="1./1./..", rules=[rule], **FREE)
    result = sm.solve(puzzle)
    assert result.objective == 4
    assert puzzle.breakdown(result.digits) == {"falling": 4}


def test_it_is_drawn_and_stated():
    steps = Formula(cells="r1c1-r1c4", window=3, require="a + c == 2 * b", text="Equal steps.")
    rising = Formula(cells="r2c1-r2c2", require="a < b")
    cage = Formula(cells="r3c1-r3c2", require="sum(digits) == 5")
    puzzle = sm.Puzzle(size=4, rules=[steps, rising, cage])
    drawn = [rule.picture(puzzle.grid)[0] for rule in puzzle.rules]
    assert list(map(type, drawn)) == [Line, Line, Outline]
    assert [line.arrowhead for line in drawn[:2]] == [False, True]
    assert whole_rules(puzzle)[2:] == [
        "Orange lines: Equal steps. These lines start at r1c1.",
        "Orange lines: For the cells of a line: a < b. These lines start at r2c1.",
        "For the cage at r3c1: sum(digits) == 5.",
    ]


def test_steps_and_why_quote_its_text():
    rule = Formula(each="neighbours", require="a + b != 7", text="Neighbours never add up to 7.")
    clash = sm.Puzzle(size=4, givens={"r1c1": 3, "r1c2": 4}, rules=[rule])
    assert "Neighbours never add up to 7" in str(sm.why(clash))
    assert "equal steps" in str(sm.explain("equal-steps"))


def test_a_generator_lays_more_of_the_specs_own():
    line = {"window": 3, "require": "a + c == 2 * b"}
    own = [Formula(cells="r1c1-r1c3", **line), Formula(cells="r2c1-r2c4", **line)]
    (kind,) = clue_kinds(["formula"], own)
    solution = sm.solve(sm.Puzzle(size=4, givens="1234/3412/..../....")).digits
    assert kind.place == "lines"
    assert len(list(kind.true_on(solution.grid.row(1), solution))) == 1
    assert not list(kind.true_on(solution.grid.row(2), solution))


def test_a_pair_that_shares_no_edge_is_laid_again():
    rule = {"type": "formula", "cells": "r2c2 r3c3", "require": "a == b"}
    made = sm.generate(sm.Puzzle(size=6, rules=[rule]), clues="formula", seed=1)
    assert {each.require for each in made.rules} == {"a == b"}


def test_a_split_names_every_house_that_its_cases_use():
    require = "distinct((sum(digits[0::2]) - c) // 2, max(a, 1), max(r2c4, r4c2))"
    rule = {"type": "formula", "cells": "r3c4 r1c2 r1c1", "require": require}
    puzzle = sm.Puzzle(size=4, givens="12...........1..", rules=[rule])
    assert sm.explain(puzzle, verify=True).verified
