"""The commands explain, hint and grade."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import sudoku_models as sm

from ..core.cells import Cell, as_cell
from ..core.files import write_whole
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..logic.registry import ladder
from ..logic.step import Position
from ..render.text import text
from ..solving.explain import checked_length
from ..solving.explanation import Explanation
from ..solving.hint import Hint
from .app import command
from .inputs import digits_in
from .output import say
from .runner import Batch, Question, answer_each


@dataclass(frozen=True)
class Repertoire:
    """What the steps may use."""

    techniques: Annotated[
        str | None,
        Option(metavar="A,B", help="Use only these. The command `techniques` lists them."),
    ] = None
    chain_length: Annotated[int | None, Option(metavar="N", help="The most links in a chain.")] = (
        None
    )

    def __post_init__(self) -> None:
        """A bad option is refused once, rather than once a puzzle."""
        ladder(self.techniques)
        checked_length(self.chain_length)


@command()
def explain(
    batch: Batch,
    repertoire: Repertoire,
    why: Annotated[
        str | None, Option(metavar="CELL", help="Only the steps that matter to this cell.")
    ] = None,
    prune: Annotated[bool, Option("--prune", help="Drop steps that lead nowhere.")] = False,
    longest: Annotated[
        bool, Option("--longest", help="Show only the longest chain of reasoning.")
    ] = False,
    verify: Annotated[bool, Option("--verify", help="Have CP-SAT confirm each step.")] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a page that walks through the steps.")
    ] = None,
    details: Annotated[
        bool, Option("--details", help="List every single, with how it is spotted.")
    ] = False,
) -> None:
    """Solve each puzzle step by step, as a person would."""
    work = partial(sm.explain, verify=verify, **vars(repertoire))
    question = Question(
        partial(_explain, work, None if why is None else as_cell(why), prune, html),
        partial(_explanation_page, longest=longest, details=details, whole=why is None),
        verdict=lambda explanation: "solved" if explanation.solved else explanation.status.value,
        error_keys=("solved", "steps"),
        one_puzzle_for="--html" if html else None,
    )
    answer_each(question, batch)


@command()
def hint(
    batch: Batch,
    repertoire: Repertoire,
    entries: Annotated[
        str | None, Option(metavar="GRID", help="The player's digits so far: text or a file.")
    ] = None,
    nudge: Annotated[
        int | None,
        Option(metavar="1|2", min=1, max=2, help="Say only where to look; 2 adds what for."),
    ] = None,
    every: Annotated[bool, Option("--all", help="Every step that can be made now.")] = False,
    digit: Annotated[
        bool, Option("--digit", help="Go on to the next digit, even with pencil marks.")
    ] = False,
) -> None:
    """Show the way to the next digit of a position, or point out its mistakes."""
    work = partial(sm.hint, nudge=nudge, all=every, digit=digit, **vars(repertoire))
    answer_each(Question(partial(_hint, work, entries), error_keys=("steps",)), batch)


@command()
def grade(batch: Batch) -> None:
    """Rate each puzzle on Sudoku Explainer's scale, and name its hardest step."""
    question = Question(
        sm.grade,
        line=str,
        verdict=lambda found: found.level or "ungraded",
        error_keys=("rating", "level", "hardest"),
    )
    answer_each(question, batch)


@command("techniques")
def list_techniques() -> None:
    """List the techniques that explain and hint know, easiest first."""
    for each in ladder():
        others = ", ".join(alias for alias in each.aliases if alias != each.name)
        say(f"{each.rating:4.1f}  {each.name:32}{others}".rstrip())


def _hint(
    work: Callable[..., Hint], entries: str | None, puzzle: Puzzle, time_limit: float | None = None
) -> Hint:
    digits = None if entries is None else digits_in(entries, puzzle, "--entries")
    return work(puzzle, entries=digits, time_limit=time_limit)


def _explain(
    work: Callable[..., Explanation],
    cell: Cell | None,
    prune: bool,
    html: Path | None,
    puzzle: Puzzle,
    time_limit: float | None = None,
) -> Explanation:
    explanation = work(puzzle, time_limit=time_limit)
    if cell and (cell in explanation.position.digits or not explanation.timed_out):
        explanation = explanation.why(cell)
    elif prune:
        explanation = explanation.pruned()
    if html:
        from ..render import walkthrough

        write_whole(html, walkthrough(explanation))
    return explanation


def _explanation_page(
    explanation: Explanation, *, longest: bool, details: bool, whole: bool
) -> str:
    lines = [explanation.puzzle.name, text(explanation.puzzle, coordinates=True)]
    if longest:
        for number in explanation.longest_chain():
            step = explanation.steps[number]
            lines += [f"{number + 1}. {step.technique}: {step}", *step.outline()]
    else:
        lines += explanation.lines(details=details, techniques=True)
    lines += [_grid(explanation.position) if whole else "", explanation.verdict]
    if explanation.verified:
        lines.append("CP-SAT confirmed every step.")
    elif explanation.verified is not None:
        lines.append("The time ran out before CP-SAT could confirm every step.")
    return "\n".join(filter(None, lines))


def _grid(position: Position) -> str:
    """The digits if the grid is full, or else the candidates left."""
    if position.bits != position.placed:
        return text(position, coordinates=True)
    grid = position.puzzle.grid
    grids = [text(position.puzzle.with_givens(Filling(grid, position.digits)), coordinates=True)]
    for name, decided in position.layers.items():
        grids += [f"{name}:", text(Filling(grid.layer(name).grid, decided))]
    return "\n".join(grids)
