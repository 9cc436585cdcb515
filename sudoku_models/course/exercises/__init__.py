"""The checks behind the course's exercises, a module for each lesson."""

from importlib import import_module
from importlib.util import find_spec
from textwrap import fill
from typing import Any

from ...core.errors import InputError, excerpt
from ..builders import explain, own_lines
from .judging import Unproved, Wrong


def check(number: str, answer: object) -> None:
    """Say whether the answer to an exercise of the course, such as "2.3", passes, or why not.

    >>> check("6.1", lambda n: n)
    ✓ Exercise 6.1 passes. It is just enough for each n from 2 to 25.
    """
    judge = _judge(number)
    try:
        if answer is ...:
            raise NotImplementedError
        remark = judge(answer)
        words, picture = remark if isinstance(remark, tuple) else (remark, None)
        _say(f"✓ Exercise {number} passes. {words}", picture)
    except Wrong as fault:
        _say(f"✗ Exercise {number}: not yet. {fault}", fault.picture)
    except Unproved as doubt:
        _say(f"? Exercise {number}: no fault was found, but that is not a proof. {doubt}")
    except KeyboardInterrupt as stop:
        print(f"Exercise {number} was interrupted.", *own_lines(stop)[-3:], sep="\n  ")
        raise KeyboardInterrupt from None
    except Exception as error:
        if type(error) is NotImplementedError and not error.args:  # OR-Tools' own gives a reason
            _say(f"○ Exercise {number} is waiting for you. Fill it in and run it again.")
            return
        _say(f"✗ Exercise {number}: not yet. {explain(error)}")
        for line in own_lines(error)[-3:]:
            print(f"  {line}")


def _judge(number: str) -> Any:
    lesson, _, part = str(number).partition(".")
    name = f"{__name__}.lesson{lesson}"
    if find_spec(name) and (judge := getattr(import_module(name), f"exercise_{part}", None)):
        return judge
    raise InputError(f"the course has no exercise {excerpt(number)}")


def _say(words: str, picture: object = None) -> None:
    print(fill(words, 96, subsequent_indent="  "))
    if picture is not None and find_spec("IPython"):
        import_module("IPython.display").display(picture)
