"""Sets as Python integers: member `n` is bit `n`."""

from collections.abc import Iterable, Iterator


def members(bits: int) -> Iterator[int]:
    """The members of a set, lowest first.

    >>> list(members(0b1010))
    [1, 3]
    """
    while bits:
        bit = bits & -bits
        yield bit.bit_length() - 1
        bits ^= bit


def member_list(bits: int) -> list[int]:
    """`members` all at once, which is twice as fast on a large set: it shrinks from the top."""
    found = []
    while bits:
        found.append(number := bits.bit_length() - 1)
        bits ^= 1 << number
    found.reverse()
    return found


def has(bits: int, number: int) -> bool:
    return bool((bits >> number) & 1)


def lowest(bits: int) -> int:
    """The lowest member of a set that has one."""
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    """The highest member of a set that has one."""
    return bits.bit_length() - 1


def below(number: int) -> int:
    """The set of all the numbers below one."""
    return (1 << number) - 1


def union(sets: Iterable[int]) -> int:
    together = 0
    for bits in sets:
        together |= bits
    return together


def intersection(sets: Iterable[int]) -> int:
    """What some sets share. Of none it is -1, the set of all numbers."""
    common = -1
    for bits in sets:
        common &= bits
    return common


def bits_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits
