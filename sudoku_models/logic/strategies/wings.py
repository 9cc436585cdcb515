"""Wings: cells with two or three digits, one of which must hold a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from ...core.wording import listed
from ..bits import bits_of, members
from ..board import House
from ..registry import strategy
from ..state import State
from ..step import Link, Step
from ._survey import alternating, cell_of, digit_of, partners, per_position


@strategy("xy-wing", 4.2, aliases=["y-wing", "wings"])
def xy_wing(state: State) -> Iterator[Step]:
    """Each of a pivot's two digits forces the same digit into a pincer: what both exclude goes."""
    return _pivoted(state, "xy-wing", 2)


@strategy("xyz-wing", 4.4, aliases=["wings"])
def xyz_wing(state: State) -> Iterator[Step]:
    """An XY-wing whose pivot may hold the pincers' digit itself, and so must exclude as they do."""
    return _pivoted(state, "xyz-wing", 3)


def _pivoted(state: State, technique: str, width: int) -> Iterator[Step]:
    board, alive, other = state.board, state.alive, per_position(state, partners)
    excludes, stride, paired, seen = board.excludes, board.stride, bits_of(other), {0}
    for cell, ranks in enumerate(per_position(state, State.ranks)):
        if ranks.bit_count() != width:
            continue
        state.deadline.check()
        pivot, outside = alive & board.cell_masks[cell], paired & ~board.cell_masks[cell]
        forced = {n: [other[m] for m in members(excludes[n] & outside)] for n in members(pivot)}
        for x, y in combinations(forced, 2):
            own = pivot ^ 1 << x ^ 1 << y
            for one in forced[x]:
                for two in forced[y]:
                    digit = board.digit_masks[one % stride]
                    if one != two and digit >> two & 1 and not own & ~digit:
                        remove = alive & board.excluded_by_all(own | 1 << one | 1 << two)
                        if remove not in seen:
                            seen.add(remove)
                            yield _wing_step(state, technique, {x: one, y: two}, own, remove)


def _wing_step(state: State, technique: str, forced: dict[int, int], own: int, remove: int) -> Step:
    board, other = state.board, per_position(state, partners)
    (x, one), (y, two) = forced.items()
    pivot, ends = own | 1 << x | 1 << y, own | 1 << one | 1 << two
    digit = digit_of(board, one)
    if own:
        arms = [alternating(board, 1 << end, 1 << other[end], 1 << n) for n, end in forced.items()]
        chains = [[Link(b, a, strong) for a, b, strong in reversed(arm)] for arm in arms]
    else:
        chains = [alternating(board, *(1 << n for n in (one, other[one], x, y, other[two], two)))]
    return state.step(
        technique,
        f"{cell_of(board, x)} is {listed((digit_of(board, n) for n in members(pivot)), 'or')}. "
        f"If it is {digit_of(board, x)}, {cell_of(board, one)} is {digit}; "
        f"if it is {digit_of(board, y)}, {cell_of(board, two)} is {digit}. "
        f"One of {listed(board.cells(ends))} is {digit}",
        remove=remove,
        premises=board.mask_of(n // board.stride for n in (x, one, two)),
        on=ends,
        off=bits_of((x, y, other[one], other[two])),
        chains=chains,
    )


@strategy("w-wing", 4.4, aliases=["wings"])
def w_wing(state: State) -> Iterator[Step]:
    """Two cells with the same two digits cannot both take one that a house would then lack.

    So one of them takes the other digit, and what both exclude goes.
    """
    board, alive, other = state.board, state.alive, per_position(state, partners)
    excludes, seen = board.excludes, {0}
    alike: dict[tuple[int, int], list[int]] = {}
    for n, m in other.items():
        alike.setdefault((n % board.stride, m % board.stride), []).append(n)
    for (rank, _), twins in alike.items():
        for one, two in combinations(twins, 2):
            remove = alive & excludes[other[one]] & excludes[other[two]]
            if remove in seen or excludes[one] >> two & 1:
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
    spots = state.alive & house.mask & board.digit_masks[one % board.stride]
    near = spots & board.excludes[one]
    return (near, spots ^ near) if near != spots and spots & ~board.excludes[two] else None


def _w_wing_step(state: State, house: House, one: int, two: int, remove: int) -> Step:
    board, other = state.board, per_position(state, partners)
    near, far = _split(state, house, one, two) or (0, 0)
    start, end = 1 << other[one], 1 << other[two]
    linked, digit = digit_of(board, one), digit_of(board, other[one])
    return state.step(
        "w-wing",
        f"{listed(board.cells(start | end))} are each {listed(sorted((linked, digit)), 'or')}. "
        f"Were both {linked}, {house.name} would have no spot for it. One of them is {digit}",
        remove=remove,
        premises=board.mask_of((one // board.stride, two // board.stride))
        | house.mask & board.digit_masks[one % board.stride],
        houses=[house],
        on=1 << one | far | end,
        off=start | near | 1 << two,
        chains=[alternating(board, start, 1 << one, near, far, 1 << two, end)],
    )
