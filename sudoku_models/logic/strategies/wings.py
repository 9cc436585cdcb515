"""Wings: cells with two or three digits, one of which must hold a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from ...core.bits import bits_of, has, members
from ...core.wording import listed
from ..board import House
from ..links import alternating
from ..registry import strategy
from ..state import State
from ..step import Link, Step
from ._survey import cell_name, partners


@strategy("xy-wing", 4.2, aliases=["y-wing", "wings"])
def xy_wing(state: State) -> Iterator[Step]:
    """Each of a pivot's two digits forces the same digit into a pincer: what both exclude goes."""
    return _pivoted(state, "xy-wing", 2)


@strategy("xyz-wing", 4.4, aliases=["wings"])
def xyz_wing(state: State) -> Iterator[Step]:
    """An XY-wing whose pivot may hold the pincers' digit itself, and so must exclude as they do."""
    return _pivoted(state, "xyz-wing", 3)


def _pivoted(state: State, technique: str, width: int) -> Iterator[Step]:
    board, alive, other = state.board, state.alive, state.survey(partners)
    excludes, paired, seen = board.excludes, bits_of(other), {0}
    for cell, ranks in enumerate(state.ranks):
        if ranks.bit_count() != width:
            continue
        state.deadline.check()
        pivot, outside = alive & board.cell_masks[cell], paired & ~board.cell_masks[cell]
        forced = {n: [other[m] for m in members(excludes[n] & outside)] for n in members(pivot)}
        for x, y in combinations(forced, 2):
            own = pivot ^ bits_of((x, y))
            for one in forced[x]:
                for two in forced[y]:
                    digit = board.digit_mask_of(one)
                    if one != two and has(digit, two) and not own & ~digit:
                        remove = alive & board.excluded_by_all(own | bits_of((one, two)))
                        if remove not in seen:
                            seen.add(remove)
                            yield _wing_step(state, technique, {x: one, y: two}, own, remove)


def _wing_step(state: State, technique: str, forced: dict[int, int], own: int, remove: int) -> Step:
    board, other = state.board, state.survey(partners)
    (x, one), (y, two) = forced.items()
    pivot, ends = own | bits_of((x, y)), own | bits_of((one, two))
    digit = board.symbol_of(one)
    if own:
        arms = [alternating(board, 1 << end, 1 << other[end], 1 << n) for n, end in forced.items()]
        chains = [[Link(b, a, strong) for a, b, strong in reversed(arm)] for arm in arms]
    else:
        chains = [alternating(board, *(1 << n for n in (one, other[one], x, y, other[two], two)))]
    return state.step(
        technique,
        f"{cell_name(board, x)} is {listed((board.symbol_of(n) for n in members(pivot)), 'or')}. "
        f"If it is {board.symbol_of(x)}, {cell_name(board, one)} is {digit}; "
        f"if it is {board.symbol_of(y)}, {cell_name(board, two)} is {digit}. "
        f"One of {listed(board.cells(ends))} is {digit}",
        remove=remove,
        premises=board.cells_with(bits_of((x, one, two))),
        on=ends,
        off=bits_of((x, y, other[one], other[two])),
        chains=chains,
        exclusions=[(1 << x, 1 << other[one]), (1 << y, 1 << other[two]), (ends, remove)],
    )


@strategy("w-wing", 4.4, aliases=["wings"], graded=False)
def w_wing(state: State) -> Iterator[Step]:
    """Two cells with the same two digits cannot both take one that a house would then lack.

    So one of them takes the other digit, and what both exclude goes.
    """
    board, alive, other = state.board, state.alive, state.survey(partners)
    excludes, seen = board.excludes, {0}
    alike: dict[tuple[int, int], list[int]] = {}
    for n, m in other.items():
        alike.setdefault((board.rank_of(n), board.rank_of(m)), []).append(n)
    for (rank, _), twins in alike.items():
        for one, two in combinations(twins, 2):
            remove = alive & excludes[other[one]] & excludes[other[two]]
            if remove in seen or has(excludes[one], two):
                continue
            state.deadline.check()
            spots = alive & board.digit_masks[rank]
            left = spots & ~excludes[one] & ~excludes[two]
            emptied = [h for h in board.houses if not h.mask & left and _split(state, h, one, two)]
            if emptied:
                seen.add(remove)
                house = min(emptied, key=lambda each: (each.mask & spots).bit_count())
                yield _w_wing_step(state, house, one, two, remove)


def _split(state: State, house: House, one: int, two: int) -> tuple[int, int] | None:
    """A house's spots that the first candidate excludes, and the rest, if there are both."""
    board = state.board
    spots = state.alive & house.mask & board.digit_mask_of(one)
    near = spots & board.excludes[one]
    return (near, spots ^ near) if near != spots and spots & ~board.excludes[two] else None


def _w_wing_step(state: State, house: House, one: int, two: int, remove: int) -> Step:
    board, other = state.board, state.survey(partners)
    near, far = _split(state, house, one, two) or (0, 0)
    start, end = 1 << other[one], 1 << other[two]
    linked, digit = board.symbol_of(one), board.symbol_of(other[one])
    return state.step(
        "w-wing",
        f"{listed(board.cells(start | end))} are each {listed(sorted((linked, digit)), 'or')}. "
        f"Were both {linked}, {house.name} would have no spot for it. One of them is {digit}",
        remove=remove,
        premises=board.cells_with(start | end) | (house.mask & board.digit_mask_of(one)),
        houses=[house],
        on=(1 << one) | far | end,
        off=start | near | (1 << two),
        chains=[alternating(board, start, 1 << one, near, far, 1 << two, end)],
        exclusions=[(1 << one, near), (1 << two, far), (start | end, remove)],
    )
