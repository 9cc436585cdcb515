"""The checks behind the exercises. They judge an answer by what it does, and hold no solutions."""

from importlib import import_module
from textwrap import fill

from IPython.display import display

import sudoku_models as sm

from .judging import Wrong

RIGHT, WRONG, UNATTEMPTED = "✓", "✗", "○"


def check(number: str, answer: object) -> None:
    """Say whether the answer to an exercise, such as "2.3", is right, and if not, why not."""
    lesson, exercise = number.split(".")
    judge = getattr(import_module(f"{__name__}.lesson{lesson}"), f"exercise_{exercise}")
    try:
        if answer is ...:
            raise NotImplementedError
        remark = judge(answer)
    except NotImplementedError:
        _say(f"{UNATTEMPTED} Exercise {number} is waiting for you. Fill it in and run it again.")
    except (Wrong, sm.SudokuError) as fault:
        _say(f"{WRONG} Exercise {number}: not yet. {fault}")
        if isinstance(fault, Wrong) and fault.picture is not None:
            display(fault.picture)
    else:
        _say(f"{RIGHT} Exercise {number} is right. {remark}")


def _say(words: str) -> None:
    print(fill(words, 96, subsequent_indent="  "))
