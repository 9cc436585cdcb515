"""A formula as primitives: a sum where it is linear, a table where it is small, else in parts.

Every auxiliary variable is fixed by the cells, so none multiplies the solutions.
"""

from collections.abc import Iterable
from itertools import combinations
from math import prod
from typing import NamedTuple

from ..core.errors import InputError
from ..core.limits import MAX_NUMBER, MAX_TABLE_ROWS
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Table,
    Term,
    Unknown,
    extent,
    unknown_sum,
)
from ._expression import Expression, Operation, apply, is_defined, minus, tabulate, truth

FEW_ROWS = 10_000  # four cells of a 9×9
_FEW_ROWS_FOR_A_PART = 256
_LARGEST_SUM = 10 * MAX_NUMBER
_CASES = {
    "<": [(None, -1, True), (0, None, False)],
    "<=": [(None, 0, True), (1, None, False)],
    "==": [(0, 0, True), (None, -1, False), (1, None, False)],
    "!=": [(0, 0, False), (None, -1, True), (1, None, True)],
}
"""For each comparison, ranges of the left side less the right, and whether it then holds."""


class _Sum(NamedTuple):
    terms: tuple[tuple[int, Term], ...] = ()
    constant: int = 0

    def times(self, factor: int) -> "_Sum":
        return _Sum(tuple([(factor * w, term) for w, term in self.terms]), factor * self.constant)

    def reach(self) -> range:
        least, most = extent(self.terms, lambda _: ())
        return range(least + self.constant, most + self.constant + 1)


def rows_of(operation: Operation) -> int:
    """The number of ways to fill its variables."""
    return prod([len(variable.values) for variable in operation.variables])


