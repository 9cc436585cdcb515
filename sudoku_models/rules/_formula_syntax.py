"""Reading a formula. Python's parser makes the tree, and nothing in it is ever executed."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations, pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple

from ..core.cells import LAYER_NAME, Cell, as_cell
from ..core.errors import InputError, excerpt, unknown_name
from ..core.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, MAX_NUMBER
from ..core.primitives import Unknown
from ._expression import Expression, apply, is_test, minus, truth

_FUNCTIONS = ("abs", "min", "max", "sum", "len", "distinct")
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_ALLOWED = (ast.BoolOp, ast.IfExp, ast.Tuple, ast.Subscript, ast.Slice)
_CELL = re.compile(rf"({LAYER_NAME}\.)?r\d+c\d+", re.IGNORECASE)
_ADVICE = {
    "/": "; divide with //",
    "**": "; multiply instead",
    "&": "; write and",
    "|": "; write or",
    "is": "; write ==",
    "=": "; write ==",
    "[": "; put a tuple in round brackets",
}
_Value = Expression | tuple["_Value", ...]


class Syntax(NamedTuple):
    """A formula that keeps to the language."""

    text: str
    tree: ast.expr
    names: dict[ast.AST, Cell | str]
    """What each name in the tree is: a cell, a letter or `digits`."""
    cells: tuple[Cell, ...]
    """The cells that it names outright."""


@lru_cache(maxsize=512)
def parse(written: str) -> Syntax:
    """Raise `InputError`, with the column, for anything that is not part of the language."""
    if len(written) > MAX_FORMULA_LENGTH:
        raise InputError(f"{len(written):,} characters is past the limit of {MAX_FORMULA_LENGTH:,}")
    text = re.sub(r"\s", " ", written).lstrip()
    if strange := re.search(r"[^ -~]|[#\\'\"]|(?<![<>=!])=(?!=)|\b\d+[a-zA-Z]\w*", text):
        raise _refusal(strange[0], strange.start())
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise InputError(f"column {error.offset or len(text) + 1}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"nested past the limit of {MAX_FORMULA_DEPTH}") from None
    names = dict(_names(tree, text, MAX_FORMULA_DEPTH))
    cells = dict.fromkeys(name for name in names.values() if isinstance(name, Cell))
    return Syntax(text, tree, names, tuple(cells))


def _names(node: Any, text: str, depth: int) -> Iterator[tuple[ast.AST, Cell | str]]:
    """The names in a tree, which is checked on the way."""
    if not depth:
        raise InputError(f"nested past the limit of {MAX_FORMULA_DEPTH}")
    start, said = node.col_offset, text[node.col_offset : node.end_col_offset]
    inner: list[Any] = []
    match node:
        case ast.Constant(int(number)) if type(number) is int:
            if number > MAX_NUMBER:
                raise _problem(node, f"{excerpt(said)} is past the limit of {MAX_NUMBER:,}")
        case ast.Name() | ast.Attribute() if _CELL.fullmatch(said):
            yield node, as_cell(said)
        case ast.Name(name):
            if name != "digits" and not (len(name) == 1 and name.islower()):
                raise _problem(node, f"{excerpt(name)} is not a cell, a letter or digits")
            yield node, name
        case ast.BinOp(left, operator, right):
            inner = [left, right]
            if type(operator) not in _ARITHMETIC:
                raise _sign_refusal(text, left)
        case ast.UnaryOp(operator, operand) if not isinstance(operator, ast.Invert):
            inner = [operand]
        case ast.Compare(left, operators, others):
            inner = [left, *others]
            for comparison, before in zip(operators, inner, strict=False):
                if isinstance(comparison, ast.Is | ast.IsNot):
                    raise _sign_refusal(text, before)
        case ast.Call(ast.Name(name), arguments, []):
            inner = arguments
            if name not in _FUNCTIONS:
                raise _problem(node, unknown_name("function", name, _FUNCTIONS))
        case ast.Call(ast.Attribute(holder, "count"), [argument], []):
            inner = [holder, argument]
        case _ if isinstance(node, _ALLOWED):
            inner = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        case _:
            raise _refusal(said, start)
    for each in inner:
        yield from _names(each, text, depth - 1)


def _problem(node: ast.expr, cause: object) -> InputError:
    return InputError(f"column {node.col_offset + 1}: {cause}")


def _refusal(said: str, start: int) -> InputError:
    advice = _ADVICE.get(said) or _ADVICE.get(said[0], "")
    return InputError(f"column {start + 1}: {excerpt(said)} is not allowed in a formula{advice}")


def _sign_refusal(text: str, before: ast.expr) -> InputError:
    """The tree does not say where an operator is, only where its left operand ends."""
    sign = re.compile(r"is|[^\w ()+~-]+").search(text, before.end_col_offset or 0)
    assert sign
    return _refusal(sign[0], sign.start())


class Expansion:
    """Writes a formula out for one group of cells, so that only whole numbers are left."""

    def __init__(
        self, syntax: Syntax, group: Sequence[Unknown], named: Mapping[Cell, Unknown]
    ) -> None:
        self._names, self._size = syntax.names, len(group)
        self._values: dict[Cell | str, _Value] = dict(zip(ascii_lowercase, group, strict=False))
        self._values.update({"digits": tuple(group)} if group else {})
        self._values.update(named.items())

    def number(self, node: ast.expr) -> Expression:
        return _number(node, self._read(node))

    def _tuple(self, node: ast.expr) -> tuple[_Value, ...]:
        if not isinstance(items := self._read(node), tuple):
            raise _problem(node, "expected digits or a tuple, not a number")
        return items

    def _read(self, node: ast.expr) -> _Value:
        if (known := self._names.get(node)) in self._values:
            return self._values[known]
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Compare(left, operators, others):
                pairs = zip(operators, pairwise(map(self._read, [left, *others])), strict=True)
                tests = [_compare(node, operator, *pair) for operator, pair in pairs]
                return apply("and", *tests) if tests[1:] else tests[0]
            case ast.BinOp(left, operator, right):
                name, operands = _ARITHMETIC[type(operator)], map(self.number, (left, right))
                return minus(*operands) if name == "-" else apply(name, *operands)
            case ast.Call(ast.Name(name), [only]) if name != "abs":
                return _call(node, name, self._tuple(only))
            case ast.Call(ast.Name(name), arguments):
                return _call(node, name, tuple(map(self._read, arguments)))
            case ast.Call(ast.Attribute(holder), [wanted]):
                return _count(node, self._tuple(holder), self._read(wanted))
            case ast.BoolOp(operator, operands):
                name = "and" if isinstance(operator, ast.And) else "or"
                return _connect(name, list(map(self.number, operands)))
            case ast.UnaryOp(ast.Not(), operand):
                return apply("==", self.number(operand), 0)
            case ast.UnaryOp(operator, operand):
                return apply("*", -1 if isinstance(operator, ast.USub) else 1, self.number(operand))
            case ast.IfExp(test, body, other):
                return apply("if", truth(self.number(test)), self.number(body), self.number(other))
            case ast.Tuple(items):
                return tuple(map(self._read, items))
            case ast.Subscript(holder, ast.Slice(lower, upper, step)):
                ends: list[Any] = [end and self.number(end) for end in (lower, upper, step)]
                if not all(isinstance(end, int | None) for end in ends) or ends[2] == 0:
                    raise _problem(node, "a slice needs fixed numbers, and a step other than 0")
                return self._tuple(holder)[slice(*ends)]
            case ast.Subscript(holder, index):
                return _item(node, self._tuple(holder), self.number(index))
        name_of = self._names[node]
        if self._size:
            raise _problem(node, f"{name_of} is past the end of a group of {self._size}")
        raise _problem(node, f"{name_of} needs a group; give each or cells, or name cells as r1c2")


def _number(node: ast.expr, found: _Value) -> Expression:
    if isinstance(found, tuple):
        raise _problem(node, "expected a number, not a tuple")
    return found


def _compare(node: ast.expr, operator: ast.cmpop, left: _Value, right: _Value) -> Expression:
    if isinstance(operator, ast.In | ast.NotIn):
        if not isinstance(right, tuple):
            raise _problem(node, "in needs digits or a tuple after it, such as (1, 2) or (1,)")
        times = _count(node, right, left)
        return apply("<", 0, times) if isinstance(operator, ast.In) else apply("==", times, 0)
    if isinstance(operator, ast.Eq | ast.NotEq):
        return _equality(node, "==" if isinstance(operator, ast.Eq) else "!=", left, right)
    if isinstance(operator, ast.Gt | ast.GtE):
        left, right = right, left
    name = "<" if isinstance(operator, ast.Lt | ast.Gt) else "<="
    return apply(name, _number(node, left), _number(node, right))


def _equality(node: ast.expr, name: str, left: _Value, right: _Value) -> Expression:
    if not (isinstance(left, tuple) and isinstance(right, tuple)):
        return apply(name, _number(node, left), _number(node, right))
    if len(left) != len(right):
        return int(name == "!=")
    differences = apply("+", *(_equality(node, "!=", *p) for p in zip(left, right, strict=True)))
    return apply("==", differences, 0) if name == "==" else apply("<", 0, differences)


def _count(node: ast.expr, items: tuple[_Value, ...], wanted: _Value) -> Expression:
    return apply("+", *(_equality(node, "==", item, wanted) for item in items))


def _connect(name: str, operands: list[Expression]) -> Expression:
    """As in Python, `and` and `or` give the operand that settles them."""
    if all(map(is_test, operands)):
        return apply(name, *operands)
    result = operands.pop()
    for each in reversed(operands):
        result = apply("if", truth(each), *((result, each) if name == "and" else (each, result)))
    return result


def _call(node: ast.expr, name: str, items: tuple[_Value, ...]) -> Expression:
    if name == "len":
        return len(items)
    if name == "distinct" and any(isinstance(item, tuple) for item in items):
        return apply("and", *(_equality(node, "!=", *pair) for pair in combinations(items, 2)))
    numbers = [_number(node, item) for item in items]
    if name in ("min", "max") and numbers:
        return reduce(lambda left, right: apply(name, left, right), numbers)
    if name in ("min", "max", "abs") and len(numbers) != 1:
        raise _problem(node, f"{name} cannot take {len(numbers)} numbers")
    return apply("+" if name == "sum" else name, *numbers)


def _item(node: ast.expr, items: tuple[_Value, ...], index: Expression) -> _Value:
    if isinstance(index, int):
        if not -len(items) <= index < len(items):
            raise _problem(node, f"the index {index} is past the end of {len(items)} items")
        return items[index]
    # An index that is out of range fails as a division by zero does.
    is_within = apply("and", apply("<=", -len(items), index), apply("<", index, len(items)))
    place = apply("%", index, apply("*", len(items), is_within))
    picks = (apply("*", apply("==", place, n), _number(node, x)) for n, x in enumerate(items))
    return apply("+", *picks) if items else place
