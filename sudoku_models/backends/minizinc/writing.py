"""A task as MiniZinc text, with a global constraint for each primitive."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from textwrap import fill

from ...core.cells import Cell
from ...core.primitives import (
    AllDifferent,
    Automaton,
    Is,
    Linear,
    Primitive,
    Table,
    Term,
)
from ..interface import Assignment, Task
from ..names import Names

_WIDTH = 100
_GLOBALS = ("all_different", "regular", "table")
_HEADING = "% x[r,c] is the digit in row r and column c. The u_ variables are the rules' unknowns."
_STATE_AFTER = """\
% Not every solver can put a condition on `regular`.
function var int: state_after(array[int] of var int: word, array[int, int] of int: moves) =
    if length(word) = 0 then 1
    else moves[state_after(word[1..length(word) - 1], moves), word[length(word)]] endif;"""


class Writer:
    """Cells are `x[row, column]`, and a rule's unknown is `u_` and its name."""

    def __init__(self, task: Task) -> None:
        self._task, self._grid = task, task.network.grid
        name = Names()
        self.names = {
            it: f"x[{it.row},{it.column}]" if isinstance(it, Cell) else name(f"u {it}")
            for it in task.domains
        }
        self._data: dict[str, str] = {}

    def statements(self) -> str:
        """The variables and the constraints: all but the `solve` item."""
        body = "\n".join(map(self._item, self._task.constraints))
        # globals.mzn would bring them all, but some installations cannot read it.
        includes = [f'include "{name}.mzn";' for name in _GLOBALS if f"{name}(" in body]
        data = [
            _wrapped(f"array[int, int] of int: {name} = {value};")
            for value, name in self._data.items()
        ]
        if "state_after(" in body:
            data.append(_STATE_AFTER)
        sections = [[_HEADING, *includes], self._declarations(), data, [body]]
        return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"

    def goal(self) -> str:
        """The `solve` item."""
        if (goal := self._task.network.goal) is None:
            return "solve satisfy;\n"
        scaled = f"% The objective is multiplied by {goal.scale}, to make its weights whole.\n"
        total = _wrapped(f"var int: objective :: output = {self._sum(goal.terms)};")
        sense = "maximize" if goal.maximise else "minimize"
        return f"{scaled if goal.scale != 1 else ''}{total}\nsolve {sense} objective;\n"

    def forbidding(self, assignment: Assignment) -> str:
        changes = [f"{self.names[variable]} != {value}" for variable, value in assignment.items()]
        return f"constraint exists([{', '.join(changes)}]);\n"

    def _declarations(self) -> Iterator[str]:
        grid, domains = self._grid, self._task.domains
        shown = set(self._task.network.outputs)
        yield f"array[1..{grid.rows}, 1..{grid.columns}] of var {_set(grid.digits)}: x :: output;"
        for variable, values in domains.items():
            if variable not in grid.index:
                mark = " :: output" if variable in shown else ""
                yield f"var {_set(values)}: {self.names[variable]}{mark};"
        for row, column in product(range(1, grid.rows + 1), range(1, grid.columns + 1)):
            values, name = domains.get(Cell(row, column), ()), f"x[{row},{column}]"
            if not values:
                yield f"constraint {name} = {grid.digits[0]};  % there is no such cell"
            elif len(values) == 1:
                yield f"constraint {name} = {values[0]};"
            elif len(values) < len(grid.digits):
                yield f"constraint {name} in {_set(values)};"

    def _item(self, constraint: Primitive) -> str:
        self._task.deadline.check()
        statement = self._statement(constraint)
        if constraint.when:
            conditions = " /\\ ".join(map(self._test, constraint.when))
            statement = f"{conditions} -> {statement}"
        comment = f"  % {_one_line(constraint.label)}" if constraint.label else ""
        return _wrapped(f"constraint {statement};") + comment

    def _statement(self, constraint: Primitive) -> str:
        if isinstance(constraint, Linear):
            return self._linear(constraint)
        if isinstance(constraint, Automaton):
            return self._automaton(constraint)
        variables = f"[{', '.join(self.names[variable] for variable in constraint.variables)}]"
        if isinstance(constraint, AllDifferent):
            return f"all_different({variables}){'' if constraint.when else ' :: domain'}"
        return self._table(constraint, variables)

    def _linear(self, linear: Linear) -> str:
        match linear:
            case Linear(((1, Is() as statement),), 1, 1):
                return self._test(statement)
        total, low, high = self._sum(linear.terms), linear.low, linear.high
        if len({weight > 0 for weight, _ in linear.terms}) > 1:
            # MiniZinc 2.6 shortens chains of `a <= b`, and drops both halves of a cycle. It leaves
            # a range alone.
            least, most = self._task.reach(linear.terms)
            low, high = least if low is None else low, most if high is None else high
        if low is None:
            return "true" if high is None else f"{total} <= {high}"
        if high is None:
            return f"{total} >= {low}"
        return f"{total} = {low}" if low == high else f"{total} in {low}..{high}"

    def _table(self, table: Table, variables: str) -> str:
        if not table.variables or not table.rows:
            return "true" if table.rows else "false"
        return f"table({variables}, {self._matrix('rows', sorted(table.rows))})"

    def _automaton(self, automaton: Automaton) -> str:
        """`regular` counts states and values from 1, and its state 0 rejects."""
        moves = automaton.transitions
        if not automaton.variables or not moves or not automaton.accepting:
            return "true" if not automaton.variables and 0 in automaton.accepting else "false"
        read = [value for variable in automaton.variables for value in self._task.domains[variable]]
        values = range(min(read), max(read) + 1)
        states = 1 + max(*moves.values(), *automaton.accepting, *(state for state, _ in moves))
        matrix = [[moves.get((state, it), -1) + 1 for it in values] for state in range(states)]
        shift = f" {'+' if values[0] < 1 else '-'} {abs(1 - values[0])}" if values[0] != 1 else ""
        variables = ", ".join(self.names[variable] + shift for variable in automaton.variables)
        accepting = _set(sorted(state + 1 for state in automaton.accepting))
        name = self._matrix("moves", matrix)
        if automaton.when:
            return f"state_after([{variables}], {name}) in {accepting}"
        return f"regular([{variables}], {states}, {len(values)}, {name}, 1, {accepting})"

    def _matrix(self, what: str, rows: Sequence[Sequence[int]]) -> str:
        """The name of some data, which is declared once for all the constraints that use it."""
        value = "[| " + " | ".join(",".join(map(str, row)) for row in rows) + " |]"
        return self._data.setdefault(value, f"{what}_{len(self._data) + 1}")

    def _test(self, statement: Is) -> str:
        return f"{self.names[statement.variable]} = {statement.value}"

    def _sum(self, terms: Iterable[tuple[int, Term]]) -> str:
        parts = []
        for weight, term in terms:
            name = f"bool2int({self._test(term)})" if isinstance(term, Is) else self.names[term]
            factor = "" if abs(weight) == 1 else f"{abs(weight)}*"
            parts.append(f"{'-' if weight < 0 else '+'} {factor}{name}")
        return " ".join(parts).removeprefix("+ ") or "0"


def _set(values: Sequence[int]) -> str:
    if values[-1] - values[0] + 1 == len(values):
        return f"{values[0]}..{values[-1]}"
    return "{" + ", ".join(map(str, values)) + "}"


def _wrapped(item: str) -> str:
    if len(item) <= _WIDTH:
        return item
    return fill(
        item, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )


def _one_line(text: str) -> str:
    """A user's words stay within their comment."""
    return "".join(char if char.isprintable() else " " for char in text)
