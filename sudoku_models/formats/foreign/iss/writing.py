"""From a puzzle to an ISS string or link."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from .... import rules
from ....core.cells import SYMBOLS, Cell
from ....core.errors import InputError
from ....core.grid import Grid
from ....core.puzzle import Puzzle
from ....core.rule import Rule
from ....core.wording import listed
from ...holding import flattened, is_built_in
from .counterparts import counterpart, has_default_boxes, has_own_regions
from .fallback import allowed, from_primitives, item
from .global_rules import GLOBAL_RULES
from .slots import Slot, filled_slots
from .strict import STRICT, inner_rules
from .syntax import BASE64, MAX_SIDE, Item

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
    strict, others = _strict(flattened(puzzle.rules), grid)
    parts += _apart(part for rule in others for part in _items(rule, grid, nested=False))
    return "".join([*parts, *strict, *_ties(puzzle.rules)]) or item("Shape", "9x9")


def link(puzzle: Puzzle) -> str:
    """A link that opens the puzzle in ISS."""
    return f"{_SITE}?q={quote(write(puzzle))}"


def _layout(grid: Grid) -> Iterator[str]:
    side, low, high = max(grid.rows, grid.columns), grid.digits[0], grid.digits[-1]
    if grid.extras:
        raise InputError(f"ISS cannot hold {listed(grid.extras)}")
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
    if type(rule) is rules.Or:
        return [f".Or{''.join(_alternative(inner, grid) for inner in rule.rules)}.End"]
    if is_built_in(rule) and (found := counterpart(rule, grid, nested=nested)) is not None:
        return found
    try:
        return list(from_primitives(rule, grid))
    except InputError as error:
        raise InputError(f"ISS cannot hold {rule.title}: {error}") from None


def _alternative(rule: Rule, grid: Grid) -> str:
    parts = [part for inner in flattened([rule]) for part in _items(inner, grid, nested=True)]
    return parts[0] if len(parts) == 1 else f".And{''.join(_apart(parts))}.End"


def _apart(parts: Iterable[str]) -> Iterator[str]:
    """Put a clue in an And of its own where it would replace an earlier one."""
    taken: set[Slot] = set()
    for part in parts:
        kind, *args = part[1:].split("~")
        slots = {slot for slot, _ in filled_slots(Item(kind, args))}
        yield part if kind in GLOBAL_RULES or taken.isdisjoint(slots) else f".And{part}.End"
        taken |= slots


def _strict(level: list[Rule], grid: Grid) -> tuple[list[str], list[Rule]]:
    """ISS's negative rules where they exempt just the pairs that ours do, and the other rules."""
    strict, others = [], level
    for kind, (dots, negatives) in STRICT.items():
        marks = [rule for rule in level if type(rule) in dots]
        dotted = {frozenset(r.named_cells()) for r in marks if counterpart(r, grid, nested=False)}
        found = [rule for rule in level if type(rule) in negatives and _spares(rule, dotted)]
        dot_in_or = any(type(rule) in dots for rule in inner_rules(level))
        if set(map(type, found)) == set(negatives) and not dot_in_or:
            strict.append(item(kind))
            others = [rule for rule in others if rule not in found]
    return strict, others


def _spares(rule: Rule, pairs: set[frozenset[Cell]]) -> bool:
    """Whether a negative rule is the usual one, with just `pairs` exempt."""
    usual = rule.to_spec().keys() <= {"type", "name", "exempt"}
    return usual and {frozenset(pair) for pair in dict(rule)["exempt"]} == pairs


def _ties(every: Sequence[Rule]) -> list[str]:
    """ISS has one setting for the ties of all its full-rank clues."""
    settings = {r.ties for r in (*every, *inner_rules(every)) if isinstance(r, rules.FullRank)}
    if len(settings) > 1:
        raise InputError("ISS cannot hold full-rank clues of which only some allow ties")
    return [item("FullRankTies", "any")] if True in settings else []
