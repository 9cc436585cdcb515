"""Cutting a full grid into connected pieces that all have one sum."""

from collections.abc import Iterator, Sequence
from random import Random

from ..core.deadline import Deadline
from ..logic.bits import members
from .shapes import Shapes

_MOST_STEPS = 100_000  # large totals have too many pieces to list, so each cell gets a share


def pieces(
    shapes: Shapes, held: Sequence[int], area: int, total: int, largest: int, distinct: bool
) -> list[int]:
    """The connected sets of at most `largest` cells of `area` whose digits add up to `total`.

    Each is grown once, from its first cell, as in Redelmeier's count of polyominoes.
    """
    found: list[int] = []
    beside, least, most, steps = shapes.beside, min(held), max(held), 0

    def grow(piece: int, untried: int, unseen: int, rest: int, used: int, room: int) -> None:
        nonlocal steps
        while untried and steps:
            steps -= 1
            bit = untried & -untried
            untried ^= bit
            cell = bit.bit_length() - 1
            digit = held[cell]
            if digit > rest or (distinct and used >> digit & 1):
                continue
            if digit == rest:
                found.append(piece | bit)
            if room > 1 and least <= rest - digit <= (room - 1) * most:
                new = beside[cell] & unseen
                grow(
                    piece | bit,
                    untried | new,
                    unseen ^ new,
                    rest - digit,
                    used | 1 << digit,
                    room - 1,
                )

    for first in members(area):
        steps = _MOST_STEPS // area.bit_count()
        grow(0, 1 << first, area >> first + 1 << first + 1, total, 0, largest)
    return found


def tilings(
    options: list[int], area: int, random: Random, budget: int, deadline: Deadline
) -> Iterator[list[int]]:
    """Ways to cover `area` exactly with some of the options, as many as `budget` nodes reach."""
    options = random.sample(options, len(options))
    through = dict.fromkeys(members(area), 0)
    for number, piece in enumerate(options):
        for cell in members(piece):
            through[cell] |= 1 << number
    stack: list[tuple[list[int], int, int]] = [([], area, (1 << len(options)) - 1)]
    for _ in range(budget):
        if not stack:
            return
        deadline.check()
        laid, bare, usable = stack.pop()
        if not bare:
            yield laid
            continue
        fewest = min([through[cell] & usable for cell in members(bare)], key=int.bit_count)
        if fewest:
            number = fewest.bit_length() - 1
            stack.append((laid, bare, usable ^ 1 << number))
            for cell in members(options[number]):
                usable &= ~through[cell]
            stack.append(([*laid, options[number]], bare ^ options[number], usable))
