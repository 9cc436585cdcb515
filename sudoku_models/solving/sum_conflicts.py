"""Conflicts that adding up reveals, such as cages that miss their row's total.

Each primitive gives some linear rows. If those have no solution, even in fractions, then by Farkas'
lemma some of them add up to `0 >= 1`. An LP finds the weights, and whole numbers confirm them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple

from ..core.deadline import Deadline
from ..core.grid import Grid
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Table,
    Term,
    Unknown,
    Variable,
    variable_of,
)
from ..core.wording import capitalized, counted, listed
from ..logic.step import CONTRADICTION, Step

_LARGEST_WEIGHT = 12
_MOST_NAMED = 6


class Row(NamedTuple):
    """`low <= sum(weight * term) <= high`."""

    owner: Hashable | None
    """The piece or clue that says so. None for what holds of any variable."""
    terms: Mapping[Term, int]
    low: int | None
    high: int | None
    is_house: bool = False


class Use(NamedTuple):
    """A row in a proof: its lower bound if `weight` is positive, and its upper one if not."""

    row: Row
    weight: int

    @property
    def amount(self) -> int:
        bound = self.row.low if self.weight > 0 else self.row.high
        return abs(self.weight) * (bound or 0)


class SumConflict(NamedTuple):
    owners: set[Hashable]
    step: Step
    is_plain: bool
    """Whether it only adds up cells or digits, and takes none away."""


def sum_conflict(
    grid: Grid, pieces: Mapping[Any, Sequence[Primitive]], deadline: Deadline
) -> SumConflict | None:
    """A conflict among the sums of digits, or else among the counts of each digit."""
    binding = [(owner, it) for owner, own in pieces.items() for it in own if not it.when]
    variables = dict.fromkeys(variable for _, each in binding for variable in each.scope)
    domains = {variable: _values(grid, variable) for variable in (*grid.cells, *variables)}
    for rows_of, word in ((_sums, _word_sums), (_counts, _word_counts)):
        if proof := _farkas(rows := list(rows_of(grid, binding, domains)), deadline):
            # A bound may save a row or two of a long proof, but equations alone are far plainer.
            if len(proof) > _MOST_NAMED and rows_of is _sums:
                proof = _farkas([row for row in rows if row.low == row.high], deadline) or proof
            owners = {use.row.owner for use in proof} - {None}
            return SumConflict(owners, word(grid, proof), _only_adds(proof))
    return None


_Binding = Iterable[tuple[Hashable, Primitive]]
_Domains = Mapping[Variable, Sequence[int]]


def _values(grid: Grid, variable: Variable) -> Sequence[int]:
    return variable.values if isinstance(variable, Unknown) else grid.values_in([variable])


def _sums(grid: Grid, binding: _Binding, domains: _Domains) -> Iterator[Row]:
    """Rows over the variables' values."""
    for variable, values in domains.items():
        yield Row(None, {variable: 1}, values[0], values[-1])
    for owner, each in binding:
        if isinstance(each, AllDifferent):
            values = sorted({value for variable in each.scope for value in domains[variable]})
            size, terms = len(each.scope), Counter[Term](each.scope)
            yield Row(owner, terms, sum(values[:size]), sum(values[-size:]), size == len(values))
        elif isinstance(each, Linear) and not any(isinstance(it, Is) for _, it in each.terms):
            yield Row(owner, {term: weight for weight, term in each.terms}, each.low, each.high)
        elif isinstance(each, Table) and each.rows:
            totals = list(map(sum, each.rows))
            yield Row(owner, Counter[Term](each.scope), min(totals), max(totals))


