"""What the primitives rule out, alone and together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import cast

from ...core.cells import Cell
from ...core.network import Network
from ...core.primitives import AllDifferent, Is, Linear, Primitive, Unknown, Variable
from ...core.wording import listed
from ...engine.bits import bits_of
from ...engine.board import Board
from ...engine.filtering import Filter, Supports
from ...implied.unions import ImpliedSum, implied_sums
from ..registry import strategy
from ..state import State
from ..step import CONTRADICTION, Step
from ..sum_wording import implied_reason, sum_reason
from ..value_wording import clue_reason, grounds, statement


@strategy("common-total", 0.9)
def common_total(state: State) -> Iterator[Step]:
    """Houses hold a known total, which regions with the same sum that tile them share equally."""
    return _steps(state, "common-total")


@strategy("sum-combinations", 2.4, aliases=["cage-combinations"])
def sum_combinations(state: State) -> Iterator[Step]:
    """Remove a digit that is in no way of making a sum."""
    return _steps(state, "sum-combinations")


@strategy("allowed-digits", 2.4)
def allowed_digits(state: State) -> Iterator[Step]:
    """Remove a digit that is in no way of filling a line, a dot or any other clue."""
    return _steps(state, "allowed-digits")


@strategy("innies-outies", 2.5, aliases=["innies", "outies"])
def innies_outies(state: State) -> Iterator[Step]:
    """Houses hold a known total, so the cells that their cages leave over or stick out by do."""
    return _steps(state, "innies-outies")


def sweep_primitives(state: State) -> bool:
    """Filter each primitive once, or else each implied sum. Says if anything was found."""
    return sweep_alone(state) or sweep_together(state)


def sweep_alone(state: State) -> bool:
    return _sweep(state, state.board.network.derived(_alone))


def sweep_together(state: State) -> bool:
    """Single houses first, as they are quick to find. A full grid needs no implied sum."""
    derived = state.board.network.derived
    return not state.filled and any(
        _sweep(state, takewhile(lambda _: not state.filled, derived(checks)))
        for checks in (_in_one_house, _together)
    )


def _sweep(state: State, checks: Iterable["_Check"]) -> bool:
    logged = len(state.log)
    for check in checks:
        if (outcome := check.outcome(state)) is None:
            continue
        if outcome is _BROKEN:
            state.apply(check.step(state))
            break
        state.log.append(check.step)
        place, remove, narrow = _changes(state, outcome)
        state.remove(remove)
        for candidate in place:
            state.place(candidate)
        state.ranges.update(narrow)
        state.run_singles()
        if state.failed:
            break
    return len(state.log) > logged


def _steps(state: State, technique: str) -> Iterator[Step]:
    for check in state.board.network.derived(_together if technique == "innies-outies" else _alone):
        if check.technique == technique and check.outcome(state) is not None:
            yield check.step(state)


_BROKEN: Supports = {}
_MOST_REMEMBERED_BITS = 50_000_000
"""Outcomes times the size of a position: about 60,000 outcomes on a 9×9."""


class _Check:
    """One primitive or implied sum, and the part of the position that it depends on."""

    def __init__(self, board: Board, constraint: Primitive, implied: ImpliedSum | None) -> None:
        self.constraint, self.implied = constraint, implied
        self._network = board.network
        watched = [*constraint.scope, *(condition.variable for condition in constraint.when)]
        self.mask = board.mask_of(board.grid.index[v] for v in watched if isinstance(v, Cell))
        self.unknowns = [variable for variable in watched if isinstance(variable, Unknown)]
        if implied:
            is_total = implied.whole_grid and not self.mask
            self.technique = "common-total" if is_total else "innies-outies"
        else:
            summed = isinstance(constraint, Linear)
            self.technique = "sum-combinations" if summed else "allowed-digits"

    @cached_property
    def filter(self) -> Filter:
        return Filter(self._network, self.constraint)

    def outcome(self, state: State) -> Supports | None:
        """The narrower values of some variables, or `_BROKEN`, or None if nothing follows."""
        seen = state.counts & self.mask, *map(state.ranges.__getitem__, self.unknowns)
        if state.memo.get(self) == seen:
            return None
        state.deadline.check()
        found = self._filtered(state)
        if found is None:
            state.memo[self] = seen
        return found

    def _filtered(self, state: State) -> Supports | None:
        """A net's trials meet the same few cases again and again, and share their parent's memo."""
        known = cast("dict[object, Supports | None]", state.memo.setdefault(_Check, {}))
        ranges = (state.ranges[each] for each in self.unknowns)
        case = self, (state.counts | state.placed) & self.mask, *map(_hashable, ranges)
        if case not in known:
            if len(known) * state.board.everything.bit_length() > _MOST_REMEMBERED_BITS:
                known.clear()
            known[case] = self._filtered_afresh(state)
        return known[case]

    def _filtered_afresh(self, state: State) -> Supports | None:
        undecided = self._undecided(state)
        if undecided is None or len(undecided) > 1:
            return None
        domains = state.values(self.filter.scope)
        left = self.filter.supports(domains)
        if undecided:
            [(condition, values)] = undecided
            rest = [value for value in values if value != condition.value]
            return {condition.variable: rest} if left is None else None
        if left is None:
            return _BROKEN
        before = zip(self.filter.scope, domains, strict=True)
        return {v: left[v] for v, old in before if len(left.get(v, old)) < len(old)} or None

    def _undecided(self, state: State) -> list[tuple[Is, Sequence[int]]] | None:
        """The conditions still open, with their variables' values; None if one is false."""
        if not (when := self.constraint.when):
            return []
        pairs = list(zip(when, state.values([each.variable for each in when]), strict=True))
        if any(condition.value not in values for condition, values in pairs):
            return None
        return [(condition, values) for condition, values in pairs if len(values) > 1]

    def step(self, state: State) -> Step:
        outcome = self._filtered(state)
        assert outcome is not None
        place, remove, narrow = _changes(state, outcome)
        houses = {house.label for house in self.implied.houses} if self.implied else ()
        return state.step(
            CONTRADICTION if outcome is _BROKEN else self.technique,
            self._reason(state, outcome),
            place=bits_of(place),
            remove=remove,
            narrow=narrow,
            premises=self.mask,
            unknowns=self.unknowns,
            houses=[house for house in state.board.houses if house.name in houses],
            on=(state.alive | state.placed) & self.mask & ~remove,
        )

    def _reason(self, state: State, outcome: Supports) -> str:
        constraint, scope = self.constraint, self.filter.scope
        domains: dict[Variable, Sequence[int]] = dict(zip(scope, state.values(scope), strict=True))
        holds = outcome is not _BROKEN and not self._undecided(state)
        left = outcome if holds else None
        known = grounds(domains, left or {}, state.board.size)
        if self.implied:
            return implied_reason(self.implied, domains, known, holds=holds)
        if self.filter.sum and isinstance(constraint, Linear):
            reason = sum_reason(constraint, self.filter.sum, domains, left, known)
        elif isinstance(constraint, AllDifferent):
            flaw = "" if holds else ", but too few are left"
            reason = f"{constraint.label} needs {len(scope)} different digits{flaw}"
        else:
            reason = clue_reason(constraint.label, known, left)
        return self._preamble(state, outcome) + reason

    def _preamble(self, state: State, outcome: Supports) -> str:
        """The conditions under which the primitive binds, and what is known of its unknowns."""
        supposed = [condition for condition, _ in self._undecided(state) or ()]
        facts = [
            statement(c.variable, [c.value]) for c in self.constraint.when if c not in supposed
        ]
        if not self.filter.sum:  # a sum's formula has its unknowns worked in
            facts += [
                statement(each, state.ranges[each])
                for each in self.filter.scope
                if isinstance(each, Unknown)
                and each not in outcome
                and len(state.ranges[each]) < len(each.values)
            ]
        since = f"since {listed(facts)}, " if facts else ""
        return since + "".join(f"if {statement(c.variable, [c.value])}, " for c in supposed)


