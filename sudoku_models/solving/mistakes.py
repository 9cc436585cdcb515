"""Finding the entries and pencil marks that leave a position with no solution."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..core.deadline import Deadline
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import Variable
from ..core.puzzle import Clue, Puzzle
from ..core.wording import listed
from ..engine.tally import Within
from .options import Settings
from .oracle import ONE_THREAD, Oracle


@dataclass(frozen=True)
class Mistake:
    """An entry, or a cell's pencil marks, that no solution of the givens agrees with."""

    clue: Clue
    text: str
    """The mistake in a sentence."""
    alone: bool = True
    """False where it is wrong only together with the marks before it."""

    def __str__(self) -> str:
        return self.text


def mistakes_in(
    puzzle: Puzzle, deadline: Deadline, settings: Settings = ONE_THREAD
) -> list[Mistake]:
    """Each of a player's marks that is wrong by itself, or else the first that is one too many.

    There are none if the givens have no solution either. Raises `OutOfTime`.
    """
    marks = [clue for clue in puzzle.clues() if clue.kind != "given"]
    oracle, grid = Oracle(puzzle.with_givens(puzzle.givens), deadline, settings), puzzle.grid
    if not marks or not (solutions := oracle.solutions(2)):
        return []
    if len(solutions) == 1:
        wrong = [mark for mark in marks if not _agrees(mark, solutions)]
        return [Mistake(mark, _against_one(mark, solutions[0])) for mark in wrong]
    wrong, marked = [], held_by(marks)
    for mark in marks:
        if not _agrees(mark, solutions):
            if agreeing := oracle.solution(held_by([mark]), prefer=marked):
                solutions.append(agreeing)
            else:
                wrong.append(mark)
    if wrong:
        return [Mistake(mark, _against_several(mark, grid)) for mark in wrong]
    lengths = range(1, len(marks) + 1)
    fine = bisect_left(lengths, True, key=lambda n: not oracle.solution(held_by(marks[:n])))
    if fine == len(marks):
        return []
    text = _against_several(marks[fine], grid, ", given those before it")
    return [Mistake(marks[fine], text, alone=False)]


def fault(marks: Iterable[object]) -> str:
    """The sentence in which `check` and `solve` name the marks that are wrong by themselves."""
    return f"The givens alone have a solution; the fault is {listed(marks)}."


def held_by(clues: Iterable[Clue]) -> Within:
    """The digits that some clues leave to their cells."""
    held: dict[Variable, Sequence[int]] = {}
    for clue in clues:
        held[clue.cell] = [n for n in held.get(clue.cell, clue.digits) if n in clue.digits]
    return held


def _agrees(mark: Clue, solutions: list[Filling]) -> bool:
    return any(solution[mark.cell] in mark.digits for solution in solutions)


def _against_one(mark: Clue, solution: Filling) -> str:
    grid = solution.grid
    if mark.kind == "entry":
        return grid.worded(f"The {mark} is wrong.")
    digit = grid.symbol(solution[mark.cell])
    return grid.worded(f"The pencil marks of {mark.cell} lack its true digit, {digit}.")


def _against_several(mark: Clue, grid: Grid, proviso: str = "") -> str:
    if not mark.digits:
        return grid.worded(f"The pencil marks leave no digit for {mark.cell}.")
    return grid.worded(f"The givens have several solutions, but none with the {mark}{proviso}.")
