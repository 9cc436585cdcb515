"""Almost locked sets that are linked by a digit which at most one of them can hold."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise
from typing import NamedTuple

from ...core.bits import below, has, intersection, member_list, members, union
from ...core.cache import Cache
from ...core.wording import listed
from ..board import House
from ..links import alternating
from ..registry import strategy
from ..state import State
from ..step import Step
from ._almost_locked import AlmostLocked, sets_in
from ._survey import distinct, simplest_first


class _Spots:
    """One digit's candidates in a set. Sets that have the same ones share the object."""

    __slots__ = ("bits", "holders", "linked", "rank", "sharing", "sight")

    def __init__(self, rank: int, bits: int, sight: int) -> None:
        self.rank, self.bits = rank, bits
        self.sight = sight
        """The digit's candidates that all of them exclude."""
        self.holders = 0
        """The sets that have just these spots."""
        self.linked = 0
        """The sets that must lack the digit if it is here."""
        self.sharing = 0
        """The sets whose spots for the digit exclude some candidate that these do."""


class _Parts(NamedTuple):
    """A set, with each digit's rank, its spots, and its candidates that those exclude."""

    whole: AlmostLocked
    digits: list[tuple[int, int, int]]


def _parts_in(state: State, group: House) -> list[_Parts]:
    board, inside = state.board, state.alive & group.mask
    by_digit = [inside & digit for digit in board.digit_masks]
    excluded = Cache(board.excluded_by_all)
    found = []
    for cells, ranks in sets_in(state, group):
        whole = AlmostLocked(cells, ranks, group)
        mask = whole.mask(board)
        digits = [
            (rank, spots, excluded[spots] & board.digit_masks[rank])
            for rank, open_spots in enumerate(by_digit)
            if (spots := mask & open_spots)
        ]
        found.append(_Parts(whole, digits))
    return found


class _Index:
    """Every almost locked set of a position, smallest first, and how they bear on each other.

    Sets of sets are bits too, so that no search has to try the sets pair by pair.
    """

    def __init__(self, state: State) -> None:
        board, alive, found = state.board, state.alive, dict[int, _Parts]()
        for group in board.houses + board.groups:
            state.deadline.check()
            key, compute = (_parts_in, group.cell_set), partial(_parts_in, state, group)
            for parts in state.recall(key, alive & group.mask, compute):
                found.setdefault(parts.whole.cells, parts)
        ordered = [found[cells] for cells in sorted(found, key=int.bit_count)]
        self.sets = [parts.whole for parts in ordered]
        self.sizes = [each.cells.bit_count() for each in self.sets]
        self.spots: list[list[_Spots]] = []
        """For each set, the spots of those digits that exclude anything."""
        self.sight: list[int] = []
        """For each set, the candidates that would take a digit from it."""
        self._link(state, self._gather(state, ordered))

    def _gather(self, state: State, ordered: list[_Parts]) -> list[_Spots]:
        alive, known = state.alive, dict[int, _Spots]()
        for number, parts in enumerate(ordered):
            state.deadline.check()
            bit, own, in_sight = 1 << number, [], 0
            for rank, bits, excluded in parts.digits:
                if sight := alive & excluded:
                    if (spots := known.get(bits)) is None:
                        spots = known[bits] = _Spots(rank, bits, sight)
                    spots.holders |= bit
                    own.append(spots)
                    in_sight |= sight
            self.spots.append(own)
            self.sight.append(in_sight)
        return list(known.values())

    def _link(self, state: State, every: list[_Spots]) -> None:
        robbed: dict[int, int] = defaultdict(int)
        sights = [member_list(spots.sight) for spots in every]
        for spots, sight in zip(every, sights, strict=True):
            for candidate in sight:
                robbed[candidate] |= spots.holders
        for spots, sight in zip(every, sights, strict=True):
            state.deadline.check()
            spots.sharing = union([robbed[candidate] for candidate in sight])
            spots.linked = intersection([robbed[each] for each in member_list(spots.bits)])

    def sharing(self, number: int, without: int) -> int:
        """The sets that share a target with this one, in some digit other than `without`."""
        return union([each.sharing for each in self.spots[number] if each.rank != without])


class _Chain(NamedTuple):
    sets: tuple[AlmostLocked, ...]
    ranks: tuple[int, ...]
    """The digits that link the sets."""
    remove: int

    @property
    def cost(self) -> int:
        return sum(each.cells.bit_count() for each in self.sets)


@strategy("als-xz", 7.5, aliases=["als", "almost-locked-sets"], graded=False)
def als_xz(state: State) -> Iterator[Step]:
    """Of two sets that cannot both hold x, one holds all its other digits.

    So a digit z that they share is in one of them. With two such links each set lacks one of the
    two, and every other digit is locked in its set.
    """
    index = state.survey(_Index)
    for chain in simplest_first(_pairs(state, index)):
        first, second = (each.describe(state.board) for each in chain.sets)
        links = [state.board.symbol(rank) for rank in chain.ranks]
        reason = f"the sets {first} and {second} each lack just one of their digits, and "
        if len(links) == 1:
            reason += f"cannot both hold {links[0]}. One of them holds {_lost(state, chain)}"
        else:
            reason += (
                f"cannot both hold {links[0]}, nor both {links[1]}. "
                "Each holds one of those two and all its other digits"
            )
        summary = f"two almost locked sets cannot both hold {' or both '.join(links)}"
        yield _step(state, "als-xz", reason, summary, chain)