def _hashable(values: Sequence[int]) -> Sequence[int]:
    return values if isinstance(values, range) else tuple(values)


def _changes(state: State, left: Supports) -> tuple[list[int], int, dict[Unknown, tuple[int, ...]]]:
    """What narrower values come to: placements, removals, and new ranges for unknowns."""
    board, place, remove, narrow = state.board, [], 0, {}
    for variable, values in left.items():
        if isinstance(variable, Unknown):
            narrow[variable] = tuple(values)
        elif len(values) == 1:
            place.append(board.number(variable, values[0]))
        else:
            kept = bits_of(map(partial(board.number, variable), values))
            remove |= board.cell_masks[board.grid.index[variable]] ^ kept
    return place, remove, narrow


def _alone(network: Network) -> list[_Check]:
    """The sum of the whole grid, then each primitive that the counts do not already cover."""
    board, houses = network.derived(Board), set(map(id, network.houses))
    whole = _checks_of(network, implied_sums(network, "whole"))
    checks = [check for check in whole if check.technique == "common-total"]
    summed = {each.scope for each in network.constraints if isinstance(each, Linear)}
    for each in network.constraints:
        # The counts keep cells apart. What is left is a shortage of digits, which a sum also sees.
        plain = isinstance(each, AllDifferent) and not each.when and _only_cells(each.variables)
        if not (plain and (id(each) in houses or len(each.scope) < 3 or each.scope in summed)):
            checks.append(_Check(board, each, None))
    return checks


def _only_cells(variables: tuple[Variable, ...]) -> bool:
    return len({each for each in variables if isinstance(each, Cell)}) == len(variables)


def _in_one_house(network: Network) -> list[_Check]:
    return _checks_of(network, implied_sums(network, "houses"))


def _together(network: Network) -> list[_Check]:
    return _checks_of(network, network.derived(implied_sums))


def _checks_of(network: Network, sums: list[ImpliedSum]) -> list[_Check]:
    board = network.derived(Board)
    return [_Check(board, each.linear, each) for each in sums]
