"""Filtering a sum: which values can be part of a total within its bounds."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import Is, Linear, Variable, variable_of
from ..implied.distinct import distinct_parts
from .bits import below, union
from .small_sums import Fillings, fillings

_MOST_DIGITS = 12  # a family of digit sets takes 2 ** digits bits
_WIDEST_SPAN = 5_000  # past this many possible totals, only the bounds are used
_MOST_LISTED = 20_000  # digits to the power of cells
_USES_BEFORE_LISTING = 40

_Domains = Mapping[Variable, Sequence[int]]


class _Lone:
    """One variable's share of a sum."""

    def __init__(self, variable: Variable, shares: dict[int, int]) -> None:
        self._variable, self._shares = variable, shares
        self.totals = set(shares.values())

    def supports(self, totals: set[int]) -> _Domains:
        return {self._variable: [v for v, share in self._shares.items() if share in totals]}


class _Distinct:
    """The share of cells that all differ.

    A family of digit sets is an integer with bit `s` on for each set `s` in it, so one shift adds
    a digit to every set at once.
    """

    def __init__(self, weight: int, domains: _Domains, digits: tuple[int, ...]) -> None:
        self._domains = domains
        self._lacking, by_sum = _families(digits)
        self._before = [1]
        for domain in domains.values():
            family = self._before[-1]
            steps = map(self._lacking.__getitem__, domain)
            self._before.append(union([(family & sets) << shift for sets, shift in steps]))
        full = self._before.pop()
        self._by_total = {weight * t: found for t, sets in by_sum if (found := sets & full)}
        self.totals = set(self._by_total)

    def supports(self, totals: set[int]) -> _Domains:
        family = union([self._by_total[total] for total in totals])
        left = {}
        for cell, before in zip(reversed(list(self._domains)), reversed(self._before), strict=True):
            kept, earlier = [], 0
            for digit in self._domains[cell]:
                sets, shift = self._lacking[digit]
                if smaller := (family >> shift) & sets & before:
                    kept.append(digit)
                    earlier |= smaller
            left[cell], family = kept, earlier
        return left


@lru_cache(maxsize=256)
def _families(digits: tuple[int, ...]) -> tuple[dict[int, tuple[int, int]], list[tuple[int, int]]]:
    """For each digit, the sets that lack it and the shift that adds it; and the sets by sum."""
    every_set = below(1 << len(digits))
    lacking, by_sum = {}, {0: 1}
    for place, digit in enumerate(digits):
        shift = 1 << place
        lacking[digit] = every_set // ((1 << shift) + 1), shift
        for total, sets in list(by_sum.items()):
            by_sum[total + digit] = by_sum.get(total + digit, 0) | (sets << shift)
    return lacking, list(by_sum.items())


