"""Sets as machine words, and arrays of them.

A *domain* is the set of values left to a variable: bit n stands for its n-th smallest value, which
is the value of *rank* n. This is the one file that exists twice. words.pyx says the same in C, so
compiled code has words of 64 bits, and arrays with no `len` and no bounds checks.
"""

from collections.abc import Collection
from functools import lru_cache
from math import inf
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")

Word: TypeAlias = int
"""Once compiled, 64 bits without a sign. A plain `int` has a sign."""
Unbounded: TypeAlias = int
"""A Python integer, even once compiled."""
Words: TypeAlias = list[int]
Ints: TypeAlias = list[int]
Floats: TypeAlias = list[float]
Objects: TypeAlias = list[_T]
"""Once compiled, it counts no references, so its owner must also keep the list."""

# Python's integers have no limit.
MOST_VALUES = LARGEST_SUM = inf

size_of = int.bit_count


def only(rank: int) -> Word:
    return 1 << rank


def below(rank: int) -> Word:
    return (1 << rank) - 1


def is_fixed(domain: Word) -> bool:
    """Whether it has at most one value."""
    return not domain & (domain - 1)


def lowest(word: Word) -> int:
    return (word & -word).bit_length() - 1


def highest(word: Word) -> int:
    return word.bit_length() - 1


@lru_cache(maxsize=4096)
def ranks(word: Word) -> list[int]:
    """Its members, lowest first. Compiled, it can only be the head of a `for` loop.

    >>> ranks(0b1010)
    [1, 3]
    """
    return [rank for rank, bit in enumerate(reversed(f"{word:b}")) if bit == "1"]


def scramble(word: Word) -> int:
    """A hash of 12 bits, by Fibonacci hashing."""
    return ((word * 0x9E37_79B9_7F4A_7C15) >> 52) & 0xFFF


class Arrays:
    """A base for classes that have arrays. Each starts as zeros, and lives as long as its owner."""

    def words(self, size: int) -> Words:
        return [0] * size

    def ints(self, size: int) -> Ints:
        return [0] * size

    def floats(self, size: int) -> Floats:
        return [0.0] * size

    def words_of(self, values: Collection[int]) -> Words:
        return list(values)

    def ints_of(self, values: Collection[int]) -> Ints:
        return list(values)

    def objects_of(self, values: list[_T]) -> Objects[_T]:
        return values
