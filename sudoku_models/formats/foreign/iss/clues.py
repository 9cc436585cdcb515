"""Readers for the items that are clues, which may also stand inside Or, And and Replicate."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from .... import rules
from ....core.cells import Cell
from ....core.errors import InputError, excerpt
from ....core.grid import Grid, rectangle
from ....core.rule import Rule
from .arguments import Arguments, Reader
from .custom import CUSTOM
from .syntax import read_number


def limited_to(cell: Cell, digits: list[int], grid: Grid) -> Rule:
    """The plainest rule that leaves `cell` only `digits`."""
    if not digits:
        return rules.TableRule(cells=[cell], rows=())
    for rule, remainder in ((rules.Odd, 1), (rules.Even, 0)):
        if len(digits) > 1 and digits == [d for d in grid.digits if d % 2 == remainder]:
            return rule(cells=[cell])
    return rules.PencilMarks(cells=[cell], digits=digits)


def allowed_digits(args: Arguments) -> Iterator[tuple[Cell, list[int]]]:
    """The cells of a Given, each with the digits that it may hold."""
    for word in filter(None, args.words()):
        cell, *values = word.split("_")
        yield args.as_cell(cell), sorted(set(map(read_number, filter(None, values))))


def _plain(rule: type[Rule], *numbers: str) -> Reader:
    """The reader of an item that has these keys' numbers, and then cells."""
    return lambda args: [rule(**{key: args.number() for key in numbers}, cells=args.cells())]


def _dots(rule: type[Rule], **keys: int) -> Reader:
    return lambda args: [rule(cells=pair, **keys) for pair in args.adjacent_pairs()]


def _outside(rule: type[Rule], key: str) -> Reader:
    def read(args: Arguments) -> Iterator[Rule]:
        line = args.line()
        for cells in (line, line[::-1]):
            if clue := args.word():
                yield rule(cells=cells, **{key: read_number(clue)})

    return read


def _cage(args: Arguments) -> Iterator[Rule]:
    total, cells = read_number(args.word() or "0") or None, args.cells()
    if len(set(cells)) == len(cells):
        yield rules.Cage(cells=cells, total=total)
        return
    yield rules.Cage(cells=list(dict.fromkeys(cells)))
    if total:  # a cell that is listed twice counts twice
        yield rules.LinearRule(cells=cells, total=total)


def _sum(args: Arguments) -> Iterator[Rule]:
    total, weighted, weights = args.word().partition("_=_")
    cells = args.cells()
    if weighted or len(set(cells)) < len(cells):
        numbers = [read_number(word) for word in weights.split("_")] if weighted else None
        yield rules.LinearRule(cells=cells, weights=numbers, total=read_number(total))
    else:
        yield rules.Cage(cells=cells, total=read_number(total), distinct=False)


def _whisper(args: Arguments) -> Iterator[Rule]:
    has_gap = args.rest and not args.rest[0][:1].isalpha()
    gap = read_number(args.word() or "5") if has_gap else 5
    yield rules.Whisper(cells=args.cells(), gap=gap)


def _pill_arrow(args: Arguments) -> Iterator[Rule]:
    size, cells = args.number(), args.cells()
    if size not in (2, 3):
        raise InputError(f"a pill has 2 or 3 cells, not {size}")
    pill = sorted(cells[:size])
    yield rules.Arrow(bulb=pill, cells=cells[size:])
    if args.grid.digits[-1] > 9:  # only the leading place may hold more than one figure
        yield rules.PencilMarks(cells=pill[1:], digits=[d for d in args.grid.digits if d <= 9])


def require_one_to_nine(grid: Grid) -> None:
    if grid.digits != tuple(range(1, 10)):
        raise InputError("is defined only for the digits 1 to 9")


def _entropic(args: Arguments) -> Iterator[Rule]:
    require_one_to_nine(args.grid)
    yield rules.Entropic(cells=args.cells())


def _equal_sums(groups: list[list[Cell]]) -> Iterator[Rule]:
    if all(len(set(group)) == len(group) for group in groups):
        yield rules.EqualSums(regions=groups, distinct=False)
        return
    for one, other in pairwise(groups):
        yield rules.LinearRule(
            cells=one + other, weights=[1] * len(one) + [-1] * len(other), total=0
        )


def _equal_sum(args: Arguments) -> Iterator[Rule]:
    runs = groupby(args.words(), lambda word: word == "-")
    return _equal_sums([list(map(args.as_cell, run)) for is_gap, run in runs if not is_gap])


def _region_sum_line(args: Arguments) -> Iterator[Rule]:
    if args.layout.has_chaos:
        raise InputError("cannot go with ChaosConstruction")
    rule, regions = rules.RegionSumLine(cells=args.cells()), args.layout.regions
    region_of = {cell: region for region in regions for cell in region}
    pieces = [list(piece) for _, piece in groupby(rule.cells, region_of.get)]
    if args.grid.regions and pieces == rule.pieces(args.grid):
        yield rule
    elif len(pieces) > 1:  # the regions are not the grid's own, or ISS counts an end twice
        yield from _equal_sums(pieces)


def _sum_line(args: Arguments) -> Iterator[Rule]:
    total, loop = args.number(), args.rest[-1:] == ["LOOP"]
    if loop:
        args.rest.pop()
    rule = rules.SumLine(cells=args.cells(), total=total, loop=loop)
    if not loop and may_all_be_zero(rule.cells, args.grid):  # which ISS takes for a line of no runs
        zeros = rules.PencilMarks(cells=list(dict.fromkeys(rule.cells)), digits=[0])
        yield rules.Or(rules=[rule, zeros])
    else:
        yield rule


