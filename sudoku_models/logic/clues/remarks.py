"""What a solver would note between a clue and its result: its combinations, or its bounds."""

from typing import NamedTuple

from ...core.cells import Cell
from ...core.deadline import NEVER
from ...core.primitives import Linear, Term, Unknown, variable_of
from ...core.wording import listed
from ...engine.bits import highest, lowest
from ...engine.sums import SumFilter
from ..state import State
from ..statements import the
from .clue import Clue

MOST_NAMED = 6


class Remark(NamedTuple):
    text: str
    consequence: str = ""
    """How to say it after the grounds, if it rests on them."""


def combinations(clue: Clue, within: int, false: int) -> Remark | None:
    """The ways to fill it, as its rule puts them, if they are few and tell why `false` goes."""
    if not (found := clue.gists(within)):
        return None
    board = clue.facts.board
    used = board.ranks_of((clue.supported(within, NEVER) or 0) & board.everything)
    if len(found) > 2 and false and not board.ranks_of(false & board.everything) & ~used:
        return None
    text = f"{clue.pronoun} can only be {listed(found, 'or')}"
    if not clue.unsaid and (within == ~clue.assumed or found == clue.gists(-1)):
        return Remark(text)
    return Remark(text, f"the only {'ways are' if found[1:] else 'way is'} {listed(found)}")


def bounds(state: State, clue: Clue, within: int, false: int) -> Remark | None:
    """The least or the most that a sum's cells make, where that is why `false` goes or it fails."""
    text = _bounds(state, clue, within, false)
    return Remark(text, text) if text else None


def _bounds(state: State, clue: Clue, within: int, false: int) -> str:
    if (linear := clue.sum) is None:
        return ""
    added = [(weight, term) for weight, term in linear.terms if weight > 0]
    taken = [(-weight, term) for weight, term in linear.terms if weight < 0]
    if len(added) < 2 or not all(isinstance(term, Cell) for _, term in added):
        return ""
    domains = {each: clue.facts.values(within, each) for each in linear.scope}
    filters = (SumFilter(state.board.network, Linear(tuple(side))) for side in (added, taken))
    reach, taken_reach = (each.reach(domains) for each in filters)
    if reach is None or taken_reach is None:
        return ""
    subject = _subject(added, is_named=bool(taken))
    if len(taken) == 1 and false and not false & clue.facts.mask_of(Linear(tuple(added)).scope):
        return _limits(clue, subject, reach, taken[0], false)
    room = state.board.size - 1 if false else 0
    over = room if linear.high is None else linear.high + taken_reach[1] - reach[0]
    under = room if linear.low is None else reach[1] - taken_reach[0] - linear.low
    if min(over, under) >= room:
        return ""
    own, others = f"least {reach[0]}", f"most {taken_reach[1]}"
    if under < over:
        own, others = f"most {reach[1]}", f"least {taken_reach[0]}"
    slack = min(over, under)
    if false and not _are_extreme(state, clue, within, false, slack, are_high=over <= under):
        return ""
    spare = f", with {slack or 'nothing'} to spare" if false else ""
    if len(taken) > 1:
        return f"one side makes at {own} and the other at {others}{spare}"
    if taken and false:
        return f"{subject} at {own} and {weighted(*taken[0])} is at {others}"
    return f"{subject} at {own}{spare}"


def weighted(weight: int, term: Term) -> str:
    name = the(term) if isinstance(term, Unknown) else str(term)
    return name if weight == 1 else f"{weight}×{name}"


def _subject(terms: list[tuple[int, Term]], *, is_named: bool) -> str:
    """One side of a sum, with its verb."""
    if any(weight != 1 for weight, _ in terms):
        if len(terms) > MOST_NAMED:
            return f"these {len(terms)} cells, as often as each counts, make"
        return " + ".join(weighted(*each) for each in terms) + " makes"
    if is_named and len(terms) <= MOST_NAMED:
        return f"{listed(term for _, term in terms)} make"
    return f"these {len(terms)} cells make"


def _limits(
    clue: Clue, subject: str, reach: tuple[int, int], other: tuple[int, Term], false: int
) -> str:
    """Those ends of one side's `reach` that rule out values of the lone term on the `other`."""
    assert clue.sum
    (weight, term), (least, most) = other, reach
    low, high = clue.sum.low, clue.sum.high
    lost = [weight * value for value in clue.facts.values(false, variable_of(term))]
    ends = []
    if high is not None and any(least - each > high for each in lost):
        ends.append(f"at least {least}")
    if low is not None and any(most - each < low for each in lost):
        ends.append(f"at most {most}")
    return f"{subject} {listed(ends)}" if ends else ""


def _are_extreme(
    state: State, clue: Clue, within: int, false: int, slack: int, *, are_high: bool
) -> bool:
    """Whether the added cells lose only high digits and the others low ones, or the reverse.

    Each must be further than `slack` from its cell's other end, or the bounds are not the reason.
    """
    assert clue.sum
    kept = clue.supported(within, state.deadline) or 0
    for weight, term in clue.sum.terms:
        mask = clue.facts.masks[variable_of(term)]
        lost, own = false & mask, kept & mask
        if lost and own:
            is_above, is_below = lowest(lost) > highest(own), highest(lost) < lowest(own)
            if not (is_above if (weight > 0) == are_high else is_below):
                return False
            values, gone = (clue.facts.values(each, variable_of(term)) for each in (within, lost))
            distance = min(gone) - min(values) if is_above else max(values) - max(gone)
            if abs(weight) * distance <= slack:
                return False
    return True