class SumFilter:
    """Exact for a cage; for any other sum, exact but for the differences between its parts."""

    def __init__(self, network: Network, linear: Linear) -> None:
        self._linear, self._digits = linear, network.grid.digits
        self.parts = [part for part in distinct_parts(network, linear) if len(part.cells) > 1]
        grouped = {cell for part in self.parts for cell in part.cells}
        self._weights: dict[Variable, int] = {}
        self._bonuses: dict[Variable, dict[int, int]] = {}
        for weight, term in linear.terms:
            if term not in grouped:
                self._weights.setdefault(variable_of(term), 0)
                if isinstance(term, Is):
                    self._bonuses.setdefault(term.variable, {})[term.value] = weight
                else:
                    self._weights[term] = weight
        self._is_count = all(weight == 1 and isinstance(term, Is) for weight, term in linear.terms)
        self._uses = 0

    def reach(self, domains: _Domains) -> tuple[int, int] | None:
        """The least and the most that the terms can add up to."""
        totals = [share.totals for share in self._shares(domains)]
        return (sum(map(min, totals)), sum(map(max, totals))) if all(totals) else None

    def supports(self, domains: _Domains) -> dict[Variable, Sequence[int]] | None:
        if self._is_count:
            return self._count_supports(domains)
        self._uses += 1
        if self._uses > _USES_BEFORE_LISTING and self._listed:
            cells, listed = self._listed
            kept = listed.supports([domains[cell] for cell in cells])
            return None if kept is None else dict(zip(cells, kept, strict=True))
        shares = self._shares(domains)
        usable = _usable([share.totals for share in shares], self._linear.low, self._linear.high)
        if usable is None:
            return None
        left: dict[Variable, Sequence[int]] = {}
        for share, totals in zip(shares, usable, strict=True):
            if isinstance(share, _Distinct) or len(totals) < len(share.totals):
                left.update(share.supports(totals))
        return left

    @cached_property
    def _listed(self) -> tuple[list[Variable], Fillings] | None:
        """Its cells and their fillings, where those are few and give the same answers."""
        terms, digits = self._linear.terms, self._digits
        is_small = len(digits) <= _MOST_DIGITS and len(digits) ** len(terms) <= _MOST_LISTED
        span = sum(abs(weight) for weight, _ in terms) * digits[-1]
        if not is_small or span > _WIDEST_SPAN or not all(isinstance(t, Cell) for _, t in terms):
            return None
        parts = [*self.parts, *((weight, (cell,)) for cell, weight in self._weights.items())]
        form = tuple((weight, len(cells)) for weight, cells in parts)
        cells = [cell for _, own in parts for cell in own]
        return cells, fillings(form, digits, self._linear.low, self._linear.high)

    def _count_supports(self, domains: _Domains) -> dict[Variable, Sequence[int]] | None:
        """A count of "cell holds digit" rules nothing out until it is up against a bound."""
        least, undecided = 0, []
        for variable, counted in self._bonuses.items():
            missed = set(domains[variable]).difference(counted)
            if not missed:
                least += 1
            elif len(missed) < len(domains[variable]):
                undecided.append(variable)
        most, low, high = least + len(undecided), self._linear.low, self._linear.high
        low = least if low is None else max(low, least)
        high = most if high is None else min(high, most)
        if low > high or not all(domains.values()):
            return None
        if least < high and low < most:
            return {}
        return {
            each: [v for v in domains[each] if (v in self._bonuses[each]) == (low == most)]
            for each in undecided
        }

    def _shares(self, domains: _Domains) -> list[_Lone | _Distinct]:
        shares: list[_Lone | _Distinct] = []
        weights = dict(self._weights)
        for weight, cells in self.parts:
            digits = self._digits
            if len(digits) > _MOST_DIGITS:
                digits = tuple(sorted(set().union(*map(domains.__getitem__, cells))))
            if len(digits) > _MOST_DIGITS:
                weights.update(dict.fromkeys(cells, weight))
            else:
                shares.append(_Distinct(weight, {cell: domains[cell] for cell in cells}, digits))
        for variable, weight in weights.items():
            bonus = self._bonuses.get(variable, {}).get
            shares.append(_Lone(variable, {v: weight * v + bonus(v, 0) for v in domains[variable]}))
        return shares


def _usable(totals: list[set[int]], low: int | None, high: int | None) -> list[set[int]] | None:
    """For each share, its totals that the others can complete to a sum within the bounds."""
    if not all(totals):
        return None
    floors = list(map(min, totals))
    least, most = sum(floors), sum(map(max, totals))
    low = least if low is None else max(low, least)
    high = most if high is None else min(high, most)
    if low > high:
        return None
    if most - least > _WIDEST_SPAN:
        limits = [(low - most + max(each), high - least + min(each)) for each in totals]
        kept = [
            {t for t in each if a <= t <= b} for each, (a, b) in zip(totals, limits, strict=True)
        ]
        return kept if all(kept) else None
    reached = [1]
    for each, floor in zip(totals, floors, strict=True):
        reached.append(union([reached[-1] << (total - floor) for total in each]))
    wanted = reached.pop() & below(high - least + 1) & ~below(low - least)
    if not wanted:
        return None
    kept = []
    for each, floor, before in zip(totals[::-1], floors[::-1], reached[::-1], strict=True):
        ways = {total: way for total in each if (way := (wanted >> (total - floor)) & before)}
        kept.append(set(ways))
        wanted = union(ways.values())
    return kept[::-1]
