"""The ladder: every strategy, under its technique's name."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from ..core.errors import InputError, excerpt, unknown_name
from . import strategies
from .deductions import Deduction, Said
from .state import State
from .step import Step

Finder = Callable[[State], Iterable[Step | Deduction]]


@dataclass(frozen=True)
class Strategy:
    """A technique, and the function that yields each instance of it, simplest first."""

    name: str
    rating: float
    """The difficulty of its easiest instance, on Sudoku Explainer's scale."""
    search: Finder
    aliases: tuple[str, ...] = ()
    needs_uniqueness: bool = False
    graded: bool = True
    """Whether `grade` uses it on a classic. Of ours, those are what Sudoku Explainer knows."""
    direct: float | None = None
    """Its rating where it leaves a hidden single at once, and so needs no pencil marks."""

    def deductions(self, state: State) -> Iterator[Deduction]:
        return (Said(each) if isinstance(each, Step) else each for each in self.search(state))

    def find(self, state: State) -> Iterator[Step]:
        """Each instance, in words."""
        steps = (
            each if isinstance(each, Step) else each.step(state) for each in self.search(state)
        )
        return filter(None, steps)


_REGISTERED: dict[str, Strategy] = {}


def strategy(
    name: str,
    rating: float,
    *,
    aliases: Iterable[str] = (),
    needs_uniqueness: bool = False,
    graded: bool = True,
    direct: float | None = None,
) -> Callable[[Finder], Finder]:
    """Register a function that reads a `State` and yields steps. It takes its place by `rating`."""

    def register(find: Finder) -> Finder:
        earlier = _REGISTERED.get(name)
        # Running a notebook cell again defines the same function anew, which is no clash.
        if earlier and _origin(earlier.search) != _origin(find):
            raise InputError(f"the technique {name!r} is already registered")
        _REGISTERED[name] = Strategy(
            name, rating, find, tuple(aliases), needs_uniqueness, graded, direct
        )
        return find

    return register


def _origin(find: Finder) -> tuple[str, str]:
    return find.__module__, getattr(find, "__qualname__", "")


@cache
def _register_built_in() -> None:
    for module in iter_modules(strategies.__path__):
        import_module(f"{strategies.__name__}.{module.name}")


def ladder(names: str | Iterable[str] | None = None) -> list[Strategy]:
    """The strategies with these names or aliases, or all of them, easiest first.

    One string may hold several names, with commas between.
    """
    _register_built_in()
    ordered = sorted(_REGISTERED.values(), key=lambda each: (each.rating, each.name))
    if names is None:
        return ordered
    if not isinstance(names, Iterable):
        raise InputError(f"techniques: expected names, got {excerpt(names)}")
    known = {_plain(name): name for each in ordered for name in (each.name, *each.aliases)}
    wanted = set()
    if isinstance(names, str):
        names = filter(str.strip, names.split(","))
    for name in map(str, names):
        if _plain(name) not in known:
            raise unknown_name("technique", name, known.values())
        wanted.add(known[_plain(name)])
    if not wanted:
        raise InputError("name at least one technique")
    return [each for each in ordered if wanted & {each.name, *each.aliases}]


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
