"""What primitives mean, worked out with no solver."""

from sudoku_models.core.lowering import lower
from sudoku_models.core.primitives import AllDifferent, Is, Linear, Table, Unknown


def _obeyed(primitive, values):
    if any(values[fact.variable] != fact.value for fact in primitive.when):
        return True
    if isinstance(primitive, Linear):
        total = sum(
            weight * (values[term.variable] == term.value if isinstance(term, Is) else values[term])
            for weight, term in primitive.terms
        )
        low, high = primitive.low, primitive.high
        return (low is None or low <= total) and (high is None or total <= high)
    row = tuple(values[variable] for variable in primitive.variables)
    if isinstance(primitive, AllDifferent):
        return len(set(row)) == len(row)
    if isinstance(primitive, Table):
        return row in primitive.rows
    state = 0
    for value in row:
        state = primitive.transitions.get((state, value))
    return state in primitive.accepting


def satisfier(primitives, known=()):
    """A test of whether some values of the unknowns make a full grid obey every primitive."""
    unknowns, due = [], [[]]
    for primitive in primitives:
        used = [*(fact.variable for fact in primitive.when), *primitive.scope]
        used = [each for each in used if isinstance(each, Unknown) and each not in known]
        for unknown in used:
            if unknown not in unknowns:
                assert unknown.values, f"{unknown} has no values, so the rule could not be soft"
                unknowns.append(unknown)
                due.append([])
        due[max((unknowns.index(unknown) + 1 for unknown in used), default=0)].append(primitive)

    def extend(values, depth):
        if not all(_obeyed(primitive, values) for primitive in due[depth]):
            return False
        return depth == len(unknowns) or any(
            extend({**values, unknowns[depth]: value}, depth + 1)
            for value in unknowns[depth].values
        )

    return lambda digits: extend(dict(digits.items()), 0)


def rule_satisfier(rule, grid):
    """The same for what a rule lowers to, over a grid with its layers."""
    network = lower(grid, {"rule": rule})
    places = {u: (name, c) for name, layer in network.layers.items() for c, u in layer.items()}
    satisfies = satisfier(network.constraints, known=places)
    return lambda digits: satisfies(
        {**digits, **{u: digits.layers[name][cell] for u, (name, cell) in places.items()}}
    )