class Lowering:
    """The `primitives` that hold just where an expression is true."""

    def __init__(self, expression: Expression, any_cell: Unknown) -> None:
        self.primitives: list[Primitive] = []
        self._never = Table((any_cell,), frozenset())
        self._sums: dict[Operation, _Sum] = {}
        self._variables: dict[Operation, Unknown] = {}
        self._rows_left = MAX_TABLE_ROWS
        self._require(expression)

    def _require(self, expression: Expression, *, is_guarded: bool = False) -> None:
        test = truth(expression)
        if not isinstance(test, Operation):
            self.primitives += [] if test else [self._never]
        elif test.operator == "and":
            for each in test.operands:
                self._require(each, is_guarded=is_guarded)
        elif test.operator in ("distinct", "!=") and {*map(type, test.operands)} == {Unknown}:
            self._differ(test.operands)
        elif not _is_linear(test) and rows_of(test) <= FEW_ROWS:
            rows = frozenset(row for row, holds in tabulate(test) if holds)
            self.primitives.append(Table(tuple(test.variables), rows) if rows else self._never)
        else:
            if test.can_fail and not is_guarded:
                self._require(is_defined(test), is_guarded=True)
            self._require_in_parts(test)

    def _require_in_parts(self, test: Operation) -> None:
        if test.operator == "distinct":
            self._differ(test.operands)
        elif test.operator == "or":
            self._bound(self._sum(apply("+", *test.operands)), 1, None)
        elif test.operator == "!=":
            self._bound(self._sum(test), 1, 1)
        else:
            self._bound(self._sum(minus(*test.operands)), *_CASES[test.operator][0][:2])

    def _differ(self, operands: Iterable[Expression]) -> None:
        variables = tuple(map(self._variable, operands))
        can_differ = len(set(variables)) == len(variables)
        self.primitives.append(AllDifferent(variables) if can_differ else self._never)

    def _bound(self, total: _Sum, low: int | None, high: int | None, *when: Is) -> None:
        reach = total.reach()
        if max(-reach.start, reach.stop) > _LARGEST_SUM:
            raise InputError(f"a sum in it may be past the limit of {_LARGEST_SUM:,}")
        bounds = [None if bound is None else bound - total.constant for bound in (low, high)]
        linear = Linear(total.terms, *bounds, when=when)
        if linear.terms:
            self.primitives.append(linear)
        elif (linear.low or 0) > 0 or (linear.high or 0) < 0:
            self.primitives.append(self._never.only_if(*when))

    def _sum(self, expression: Expression) -> _Sum:
        """The expression as a weighted sum, over auxiliary variables where it has to be."""
        if not isinstance(expression, Operation):
            return _Sum((), expression) if isinstance(expression, int) else _Sum(((1, expression),))
        if expression.operator == "+":
            sums = list(map(self._sum, expression.operands))
            terms = tuple([term for each in sums for term in each.terms])
            return _Sum(terms, sum([each.constant for each in sums]))
        if scaling := _scaling(expression):
            return self._sum(scaling[1]).times(scaling[0])
        if expression not in self._sums:
            self._sums[expression] = self._split(expression)
        return self._sums[expression]

    def _split(self, operation: Operation) -> _Sum:
        name, operands = operation.operator, operation.operands
        if rows_of(operation) <= _FEW_ROWS_FOR_A_PART:
            return self._function(operation)
        if name in _CASES:
            return self._comparison(name, self._sum(minus(*operands)))
        if name in ("and", "or"):
            needed = len(operands) if name == "and" else 1
            return self._sum(apply("<=", needed, apply("+", *operands)))
        if name == "distinct":
            return self._sum(apply("and", *(apply("!=", *p) for p in combinations(operands, 2))))
        if name == "if":
            return self._choice(*operands)
        if name in ("//", "%") and isinstance(divisor := operands[1], int) and divisor:
            return self._division(name, self._sum(operands[0]), divisor)
        parts = (each if isinstance(each, int) else self._variable(each) for each in operands)
        return self._function(Operation(name, tuple(parts)))

    def _function(self, operation: Operation) -> _Sum:
        """An operation by its table. That of one variable is a sum of its indicators."""
        if len(operation.variables) > 1:
            return self._sum(self._result(operation))
        results = self._tabulate(operation)
        if not operation.variables:
            return _Sum((), results[0][1])
        (variable,) = operation.variables
        return _Sum(tuple([(result, Is(variable, row[0])) for row, result in results if result]))

    def _result(self, operation: Operation) -> Unknown:
        rows = frozenset((*row, result) for row, result in self._tabulate(operation))
        result = Unknown("", sorted({row[-1] for row in rows}))
        if max(map(abs, result.values)) > _LARGEST_SUM:
            raise InputError(f"a value in it may be past the limit of {_LARGEST_SUM:,}")
        self.primitives.append(Table((*operation.variables, result), rows))
        return result

    def _tabulate(self, operation: Operation) -> list[tuple[tuple[int, ...], int]]:
        self._rows_left -= rows_of(operation)
        if self._rows_left < 0:
            raise InputError(f"its parts need tables past the limit of {MAX_TABLE_ROWS:,} rows")
        return list(tabulate(operation))

    def _variable(self, expression: Expression) -> Unknown:
        """A variable that equals the expression."""
        if not isinstance(expression, Operation):
            return Unknown("", (expression,)) if isinstance(expression, int) else expression
        if expression not in self._variables:
            if rows_of(expression) <= _FEW_ROWS_FOR_A_PART:
                self._variables[expression] = self._result(expression)
            else:
                self._variables[expression] = self._equal_to(self._sum(expression))
        return self._variables[expression]

    def _equal_to(self, total: _Sum) -> Unknown:
        match total:
            case _Sum([(1, Unknown() as variable)], 0):
                return variable
        variable = _part(total.reach())
        self._bound(_Sum((*total.terms, (-1, variable)), total.constant), 0, 0)
        return variable

    def _comparison(self, name: str, difference: _Sum) -> _Sum:
        case, terms = Unknown("", range(len(_CASES[name]))), []
        for number, (low, high, holds) in enumerate(_CASES[name]):
            self._bound(difference, low, high, Is(case, number))
            terms += [(1, Is(case, number))] if holds else []
        return _Sum(tuple(terms))

    def _choice(self, test: Expression, *branches: Expression) -> _Sum:
        flag, reaches = self._variable(test), [self._sum(each).reach() for each in branches]
        result = _part(range(min(r.start for r in reaches), max(r.stop for r in reaches)))
        for chosen, branch in zip((1, 0), branches, strict=True):
            if chosen in flag.values:
                self._bound(self._sum(minus(result, branch)), 0, 0, Is(flag, chosen))
        return self._sum(result)

    def _division(self, name: str, total: _Sum, divisor: int) -> _Sum:
        """`total` is `divisor * quotient + remainder`."""
        if name == "%":  # smaller weights leave the same remainder
            terms = tuple([(weight % divisor, term) for weight, term in total.terms])
            total = _Sum(terms, total.constant % divisor)
        least, most = sorted((total.reach()[0] // divisor, total.reach()[-1] // divisor))
        quotient = _part(range(least, most + 1))
        remainder = _part(range(divisor) if divisor > 0 else range(divisor + 1, 1))
        self._bound(
            _Sum((*total.terms, (-divisor, quotient), (-1, remainder)), total.constant), 0, 0
        )
        return self._sum(remainder if name == "%" else quotient)


def _part(values: range) -> Unknown:
    return unknown_sum("a part of it", values)


def _scaling(operation: Operation) -> tuple[int, Expression] | None:
    """The number and the other factor, if it is such a product."""
    if operation.operator == "*":
        left, right = operation.operands
        if isinstance(left, int):
            return left, right
        if isinstance(right, int):
            return right, left
    return None


def _is_linear(test: Operation) -> bool:
    """Whether one `Linear` says it. Between two cells, a table is better than indicators."""
    has_indicators = len(test.variables) > 2

    def is_sum(expression: Expression) -> bool:
        if not isinstance(expression, Operation):
            return True
        if expression.operator == "+" or _scaling(expression):
            return all(map(is_sum, expression.operands))
        return has_indicators and len(expression.variables) == 1

    return test.operator in ("<", "<=", "==") and all(map(is_sum, test.operands))
