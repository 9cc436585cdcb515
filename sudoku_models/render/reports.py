"""Pictures of reports: hints, checks, grades, reviews, and what the lab finds."""

from dataclasses import replace

from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..lab import Comparison, Relaxation
from ..logic.step import Position, Step
from ..setting import Candidates, Repair, Review
from ..solving.check import Check
from ..solving.conflicts import Blame, Conflict
from ..solving.explanation import Explanation
from ..solving.grade import Grade
from ..solving.hint import Hint
from . import grids, models
from .grids import Look
from .scene import Picture


def report_picture(thing: object, look: Look) -> Picture | None:
    match thing:
        case Hint():
            return _hint_picture(thing, look)
        case Grade(step=Step(position=Position() as position) as step):
            title = look.titled(f"Grade {thing}")
            return grids.step_picture(step, position, replace(look, title=title))
        case Candidates():
            return grids.position_picture(thing.position, look, str(thing))
        case Review():
            return _review_picture(thing, look)
        case Repair(puzzle=Puzzle() as puzzle):
            return grids.puzzle_picture(puzzle, look, str(thing))
        case Explanation():
            return grids.position_picture(thing.position, look, thing.verdict)
        case Check() | Conflict():
            return grids.blame_picture(thing.puzzle, thing.blame, str(thing), look)
        case Relaxation():
            return models.relaxation_picture(thing, look)
        case Comparison():
            return models.comparison_picture(thing, look)
    return None


def _hint_picture(hint: Hint, look: Look) -> Picture:
    """The first step that changes a cell, with the words of those that lead up to it."""
    if hint.mistakes:
        return grids.blame_picture(hint.position.puzzle, hint.blame, str(hint), look)
    if not hint.steps:
        return grids.position_picture(hint.position, look, str(hint))
    changing = (n for n, step in enumerate(hint.steps) if step.placements or step.eliminations)
    last = next(changing, 0)
    sentences = [step.text for step in hint.steps[: last + 1]]
    if later := len(hint.steps) - len(sentences):
        sentences.append(f"(And {counted(later, 'more step')}.)")
    step = replace(hint.steps[last], text=" ".join(sentences))
    return grids.step_picture(step, step.position or hint.position, look)


def _review_picture(review: Review, look: Look) -> Picture:
    """The conflict, or else the givens to add or to spare, framed."""
    spare = Blame.on(review.puzzle, review.spare).cells
    look = look.framing(review.puzzle.grid, (*spare, *(review.add or ())))
    if review.candidates and review.candidates.complete:
        return grids.position_picture(review.candidates.position, look, str(review))
    blame = review.conflict.blame if review.conflict else Blame()
    return grids.blame_picture(review.puzzle, blame, str(review), look)
