"""Every solution: by trying each assignment, with no code of the engine's; and by search."""

from itertools import product

from sudoku_models.engine import Search
from tests.rules.meaning import _obeyed as is_met


def solutions(primitives, domains):
    """Each primitive is checked as soon as its variables have values."""
    order = list(domains)
    due = [[] for _ in range(len(order) + 1)]
    for each in primitives:
        watched = [*each.scope, *(condition.variable for condition in each.when)]
        due[max((order.index(variable) + 1 for variable in watched), default=0)].append(each)
    found = [{}] if all(is_met(each, {}) for each in due[0]) else []
    for variable, checks in zip(order, due[1:], strict=True):
        longer = ({**begun, variable: value} for begun, value in product(found, domains[variable]))
        found = [values for values in longer if all(is_met(each, values) for each in checks)]
    return found


def supports(found, variables):
    return {each: sorted({values[each] for values in found}) for each in variables}


def every_solution(problem, *arguments, **options):
    search = Search(problem, *arguments, **options)
    found = list(iter(search.next_solution, None))
    assert (search.count, search.exhausted) == (len(found), True)
    return found
