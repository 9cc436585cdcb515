"""What one clue rules out, and what the sums that houses and clues imply do."""

from collections.abc import Callable, Iterable, Iterator

from ...engine.bits import members
from ..clues.gathering import clues_of
from ..clues.sums import Sum, is_short, sum_clue, sums_of
from ..deductions import facts_of
from ..findings import Finding
from ..registry import strategy
from ..state import State
from ..step import Step

_FEW_HOUSES = 3


@strategy("common-total", 0.9)
def common_total(state: State) -> Iterator[Step]:
    """Houses hold a known total, which regions with the same sum that tile them share equally."""
    if state.ranges and any(len(state.ranges[each]) > 1 for each in facts_of(state).unknowns):
        yield from _by_sums(state, lambda each, _: each.implied.whole_grid and not each.mask)


@strategy("single-innie", 2.0, aliases=["single-outie", "innies-outies", "innies", "outies"])
def single_innie(state: State) -> Iterator[Step]:
    """Where the clues in a few houses leave just one cell over, it needs no pencil marks."""
    steps = _by_sums(state, lambda each, _: each.cells == 1 and each.houses <= _FEW_HOUSES)
    return (step.changed(rating=2.0) for step in steps if step.placements)


@strategy("sum-combinations", 2.4, aliases=["cage-combinations"])
def sum_combinations(state: State) -> Iterator[Step]:
    """Remove a digit that is in no way of making a sum."""
    return _by_clues(state, "sum-combinations")


@strategy("allowed-digits", 2.4)
def allowed_digits(state: State) -> Iterator[Step]:
    """Remove a digit that is in no way of filling a line, a dot or any other clue."""
    return _by_clues(state, "allowed-digits")


@strategy("innies-outies", 2.5, aliases=["innies", "outies"])
def innies_outies(state: State) -> Iterator[Step]:
    """Houses hold a known total, so the cells that their cages leave over or stick out by do."""
    return _by_sums(state, _is_plain)


@strategy("sum-bounds", 4.0, aliases=["innies-outies", "innies", "outies"])
def sum_bounds(state: State) -> Iterator[Step]:
    """The same for many cells, where they can barely make so much, or so little."""
    return _by_sums(state, lambda each, cells: not _is_plain(each, cells))


def _is_plain(each: Sum, open_cells: int) -> bool:
    return is_short(each.cells, open_cells) and (open_cells == 1 or not each.is_roundabout)


def _by_clues(state: State, technique: str) -> Iterator[Step]:
    """First a clue that fails, then those that leave some cell one digit, then the tightest."""
    if not (clues := clues_of(state).by_technique.get(technique)):
        return
    left, found = facts_of(state).left(state), []
    for number, clue in enumerate(clues):
        supported = clue.supported(left, state.deadline)
        false = 0 if supported is None else left & clue.spoken & ~supported
        if false or supported is None:
            cells = members(state.board.cells_of(false & state.alive))
            kept = [(state.board.cell_masks[cell] & left & ~false).bit_count() for cell in cells]
            found.append((min(kept, default=9) if false else 0, number, Finding(clue, false)))
    yield from _steps(state, [finding for _, _, finding in sorted(found)])


def _by_sums(state: State, is_wanted: Callable[[Sum, int], bool]) -> Iterator[Step]:
    """`is_wanted` gets each sum with the number of its open cells."""
    if clues_of(state).all and (sums := sums_of(state)):
        yield from by_sums(state, sums, is_wanted)


def by_sums(state: State, sums: list[Sum], is_wanted: Callable[[Sum, int], bool]) -> Iterator[Step]:
    """The steps of the sums with the fewest open cells first."""
    ranks = state.board.ranks_by_cell(state.left)
    open_cells = state.board.cells_of(state.alive)
    counted = [((each.cell_set & open_cells).bit_count(), each) for each in sums]
    wanted = [(cells, each) for cells, each in counted if is_wanted(each, cells)]
    for _, each in sorted(wanted, key=lambda pair: pair[0]):
        if (false := each.false(state, open_cells, ranks)) != 0:
            yield from _steps(state, [Finding(sum_clue(state, each.implied), false or 0)])


def _steps(state: State, findings: Iterable[Finding]) -> Iterator[Step]:
    return filter(None, (finding.step(state) for finding in findings))
