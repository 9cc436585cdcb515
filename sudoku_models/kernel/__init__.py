"""The engine's search, compiled. Where no kernel was built, the engine's own stands in."""

from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeAlias

from ..core.network import Network
from ..core.primitives import Primitive
from ..engine.old_search import Search

COMPILED = find_spec(f"{__name__}._native") is not None
"""Whether this install has the kernel."""

if COMPILED or TYPE_CHECKING:
    from .compiled import CompiledSearch

Searcher: TypeAlias = "CompiledSearch | Search"


def takes(network: Network) -> bool:
    """Whether there is a kernel, and the network is within its limits."""
    return COMPILED and network.derived(_compiled) is not None


def searcher(network: Network, extra: Sequence[Primitive] = ()) -> Searcher:
    """The kernel on a network and some `extra` primitives; or the engine, if it must be."""
    if not COMPILED:
        return Search(network, extra)
    compiled = _compiled(network, extra) if extra else network.derived(_compiled)
    return compiled or Search(network, extra)


def _compiled(network: Network, extra: Sequence[Primitive] = ()) -> "CompiledSearch | None":
    # The kernel refuses more than 64 values, and its bindings a number of more than 64 bits.
    with suppress(OverflowError, TypeError):
        return CompiledSearch(network, extra)
    return None
