"""A PuLP problem as a CP-SAT model."""

import math
from fractions import Fraction
from numbers import Integral
from typing import Any

import pulp
from ortools.sat.python import cp_model

from ..backends.cell_variables import Variables, translated
from ..backends.mip.writing import bounds
from ..core.errors import InputError, excerpt
from .copies import Copy
from .originals import Original

_FAR = 10**6
"""Stands in for a missing bound."""
_TOLERANCE = 1e-9


def copy_of_lp_problem(problem: Any, cells: Variables, digits: tuple[int, ...]) -> Copy:
    """Exact where every variable is a bounded integer, and narrower than the problem if not."""
    if problem.has_sos() if hasattr(problem, "has_sos") else problem.sos1 or problem.sos2:
        raise InputError("special ordered sets cannot be checked; state them as rows")
    copier = _Copier()
    for row in problem.constraints():
        copier.add(row)
    twins = translated(cells, copier.cell_expression)
    original = Original(problem, cells, digits) if copier.caveat else None
    return Copy(copier.model, twins, copier.caveat, original)


class _Copier:
    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        self.caveat: str | None = None
        self._twins: dict[str, tuple[Any, cp_model.IntVar]] = {}

    def add(self, row: Any) -> None:
        numbers = [row.constant, *(weight for _, weight in row.items())]
        exact = [Fraction(number).limit_denominator(_FAR) for number in numbers]
        scale = math.lcm(*(number.denominator for number in exact))
        if scale > _FAR or any(
            abs(a - b) > _TOLERANCE for a, b in zip(exact, numbers, strict=True)
        ):
            raise InputError(f"the numbers of {excerpt(str(row))} have too many digits; round them")
        constant, *weights = (int(number * scale) for number in exact)
        twins = [self._twin(variable) for variable, _ in row.items()]
        low = cp_model.INT_MIN if row.sense == pulp.LpConstraintLE else -constant
        high = cp_model.INT_MAX if row.sense == pulp.LpConstraintGE else -constant
        total = cp_model.LinearExpr.weighted_sum(twins, weights)
        self.model.add_linear_constraint(total, low, high)

    def cell_expression(self, expression: Any) -> Any:
        if isinstance(expression, Integral):
            return int(expression)
        if not isinstance(expression, pulp.LpVariable | pulp.LpAffineExpression):
            raise InputError(f"expected a variable of the LpProblem, got {excerpt(expression)}")
        flat = pulp.lpSum([expression])
        for variable, _ in flat.items():
            if variable.cat == pulp.LpContinuous:
                raise InputError(
                    f"{variable.name} is continuous, so it can hold a fraction; give it "
                    'cat="Binary" or cat="Integer"'
                )
        if any(number % 1 for number in (flat.constant, *(w for _, w in flat.items()))):
            raise InputError(f"{excerpt(str(flat))} has a fraction in it")
        return sum(int(w) * self._twin(each) for each, w in flat.items()) + int(flat.constant)

    def _twin(self, variable: Any) -> cp_model.IntVar:
        name = variable.name
        # PuLP 4 makes a new object each time it hands a variable back, but numbers them.
        identity = variable.id if hasattr(type(variable), "id") else id(variable)
        if name not in self._twins:
            self._twins[name] = identity, self._new(variable)
        if self._twins[name][0] != identity:
            raise InputError(f"two variables are named {name}")
        return self._twins[name][1]

    def _new(self, variable: Any) -> cp_model.IntVar:
        low, high = bounds(variable)
        if variable.cat == pulp.LpContinuous:
            self.caveat = f"{variable.name} is continuous, and only whole values were tried"
        elif low < -_FAR or high > _FAR:
            self.caveat = f"{variable.name} was only tried between -{_FAR:,} and {_FAR:,}"
        least, most = math.ceil(max(low, -_FAR)), math.floor(min(high, _FAR))
        if least > most:
            self.model.add(False)
        return self.model.new_int_var(least, max(least, most), "")
