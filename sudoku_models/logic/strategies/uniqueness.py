"""Patterns that a puzzle with one solution must avoid, since they would give it two."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.bits import bits_of, has, highest, members, union
from ...core.primitives import Variable
from ...core.wording import listed
from ..board import House
from ..registry import strategy
from ..state import State
from ..step import Step
from ._almost_locked import AlmostLocked, sets_in
from ._deadly import Corners, rectangles, rules_allow_exchange, rules_allow_swap
from ._survey import cell_name, partners, simplest_first


class _Rectangle(NamedTuple):
    """Four open cells that must not end up with only two digits. The first has no other."""

    corners: Corners
    pair: int
    """The two ranks."""
    deadly: int
    """Their eight candidates, gone or not."""
    extras: int
    """The corners' other candidates, one of which is true."""
    roof: tuple[int, ...]
    """The corners that have any."""


class _Escape(NamedTuple):
    """What follows from avoiding a rectangle."""

    remove: int
    reason: str
    premises: int
    houses: tuple[House, ...] = ()
    cost: int = 0


_Argument = Callable[[State, _Rectangle], Iterator[_Escape]]


def _rectangles(state: State) -> list[_Rectangle]:
    board, alive, ranks = state.board, state.alive, state.ranks
    through = state.derived(rectangles)
    free = ~board.excluded_by_any(state.placed) & ~state.placed
    found: dict[int, _Rectangle] = {}
    for cell, pair in enumerate(ranks):
        if pair.bit_count() != 2:
            continue
        state.deadline.check()
        digits = board.mask_of_ranks(pair)
        # Each corner must have one of the two digits left, and see neither placed.
        fit = board.cells_with(alive & digits) & ~board.cells_with(digits & ~free)
        for corners, mask in through[cell]:
            if not mask & ~fit and (deadly := mask & digits) not in found:
                extras = alive & mask & ~deadly
                roof = tuple(corner for corner in corners if ranks[corner] & ~pair)
                found[deadly] = _Rectangle(corners, pair, deadly, extras, roof)
    return sorted(found.values(), key=lambda each: each.extras.bit_count())


def _is_deadly(state: State, rectangle: _Rectangle) -> bool:
    board = state.board
    cells: list[Variable] = [board.grid.cells[corner] for corner in rectangle.corners]
    digits = board.digits_in[rectangle.pair]
    one, other = (dict(zip(cells, way * 2, strict=True)) for way in (digits, digits[::-1]))
    return not rectangle.deadly & state.barred and rules_allow_swap(state, one, other)


def _rectangle_strategy(
    name: str, rating: float, *aliases: str, graded: bool = True
) -> Callable[[_Argument], _Argument]:
    def register(argue: _Argument) -> _Argument:
        def find(state: State) -> Iterator[Step]:
            if not state.unique:
                return
            seen = {0}
            for rectangle in state.survey(_rectangles):
                state.deadline.check()
                for escape in simplest_first(argue(state, rectangle)):
                    if escape.remove not in seen and _is_deadly(state, rectangle):
                        seen.add(escape.remove)
                        yield _step(state, name, rectangle, escape)

        find.__doc__ = argue.__doc__
        families = ["unique-rectangle", "unique-rectangles", "uniqueness"]
        strategy(name, rating, aliases=[*aliases, *families], needs_uniqueness=True, graded=graded)(
            find
        )
        return argue

    return register


def _step(state: State, technique: str, rectangle: _Rectangle, escape: _Escape) -> Step:
    board = state.board
    return state.step(
        technique,
        f"if {listed(board.cells(rectangle.deadly))} held only "
        f"{listed(board.symbols(rectangle.pair))}, the two could be swapped for a second "
        f"solution{escape.reason}",
        remove=escape.remove,
        premises=escape.premises,
        houses=escape.houses,
        on=state.alive & rectangle.deadly,
        off=rectangle.extras,
    )


def _floor(state: State, rectangle: _Rectangle) -> int:
    """Every candidate of the corners that have only the two digits."""
    return state.board.mask_of(c for c in rectangle.corners if c not in rectangle.roof)


def _roof_is_a_side(state: State, rectangle: _Rectangle) -> bool:
    roof = rectangle.roof
    return len(roof) == 2 and has(state.board.peers[roof[0]], roof[1])


def _confining(state: State, rank: int, one: int, other: int) -> House | None:
    """A house in which a digit fits only two corners."""
    board = state.board
    side = board.cell_masks[one] | board.cell_masks[other]
    elsewhere = state.alive & board.digit_masks[rank] & ~side
    for house in board.houses_of[one]:
        if has(house.cell_set, other) and not house.mask & elsewhere:
            return house
    return None


def _confined(state: State, rank: int, remove: int, floor: int, *houses: House) -> _Escape:
    board = state.board
    where = listed(house.name for house in houses)
    reason = f". In {where}, {board.symbol(rank)} fits only these corners"
    premises = floor | (union(house.mask for house in houses) & board.digit_masks[rank])
    return _Escape(state.alive & remove, reason, premises, houses)


