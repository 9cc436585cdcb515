"""When a second arrangement of some cells would really be a second solution.

It must obey every rule. Givens and entries are placed, and so are never part of it. Pencil marks
matter only where the proof of uniqueness needed them: see `State.barred`.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations

from ...core.bits import members
from ...core.cache import Cache
from ...core.primitives import AllDifferent, Is, Linear, Primitive, Table, Variable, variable_of
from ..clues.gathering import only_excludes
from ..literals import variables_of
from ..state import State
from ..store import DomainStore

Arrangement = Mapping[Variable, int]
Corners = tuple[int, int, int, int]
"""The cells of a rectangle, in order around it."""


def rectangles(store: DomainStore) -> Cache[int, list[tuple[Corners, int]]]:
    """For a cell, each ring of four from it that every all-different group meets in a whole side.

    On a classic grid those are the rectangles in two boxes. Each comes with every candidate
    of its cells.
    """
    board = store.board
    groups = [0] * len(board.cell_masks)
    for number, group in enumerate(board.houses + board.groups):
        for cell in group.cells:
            groups[cell] |= 1 << number
    cells_in: dict[int, list[int]] = {}
    for cell, signature in enumerate(groups):
        cells_in.setdefault(signature, []).append(cell)

    def through(a: int) -> list[tuple[Corners, int]]:
        rings = [
            (a, b, c, d)
            for b, d in combinations(members(board.peers[a]), 2)
            if not groups[b] & groups[d]
            for c in cells_in.get(groups[a] ^ groups[b] ^ groups[d], ())
            if not groups[a] & groups[c] and groups[b] & groups[c] and groups[d] & groups[c]
        ]
        return [(ring, board.mask_of(ring)) for ring in rings]

    return Cache(through)


def constraints_on(store: DomainStore, cells: Iterable[Variable]) -> list[Primitive]:
    """The primitives that involve any of some cells."""
    numbers = store.derived(_constraint_numbers)
    return [
        store.network.constraints[n] for n in {n for cell in cells for n in numbers.get(cell, ())}
    ]


def _constraint_numbers(store: DomainStore) -> dict[Variable, list[int]]:
    numbers: dict[Variable, list[int]] = {}
    for number, each in enumerate(store.network.constraints):
        for variable in variables_of(each):
            numbers.setdefault(variable, []).append(number)
    return numbers


def rules_allow_swap(store: DomainStore, one: Arrangement, other: Arrangement) -> bool:
    """Whether no rule tells two arrangements of the same cells apart, whatever the rest holds."""
    return store.network.goal is None and all(
        _indifferent(each, one, other) for each in constraints_on(store, one)
    )


def _indifferent(constraint: Primitive, one: Arrangement, other: Arrangement) -> bool:
    for condition in constraint.when:
        variable, value = condition.variable, condition.value
        if variable in one and (one[variable] == value) != (other[variable] == value):
            return False
    if not any(variable in one for variable in constraint.scope):
        return True
    if isinstance(constraint, AllDifferent | Linear | Table):
        return _effect(constraint, one) == _effect(constraint, other)
    return False


def _effect(constraint: AllDifferent | Linear | Table, digits: Arrangement) -> object:
    """All that the constraint's other variables can tell about an arrangement."""
    if isinstance(constraint, AllDifferent):
        return sorted(digits[each] for each in constraint.variables if each in digits)
    if isinstance(constraint, Linear):
        return sum(
            weight * (digits[term.variable] == term.value if isinstance(term, Is) else digits[term])
            for weight, term in constraint.terms
            if variable_of(term) in digits
        )
    fixed = {n: digits[each] for n, each in enumerate(constraint.variables) if each in digits}
    return {
        tuple(value for n, value in enumerate(row) if n not in fixed)
        for row in constraint.rows
        if all(row[n] == digit for n, digit in fixed.items())
    }


def rules_allow_exchange(state: State, candidates: int) -> bool:
    """Whether, with two of `candidates` in each open cell, all could take their other one at once.

    That holds of cells that all differ and have each digit twice: they keep the same digits.
    """
    board = state.board
    for each in constraints_on(state, board.cells(candidates)):
        inside = candidates & state.literals.mask_of(each.scope)
        if not only_excludes(each) or any(own.bit_count() != 2 for own in board.by_digit(inside)):
            return False
    return state.network.goal is None
