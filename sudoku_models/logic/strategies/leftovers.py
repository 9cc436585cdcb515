"""The law of leftovers, for irregular regions."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...core.network import Network
from ...core.wording import listed
from ...engine.bits import members, union
from ...engine.board import Board, House
from ..registry import strategy
from ..results import LONGEST_REASON
from ..state import State
from ..step import Step
from ._lattices import lattices
from ._survey import house_names
from ._telling import names_used, sentence_parts


class _Leftovers(NamedTuple):
    """Some lines and as many regions, with the candidates that lie in just one of the two."""

    lines: list[House]
    regions: list[House]
    sides: tuple[int, int]


@strategy("leftovers", 3.1, aliases=["law-of-leftovers"])
def law_of_leftovers(state: State) -> Iterator[Step]:
    """Where n lines and n regions nearly coincide, what each leaves over holds the same digits.

    Both hold every digit n times, and the cells that they share count for both.
    """
    board, seen = state.board, {(0, 0)}
    for leftovers in board.network.derived(_leftovers):
        state.deadline.check()
        houses = leftovers.lines + leftovers.regions
        for source, target in leftovers.sides, leftovers.sides[::-1]:
            for place, remove, spots, ranks, finding in _compare(state, source, target):
                if (place, remove) not in seen:
                    seen.add((place, remove))
                    reason, details = _told(state, leftovers, source, target, finding)
                    uses = names_used(board, houses, [(spots, remove)])
                    yield state.step(
                        "leftovers",
                        reason,
                        parts=sentence_parts(state, "leftovers", details, uses),
                        place=place,
                        remove=remove,
                        premises=(source | target) & union(board.digit_masks[r] for r in ranks),
                        houses=houses,
                        uses=uses,
                        on=(state.alive | state.placed) & source,
                        off=(state.alive | state.placed) & target,
                    )


def _told(
    state: State, leftovers: _Leftovers, source: int, target: int, finding: str
) -> tuple[str, list[str]]:
    """The reason, and the sentences that it has no room for."""
    board = state.board
    same = (
        f"{house_names(leftovers.lines)} hold the same digits as {house_names(leftovers.regions)}"
    )
    sides = f"{listed(board.cells(source))} on one side, {listed(board.cells(target))} on the other"
    reason = f"{same}, and so do their leftovers: {sides}. {finding}"
    if len(board.grid.worded(reason)) <= LONGEST_REASON:
        return reason, []
    return "two sets of houses leave over the same digits", [same, f"that leaves {sides}", finding]


class _Result(NamedTuple):
    place: int
    remove: int
    spots: int
    """The candidates that exclude `remove`, if that is why it goes."""
    ranks: list[int]
    finding: str


def _compare(state: State, source: int, target: int) -> Iterator[_Result]:
    """What one side says of the other."""
    board, alive, placed = state.board, state.alive, state.placed
    spent, owed = [], []
    for rank, digit in enumerate(board.digit_masks):
        if spots := alive & target & digit:
            lead = (placed & source & digit).bit_count() - (placed & target & digit).bit_count()
            if lead > 0:
                owed.append((rank, spots))
            elif not alive & source & digit:
                spent.append(rank)
    if spent:
        remove = alive & target & union(board.digit_masks[rank] for rank in spent)
        digits = listed(map(board.symbol, spent), "or")
        yield _Result(0, remove, 0, spent, f"No open cell on the first side can be {digits}")
    for rank, spots in owed:
        finding = f"The other side has yet to match the {board.symbol(rank)} on the first"
        if spots.bit_count() == 1:
            yield _Result(spots, 0, 0, [rank], finding)
        else:
            finding += f", and can do so only in {listed(board.cells(spots), 'or')}"
            yield _Result(0, alive & board.excluded_by_all(spots), spots, [rank], finding)


def _leftovers(network: Network) -> list[_Leftovers]:
    """Each run of lines with the regions that lie most within it, fewest leftovers first."""
    board, found = network.derived(Board), dict[frozenset[int], _Leftovers]()
    for lattice in network.derived(lattices):
        if not lattice.bases[0].axis or lattice.regular:
            continue
        runs = combinations(range(len(lattice.bases) + 1), 2)
        for start, end in sorted(runs, key=lambda run: run[1] - run[0]):
            lines = lattice.bases[start:end]
            inside = union(line.cell_set for line in lines)
            nearest = sorted(lattice.covers, key=lambda h: -(h.cell_set & inside).bit_count())
            regions = [each for each in lattice.covers if each in nearest[: len(lines)]]
            covered = union(region.cell_set for region in regions)
            if len(lines) > 1 and 0 < (inside & ~covered).bit_count() <= board.size:
                innies, outies = members(inside & ~covered), members(covered & ~inside)
                sides = board.mask_of(innies), board.mask_of(outies)
                found.setdefault(frozenset(sides), _Leftovers(lines, regions, sides))
    return sorted(found.values(), key=lambda each: each.sides[0].bit_count())
