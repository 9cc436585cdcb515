"""Readers for the items that are more than one of our rules with its keys in a row."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, groupby, pairwise, product
from typing import Any
from urllib.parse import unquote

from .... import rules
from ....core.cells import Cell
from ....core.errors import InputError
from ....core.grid import rectangle
from ....core.rule import Rule
from ..setters import Keys, count_pairs, ray
from . import nfa
from .arguments import Arguments
from .layout import CHAOS, MISSING_DIGITS
from .syntax import read_bytes, read_mask, read_number

Rules = Iterator[Rule]


@lru_cache(maxsize=4096)
def cell_and_digits(word: str) -> tuple[str, list[int]]:
    """An argument of the givens: a cell's name, and the digits that it may hold."""
    name, *values = word.split("_")
    return name, sorted(set(map(read_number, filter(None, values))))


def givens(args: Arguments) -> Rules:
    """For each cell, the plainest rule that leaves it only its digits."""
    for name, digits in map(cell_and_digits, filter(None, args.words())):
        cells = [args.as_cell(name)]
        if not digits:
            yield rules.TableRule(cells=cells, rows=())
        elif len(digits) > 1 and digits == [d for d in args.grid.digits if d % 2 == digits[0] % 2]:
            yield (rules.Odd if digits[0] % 2 else rules.Even)(cells=cells)
        else:
            yield rules.PencilMarks(cells=cells, digits=digits)


def cage(args: Arguments) -> Rules:
    total, cells = args.number("0") or None, args.cells()
    if len(set(cells)) == len(cells):
        yield rules.Cage(cells=cells, total=total)
        return
    yield rules.Cage(cells=dict.fromkeys(cells).keys())
    if total:  # a cell that is listed twice counts twice
        yield rules.LinearRule(cells=cells, total=total)


def weighted_sum(args: Arguments) -> Rules:
    total, weighted, weights = args.word().partition("_=_")
    cells = args.cells()
    if weighted or len(set(cells)) < len(cells):
        numbers = list(map(read_number, weights.split("_"))) if weighted else None
        yield rules.LinearRule(cells=cells, weights=numbers, total=read_number(total))
    else:
        yield rules.Cage(cells=cells, total=read_number(total), distinct=False)


def whisper(args: Arguments) -> Rules:
    has_gap = args.rest and not args.rest[0][:1].isalpha()
    yield rules.Whisper(gap=args.number("5") if has_gap else 5, cells=args.cells())


def pill_arrow(args: Arguments) -> Rules:
    size, cells = int(args.choice("2", "3")), args.cells()
    pill = sorted(cells[:size])
    yield rules.Arrow(bulb=pill, cells=cells[size:])
    if args.grid.digits[-1] > 9:  # only the leading place may hold more than one figure
        yield rules.PencilMarks(cells=pill[1:], digits=range(args.grid.digits[0], 10))


def equal_sums(groups: list[list[Cell]]) -> Rules:
    if all(len(set(group)) == len(group) for group in groups):
        yield rules.EqualSums(regions=groups, distinct=False)
        return
    for one, other in pairwise(groups):
        weights = [1] * len(one) + [-1] * len(other)
        yield rules.LinearRule(cells=one + other, weights=weights, total=0)


def region_sum_line(args: Arguments) -> Rules:
    if args.layout.has_chaos:
        raise InputError("cannot go with ChaosConstruction")
    rule = rules.RegionSumLine(cells=args.cells())
    region_of = {c: region for region in args.layout.boxes or args.layout.pieces for c in region}
    pieces = [list(piece) for _, piece in groupby(rule.cells, region_of.get)]
    if args.grid.regions and pieces == rule.pieces(args.grid):
        yield rule
    elif len(pieces) > 1:  # the regions are not the grid's own, or ISS counts an end twice
        yield from equal_sums(pieces)