@_rectangle_strategy("unique-rectangle-type-1", 4.5, "ur-1")
def _one_way_out(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """Where only one corner has other digits, it takes one of them."""
    if len(rectangle.roof) == 1:
        corner = rectangle.roof[0]
        remove = state.alive & rectangle.deadly & state.board.cell_masks[corner]
        reason = f". Only {state.board.grid.cells[corner]} can hold anything else"
        yield _Escape(remove, reason, _floor(state, rectangle))


@_rectangle_strategy("unique-rectangle-type-2", 4.5, "ur-2")
def _one_digit_on_a_side(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """Where the only other digit is in the two corners of one side, one of them takes it."""
    if _roof_is_a_side(state, rectangle):
        yield from _one_extra_digit(state, rectangle)


@_rectangle_strategy("unique-rectangle-type-5", 4.6, "ur-5", graded=False)
def _one_digit_across(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """The same, with the digit in opposite corners or in three."""
    if len(rectangle.roof) > 1 and not _roof_is_a_side(state, rectangle):
        yield from _one_extra_digit(state, rectangle)


def _one_extra_digit(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    board, extras = state.board, rectangle.extras
    last = highest(extras)
    if not extras & ~board.digit_mask_of(last):
        where = listed(board.cells(extras), "or")
        reason = f". The only way out is {board.symbol_of(last)} in {where}"
        remove = state.alive & board.excluded_by_all(extras)
        yield _Escape(remove, reason, board.mask_of(rectangle.corners))


@_rectangle_strategy("unique-rectangle-type-3", 4.6, "ur-3")
def _subset_on_a_side(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """The other digits of one side act as one cell, which completes a naked subset."""
    if not _roof_is_a_side(state, rectangle):
        return
    board, roof = state.board, bits_of(rectangle.roof)
    extra = board.ranks_of(rectangle.extras)
    for group in (each for each in board.houses + board.groups if not roof & ~each.cell_set):
        for cells, ranks in sets_in(state, group):
            if cells & roof or extra & ~ranks:
                continue
            around = board.mask_of_set(board.seeing_all(cells | roof))
            if remove := state.alive & board.mask_of_ranks(ranks) & around:
                subset = AlmostLocked(cells, ranks, group)
                reason = (
                    f". One of {listed(board.cells(rectangle.extras))} is therefore "
                    f"{listed(board.symbols(extra), 'or')}, which makes a naked subset with "
                    f"{subset.describe(board)} in {group.name}"
                )
                premises = board.mask_of(rectangle.corners) | subset.mask(board)
                yield _Escape(remove, reason, premises, (group,), cells.bit_count())


@_rectangle_strategy("unique-rectangle-type-4", 4.5, "ur-4")
def _digit_held_on_a_side(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """Where the side with other digits must hold one of the two, it cannot hold the second."""
    board = state.board
    if not _roof_is_a_side(state, rectangle):
        return
    for rank in members(rectangle.pair):
        if house := _confining(state, rank, *rectangle.roof):
            remove = rectangle.deadly & board.mask_of(rectangle.roof) & ~board.digit_masks[rank]
            yield _confined(state, rank, remove, _floor(state, rectangle), house)


@_rectangle_strategy("unique-rectangle-type-6", 4.7, "ur-6", graded=False)
def _digit_held_on_two_sides(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """A digit that two opposite sides must hold takes a diagonal: not the one with other digits."""
    board, (a, b, c, d) = state.board, rectangle.corners
    if rectangle.roof != (b, d):
        return
    for rank in members(rectangle.pair):
        for one, other in ((a, b), (c, d)), ((a, d), (b, c)):
            first, second = _confining(state, rank, *one), _confining(state, rank, *other)
            if first and second:
                remove = board.mask_of((b, d)) & board.digit_masks[rank]
                yield _confined(state, rank, remove, _floor(state, rectangle), first, second)


@_rectangle_strategy("hidden-rectangle", 4.8, "hidden-unique-rectangle", graded=False)
def _digit_held_round_a_corner(state: State, rectangle: _Rectangle) -> Iterator[_Escape]:
    """Opposite a corner with only the two digits, two sides hold one: that corner lacks the other.

    The other digit there would force the first into both its neighbours, and so fill the rectangle.
    """
    board, corners = state.board, rectangle.corners
    for place, corner in enumerate(corners):
        opposite = corners[place - 2]
        if opposite in rectangle.roof:
            continue
        for rank in members(rectangle.pair):
            first = _confining(state, rank, corner, corners[place - 1])
            second = first and _confining(state, rank, corner, corners[place - 3])
            if first and second:
                remove = rectangle.deadly & board.cell_masks[corner] & ~board.digit_masks[rank]
                yield _confined(state, rank, remove, board.cell_masks[opposite], first, second)


@strategy("bug+1", 5.6, aliases=["bug", "uniqueness"], needs_uniqueness=True)
def bug_plus_one(state: State) -> Iterator[Step]:
    """Where one candidate is all that keeps the grid from a bivalue universal grave, it is true.

    In a grave every open cell has two digits and every house has each digit twice. If it had a
    solution, giving every cell its other digit would make a second.
    """
    board, alive = state.board, state.alive
    odd = alive & ~bits_of(state.survey(partners))
    if not state.unique or odd.bit_count() != 3 or len(board.cells(odd)) != 1:
        return
    for extra in members(odd):
        if rules_allow_exchange(state, alive ^ (1 << extra)):
            yield state.step(
                "bug+1",
                f"without {board.symbol_of(extra)} in {cell_name(board, extra)}, every open cell "
                "would have two digits and every digit two spots in each house, which allows no "
                "solution or at least two",
                remove=odd ^ (1 << extra),
                premises=board.everything,
                on=1 << extra,
            )
