"""Sets as Python integers: member `n` is bit `n`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

_T = TypeVar("_T")


def members(bits: int) -> Iterator[int]:
    """The members of a set, lowest first.

    >>> list(members(0b1010))
    [1, 3]
    """
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def union(sets: Iterable[int]) -> int:
    together = 0
    for bits in sets:
        together |= bits
    return together


def bits_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


class Memo(dict[int, _T], Generic[_T]):
    """A table that fills itself on demand, and starts afresh when it has `room` entries."""

    def __init__(self, compute: Callable[[int], _T], room: int = 100_000) -> None:
        self._compute, self._room = compute, room

    def __missing__(self, key: int) -> _T:
        if len(self) >= self._room:
            self.clear()
        value = self[key] = self._compute(key)
        return value
