"""The sums that houses and clues imply together, each as a clue of its own."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, cast

from ...core.cells import Cell
from ...core.primitives import Linear, Term, Unknown
from ...core.wording import Wording, counted, listed
from ...engine.bits import bits_of, highest, lowest, members, union
from ...engine.board import Board
from ...engine.propagators import BROKEN, Propagator
from ...implied.balances import balances, equations, plain_areas
from ...implied.distinct import distinct_parts
from ...implied.unions import MOST_CELLS, ImpliedSum, implied_sums
from ..per_network import per_network
from ..state import State
from ..strategies._survey import house_names
from .clue import Clue
from .facts import Facts
from .gathering import clues_of
from .remarks import weighted

_MOST_NAMED = 6
_MOST_TERMS = 9
_FEW_CELLS = 3
_MOST_FOLLOWED, _MOST_FOLLOWED_CELLS = 40, 4


def is_short(cells: int, open_cells: int) -> bool:
    """Whether a person would call so many cells innies or outies."""
    return cells <= MOST_CELLS or open_cells <= _FEW_CELLS


class SumClue(Clue):
    """An implied sum, with the digits placed and the totals known so far worked in."""

    most_arcs = 6_000

    def __init__(
        self, state: State, implied: ImpliedSum, placed: int, totals: dict[Unknown, int]
    ) -> None:
        board, clues = state.board, clues_of(state)
        super().__init__(board.network.derived(Facts), [implied.linear], Wording(""))
        self.implied = implied
        self._stated = list(dict.fromkeys(map(clues.of, implied.cages)))
        by_name = {house.name: house for house in board.houses}
        self._added = [by_name[house.label] for house in implied.houses]
        self._taken = [by_name[house.label] for house in implied.against]
        self.houses = self._added + self._taken
        self.assumed = board.mask_of(members(board.cells_of(placed))) ^ placed
        self._digits, self._totals = board.digits(placed), totals
        for unknown, value in self._totals.items():
            self.assumed |= self.facts.masks[unknown] ^ self.facts.bits(unknown, [value])

    @property
    def stated(self) -> Sequence[Clue]:
        return self._stated

    @property
    def technique(self) -> str:
        if self.implied.against:
            return "set-equivalence"
        if self.implied.whole_grid and not self.cell_set:
            return "common-total"
        cells = self.cell_set.bit_count()
        return "innies-outies" if is_short(cells, cells - len(self._digits)) else "sum-bounds"

    @property
    def name(self) -> str:
        if self._taken:
            return f"the balance of {self._place} against {house_names(self._taken)}"
        return f"the sum of {self._place}"

    @property
    def _place(self) -> str:
        return "the grid" if self.implied.whole_grid else house_names(self._added)

    @cached_property
    def opening(self) -> str:
        implied, names = self.implied, listed(self._clue_names)
        is_one = implied.whole_grid or len(self._added) == 1
        held = f"{self._place} {'adds' if is_one else 'add'} up to {implied.held}"
        if self._taken:
            more = f"{abs(implied.held)} {'more' if implied.held > 0 else 'less'} than"
            held = f"{self._place} add up to {more if implied.held else 'the same as'} "
            held += house_names(self._taken)
        match implied.linear.terms:
            case [(weight, Unknown())] if abs(weight) == len(self._stated) and not self._totals:
                each, over = divmod(implied.held, abs(weight))
                share = "is not a whole number" if over else f"= {each}"
                return f"{held}, shared equally by {names}: {implied.held} / {abs(weight)} {share}"
        made = self._made()
        if made is not None and not self.cell_set:
            return f"{held}, while {names} must make {made}"
        if made is None or self._taken:
            cancelled = listed(["the digits placed", *self._clue_names]) if self._digits else names
            return f"{held}. Cancelling {cancelled} leaves {self._equation()}"
        held = f"{held}, and {names} to {made}"
        match self.sum.terms:
            case [(1, Cell() as cell)]:
                return f"{held}. {self._last_cell(cell, abs(implied.held - made))}"
        placed = "with the digits placed " if self._digits else ""
        return f"{held}, which {placed}leaves {self._equation()}"

    def _last_cell(self, cell: Cell, difference: int) -> str:
        """What is left for the one open cell of those that make up a `difference`."""
        is_inside = any(cell in house.variables for house in self.implied.houses)
        which, total = "is left over" if is_inside else "sticks out", self.sum.low or 0
        if not self._digits:
            return f"The one cell that {which} must make {total}"
        weights = {weight for weight, term in self.implied.linear.terms if isinstance(term, Cell)}
        if len(weights) > 1:
            return f"Allowing for the digits placed, the open cell that {which} must make {total}"
        return (
            f"The cells that {'are left over' if is_inside else 'stick out'} make {difference}, "
            f"of which {difference - total} is placed"
        )

    @cached_property
    def _clue_names(self) -> list[str]:
        by_noun: dict[str, list[Clue]] = {}
        for clue in self._stated:
            by_noun.setdefault(clue.wording.noun, []).append(clue)
        return [_several(*each, len(self._stated)) for each in by_noun.items()]

    def _made(self) -> int | None:
        """What the clues add up to, if each is a plain sum of cells with a known total."""
        made = 0
        for each in self.implied.cages:
            if not isinstance(each, Linear):
                return None
            terms, known = _worked_in(each, self._totals)
            if any(weight != 1 or not isinstance(term, Cell) for weight, term in terms):
                return None
            made += (each.low or 0) - known
        rest = (self.implied.linear.low or 0) - _worked_in(self.implied.linear, self._totals)[1]
        return made if abs(rest) == abs(self.implied.held - made) else None

    @cached_property
    def sum(self) -> Linear:
        """What is left of it once the digits and totals that are known are worked in."""
        terms, known = _worked_in(self.implied.linear, self._digits | self._totals)
        sign = -1 if all(weight < 0 for weight, _ in terms) else 1
        total = sign * ((self.implied.linear.low or 0) - known)
        return Linear(tuple((sign * weight, term) for weight, term in terms), total, total)

    def _equation(self) -> str:
        terms, total = self.sum.terms, self.sum.low or 0
        match terms:
            case []:
                return f"no cell to make up a difference of {abs(total)}"
            case [(1, Cell())]:
                return f"one cell, which must make {total}"
        added = _side([(weight, term) for weight, term in terms if weight > 0])
        if not (taken := [(-weight, term) for weight, term in terms if weight < 0]):
            return f"{added} = {total}"
        rest = f" {'+' if total > 0 else '−'} {abs(total)}" if total else ""
        return f"{added} = {_side(taken)}{rest}"


def _several(noun: str, clues: list[Clue], in_all: int) -> str:
    if len(clues) == 1:
        return clues[0].name
    if in_all > _MOST_NAMED:
        return f"the {counted(len(clues), noun)}"
    names = [clue.name for clue in clues]
    if all(name.startswith(f"{noun} ") for name in names):
        return f"{noun}s {listed(sorted(name.removeprefix(f'{noun} ') for name in names))}"
    cells = clues[0].facts.board.grid.cells
    firsts = [lowest(clue.cell_set) for clue in clues]
    if len(set(firsts)) == len(firsts):
        return f"the {noun}s at {listed(cells[first] for first in sorted(firsts))}"
    # Clues that start together, as arrows on one circle do, are told apart by cells of their own.
    own = [c.cell_set & ~union(o.cell_set for o in clues if o is not c) for c in clues]
    if all(own):
        return f"the {noun}s through {listed(sorted(cells[lowest(each)] for each in own))}"
    return listed(names)


def _worked_in(linear: Linear, values: Mapping[Any, int]) -> tuple[list[tuple[int, Term]], int]:
    """The terms that have no value yet, and what the others add up to."""
    terms = [(weight, term) for weight, term in linear.terms if term not in values]
    return terms, sum(weight * values.get(term, 0) for weight, term in linear.terms)


def _side(terms: list[tuple[int, Term]]) -> str:
    if len(terms) > _MOST_TERMS:
        return f"the sum of {len(terms)} cells"
    return " + ".join(weighted(*each) for each in terms) or "0"


def sum_clue(state: State, implied: ImpliedSum) -> SumClue:
    """The sum as it stands in this position."""
    facts = state.board.network.derived(Facts)
    known = cast("dict[object, SumClue]", state.memo.setdefault(SumClue, {}))
    placed = state.placed & facts.mask_of(implied.linear.scope)
    unknowns = {v for each in implied.cages for v in each.scope if isinstance(v, Unknown)}
    totals = {
        u: state.ranges[u][0] for u in unknowns if u in facts.masks and len(state.ranges[u]) == 1
    }
    if (key := (id(implied), placed, frozenset(totals.items()))) not in known:
        known[key] = SumClue(state, implied, placed, totals)
    return known[key]


class Sum:
    """An implied sum, and a quick look at whether it rules anything out."""

    def __init__(self, board: Board, implied: ImpliedSum) -> None:
        self.implied, self._board = implied, board
        self._propagator = Propagator(board.network, implied.linear, implied)
        self.mask, self.cell_set = self._propagator.mask, bits_of(self._propagator.cells)
        self.houses, self.cells = len(implied.houses + implied.against), self.cell_set.bit_count()
        """How many of each it has."""
        is_complement = self.houses == len(implied.cages) == 1
        self.is_roundabout = is_complement and self.cells > len(implied.cages[0].scope)
        """Whether it is the rest of a house round one smaller clue, which says as much itself."""
        self._latest: object = None

    @cached_property
    def _parts(self) -> list[tuple[int, list[int]]]:
        index = self._board.grid.index
        parts = distinct_parts(self._board.network, self.implied.linear)
        return [(weight, [index[cell] for cell in cells]) for weight, cells in parts]

    def false(self, state: State, open_cells: int, ranks: list[int]) -> int | None:
        """The facts that it rules out, or None if it cannot hold. `ranks` has placed digits too."""
        unknowns = self._propagator.unknowns
        case = state.left & self.mask, *map(state.ranges.__getitem__, unknowns)
        if case == self._latest:
            return 0
        is_few = (open_cells & self.cell_set).bit_count() <= _FEW_CELLS
        outcome = (
            self._propagator.outcome(state) if is_few or self._is_tight(state, ranks) else None
        )
        if outcome is None:
            self._latest = case
            return 0
        if outcome is BROKEN:
            return None
        facts = self._board.network.derived(Facts)
        kept = sum(facts.bits(*each) for each in outcome.values.items())
        return facts.mask_of(outcome.values) ^ kept

    def _is_tight(self, state: State, ranks: list[int]) -> bool:
        """Whether its total is so near the least or the most that some digit may not fit."""
        linear, digits = self.implied.linear, self._board.grid.digits
        least = most = room = 0
        for weight, cells in self._parts:
            low, high, spread = _range_of(tuple([ranks[cell] for cell in cells]), digits)
            least += weight * (low if weight > 0 else high)
            most += weight * (high if weight > 0 else low)
            room = max(room, abs(weight) * spread)
        for weight, term in linear.terms:
            if isinstance(term, Unknown):
                ends = weight * state.ranges[term][0], weight * state.ranges[term][-1]
                least, most = least + min(ends), most + max(ends)
                room = max(room, max(ends) - min(ends))
        total = linear.low or 0
        return min(total - least, most - total) < room


@lru_cache(maxsize=20_000)
def _range_of(ranks: tuple[int, ...], digits: tuple[int, ...]) -> tuple[int, int, int]:
    """Roughly the least and the most that different digits make, and the widest cell's spread."""
    least = most = 0
    low_taken = high_taken = 0
    for own in sorted(ranks, key=int.bit_count):
        low, high = lowest(own & ~low_taken or own), highest(own & ~high_taken or own)
        least, most = least + digits[low], most + digits[high]
        low_taken, high_taken = low_taken | (1 << low), high_taken | (1 << high)
    return least, most, max(digits[highest(own)] - digits[lowest(own)] for own in ranks)


