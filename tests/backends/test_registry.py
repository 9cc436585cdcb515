"""A user's back end and encoding go wherever ours do."""

from copy import deepcopy
from itertools import product

import pytest

import sudoku_models as sm
from sudoku_models.backends import (
    BACKENDS,
    Model,
    model_class,
    register_backend,
    register_encoding,
)
from tests.samples import SMALL, SMALL_SOLUTION

TINY = sm.Puzzle(size=2, regions="none", givens="1./..")


class Everything(Model):
    """Tries each filling, and knows only all-different."""

    def search(self, found, wanted, run):
        domains = self.task.domains
        for values in product(*domains.values()):
            filling = dict(zip(domains, values, strict=True))
            groups = [[filling[it] for it in each.variables] for each in self.task.constraints]
            if all(len(set(group)) == len(group) for group in groups) and not found(filling):
                return False
        return True

    def text(self, format):
        return f"{len(self.task.constraints)} constraints"


@pytest.fixture(autouse=True)
def registry_restored():
    before = deepcopy(BACKENDS)
    yield
    BACKENDS.clear()
    BACKENDS.update(before)


def test_a_third_back_end():
    register_backend("brute", {"plain": Everything}, title="brute force", formats=["count"])
    result = sm.solve(TINY, backend="brute", logic="none")
    assert (result.solution, result.solved_by) == ("1221", "brute")
    assert "by brute force" in str(result)
    assert sm.export(TINY, format="count") == "5 constraints"
    assert r"\operatorname{alldifferent}" in sm.export(TINY, format="tex", backend="brute")
    with pytest.raises(sm.InputError, match="cannot optimise"):
        sm.solve(sm.Puzzle(size=4, objective={"costs": {"r1c1": [1, 2, 3, 4]}}), backend="brute")
    with pytest.raises(sm.InputError, match="unknown parameter 'depth' for brute"):
        sm.solve(TINY, backend="brute", parameters={"depth": 1})


@pytest.mark.mip
def test_compare_runs_a_back_end_unasked_unless_it_is_optional():
    register_backend("brute", {"plain": Everything})
    runs = sm.compare(TINY, time_limit=60)
    assert list(runs.methods)[5:] == ["brute plain"] and runs.status == "agreed"
    register_backend("brute", {"plain": Everything}, optional=True)
    assert len(sm.compare(TINY).methods) == 5
    assert list(sm.compare(TINY, encodings="plain").methods) == ["brute plain"]


@pytest.mark.mip
def test_an_encoding_that_extends_ours_reaches_workers_and_files():
    class WithCut(model_class("mip", "assignment")):
        def __init__(self, task):
            super().__init__(task)
            self.model += self.value(sm.Cell(1, 2)) >= 1, "my_cut"

    register_encoding("mip", "cut", WithCut)
    assert "my_cut:" in sm.export(SMALL, encoding="cut")
    assert "not how they are encoded" in sm.export(SMALL, encoding="cut", format="tex")
    plain, cut = sm.compare(SMALL, encodings=["assignment", "cut"], jobs=2, time_limit=60).trials
    assert (cut.solution, cut.constraints) == (SMALL_SOLUTION, plain.constraints + 1)


def test_what_is_no_model_is_refused():
    with pytest.raises(sm.InputError, match="subclass of Model"):
        register_encoding("mip", "mine", len)
    with pytest.raises(sm.InputError, match="at least one encoding"):
        register_backend("mine", {})
