import subprocess
import sys

import pytest

import sudoku_models as sm
from tests import samples as s


def add(built, constraint):
    if built.backend == "cpsat":
        built.model.add(constraint)
    else:
        built.model += constraint


def snapshot(built):
    return str(built.model.proto if built.backend == "cpsat" else built.model)


def test_solving_leaves_the_model_as_it_was(backend):
    built = sm.build("clueless", backend)
    before = snapshot(built)
    assert [built.solve().solution, built.solve().status] == [s.CLUELESS, "unique"]
    assert snapshot(built) == before
    assert "r1c1" in before


def test_a_users_constraint_binds_and_an_earlier_result_stays(backend):
    built = sm.build(s.SMALL, backend)
    first = built.solve()
    add(built, built.holds("r1c2", 4) == 1)
    second = built.solve()
    assert (second.status, second.solution) == ("none", None)
    assert (first.status, first.solution) == ("unique", s.SMALL_SOLUTION)


def test_givens_and_unknowns_have_expressions_too(backend):
    built = sm.build(s.SMALL, backend, logic="basic")
    add(built, built.value([1, 1]) + built.value("r1c2") == 3)
    assert built.solve().status == "unique"
    built = sm.build("clueless", backend)
    add(built, built.value("total") >= 10)
    assert built.solve().status == "none"


@pytest.mark.parametrize("encoding", ["boolean", "integer"])
def test_a_users_free_variables_do_not_count_as_solutions(encoding):
    built = sm.build(s.SMALL, encoding=encoding)
    for number in range(30):
        built.model.new_bool_var(f"free {number}")
    assert built.solve().status == "unique"


def test_a_users_objective_is_optimised():
    built = sm.build(sm.Puzzle(size=4))
    built.model.maximize(built.value("r1c1") + built.value("r2c2"))
    result = built.solve()
    assert (result.status, result.objective) == ("optimal", 7)


def test_a_rules_name_reaches_the_model_as_text():
    name = 'é "}} \\ \n'
    built = sm.build(sm.Puzzle(size=4, rules=[sm.rules.Cage(cells="r1c1 r2c3", name=name)]))
    assert f"{name} digit 1" in [constraint.name for constraint in built.model.proto.constraints]


def test_labels_and_layers_have_expressions(backend):
    labels = {"digits": ["Ana", "Bo"], "rows": ["Day", "Night"], "columns": ["Mon", "Tue"]}
    layers = {"shade": {"digits": [0, 1], "givens": "00/0."}}
    built = sm.build(sm.Puzzle(size=2, regions="none", labels=labels, layers=layers), backend)
    add(built, built.holds("Night:Mon", "Ana") + built.value("shade.r2c2") == 2)
    result = built.solve()
    assert (result.status, result.solution, result.digits["shade.r2c2"]) == ("unique", "2112", 1)
    with pytest.raises(sm.InputError, match="did you mean 'Ana'"):
        built.holds("r1c1", "Anna")


def test_bad_cells_and_digits_are_named():
    built = sm.build(s.SMALL)
    with pytest.raises(sm.InputError, match="r5c1 is off"):
        built.value("r5c1")
    with pytest.raises(sm.InputError, match="digit 7 is out of range"):
        built.holds("r1c1", 7)


@pytest.mark.mip
@pytest.mark.parametrize("order", ["cpsat mip", "mip cpsat"])
def test_both_solvers_load_in_one_process(order):
    script = (
        "import sys, sudoku_models as sm\n"
        "for backend in sys.argv[2:]:\n"
        "    print(sm.solve(sys.argv[1], backend=backend, logic='none').solution)"
    )
    command = [sys.executable, "-c", script, sm.dump(s.IRREGULAR), *order.split()]
    assert subprocess.check_output(command, text=True).split() == [s.IRREGULAR_SOLUTION] * 2