def _counts(grid: Grid, binding: _Binding, domains: _Domains) -> Iterator[Row]:
    """Rows over the indicators "this variable has that value"."""
    for variable, values in domains.items():
        yield Row(None, {Is(variable, value): 1 for value in values}, 1, 1)
    for owner, each in binding:
        if isinstance(each, AllDifferent):
            for value in sorted({value for variable in each.scope for value in domains[variable]}):
                yield Row(owner, {Is(variable, value): 1 for variable in each.scope}, None, 1)
        elif isinstance(each, Linear) and all(isinstance(it, Is) for _, it in each.terms):
            yield Row(owner, {term: weight for weight, term in each.terms}, each.low, each.high)
        elif isinstance(each, Table):
            for place, variable in enumerate(each.scope):
                barred = set(domains[variable]) - {row[place] for row in each.rows}
                yield from (Row(owner, {Is(variable, it): 1}, None, 0) for it in sorted(barred))


def _farkas(rows: list[Row], deadline: Deadline) -> list[Use]:
    """Few rows whose terms cancel and whose bounds do not, if there are any with small weights."""
    import highspy

    uses = [Use(row, 1) for row in rows if row.low is not None]
    uses += [Use(row, -1) for row in rows if row.high is not None]
    terms = dict.fromkeys(term for row in rows for term in row.terms)
    numbers = {term: number for number, term in enumerate(terms, 1)}
    lp = highspy.Highs()
    lp.silent()
    lp.addRow(1, inf, 0, [], [])
    for term in terms:
        # An indicator is never negative, so one that is left over only widens the gap.
        lp.addRow(-inf if isinstance(term, Is) else 0, 0, 0, [], [])
    for number, use in enumerate(uses):
        # Equations read best, and rows alone read better than rows mixed with boxes.
        cost = 1 + (use.row.low != use.row.high) / 4 + number / len(uses) / 100
        places = [0, *(numbers[term] for term in use.row.terms)]
        weights = [use.weight * weight for weight in (use.amount, *use.row.terms.values())]
        lp.addCol(cost, 0, inf, len(places), places, weights)
    lp.setOptionValue("time_limit", deadline.remaining)
    lp.run()
    deadline.check()
    if lp.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return []
    shares = zip(uses, lp.getSolution().col_value, strict=True)
    proof = _in_whole_numbers([(use, share) for use, share in shares if share > 1e-9])
    return proof if _is_proof(proof) else []


def _in_whole_numbers(shares: list[tuple[Use, float]]) -> list[Use]:
    unit = min(share for _, share in shares)
    ratios = [(use, Fraction(it / unit).limit_denominator(_LARGEST_WEIGHT)) for use, it in shares]
    scale = lcm(*(ratio.denominator for _, ratio in ratios))
    return [Use(use.row, int(use.weight * ratio * scale)) for use, ratio in ratios]


def _is_proof(proof: list[Use]) -> bool:
    left = Counter[Term]()
    for row, times in proof:
        left.update({term: times * weight for term, weight in row.terms.items()})
    cancels = all(it <= 0 if isinstance(term, Is) else it == 0 for term, it in left.items())
    needed, allowed = map(_total, _sides(proof))
    return cancels and needed > allowed and all(abs(it.weight) <= _LARGEST_WEIGHT for it in proof)


def _sides(proof: list[Use]) -> tuple[list[Use], list[Use]]:
    return [use for use in proof if use.weight > 0], [use for use in proof if use.weight < 0]


def _total(uses: Iterable[Use]) -> int:
    return sum(use.amount for use in uses)


