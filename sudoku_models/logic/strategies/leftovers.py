"""Two sets of houses hold the same digits, and so do the cells that they do not share."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...core.bits import bits_of, union
from ...core.wording import listed
from ...implied.balances import Area, balances, equations, weights_of
from ...implied.equivalences import crossed_areas, one_sided_areas
from ..board import House
from ..clues.gathering import clues_of
from ..clues.sums import Sum
from ..findings import Finding
from ..phrases import house_names
from ..registry import strategy
from ..state import State
from ..step import Step
from ..store import DomainStore
from ._lattices import lattices
from .arithmetic import by_sums

_MOST_AREAS = 150


class _Sides(NamedTuple):
    """Two sets of houses, and the candidates of the cells that each has once more."""

    houses: tuple[list[House], list[House]]
    masks: tuple[int, int]


@strategy("leftovers", 3.1, aliases=["law-of-leftovers"])
def law_of_leftovers(state: State) -> Iterator[Step]:
    """Where n lines and n regions nearly coincide, what each leaves over holds the same digits.

    Both hold every digit n times, and the cells that they share count for both.
    """
    return _steps(state, "leftovers", state.derived(leftovers_of))


@strategy("set-equivalence", 5.7, aliases=["set", "phistomefel"])
def set_equivalence(state: State) -> Iterator[Step | Finding]:
    """The same for rows and boxes against columns, whose leftovers also have the same sum.

    Where one side has a house more, it has one more of each digit.
    """
    if clues_of(state).all:
        sums, sides = state.recall(_survey, None, lambda: _survey(state))
        yield from _steps(state, "set-equivalence", sides)
        yield from by_sums(state, sums, lambda each, cells: True)


def leftovers_of(store: DomainStore) -> list[_Sides]:
    """Each run of lines with the regions that lie most within it, fewest leftovers first."""
    board, found = store.board, dict[frozenset[int], _Sides]()
    for lattice in store.derived(lattices):
        if not lattice.bases[0].axis or lattice.regular:
            continue
        runs = combinations(range(len(lattice.bases) + 1), 2)
        for start, end in sorted(runs, key=lambda run: run[1] - run[0]):
            if len(lines := lattice.bases[start:end]) < 2:
                continue
            inside = union(line.mask for line in lines)
            for regions in _nearest(lattice.covers, inside, len(lines)):
                covered = union(region.mask for region in regions)
                masks = inside & ~covered, covered & ~inside
                if not 0 < masks[0].bit_count() <= board.size**2:
                    break
                found.setdefault(frozenset(masks), _Sides((lines, regions), masks))
    return sorted(found.values(), key=lambda each: each.masks[0].bit_count())


def _nearest(regions: list[House], inside: int, count: int) -> Iterator[list[House]]:
    """The regions that lie most within an area. Ties go every way, so no turn changes a grade."""
    within = {each: (each.mask & inside).bit_count() for each in regions}
    least = sorted(within.values())[-count:][0]
    sure = [each for each in regions if within[each] > least]
    for tied in combinations([it for it in regions if within[it] == least], count - len(sure)):
        yield [each for each in regions if each in sure or each in tied]


def _survey(state: State) -> tuple[list[Sum], list[_Sides]]:
    """Areas whose leftovers are mostly in sums, and those whose leftovers have few candidates."""
    board, network = state.board, state.network
    stated = equations(network, state.literals.unknowns)
    summed = board.cells_of(state.placed) | bits_of(c for each in stated for c, _ in each.cells)
    areas = crossed_areas(network, summed, _MOST_AREAS) if stated else []
    sums = [Sum(state, each) for each in balances(network, stated, areas, 2 * board.size)]
    state.deadline.check()
    narrow = bits_of(
        n for n, own in enumerate(state.ranks) if 2 * own.bit_count() <= board.size + 1
    )
    areas = one_sided_areas(network, narrow, _MOST_AREAS // 2)
    areas += crossed_areas(network, narrow, _MOST_AREAS // 2)
    return sums, [sides for each in areas if (sides := _sides(state, each))]


def _sides(state: State, area: Area) -> _Sides | None:
    board, weights = state.board, weights_of(state.network, area)
    if max(map(abs, weights)) != 1:
        return None
    by_name = {house.name: house for house in board.houses}
    added, taken = ([by_name[house.label] for house in side] for side in area)
    more, fewer = (board.mask_of(n for n, w in enumerate(weights) if w == s) for s in (1, -1))
    return _Sides((added, taken), (more, fewer))


def _steps(state: State, technique: str, found: list[_Sides]) -> Iterator[Step]:
    board, seen = state.board, {(0, 0)}
    for houses, masks in found:
        state.deadline.check()
        for (first, second), (own, other) in ((houses, masks), (houses[::-1], masks[::-1])):
            spare = len(first) - len(second)
            for place, remove, spots, digits, finding in _compare(state, own, other, spare):
                if (place, remove) in seen:
                    continue
                seen.add((place, remove))
                extra = f", but for {abs(spare)} {'more' if spare > 0 else 'fewer'} of each"
                same = f"{house_names(first)} hold the same digits as {house_names(second)}"
                sides = [listed(board.cells(each)) for each in (own, other)]
                match = f"{same}{extra if spare else ''}. That sets {sides[0]} against {sides[1]}"
                yield state.step(
                    technique,
                    f"{match}. The first side {finding}",
                    place=place,
                    remove=remove,
                    premises=(own | other) & digits,
                    houses=first + second,
                    exclusions=[(spots, remove)],
                    on=state.left & own & ~remove,
                    off=state.left & other,
                    summary=f"of the two sets of leftovers below, the first {finding}",
                )


def _compare(
    state: State, own: int, other: int, spare: int
) -> Iterator[tuple[int, int, int, int, str]]:
    """What one side must hold, given the other and that it has `spare` more of each digit.

    It gives what is placed and removed, the spots that exclude that, the premises, and words.
    """
    board, alive, placed = state.board, state.alive, state.placed
    owed, spent = {}, 0
    for rank, digit in enumerate(board.digit_masks):
        lead = spare + (placed & other & digit).bit_count() - (placed & own & digit).bit_count()
        if lead > 0:
            owed[rank] = lead
        elif lead + (alive & other & digit).bit_count() <= 0:
            spent |= digit
    if remove := alive & own & spent:
        ranks = board.ranks_of(remove)
        finding = (
            f"cannot take {listed(board.symbols(ranks), 'or')}, as the second has none to spare"
        )
        yield 0, remove, 0, board.mask_of_ranks(ranks), finding
    for rank in owed:
        digit, lacks = board.digit_masks[rank], f"has yet to match a {board.symbol(rank)}"
        if (spots := alive & own & digit).bit_count() == 1:
            yield spots, 0, 0, digit, lacks
        elif spots and (remove := alive & board.excluded_by_all(spots)):
            yield 0, remove, spots, digit, f"{lacks}, in {listed(board.cells(spots), 'or')}"
    if owed and sum(owed.values()) == board.count_cells(alive & own):
        digits = listed(board.symbol(rank) for rank, times in owed.items() for _ in range(times))
        remove = alive & own & ~board.mask_of_ranks(bits_of(owed))
        yield 0, remove, 0, placed, f"has just enough open cells for its {digits}"