@per_network
def sums_of(state: State) -> list[Sum]:
    """Those over the fewest houses come first."""
    board, network = state.board, state.board.network
    public = network.derived(Facts).unknowns
    stated = equations(network, public)
    found = [*network.derived(implied_sums)]
    found += balances(network, stated, plain_areas(network, stated), 2 * board.size)
    distinct: dict[object, ImpliedSum] = {}
    for each in sorted(found, key=lambda each: (len(each.houses), len(each.cages))):
        if all(isinstance(term, Cell) or term in public for _, term in each.linear.terms):
            distinct.setdefault((frozenset(each.linear.terms), each.linear.low), each)
    return sorted(
        (Sum(board, each) for each in distinct.values()), key=attrgetter("houses", "cells")
    )


def short_sums(state: State) -> list[SumClue]:
    """The sums with the fewest open cells, which a net follows as it does the clues."""
    open_cells, found = state.board.cells_of(state.alive), dict[int, Sum]()
    for each in sums_of(state):
        if 1 < (own := each.cell_set & open_cells).bit_count() <= _MOST_FOLLOWED_CELLS:
            found.setdefault(own, each)
    shortest = sorted(found, key=int.bit_count)[:_MOST_FOLLOWED]
    return [sum_clue(state, found[own].implied) for own in shortest]
