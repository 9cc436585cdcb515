"""ISS's types of item and our rules, in one table for both ways.

A row need not say which of our rules it can write. The writer reads each item back, and keeps it
only if that gives the rule again.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from .... import rules
from ....core.errors import InputError
from ....core.grid import Grid
from ....core.rule import Rule
from . import readers
from .arguments import CHOICES, Arguments
from .layout import CHAOS
from .syntax import read_number

ONE_TO_NINE = tuple(range(1, 10))
_WORD_FOR = {ours: word for choices in CHOICES.values() for word, ours in choices.items()}


class Row(NamedTuple):
    rule: type[Rule] | None = None
    """The rule that is written as this item."""
    keys: str = "cells"
    """The rule's keys that are the item's arguments, in order."""
    read: Callable[[Arguments], Iterable[Rule]] | None = None
    """Where the arguments are not simply those keys."""
    write: Callable[[Any], object] | None = None
    """Likewise, the arguments for a rule."""
    unless: Callable[[Any, Grid], object] | None = None
    """Where ISS would refuse the item, or get it wrong."""

    def rules(self, args: Arguments) -> Iterable[Rule]:
        if self.read or not self.rule:
            return self.read(args) if self.read else ()
        return [self.rule(**{key: args.value_of(key) for key in self.keys.split()})]

    def arguments(self, rule: Rule) -> object:
        if self.write:
            return self.write(rule)
        values = (getattr(rule, key) for key in self.keys.split())
        return [_WORD_FOR.get(value, value) for value in values]


def _dot(rule: type[Rule], **keys: int) -> Row:
    """A dot binds every two of its cells that are side by side, in the order listed."""

    def read(args: Arguments) -> list[Rule]:
        pairs = combinations(dict.fromkeys(args.cells()), 2)
        if found := [rule(cells=(a, b), **keys) for a, b in pairs if b in args.grid.around(a)]:
            return found
        raise InputError("no two of its cells are side by side")

    return Row(rule, read=read)


def _line_name(rule: Any) -> str:
    first, last = rule.cells[0], rule.cells[-1]
    return f"R{first.row}" if first.row == last.row else f"C{first.column}"


def _outside(rule: type[Rule], key: str) -> Row:
    """A row or column, with a clue for each of its ends."""

    def read(args: Arguments) -> Iterable[Rule]:
        line = args.line()
        keys = {"ties": args.layout.allows_ties} if rule is rules.FullRank else {}
        for cells in (line, line[::-1]):
            if clue := args.word():
                yield rule(cells=cells, **keys, **{key: read_number(clue)})

    def write(clue: Any) -> object:
        ends = [getattr(clue, key), None]
        return _line_name(clue), ends if clue.cells[0] < clue.cells[-1] else ends[::-1]

    return Row(rule, read=read, write=write, unless=lambda clue, _: getattr(clue, key) < 1)


def _joined(numbers: Iterable[int]) -> str:
    return "_".join(map(str, numbers))


def _has_uncertain_end(rule: Any, grid: Grid) -> bool:
    """ISS names each diagonal by just one of its ends, which is certain only on a square."""
    in_bottom_corner = rule.cells[0] in ((grid.rows, 1), (grid.rows, grid.columns))
    return in_bottom_corner or len(rule.cells) < 2 or grid.rows != grid.columns


def _has_loose_pill(rule: Any, grid: Grid) -> bool:
    return any(b not in grid.around(a, [(0, 1), (1, 0), (1, 1)]) for a, b in pairwise(rule.bulb))


CLUES = {
    "AllDifferent": Row(
        rules.Distinct, read=lambda args: [rules.Distinct(cells=dict.fromkeys(args.cells()).keys())]
    ),
    "Arrow": Row(rules.Arrow, "bulb cells"),
    "Between": Row(rules.Between, unless=lambda rule, _: len(rule.cells) < 3),
    "Binary": Row(read=partial(readers.relation, old=True)),
    "BinaryX": Row(read=partial(readers.relation, all_pairs=True, old=True)),
    "BlackDot": _dot(rules.Ratio),
    "Cage": Row(rules.Cage, read=readers.cage, write=lambda rule: (rule.total or 0, rule.cells)),
    "Quad": Row(rules.Quadruple, read=readers.quad, write=lambda r: (r.cells[0], r.digits)),
    "ContainAtLeast": Row(
        rules.Quadruple, "digits cells", write=lambda rule: (_joined(rule.digits), rule.cells)
    ),
    "ContainExact": Row(read=readers.contain_exact),
    "CountDistinct": Row(rules.CountDistinct, "cell cells"),
    "CountingCircles": Row(rules.CountingCircles),
    "DoubleArrow": Row(rules.DoubleArrow),
    "Entropic": Row(rules.Entropic),
    "EqualityCage": Row(rules.EqualityCage, unless=lambda rule, _: len(rule.cells) % 2),
    "EqualSum": Row(
        rules.EqualSums,
        read=lambda args: readers.equal_sums(args.groups()),
        write=lambda rule: [word for _, cells in rule.regions for word in ("-", cells)][1:],
        unless=lambda rule, _: len(rule.regions) < 2,
    ),
    "FullRank": _outside(rules.FullRank, "rank"),
    "Given": Row(read=readers.givens),
    "GreaterThan": _dot(rules.GreaterThan),
    "HiddenSkyscraper": _outside(rules.HiddenSkyscraper, "digit"),
    "Indexing": Row(rules.Indexing, "by cells"),
    "LittleKiller": Row(
        rules.LittleKiller,
        read=readers.little_killer,
        write=lambda rule: (rule.total, rule.cells[0]),
        unless=_has_uncertain_end,
    ),
    "Lockout": Row(rules.Lockout, "gap cells"),
    "LookAndSay": Row(
        rules.LookAndSay,
        read=readers.look_and_say,
        write=lambda rule: ("".join(f"{n}{digit}" for n, digit in rule.counts), rule.cells),
    ),
    "Sandwich": Row(
        rules.Sandwich,
        read=lambda args: [rules.Sandwich(total=args.number(), cells=args.line())],
        write=lambda rule: (rule.total, _line_name(rule)),
    ),
    "Lunchbox": Row(rules.Sandwich, "total cells"),
    "Modular": Row(rules.Modular, "modulus cells"),
    "NFA": Row(read=readers.automaton),
    "NumberedRoom": _outside(rules.NumberedRoom, "digit"),
    "Pair": Row(read=readers.relation),
    "PairX": Row(read=partial(readers.relation, all_pairs=True)),
    "Palindrome": Row(rules.Palindrome),
    "PillArrow": Row(
        rules.Arrow,
        read=readers.pill_arrow,
        write=lambda rule: (len(rule.bulb), rule.bulb, rule.cells),
        unless=_has_loose_pill,
    ),
    "Regex": Row(read=readers.regex),
    "RegionSumLine": Row(rules.RegionSumLine, read=readers.region_sum_line),
    "RellikCage": Row(rules.RellikCage, "total cells"),
    "Renban": Row(rules.Renban, unless=lambda rule, _: len(set(rule.cells)) < len(rule.cells)),
    "SameValues": Row(
        rules.SameDigits,
        read=readers.same_values,
        write=lambda rule: (len(rule.regions), *rule.named_cells()),
    ),
    "Skyscraper": _outside(rules.Skyscraper, "total"),
    "Sum": Row(rules.Cage, "total cells", readers.weighted_sum),
    "SumLine": Row(
        rules.SumLine,
        read=readers.sum_line,
        write=lambda rule: (rule.total, rule.cells, ["LOOP"] * rule.loop),
    ),
    "Thermo": Row(rules.Thermometer),
    "V": _dot(rules.XV, total=5),
    "ValueIndexing": Row(rules.ValueIndexing, "cell index cells"),
    "Whisper": Row(rules.Whisper, "gap cells", readers.whisper),
    "WhiteDot": _dot(rules.Difference),
    "X": _dot(rules.XV, total=10),
    "XSum": _outside(rules.XSum, "total"),
    "Zipper": Row(rules.Zipper),
}
"""The items that may also stand inside Or, And and Replicate. A rule takes its first that fits."""

WHOLE_GRID = {
    "AntiConsecutive": Row(rules.NonConsecutive, ""),
    "AntiKing": Row(rules.AntiKing, "", readers.anti_king),
    "AntiKnight": Row(rules.AntiKnight, ""),
    "AntiTaxicab": Row(rules.AntiTaxicab, "", unless=lambda _, grid: 0 in grid.digits),
    "ChaosConstruction": Row(read=lambda _: [rules.ChaosConstruction(layer=CHAOS)]),
    "Diagonal": Row(rules.Diagonal, "direction"),
    "DisjointSets": Row(
        rules.DisjointGroups,
        "",
        lambda args: readers.on_default_boxes(rules.DisjointGroups(), args),
    ),
    "Doppelganger": Row(rules.Doppelganger, "", readers.doppelganger),
    "DutchFlatmates": Row(rules.DutchFlatmates, ""),
    "FullRankTies": Row(read=readers.full_rank_ties),
    "GlobalEntropy": Row(rules.GlobalEntropy, ""),
    "GlobalMod": Row(rules.GlobalModular, "", unless=lambda _, grid: grid.digits != ONE_TO_NINE),
    "RegionSameValues": Row(read=readers.region_same_values),
    "StrictKropki": Row(),
    "StrictXV": Row(),
    "Windoku": Row(rules.Windoku, "", lambda args: readers.on_default_boxes(rules.Windoku(), args)),
}

ROWS = {
    **CLUES,
    **WHOLE_GRID,
    "ChaosArrow": Row(read=readers.chaos_arrow),
    "ChaosCount": Row(read=readers.chaos_count),
    "ConnectedValues": Row(
        rules.Connected,
        read=readers.connected,
        write=lambda rule: (None, _joined(rule.digits), [rule.size] if rule.size else []),
    ),
}

STRICT = {
    "StrictKropki": ((rules.Difference, rules.Ratio), (rules.NonConsecutive, rules.NegativeRatio)),
    "StrictXV": ((rules.XV,), (rules.NegativeXV,)),
}
"""The dots of each strict item, and its rules for the pairs of cells that carry none."""
NEED_ONE_TO_NINE = ("DutchFlatmates", "Entropic", "GlobalEntropy")
TWO_ENDED = ("FullRank", "HiddenSkyscraper", "NumberedRoom", "Skyscraper", "XSum")
NEED_LINES = (*TWO_ENDED, "AntiKnight", "Diagonal", "Indexing", "LittleKiller", "Sandwich")
"""ISS refuses these on a grid whose rows and columns allow repeats."""
