"""From an ISS string or link to a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .... import rules
from ....core.cells import Cell, LayerCell
from ....core.errors import InputError, excerpt, located, unknown_name
from ....core.limits import MAX_RULES
from ....core.puzzle import Puzzle
from ....core.rule import Rule
from . import layout
from .arguments import Arguments
from .clues import CLUES, allowed_digits, limited_to
from .extra_cells import ON_GROUPS, needs_numbering
from .global_rules import GLOBAL_RULES
from .slots import in_force
from .strict import STRICT, negative_rules
from .syntax import CONTAINERS, Item, every_item, items, read_flags

_HINTS = ("SearchPriority", "Priority")  # they steer ISS's search, and are no rules
_READERS = CLUES | GLOBAL_RULES | ON_GROUPS
_TOP_ONLY = {*GLOBAL_RULES, *ON_GROUPS, *layout.KINDS}
_KNOWN = {*_READERS, *CONTAINERS, *layout.KINDS, *_HINTS}


def parse(text: str) -> Puzzle:
    """Read an ISS string or link. A constraint that cannot be read is refused by name.

    >>> parse(".Shape~4x4.~R1C1_2.Thermo~R2C1~R2C2")
    <Puzzle: 4×4 grid, 1 givens, 1 rules>
    """
    with located("ISS"):
        warnings: list[str] = []
        top = _top_level(items(text), warnings)
        for item in every_item(top):
            if item.kind not in _KNOWN:
                raise unknown_name("constraint", item.kind, _KNOWN)
        return _Reader(layout.read_layout(top), top, warnings).puzzle()


def _top_level(level: list[Item], warnings: list[str]) -> list[Item]:
    """A Container only brackets its items, which may be of any kind."""
    top = []
    for item in in_force(level, warnings):
        is_bracket = item.kind == "Container" and not any(item.args)
        top += _top_level(item.children, warnings) if is_bracket else [item]
    return top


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
        if self.layout.has_chaos and (rule := next(filter(needs_numbering, found), None)):
            self.warnings.append(
                f"{rule.title} uses the numbers of the regions, which go by their first cells "
                "here; ISS may number them otherwise"
            )
        warnings = list(dict.fromkeys(self.warnings))
        return Puzzle(**self.layout.keys, givens=self.givens, rules=found, warnings=warnings)

    def _givens(self, args: Arguments) -> Iterator[Rule]:
        """Keep the givens, and yield rules for the rest, such as a second digit for a cell."""
        for cell, digits in allowed_digits(args):
            is_given = len(digits) == 1 and cell in args.grid.index
            if not is_given or self.givens.setdefault(cell, digits[0]) != digits[0]:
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
            if child.kind in _TOP_ONLY:
                raise InputError(f"may hold only clues, not {child.kind}")
        if item.kind == "Or":
            return _either([self._rules(child, args.shift) for child in item.children])
        shifts = self._copies(args) if item.kind == "Replicate" else [args.shift]
        children = in_force(item.children, self.warnings)
        return [rule for at in shifts for child in children for rule in self._rules(child, at)]

    def _copies(self, args: Arguments) -> list[tuple[int, int]]:
        """How far each copy of a Replicate lies from its children as they are written."""
        flags, origin = (
            read_flags(args.word()),
            replace(args, shift=(0, 0)).as_cell(args.word() or "R1C1"),
        )
        group = (
            args.grid.layer(origin.layer).cells
            if isinstance(origin, LayerCell)
            else args.grid.cells
        )
        onward = group[group.index(origin) :]
        if flags and flags[-1] >= len(onward):
            raise InputError(f"a copy is off the {args.grid}")
        targets = (onward[flag].shifted(*args.shift) for flag in flags)
        return [(cell.row - origin.row, cell.column - origin.column) for cell in targets]


def _either(alternatives: list[list[Rule]]) -> list[Rule]:
    if not alternatives:
        raise InputError("has no alternatives")
    if len(alternatives) == 1:
        return alternatives[0]
    if not all(alternatives):  # an alternative that asks for nothing always holds
        return []
    return [rules.Or(rules=[a[0] if len(a) == 1 else rules.And(rules=a) for a in alternatives])]
