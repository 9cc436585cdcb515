"""Readers for the items about regions that the solver finds, and about connected areas."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from .... import rules
from ....core.cells import Cell, LayerCell
from ....core.errors import InputError
from ....core.rule import Rule
from .arguments import Arguments, Reader
from .layout import CHAOS
from .syntax import read_number


def _chaos_cells(args: Arguments, words: Iterable[str]) -> list[Cell]:
    """The cells of the grid whose regions these cells stand for."""
    cells = [args.as_cell(word) for word in words if word]
    if not all(map(_is_label, cells)):
        raise InputError(f"expected cells of the regions, such as {CHAOS}1, after the offset")
    return [Cell(cell.row, cell.column) for cell in cells]


def _chaos_clue(args: Arguments) -> dict[str, Any]:
    if not args.layout.has_chaos:
        raise InputError("needs ChaosConstruction")
    return {"layer": CHAOS, "cell": args.cell(), "offset": read_number(args.word() or "0")}


def _chaos_arrow(args: Arguments) -> Iterator[Rule]:
    keys, runs = _chaos_clue(args), groupby(args.words(), lambda word: word == "-")
    arms = [_chaos_cells(args, run) for is_gap, run in runs if not is_gap]
    yield rules.ChaosArrow(**keys, arms=list(filter(None, arms)) or None)


def _chaos_count(args: Arguments) -> Iterator[Rule]:
    yield rules.ChaosCount(**_chaos_clue(args), cells=_chaos_cells(args, args.words()) or None)


def _connected(args: Arguments) -> Iterator[Rule]:
    layer, digits, size = args.word() or None, args.numbers(), args.word()
    yield rules.Connected(layer=layer, digits=digits, size=read_number(size) if size else None)


def _is_label(cell: Cell) -> bool:
    return isinstance(cell, LayerCell) and cell.layer == CHAOS


def needs_numbering(rule: Rule) -> bool:
    """Whether a rule may tell one numbering of the chaos regions from another."""
    if isinstance(rule, rules.And | rules.Or):
        return any(map(needs_numbering, rule.rules))
    if isinstance(rule, rules.Connected):
        return rule.layer == CHAOS
    are_labels = list(map(_is_label, rule.named_cells()))
    if isinstance(rule, rules.CountDistinct):
        return _is_label(rule.cell) or len(set(map(_is_label, rule.cells))) > 1
    only_compares = isinstance(rule, rules.Clone | rules.Distinct | rules.SameDigits)
    return any(are_labels) and not (only_compares and all(are_labels))


ON_GROUPS: dict[str, Reader] = {
    "ChaosArrow": _chaos_arrow,
    "ChaosCount": _chaos_count,
    "ConnectedValues": _connected,
}
"""Like the whole-grid rules, these may not stand inside Or, And or Replicate."""
