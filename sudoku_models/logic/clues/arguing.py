"""Why a clue rules something out, from the grid as it stands and from no more than is needed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.bits import highest, lowest, members, union
from ...core.primitives import Linear, Term, Unknown, Variable
from ...core.wording import capitalized, listed
from ...engine import ValueFilter
from ..phrases import joined, losses, side, with_totals
from ..store import DomainStore
from .clue import WholeClue, rules_out
from .sums import work_in

_SET_NAMES = {2: "pair", 3: "triple", 4: "quad"}
_MOST_STALE_WAYS = 30
_SHORT_CLAIM = 4  # words


class Argument(NamedTuple):
    reason: str
    premises: int
    """The literals whose absence it relies on."""
    uses: list[str]
    false: int = 0
    """The literals that it rules out."""
    result: str | None = None
    """A name for that result, such as "region D is a 45 pair"."""


def argue_against(store: DomainStore, clue: WholeClue, false: int) -> Argument:
    """Why a clue rules out the literals `false`, or, given none, why it cannot hold.

    Outside a supposition, it rules out all else that follows from the same premises.
    """
    board, left, ways, result = store.board, store.left, {}, None
    kept = clue.supported(left) or 0
    outside = store.alive & clue.mask & ~board.mask_of_ranks(board.ranks_of(kept & store.alive))
    if false and not false & ~outside and (result := named_set(store, clue, kept)):
        false = outside
    elif false:
        ways = clue.ways(left, store.placed)
        if len(ways) > 1 and not false & outside and clue.is_unordered:
            ways = {}  # they have these digits somewhere, so a list would not tell why
    premises = _with_ways(store, clue, _premises(store, clue, false), ways)
    if false:
        premises, false = _completed(store, clue, premises, false, is_named=bool(result))
    within, alone = ~(premises | clue.assumed), clue.diagram_alone
    claimed = false | (_down_to_one(store, false) & ~left)
    is_alone = alone is not None and rules_out(alone.supported(within), claimed)
    is_told = clue.claim in store.claims and not clue.houses
    if result and is_told and (given := _given(store, clue, premises, by_house=True)):
        reason = given
    elif result:
        reason, result = _sentence(store, clue, premises, ""), result.replace(clue.name, "it")
    elif false and is_told and _is_last_cell(store, clue, premises):
        reason = f"{clue.name} has one open cell"
    else:
        remark = _only(ways) if ways else _bounds(store, clue, within, false)
        remark = remark or ("" if false else "{} cannot hold")
        reason = _sentence(store, clue, premises, remark, needs_houses=not (is_alone or ways))
    uses = clue.uses if is_alone and not ways else clue.all_uses
    return Argument(reason, premises | clue.assumed, uses, false, result)


def argue_for_ways(store: DomainStore, clue: WholeClue, in_order: bool) -> Argument:
    """Which ways are left to fill a clue, as its rule puts them or digit by digit, and why."""
    remark = _only(ways := clue.ways(store.left, store.placed, in_order=in_order))
    if not in_order:
        premises = _with_ways(store, clue, _placed_in(store, clue), ways)
    else:
        premises = clue.mask & ~store.left & ~clue.assumed
        cells = listed(store.board.cells(clue.mask & store.alive))
        remark = remark.replace("{}", f"{cells} in turn")
    return Argument(
        _sentence(store, clue, premises, remark), premises | clue.assumed, clue.all_uses
    )


def argue_for_digits(store: DomainStore, clue: WholeClue, spots: int) -> Argument:
    """Why a clue has each digit of some candidates in one of them."""
    board, left, own = store.board, store.left, store.alive & clue.mask
    is_anywhere = not own & board.mask_of_ranks(board.ranks_of(spots)) & ~spots
    if is_anywhere and (name := named_set(store, clue, left)):
        return Argument(name, board.cells_with(own), clue.all_uses)
    premises = union(_premises(store, clue, 0, each) for each in board.by_digit(spots))
    ways = clue.ways(left, store.placed) if premises else {}
    premises = _with_ways(store, clue, premises, ways)
    need = f"must hold {holdings(store, spots & left, clue.mask)}"
    reason = _sentence(
        store, clue, premises, f"{_only(ways)}. It {need}" if ways else f"{{}} {need}"
    )
    return Argument(reason, premises | clue.assumed | (spots & ~left), clue.all_uses)


def holdings(store: DomainStore, spots: int, anywhere: int = 0) -> str:
    """Digits with their cells, which go unsaid if they are all that are open in `anywhere`."""
    board, alike = store.board, dict[str, list[str]]()
    for own in board.by_digit(spots):
        is_anywhere = own == store.left & anywhere & board.digit_mask_of(highest(own))
        where = f" in {listed(board.cells(own), 'or')}"
        alike.setdefault("" if is_anywhere and own.bit_count() > 3 else where, []).append(
            board.symbol_of(highest(own))
        )
    return joined([listed(digits) + where for where, digits in alike.items()])


def named_set(store: DomainStore, clue: WholeClue, left: int) -> str | None:
    """Such as "region D is a 45 pair", if that is what `left` leaves of a clue's open cells."""
    board, own = store.board, left & store.alive & clue.mask
    cells, symbols = board.cells_of(own), board.symbols(board.ranks_of(own))
    is_locked = cells.bit_count() == len(symbols) and len(symbols) in _SET_NAMES
    has_single = any((own & mask).bit_count() == 1 for mask in store.literals.masks_in(own))
    if not is_locked or has_single or clue.technique == "clue-pair":
        return None
    if any(cells & ~board.peers[cell] != 1 << cell for cell in members(cells)):
        return None
    name = f"{clue.name} is" if cells == clue.cell_set else f"the rest of {clue.name} is"
    digits = ("" if max(map(len, symbols)) == 1 else "/").join(symbols)
    return f"{'they are' if clue.houses else name} a {digits} {_SET_NAMES[len(symbols)]}"


