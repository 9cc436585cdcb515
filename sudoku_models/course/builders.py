"""Judging a function that builds a model, across instances of its variant."""

import linecache
import re
import traceback
from collections.abc import Callable
from time import process_time
from typing import Any

from ..core.deadline import Deadline
from ..core.errors import InputError, SudokuError, excerpt
from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..solving.options import whole_number
from .checking import audit, copy_model
from .instances import FEW_SOLUTIONS, fresh_instances
from .reports import BuilderCheck, ModelCheck

_OPERATORS = (
    ". Python's own abs, max, min, if, and, or and not need a value now, but a variable has none "
    "until the solver runs. Use a method of the model, such as add_abs_equality or "
    "add_max_equality, or a Boolean with only_enforce_if."
)


def check_builder(
    build: Callable[[Puzzle], tuple[Any, Any]],
    variant: Source,
    *,
    instances: list[Puzzle] | None = None,
    seed: int = 0,
    limit: int = FEW_SOLUTIONS,
    time_limit: float | None = 0.6,
) -> BuilderCheck:
    """Judge `build(puzzle)`, which returns a model and its cells as `check_model` takes them.

    Unless you give `instances`, it is tried on fresh ones of the variant, of several sizes, layouts
    and totals, with givens and without. Each gets `check_model`, with `limit`, and with
    `time_limit` in CPU seconds.

    The verdict is `wrong` at the first difference, and `error` if `build` fails. It is `right` if
    no difference is found and the model is proved on an instance that has several solutions.
    """
    own, limit = load(variant), whole_number("the limit", limit, 1)
    checks: list[ModelCheck] = []
    size: dict[str, Any] = {}
    # The first build is only measured, so that all models' sizes are of the same puzzle.
    for instance in [own, *(instances or fresh_instances(own, seed))]:
        where = f"On a {instance.grid} with {len(instance.givens) or 'no'} givens"
        try:
            if not isinstance(built := build(instance), tuple | list) or len(built) != 2:
                raise InputError(f"build must return (model, cells), not {excerpt(built)}")
            copy = copy_model(instance.grid, *built)
        except Exception as error:
            reason = " ".join([f"{where}: {explain(error)}", *own_lines(error)[-1:]])
            return BuilderCheck("error", reason, instance, tuple(checks), error, **size)
        if not size:
            size = {
                key: len(getattr(copy.model.proto, key)) for key in ("variables", "constraints")
            }
            continue
        checks.append(
            check := audit(instance, copy, limit, Deadline(time_limit, process_time), seed)
        )
        if check.differs:
            reason = check.sentences[check.sound is not False].replace("It", f"{where}, it", 1)
            return BuilderCheck("wrong", reason, instance, tuple(checks), **size)
    proved = [check for check in checks if check.proved]
    reason = f"No fault on {len(checks)} instances, and proved right on {len(proved)} of them."
    if any(check.solutions not in (0, 1) for check in proved):
        return BuilderCheck("right", reason, None, tuple(checks), **size)
    reason += " None of those has several solutions, so that shows little."
    return BuilderCheck("undecided", reason, None, tuple(checks), **size)


def explain(error: BaseException) -> str:
    """An error in a student's code, with the cause if it is a common one."""
    words = str(error) if isinstance(error, SudokuError) else f"{type(error).__name__}: {error}"
    is_operator = re.match("NotImplementedError: .*(Boolean|linear expression)", words, re.DOTALL)
    return words.rstrip(".") + _OPERATORS if is_operator else words


def own_lines(error: BaseException) -> list[str]:
    """The places on the way to an error that are in a notebook's or a submission's own code."""
    places: dict[object, str] = {}
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") in ("__main__", "submission"):
            file, name = frame.f_code.co_filename, frame.f_code.co_name
            line = linecache.getline(file, number).strip()
            places.setdefault((file, number), f"In {name}, line {number}: {line}")
    return list(places.values())
