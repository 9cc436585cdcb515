"""The widget's questions. Each gives notices, fuller and fuller, or raises `OutOfTime`."""

import warnings
from collections.abc import Collection, Iterator

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.puzzle import Puzzle
from ..core.wording import capitalized, counted, listed
from ..formats.writing import convert
from ..logic.state import State
from ..render.grids import technique_title
from ..render.layout import written_in
from ..setting.true_candidates import true_candidates
from ..solving.check import check_entries
from ..solving.conflicts import conflict_in
from ..solving.grade import graded
from ..solving.hint import next_step
from ..solving.mistakes import mistakes_in
from ..solving.oracle import Oracle
from ..solving.result import Status
from ..solving.sharing import only_solution
from .view import Notice


def solvable(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """The verdict comes first, and then its evidence, which can take far longer."""
    solutions = Oracle(puzzle, deadline).solutions(2)
    if len(solutions) == 1:
        marks = {cell: (digit,) for cell, digit in solutions[0].items()}
        yield Notice(
            "One solution",
            ("The small digits show it.",),
            "good",
            marks=marks,
            solution=solutions[0],
        )
    elif solutions:
        yield Notice("Several solutions", ("Finding the digits that each cell can hold…",), "busy")
        yield _several(puzzle, deadline)
    else:
        yield Notice("No solution", ("Finding the conflict…",), "busy")
        yield _impossible(puzzle, deadline)


def _several(puzzle: Puzzle, deadline: Deadline) -> Notice:
    found = true_candidates(puzzle, deadline)
    cells = counted(len(found.differences), "cell")
    if found.complete:
        line = f"They differ in {cells}. Each small digit is in some solution."
    else:
        line = "Each small digit is in some solution. The time ran out, so there may be more."
    return Notice("Several solutions", (line,), marks=found.digits)


def _impossible(puzzle: Puzzle, deadline: Deadline) -> Notice:
    conflict = conflict_in(puzzle, deadline)
    if not conflict.names:
        return Notice("No solution", ("The time ran out before the conflict was found.",), "bad")
    culprits = puzzle.grid.worded(
        f"These cannot all hold: {listed(conflict.pieces or conflict.names)}."
    )
    return Notice("No solution", (culprits, *map(str, conflict.argument)), "bad", conflict.blame)


def check(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """The digits are judged apart from the pencil marks, which a player may leave unfinished."""
    found = check_entries(puzzle.replace(candidates={}), deadline)
    if found.valid is None:
        raise OutOfTime
    if not found.valid:
        yield Notice("Something is wrong", tuple(str(found).splitlines()), "bad", found.blame)
    elif found.filled:
        yield Notice("Solved!", ("The grid obeys every rule.",), "good")
    else:
        lines = [mistake.text for mistake in mistakes_in(puzzle, deadline)]
        heading = "The digits are right so far" if lines else "Right so far"
        yield Notice(heading, tuple(lines) or ("The grid can be completed.",), "good")


def hint(puzzle: Puzzle, deadline: Deadline, told: Collection[str]) -> Iterator[Notice]:
    """The step that changes a cell, after those that lead up to it and have not been `told`."""
    found = next_step(puzzle, deadline)
    if found.mistakes:
        yield Notice(found.verdict, found.mistakes, "bad", found.blame)
    elif found.steps:
        *earlier, step = found.steps
        lines = (*(each.text for each in earlier if each.text not in told), step.text)
        yield Notice(technique_title(step), lines, step=step, applied=puzzle.after(step))
    else:
        yield Notice("No hint", (found.verdict,))


def grade(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    found = graded(puzzle, deadline)
    if found.status is Status.TIMEOUT:
        raise OutOfTime
    if found.step:
        lines = ("The hardest step:", found.step.text)
        yield Notice(f"Grade {found}", lines, "good", step=found.step)
    else:
        yield Notice(capitalized(str(found)))


def spec(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    yield Notice("The spec", to_copy=convert(puzzle))


def link(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    solution = only_solution(puzzle, deadline)
    with warnings.catch_warnings(record=True, action="always") as caught:
        address = convert(puzzle, "sudokupad", solution)
    yield Notice("A SudokuPad link", tuple(f"{each.message}." for each in caught), to_copy=address)


def pencil_marks(puzzle: Puzzle) -> dict[Cell, tuple[int, ...]]:
    """The digits that each empty cell does not see."""
    return dict(written_in(State(puzzle.replace(candidates={})).position()).marks)
