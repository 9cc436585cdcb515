from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.bits import bits_of, has, members
from sudoku_models.logic.board import digits_by_cell
from sudoku_models.logic.store import DomainStore

PUZZLES = [
    sm.Puzzle(size=4),
    sm.Puzzle(size=6, rules=[{"type": "anti-knight"}, {"type": "non-consecutive"}]),
    sm.Puzzle(size=[2, 3], regions="none", digits=[0, 2, 3]),
    sm.Puzzle(size=12),
]


def positions(puzzle):
    """Stores after random placements and removals, with the candidates that should be open."""
    for seed in range(8):
        random, store = Random(seed), DomainStore(puzzle)
        board = store.board
        alive = board.everything
        while alive and board.counters.empty(store.counts) is None:
            if random.random() < 10 / len(board.cell_masks):
                yield store, alive
            candidate = random.choice(list(members(alive)))
            if random.random() < 0.4:
                store.place(candidate)
                alive &= ~board.excludes[candidate]
            else:
                store.remove(1 << candidate)
            alive ^= 1 << candidate
        yield store, alive


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_packed_counts_agree_with_counting_each_choice(puzzle):
    for store, alive in positions(puzzle):
        board, counters = store.board, store.board.counters
        assert store.alive == alive
        sizes = {
            number: (choice & alive).bit_count()
            for number, choice in enumerate(board.choices)
            if not choice & store.placed
        }
        empty = counters.empty(store.counts)
        assert empty == next((number for number, size in sizes.items() if not size), None)
        if empty is not None:
            continue
        for most in (1, 2, 3):
            bits = list(members(counters.at_most(store.counts, most)))
            assert set(map(counters.choice_of, bits)) == {n for n in sizes if sizes[n] <= most}
            assert all(has(board.choices[counters.choice_of(b)], counters.owner[b]) for b in bits)


@pytest.mark.parametrize("puzzle", PUZZLES[:3])
def test_each_view_of_a_position_shows_the_same_candidates(puzzle):
    for store, alive in positions(puzzle):
        board, counters, counts = store.board, store.board.counters, store.counts
        by_cell = digits_by_cell(board.grid, store.left)
        assert by_cell == store.domains()
        assert board.bits((cell, d) for cell in by_cell for d in by_cell[cell]) == store.left
        for number, house in enumerate(board.houses):
            for rank, places in enumerate(counters.places_by_rank(counts, number)):
                spots = [board.number_at(cell, rank) for cell in house.cells]
                assert places == bits_of(n for n, spot in enumerate(spots) if has(alive, spot))
                assert places == counters.places(counts, number, rank)
