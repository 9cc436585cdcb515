"""From a puzzle to an ISS string or link."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from ... import rules
from ...core.cells import SYMBOLS
from ...core.errors import InputError
from ...core.grid import Grid
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from .counterparts import counterpart, has_default_boxes, has_own_regions
from .fallback import allowed, from_primitives, item
from .syntax import BASE64, MAX_SIDE

_SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"
_LABELS = "".join(dict.fromkeys(SYMBOLS[:10] + SYMBOLS[10:].lower() + BASE64))


def write(puzzle: Puzzle) -> str:
    """The puzzle as an ISS string with the same solutions. What ISS lacks is refused by name.

    >>> write(Puzzle(size=4, givens={"r1c1": 2}, rules=[rules.AntiKnight()]))
    '.Shape~4x4.~R1C1_2.AntiKnight'
    """
    grid = puzzle.grid
    if puzzle.objective is not None:
        raise InputError("ISS cannot hold an objective")
    parts = list(_layout(grid))
    if clues := [allowed(clue.cell, clue.digits) for clue in puzzle.clues()]:
        parts.append(item("", *clues))
    strict, others = _strict(puzzle.rules, grid)
    parts += [part for rule in others for part in _items(rule, grid, nested=False)]
    return "".join([*parts, *strict, *_ties(puzzle.rules)]) or item("Shape", "9x9")


def link(puzzle: Puzzle) -> str:
    """A link that opens the puzzle in ISS."""
    return f"{_SITE}?q={quote(write(puzzle))}"


def _layout(grid: Grid) -> Iterator[str]:
    side, low, high = max(grid.rows, grid.columns), grid.digits[0], grid.digits[-1]
    if grid.subgrids:
        raise InputError("ISS cannot hold overlapping grids")
    if max(side, len(grid.digits)) > MAX_SIDE:
        raise InputError(f"ISS cannot hold more than {MAX_SIDE} digits or cells a side")
    if low > 1 or high - low + 1 != len(grid.digits):
        raise InputError("ISS cannot hold digits that are not a run from 0 or from 1")
    span = f"0-{high}" if low == 0 else "" if high == side else str(high)
    shape = item("Shape", f"{grid.rows}x{grid.columns}", span, "" if grid.lines else "Raw")
    if (shape := shape.rstrip("~")) != ".Shape~9x9":
        yield shape
    if has_own_regions(grid) and (size := len(grid.regions[0].cells)) != side:
        yield item("RegionSize", size)
    if has_default_boxes(grid):
        return
    if grid.lines:
        yield item("NoBoxes")
    if has_own_regions(grid):
        label_of = {cell: n for n, (_, cells) in enumerate(grid.regions) for cell in cells}
        loose = len(grid.regions)
        yield item("Jigsaw", "".join(_LABELS[label_of.get(cell, loose)] for cell in grid.cells))
    else:
        yield from (item("AllDifferent", *cells) for _, cells in grid.regions)


def _items(rule: Rule, grid: Grid, *, nested: bool) -> list[str]:
    if rule.penalty is not None:
        raise InputError(f"ISS cannot hold {rule.title}: it has no soft rules")
    if type(rule) is rules.And:
        return [part for inner in rule.rules for part in _items(inner, grid, nested=True)]
    if type(rule) is rules.Or:
        choices = (_items(inner, grid, nested=True) for inner in rule.rules)
        parts = (p[0] if len(p) == 1 else f".And{''.join(p)}.End" for p in choices)
        return [f".Or{''.join(parts)}.End"]
    # A user's subclass may mean something else than the rule that it extends.
    built_in = getattr(rules, type(rule).__name__, None) is type(rule)
    if built_in and (found := counterpart(rule, grid, nested=nested)) is not None:
        return found
    try:
        return list(from_primitives(rule, grid))
    except InputError as error:
        raise InputError(f"ISS cannot hold {rule.title}: {error}") from None


def _strict(every: Sequence[Rule], grid: Grid) -> tuple[list[str], list[Rule]]:
    """ISS's negative rules where they exempt just the pairs that ours do, and the other rules."""
    marked: dict[str, set[frozenset[object]]] = {"StrictKropki": set(), "StrictXV": set()}
    for rule in every:
        if type(rule) in (rules.Difference, rules.Ratio, rules.XV) and _is_dot(rule, grid):
            kind = "StrictXV" if type(rule) is rules.XV else "StrictKropki"
            marked[kind].add(frozenset(rule.named_cells()))
    strict, others = [], list(every)
    for kind, needed in (
        ("StrictKropki", {rules.NonConsecutive, rules.NegativeRatio}),
        ("StrictXV", {rules.NegativeXV}),
    ):
        found = [rule for rule in others if type(rule) in needed and _spares(rule, marked[kind])]
        if set(map(type, found)) == needed:
            strict.append(item(kind))
            others = [rule for rule in others if rule not in found]
    return strict, others


def _is_dot(rule: Rule, grid: Grid) -> bool:
    return counterpart(rule, grid, nested=False) is not None


def _spares(rule: Rule, pairs: set[frozenset[object]]) -> bool:
    """Whether a negative rule is the usual one, with just `pairs` exempt."""
    usual = rule.to_spec().keys() <= {"type", "name", "exempt"}
    return usual and {frozenset(pair) for pair in dict(rule)["exempt"]} == pairs


def _ties(every: Sequence[Rule]) -> list[str]:
    """ISS has one setting for the ties of all its full-rank clues."""
    settings, waiting = set(), list(every)
    for rule in waiting:
        if isinstance(rule, rules.And | rules.Or):
            waiting += rule.rules
        elif isinstance(rule, rules.FullRank):
            settings.add(rule.ties)
    if len(settings) > 1:
        raise InputError("ISS cannot hold full-rank clues of which only some allow ties")
    return [item("FullRankTies", "any")] if True in settings else []
