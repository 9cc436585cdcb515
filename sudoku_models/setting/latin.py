"""Random Latin squares."""

from random import Random

from ..core.deadline import Deadline
from ..core.filling import Filling
from ..core.puzzle import Puzzle

_SQUARES_A_CELL = 2  # about `side` moves lead from one square to the next


def is_latin_square(puzzle: Puzzle) -> bool:
    grid, side = puzzle.grid, len(puzzle.grid.digits)
    square = grid.lines and grid.rows == grid.columns == side and len(grid.cells) == side * side
    return (
        square
        and not grid.layers
        and len(puzzle.named_rules) == 2 * side
        and not any(puzzle.clues())
    )


def latin_square(puzzle: Puzzle, random: Random, deadline: Deadline) -> Filling:
    """A nearly uniform draw, by Jacobson and Matthews's walk. A search would favour some squares.

    The square is a cube with one 1 on each line. A move adds and takes away 1 at the corners of a
    box, which may leave one -1, whose lines have two 1s each. The next move starts from there.
    """
    grid, side = puzzle.grid, puzzle.grid.rows
    every = range(side)
    ranks = [[[(row + column) % side] for column in every] for row in every]
    rows = [[[(rank - column) % side] for rank in every] for column in every]
    columns = [[[(rank - row) % side] for rank in every] for row in every]
    negative: tuple[int, int, int] | None = None

    def change(row: int, column: int, rank: int, by: int) -> None:
        nonlocal negative
        lines = (ranks[row][column], rank), (rows[column][rank], row), (columns[row][rank], column)
        if by > 0 and negative == (row, column, rank):
            negative = None
        elif by > 0:
            for line, place in lines:
                line.append(place)
        elif rank in ranks[row][column]:
            for line, place in lines:
                line.remove(place)
        else:
            negative = row, column, rank

    squares = 0
    while squares < _SQUARES_A_CELL * side * side:
        deadline.check()
        row, column, rank = negative or random.choices(every, k=3)
        if rank not in ranks[row][column]:
            far_row, far_column = (
                random.choice(rows[column][rank]),
                random.choice(columns[row][rank]),
            )
            far_rank = random.choice(ranks[row][column])
            for r, c, gained, lost in (
                (row, column, rank, far_rank),
                (row, far_column, far_rank, rank),
                (far_row, column, far_rank, rank),
                (far_row, far_column, rank, far_rank),
            ):
                change(r, c, gained, +1)
                change(r, c, lost, -1)
        squares += negative is None
    return Filling(grid, {c: grid.digits[ranks[c.row - 1][c.column - 1][0]] for c in grid.cells})
