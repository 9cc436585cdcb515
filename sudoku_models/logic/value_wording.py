"""What variables hold, and what a clue leaves them, in words."""

from collections.abc import Mapping, Sequence

from ..core.cells import SYMBOLS, Cell
from ..core.primitives import Variable
from ..core.wording import listed

Values = Mapping[Variable, Sequence[int]]
_MOST_NAMED = 9
WHETHER = "whether "
"""How the name of a true-or-false unknown starts."""


def statement(variable: Variable, values: Sequence[int]) -> str:
    """A clause that says which values a variable has.

    >>> from sudoku_models.core.primitives import Unknown
    >>> statement(Unknown("total", range(50)), [9]), statement(Unknown("whether 3 is odd"), [1])
    ('the total is 9', '3 is odd')
    """
    if isinstance(variable, Cell):
        if len(values) == 1:
            return f"{variable}={SYMBOLS[values[0]]}"
        return f"{variable} is in {_set(values)}"
    name = variable.name
    if name.startswith(WHETHER) and list(values) in ([0], [1]):
        return ("" if values[0] else "it is false that ") + name.removeprefix(WHETHER)
    if name.partition(" ")[0] not in ("the", "a", "an", "what", "whether"):
        name = f"the {name}"
    if len(values) > 4 and values[-1] - values[0] + 1 == len(values):
        return f"{name} is from {values[0]} to {values[-1]}"
    return f"{name} is {listed(values, 'or')}"


def grounds(domains: Values, left: Values, digits: int) -> str:
    """What is known of a clue's cells, from which it narrows those in `left`. It may be empty."""
    # Where one cell loses digits, its own candidates matter only if that leaves it a single one.
    beside_the_point = [each for each in left if len(left) == 1 and len(left[each]) > 1]
    known = {
        cell: values
        for cell, values in domains.items()
        if isinstance(cell, Cell) and len(values) < digits and cell not in beside_the_point
    }
    if len(known) > _MOST_NAMED:
        return "the candidates left"
    return _cells(known)


def clue_reason(label: str, known: str, left: Values | None) -> str:
    """Why a table or an automaton leaves only the values in `left`, or, given None, none."""
    if left is None:
        return f"{label} cannot be completed with {known or 'any digits'}"
    cells = {each: values for each, values in left.items() if isinstance(each, Cell)}
    if not cells:
        finding = "rules out some cases"
    elif all(len(values) == 1 for values in cells.values()):
        finding = f"leaves just one digit in {listed(cells)}"
    else:
        finding = f"leaves only {_cells(cells)}"
    return f"with {known}, {label} {finding}" if known else f"{label} {finding}"


def _cells(domains: Mapping[Cell, Sequence[int]]) -> str:
    return listed(
        statement(cell, values) if len(values) == 1 else f"{cell} in {_set(values)}"
        for cell, values in domains.items()
    )


def _set(digits: Sequence[int]) -> str:
    return "{" + ",".join(SYMBOLS[digit] for digit in digits) + "}"
