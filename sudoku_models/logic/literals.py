"""Numbers for all that a step may speak of.

A *literal* is a candidate, or a value of a public unknown: one that a result reports, that is a
cell of a layer or a join, or that several rules share. Any other is its rule's own business.
"""

from collections.abc import Iterable, Mapping, Sequence

from ..core.bits import bits_of, has, members, union
from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import Primitive, Unknown, Variable
from .board import Board

_MOST_VALUES = 500


def variables_of(primitive: Primitive) -> list[Variable]:
    return [*(each.variable for each in primitive.when), *primitive.scope]


class Literals:
    """The candidates keep their numbers, and come first."""

    def __init__(self, network: Network) -> None:
        self.board = board = network.derived(Board)
        self.definitions: dict[Variable, list[Primitive]] = {}
        """The primitives by which an unknown, such as a cell's worth, follows from the rest."""
        rules: dict[Variable, set[str]] = {}
        for each in network.constraints if network.unknowns else ():
            for variable in variables_of(each):
                rules.setdefault(variable, set()).add(each.rule)
                # Lowering labels a definition with the name of its unknown.
                if str(variable) == each.label and variable in each.scope:
                    self.definitions.setdefault(variable, []).append(each)
        public = {*network.outputs, *self.definitions, *(v for v in rules if len(rules[v]) > 1)}
        self.unknowns = [
            each
            for each in network.unknowns
            if (each in public or each.subject) and len(each.values) <= _MOST_VALUES
        ]
        self.numbers: dict[Variable, dict[int, int]] = {
            cell: {digit: board.number(cell, digit) for digit in board.grid.digits}
            for cell in board.grid.cells
        }
        """The literal for each value of each variable."""
        self.count = board.everything.bit_length()
        for unknown in self.unknowns:
            self.numbers[unknown] = {v: n for n, v in enumerate(unknown.values, self.count)}
            self.count += len(unknown.values)
        self.masks = {each: bits_of(own.values()) for each, own in self.numbers.items()}
        self.meaning = {n: (each, v) for each, own in self.numbers.items() for v, n in own.items()}
        """The variable and the value of each literal."""
        self.at: dict[Cell, Variable] = {cell: cell for cell in board.grid.cells}
        """The variable at each cell of the grid and of its layers."""
        for name, unknowns in network.layers.items():
            self.at |= {board.grid.layer(name).at(cell): each for cell, each in unknowns.items()}
        self.places = set(self.at.values())
        self.derived = self.mask_of(self.definitions)
        """The literals of the unknowns with definitions, which a whole clue can do without."""

    def is_definition(self, primitive: Primitive) -> bool:
        return any(primitive in self.definitions.get(each, ()) for each in primitive.scope)

    def defining(self, primitives: Iterable[Primitive]) -> list[Primitive]:
        """The definitions of the unknowns in some primitives."""
        used = dict.fromkeys([each for p in primitives for each in variables_of(p)])
        return [each for variable in used for each in self.definitions.get(variable, ())]

    def bits(self, variable: Variable, values: Iterable[int]) -> int:
        return bits_of(map(self.numbers[variable].__getitem__, values))

    def lost(self, domains: Mapping[Variable, Sequence[int]]) -> int:
        """The literals that some variables lack, if these are the values left to them."""
        public = filter(self.masks.__contains__, domains)
        return union([self.masks[each] ^ self.bits(each, domains[each]) for each in public])

    def mask_of(self, variables: Iterable[Variable]) -> int:
        """Every literal of those of some variables that have any."""
        return union([self.masks.get(each, 0) for each in variables])

    def values(self, literals: int, variable: Variable) -> tuple[int, ...]:
        """The values that a set of literals has for one variable."""
        return tuple([value for value, n in self.numbers[variable].items() if has(literals, n)])

    def variables(self, literals: int) -> list[Variable]:
        return list(dict.fromkeys([self.meaning[each][0] for each in members(literals)]))

    def masks_in(self, literals: int) -> list[int]:
        """The mask of each variable that has some of `literals`."""
        return [self.masks[each] for each in self.variables(literals)]

    def unknowns_in(self, literals: int) -> list[Unknown]:
        others = self.variables(literals & ~self.board.everything)
        return [each for each in others if isinstance(each, Unknown)]

    def rivals(self, literal: int) -> int:
        """The literals that are false if one is true."""
        if has(self.board.everything, literal):
            return self.board.excludes[literal]
        return self.masks[self.meaning[literal][0]] ^ (1 << literal)
