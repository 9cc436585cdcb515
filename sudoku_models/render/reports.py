"""Pictures of what a hint, a grade or a look at a draft reports."""

from dataclasses import replace

from ..core.wording import counted
from ..setting.drafts import Review
from ..solving.conflicts import Blame
from ..solving.hint import Hint
from . import grids
from .grids import Look
from .scene import Picture


def hint_picture(hint: Hint, look: Look) -> Picture:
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


def review_picture(review: Review, look: Look) -> Picture:
    """The conflict, or else the givens to add or to spare, framed."""
    spare = Blame.on(review.puzzle, review.spare).cells
    look = look.framing(review.puzzle.grid, (*spare, *(review.add or ())))
    if review.candidates and review.candidates.complete:
        return grids.position_picture(review.candidates.position, look, str(review))
    blame = review.conflict.blame if review.conflict else Blame()
    return grids.blame_picture(review.puzzle, blame, str(review), look)
