"""Sums in words."""

from collections.abc import Mapping, Sequence
from itertools import islice

from ..core.cells import SYMBOLS, Cell
from ..core.primitives import Is, Linear, Term, Unknown, Variable
from ..core.wording import counted, listed
from ..engine.sums import SumFilter
from ..implied.distinct import combinations
from ..implied.unions import ImpliedSum
from .value_wording import WHETHER, statement

_MOST_LISTED = 5
_MOST_TERMS = 9
_Domains = Mapping[Variable, Sequence[int]]


def sum_reason(
    linear: Linear, summed: SumFilter, domains: _Domains, left: _Domains | None, grounds: str
) -> str:
    """Why a sum leaves only the values in `left`, or, given None, why it cannot hold.

    `grounds` says what is known of its cells.
    """
    given = f" with {grounds}" if grounds else ""
    needs = f"{linear.label} needs {equation(linear, domains)}"
    terms, known = _open_terms(linear, domains)
    cells = [term for weight, term in terms if weight == 1 and isinstance(term, Cell)]
    is_cage = [set(part.cells) for part in summed.parts] == [set(cells)] and len(cells) == len(
        terms
    )
    if left is None:
        reach = summed.reach(domains)
        subject = f"its {len(cells)} different digits" if is_cage else "the digits left"
        but = f"{needs}, but{given}{',' * bool(given)} {subject}"
        if reach and linear.high is not None and reach[0] > linear.high:
            return f"{but} make at least {reach[0] - known}"
        if reach and linear.low is not None and reach[1] < linear.low:
            return f"{but} make at most {reach[1] - known}"
        return f"{needs}, which {subject} cannot make{given}"
    if is_cage and linear.low is not None and linear.low == linear.high:
        digits = sorted({digit for cell in cells for digit in left.get(cell, domains[cell])})
        fixed = {domains[cell][0] for cell in cells if len(domains[cell]) == 1}
        every_way = combinations(digits, len(cells), linear.low - known, linear.low - known)
        ways = list(islice(every_way, 4 * _MOST_LISTED))
        fitting = ["+".join(map(str, way)) for way in ways if fixed <= set(way)]
        if len(ways) < 4 * _MOST_LISTED and len(fitting) <= _MOST_LISTED:
            return f"{needs}, which{given} can only be {listed(fitting, 'or')}"
    return f"{needs},{given}" if given else needs


def implied_reason(implied: ImpliedSum, domains: _Domains, grounds: str, *, holds: bool) -> str:
    """How houses and cages lead to an implied sum."""
    linear, cages = implied.linear, implied.cages
    verb = "holds" if implied.whole_grid or len(implied.houses) == 1 else "hold"
    held = f"{implied.place} {verb} {implied.held}"
    totals = [_cage_total(cage, domains) for cage in cages]
    known = [total for total in totals if total is not None]
    if len(known) == len(cages):
        together = f"{implied.cage_names} total{'s' * (len(cages) == 1)} {sum(known)}"
        if not any(isinstance(term, Cell) for _, term in linear.terms):
            return f"{together}, but {held}"
    elif len(linear.terms) == 1 and abs(linear.terms[0][0]) == len(cages):
        shared = abs(linear.low or 0)
        each, over = divmod(shared, len(cages))
        result = "is not a whole number" if over else f"= {each}"
        if isinstance(linear.terms[0][1], Unknown) and shared == implied.held:
            flaw = "" if holds or over else ", which they cannot all make"
            return (
                f"{held}, shared equally by {implied.cage_names}: "
                f"{shared} / {len(cages)} {result}{flaw}"
            )
        together = f"it contains {implied.cage_names}"
    else:
        together = f"we take away {implied.cage_names}"
    flaw = "" if holds else ", which the digits left cannot make"
    given = f"{',' * holds} with {grounds}" if grounds else ""
    return f"{held} and {together}, leaving {equation(linear, domains)}{flaw}{given}"


def equation(linear: Linear, domains: _Domains) -> str:
    """The sum as a formula, with settled unknowns worked in."""
    terms, known = _open_terms(linear, domains)
    low, high = (None if bound is None else bound - known for bound in (linear.low, linear.high))
    match sorted(terms, key=lambda each: each[0]), low, high:
        case ([(-1, Is() as cause), (1, Is() as effect)], 0, None) | (
            [(-1, Is() as effect), (1, Is() as cause)],
            None,
            0,
        ):
            return f"{_fact(effect)} whenever {_fact(cause)}"
    added = _side([(weight, term) for weight, term in terms if weight > 0])
    taken = _side([(-weight, term) for weight, term in terms if weight < 0])

    def against(bound: int) -> str:
        if taken == "0" or not bound:
            return str(bound) if taken == "0" else taken
        return f"{taken} {'+' if bound > 0 else '−'} {abs(bound)}"

    if low is not None and low == high:
        return f"{added} = {against(low)}"
    limits = [("≥", low), ("≤", high)]
    said = [f"{sign} {against(bound)}" for sign, bound in limits if bound is not None]
    return f"{added} {' and '.join(said)}"


def _open_terms(linear: Linear, domains: _Domains) -> tuple[list[tuple[int, Term]], int]:
    """The terms other than settled unknowns, and what those add up to."""
    terms, known = [], 0
    for weight, term in linear.terms:
        if isinstance(term, Unknown) and len(domains.get(term, ())) == 1:
            known += weight * domains[term][0]
        else:
            terms.append((weight, term))
    return terms, known


def _cage_total(cage: Linear, domains: _Domains) -> int | None:
    terms, known = _open_terms(cage, domains)
    plain = all(weight == 1 and isinstance(term, Cell) for weight, term in terms)
    return (cage.low or 0) - known if plain else None


def _fact(term: Is) -> str:
    return statement(term.variable, [term.value])


def _tally(terms: list[tuple[int, Term]]) -> str | None:
    """Terms that count some digits in some cells, as a person would put that."""
    facts = [t for w, t in terms if w == 1 and isinstance(t, Is) and isinstance(t.variable, Cell)]
    cells, digits = dict.fromkeys(t.variable for t in facts), sorted({t.value for t in facts})
    if len(cells) < 2 or not len(terms) == len(facts) == len(cells) * len(digits):
        return None
    where = listed(cells) if len(cells) <= _MOST_TERMS else f"its {len(cells)} cells"
    return f"the number of {listed(f'{SYMBOLS[digit]}s' for digit in digits)} in {where}"


def _side(terms: list[tuple[int, Term]]) -> str:
    if tally := _tally(terms):
        return tally
    if len(terms) > _MOST_TERMS:
        return f"the sum of {counted(len(terms), 'term')}"
    names = [_name(term) for _, term in terms]
    weighted = (n if w == 1 else f"{w}×{n}" for (w, _), n in zip(terms, names, strict=True))
    return " + ".join(weighted) or "0"


def _name(term: Term) -> str:
    """A statement in square brackets counts 1 if it is true."""
    if isinstance(term, Unknown) and term.name.startswith(WHETHER):
        term = Is(term, 1)
    return f"[{_fact(term)}]" if isinstance(term, Is) else str(term)
