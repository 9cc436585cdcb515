"""The commands explain, hint and grade."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.cells import Cell, as_cell
from ..core.files import write_whole
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..logic.registry import ladder
from ..logic.step import Position, Step
from ..render.text import text
from ..solving import explain as explaining
from ..solving import grade as grading
from ..solving import hint as hinting
from ..solving.explanation import Explanation
from ..solving.result import Status
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, say
from .runner import Batch, Task, answer_each

Techniques = Annotated[
    str | None,
    Option(metavar="A,B", help="Use only these. The command `techniques` lists them."),
]
ChainLength = Annotated[int | None, Option(metavar="N", help="The most links in a chain.")]


@command()
def explain(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    techniques: Techniques = None,
    chain_length: ChainLength = None,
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
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    results: o.ResultsFile = None,
    resume: o.Resume = False,
) -> None:
    """Solve each puzzle step by step, as a person would."""
    _check(techniques, chain_length)
    work = partial(
        explaining.explain,
        techniques=techniques,
        chain_length=chain_length,
        verify=verify,
    )
    task = Task(
        partial(_explained, work, None if why is None else as_cell(why), prune, html),
        partial(_explanation_page, longest=longest, whole=why is None),
        status=lambda explanation: Exit.TIME_LIMIT if explanation.timed_out else Exit.ANSWERED,
        verdict=lambda explanation: "solved" if explanation.solved else explanation.status.value,
        error_keys=("solved", "steps"),
        time_limit=time_limit,
        one_puzzle_for="--html" if html else None,
    )
    answer_each(
        task, Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    )


@command()
def hint(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    techniques: Techniques = None,
    chain_length: ChainLength = None,
    every: Annotated[bool, Option("--all", help="Every step that can be made now.")] = False,
    digit: Annotated[bool, Option("--digit", help="Every step up to the next digit.")] = False,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
) -> None:
    """Give the simplest next step in a position, or point out its mistakes."""
    _check(techniques, chain_length)
    work = partial(
        hinting.hint,
        techniques=techniques,
        all=every,
        digit=digit,
        chain_length=chain_length,
    )
    task = Task(
        work,
        _hint_page,
        status=lambda found: Exit.TIME_LIMIT if found.timed_out else Exit.ANSWERED,
        error_keys=("steps",),
        time_limit=time_limit,
    )
    answer_each(task, Batch(Input(source, variant, format), as_json, jobs))


@command()
def grade(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    results: o.ResultsFile = None,
    resume: o.Resume = False,
) -> None:
    """Rate each puzzle on Sudoku Explainer's scale, and name its hardest step."""
    task = Task(
        grading.grade,
        _grade_page,
        str,
        lambda found: Exit.TIME_LIMIT if found.status is Status.TIMEOUT else Exit.ANSWERED,
        lambda found: found.level or "ungraded",
        error_keys=("rating", "level", "hardest"),
        time_limit=time_limit,
    )
    answer_each(
        task, Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    )


@command("techniques")
def list_techniques() -> None:
    """List the techniques that explain and hint know, easiest first."""
    for each in ladder():
        others = ", ".join(alias for alias in each.aliases if alias != each.name)
        say(f"{each.rating:4.1f}  {each.name:32}{others}".rstrip())


def _check(techniques: str | None, chain_length: int | None) -> None:
    """Refuse a bad option once, rather than once a puzzle."""
    ladder(techniques)
    explaining.checked_length(chain_length)


def _explained(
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


def _explanation_page(explanation: Explanation, *, longest: bool, whole: bool) -> str:
    steps = explanation.steps
    numbers = explanation.longest_chain() if longest else range(len(steps))
    lines = [explanation.puzzle.name, text(explanation.puzzle, coordinates=True)]
    lines += _numbered(steps, numbers)
    lines += [_grid(explanation.position) if whole else "", explanation.verdict]
    if explanation.verified:
        lines.append("CP-SAT confirmed every step.")
    elif explanation.verified is not None:
        lines.append("The time ran out before CP-SAT could confirm every step.")
    return "\n".join(filter(None, lines))


def _hint_page(found: hinting.Hint) -> str:
    lines = [*found.mistakes, *(_outlined(step, "") for step in found.steps)]
    if found.timed_out or not lines:
        lines += [_grid(found.position), found.verdict]
    return "\n".join(lines)


def _grade_page(found: grading.Grade) -> str:
    if found.step is None:
        return str(found)
    return "\n".join([str(found), f"The hardest step: {found.step}", *found.step.outline()])


def _numbered(steps: tuple[Step, ...], numbers: Iterable[int]) -> list[str]:
    width = len(str(len(steps)))
    return [_outlined(steps[n], f"{n + 1:{width}}. ") for n in numbers]


def _outlined(step: Step, number: str) -> str:
    return "\n".join([f"{number}{step.technique}: {step}", *step.outline(" " * (len(number) + 2))])


def _grid(position: Position) -> str:
    """The digits if the grid is full, or else the candidates left."""
    if position.bits != position.placed:
        return text(position, coordinates=True)
    grid = position.puzzle.grid
    grids = [text(position.puzzle.with_givens(Filling(grid, position.digits)), coordinates=True)]
    for name, decided in position.layers.items():
        grids += [f"{name}:", text(Filling(grid.layer(name).grid, decided))]
    return "\n".join(grids)
