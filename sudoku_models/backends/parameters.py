"""Solver parameters, as users write them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches

from ..core.errors import InputError, excerpt

Parameter = bool | int | float | str
Parameters = Mapping[str, Parameter]

_TRUTHS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a word"}


class UnknownParameter(InputError):
    """The solver has no parameter of that name, though another solver may."""


def unknown_parameter(solver: str, name: object, known: Iterable[str]) -> UnknownParameter:
    """A solver may have hundreds, so only a near one is named."""
    close = get_close_matches(str(name)[:100].lower(), list(known), n=1)
    advice = f"; did you mean {close[0]!r}?" if close else ""
    return UnknownParameter(f"unknown parameter {excerpt(name)} for {solver}{advice}")


def typed(name: str, value: object, kind: type) -> Parameter:
    """The value as a `kind`, whether it was given as one or as text.

    >>> typed("level", "2", int), typed("presolve", "off", bool)
    (2, False)
    """
    text = str(value).strip()
    with suppress(KeyError, ValueError):
        converted: Parameter = _TRUTHS[text.lower()] if kind is bool else kind(text)
        if text.lower() != "nan":
            return converted
    raise InputError(f"the parameter {name} takes {_KINDS[kind]}, got {excerpt(value)}")