def _is_last_cell(store: DomainStore, clue: WholeClue, premises: int) -> bool:
    """Whether a sum has one open cell, which follows from its placed digits alone."""
    own = store.board.cells_with(store.alive & clue.mask)
    return bool(clue.sum) and store.board.count_cells(own) == 1 and not premises & own


def _placed_in(store: DomainStore, clue: WholeClue) -> int:
    """What the filled cells of a sum, or of a set of digits, lack. A person counts them all."""
    is_counted = clue.is_unordered or clue.sum
    return (
        store.board.cells_with(store.placed) & clue.mask & ~(store.left | clue.assumed)
        if is_counted
        else 0
    )


def _only(ways: dict[str, int]) -> str:
    return f"{{}} can only be {listed(ways, 'or')}"


def _premises(store: DomainStore, clue: WholeClue, false: int, taken: int = 0) -> int:
    """Why `false` goes, or nothing is left, if the literals `taken` are false too.

    It does without pencil marks first, then what placed digits see, then those digits.
    """
    left, placed = store.left, _placed_in(store, clue)
    taken |= clue.assumed | placed
    gone = clue.mask & ~(left | taken)
    fixed = union([mask for mask in clue.literals.masks_in(gone) if _is_fixed(store, mask)]) & gone
    seen = store.board.excluded_by_any(store.placed) & gone & ~fixed
    premises = gone
    for kind in filter(None, (gone & ~(fixed | seen), seen, fixed)):
        premises &= ~kind
        others = premises | taken
        premises |= clue.premises(~(others | kind), false, others)
    return _widen(store, premises | placed)


def _with_ways(store: DomainStore, clue: WholeClue, premises: int, ways: dict[str, int]) -> int:
    """The premises, with those that rule out each way that is not among `ways`."""
    if not ways:
        return premises
    if not (wider := clue.ways(~(premises | clue.assumed), store.placed, _MOST_STALE_WAYS)):
        return clue.mask & ~store.left & ~clue.assumed
    for way, literals in wider.items():
        if way not in ways:
            premises |= _premises(store, clue, 0, premises | (clue.mask & ~literals))
    return premises


def _completed(
    store: DomainStore, clue: WholeClue, premises: int, false: int, *, is_named: bool
) -> tuple[int, int]:
    """A cell is down to one digit only with the loss of its others, from which more may follow."""
    while True:
        supported = clue.supported(~(premises | clue.assumed)) or 0
        if supported and not store.is_supposed and not is_named:
            false |= clue.spoken & store.left & ~supported
        needed = _widen(store, premises | (_down_to_one(store, false) & supported & ~store.left))
        if needed == premises:
            return premises, false
        premises = needed


def _down_to_one(store: DomainStore, false: int) -> int:
    """Every literal of the variables that the loss of `false` leaves with one value."""
    kept = store.left & ~false
    return union(
        [each for each in store.literals.masks_in(false) if (each & kept).bit_count() == 1]
    )


def _is_fixed(store: DomainStore, mask: int) -> bool:
    """Whether the literals are those of a filled cell, or of an unknown with one value."""
    if mask & store.board.everything:
        return bool(mask & store.placed)
    return (mask & store.left).bit_count() == 1


def _widen(store: DomainStore, premises: int) -> int:
    """All that an unknown lacks, and a cell too, wherever it is shorter to say what it has."""
    for mask in store.literals.masks_in(premises):
        is_shorter = (mask & store.left).bit_count() <= (mask & premises).bit_count()
        if is_shorter or not mask & store.board.everything:
            premises |= mask & ~store.left
    return premises


