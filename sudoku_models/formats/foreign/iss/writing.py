"""From a puzzle to an ISS string or link."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from string import digits as figures
from typing import Any
from urllib.parse import quote

from .... import rules
from ....core.cells import Cell
from ....core.errors import InputError
from ....core.grid import Grid
from ....core.limits import MAX_TRANSITIONS
from ....core.primitives import AllDifferent, Linear, Primitive, Table
from ....core.puzzle import Puzzle
from ....core.rule import Rule
from ....diagram.joint import joint_diagram
from ....diagram.layers import as_automaton, diagram
from ...holding import CannotHold, flattened, meaning, plain_rules, require_plain
from .layout import box_shape, read_layout
from .nfa import encode
from .readers import equal_sums
from .reading import Reader, inner_rules, negative_rules, slots
from .syntax import MAX_SIDE, cell_name, read_items, write_item, write_mask
from .table import CLUES, NEED_LINES, ROWS, STRICT, WHOLE_GRID

_SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"
_LABELS = figures + ascii_lowercase + ascii_uppercase + "-_"
_MAX_WEIGHT = 100  # in a Sum


def write(puzzle: Puzzle) -> str:
    """The puzzle as an ISS string with the same solutions. What ISS lacks is refused by name.

    >>> write(Puzzle(size=4, givens={"r1c1": 2}, rules=[rules.AntiKnight()]))
    '.Shape~4x4.~R1C1_2.AntiKnight'
    """
    require_plain(puzzle)
    level = flattened(puzzle.rules)
    head = "".join(_layout(puzzle.grid))
    has_ties = any(vars(rule).get("ties") for rule in (*level, *inner_rules(level)))
    tail = ".FullRankTies~any" * has_ties
    writer = _Writer(puzzle, head + tail)
    if clues := [_allowed(clue.cell, clue.digits) for clue in puzzle.clues()]:
        head += write_item("", clues)
    strict = ""
    for kind, (dots, _) in STRICT.items():
        with suppress(InputError):
            kept = [rule for rule in level if type(rule) not in dots or writer.own_item(rule)]
            negatives = list(map(meaning, negative_rules(kind, kept)))
            if all(negative in map(meaning, level) for negative in negatives):
                level = [rule for rule in level if meaning(rule) not in negatives]
                strict += write_item(kind)
    return head + "".join(writer.items(level)) + strict + tail or ".Shape~9x9"


def link(puzzle: Puzzle) -> str:
    """A link that opens the puzzle in ISS."""
    return f"{_SITE}?q={quote(write(puzzle))}"


def _layout(grid: Grid) -> Iterator[str]:
    side, low, high = max(grid.rows, grid.columns), grid.digits[0], grid.digits[-1]
    if max(side, len(grid.digits)) > MAX_SIDE:
        raise CannotHold(f"more than {MAX_SIDE} digits or cells a side")
    if low > 1 or high - low + 1 != len(grid.digits):
        raise CannotHold("digits that are not a run from 0 or from 1")
    span = f"0-{high}" if low == 0 else "" if high == side else high
    shape = f".Shape~{grid.rows}x{grid.columns}~{span}~{'' if grid.lines else 'Raw'}".rstrip("~")
    if shape != ".Shape~9x9":
        yield shape
    label_of = {cell: n for n, (_, cells) in enumerate(grid.regions) for cell in cells}
    size = len(grid.regions[0].cells) if grid.regions else 0
    # As many loose cells as a region has would read as one more region.
    is_jigsaw = grid.lines and size and len(grid.cells) - len(label_of) != size
    if is_jigsaw and size != side:
        yield write_item("RegionSize", size)
    if is_jigsaw and grid.layout == box_shape(grid.rows, grid.columns, size):
        return
    if grid.lines:
        yield ".NoBoxes"
    if is_jigsaw:
        labels = (_LABELS[label_of.get(cell, len(grid.regions))] for cell in grid.cells)
        yield write_item("Jigsaw", "".join(labels))
    else:
        yield from (write_item("AllDifferent", cells) for _, cells in grid.regions)


class _Writer:
    def __init__(self, puzzle: Puzzle, settings: str) -> None:
        self.grid = puzzle.grid
        self.layout = read_layout(read_items(settings), "")._replace(empty=puzzle)

    def items(self, level: Iterable[Rule], *, in_or: bool = False) -> Iterator[str]:
        """A clue that would replace an earlier one is put in an And of its own."""
        taken: set[object] = set()
        for rule in plain_rules(level):
            for text in self._items_of(rule, in_or=in_or):
                [item] = read_items(text)
                is_free = item.kind in WHOLE_GRID or taken.isdisjoint(slots(item))
                yield text if is_free else f".And{text}.End"
                taken.update(slots(item))

    def _items_of(self, rule: Rule, *, in_or: bool) -> list[str]:
        if type(rule) is rules.Or:
            parts = (list(self.items([inner], in_or=True)) for inner in rule.rules)
            joined = (part[0] if len(part) == 1 else f".And{''.join(part)}.End" for part in parts)
            return [f".Or{''.join(joined)}.End"]
        ways = [rule]
        if isinstance(rule, rules.LittleKiller | rules.Sandwich):  # the same from either end
            ways.append(rule.model_copy(update={"cells": rule.cells[::-1]}))
        for way in ways:
            if text := self.own_item(way, in_or=in_or):
                return [text]
        if type(rule) is rules.SumLine:  # ISS's also takes a line of zeros
            not_all_zero = rules.LinearRule(cells=rule.cells, low=1)
            return [write_item("SumLine", rule.total, rule.cells), *self.items([not_all_zero])]
        if rule.is_built_in() and (others := _restate(rule, self.grid)) is not None:
            return [text for other in others for text in self._items_of(other, in_or=in_or)]
        try:
            return list(_from_primitives(rule, self.grid))
        except InputError as error:
            raise CannotHold(f"{rule.title}: {error}") from None

    def own_item(self, rule: Rule, *, in_or: bool = False) -> str | None:
        """The first item of the table that reads back as `rule`."""
        for kind, row in (CLUES if in_or else ROWS).items():
            if row.rule is not type(rule) or (row.unless and row.unless(rule, self.grid)):
                continue
            if (kind in NEED_LINES and not self.grid.lines) or (in_or and kind == "RellikCage"):
                continue
            text = write_item(kind, row.arguments(rule))
            with suppress(InputError):
                again = Reader(self.layout, []).rules(read_items(text)[0])
                if list(map(meaning, again)) == [meaning(rule)]:
                    return text
        return None


def _restate(rule: Rule, grid: Grid) -> list[Rule] | None:
    """Other rules that say the same and are nearer to ISS's, if there are any."""
    match rule:
        case rules.Whisper(gap=None) | rules.Lockout(gap=None):
            return [rule.model_copy(update={"gap": rule.gap_on(grid)})]
        case rules.Parity():
            return [rules.Modular(cells=rule.cells, modulus=2)]
        case rules.RegionSumLine() if len(pieces := rule.pieces(grid)) > 1:
            return list(equal_sums(pieces))
        case rules.EqualSums(distinct=True):
            apart = [rules.Distinct(cells=cells) for _, cells in rule.regions]
            return [*apart, rule.model_copy(update={"distinct": False})]
        case rules.EqualSums(total=int(total)):
            return [rules.Cage(cells=each, total=total, distinct=False) for _, each in rule.regions]
        case rules.EqualSums() if len(rule.regions) < 2:
            return []
        case rules.Renban() if len(cells := [*dict.fromkeys(rule.cells)]) < len(rule.cells):
            return [rules.Renban(cells=cells)]
    return None


