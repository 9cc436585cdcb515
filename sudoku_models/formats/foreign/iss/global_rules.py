"""Readers for the items that apply to the whole grid."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement

from .... import rules
from ....core.errors import InputError, excerpt
from ....core.rule import Rule
from .arguments import Arguments, Reader
from .clues import require_one_to_nine
from .layout import CHAOS, MISSING_DIGITS
from .strict import STRICT


def _diagonal(args: Arguments) -> Iterator[Rule]:
    if (slope := args.number()) not in (1, -1):
        raise InputError(f"expected 1 or -1, got {slope}")
    yield rules.Diagonal(direction="rising" if slope == 1 else "falling")


def _anti_king(args: Arguments) -> Iterator[Rule]:
    if args.grid.lines:
        yield rules.AntiKing()
    else:  # ISS leaves the cells side by side to the rows and columns
        yield from (rules.Distinct(cells=pair) for pair in args.grid.pairs([(1, 1), (1, -1)]))


def _on_default_boxes(
    rule: rules.Windoku | rules.DisjointGroups, args: Arguments
) -> Iterator[Rule]:
    """These rest on the default boxes, whatever regions the grid has."""
    if args.layout.box is None:
        raise InputError(f"needs boxes, and none tile the {args.grid}")
    groups = list(rule.groups(replace(args.grid, layout=args.layout.box)))
    if groups and groups == list(rule.groups(args.grid)):
        yield rule
    else:
        yield from (rules.Distinct(cells=cells, name=name) for name, cells in groups)


def _on_one_to_nine(rule: Rule, args: Arguments) -> Iterator[Rule]:
    require_one_to_nine(args.grid)
    yield rule


def _doppelganger(args: Arguments) -> Iterator[Rule]:
    if args.layout.pieces and not args.layout.boxes:  # ISS would leave the pieces out of the rule
        raise InputError("is not supported on a jigsaw")
    yield rules.Doppelganger()
    for layer in args.grid.layers:
        if noun := MISSING_DIGITS.get(layer.name):
            houses = [house for house in args.grid.groups if house.label.startswith(noun)]
            if len(houses) != len(layer.cells):
                raise InputError(f"has no {noun}es for the cells {layer.name}")
            for (label, cells), lacked in zip(houses, layer.cells, strict=True):
                yield rules.Distinct(cells=[*cells, lacked], name=f"{label} with its missing digit")


def _region_same_values(args: Arguments) -> Iterator[Rule]:
    houses = [cells for _, cells in args.grid.groups] + [*args.layout.boxes, *args.layout.pieces]
    largest = max(map(len, houses), default=0)
    if 0 < largest < len(args.grid.digits):
        yield rules.SameDigits(regions=[h for h in dict.fromkeys(houses) if len(h) == largest])


def _full_rank_ties(args: Arguments) -> Iterator[Rule]:
    """The clues see to the other modes. With `none`, every two lines differ somewhere."""
    if (mode := args.word()) not in ("any", "only-unclued", "none"):
        raise InputError(f"expected any, only-unclued or none, got {excerpt(mode)}")
    grid = args.grid
    if mode != "none":
        return
    if grid.rows != grid.columns:
        raise InputError(f"needs a square grid, not a {grid}")
    lines = [along(n) for along in (grid.row, grid.column) for n in range(1, grid.rows + 1)]
    for line, other in combinations_with_replacement(lines, 2):
        for rival in (other[::-1],) if line == other else (other, other[::-1]):
            pairs = [pair for pair in zip(line, rival, strict=True) if pair[0] != pair[1]]
            if not (grid.lines and any(a.row == b.row or a.column == b.column for a, b in pairs)):
                name = f"no tie of {line[0]}-{line[-1]} with {rival[0]}-{rival[-1]}"
                yield rules.Or(rules=[rules.Distinct(cells=pair) for pair in pairs], name=name)


GLOBAL_RULES: dict[str, Reader] = {
    "AntiConsecutive": lambda _: [rules.NonConsecutive()],
    "AntiKing": _anti_king,
    "AntiKnight": lambda _: [rules.AntiKnight()],
    "AntiTaxicab": lambda _: [rules.AntiTaxicab()],
    "ChaosConstruction": lambda _: [rules.ChaosConstruction(layer=CHAOS)],
    "Diagonal": _diagonal,
    "DisjointSets": lambda args: _on_default_boxes(rules.DisjointGroups(), args),
    "Doppelganger": _doppelganger,
    "DutchFlatmates": lambda args: _on_one_to_nine(rules.DutchFlatmates(), args),
    "FullRankTies": _full_rank_ties,
    "GlobalEntropy": lambda args: _on_one_to_nine(rules.GlobalEntropy(), args),
    "GlobalMod": lambda _: [rules.GlobalModular()],
    "RegionSameValues": _region_same_values,
    **dict.fromkeys(STRICT, lambda _: []),  # read last, once all the dots are known
    "Windoku": lambda args: _on_default_boxes(rules.Windoku(), args),
}