def _sentence(
    store: DomainStore, clue: WholeClue, premises: int, remark: str, *, needs_houses: bool = False
) -> str:
    """The clue, what is known of its cells, and a `remark`, in which `{}` stands for the clue.

    Its claim is left out if that has been told, unless it is short or nothing else would be said.
    """
    lists_ways, placed = remark.startswith(_only({})), _placed_in(store, clue)
    is_rest = lists_ways and clue.is_unordered and placed
    given = _given(store, clue, premises & ~placed if is_rest else premises, by_house=lists_ways)
    whole, _ = with_totals(store, clue.opening(frozenset()), clue.mask)
    opening, _ = with_totals(store, clue.opening(store.claims), clue.mask)
    is_short = len(whole.split()) <= len(clue.name.split()) + _SHORT_CLAIM
    if not opening and ("{}" not in remark if remark else is_short or not given):
        opening = whole
    apart = [each.name for each in clue.apart if needs_houses and each.cell_set != clue.cell_set]
    if opening and 0 < len(apart) <= 2:
        opening += f", with no repeat in {listed(apart, 'or')}"
    if remark:
        subject = clue.pronoun if opening else clue.name
        remark = remark.replace("{}", f"the rest of {subject}" if is_rest else subject)
        remark = f"as {given}, {remark}" if given else remark
        return f"{opening}. {capitalized(remark)}" if opening else remark
    if not opening:
        return f"take {clue.name}: {given}"
    if " and " in given:
        return f"{opening}. Here {given}"
    return f"{opening}, and {given}" if given else opening


def _given(store: DomainStore, clue: WholeClue, premises: int, *, by_house: bool) -> str:
    """What is known of its cells. If the digits placed in one house are all, it may name those."""
    board, claims = store.board, " ".join(each.wording.claim for each in clue.stated)
    premises = (premises | clue.silently_assumed) & ~with_totals(store, claims, clue.mask)[1]
    if by_house and (lost := premises & board.cells_with(store.alive)):
        digits = board.mask_of_ranks(ranks := board.ranks_of(lost))
        for house in board.houses_of[board.cell_of(lowest(lost))]:
            held = (store.placed & house.mask & digits).bit_count()
            if not lost & ~house.mask and held == ranks.bit_count() <= 3:
                has = f"{house.name} has its {listed(board.symbols(ranks))}"
                return joined([*losses(store, premises ^ lost), has])
    return joined(losses(store, premises))


def _bounds(store: DomainStore, clue: WholeClue, within: int, false: int) -> str:
    """The least or the most that a sum's cells make, where that is why `false` goes or it fails."""
    if (linear := clue.sum) is None:
        return ""
    values = {each: clue.literals.values(within, each) for each in linear.scope}
    if not all(values.values()):
        return ""
    totals: dict[Term, int] = {
        each: own[0] for each, own in values.items() if isinstance(each, Unknown) and not own[1:]
    }
    terms, known = work_in(linear, totals)
    sides = [Linear(tuple((s * w, t) for w, t in terms if s * w > 0)) for s in (1, -1)]
    filters = [ValueFilter(store.network, each) for each in sides]

    def reach(left: Mapping[Variable, Sequence[int]]) -> list[tuple[int, int] | None]:
        return [each.reach([left[v] for v in each.scope]) for each in filters]

    def room(left: Mapping[Variable, Sequence[int]], bound: int, is_low: bool) -> int:
        """How much the sum has to spare against one of its bounds."""
        added, taken = reach(left)
        if added is None or taken is None:
            return -1
        return bound + taken[1] - added[0] if is_low else added[1] - taken[0] - bound

    added, taken = reach(values)
    if len(sides[0].terms) < 2 or added is None or taken is None:
        return ""
    limits = ((True, linear.high), (False, linear.low))
    ends = [(is_low, limit - known) for is_low, limit in limits if limit is not None]
    if not ends:
        return ""
    slack, is_low, bound = min((room(values, it, low), low, it) for low, it in ends)
    # The bound is the reason only if each value that goes would take more than there is to spare.
    lost = {each: gone for each in values if (gone := clue.literals.values(false, each))}
    is_reason = all(room(values | {each: lost[each]}, bound, is_low) < 0 for each in lost)
    if not (is_reason if false else slack < 0):
        return ""
    own = f"at least {added[0]}" if is_low else f"at most {added[1]}"
    other = f"at most {taken[1] + bound}" if is_low else f"at least {taken[0] + bound}"
    spare = f", with {slack or 'nothing'} to spare" if false else ""
    if not sides[1].terms:
        return f"these cells make {own}{spare}"
    if clue.houses:
        return f"the left side is {own} and the right {other}{spare}"
    return f"{side(terms, 1, 0)} is {own} and {side(terms, -1, bound)} {other}{spare}"
