"""From an ISS string or link to a puzzle."""

from collections.abc import Iterable, Iterator

from .... import rules
from ....core.cells import Cell, LayerCell
from ....core.errors import InputError, excerpt, located, unknown_name
from ....core.limits import MAX_DOCUMENT_BYTES, MAX_RULES
from ....core.puzzle import Puzzle
from ....core.rule import Rule
from ..detection import iss_payload
from .arguments import Arguments
from .layout import CHAOS, MOST_ARGUMENTS, Layout, read_layout
from .readers import cell_and_digits, is_region_label
from .syntax import CONTAINERS, Item, read_items, read_mask
from .table import CLUES, NEED_ONE_TO_NINE, ONE_TO_NINE, ROWS, STRICT, TWO_ENDED, WHOLE_GRID

_HINTS = ("SearchPriority", "Priority")  # they steer ISS's search, and are no rules
_TOP_ONLY = {*ROWS, *MOST_ARGUMENTS} - CLUES.keys()
_PLACE_ARGUMENT = {"Diagonal": 0, "Quad": 0, "LittleKiller": 1, "Sandwich": 1}
_SLOTTED = {*TWO_ENDED, *_PLACE_ARGUMENT, *WHOLE_GRID}


def parse(text: str) -> Puzzle:
    """Read an ISS string or link. A constraint that cannot be read is refused by name.

    >>> parse(".Shape~4x4.~R1C1_2.Thermo~R2C1~R2C2")
    <Puzzle: 4×4 grid, 1 givens, 1 rules>
    """
    with located("ISS"):
        if len(text) > MAX_DOCUMENT_BYTES:
            raise InputError(f"the string is past the limit of {MAX_DOCUMENT_BYTES:,} characters")
        if not (text := iss_payload(text)).startswith("."):
            raise InputError("a string starts with a dot, and a link carries it after ?q=")
        warnings: list[str] = []
        top = _top_level(read_items(text), warnings)
        return Reader(read_layout(top, text), warnings).puzzle(top)


def slots(item: Item) -> dict[object, Item]:
    """The places of which ISS fills each just once, with the part of `item` that stands there."""
    kind, args, _ = item
    if kind in TWO_ENDED and len(args) in (2, 3):
        line, near, far, *_ = *args, ""
        ends = enumerate([[near, ""], ["", far]])
        return {(kind, line, n): Item(kind, [line, *end], []) for n, end in ends if any(end)}
    if kind in _PLACE_ARGUMENT:
        return {(kind, *args[_PLACE_ARGUMENT[kind] :][:1]): item}
    return {kind: item} if kind in WHOLE_GRID else {}


def _in_force(level: list[Item], warnings: list[str]) -> Iterable[Item]:
    """The items of one level that ISS keeps. Each that it drops adds a warning."""
    if _SLOTTED.isdisjoint([item.kind for item in level]):
        return level
    kept: dict[object, Item] = {}
    for number, item in enumerate(level):
        for slot, part in (slots(item) or {number: item}).items():
            if slot in kept and kept[slot] != part:
                warnings.append(f"{kept[slot]} was left out: as in ISS, {part} takes its place")
            kept[slot] = part
    return kept.values()


def _top_level(level: list[Item], warnings: list[str]) -> list[Item]:
    """A Container only brackets its items, which may be of any kind."""
    top = []
    for item in _in_force(level, warnings):
        is_bracket = item.kind == "Container" and not any(item.args)
        top += _top_level(item.children, warnings) if is_bracket else [item]
    return top