def _pairs(state: State, index: _Index) -> Iterator[_Chain]:
    digit_masks, sight = state.board.digit_masks, index.sight
    for number, spots in enumerate(index.spots):
        state.deadline.check()
        once = twice = 0
        for each in spots:
            twice |= once & each.linked
            once |= each.linked
        earlier = below(number)
        for link in spots:
            if single := link.linked & earlier & ~twice:
                for other in members(single & index.sharing(number, link.rank)):
                    remove = sight[number] & sight[other] & ~digit_masks[link.rank]
                    yield _Chain((index.sets[other], index.sets[number]), (link.rank,), remove)
        for other in members(twice & earlier):
            ranks = [each.rank for each in spots if has(each.linked, other)][:2]
            links = digit_masks[ranks[0]] | digit_masks[ranks[1]]
            by_both, by_either = sight[number] & sight[other], sight[number] | sight[other]
            if remove := by_both | (by_either & ~links):
                sets = index.sets[other], index.sets[number]
                inside = state.board.mask_of_set(sets[0].cells | sets[1].cells)
                yield _Chain(sets, tuple(ranks), (remove & ~inside) or remove)


@strategy("als-xy-wing", 7.8, aliases=["als", "almost-locked-sets"], graded=False)
def als_xy_wing(state: State) -> Iterator[Step]:
    """A pivot set holds x or y, and either takes that digit from a wing, which then holds z."""
    index = state.survey(_Index)
    for chain in distinct(_wings(state, index)):
        first, pivot, second = (each.describe(state.board) for each in chain.sets)
        x, y = map(state.board.symbol, chain.ranks)
        reason = (
            f"the set {pivot} lacks just one of its digits. If it holds {x}, the set {first} "
            f"does not; if it holds {y}, the set {second} does not. "
            f"One of these two holds all its other digits, {_lost(state, chain)} among them"
        )
        summary = f"a pivot set makes one of two almost locked sets hold {_lost(state, chain)}"
        yield _step(state, "als-xy-wing", reason, summary, chain)


def _wings(state: State, index: _Index) -> Iterator[_Chain]:
    """The wings in order of their number of cells."""
    digit_masks, sizes, sight = state.board.digit_masks, index.sizes, index.sight
    of_size: dict[int, int] = defaultdict(int)
    for number, size in enumerate(sizes):
        of_size[size] |= 1 << number
    forks = list(_forks(state, index))
    for total in range(3, 3 * max(sizes, default=0) + 1):
        for pivot, x, y, targets in forks:
            if (room := total - sizes[pivot]) < 2:
                break
            state.deadline.check()
            for first in members(x.linked):
                if sizes[first] >= room:
                    break
                if not (reached := sight[first] & targets):
                    continue
                for second in members(y.linked & of_size[room - sizes[first]] & ~(1 << first)):
                    if remove := reached & sight[second] & ~digit_masks[y.rank]:
                        sets = index.sets[first], index.sets[pivot], index.sets[second]
                        yield _Chain(sets, (x.rank, y.rank), remove)


def _forks(state: State, index: _Index) -> Iterator[tuple[int, _Spots, _Spots, int]]:
    """Each set and two of its digits that would both remove some candidates, with those."""
    reach: dict[_Spots, int] = {}
    for pivot, spots in enumerate(index.spots):
        state.deadline.check()
        for each in spots:
            if each not in reach:
                removed = union([index.sight[number] for number in member_list(each.linked)])
                reach[each] = removed & ~state.board.digit_masks[each.rank]
        for x, y in combinations(spots, 2):
            if targets := reach[x] & reach[y]:
                yield pivot, x, y, targets


def _lost(state: State, chain: _Chain) -> str:
    return listed(state.board.symbols(state.board.ranks_of(chain.remove)))


def _step(state: State, technique: str, reason: str, summary: str, chain: _Chain) -> Step:
    board = state.board
    masks = [state.alive & each.mask(board) for each in chain.sets]
    joints = list(pairwise(masks))
    if len(joints) < len(chain.ranks):  # two sets with two links
        joints *= 2
    ends = [
        (a & board.digit_masks[rank], b & board.digit_masks[rank])
        for (a, b), rank in zip(joints, chain.ranks, strict=True)
    ]
    links = union(a | b for a, b in ends)
    return state.step(
        technique,
        reason,
        remove=chain.remove,
        premises=union(each.mask(board) for each in chain.sets),
        houses=list(dict.fromkeys(each.group for each in chain.sets)),
        on=union(masks) & ~links,
        off=links,
        chains=[[alternating(board, a, b)[0]._replace(strong=False)] for a, b in ends],
        exclusions=[*ends, (masks[0] | masks[-1], chain.remove)],
        summary=summary,
    )
