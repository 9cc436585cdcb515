"""Finding the entries and pencil marks that leave a position with no solution."""

from ..core.cells import SYMBOLS
from ..core.deadline import Deadline
from ..core.puzzle import Clue, Puzzle
from ..core.wording import listed
from .proof import two_solutions


def mistakes_in(puzzle: Puzzle, deadline: Deadline) -> list[str]:
    """What a player did to leave no solution. Nothing, if the givens have none either."""
    grids = two_solutions(puzzle.with_givens(puzzle.givens), deadline)
    marks = [clue for clue in puzzle.clues() if clue.kind != "given"]
    if len(grids) == 1:
        true = grids[0]
        return [
            _blamed(mark, true[mark.cell]) for mark in marks if true[mark.cell] not in mark.digits
        ]
    if not grids:
        return []
    if empty := [mark.cell for mark in marks if not mark.digits]:
        return [f"The pencil marks leave no digit for {listed(empty)}."]
    # With several solutions no mark is wrong in itself: bisect for the first that leaves none.
    fine, fatal = 0, len(marks)
    while fatal - fine > 1:
        middle = (fine + fatal) // 2
        if two_solutions(with_only(puzzle, marks[:middle]), deadline):
            fine = middle
        else:
            fatal = middle
    others = ", given those before it" if fine else ""
    return [f"The givens have several solutions, but none with the {marks[fine]}{others}."]


def _blamed(clue: Clue, digit: int) -> str:
    if clue.kind == "entry":
        return f"The {clue} is wrong."
    return f"The pencil marks of {clue.cell} lack its true digit, {SYMBOLS[digit]}."


def with_only(puzzle: Puzzle, marks: list[Clue]) -> Puzzle:
    """The givens with just these of the player's marks. It shares the lowered rules."""
    return puzzle.replace(
        entries={clue.cell: clue.digits[0] for clue in marks if clue.kind == "entry"},
        candidates={clue.cell: clue.digits for clue in marks if clue.kind == "candidates"},
    )
