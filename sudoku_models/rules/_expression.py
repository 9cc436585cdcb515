"""The meaning of a formula: a tree of operations on whole numbers, and its value."""

import operator
from collections.abc import Callable, Iterable, Mapping
from itertools import product, repeat

from ..core.errors import InputError
from ..core.limits import MAX_OPERATIONS
from ..core.primitives import Unknown

_FUNCTIONS: dict[str, Callable[..., int]] = {
    "+": lambda *terms: sum(terms),
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "abs": abs,
    "min": min,
    "max": max,
    "distinct": lambda *values: len(set(values)) == len(values),
    "and": lambda *tests: all(tests),
    "or": lambda *tests: any(tests),
    "if": lambda test, then, otherwise: then if test else otherwise,
}
_TESTS = {"<", "<=", "==", "!=", "distinct", "and", "or"}


class Operation:
    """An operator and its operands, with what lowering asks about the whole tree."""

    __slots__ = ("can_fail", "operands", "operator", "size", "variables")

    def __init__(self, name: str, operands: tuple["Expression", ...]) -> None:
        self.operator, self.operands = name, operands
        self.variables: dict[Unknown, None] = {}
        self.size = 1 + len(operands)
        self.can_fail = name in ("//", "%") and not (type(operands[1]) is int and operands[1])
        for each in operands:
            if isinstance(each, Operation):
                self.variables |= each.variables
                self.size += each.size - 1
                self.can_fail |= each.can_fail
            elif isinstance(each, Unknown):
                self.variables[each] = None
        if self.size > MAX_OPERATIONS:
            raise InputError(f"written out, it is past the limit of {MAX_OPERATIONS:,} operations")


Expression = int | Unknown | Operation
"""An unknown stands for a cell."""


def apply(name: str, *operands: Expression) -> Expression:
    """An operation, or its value where that is plain already."""
    operation = Operation(name, operands)
    return operation if operation.variables or operation.can_fail else int(value(operation, {}))


def minus(left: Expression, right: Expression) -> Expression:
    return apply("+", left, -right if isinstance(right, int) else apply("*", -1, right))


def is_test(expression: Expression) -> bool:
    """Whether it can only be 0 or 1."""
    if isinstance(expression, Operation):
        return expression.operator in _TESTS
    return expression in (0, 1)


def truth(expression: Expression) -> Expression:
    return expression if is_test(expression) else apply("!=", expression, 0)


def value(expression: Expression, digits: Mapping[Unknown, int]) -> int:
    """What Python would make of it. It may raise `ZeroDivisionError`."""
    if not isinstance(expression, Operation):
        return expression if isinstance(expression, int) else digits[expression]
    name, operands = expression.operator, expression.operands
    if name == "if":
        return value(operands[1 if value(operands[0], digits) else 2], digits)
    if name in ("and", "or"):  # like `if`, they leave out what they do not need
        return (all if name == "and" else any)(value(each, digits) for each in operands)
    return _FUNCTIONS[name](*[value(each, digits) for each in operands])


def value_or_zero(expression: Expression, digits: Mapping[Unknown, int]) -> int:
    try:
        return int(value(expression, digits))
    except ZeroDivisionError:
        return 0


def tabulate(operation: Operation) -> list[tuple[tuple[int, ...], int]]:
    """Each choice of values for its variables, with the result."""
    variables = operation.variables
    rows = list(product(*(variable.values for variable in variables)))
    if operation.can_fail:
        return [
            (row, value_or_zero(operation, dict(zip(variables, row, strict=True)))) for row in rows
        ]
    columns = dict(zip(variables, zip(*rows, strict=True), strict=True))

    def column(each: Expression) -> Iterable[int]:
        if isinstance(each, Operation):
            return map(_FUNCTIONS[each.operator], *map(column, each.operands))
        return repeat(each) if isinstance(each, int) else columns[each]

    return list(zip(rows, map(int, column(operation)), strict=True))


def is_defined(expression: Expression) -> Expression:
    """The test that working it out meets no division by zero."""
    if not isinstance(expression, Operation) or not expression.can_fail:
        return 1
    name, (first, *rest) = expression.operator, expression.operands
    if name in ("and", "or") and rest:
        later = is_defined(apply(name, *rest))
        name, rest = "if", [later, 1] if name == "and" else [1, later]
    elif name == "if":
        rest = list(map(is_defined, rest))
    else:
        divisors = [truth(rest[0])] if name in ("//", "%") else []
        return apply("and", *map(is_defined, expression.operands), *divisors)
    return apply("and", is_defined(first), truth(apply("if", first, *rest)))