def _word_sums(grid: Grid, proof: list[Use]) -> Step:
    lower, upper = _sides(proof)
    is_exact = _only_adds(proof) and all(row.low == row.high for row, _ in proof)
    for houses, clues in ((lower, upper), (upper, lower)):
        if is_exact and houses and clues and all(use.row.is_house for use in houses):
            nouns = {_name(use).split()[0] for use in clues}
            noun = f"{nouns.pop()}s" if len(nouns) == 1 else "clues"
            names = listed([_name(use) for use in houses])
            subject = f"{names}'s {noun}" if len(houses) == 1 else f"the {noun} of {names}"
            if Counter(term for use in houses for term in use.row.terms) == Counter(grid.cells):
                subject = f"the grid's {noun}"
            addition = " + ".join(str(use.amount) for use in clues)
            text = f"{subject} add up to {_total(clues)}, not {_total(houses)}: {addition}."
            return _step(grid, text, [])
    if _only_adds(proof):
        return _two_sides(grid, "The same cells add up to", proof)
    parts = [f"By {_name(use._replace(weight=1))}, {_inequality(use)}." for use in proof]
    gap = _total(lower) - _total(upper)
    return _step(grid, f"Added together, these say that 0 is at least {gap}.", parts)


def _inequality(use: Use) -> str:
    """The row, with its weight, as `terms ≥ number`."""
    terms = [f"{use.weight * weight:+}×{term}" for term, weight in use.row.terms.items()]
    written = re.sub(r"\b1×", "", " ".join(terms)).removeprefix("+")
    return f"{written} ≥ {use.amount if use.weight > 0 else -use.amount}"


def _only_adds(proof: list[Use]) -> bool:
    return all(abs(times) == 1 and set(row.terms.values()) == {1} for row, times in proof)


def _word_counts(grid: Grid, proof: list[Use]) -> Step:
    cells, upper = _sides(proof)
    shares: dict[int, list[Use]] = defaultdict(list)
    for use in upper:
        for digit in {term.value for term in use.row.terms if isinstance(term, Is)}:
            shares[digit].append(use)
    is_plain = all(use.row.owner is None and use.weight == 1 for use in cells)
    if not is_plain or sum(map(len, shares.values())) != len(upper):
        return _two_sides(grid, "The same digits are counted as", proof)
    is_roster = bool(grid.labels and grid.labels.digits)
    places = counted(len(cells), "post" if is_roster else "cell")
    fillers = f"{len(grid.digits)} {'people' if is_roster else 'digits'}"
    text = f"There are {places}{_where(cells)}, but {fillers} can fill only {_total(upper)}."
    parts = [
        f"{grid.symbol(digit)} can fill at most {_total(uses)}, by {_names(uses)}."
        for digit, uses in sorted(shares.items())
    ]
    return _step(grid, text, parts)


def _where(uses: list[Use]) -> str:
    names = [_name(use) for use in uses]
    if len(names) <= _MOST_NAMED:
        return f" ({listed(names)})"
    return f" (from {names[0]} to {names[-1]})"


def _two_sides(grid: Grid, opening: str, proof: list[Use]) -> Step:
    lower, upper = _sides(proof)
    parts = [
        f"At {end} {_total(uses)}: {' + '.join(_addends(uses))}."
        for end, uses in (("least", lower), ("most", upper))
        if uses
    ]
    return _step(grid, f"{opening} at least {_total(lower)}, and at most {_total(upper)}.", parts)


def _addends(uses: list[Use]) -> list[str]:
    loose = [use for use in uses if use.row.owner is None and abs(use.weight) == 1]
    if len(loose) <= _MOST_NAMED:
        loose = []
    amounts = Counter[str]()
    for use in uses:
        name = f"{len(loose)} cells{_where(loose)}" if use in loose else _name(use)
        amounts[name] += use.amount
    return [f"{amount} for {name}" for name, amount in amounts.items()]


def _name(use: Use) -> str:
    name = str(use.row.owner or variable_of(next(iter(use.row.terms))))
    return name if abs(use.weight) == 1 else f"{name} ({abs(use.weight)} times)"


def _names(uses: list[Use]) -> str:
    return listed(list(dict.fromkeys(map(_name, uses))))


def _step(grid: Grid, text: str, parts: list[str]) -> Step:
    whole, *inner = (capitalized(grid.worded(each)) for each in (text, *parts))
    return Step(CONTRADICTION, whole, parts=tuple(Step(CONTRADICTION, each) for each in inner))
