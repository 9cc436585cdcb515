"""Numbers for all that a step may speak of.

A *fact* is a candidate, or a value of a public unknown: one that a result reports, that is a cell
of a layer, or that several rules share. Any other unknown is its rule's own business.
"""

from collections.abc import Iterable

from ...core.cells import Cell
from ...core.network import Network
from ...core.primitives import Primitive, Unknown, Variable
from ...engine.bits import bits_of, has, members, union
from ...engine.board import Board
from ...engine.store import Store

_MOST_VALUES = 500


def variables_of(primitive: Primitive) -> list[Variable]:
    return [*(each.variable for each in primitive.when), *primitive.scope]


class Facts:
    """Get it with `network.derived(Facts)`. The candidates keep their numbers, and come first."""

    def __init__(self, network: Network) -> None:
        self.board = board = network.derived(Board)
        self.definitions = _definitions(network)
        """The primitives by which an unknown, such as a cell's worth, follows from the rest."""
        self.unknowns = _public(network, self.definitions)
        self.numbers: dict[Variable, dict[int, int]] = {
            cell: {digit: board.number(cell, digit) for digit in board.grid.digits}
            for cell in board.grid.cells
        }
        """The fact for each value of each variable."""
        self.count = board.everything.bit_length()
        for unknown in self.unknowns:
            self.numbers[unknown] = {v: n for n, v in enumerate(unknown.values, self.count)}
            self.count += len(unknown.values)
        self.masks = {each: bits_of(own.values()) for each, own in self.numbers.items()}
        self.everything = union(self.masks.values())
        self.meaning = {n: (each, v) for each, own in self.numbers.items() for v, n in own.items()}
        """The variable and the value of each fact."""
        self.at: dict[Cell, Variable] = {cell: cell for cell in board.grid.cells}
        """The variable at each cell of the grid and of its layers."""
        for name, unknowns in network.layers.items():
            self.at |= {board.grid.layer(name).at(cell): each for cell, each in unknowns.items()}
        self.places = dict.fromkeys(self.at.values())
        self.derived = self.mask_of(self.definitions)
        """The facts of the unknowns with definitions, which a whole clue can do without."""

    def is_definition(self, primitive: Primitive) -> bool:
        return any(primitive in self.definitions.get(each, ()) for each in primitive.scope)

    def defining(self, primitives: Iterable[Primitive]) -> list[Primitive]:
        """The definitions of the unknowns in some primitives."""
        used = dict.fromkeys([each for p in primitives for each in variables_of(p)])
        return [each for variable in used for each in self.definitions.get(variable, ())]

    def left(self, store: Store) -> int:
        """The facts that may still be true."""
        left = store.left
        for unknown in self.unknowns:
            left |= self.bits(unknown, store.ranges[unknown])
        return left

    def bits(self, variable: Variable, values: Iterable[int]) -> int:
        return bits_of(map(self.numbers[variable].__getitem__, values))

    def mask_of(self, variables: Iterable[Variable]) -> int:
        """Every fact of those of some variables that have any."""
        return union([self.masks.get(each, 0) for each in variables])

    def values(self, facts: int, variable: Variable) -> tuple[int, ...]:
        """The values that a set of facts has for one variable."""
        return tuple([value for value, n in self.numbers[variable].items() if has(facts, n)])

    def variables(self, facts: int) -> list[Variable]:
        return list(dict.fromkeys([self.meaning[fact][0] for fact in members(facts)]))

    def unknowns_in(self, facts: int) -> list[Unknown]:
        if not facts & ~self.board.everything:
            return []
        return [each for each in self.unknowns if facts & self.masks[each]]

    def narrowed(self, left: int, remove: int) -> dict[Unknown, tuple[int, ...]]:
        """The values left to the unknowns that lose some of `left`."""
        kept = left & ~remove
        return {each: self.values(kept, each) for each in self.unknowns_in(left & remove)}

    def remove(self, store: Store, facts: int) -> None:
        store.remove(facts & self.board.everything)
        for unknown in self.unknowns_in(facts):
            store.hold(unknown, self.values(~facts, unknown))


def _definitions(network: Network) -> dict[Variable, list[Primitive]]:
    """Lowering labels each with the name of the unknown that it defines."""
    found: dict[Variable, list[Primitive]] = {}
    for each in network.constraints:
        for variable in each.scope:
            if isinstance(variable, Unknown) and variable.name == each.label:
                found.setdefault(variable, []).append(each)
    return found


def _public(network: Network, defined: Iterable[Variable]) -> list[Unknown]:
    if not network.unknowns:
        return []
    rules: dict[Variable, set[str]] = {}
    for each in network.constraints:
        for variable in variables_of(each):
            rules.setdefault(variable, set()).add(each.rule)
    outputs = {*network.outputs, *defined}
    return [
        each
        for each in network.unknowns
        if (each in outputs or len(rules.get(each, ())) > 1) and len(each.values) <= _MOST_VALUES
    ]