class Reader:
    def __init__(self, layout: Layout, warnings: list[str]) -> None:
        self.layout, self.warnings = layout, warnings
        self.givens: dict[Cell, int] = {}
        self.room = 4 * MAX_RULES

    def puzzle(self, top: list[Item]) -> Puzzle:
        found = list(self.layout.empty.rules)
        for item in top:
            if item.kind == "Given":
                if others := self._take_givens(item.args):
                    found += self.rules(item._replace(args=others))
            elif item.kind not in MOST_ARGUMENTS:
                found += self.rules(item)
        for kind in [item.kind for item in top if item.kind in STRICT]:
            found += negative_rules(kind, found)
        if self.layout.has_chaos and (rule := next(filter(_needs_numbering, found), None)):
            self.warnings.append(
                f"{rule.title} uses the numbers of the regions, which go by their first cells "
                "here; ISS may number them otherwise"
            )
        return self.layout.empty.with_rules(found, self.givens, dict.fromkeys(self.warnings))

    def _take_givens(self, words: list[str]) -> list[str]:
        """Keep the givens. The rest, such as a second digit for a cell, are left for rules."""
        others, cells, givens = [], self.layout.cells, self.givens
        for word in words:
            name, digits = cell_and_digits(word)
            cell = cells.get(name) or cells.get(name.upper())
            is_given = type(cell) is Cell and len(digits) == 1
            if not is_given or givens.setdefault(cell, digits[0]) != digits[0]:  # type: ignore[arg-type]
                others.append(word)
        return others

    def rules(self, item: Item, shift: tuple[int, int] | None = None) -> list[Rule]:
        """Rules that all hold where `item` does."""
        self._spend(1)
        kind, args = item.kind, Arguments(item.args, self.layout, shift)
        if kind in _HINTS:
            return []
        if kind not in ROWS and kind not in CONTAINERS:
            raise unknown_name("constraint", kind, [*ROWS, *CONTAINERS, *MOST_ARGUMENTS])
        with located(kind):
            if kind in NEED_ONE_TO_NINE and args.grid.digits != ONE_TO_NINE:
                raise InputError("is defined only for the digits 1 to 9")
            found = []
            for rule in ROWS[kind].rules(args) if kind in ROWS else self._container(item, args):
                self._spend(1 + len(vars(rule).get("transitions", ())) // 100)
                found.append(rule)
            if any(args.rest):
                raise InputError(f"unexpected argument {excerpt(next(filter(None, args.rest)))}")
        return found

    def _spend(self, amount: int) -> None:
        """Replicate multiplies what it holds, so the limit is watched while reading."""
        self.room -= amount
        if self.room < 0:
            raise InputError(f"written out, the string is past the limit of {MAX_RULES:,} rules")

    def _container(self, item: Item, args: Arguments) -> list[Rule]:
        for child in item.children:
            if child.kind in _TOP_ONLY:
                raise InputError(f"may hold only clues, not {child.kind}")
        if item.kind == "Or":
            return _either([self.rules(child, args.shift) for child in item.children])
        shifts = _copies(args) if item.kind == "Replicate" else [args.shift]
        children = _in_force(item.children, self.warnings)
        return [rule for at in shifts for child in children for rule in self.rules(child, at)]


def _copies(args: Arguments) -> Iterator[tuple[int, int] | None]:
    """How far each copy of a Replicate lies from its children as they are written."""
    mask, (down, right), args.shift = read_mask(args.word()), args.shift or (0, 0), None
    origin = args.as_cell(args.word() or "R1C1")
    group = args.grid.layer(origin.layer) if isinstance(origin, LayerCell) else args.grid
    onward = group.cells[group.cells.index(origin) :]
    if mask >> len(onward):
        raise InputError(f"a copy is off the {args.grid}")
    for place, cell in enumerate(onward):
        if (mask >> place) & 1:
            shift = cell.row - origin.row + down, cell.column - origin.column + right
            yield shift if any(shift) else None


def _either(alternatives: list[list[Rule]]) -> list[Rule]:
    if not alternatives:
        raise InputError("has no alternatives")
    if len(alternatives) == 1:
        return alternatives[0]
    if not all(alternatives):  # an alternative that asks for nothing always holds
        return []
    return [rules.Or(rules=[a[0] if len(a) == 1 else rules.And(rules=a) for a in alternatives])]


def inner_rules(level: Iterable[Rule]) -> Iterator[Rule]:
    """The rules inside these rules, at any depth."""
    for rule in level:
        if isinstance(rule, rules.Or | rules.And):
            yield from rule.rules
            yield from inner_rules(rule.rules)


def negative_rules(kind: str, level: list[Rule]) -> list[Rule]:
    """What a strict item adds to a puzzle's other rules, in which no And is left at the top."""
    dots, negatives = STRICT[kind]
    if any(type(rule) in dots for rule in inner_rules(level)):
        raise InputError(f"{kind}: has no meaning where one of its dots is inside an Or")
    pairs = (tuple(rule.named_cells()) for rule in level if type(rule) in dots)
    dotted = [pair for pair in pairs if type(pair[0]) is Cell]
    return [negative(exempt=dotted) for negative in negatives]


def _needs_numbering(rule: Rule) -> bool:
    """Whether a rule may tell one numbering of the chaos regions from another."""
    if isinstance(rule, rules.And | rules.Or):
        return any(map(_needs_numbering, rule.rules))
    if isinstance(rule, rules.Connected):
        return rule.layer == CHAOS
    are_labels = list(map(is_region_label, rule.named_cells()))
    if isinstance(rule, rules.CountDistinct):
        return are_labels[0] or len(set(are_labels[1:])) > 1
    only_compares = isinstance(rule, rules.Clone | rules.Distinct | rules.SameDigits)
    return any(are_labels) and not (only_compares and all(are_labels))
