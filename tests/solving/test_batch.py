import os
from itertools import count, islice

import pytest

import sudoku_models as sm
from sudoku_models.solving.batch import run_batch
from tests import samples as s


def squaring(fatal=None, once=None):
    """Work that kills its process on one number: every time, or until the file `once` exists."""

    def work(number):
        if number == fatal and not (once and once.exists()):
            if once:
                once.touch()
            os._exit(1)
        if number == 3:
            raise sm.InputError("no threes")
        return number * number

    return work


def squares(size):
    return [str(n * n) if n != 3 else "no threes" for n in range(size)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_an_endless_input_is_streamed(jobs):
    results = run_batch(squaring(), count(), jobs=jobs)
    assert list(map(str, islice(results, 2000))) == squares(2000)
    results.close()


def test_a_killed_worker_loses_nothing(tmp_path):
    work = squaring(fatal=40, once=tmp_path / "died")
    assert list(map(str, run_batch(work, range(200), jobs=2))) == squares(200)


def test_an_item_that_always_kills_its_worker_is_the_only_loss():
    found = list(map(str, run_batch(squaring(fatal=10), range(30), jobs=2)))
    expected = squares(30)
    expected[10] = "the worker process died on this puzzle"
    assert found == expected


def test_a_users_rule_reaches_the_workers():
    class Low(sm.Rule, type="test-low"):
        cell: sm.OneCell

        def constraints(self, grid):
            yield sm.Linear(((1, self.cell),), high=1)

        def holds(self, digits):
            return digits[self.cell] <= 1

    try:
        puzzle = sm.Puzzle(size=4, givens="..../..2./.3../...4", rules=[Low(cell="r1c1")])
        [result] = run_batch(sm.solve, [puzzle], jobs=2)
    finally:
        del sm.core.rule.RULE_TYPES["test-low"]
    assert result.solution == s.SMALL_SOLUTION


def test_a_dask_cluster_survives_a_killed_worker(scheduler, tmp_path):
    work = squaring(fatal=40, once=tmp_path / "died")
    assert list(map(str, run_batch(work, range(200), scheduler=scheduler))) == squares(200)
    assert (tmp_path / "died").exists()


def test_a_scheduler_that_stops_is_an_error_after_the_answers_so_far():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=1, threads_per_worker=1
    ) as cluster:
        results = run_batch(squaring(), count(), scheduler=cluster.scheduler_address)
        assert next(results) == 0
    with pytest.raises(sm.SolverError, match="scheduler has stopped"):
        list(results)


def test_a_path_stands_for_its_puzzles(tmp_path):
    path = tmp_path / "p.txt"
    path.write_text(f"{s.ROYLE}\n{s.ROYLE[1:]}\n{s.INKALA}\n")
    for source in (path, str(path)):
        first, error, last = run_batch(lambda puzzle: len(puzzle.givens), source)
        assert (first, last) == (17, 21) and "line 2" in str(error)
