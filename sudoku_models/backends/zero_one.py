"""Lowering primitives to 0-1 variables, one for each candidate. CP-SAT and the MIP share it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from ..core.primitives import AllDifferent, Automaton, Is, Linear, Table, Variable
from ..implied.diagrams import Edge, diagram, live_rows
from ..implied.distinct import combinations, distinct_parts
from .interface import Model

Flag = Any
"""A solver's 0-1 variable, or the constant True or False."""

_MOST_COMBINATIONS = 300


class ZeroOneModel(Model):
    """Subclasses supply the variables and four kinds of row. Rows get no constant but `when`."""

    uses_combinations = False
    """Whether a cage gets a selector for each set of digits that makes its total."""

    @abstractmethod
    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        """A 0-1 variable. One that `follows` is whole whenever the candidates are."""

    @abstractmethod
    def _partition(self, whole: Flag, parts: list[Flag], name: str) -> None:
        """The parts add up to `whole`, which may be True."""

    @abstractmethod
    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None: ...

    @abstractmethod
    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None: ...

    @abstractmethod
    def _bounded(self, linear: Linear, when: Flag) -> None: ...

    def _encode(self) -> None:
        task = self.task
        self._flags: dict[Variable, dict[int, Flag]] = {}
        self._contents: dict[frozenset[Variable], dict[int, Flag]] = {}
        for variable in task.network.distinguishing:
            task.deadline.check()
            self._declare(variable)
        houses = set(map(id, task.network.houses))
        for constraint in task.constraints:
            task.deadline.check()
            if (when := self._all_of(constraint.when, constraint.label)) is False:
                continue
            if isinstance(constraint, AllDifferent):
                self._all_different(constraint, when, is_house=id(constraint) in houses)
            elif isinstance(constraint, Linear):
                if not (self.uses_combinations and when is True and self._cage(constraint)):
                    self._bounded(constraint, when)
            elif isinstance(constraint, Table) and len(constraint.variables) <= 2:
                self._small_table(constraint, when)
            else:
                self._paths(constraint, when)
        if self._contents:
            for house in task.network.houses:
                self._share_out(house)

    def _declare(self, variable: Variable) -> None:
        self.flags(variable)

    def flags(self, variable: Variable) -> dict[int, Flag]:
        """A flag for each open value of the variable, exactly one of which is on."""
        if variable not in self._flags:
            values = self.task.domains[variable]
            if len(values) == 1:
                self._flags[variable] = {values[0]: True}
            else:
                name = str(variable)
                made = {value: self._new_flag(f"{name}={value}") for value in values}
                self._partition(True, list(made.values()), f"{name} has one value")
                self._flags[variable] = made
        return self._flags[variable]

    def _flag(self, statement: Is) -> Flag:
        return self.flags(statement.variable).get(statement.value, False)

    def _implies(self, if_all: Iterable[Flag], then_any: Iterable[Flag], name: str) -> None:
        """A clause in which constants may appear."""
        premises, options = [], []
        for flag in if_all:
            if flag is False:
                return
            if flag is not True:
                premises.append(flag)
        for flag in then_any:
            if flag is True:
                return
            if flag is not False:
                options.append(flag)
        self._clause(premises, options, name)

    def _all_of(self, conditions: Sequence[Is], name: str) -> Flag:
        flags = [flag for flag in map(self._flag, conditions) if flag is not True]
        if any(flag is False for flag in flags):
            return False
        if len(flags) < 2:
            return flags[0] if flags else True
        active = self._new_flag(f"{name} applies")
        self._clause(flags, [active], name)
        for flag in flags:
            self._clause([active], [flag], name)
        return active

    def _all_different(self, group: AllDifferent, when: Flag, *, is_house: bool) -> None:
        spots: defaultdict[int, list[Flag]] = defaultdict(list)
        taken: list[int] = []
        for variable in group.variables:
            for value, flag in self.flags(variable).items():
                if flag is True:
                    taken.append(value)
                else:
                    spots[value].append(flag)
        for value in self.task.network.grid.digits if is_house else sorted({*spots, *taken}):
            name, flags = f"{group.label} digit {value}", spots[value]
            if value in taken:
                for flag in flags:
                    self._implies([when, flag], [], name)
                if taken.count(value) > 1:
                    self._implies([when], [], name)
            elif is_house:
                self._partition(True, flags, name)
            elif len(flags) > 1:
                self._at_most_one(flags, when, name)

    def _small_table(self, table: Table, when: Flag) -> None:
        """Each value needs one of its partners."""
        domains = tuple(tuple(self.task.domains[variable]) for variable in table.variables)
        if (needs := _partners(table.rows, domains)) is None:
            self._implies([when], [], table.label)
            return
        flags = [self.flags(variable) for variable in table.variables]
        for own, value, partners in needs:
            options = map(flags[own - 1].__getitem__, partners)
            name = f"{table.label} {table.variables[own]}={value}"
            self._implies([when, flags[own][value]], options, name)

    def _diagram(self, constraint: Table | Automaton) -> list[list[Edge]]:
        domains = [self.task.domains[variable] for variable in constraint.variables]
        return diagram(constraint, domains, self.task.deadline)

    def _paths(self, constraint: Table | Automaton, when: Flag) -> None:
        """One unit flows through the decision diagram, along edges that the variables allow."""
        name, variables = constraint.label, constraint.variables
        layers = self._diagram(constraint)
        if not all(layers) or (not layers and 0 not in getattr(constraint, "accepting", ())):
            self._implies([when], [], name)
            return
        entering: dict[int, list[Flag]] = {0: [when]}
        for place, (variable, edges) in enumerate(zip(variables, layers, strict=True), 1):
            self.task.deadline.check()
            step, flags = f"{name} step {place}", self.flags(variable)
            leaving: dict[int, list[Flag]] = {}
            arriving: dict[int, list[Flag]] = {}
            carrying: dict[int, list[Flag]] = {value: [] for value in flags}
            for number, (before, values, after) in enumerate(edges):
                alone = len(edges) == 1
                used = when if alone else self._new_flag(f"{step} way {number}", follows=True)
                leaving.setdefault(before, []).append(used)
                arriving.setdefault(after, []).append(used)
                for value in values:
                    carrying[value].append(used)
                if len(values) < len(flags):
                    self._implies([used], [flags[value] for value in values], step)
            for value, ways in carrying.items():
                if len(ways) < len(edges):
                    self._implies([when, flags[value]], ways, step)
            if len(edges) > 1:
                for node, ways in leaving.items():
                    here = when if len(leaving) == 1 else self._either(entering[node], f"{step} at")
                    self._partition(here, ways, step)
            entering = arriving

    def _either(self, flags: list[Flag], name: str) -> Flag:
        """A flag for "one of these", of which at most one is on."""
        if len(flags) == 1:
            return flags[0]
        either = self._new_flag(name, follows=True)
        self._partition(either, flags, name)
        return either

    def _cage(self, linear: Linear) -> bool:
        """Encode a sum of different digits by its combinations. False if it is no such sum."""
        domains = self.task.domains
        if linear.low is None or linear.high is None:
            return False
        low, high, terms = linear.low, linear.high, []
        for weight, term in linear.terms:
            if not isinstance(term, Is) and len(domains[term]) == 1:
                low, high = low - weight * domains[term][0], high - weight * domains[term][0]
            else:
                terms.append((weight, term))
        parts = distinct_parts(self.task.network, Linear(tuple(terms)))
        if len(parts) != 1 or parts[0].weight != 1 or not 1 < len(parts[0].cells) == len(terms):
            return False
        cells = parts[0].cells
        digits = sorted({digit for cell in cells for digit in domains[cell]})
        ways = list(islice(combinations(digits, len(cells), low, high), _MOST_COMBINATIONS + 1))
        if len(ways) > _MOST_COMBINATIONS:
            return False
        name = linear.label
        chosen = {way: self._new_flag(f"{name} is {'+'.join(map(str, way))}") for way in ways}
        self._partition(True, list(chosen.values()), f"{name} has one combination")
        contains = self._contents[frozenset(cells)] = {}
        for digit in digits:
            spots = [self.flags(cell)[digit] for cell in cells if digit in domains[cell]]
            having = [flag for way, flag in chosen.items() if digit in way]
            contains[digit] = self._either(having, f"{name} has {digit}")
            self._partition(contains[digit], spots, f"{name} digit {digit}")
        return True

    def _share_out(self, house: AllDifferent) -> None:
        """A digit is in just one of a house's cages, even before it is known in which cell."""
        domains = self.task.domains
        rest = {cell for cell in house.variables if len(domains[cell]) > 1}
        placed = {domains[cell][0] for cell in house.variables if cell not in rest}
        inside = []
        for cells, contains in self._contents.items():
            if cells <= rest:
                inside.append(contains)
                rest -= cells
        if inside:
            parts = inside + [self.flags(cell) for cell in house.variables if cell in rest]
            for digit in sorted(set().union(*inside) - placed):
                flags = [part[digit] for part in parts if digit in part]
                self._partition(True, flags, f"{house.label} cages digit {digit}")


@lru_cache(maxsize=1024)
def _partners(
    table: frozenset[tuple[int, ...]], domains: tuple[tuple[int, ...], ...]
) -> list[tuple[int, int, list[int]]] | None:
    """Each column and value that lacks some partner, and those it has. None if no row is open."""
    if not (rows := sorted(live_rows(table, domains))):
        return None
    needs = []
    for own, domain in enumerate(domains):
        for value in domain:
            partners = [row[own - 1] for row in rows if row[own] == value]
            if not partners or (len(domains) == 2 and len(partners) < len(domains[own - 1])):
                needs.append((own, value, partners))
    return needs
