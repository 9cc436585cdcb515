"""Why a clue rules something out, in its rule's words and from no more than it needs."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...core.cells import Cell
from ...core.primitives import Linear, Unknown, Variable, variable_of
from ...core.wording import capitalized, listed
from ...engine.bits import highest, lowest, union
from ...engine.sums import SumFilter
from ..results import LONGEST_REASON, statements, the
from ..state import State
from .clue import Clue, rules_out
from .ways import Ways

_MOST_GISTS = 5
_MOST_PATHS = 1_500
_MOST_NAMED = 6
_ROOM_FOR_SPOTS = 60


class Argument(NamedTuple):
    reason: str
    premises: int
    """The facts whose absence it relies on."""
    uses: list[str]
    false: int
    """The facts that it rules out."""
    details: Sequence[str] = ()
    """The reason in full, if it had to be shortened."""


def argued(
    state: State,
    clue: Clue,
    left: int,
    false: int,
    *,
    generous: bool = False,
    lacking: Sequence[int] = (),
) -> Argument:
    """Why a clue rules out the facts `false` in `left`, or, given none, why it cannot hold.

    If `generous`, it rules out all else that follows from the same grounds. Given sets of
    candidates that it cannot do without as `lacking`, it gives the grounds on which each has a
    true one.
    """
    grounds = union(_grounds(state, clue, left, false, each) for each in lacking or [0])
    if false:
        grounds, false = _completed(state, clue, left, grounds, false, generous=generous)
    within, alone = ~(grounds | clue.assumed), clue.ways_alone
    claimed = false | (_down_to_one(clue, left, false) & ~left)
    is_alone = alone is not None and all(
        rules_out(alone.supported(within & ~each), claimed) for each in lacking or [0]
    )
    is_broken, ways = not (false or lacking), clue.ways
    finding = ""
    if ways and not is_broken:
        finding = _gists(clue, ways.within(within), false if grounds else 0)
    if not (finding or lacking):
        finding = _bounds(state, clue, within, false)
    apart = [] if is_alone else clue.apart
    named = [each.name for each in apart if each.cell_set != clue.cell_set]
    sentences = _sentences(state, clue, left, grounds, named, finding)
    room = LONGEST_REASON - (_ROOM_FOR_SPOTS if lacking else 0)
    said = [_sentence(*each, is_broken=is_broken) for each in sentences]
    reason = next(
        (each for each in said if len(state.board.grid.worded(each)) <= room), "a clue holds"
    )
    details = [] if reason == said[0] else said[0].split(". ")
    uses = [*clue.uses, *(each.source for each in apart)]
    return Argument(reason, grounds | clue.assumed, uses, false, details)


def _grounds(state: State, clue: Clue, left: int, false: int, lacking: int) -> int:
    """It does without pencil marks first, then what placed digits see, then those digits."""
    masks = (clue.facts.masks.get(each, 0) for each in clue.variables)
    gone = clue.mask & ~(left | lacking | clue.assumed)
    fixed = union([mask for mask in masks if _is_fixed(state, mask, left)]) & gone
    seen = state.board.excluded_by_any(state.placed) & gone & ~fixed
    grounds = gone
    for kind in filter(None, (gone & ~(fixed | seen), seen, fixed)):
        grounds &= ~kind
        others = grounds | lacking | clue.assumed
        grounds |= clue.grounds(~(others | kind), false, others, state.deadline)
    return _widened(clue, left, grounds)


def _completed(
    state: State, clue: Clue, left: int, grounds: int, false: int, *, generous: bool
) -> tuple[int, int]:
    """A cell is down to one digit only with the loss of its others, from which more may follow."""
    while True:
        supported, before = clue.supported(~(grounds | clue.assumed), state.deadline) or 0, grounds
        if generous and supported:
            false |= clue.spoken & left & ~supported
        grounds |= _down_to_one(clue, left, false) & supported & ~left
        if (grounds := _widened(clue, left, grounds)) == before:
            return grounds, false


def _down_to_one(clue: Clue, left: int, false: int) -> int:
    """Every fact of the variables that the loss of `false` leaves with one value."""
    masks = map(clue.facts.masks.__getitem__, clue.facts.variables(false))
    return union([mask for mask in masks if (mask & left & ~false).bit_count() == 1])


def _is_fixed(state: State, mask: int, left: int) -> bool:
    """Whether the facts are those of a filled cell, or of an unknown with one value."""
    if mask & state.board.everything:
        return bool(mask & state.placed)
    return (mask & left).bit_count() == 1


def _widened(clue: Clue, left: int, grounds: int) -> int:
    """All that a variable lacks, wherever it is shorter to say what it has."""
    for variable in clue.facts.variables(grounds):
        mask = clue.facts.masks[variable]
        if (mask & left).bit_count() <= (mask & grounds).bit_count() or isinstance(
            variable, Unknown
        ):
            grounds |= mask & ~left
    return grounds


def _sentences(
    state: State, clue: Clue, left: int, grounds: int, apart: list[str], finding: str
) -> Iterator[tuple[str, str, str]]:
    """An opening, the grounds and a finding, and then ever shorter forms of them."""
    facts, opening = clue.facts, clue.opening
    for unknown in facts.unknowns_in(grounds):
        if len(values := facts.values(left, unknown)) == 1 and opening.count(the(unknown)) == 1:
            opening = opening.replace(the(unknown), str(values[0]))
            grounds &= ~facts.masks[unknown]
    if apart:
        where = f"in {listed(apart, 'or')}" if len(apart) < 3 else "where cells see each other"
        opening += f", with no repeat {where}"
    clauses = list(_clauses(state, clue, left, grounds))
    yield opening, _joined(clauses), finding
    cells = facts.variables(grounds)
    where = f"{len(cells)} of its cells"
    if len(cells) <= _MOST_NAMED and not facts.unknowns_in(grounds):
        where = listed(cells)
    given = f"{where} are partly known" if cells else ""
    yield opening, given, ""
    yield f"{clue.name} must hold", given, finding
    yield f"{clue.name} must hold", "", ""


def _sentence(opening: str, given: str, finding: str, *, is_broken: bool) -> str:
    if is_broken:
        but = f"{opening}, but {finding}" if finding else f"{opening}, which is impossible"
        return f"{but}, as {given}" if given else but
    if given and finding:
        return f"{opening}. As {given}, {finding}"
    if finding:
        return f"{opening}. {capitalized(finding)}"
    if " and " in given:
        return f"{opening}. Here {given}"
    return f"{opening}, and {given}" if given else opening


def _joined(clauses: list[str]) -> str:
    if len(clauses) > 1 and any(" and " in each or ", " in each for each in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


def _clauses(state: State, clue: Clue, left: int, grounds: int) -> Iterator[str]:
    facts, symbol = clue.facts, state.board.grid.symbol
    alike: dict[tuple[bool, tuple[int, ...]], list[Variable]] = {}
    ranges = [(each, facts.values(left, each)) for each in facts.unknowns_in(grounds)]
    yield from (text for text, _ in statements(state.board.network, ranges))
    for variable in state.board.cells(grounds & state.board.everything):
        kept, lost = facts.values(left, variable), facts.values(grounds, variable)
        if facts.masks[variable] & state.placed:
            yield f"{variable}={symbol(kept[0])}"
        else:
            is_kept = 0 < len(kept) <= len(lost)
            alike.setdefault((is_kept, kept if is_kept else lost), []).append(variable)
    for (is_kept, digits), cells in alike.items():
        verb = ("are" if cells[1:] else "is") if is_kept else "cannot be"
        if is_kept and len(digits) == 1:
            verb = "must be"
        yield f"{listed(cells)} {verb} {listed(map(symbol, digits), 'or')}"


def _gists(clue: Clue, ways: Ways, false: int) -> str:
    """The ways to fill it, as its rule puts them, if they are few and tell why `false` goes."""
    gist, facts = clue.wording.gist, clue.facts
    variables = [facts.at.get(cell, cell) for cell in clue.wording.cells]
    if gist is None or len(variables) < 2 or not set(variables) <= set(clue.variables):
        return ""
    found: set[str] = set()
    paths = ways.paths()
    for path in islice(paths, _MOST_PATHS):
        values = dict(map(facts.meaning.__getitem__, path))
        found.add(gist([values[each] for each in variables]))
        if len(found) > _MOST_GISTS:
            return ""
    board = facts.board
    used, lost = (
        board.ranks_of(each & board.everything) for each in (ways.supported(-1) or 0, false)
    )
    is_telling = len(found) <= 2 or not false or lost & ~used
    if not found or not is_telling or next(paths, None):
        return ""
    return f"{clue.pronoun} can only be {listed(sorted(found), 'or')}"


def _bounds(state: State, clue: Clue, within: int, false: int) -> str:
    """The least or the most that a sum's cells make, where that is why `false` goes or it fails."""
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
    is_named = taken and len(added) <= _MOST_NAMED
    subject = listed(term for _, term in added) if is_named else f"these {len(added)} cells"
    if len(taken) == 1 and false and not false & clue.facts.mask_of(Linear(tuple(added)).scope):
        return f"{subject} make at least {reach[0]} and at most {reach[1]}"
    room = state.board.size - 1 if false else 0
    over = room if linear.high is None else linear.high + taken_reach[1] - reach[0]
    under = room if linear.low is None else reach[1] - taken_reach[0] - linear.low
    if min(over, under) >= room:
        return ""
    own, others = f"least {reach[0]}", f"most {taken_reach[1]}"
    if under < over:
        own, others = f"most {reach[1]}", f"least {taken_reach[0]}"
    if false and not _are_extreme(state, clue, within, false, are_high=over <= under):
        return ""
    if len(taken) > 1:
        return f"the one side makes at {own} and the other at {others}"
    return f"{subject} make at {own}"


def _are_extreme(state: State, clue: Clue, within: int, false: int, *, are_high: bool) -> bool:
    """Whether the added cells lose only high digits and the others low ones, or the reverse."""
    assert clue.sum
    kept = clue.supported(within, state.deadline) or 0
    for weight, term in clue.sum.terms:
        mask = clue.facts.masks[variable_of(term)]
        lost, own = false & mask, kept & mask
        if lost and own:
            is_above, is_below = lowest(lost) > highest(own), highest(lost) < lowest(own)
            if not (is_above if (weight > 0) == are_high else is_below):
                return False
    return True
