"""Positions as the lessons keep them, and the plain propagation that answers are compared with."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from typing import Any

from ... import render
from ...core.puzzle import Puzzle
from .models import some_solution

Candidates = dict[Any, set[int]]
House = set[Any]
Removals = set[tuple[Any, int]]

CLASSIC = Puzzle(size=9)
LAYOUTS = [
    CLASSIC,
    Puzzle(size=6, regions="AAABBB\nAACBBB\nACCCDD\nECCDDD\nEEEFFD\nEEFFFF"),
    Puzzle(size=6),
]


def houses_of(puzzle: Puzzle) -> list[House]:
    return [set(cells) for _, cells in puzzle.grid.groups]


def start_of(puzzle: Puzzle) -> Candidates:
    digits, givens = puzzle.grid.digits, puzzle.givens
    return {cell: {givens[cell]} if cell in givens else set(digits) for cell in puzzle.grid.cells}


def stuck(layouts: Sequence[Puzzle], each: int) -> Iterator[tuple[Puzzle, Candidates]]:
    """Some puzzles of each layout, with their candidates after naked singles."""
    for layout in layouts:
        for seed in range(each):
            random, share = Random(seed), 0.36 if layout is CLASSIC else 0.25
            entries = sorted(some_solution(layout, random).items())
            puzzle = layout.with_givens(dict(random.sample(entries, round(share * len(entries)))))
            yield puzzle, narrow(start_of(puzzle), houses_of(puzzle), [by_naked_singles])


def drawn(puzzle: Puzzle, candidates: Candidates, *about: Any) -> object:
    """A position, with a frame round each cell that is named among some values."""
    placed = {cell: min(left) for cell, left in candidates.items() if len(left) == 1}
    marks = {cell: sorted(left) for cell, left in candidates.items() if len(left) > 1}
    named = [
        each[0] if isinstance(each, tuple) and each not in candidates else each for each in about
    ]
    cells = [cell for cell in candidates if cell in named]
    shown = puzzle.replace(entries=placed, candidates=marks)
    return render.draw(shown, highlight=cells, coordinates=True)


def places(candidates: Candidates, house: House) -> dict[int, set[Any]]:
    """The cells of a house that are left for each digit."""
    digits = range(1, len(house) + 1)
    return {digit: {cell for cell in house if digit in candidates[cell]} for digit in digits}


def by_naked_singles(candidates: Candidates, houses: Sequence[House]) -> Removals:
    return {
        (peer, digit)
        for house in houses
        for cell in house
        if len(candidates[cell]) == 1
        for peer in house - {cell}
        for digit in candidates[cell] & candidates[peer]
    }


def by_hidden_singles(candidates: Candidates, houses: Sequence[House]) -> Removals:
    return {
        (cell, other)
        for house in houses
        for digit, cells in places(candidates, house).items()
        if len(cells) == 1
        for cell in cells
        for other in candidates[cell] - {digit}
    }


def locked(candidates: Candidates, a: House, b: House) -> Removals:
    elsewhere = {digit for cell in a - b for digit in candidates[cell]}
    return {(cell, digit) for cell in b - a for digit in candidates[cell] - elsewhere}


def by_locked_candidates(candidates: Candidates, houses: Sequence[House]) -> Removals:
    overlapping = ((a, b) for a, b in permutations(houses, 2) if len(a & b) > 1)
    return {removal for a, b in overlapping for removal in locked(candidates, a, b)}


def narrow(
    candidates: Candidates, houses: Sequence[House], techniques: Sequence[Any]
) -> Candidates:
    """Remove candidates until no technique finds more, or a cell has none."""
    left = {cell: set(digits) for cell, digits in candidates.items()}
    while all(left.values()):
        removals = next(filter(None, (technique(left, houses) for technique in techniques)), ())
        if not removals:
            break
        for cell, digit in removals:
            left[cell].discard(digit)
    return left


def fixed_point(candidates: Candidates, houses: Sequence[House]) -> Candidates | None:
    """The lessons' own: naked singles, or None at a contradiction."""
    left = narrow(candidates, houses, [by_naked_singles])
    return left if all(left.values()) else None
