"""A network as the lists of numbers that the kernel takes."""

from collections.abc import Sequence

from ..core.network import Network
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Variable
from . import _native

_MOST_VALUES = 64


def variable_numbers(network: Network) -> dict[Variable, int]:
    """The kernel wants the variables that tell solutions apart first, starting with the cells."""
    ordered = dict.fromkeys((*network.distinguishing, *network.domains))
    return {variable: number for number, variable in enumerate(ordered)}


def flattened(
    network: Network, extra: Sequence[Primitive], numbers: dict[Variable, int]
) -> _native.Network:
    """Raises `OverflowError` where a variable has too many values."""
    flat = _with_variables(network, numbers)
    # Equal clues share their rows and transitions, which are then handed over once.
    row_lists: dict[int, int] = {}
    machines: dict[tuple[int, frozenset[int]], int] = {}
    for each in (*network.constraints, *extra):
        scope = [numbers[variable] for variable in each.scope]
        when = [(numbers[condition.variable], condition.value) for condition in each.when]
        if isinstance(each, AllDifferent):
            flat.add_all_different(scope, when)
        elif isinstance(each, Linear):
            flat.add_linear(scope, when, _terms(each), each.low, each.high)
        elif isinstance(each, Table):
            if id(each.rows) not in row_lists:
                row_lists[id(each.rows)] = flat.share_rows(list(each.rows))
            flat.add_table(scope, when, row_lists[id(each.rows)])
        else:
            key = id(each.transitions), each.accepting
            if key not in machines:
                transitions = list(each.transitions.items())
                machines[key] = flat.share_machine(transitions, list(each.accepting))
            flat.add_automaton(scope, when, machines[key])
    return flat


def _with_variables(network: Network, numbers: dict[Variable, int]) -> _native.Network:
    cells, domains = len(network.grid.cells), network.domains
    alphabets = {network.grid.digits: 0}
    alphabet_numbers = [0] * cells
    for unknown in list(numbers)[cells:]:
        if len(domains[unknown]) > _MOST_VALUES:
            raise OverflowError(f"{unknown} has more than {_MOST_VALUES} values")
        alphabet_numbers.append(alphabets.setdefault(tuple(domains[unknown]), len(alphabets)))
    return _native.Network(list(alphabets), alphabet_numbers, cells, len(network.distinguishing))


def _terms(linear: Linear) -> list[tuple[int, int, int | None]]:
    places = {variable: place for place, variable in enumerate(linear.scope)}
    return [
        (weight, places[term.variable], term.value)
        if isinstance(term, Is)
        else (weight, places[term], None)
        for weight, term in linear.terms
    ]
