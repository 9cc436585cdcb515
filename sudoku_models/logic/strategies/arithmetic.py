"""What one clue rules out, and what the sums that houses and clues imply do."""

from collections.abc import Callable, Iterator

from ...core.bits import members
from ..clues.gathering import clues_of
from ..clues.sums import FEW_CELLS, Sum, is_short, short_sums, sum_clue, sums_of
from ..findings import Finding, finding
from ..registry import strategy
from ..state import State
from ..step import Step

_FEW_HOUSES = 3


@strategy("common-total", 0.9)
def common_total(state: State) -> Iterator[Finding]:
    """Houses hold a known total, which regions with the same sum that tile them share equally."""
    if state.ranges and any(len(state.ranges[each]) > 1 for each in state.literals.unknowns):
        yield from _by_sums(state, lambda each, _: each.implied.whole_grid and not each.cells)


@strategy("single-innie", 2.0, aliases=["single-outie", "innies-outies", "innies", "outies"])
def single_innie(state: State) -> Iterator[Step]:
    """Where the clues in a few houses leave just one cell over, it needs no pencil marks.

    The last open cell of a clue is left to that clue.
    """
    for each in _by_sums(state, lambda each, _: each.cells == 1 and each.houses <= _FEW_HOUSES):
        own = each.clue.mask & state.alive
        is_plainer = any(clue.mask & state.alive == own for clue in each.clues())
        if not is_plainer and (step := each.step(state)) and step.placements:
            yield step.changed(rating=2.0)


@strategy("sum-combinations", 2.4, aliases=["cage-combinations"])
def sum_combinations(state: State) -> list[Finding]:
    """Remove a digit that is in no way of making a sum."""
    return _by_clues(state, "sum-combinations")


@strategy("allowed-digits", 2.4)
def allowed_digits(state: State) -> list[Finding]:
    """Remove a digit that is in no way of filling a line, a dot or any other clue."""
    return _by_clues(state, "allowed-digits")


@strategy("innies-outies", 2.5, aliases=["innies", "outies"])
def innies_outies(state: State) -> Iterator[Finding]:
    """Houses hold a known total, so the cells that their cages leave over or stick out by do."""
    found = _by_sums(state, lambda each, cells: cells <= FEW_CELLS + 1 and _is_direct(each, cells))
    return (each for each in found if each.clue.technique != "sum-bounds")


@strategy("bent-innies", 3.9, aliases=["innies-outies", "innies", "outies"])
def bent_innies(state: State) -> Iterator[Finding]:
    """The same where only some of the cells see each other, of which a filter misses a part."""
    board = state.board
    for clue in short_sums(state) if clues_of(state).all else ():
        cells = board.cells_of(state.alive & clue.mask)
        views = {(board.peers[cell] | (1 << cell)) & cells for cell in members(cells)}
        is_bent = sum(map(int.bit_count, views)) > cells.bit_count()
        if is_bent and is_short(clue.sum) and (found := finding(state, clue)):
            yield found


@strategy("sum-bounds", 5.2, aliases=["innies-outies", "innies", "outies"])
def sum_bounds(state: State) -> Iterator[Finding]:
    """The same for many cells, where they can barely make so much, or so little."""
    return _by_sums(state, lambda each, cells: cells > FEW_CELLS or not _is_direct(each, cells))


def _is_direct(each: Sum, open_cells: int) -> bool:
    return open_cells == 1 or not each.is_roundabout


def _by_clues(state: State, technique: str) -> list[Finding]:
    """First a clue that fails, then those that leave some cell one digit, then the smallest."""
    left = state.left

    def tightness(each: Finding) -> tuple[bool, bool, int]:
        kept = [(mask & left & ~each.false) for mask in state.literals.masks_in(each.false)]
        is_placing = any(own.bit_count() == 1 for own in kept)
        return (
            bool(each.false),
            not is_placing,
            (each.clue.mask & state.alive & ~each.false).bit_count(),
        )

    found = (finding(state, clue) for clue in clues_of(state).by_technique.get(technique, ()))
    return sorted(filter(None, found), key=tightness)


def _by_sums(state: State, is_wanted: Callable[[Sum, int], bool]) -> Iterator[Finding]:
    """`is_wanted` gets each sum with the number of its open cells."""
    if clues_of(state).all and (sums := state.derived(sums_of)):
        yield from by_sums(state, sums, is_wanted)


def by_sums(
    state: State, sums: list[Sum], is_wanted: Callable[[Sum, int], bool]
) -> Iterator[Finding]:
    """The findings of the sums with the fewest open cells first."""
    open_cells = state.board.cells_of(state.alive)
    counted = [((each.cell_set & open_cells).bit_count(), each) for each in sums]
    wanted = [(cells, each) for cells, each in counted if is_wanted(each, cells)]
    for _, each in sorted(wanted, key=lambda pair: pair[0]):
        if (false := each.false(state)) != 0:
            yield Finding(sum_clue(state, each.implied), false or 0)
