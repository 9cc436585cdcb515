"""From an ISS string or link to a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass

from ... import rules
from ...core.cells import Cell
from ...core.errors import InputError, excerpt, located, unknown_name
from ...core.limits import MAX_RULES
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...core.wording import listed
from . import layout
from .arguments import Arguments
from .clues import CLUES
from .global_rules import GLOBAL_RULES
from .syntax import CONTAINERS, Item, items, read_cell, read_flags

_HINTS = ("SearchPriority", "Priority")  # they steer ISS's search, and are no rules
_UNSUPPORTED = {
    "ChaosConstruction": "regions that the solver must discover",
    "ChaosArrow": "regions that the solver must discover",
    "ChaosCount": "regions that the solver must discover",
    "ConnectedValues": "connected areas",
    "Var": "cells outside the grid",
}
_KNOWN = {*CLUES, *GLOBAL_RULES, *CONTAINERS, *layout.KINDS, *_HINTS}


def parse(text: str) -> Puzzle:
    """Read an ISS string or link. A constraint that cannot be read is refused by name.

    >>> parse(".Shape~4x4.~R1C1_2.Thermo~R2C1~R2C2")
    <Puzzle: 4×4 grid, 1 givens, 1 rules>
    """
    with located("ISS"):
        top = items(text)
        _require_known(top)
        reader = _Reader(layout.read_layout(top), top)
        found = list(reader.layout.leftover_rules())
        givens: dict[Cell, int] = {}
        for item in _without_repeated_flags(top):
            for rule in () if item.kind in layout.KINDS else reader.rules(item):
                if not _taken_as_given(rule, givens):
                    found.append(rule)
        return Puzzle(**reader.layout.keys, givens=givens, rules=found)


def _without_repeated_flags(top: list[Item]) -> Iterator[Item]:
    seen = set()
    for item in top:
        if (key := (item.kind, *item.args)) not in seen:
            yield item
        if item.kind in GLOBAL_RULES:
            seen.add(key)


def _taken_as_given(rule: Rule, givens: dict[Cell, int]) -> bool:
    if isinstance(rule, rules.PencilMarks) and len(rule.cells) == len(rule.digits) == 1:
        return givens.setdefault(rule.cells[0], rule.digits[0]) == rule.digits[0]
    return False


def _kinds(level: list[Item]) -> Iterator[str]:
    for item in level:
        yield item.kind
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
    spent: int = 0

    def _spend(self, amount: int = 1) -> None:
        """Replicate multiplies what it holds, so the limit is watched while reading."""
        self.spent += amount
        if self.spent > 4 * MAX_RULES:
            raise InputError(f"written out, the string is past the limit of {MAX_RULES:,} rules")

    def rules(self, item: Item, shift: tuple[int, int] = (0, 0)) -> list[Rule]:
        """Rules that all hold where `item` does."""
        self._spend()
        args = Arguments(list(item.args), self.layout, self.top, shift)
        with located(item.kind):
            if item.kind in _HINTS:
                return []
            if item.kind in CONTAINERS:
                found = self._container(item, args)
            else:
                found = []
                for rule in (CLUES.get(item.kind) or GLOBAL_RULES[item.kind])(args):
                    self._spend(1 + len(getattr(rule, "transitions", ())) // 100)
                    rule.fit(self.layout.grid)
                    found.append(rule)
            if extra := next(filter(None, args.rest), None):
                raise InputError(f"unexpected argument {excerpt(extra)}")
        return found

    def _container(self, item: Item, args: Arguments) -> list[Rule]:
        for child in item.children:
            if child.kind in GLOBAL_RULES or child.kind in layout.KINDS:
                raise InputError(f"may hold only clues, not {child.kind}")
        shifts = self._copies(args) if item.kind == "Replicate" else [args.shift]
        parts = [self.rules(child, shift) for shift in shifts for child in item.children]
        if item.kind != "Or" or len(parts) == 1:
            return [rule for part in parts for rule in part]
        if not parts:
            raise InputError("has no alternatives")
        if not all(parts):  # an alternative that asks for nothing always holds
            return []
        return [rules.Or(rules=[p[0] if len(p) == 1 else rules.And(rules=p) for p in parts])]

    def _copies(self, args: Arguments) -> list[tuple[int, int]]:
        """How far each copy of a Replicate lies from its children as they are written."""
        grid, flags, origin = args.grid, read_flags(args.word()), read_cell(args.word() or "R1C1")
        grid.require_cells([origin])
        if flags and grid.index[origin] + flags[-1] >= len(grid.cells):
            raise InputError(f"a copy is off the {grid}")
        targets = (grid.cells[grid.index[origin] + flag].shifted(*args.shift) for flag in flags)
        return [(row - origin.row, column - origin.column) for row, column in targets]