def _allowed(cell: Cell, digits: Iterable[int]) -> str:
    """An argument of the givens."""
    return "_".join([cell_name(cell), *map(str, digits)])


def _from_primitives(rule: Rule, grid: Grid) -> Iterator[str]:
    """ISS's custom constraints, which can say exactly what any rule does that has no unknown."""
    pairs: dict[int, list[object]] = defaultdict(list)
    for each in rule.constraints(grid):
        conditions: list[Any] = [(fact.variable, fact.value) for fact in each.when]
        if not all(type(used) is Cell for used in (*each.scope, *dict(conditions))):
            raise InputError("it has no counterpart there")
        if conditions:
            others = (
                _allowed(cell, sorted({*grid.digits} - {digit})) for cell, digit in conditions
            )
            yield f".Or{''.join(f'.~{other}' for other in others)}{_primitive(each, grid)}.End"
        elif isinstance(each, Table) and len(each.scope) == 2:
            rows = enumerate(product(grid.digits, repeat=2))
            pairs[sum(1 << n for n, row in rows if row in each.rows)] += [None, each.scope]
        else:
            yield _primitive(each, grid)
    for mask, lists in pairs.items():
        yield write_item("Pair", write_mask(mask), "_", lists[1:])


def _primitive(each: Primitive, grid: Grid) -> str:
    cells: Any = each.scope or grid.cells[:1]
    if isinstance(each, AllDifferent):
        return write_item("AllDifferent", cells)
    if isinstance(each, Table) and (digits := [d for d in grid.digits if (d,) in each.rows]):
        return write_item("", _allowed(cells[0], digits))
    if isinstance(each, Linear):
        weights = [w for w, term in each.terms if type(term) is Cell and abs(w) <= _MAX_WEIGHT]
        if 0 < len(weights) == len(each.terms) and each.low is not None and each.low == each.high:
            stated = "" if set(weights) == {1} else "_=_" + "_".join(map(str, weights))
            return write_item("Sum", f"{each.low}{stated}", cells)
        domains = dict.fromkeys(cells, grid.digits)
        if (layers := joint_diagram([replace(each, when=())], domains, MAX_TRANSITIONS)) is None:
            raise InputError(f"it would need more than {MAX_TRANSITIONS:,} transitions")
    else:
        layers = diagram(each, [grid.digits] * len(cells))
    machine = as_automaton(cells, layers)
    edges = {(at, digit - grid.digits[0]): to for (at, digit), to in machine.transitions.items()}
    return write_item("NFA", encode(edges, machine.accepting), "_", cells)
