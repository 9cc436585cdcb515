"""An `LpProblem` that a user wrote, run just as our own are."""

from numbers import Integral
from typing import Any

import pulp

from ...core.errors import InputError, excerpt
from ...core.primitives import Variable
from ..cell_variables import Variables, digits_in, translated
from ..interface import Assignment, Task
from .search import MipModel
from .writing import Terms, Values, level, terms_of


class OwnModel(MipModel):
    def __init__(self, task: Task, model: Any, cells: Variables) -> None:
        super().__init__(task)
        self.model = model
        self._cells: dict[Variable, Any] = dict(translated(cells, _terms).items())

    def value_terms(self, variable: Variable) -> Terms:
        if indicators := self.indicators(variable):
            return [(digit * w, it) for digit, terms in indicators.items() for w, it in terms]
        return list(self._cells[variable])

    def indicators(self, variable: Variable) -> dict[int, Terms]:
        held = self._cells[variable]
        return held if type(held) is dict else {}

    def _read(self, values: Values) -> Assignment:
        try:
            levels = translated(self._cells, lambda terms: level(terms, values))  # type: ignore[arg-type]
        except KeyError as error:
            raise InputError(f"{error.args[0]} is in no constraint of the model") from None
        return digits_in(self.task.network.grid, levels)


def _terms(held: Any) -> Terms:
    if not isinstance(held, Integral | pulp.LpVariable | pulp.LpAffineExpression):
        raise InputError(f"expected a variable of the LpProblem, got {excerpt(held)}")
    return terms_of(int(held) if isinstance(held, Integral) else held)
