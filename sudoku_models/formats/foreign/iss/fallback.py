"""Rules that ISS has no name for, written exactly with its custom constraints."""

from collections.abc import Iterator, Sequence

from ....core.cells import Cell
from ....core.errors import InputError
from ....core.grid import Grid
from ....core.primitives import (
    AllDifferent,
    Automaton,
    Is,
    Linear,
    Primitive,
    Table,
    Variable,
    variable_of,
)
from ....core.rule import Rule
from .nfa import Nfa, encode
from .syntax import cell_name, write_flags

_MAX_WEIGHT = 100  # in a Sum


def item(kind: str, *args: object) -> str:
    words = (cell_name(arg) if isinstance(arg, Cell) else str(arg) for arg in args)
    return "~".join([f".{kind}", *words])


def allowed(cell: Cell, digits: Sequence[int]) -> str:
    """An argument of the givens."""
    return "_".join([cell_name(cell), *map(str, digits)])


def from_primitives(rule: Rule, grid: Grid) -> Iterator[str]:
    """Items that together mean what `rule` does. It must bring no unknown."""
    pairs: dict[str, list[str]] = {}
    for each in rule.constraints(grid):
        cells = [variable for variable in each.scope if isinstance(variable, Cell)]
        unless = [(fact.variable, fact.value) for fact in each.when]
        if not all(isinstance(used, Cell) for used in (*each.scope, *dict(unless))):
            raise InputError("it has no counterpart there")
        if unless:
            escapes = (_other_than(cell, digit, grid) for cell, digit in unless)
            yield f".Or{''.join(escapes)}.And{''.join(_items(each, cells, grid))}.End.End"
        elif isinstance(each, Table) and len(cells) == 2:
            places = (list(map(grid.digits.index, row)) for row in _usable(each, grid))
            key = write_flags(a * len(grid.digits) + b for a, b in places)
            pairs.setdefault(key, []).append("~".join(map(cell_name, cells)))
        else:
            yield from _items(each, cells, grid)
    yield from (item("Pair", key, "_", "~~".join(lists)) for key, lists in pairs.items())


def _other_than(cell: Variable, digit: int, grid: Grid) -> str:
    assert isinstance(cell, Cell)
    return item("", allowed(cell, [other for other in grid.digits if other != digit]))


def _usable(table: Table, grid: Grid) -> list[tuple[int, ...]]:
    return sorted(filter(set(grid.digits).issuperset, table.rows))


def _items(each: Primitive, cells: list[Cell], grid: Grid) -> Iterator[str]:
    match each:
        case AllDifferent():
            yield item("AllDifferent", *cells)
        case Table() if len(cells) == 1 and (rows := _usable(each, grid)):
            yield item("", allowed(cells[0], [digit for (digit,) in rows]))
        case Table():
            yield _nfa(_as_automaton(each, grid), cells, grid)
        case Automaton():
            yield _nfa(each, cells, grid)
        case Linear() if _is_plain_sum(each):
            weights = "_".join(str(weight) for weight, _ in each.terms)
            yield item("Sum", f"{each.low}_=_{weights}", *cells)
        case Linear():
            cells = cells or [grid.cells[0]]
            yield _nfa(_running_sum(each, cells, grid), cells, grid)


def _is_plain_sum(linear: Linear) -> bool:
    small = all(isinstance(t, Cell) and abs(weight) <= _MAX_WEIGHT for weight, t in linear.terms)
    return small and bool(linear.terms) and linear.low is not None and linear.low == linear.high


def _as_automaton(table: Table, grid: Grid) -> Automaton:
    """A state is the set of row endings that may still follow."""

    def step(endings: frozenset[tuple[int, ...]], digit: int) -> frozenset[tuple[int, ...]] | None:
        return frozenset(row[1:] for row in endings if row[0] == digit) or None

    return Automaton.explore(table.variables, grid.digits, table.rows, step, lambda e: () in e)


def _running_sum(linear: Linear, cells: list[Cell], grid: Grid) -> Automaton:
    adds = [dict.fromkeys(grid.digits, 0) for _ in cells]
    for weight, term in linear.terms:
        for digit in grid.digits:
            value = digit == term.value if isinstance(term, Is) else digit
            adds[linear.scope.index(variable_of(term))][digit] += weight * value

    def step(state: tuple[int, int], digit: int) -> tuple[int, int]:
        place, total = state
        return place + 1, total + adds[place][digit]

    def accepts(state: tuple[int, int]) -> bool:
        place, total = state
        too_low = linear.low is not None and total < linear.low
        too_high = linear.high is not None and total > linear.high
        return place == len(cells) and not too_low and not too_high

    return Automaton.explore(cells, grid.digits, (0, 0), step, accepts)


def _nfa(automaton: Automaton, cells: list[Cell], grid: Grid) -> str:
    arcs = {arc for layer in automaton.unrolled([grid.digits] * len(cells)) for arc in layer}
    edges = tuple(
        (before, grid.digits.index(digit), after) for before, digit, after in sorted(arcs)
    )
    reached = automaton.accepting & {after for _, _, after in arcs}
    return item("NFA", encode(Nfa(frozenset({0}), reached, edges)), "_", *cells)
