"""Keeping what is worked out from a puzzle's rules, for as long as its network lives."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, TypeVar

from ..core.network import Network

if TYPE_CHECKING:
    from .state import State

_T = TypeVar("_T")


def per_network(build: Callable[["State"], _T]) -> Callable[["State"], _T]:
    """`Network.derived`, for what also needs the rules, which go with the network."""

    def holder(network: Network) -> list[_T]:
        return []

    @wraps(build)
    def kept(state: "State") -> _T:
        if not (found := state.board.network.derived(holder)):
            found.append(build(state))
        return found[0]

    return kept