def sum_line(args: Arguments) -> Rules:
    if loop := args.rest[-1:] == ["LOOP"]:
        args.rest.pop()
    rule = rules.SumLine(total=args.number(), cells=args.cells(), loop=loop)
    cells, grid = set(rule.cells), args.grid
    if loop or grid.digits[0] or any(len(cells & set(house)) > 1 for _, house in grid.groups):
        yield rule
    else:  # ISS takes a line of zeros for one of no runs
        yield rules.Or(rules=[rule, rules.PencilMarks(cells=cells, digits=[0])])


def quad(args: Arguments) -> Rules:
    cells = rectangle(args.cell(), 2, 2)
    if digits := [read_number(word) for word in args.words() if word]:
        yield rules.Quadruple(cells=cells, digits=digits)


def contain_exact(args: Arguments) -> Rules:
    counts = [(times, digit) for digit, times in Counter(args.numbers()).items()]
    yield rules.LookAndSay(counts=counts, cells=args.cells())


def look_and_say(args: Arguments) -> Rules:
    yield rules.LookAndSay(counts=count_pairs(args.word()), cells=args.cells())


def same_values(args: Arguments) -> Rules:
    count, cells = args.number(), args.cells()
    if count < 2 or not cells or len(cells) % count:
        raise InputError(f"{len(cells)} cells do not make {count} sets of one size")
    if (size := len(cells) // count) == 1:
        yield rules.Clone(cells=cells[:-1], twins=cells[1:])
    else:
        yield rules.SameDigits(regions=[cells[at : at + size] for at in range(0, len(cells), size)])


def little_killer(args: Arguments) -> Rules:
    """The edge on which its first cell lies says which way it runs."""
    total, start, grid = args.number(), args.cell(), args.grid
    if start.column == 1 and start.row < grid.rows:
        step = 1, 1
    elif start.row == 1:
        step = 1, -1
    elif start.column == grid.columns:
        step = -1, -1
    elif start.row == grid.rows:
        step = -1, 1
    else:
        raise InputError(f"{start} is not on the edge of the grid")
    yield rules.LittleKiller(cells=[start, *ray(start, step, grid.rows, grid.columns)], total=total)


def _name(name: str, cell: Cell) -> str | None:
    words = "".join(filter(str.isprintable, unquote(name)))
    return f"{words[:60]} {cell}" if words else None


def relation(args: Arguments, *, all_pairs: bool = False, old: bool = False) -> Rules:
    """A key with a bit for each pair of digits, on the neighbours in a list or on all its pairs."""
    key = args.word()
    mask = read_mask(key.translate(str.maketrans("-_", "_-")) if old else key)
    rows = [row for n, row in enumerate(product(args.grid.digits, repeat=2)) if (mask >> n) & 1]
    for name, words in args.named_lists():
        cells = map(args.as_cell, words)
        for pair in combinations(cells, 2) if all_pairs else pairwise(cells):
            yield rules.TableRule(cells=pair, rows=rows, name=_name(name, pair[0]))


def automaton(args: Arguments) -> Rules:
    machine = nfa.decode(args.word())
    for name, words in args.named_lists():
        cells, pauses = [], [0]
        for word in words:
            if word == "-":
                pauses[-1] += 1
            else:
                cells.append(args.as_cell(word))
                pauses.append(0)
        keys = nfa.rule_keys(machine, args.grid.digits, tuple(pauses) if any(pauses) else ())
        yield rules.AutomatonRule(cells=cells, name=_name(name, cells[0]) if cells else "", **keys)


def regex(args: Arguments) -> Rules:
    pattern, digits = read_bytes(args.word()).decode(errors="replace"), args.grid.digits
    keys = nfa.rule_keys(nfa.compile_pattern(pattern, digits), digits)
    for _, words in args.named_lists():
        cells = list(map(args.as_cell, words))
        yield rules.AutomatonRule(cells=cells, name=_name(f"regex {pattern}", cells[0]), **keys)


def anti_king(args: Arguments) -> Iterable[Rule]:
    if args.grid.lines:
        return [rules.AntiKing()]
    # ISS leaves the cells side by side to the rows and columns.
    return [rules.Distinct(cells=pair) for pair in args.grid.pairs([(1, 1), (1, -1)])]


def on_default_boxes(rule: Any, args: Arguments) -> Iterable[Rule]:
    """Windoku and disjoint sets rest on the default boxes, whatever regions the grid has."""
    if args.layout.box is None:
        raise InputError(f"needs boxes, and none tile the {args.grid}")
    groups = list(rule.groups(replace(args.grid, layout=args.layout.box)))
    if groups and groups == list(rule.groups(args.grid)):
        return [rule]
    return [rules.Distinct(cells=cells, name=name) for name, cells in groups]


def doppelganger(args: Arguments) -> Rules:
    if (args.layout.pieces or args.grid.regions) and not args.layout.boxes:
        raise InputError("is not supported on a jigsaw")  # ISS leaves the pieces out of the rule
    yield rules.Doppelganger()
    for layer in args.grid.layers:
        if noun := MISSING_DIGITS.get(layer.name):
            houses = [house for house in args.grid.groups if house.label.startswith(noun)]
            if len(houses) != len(layer.cells):
                raise InputError(f"has no {noun}es for the cells {layer.name}")
            for (label, cells), lacked in zip(houses, layer.cells, strict=True):
                yield rules.Distinct(cells=[*cells, lacked], name=f"{label} with its missing digit")


def region_same_values(args: Arguments) -> Rules:
    houses = [cells for _, cells in args.grid.groups] + args.layout.boxes + args.layout.pieces
    largest = max(map(len, houses), default=0)
    if 0 < largest < len(args.grid.digits):
        yield rules.SameDigits(regions=[h for h in dict.fromkeys(houses) if len(h) == largest])


def full_rank_ties(args: Arguments) -> Rules:
    """The clues see to the other modes. With `none`, every two lines differ somewhere."""
    grid = args.grid
    if args.choice("any", "only-unclued", "none") != "none":
        return
    if grid.rows != grid.columns:
        raise InputError(f"needs a square grid, not a {grid}")
    lines = [along(n) for along in (grid.row, grid.column) for n in range(1, grid.rows + 1)]
    for line, other in combinations_with_replacement(lines, 2):
        for rival in (other[::-1],) if line == other else (other, other[::-1]):
            pairs = [(a, b) for a, b in zip(line, rival, strict=True) if a != b]
            if not (grid.lines and any(a.row == b.row or a.column == b.column for a, b in pairs)):
                name = f"no tie of {line[0]}-{line[-1]} with {rival[0]}-{rival[-1]}"
                yield rules.Or(rules=[rules.Distinct(cells=pair) for pair in pairs], name=name)


def is_region_label(cell: Cell) -> bool:
    return getattr(cell, "layer", None) == CHAOS


def _chaos_clue(args: Arguments) -> tuple[Keys, list[list[Cell]]]:
    """A clue's keys, and its groups of the cells whose regions it looks at."""
    if not args.layout.has_chaos:
        raise InputError("needs ChaosConstruction")
    keys = {"layer": CHAOS, "cell": args.cell(), "offset": args.number("0")}
    groups = args.groups()
    if not all(is_region_label(cell) for group in groups for cell in group):
        raise InputError(f"expected cells of the regions, such as {CHAOS}1, after the offset")
    return keys, [[Cell(cell.row, cell.column) for cell in group] for group in groups]


def chaos_arrow(args: Arguments) -> Rules:
    keys, arms = _chaos_clue(args)
    yield rules.ChaosArrow(**keys, arms=arms or None)


def chaos_count(args: Arguments) -> Rules:
    keys, groups = _chaos_clue(args)
    yield rules.ChaosCount(**keys, cells=[cell for group in groups for cell in group] or None)


def connected(args: Arguments) -> Rules:
    layer, digits, size = args.word() or None, args.numbers(), args.word()
    yield rules.Connected(layer=layer, digits=digits, size=read_number(size) if size else None)
