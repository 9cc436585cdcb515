"""From an ISS string or link to a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ... import rules
from ...core.cells import Cell
from ...core.errors import InputError, excerpt, located, unknown_name
from ...core.limits import MAX_RULES
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...core.wording import listed
from . import layout
from .arguments import Arguments
from .clues import CLUES, allowed_digits, limited_to
from .global_rules import GLOBAL_RULES
from .slots import in_force
from .strict import STRICT, negative_rules
from .syntax import CONTAINERS, Item, items, read_cell, read_flags

_HINTS = ("SearchPriority", "Priority")  # they steer ISS's search, and are no rules
_UNSUPPORTED = {
    "ChaosConstruction": "regions that the solver must discover",
    "ChaosArrow": "regions that the solver must discover",
    "ChaosCount": "regions that the solver must discover",
    "ConnectedValues": "connected areas",
    "Var": "cells outside the grid",
}
_READERS = CLUES | GLOBAL_RULES
_KNOWN = {*_READERS, *CONTAINERS, *layout.KINDS, *_HINTS}


def parse(text: str) -> Puzzle:
    """Read an ISS string or link. A constraint that cannot be read is refused by name.

    >>> parse(".Shape~4x4.~R1C1_2.Thermo~R2C1~R2C2")
    <Puzzle: 4×4 grid, 1 givens, 1 rules>
    """
    with located("ISS"):
        warnings: list[str] = []
        top = _top_level(items(text), warnings)
        _require_known(top)
        return _Reader(layout.read_layout(top), top, warnings).puzzle()


def _top_level(level: list[Item], warnings: list[str]) -> list[Item]:
    """A Container only brackets its items, which may be of any kind."""
    top = []
    for item in in_force(level, warnings):
        is_bracket = item.kind == "Container" and not any(item.args)
        top += _top_level(item.children, warnings) if is_bracket else [item]
    return top


def _kinds(level: list[Item]) -> Iterator[str]:
    for item in level:
        yield item.kind
        if item.children:
            yield from _kinds(item.children)


def _require_known(top: list[Item]) -> None:
    kinds = [kind for kind in dict.fromkeys(_kinds(top)) if kind not in _KNOWN]
    if refused := [kind for kind in kinds if kind in _UNSUPPORTED]:
        needs = listed(dict.fromkeys(_UNSUPPORTED[kind] for kind in refused))
        raise InputError(f"cannot read {listed(refused)}: {needs} are not supported")
    if kinds:
        raise unknown_name("constraint", kinds[0], _KNOWN)


@dataclass
class _Reader:
    layout: layout.Layout
    top: list[Item]
    warnings: list[str]
    givens: dict[Cell, int] = field(default_factory=dict)
    spent: int = 0

    def puzzle(self) -> Puzzle:
        found = list(self.layout.leftover_rules())
        for item in self.top:
            if item.kind == "Given":
                with located(item.kind):
                    found += self._givens(Arguments(item.args, self.layout, self.top))
            elif item.kind not in layout.KINDS:
                found += self._rules(item)
        for kind in (item.kind for item in self.top if item.kind in STRICT):
            with located(kind):
                found += negative_rules(kind, found)
        warnings = list(dict.fromkeys(self.warnings))
        return Puzzle(**self.layout.keys, givens=self.givens, rules=found, warnings=warnings)

    def _givens(self, args: Arguments) -> Iterator[Rule]:
        """Keep the givens, and yield rules for the rest, such as a second digit for a cell."""
        for cell, digits in allowed_digits(args):
            if len(digits) != 1 or self.givens.setdefault(cell, digits[0]) != digits[0]:
                yield limited_to(cell, digits, args.grid)

    def _spend(self, amount: int = 1) -> None:
        """Replicate multiplies what it holds, so the limit is watched while reading."""
        self.spent += amount
        if self.spent > 4 * MAX_RULES:
            raise InputError(f"written out, the string is past the limit of {MAX_RULES:,} rules")

    def _rules(self, item: Item, shift: tuple[int, int] = (0, 0)) -> list[Rule]:
        """Rules that all hold where `item` does."""
        self._spend()
        if item.kind in _HINTS:
            return []
        args = Arguments(list(item.args), self.layout, self.top, shift)
        with located(item.kind):
            if item.kind in CONTAINERS:
                found = self._container(item, args)
            else:
                found = []
                for rule in _READERS[item.kind](args):
                    self._spend(1 + len(vars(rule).get("transitions", ())) // 100)
                    found.append(rule)
            if any(args.rest):
                raise InputError(f"unexpected argument {excerpt(next(filter(None, args.rest)))}")
        return found

    def _container(self, item: Item, args: Arguments) -> list[Rule]:
        for child in item.children:
            if child.kind in GLOBAL_RULES or child.kind in layout.KINDS:
                raise InputError(f"may hold only clues, not {child.kind}")
        if item.kind == "Or":
            return _either([self._rules(child, args.shift) for child in item.children])
        shifts = self._copies(args) if item.kind == "Replicate" else [args.shift]
        children = in_force(item.children, self.warnings)
        return [rule for at in shifts for child in children for rule in self._rules(child, at)]

    def _copies(self, args: Arguments) -> list[tuple[int, int]]:
        """How far each copy of a Replicate lies from its children as they are written."""
        grid, flags, origin = args.grid, read_flags(args.word()), read_cell(args.word() or "R1C1")
        grid.require_cells([origin])
        if flags and grid.index[origin] + flags[-1] >= len(grid.cells):
            raise InputError(f"a copy is off the {grid}")
        targets = (grid.cells[grid.index[origin] + flag].shifted(*args.shift) for flag in flags)
        return [(row - origin.row, column - origin.column) for row, column in targets]


def _either(alternatives: list[list[Rule]]) -> list[Rule]:
    if not alternatives:
        raise InputError("has no alternatives")
    if len(alternatives) == 1:
        return alternatives[0]
    if not all(alternatives):  # an alternative that asks for nothing always holds
        return []
    return [rules.Or(rules=[a[0] if len(a) == 1 else rules.And(rules=a) for a in alternatives])]
