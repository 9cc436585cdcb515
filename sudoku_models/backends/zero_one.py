"""Lowering primitives to 0-1 variables, one for each candidate. CP-SAT and the MIP share it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from ..core.primitives import AllDifferent, Automaton, Is, Linear, Table, Variable
from ..diagram.layers import Layers, diagram, live_rows
from .interface import Model
from .multisets import Multiset, Side, split_sum

Flag = Any
"""A solver's 0-1 variable, or the constant True or False."""


class ZeroOneModel(Model):
    """Subclasses supply the variables and five kinds of row. Rows get no constant but `when`."""

    uses_multisets = False
    """Whether a sum gets a selector for each multiset of digits that makes its total."""

    @abstractmethod
    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        """A 0-1 variable. One that `follows` is whole whenever the candidates are."""

    @abstractmethod
    def _balance(self, left: list[Flag], right: list[Flag], name: str) -> None:
        """As many flags are on in both lists. A flag counts as often as it is listed."""

    def _partition(self, whole: Flag, parts: list[Flag], name: str) -> None:
        """The parts add up to `whole`, which may be True."""
        self._balance(parts, [whole], name)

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
                if not (self.uses_multisets and when is True and self._by_multisets(constraint)):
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

    def _diagram(self, constraint: Table | Automaton) -> Layers:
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

    def _by_multisets(self, linear: Linear) -> bool:
        """Encode a sum by the multisets of its sides. False if it has no such form."""
        if (split := split_sum(self.task, linear)) is None:
            return False
        sides, total = split
        one, *others = [self._select(side, linear.label) for side in sides]
        for other in others:
            for share in sorted({*one, *(total - rest for rest in other)}):
                self._balance(one[share], other[total - share], f"{linear.label} at {share}")
        return True

    def _select(self, side: Side, name: str) -> defaultdict[int, list[Flag]]:
        """Select one of a side's multisets. Returns the selectors by what the side then adds."""
        selectors: dict[Multiset, Flag]
        if len(side.variables) == 1:
            selectors = {(value,): flag for value, flag in self.flags(*side.variables).items()}
        else:
            selectors = {
                each: self._new_flag(f"{name} is {'+'.join(map(str, each))}")
                for each in side.multisets
            }
            self._partition(True, list(selectors.values()), f"{name} has one multiset")
            flags, levels = list(map(self.flags, side.variables)), {}
            for digit in sorted(set().union(*flags)):
                spots = [own[digit] for own in flags if digit in own]
                having = [
                    (each.count(digit), it) for each, it in selectors.items() if digit in each
                ]
                levels[digit] = self._count(spots, having, f"{name} digit {digit}")
            if all(len(own) == 1 for own in levels.values()):
                self._contents[frozenset(side.variables)] = {d: own[0] for d, own in levels.items()}
        by_share = defaultdict(list)
        for multiset, selector in selectors.items():
            by_share[side.weight * sum(multiset)].append(selector)
        return by_share

    def _count(self, spots: list[Flag], having: list[tuple[int, Flag]], name: str) -> list[Flag]:
        """Put a digit in as many spots as the selected multiset has it.

        Returns a flag for "at least once", one for "at least twice", and so on.
        """
        most = max((count for count, _ in having), default=1)
        levels = [
            self._either([selector for count, selector in having if count > level], name)
            for level in range(most)
        ]
        if most == 1:
            self._partition(levels[0], spots, name)
        else:
            self._balance(spots, levels, name)
        return levels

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