def may_all_be_zero(cells: Iterable[Cell], grid: Grid) -> bool:
    chosen = set(cells)
    return grid.digits[0] == 0 and all(len(chosen & set(house)) < 2 for _, house in grid.groups)


def _quad(args: Arguments) -> Iterator[Rule]:
    cells = rectangle(args.cell(), 2, 2)
    if digits := [read_number(word) for word in args.words() if word]:
        yield rules.Quadruple(cells=cells, digits=digits)


def _contain_exact(args: Arguments) -> Iterator[Rule]:
    counts = [(times, digit) for digit, times in Counter(args.numbers()).items()]
    yield rules.LookAndSay(counts=counts, cells=args.cells())


def _look_and_say(args: Arguments) -> Iterator[Rule]:
    clue = args.word()
    if len(clue) % 2 or not clue:
        raise InputError(f"expected pairs of a count and a digit, got {excerpt(clue)}")
    figures = list(map(read_number, clue))
    counts = list(zip(figures[::2], figures[1::2], strict=True))
    yield rules.LookAndSay(counts=counts, cells=args.cells())


def _same_values(args: Arguments) -> Iterator[Rule]:
    count, cells = args.number(), args.cells()
    if count < 2 or not cells or len(cells) % count:
        raise InputError(f"{len(cells)} cells do not make {count} sets of one size")
    size = len(cells) // count
    if size == 1:
        yield rules.Clone(cells=cells[:-1], twins=cells[1:])
    else:
        yield rules.SameDigits(regions=[cells[at : at + size] for at in range(0, len(cells), size)])


def _indexing(args: Arguments) -> Iterator[Rule]:
    if (axis := args.word()) not in ("R", "C"):
        raise InputError(f"expected R or C, got {excerpt(axis)}")
    yield rules.Indexing(by="row" if axis == "R" else "column", cells=args.cells())


def diagonal_from(start: Cell, grid: Grid) -> tuple[Cell, ...]:
    """The cells that a little killer at `start` adds up, or none if it is off the edge."""
    if start.column == 1 and start.row < grid.rows:
        down, right = 1, 1
    elif start.row == 1:
        down, right = 1, -1
    elif start.column == grid.columns:
        down, right = -1, -1
    elif start.row == grid.rows:
        down, right = -1, 1
    else:
        return ()
    cells = (start.shifted(down * n, right * n) for n in range(grid.rows))
    return tuple(cell for cell in cells if cell in grid)


def _little_killer(args: Arguments) -> Iterator[Rule]:
    total, start = args.number(), args.cell()
    if not (cells := diagonal_from(start, args.grid)):
        raise InputError(f"{start} is not on the edge of the grid")
    yield rules.LittleKiller(cells=cells, total=total)


def _full_rank(args: Arguments) -> Iterator[Rule]:
    ties = any(item.kind == "FullRankTies" and item.args == ["any"] for item in args.top)
    for rule in _outside(rules.FullRank, "rank")(args):
        yield rule.model_copy(update={"ties": ties})


LINES: dict[str, type[Rule]] = {
    "AllDifferent": rules.Distinct,
    "Between": rules.Between,
    "CountingCircles": rules.CountingCircles,
    "DoubleArrow": rules.DoubleArrow,
    "EqualityCage": rules.EqualityCage,
    "Palindrome": rules.Palindrome,
    "Renban": rules.Renban,
    "Thermo": rules.Thermometer,
    "Zipper": rules.Zipper,
}
"""The types that take cells and nothing else."""

CLUES: dict[str, Reader] = {
    **CUSTOM,
    **{kind: _plain(rule) for kind, rule in LINES.items()},
    "AllDifferent": lambda args: [rules.Distinct(cells=list(dict.fromkeys(args.cells())))],
    "Arrow": lambda args: [rules.Arrow(bulb=[args.cell()], cells=args.cells())],
    "BlackDot": _dots(rules.Ratio),
    "Cage": _cage,
    "ContainAtLeast": lambda args: [rules.Quadruple(digits=args.numbers(), cells=args.cells())],
    "ContainExact": _contain_exact,
    "CountDistinct": lambda args: [rules.CountDistinct(cell=args.cell(), cells=args.cells())],
    "Entropic": _entropic,
    "EqualSum": _equal_sum,
    "FullRank": _full_rank,
    "Given": lambda args: [limited_to(*each, args.grid) for each in allowed_digits(args)],
    "GreaterThan": _dots(rules.GreaterThan),
    "HiddenSkyscraper": _outside(rules.HiddenSkyscraper, "digit"),
    "Indexing": _indexing,
    "LittleKiller": _little_killer,
    "Lockout": _plain(rules.Lockout, "gap"),
    "LookAndSay": _look_and_say,
    "Lunchbox": _plain(rules.Sandwich, "total"),
    "Modular": _plain(rules.Modular, "modulus"),
    "NumberedRoom": _outside(rules.NumberedRoom, "digit"),
    "PillArrow": _pill_arrow,
    "Quad": _quad,
    "RegionSumLine": _region_sum_line,
    "RellikCage": _plain(rules.RellikCage, "total"),
    "SameValues": _same_values,
    "Sandwich": lambda args: [rules.Sandwich(total=args.number(), cells=args.line())],
    "Skyscraper": _outside(rules.Skyscraper, "total"),
    "Sum": _sum,
    "SumLine": _sum_line,
    "V": _dots(rules.XV, total=5),
    "ValueIndexing": lambda args: [
        rules.ValueIndexing(cell=args.cell(), index=args.cell(), cells=args.cells())
    ],
    "Whisper": _whisper,
    "WhiteDot": _dots(rules.Difference),
    "X": _dots(rules.XV, total=10),
    "XSum": _outside(rules.XSum, "total"),
}
