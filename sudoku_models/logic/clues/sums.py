"""The sums that houses and clues imply together, each as a clue of its own."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from ...core.bits import lowest, union
from ...core.cache import Cache
from ...core.cells import Cell
from ...core.primitives import Linear, Term, Unknown
from ...core.wording import Wording, as_sum, counted, listed
from ...implied.balances import balances, equations, plain_areas
from ...implied.unions import ImpliedSum, implied_sums
from ..phrases import house_names, joined, side
from ..propagators import CachedFilter
from ..store import DomainStore
from .clue import WholeClue
from .gathering import clues_of

_MOST_NAMED = 6
FEW_CELLS = 3
_MOST_FOLLOWED, _MOST_FOLLOWED_CELLS = 40, 4


class SumClue(WholeClue):
    """An implied sum, with the digits placed and the totals known so far worked in."""

    most_arcs = 6_000
    pronoun = "that"

    def __init__(self, store: DomainStore, implied: ImpliedSum) -> None:
        board, literals = store.board, store.literals
        self.implied = implied
        self._stated = list(dict.fromkeys(map(clues_of(store).of, implied.cages)))
        by_name = {house.name: house for house in board.houses}
        self._added = [by_name[house.label] for house in implied.houses]
        self._taken = [by_name[house.label] for house in implied.against]
        self.houses = self._added + self._taken
        self._digits = board.digits(store.placed & literals.mask_of(implied.linear.scope))
        self._totals = _totals(store, implied)
        self.assumed = literals.mask_of([*self._digits, *self._totals]) & ~store.left
        self._place = "the grid" if implied.whole_grid else house_names(self._added)
        name = f"the sum of {self._place}"
        if self._taken:
            name = f"the balance of {self._place} against {house_names(self._taken)}"
        cells = tuple([term for _, term in self.sum.terms if isinstance(term, Cell)])
        is_plain = self.sum.terms == tuple([(1, cell) for cell in cells])
        wording = Wording(name, _equation(self.sum), cells, gist=as_sum if is_plain else None)
        super().__init__(literals, [implied.linear], wording)

    @property
    def stated(self) -> Sequence[WholeClue]:
        return self._stated

    @property
    def technique(self) -> str:
        if self.implied.against:
            return "set-equivalence"
        if self.implied.whole_grid and not self.cell_set:
            return "common-total"
        return "innies-outies" if is_short(self.sum) else "sum-bounds"

    def opening(self, claims: frozenset[str]) -> str:
        if self.claim in claims and self.sum.terms[1:]:
            return f"again, {self.claim}"
        implied, names = self.implied, self._clue_names()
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
                return (
                    f"{held}, shared equally by {names[0]}: {implied.held} / {abs(weight)} {share}"
                )
        placed = [f"{cell}={self.board.grid.symbol(d)}" for cell, d in self._digits.items()]
        placed = ["the digits placed"] if len(placed) > FEW_CELLS else placed
        if (made := self._made()) is None or self._taken:
            return f"{held}. Cancelling {joined([*names, *placed])} leaves {self.wording.claim}"
        if self.cell_set.bit_count() < 2 and not placed:
            return f"{held}, and {listed(names)} to {made}"
        against = f"{self._place} ({implied.held}) against {listed(names)}"
        against += "" if against.count(f" {made} ") else f" ({made})"
        return f"{against}{f', with {listed(placed)},' if placed else ''} leaves {self.claim}"

    def _clue_names(self) -> list[str]:
        by_noun: dict[str, list[WholeClue]] = {}
        for clue in self._stated:
            by_noun.setdefault(clue.noun, []).append(clue)
        is_many = len(self._stated) > _MOST_NAMED
        return [
            f"the {counted(len(clues), noun)}" if is_many and clues[1:] else names_of(clues)
            for noun, clues in by_noun.items()
        ]

    def _made(self) -> int | None:
        """What the clues add up to, if each is a plain sum of cells with a known total."""
        made = 0
        for each in self.implied.cages:
            if not isinstance(each, Linear):
                return None
            terms, known = work_in(each, self._totals)
            if any(weight != 1 or not isinstance(term, Cell) for weight, term in terms):
                return None
            made += (each.low or 0) - known
        rest = (self.implied.linear.low or 0) - work_in(self.implied.linear, self._totals)[1]
        return made if abs(rest) == abs(self.implied.held - made) else None

    @cached_property
    def sum(self) -> Linear:
        """What is left of it once the digits and totals that are known are worked in."""
        terms, known = work_in(self.implied.linear, self._digits | self._totals)
        sign = -1 if all(weight < 0 for weight, _ in terms) else 1
        total = sign * ((self.implied.linear.low or 0) - known)
        return Linear(tuple((sign * weight, term) for weight, term in terms), total, total)


def _equation(linear: Linear) -> str:
    match linear.terms:
        case []:
            return f"no cell to make up a difference of {abs(linear.low or 0)}"
        case [(1, Cell())]:
            return f"{linear.low} for one cell"
    return f"{side(linear.terms, 1, 0)} = {side(linear.terms, -1, linear.low or 0)}"


def is_short(linear: Linear) -> bool:
    """Whether a person would call its cells innies or outies: few, or a few more on one side."""
    weights = [weight for weight, _ in linear.terms]
    return len(weights) <= FEW_CELLS or weights == [1] * (FEW_CELLS + 1)


def names_of(clues: Sequence[WholeClue]) -> str:
    """Clues of one kind, as briefly as tells them apart."""
    names, noun = [clue.name for clue in clues], clues[0].noun
    if len(clues) == 1:
        return names[0]
    if all(name.startswith(f"{noun} ") for name in names):
        return f"{noun}s {listed(sorted(name.removeprefix(f'{noun} ') for name in names))}"
    cells = clues[0].board.grid.cells
    # Clues that start together, as arrows on one circle do, are told apart by cells of their own.
    own = [c.cell_set & ~union(o.cell_set for o in clues if o is not c) for c in clues]
    for word, cell_sets in (("at", [clue.cell_set for clue in clues]), ("through", own)):
        if all(cell_sets) and len(firsts := set(map(lowest, cell_sets))) == len(clues):
            return f"the {noun}s {word} {listed(cells[first] for first in sorted(firsts))}"
    return listed(names)


def work_in(linear: Linear, values: Mapping[Any, int]) -> tuple[list[tuple[int, Term]], int]:
    """The terms that have no value yet, and what the others add up to."""
    terms = [(weight, term) for weight, term in linear.terms if term not in values]
    return terms, sum(weight * values.get(term, 0) for weight, term in linear.terms)


def _totals(store: DomainStore, implied: ImpliedSum) -> dict[Unknown, int]:
    """The public unknowns of its clues that are down to one value."""
    unknowns = [v for each in implied.cages for v in each.scope if isinstance(v, Unknown)]
    public = filter(store.literals.masks.__contains__, unknowns)
    return {each: store.ranges[each][0] for each in public if len(store.ranges[each]) == 1}


def sum_clue(store: DomainStore, implied: ImpliedSum) -> SumClue:
    """The sum as it stands in this position."""
    case = store.placed & store.literals.mask_of(implied.linear.scope), _totals(store, implied)
    return store.recall(id(implied), case, lambda: SumClue(store, implied))


class Sum:
    """An implied sum, and a quick look at whether it rules anything out."""

    def __init__(self, store: DomainStore, implied: ImpliedSum) -> None:
        self.implied, board = implied, store.board
        self._filter = CachedFilter(store.network, implied.linear)
        self.mask = store.literals.mask_of(implied.linear.scope)
        self.cell_set = board.cells_of(self.mask)
        self.houses, self.cells = len(implied.houses + implied.against), self.cell_set.bit_count()
        """How many of each it has."""
        is_complement = self.houses == len(implied.cages) == 1
        self.is_roundabout = is_complement and self.cells > len(implied.cages[0].scope)
        """Whether it is the rest of a house round one smaller clue, which says as much itself."""
        self._false: Cache[int, int | None] = Cache(room=100)

    def false(self, store: DomainStore) -> int | None:
        """The literals that it rules out, or None if it cannot hold."""
        if (case := store.left & self.mask) in self._false:
            return self._false[case]
        store.deadline.check()
        fewer = self._filter.outcomes[tuple(store.values(self._filter.variables))]
        return self._false.put(case, None if fewer is None else store.literals.lost(fewer) & case)


def sums_of(store: DomainStore) -> list[Sum]:
    """Those over the fewest houses come first. Get them by `DomainStore.derived`."""
    board, network = store.board, store.board.network
    public = store.literals.unknowns
    stated = equations(network, public)
    found = [*network.derived(implied_sums)]
    found += balances(network, stated, plain_areas(network, stated), 2 * board.size)
    distinct: dict[object, ImpliedSum] = {}
    for each in sorted(found, key=lambda each: (len(each.houses), len(each.cages))):
        if all(isinstance(term, Cell) or term in public for _, term in each.linear.terms):
            distinct.setdefault((frozenset(each.linear.terms), each.linear.low), each)
    return sorted(
        (Sum(store, each) for each in distinct.values()), key=attrgetter("houses", "cells")
    )


def short_sums(store: DomainStore) -> list[SumClue]:
    """The sums with the fewest open cells, which a net follows as it does the clues."""
    open_cells, found = store.board.cells_of(store.alive), dict[int, Sum]()
    for each in store.derived(sums_of):
        if 1 < (own := each.cell_set & open_cells).bit_count() <= _MOST_FOLLOWED_CELLS:
            found.setdefault(own, each)
    shortest = sorted(found, key=int.bit_count)[:_MOST_FOLLOWED]
    return [sum_clue(store, found[own].implied) for own in shortest]
