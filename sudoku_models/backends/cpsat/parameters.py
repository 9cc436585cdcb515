"""CP-SAT's parameters, by name."""

from typing import Any

from ortools.sat.python.cp_model_helper import SatParameters

from ...core.errors import InputError, excerpt, unknown_name
from ..parameters import Parameter, Parameters, typed, unknown_parameter

_FOR_ENUMERATION: Parameters = {
    "enumerate_all_solutions": True,
    "num_workers": 1,
    "num_search_workers": 1,
    "keep_all_feasible_solutions_in_presolve": True,
    "interleave_search": False,
    "stop_after_first_solution": False,
}
"""With any other value CP-SAT misses solutions, and may still say that it found them all."""


def checked(name: str, value: object) -> Parameter:
    """An enum's value is its name, and a list is written with commas."""
    known = [each for each, member in vars(SatParameters).items() if isinstance(member, property)]
    if name not in known:
        raise unknown_parameter("cpsat", name, known)
    default = getattr(SatParameters(), name)
    if choices := getattr(default, "__members__", None):
        words = {word.lower(): word for word in choices}
        words |= {str(choice.value): word for word, choice in choices.items()}
        if (word := str(value).strip().lower()) not in words:
            raise unknown_name(f"value of {name}", value, map(str.lower, choices))
        return str(words[word])
    kind = type(default) if isinstance(default, Parameter) else str
    converted = typed(name, value, kind)
    try:
        apply({name: converted}, SatParameters())
    except (TypeError, ValueError, KeyError):
        raise InputError(f"the parameter {name} cannot be {excerpt(value)}") from None
    return converted


def apply(parameters: Parameters, target: Any) -> None:
    for name, value in parameters.items():
        present = getattr(target, name)
        if isinstance(present, Parameter):
            setattr(target, name, value)
        elif choices := getattr(present, "__members__", None):
            setattr(target, name, choices[value])
        else:
            words = str(value).replace(",", " ").split()
            present.extend([int(word) if word.isdigit() else word for word in words])


def allow_enumeration(parameters: Parameters) -> bool:
    return all(parameters.get(name, safe) == safe for name, safe in _FOR_ENUMERATION.items())
