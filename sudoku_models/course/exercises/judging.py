"""The verdicts of a check, and judging a plain function."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from numbers import Real
from typing import Any

from ...core.cells import as_path
from ...core.errors import excerpt

Answer = Callable[..., Any]
"""A student's function, or class."""
Remark = str | tuple[str, object]
"""What a passing answer was tried on, and perhaps a picture of its work."""
Pair = tuple[int, int]
Case = tuple[Sequence[Any], Any, str]
"""The arguments of a call, the right result, and a hint."""


class Wrong(Exception):
    """What is wrong with an answer, and perhaps a picture of it."""

    def __init__(self, words: str, picture: object = None) -> None:
        super().__init__(words)
        self.picture = picture


class Unproved(Exception):
    """No fault was found, but the search for one did not finish."""


def require(condition: object, words: str, picture: object = None) -> None:
    if not condition:
        raise Wrong(words, picture)


def require_type(got: object, kinds: Any, wanted: str) -> None:
    require(isinstance(got, kinds), f"Expected {wanted}, not {excerpt(got)}.")


def pairs(names: str) -> list[Pair]:
    """Cells such as "r1c2 r3c4" as the plain pairs that the lessons use."""
    return [(row, column) for row, column in as_path(names)]


def call_on_copies(function: Answer, *arguments: Any) -> Any:
    """Call a function that has been told to leave its arguments unchanged."""
    given = deepcopy(arguments)
    got = function(*given)
    require(given == arguments, "Your function changed its arguments. Work on a copy.")
    return got


def require_cases(function: Answer, cases: Iterable[Case]) -> str:
    every = list(cases)
    for arguments, expected, hint in every:
        got = function(*deepcopy(arguments))
        are_numbers = isinstance(got, Real) and isinstance(expected, Real)
        is_same = math.isclose(got, expected, abs_tol=1e-9) if are_numbers else got == expected
        shown = ", ".join(map(repr, arguments))
        require(is_same, f"For ({shown}) it gave {got!r}, not {expected!r}. {hint}")
    return f"It gave the right result in all {len(every):,} cases."


def require_set(got: Any, expected: set[Any], where: str, draw: Answer, *hints: str) -> None:
    """The hints are for an item too many and an item too few. `draw` is given the item."""
    require_type(got, set | frozenset, "a set")
    faults = {"list": got - expected, "miss": expected - got}
    for (verb, wrong), hint in zip(faults.items(), hints, strict=True):
        if wrong:
            item = min(wrong, key=str)
            raise Wrong(f"{where}, you {verb} {item}. {hint}", draw(item))
