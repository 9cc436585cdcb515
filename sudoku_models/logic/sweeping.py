"""The engine's loop on a state: cheap, and logged so that it can be worded clue by clue if read."""

from collections.abc import Iterable
from functools import partial

from ..core.network import Network
from ..engine.propagation import Group, sweep
from ..engine.propagators import BROKEN, Propagator, implied, stated
from ..engine.store import Narrowing
from ..implied.unions import Reach
from .clues.facts import Facts
from .clues.gathering import clues_of
from .clues.sums import sum_clue
from .deductions import Deduction, placing
from .findings import Finding
from .state import State


def sweep_primitives(state: State) -> bool:
    """Filter each primitive once, or else each implied sum. Says if anything was found."""
    return sweep_alone(state) or sweep_together(state)


def sweep_alone(state: State) -> bool:
    return _swept(state, state.board.network.derived(_alone))


def sweep_together(state: State) -> bool:
    """Single houses first, as they are quick to find. A full grid needs no implied sum."""
    derived = state.board.network.derived
    return not state.filled and any(_swept(state, derived(g)) for g in (_in_one_house, _together))


def followed_sums(network: Network) -> list[Propagator]:
    """The implied sums that the sweeps use."""
    groups = map(network.derived, (_alone, _in_one_house, _together))
    return [each for group in groups for each in group.propagators if each.implied]


def _swept(state: State, group: Group) -> bool:
    return sweep(state, group, lambda *found: state.log.append(partial(_deductions, *found)))


def _deductions(propagator: Propagator, narrowing: Narrowing, state: State) -> list[Deduction]:
    """What a narrowing says of the facts. One of private unknowns alone says nothing."""
    facts, implied_sum = state.board.network.derived(Facts), propagator.implied
    clue = (
        sum_clue(state, implied_sum) if implied_sum else clues_of(state).of(propagator.constraint)
    )
    if narrowing is BROKEN:
        return [Finding(clue, 0)]
    false = sum(
        facts.masks[variable] ^ facts.bits(variable, values)
        for variable, values in narrowing.values.items()
        if variable in facts.masks
    )
    return [Finding(clue, false), *placing(state.board, narrowing.place)] if false else []


def _alone(network: Network) -> Group:
    """The total that the whole grid gives, then each primitive that the counts do not cover."""
    totals = [each for each in _sayable(network, "whole") if not each.mask and each.unknowns]
    return Group([*totals, *network.derived(stated)])


def _in_one_house(network: Network) -> Group:
    return Group(_sayable(network, "houses"))


def _together(network: Network) -> Group:
    return Group(_sayable(network, "clusters"))


def _sayable(network: Network, reach: Reach) -> Iterable[Propagator]:
    """The implied sums that have no private unknown."""
    for each in implied(network, reach):
        if not each.unknowns or set(each.unknowns) <= network.derived(Facts).masks.keys():
            yield each
