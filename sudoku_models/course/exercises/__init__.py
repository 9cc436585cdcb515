"""The checks behind the course's exercises, a module for each lesson."""

import linecache
import re
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from textwrap import fill
from typing import Any

from ...core.errors import InputError, SudokuError, excerpt
from .judging import Remark, Unproved, Wrong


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
    except NotImplementedError:
        _say(f"○ Exercise {number} is waiting for you. Fill it in and run it again.")
    except Wrong as fault:
        _say(f"✗ Exercise {number}: not yet. {fault}", fault.picture)
    except Unproved as doubt:
        _say(f"? Exercise {number}: no fault was found, but that is not a proof. {doubt}")
    except KeyboardInterrupt as stop:
        print(f"Exercise {number} was interrupted.", *_their_lines(stop), sep="\n")
        raise KeyboardInterrupt from None
    except Exception as error:
        kind = "" if isinstance(error, SudokuError) else f"{type(error).__name__}: "
        _say(f"✗ Exercise {number}: not yet. {kind}{error}")
        for line in _their_lines(error):
            print(line)
    else:
        words, picture = remark if isinstance(remark, tuple) else (remark, None)
        _say(f"✓ Exercise {number} passes. {words}", picture)


def _judge(number: str) -> Callable[[Any], Remark]:
    parts = re.fullmatch(r"(\d+)\.(\d+)", str(number))
    if parts and find_spec(lesson := f"{__name__}.lesson{parts[1]}"):
        name = f"exercise_{parts[2]}"
        judge: Callable[[Any], Remark] | None = getattr(import_module(lesson), name, None)
        if judge is not None:
            return judge
    raise InputError(f"the course has no exercise {excerpt(number)}")


def _their_lines(error: BaseException) -> list[str]:
    """The last few places in the notebook's own code on the way to an error."""
    places: dict[object, str] = {}
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == "__main__":
            file, name = frame.f_code.co_filename, frame.f_code.co_name
            line = linecache.getline(file, number).strip()
            places.setdefault((file, number), f"  In {name}, line {number}: {line}")
    return list(places.values())[-3:]


def _say(words: str, picture: object = None) -> None:
    print(fill(words, 96, subsequent_indent="  "))
    if picture is not None and find_spec("IPython"):
        import_module("IPython.display").display(picture)
