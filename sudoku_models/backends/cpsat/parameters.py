"""CP-SAT's parameters: the tuned ones, and those that users name."""

from typing import Any

from ortools.sat.python.cp_model_helper import SatParameters

from ...core.cells import Cell
from ...core.errors import InputError, excerpt, unknown_name
from ...core.network import Network
from ...core.primitives import Is, Linear
from ..parameters import Parameter, Parameters, typed, unknown_parameter

_PURE_SAT: Parameters = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
    "variable_activity_decay": 0.95,
    "also_bump_variables_in_conflict_reasons": True,
}
_FULL_LP: Parameters = {"linearization_level": 2}
_FOR_ENUMERATION: Parameters = {
    "enumerate_all_solutions": True,
    "num_workers": 1,
    "num_search_workers": 1,
    "keep_all_feasible_solutions_in_presolve": True,
    "interleave_search": False,
    "stop_after_first_solution": False,
}
"""With any other value CP-SAT misses solutions, and may still say that it found them all."""


def tuned(network: Network, *, optimising: bool) -> Parameters:
    if optimising:
        return _FULL_LP
    return {**_PURE_SAT, **_FULL_LP} if network.derived(_has_long_counts) else _PURE_SAT


def _has_long_counts(network: Network) -> bool:
    """Whether digits are counted over more cells than a house has, as in a roster.

    Such counts can clash in a way that an LP sees at once, and that clause learning never does.
    """
    sums = (each for each in network.constraints if isinstance(each, Linear))
    return any(
        len(each.scope) > len(network.grid.digits)
        and all(isinstance(term, Is) and isinstance(term.variable, Cell) for _, term in each.terms)
        for each in sums
    )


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
