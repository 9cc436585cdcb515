"""Finding the entries and pencil marks that leave a position with no solution."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..core.cells import Cell
from ..core.deadline import Deadline
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.known import Join, known_rules
from ..core.primitives import Variable
from ..core.puzzle import Clue, Puzzle
from ..core.wording import listed
from ..engine import Assumptions
from .options import ONE_THREAD, Settings
from .query import Query


@dataclass(frozen=True)
class Mistake:
    """An entry, pencil marks or a layer's mark that no solution of the givens agrees with."""

    name: str
    cells: tuple[Cell, ...]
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
    query = Query(puzzle.with_givens(puzzle.givens), deadline, settings)
    if not puzzle.has_marks or not (solutions := query.solutions(2)):
        return []
    in_layers = list(_wrongly_known(puzzle, query, solutions))
    if found := [*_in_cells(puzzle, query, solutions), *in_layers]:
        return found
    if puzzle.known and not Query(puzzle, deadline, settings).solution():
        text = "The givens have several solutions, but none with all of these marks."
        return [Mistake("the marks", (), text, alone=False)]
    return []


def _wrongly_known(puzzle: Puzzle, query: Query, solutions: list[Filling]) -> Iterator[Mistake]:
    for (subject, values), rule in zip(
        puzzle.known.items(), known_rules(puzzle.known), strict=True
    ):
        if not isinstance(subject, str) and any(map(rule.holds, solutions)):
            continue
        marked = query.puzzle.replace(known={subject: values})
        if not Query(marked, query.deadline, query.settings).solution():
            places = subject if isinstance(subject, Join) else [subject]
            cells = tuple(Cell(it.row, it.column) for it in places if not isinstance(it, str))
            yield Mistake(rule.title, cells, f"The {rule.title} is wrong.")


def _in_cells(puzzle: Puzzle, query: Query, solutions: list[Filling]) -> list[Mistake]:
    marks = [clue for clue in puzzle.clues() if clue.kind != "given"]
    grid = puzzle.grid
    if len(solutions) == 1:
        wrong = [mark for mark in marks if not _agrees(mark, solutions)]
        return [_mistake(mark, _against_one(mark, grid)) for mark in wrong]
    wrong, marked = [], held_by(marks)
    for mark in marks:
        if not _agrees(mark, solutions):
            if agreeing := query.solution(held_by([mark]), prefer=marked):
                solutions.append(agreeing)
            else:
                wrong.append(mark)
    if wrong:
        return [_mistake(mark, _against_several(mark, grid)) for mark in wrong]
    lengths = range(1, len(marks) + 1)
    fine = bisect_left(lengths, True, key=lambda n: not query.solution(held_by(marks[:n])))
    if fine == len(marks):
        return []
    text = _against_several(marks[fine], grid, ", given those before it")
    return [_mistake(marks[fine], text, alone=False)]


def fault(marks: Iterable[object]) -> str:
    """The sentence in which `check` and `solve` name the marks that are wrong by themselves."""
    return f"The givens alone have a solution; the fault is {listed(marks)}."


def held_by(clues: Iterable[Clue]) -> Assumptions:
    """The digits that some clues leave to their cells."""
    held: dict[Variable, Sequence[int]] = {}
    for clue in clues:
        held[clue.cell] = [n for n in held.get(clue.cell, clue.digits) if n in clue.digits]
    return held


def _agrees(mark: Clue, solutions: list[Filling]) -> bool:
    return any(solution[mark.cell] in mark.digits for solution in solutions)


def _mistake(mark: Clue, text: str, alone: bool = True) -> Mistake:
    return Mistake(str(mark), (mark.cell,), text, alone)


def _against_one(mark: Clue, grid: Grid) -> str:
    if mark.kind == "entry":
        return grid.worded(f"The {mark} is wrong.")
    return grid.worded(f"The pencil marks of {mark.cell} lack its true digit.")


def _against_several(mark: Clue, grid: Grid, proviso: str = "") -> str:
    if not mark.digits:
        return grid.worded(f"The pencil marks leave no digit for {mark.cell}.")
    return grid.worded(f"The givens have several solutions, but none with the {mark}{proviso}.")
