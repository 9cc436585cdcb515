"""The widget's questions. Each gives notices, fuller and fuller, or raises `OutOfTime`."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.known import Join, Subject
from ..core.puzzle import Puzzle
from ..core.view import Blame
from ..core.wording import capitalized, counted, listed
from ..formats.writing import convert
from ..render.grids import technique_title
from ..setting.true_candidates import true_candidates
from ..solving.check import check_entries
from ..solving.conflicts import conflict_in
from ..solving.grade import grade_within
from ..solving.hint import next_step
from ..solving.mistakes import mistakes_in
from ..solving.query import Query
from ..solving.sharing import only_solution
from ..solving.solve import result_of
from .view import Notice

_MOST_OUTLINES = 6


def solvable(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """The verdict comes first, and then its evidence, which can take far longer.

    Someone who is copying a puzzle in means to play it, so digits that are settled wait.
    """
    solutions = Query(puzzle, deadline).solutions(2)
    if len(solutions) == 1:
        verdict, marks = Notice("One solution", tone="good"), solutions[0].items()
        shown = replace(verdict, marks={c: (digit,) for c, digit in marks}, solution=solutions[0])
        yield replace(verdict, offer="Show solution", more=shown)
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
    whole = Notice("Several solutions", (line,), marks=found.digits)
    marks = {cell: found.digits[cell] for cell in found.differences}
    if len(marks) + len(puzzle.givens) == len(found.digits):
        return whole
    return replace(whole, marks=marks, offer="Show the settled cells", more=whole)


def _impossible(puzzle: Puzzle, deadline: Deadline) -> Notice:
    """Many outlines would point at nothing, so a wide conflict is shown step by step."""
    conflict = conflict_in(puzzle, deadline)
    if not conflict.names:
        return Notice("No solution", ("The time ran out before the conflict was found.",), "bad")
    names, blame = conflict.pieces or conflict.names, conflict.blame
    if len(blame.rules) > _MOST_OUTLINES:
        if conflict.argument:
            return Notice("No solution", tone="bad", steps=conflict.argument)
        names, blame = conflict.names, Blame(blame.cells)
    culprits = puzzle.grid.worded(f"These cannot all hold: {listed(names)}.")
    return Notice("No solution", (*map(str, conflict.argument), culprits), "bad", blame)


def check(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """The digits are judged apart from the pencil marks, which a player may leave unfinished."""
    found = check_entries(puzzle.replace(candidates={}), deadline)
    if found.valid is None:
        raise OutOfTime
    if found.valid and found.filled:
        yield _verdict_on_full_grid(puzzle, deadline)
        return
    mistakes = mistakes_in(puzzle if found.valid else found.puzzle, deadline)
    lines, cells = tuple(map(str, mistakes)), [cell for each in mistakes for cell in each.cells]
    if not found.valid:
        blame = replace(found.blame, cells=(*found.blame.cells, *cells))
        yield Notice("Something is wrong", tuple(str(found).splitlines()), "bad", blame)
    elif mistakes:
        yield Notice("The digits are right so far", lines, blame=Blame(tuple(cells)))
    else:
        yield Notice("Right so far", ("The grid can be completed.",), "good")


def _verdict_on_full_grid(puzzle: Puzzle, deadline: Deadline) -> Notice:
    if not (solution := _as_marked(puzzle, deadline)):
        layers = listed(layer.name for layer in puzzle.grid.layers if layer.counts)
        return Notice("The digits are right", (f"What is left to finish: {layers}.",), "good")
    if not puzzle.optimises:
        return Notice("Solved!", ("The grid obeys every rule.",), "good", solution=solution)
    noun = "score" if puzzle.objective and puzzle.objective.sense == "max" else "cost"
    own, sign = puzzle.score(solution), 1 if noun == "cost" else -1
    lines = [f"Its {noun} is {float(own):.10g}.", *map(str, puzzle.breaches(solution))]
    found = result_of(Query(puzzle.with_givens(puzzle.givens), deadline))
    if found.digits and sign * (best := puzzle.score(found.digits)) < sign * own:
        lines.append(f"A {noun} of {float(best):.10g} is possible.")
        return Notice("Valid, but not the best", tuple(lines))
    if found.timed_out:
        return Notice("Valid", (*lines, "The time ran out before a better grid was ruled out."))
    return Notice("Solved!", (*lines, "No grid is better."), "good", solution=solution)


def _as_marked(puzzle: Puzzle, deadline: Deadline) -> Filling | None:
    """The solution, if a player has drawn its layers.

    It is enough to mark one shade, or the walls alone, or the links alone.
    """
    grid, blank = puzzle.grid, dict[Subject, tuple[int, ...]]()
    for layer in grid.layers:
        if layer.counts and layer.lies_on(grid):
            if layer.look == "regions":
                blank |= {Join(*map(layer.at, pair)): (0, 1) for pair in grid.pairs()}
            else:
                given = dict(layer.givens)
                blank |= {layer.at(c): layer.grid.digits for c in grid.cells if c not in given}
    for end in (0, -1):
        known = {subject: (values[end],) for subject, values in blank.items()} | {**puzzle.known}
        if solution := Query(puzzle.replace(known=known, candidates={}), deadline).solution():
            return solution
    return None


def hint(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """Where to look; on request, what to look for; and then the steps."""
    found = next_step(puzzle, deadline)
    if found.mistakes:
        yield from check(puzzle, deadline)
    elif found.steps:
        step = found.steps[-1]
        notice = Notice(technique_title(step), steps=found.steps, applied=puzzle.after(step))
        for told, offer in ((2, "Show the step"), (1, "Tell me more")):
            notice = Notice("Hint", found.nudges[:told], offer=offer, more=notice)
        yield notice
    else:
        yield Notice("No hint", (found.verdict,))


def grade(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    found = grade_within(puzzle, deadline)
    if found.timed_out:
        raise OutOfTime
    if found.step:
        verdict = Notice(f"Grade {found}", tone="good")
        shown = replace(verdict, steps=(found.step,))
        yield replace(verdict, offer="Show the hardest step", more=shown)
    else:
        yield Notice(capitalized(str(found)))


def link(puzzle: Puzzle, deadline: Deadline) -> Iterator[Notice]:
    """A link has no place for a player's notes, except as clues."""
    lines = ["Your digits and marks are left out."] if puzzle.has_marks else []
    solution = only_solution(puzzle, deadline)
    with warnings.catch_warnings(record=True, action="always") as caught:
        address = convert(puzzle.with_givens(puzzle.givens), "sudokupad", solution)
    lines += [f"{each.message}." for each in caught]
    yield Notice("A SudokuPad link", tuple(lines), to_copy=address)
