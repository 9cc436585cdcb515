import signal
import subprocess
import sys

import pytest

import sudoku_models as sm
from sudoku_models import engine

SCRIPT = """
import os, signal, sys, sudoku_models as sm
from sudoku_models.core.puzzle import Puzzle

checking, checks = Puzzle.broken_by, []

def interrupt_at_the_third_grid(puzzle, digits):
    checks.append(digits)
    if len(checks) == 3:
        os.kill(os.getpid(), signal.SIGINT)
    return checking(puzzle, digits)

signal.signal(signal.SIGINT, signal.default_int_handler)
Puzzle.broken_by = interrupt_at_the_third_grid
outcome = sm.count(sm.Puzzle(size=9), backend=sys.argv[1], logic="none")
print(outcome, outcome.interrupted)
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
print(sm.solve("clueless", backend=sys.argv[1], logic="none").status)
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_ends_a_count_and_the_process_carries_on(backend):
    output = subprocess.check_output(
        [sys.executable, "-c", SCRIPT, backend], text=True, timeout=120
    )
    counted, handler_kept, status = output.splitlines()
    assert counted.startswith("at least ")
    assert (counted.split()[-1], handler_kept, status) == ("True", "True", "unique")


KERNEL_SCRIPT = """
import os, signal, threading, sudoku_models as sm

signal.signal(signal.SIGINT, signal.default_int_handler)
sm.count(sm.Puzzle(size=9), limit=10**7)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
outcome = sm.count(sm.Puzzle(size=9))
print(outcome.count > 0, outcome.complete, outcome.interrupted, sm.solve("killer").status)
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.skipif(not engine.COMPILED, reason="the engine is not compiled")
def test_ctrl_c_ends_a_count_in_the_engine():
    output = subprocess.check_output([sys.executable, "-c", KERNEL_SCRIPT], text=True, timeout=120)
    assert output.split() == ["True", "False", "True", "unique"]


@pytest.mark.parametrize(
    "backend", [None, "search", "cpsat", pytest.param("mip", marks=pytest.mark.mip)]
)
def test_a_time_limit_ends_a_count(backend):
    outcome = sm.count(sm.Puzzle(size=9), backend=backend, time_limit=0.5)
    assert (outcome.complete, outcome.timed_out) == (False, True)
    assert str(outcome).startswith("at least ")
