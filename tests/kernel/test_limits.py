"""What the kernel cannot take goes elsewhere, and nothing that it is given can crash it."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models import kernel
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.engine.tally import Tally
from tests import samples as s
from tests.backends.random_primitives import Raw

_native = pytest.importorskip("sudoku_models.kernel._native")
A, B = sm.Cell(1, 1), sm.Cell(1, 2)


def with_primitives(*primitives):
    return sm.Puzzle(size=4, rules=[Raw(primitives=primitives)])


def ten_times_and_once(values):
    return sm.Linear(((10, A), (1, B), (-1, sm.Unknown("number", values))), 0, 0)


@pytest.mark.parametrize(
    ("primitive", "is_taken", "count"),
    [
        (ten_times_and_once(range(-50, 14)), True, 48),
        (ten_times_and_once(range(-51, 14)), False, 48),
        (sm.Linear(((2**40, A), (-(2**40), B)), low=1), True, 144),
        (sm.Linear(((2**60, A), (-(2**60), B)), low=1), False, 144),
        (sm.Linear(((2**70, A), (-(2**70), B)), low=1), False, 144),
        (sm.Linear(((1, A),), low=-(2**63), high=2**63 - 1), True, 288),
        (sm.Linear((), low=1), True, 0),
        (sm.AllDifferent(()), True, 288),
        (sm.AllDifferent((A, A)), True, 0),
        (sm.Table((), frozenset()), True, 0),
        (sm.Table((), frozenset({()})), True, 288),
        (sm.Automaton((), {}, frozenset({0})), True, 288),
        (sm.Automaton((A,), {}, frozenset({0})), True, 0),
        (sm.Automaton((A, A), {(0, 1): -7, (-7, 1): 10**12}, frozenset({10**12})), True, 72),
    ],
    ids=lambda value: str(value)[:20],
)
def test_edge_cases_are_counted_by_the_kernel_or_by_its_stand_in(primitive, is_taken, count):
    puzzle = with_primitives(primitive)
    assert kernel.takes(puzzle.network()) == is_taken
    assert sm.count(puzzle, backend="search").count == count


def test_an_unknown_with_no_value_leaves_no_solution():
    puzzle = with_primitives(sm.Linear(((1, sm.Unknown("nothing", ())),), low=0))
    assert sm.solve(puzzle).status == "none"


def test_a_network_that_is_too_wide_goes_to_cpsat():
    result = sm.solve(with_primitives(ten_times_and_once(range(100))))
    assert (result.status, result.solved_by) == ("multiple", "cpsat")


def random_flat_network(random):
    def numbers(most=4):
        return [
            random.choice([0, 1, 2, 3] * 9 + [4, 2**31]) for _ in range(random.randint(0, most))
        ]

    def value():
        return random.choice([0, 1, 2, 3] * 9 + [-1, 64, 2**63 - 1, -(2**63)])

    def pairs():
        return [(number, value()) for number in numbers(1)]

    alphabets = [sorted({value() for _ in range(random.randint(0, 5))}) for _ in range(2)]
    flat = _native.Network(alphabets, [0, 0, 0, *numbers(1), 1], random.randint(0, 4), 3)
    flat.share_rows([[value() for _ in numbers(3)] for _ in range(3)])
    flat.share_machine([((value(), value()), value()) for _ in range(9)], [value()])
    terms = [(value(), place, random.choice([None, value()])) for place in numbers()]
    adders = [
        lambda: flat.add_all_different(numbers(), pairs()),
        lambda: flat.add_linear(numbers(7), pairs(), terms, value(), value()),
        lambda: flat.add_table(numbers(), pairs(), random.choice([0, 0, 1])),
        lambda: flat.add_automaton(numbers(), pairs(), random.choice([0, 0, 1])),
    ]
    for add in random.choices(adders, k=2):
        add()
    return flat


def test_malformed_networks_are_refused_or_searched():
    outcomes = set()
    for seed in range(20_000):
        try:
            search = _native.Search(
                _native.Problem(random_flat_network(Random(seed))), [], [], seed, 9, 9
            )
        except (ValueError, IndexError, OverflowError) as error:
            outcomes.add(type(error).__name__)
            continue
        search.advance(10**6)
        assert len(search.take_solutions()) == search.count
        assert search.exhausted or search.count == 9
        outcomes.add("searched")
    assert outcomes == {"searched", "ValueError", "IndexError", "TooWide"}


def test_threads_may_share_a_network():
    puzzles = [sm.load(s.INKALA), sm.load("killer"), sm.load("sandwich")] * 8
    with ThreadPoolExecutor(4) as pool:
        found = [result.solution for result in pool.map(sm.solve, puzzles)]
    assert found == [sm.solve(puzzle).solution for puzzle in puzzles]


def test_another_thread_can_cancel_a_count():
    deadline, tally = Deadline(), Tally(lambda _: True, listed=0)
    walk = kernel.searcher(sm.Puzzle().network()).walk(tally, {}, deadline=deadline)
    next(walk)
    threading.Timer(0.05, deadline.cancel).start()
    with pytest.raises(OutOfTime):
        list(walk)
    assert tally.count > 0
    assert not tally.exhausted


ENDS_WHILE_COUNTING = """
import threading, time
import sudoku_models as sm
from sudoku_models import kernel
from sudoku_models.engine.tally import Tally

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # long enough for the thread to ask for the GIL

walk = kernel.searcher(sm.Puzzle().network()).walk(Tally(bool, listed=0), {})
next(walk)
threading.Thread(target=list, args=[walk], daemon=True).start()
time.sleep(0.05)
sm.held = SlowToGo()
"""


def test_python_can_end_while_a_daemon_thread_is_in_the_kernel():
    ended = subprocess.run([sys.executable, "-c", ENDS_WHILE_COUNTING], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
