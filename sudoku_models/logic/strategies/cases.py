"""A split into a few cases, each of which leads at once to the same result."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...core.bits import bits_of, has, member_list, union
from ...core.wording import listed
from ..clues.arguing import Argument, argue_for_digits, argue_for_ways, holdings
from ..clues.clue import MOST_WAYS
from ..clues.gathering import clues_of, open_clues
from ..clues.sums import short_sums
from ..deductions import Move, join, trim
from ..probing import Probe
from ..refutation import Branch, Supposition
from ..registry import strategy
from ..state import State
from ..step import Step
from ..telling import rules_at

_MOST_DEDUCTIONS = 2
"""In one case. Any more would not be "at once"."""
_MOST_TRIED, _MOST_RESULTS = 40, 12


class _Split(NamedTuple):
    focus: str
    lanes: dict[int, str]
    """Each case's lane in the probe, with its name."""
    argue: Callable[[], Argument]
    """Why one of them is true."""
    is_clue: bool = False
    """Whether they are the ways to fill a clue, of which some may turn out to be impossible."""


@strategy("cases", 5.8)
def cases(state: State) -> Iterator[Step]:
    """Remove what goes in each way to fill a clue, or wherever a digit that is needed lies.

    A way that breaks something at once counts for any result. A single candidate that does so is
    a trial, and is left to those.
    """
    if not clues_of(state).all:
        return
    suppositions: list[Supposition] = []
    splits = [*_of_clues(state, suppositions), *_of_choices(state)]
    probe = Probe(state, state.alive, clues_of(state).all, suppositions)
    failed, literals, seen = 0, member_list(state.alive), 0
    for lanes in islice(probe.rounds(), _MOST_DEDUCTIONS):
        failed |= lanes
        hopeful = []
        for split in splits:
            standing = bits_of(split.lanes) & ~failed
            if standing and (split.is_clue or standing.bit_count() == len(split.lanes)):
                common = [each for each in literals if not probe.open[each] & standing]
                hopeful += [(split, common)] if common else []
        hopeful.sort(key=lambda pair: len(pair[0].lanes) / len(pair[1]))
        for split, common in hopeful[:_MOST_TRIED]:
            state.deadline.check()
            fresh = [each for each in common if not has(seen, each)]
            if step := _step(state, probe, split, fresh[:_MOST_RESULTS]):
                seen |= step.removes
                yield step


def _of_clues(state: State, suppositions: list[Supposition]) -> Iterator[_Split]:
    """By the ways that a clue's rule tells apart, and then digit by digit."""
    for clue in [*open_clues(state), *short_sums(state)]:
        own = state.alive & clue.mask
        masks = state.literals.masks_in(own)
        for ways in (clue.ways(state.left), clue.ways(state.left, in_order=True)):
            if len(ways) > 1:
                lanes = dict(enumerate(ways, state.literals.count + len(suppositions)))
                for literals in ways.values():
                    lone = [each for mask in masks if (each := mask & literals).bit_count() == 1]
                    suppositions.append(Supposition(own & ~literals, union(lone)))
                yield _Split(clue.name, lanes, partial(argue_for_ways, state, clue, ways), True)


def _of_choices(state: State) -> Iterator[_Split]:
    """By the digits of a cell, or the spots of a digit that a house or a clue needs."""
    board = state.board
    choices = [
        (mask & state.alive, house.name if house else "", partial(_argue_for_choice, state, number))
        for number, (mask, house) in enumerate(zip(board.choices, board.choice_houses, strict=True))
    ]
    for clue in open_clues(state):
        for spots in clue.needed_spots(state.left, state.placed):
            choices.append((spots, clue.name, partial(argue_for_digits, state, clue, spots)))
    for spots, focus, argue in choices:
        if 1 < spots.bit_count() <= MOST_WAYS:
            lanes = {each: str(board.candidate(each)) for each in member_list(spots)}
            yield _Split(focus or str(board.cells(spots)[0]), lanes, argue)


def _argue_for_choice(state: State, number: int) -> Argument:
    mask, house = state.board.choices[number], state.board.choice_houses[number]
    if house:
        reason = f"{house.name} must have {holdings(state, mask & state.alive)}"
        return Argument(reason, mask, [house.source])
    digits = state.board.symbols(state.ranks[number])
    reason = f"{state.board.grid.cells[number]} is {listed(digits, 'or')}"
    return Argument(reason, mask, rules_at(state.board, number)[:1])


def _ways_to(state: State, trails: Sequence[list[Move]], wanted: int) -> list[list[Move]] | None:
    """The moves of each case that reach `wanted`, or its contradiction, if they are all few."""
    ways = []
    for moves in trails:
        is_dead = len(moves) > 1 and moves[-1].is_goal
        found = trim(moves, ~state.left, state.deadline, 0 if is_dead else wanted)
        ways.append(list(islice(found, 4 * _MOST_DEDUCTIONS))[::-1])
        if ways[-1][0].deduction is not moves[0].deduction:
            return None
        if len(join(move.deduction for move in ways[-1][1:])) > _MOST_DEDUCTIONS:
            return None
    return ways


def _step(state: State, probe: Probe, split: _Split, common: list[int]) -> Step | None:
    trails = [probe.moves(lane, *probe.endings(lane)[:1]) for lane in split.lanes]
    remove, ways = 0, None
    if not split.is_clue and any(moves[1:] and moves[-1].is_goal for moves in trails):
        return None
    for literal in common if _ways_to(state, trails, 0) else ():
        if wider := _ways_to(state, trails, remove | (1 << literal)):
            remove, ways = remove | (1 << literal), wider
    if not ways:
        return None
    argument, branches = split.argue(), [Branch(state, each) for each in ways]
    named = list(zip(split.lanes.values(), branches, strict=True))
    parts = [f"with {name}: {branch.in_one_text()}" for name, branch in named if branch.parts[1:]]
    if direct := [name for name, branch in named if not branch.parts[1:]]:
        parts.insert(0, f"with {listed(direct, 'or')}, that follows directly")
    standing = "that stands" if any(each.failed for each in branches) else "below"
    return state.step(
        "cases",
        f"{argument.reason}. In each case {standing},",
        remove=remove,
        premises=argument.premises | union(each.premises for each in branches),
        on=union(each.on for each in branches),
        off=union(each.off for each in branches) & ~remove,
        uses=[*argument.uses, *(name for each in branches for name in each.uses)],
        exclusions=[(on, off | remove) for each in branches for on, off in each.exclusions],
        parts=parts,
        summary=f"in each case for {split.focus} {standing},",
        focus=split.focus,
    )
