"""The command draw."""

from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from .. import render
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.report import Status
from ..core.wording import counted
from ..logic.state import State
from ..logic.step import Position, Step
from ..solving.result import Result
from ..solving.solve import solve
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say

if TYPE_CHECKING:
    from ..solving.explanation import Explanation

_Count = Annotated[int | None, Option(metavar="N", min=1, help="Take only the first N puzzles.")]


@command()
def draw(
    source: Input,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .svg, .png or .pdf. Default: print text."),
    ] = None,
    solution: Annotated[bool, Option("--solution", help="Draw the puzzle solved.")] = False,
    candidates: Annotated[bool, Option("--candidates", help="Draw its pencil marks.")] = False,
    step: Annotated[
        int | None, Option(metavar="N", help="Draw step N of its explanation, from 1.")
    ] = None,
    graph: Annotated[bool, Option("--graph", help="Draw what each step rests on.")] = False,
    title: Annotated[str | None, Option(metavar="TEXT", help="In place of its name.")] = None,
    coordinates: Annotated[
        bool, Option("--coordinates", help="Number the rows and columns, and letter the regions.")
    ] = False,
    sheet: Annotated[bool, Option("--sheet", help="Make a sheet even of one puzzle.")] = False,
    per_page: Annotated[int, Option(metavar="N", help="Puzzles on a page of a sheet.")] = 4,
    answers: Annotated[bool, Option(help="End a sheet with the answers.")] = True,
    paper: Annotated[str, Option(metavar="a4|letter", help="A sheet's paper.")] = "a4",
    black_and_white: Annotated[
        bool, Option("--black-and-white", help="Make a sheet for a printer with no colour.")
    ] = False,
    limit: _Count = None,
    time_limit: o.TimeLimit = None,
) -> None:
    """Draw a puzzle as SVG, PNG or PDF. Several puzzles make a printable PDF with answers."""
    from ..render.drawing import file_kind

    sheet = sheet or black_and_white
    views = {"--solution": solution, "--candidates": candidates, "--step": step is not None}
    chosen = [
        name for name, wanted in (views | {"--graph": graph, "--sheet": sheet}).items() if wanted
    ]
    if len(chosen) > 1:
        raise InputError(f"{chosen[0]} and {chosen[1]} ask for different pictures; give one")
    kind = None if output is None else file_kind(output)
    puzzles = islice(source.load_all(), limit)
    first, *others = islice(puzzles, 2)
    if others and chosen and not sheet:
        raise InputError(f"{chosen[0]} draws one puzzle; --limit 1 takes the input's first")
    if others or sheet:
        if output is None or kind != ".pdf":
            raise InputError("a sheet of puzzles needs -o FILE.pdf; --limit 1 draws just the first")
        results = render.sheet(
            chain([first], others, puzzles),
            output,
            title=title or "",
            per_page=per_page,
            answers=answers,
            paper=paper,
            black_and_white=black_and_white,
            time_limit=time_limit,
        )
        raise typer.Exit(_warn(results))
    if graph and output is None:
        raise InputError("--graph needs a file to draw in: -o FILE")
    if graph or step is not None:
        from ..solving.explain import explain

        explanation = explain(first, time_limit=time_limit)
    if graph:
        render.draw(render.dependency_graph(explanation, title=title), output)
        if not explanation.solved:
            note(f"warning: {explanation.verdict}")
        raise typer.Exit(Exit.TIME_LIMIT if explanation.timed_out else Exit.ANSWERED)
    view: Puzzle | Result | Position | Step = first
    if solution:
        view = solve(first, time_limit=time_limit)
    elif candidates:
        view = _pencil_marks(first, time_limit)
    elif step is not None:
        view = _step(explanation, step)
    if output is None:
        say(render.text(view, coordinates=coordinates))
    else:
        render.draw(view, output, title=title, coordinates=coordinates)
    raise typer.Exit(_warn([view] if isinstance(view, Result) else []))


def _step(explanation: "Explanation", number: int) -> Step:
    if 1 <= number <= len(explanation.steps):
        return explanation.steps[number - 1]
    if number > 0 and explanation.timed_out:
        note(explanation.verdict)
        raise typer.Exit(Exit.TIME_LIMIT)
    steps = counted(len(explanation.steps), "step")
    raise InputError(f"there is no step {number}: the explanation has {steps}, counted from 1")


def _pencil_marks(puzzle: Puzzle, time_limit: float | None) -> Position:
    try:
        return State(puzzle, Deadline(time_limit)).position()
    except OutOfTime:
        note("The time limit was reached before the candidates were worked out.")
        raise typer.Exit(Exit.TIME_LIMIT) from None


def _warn(results: list[Result]) -> Exit:
    """Warn of each answer that is not the one solution."""
    troubles = {Status.MULTIPLE: "has several solutions", Status.NONE: "has no solution"}
    for number, result in enumerate(results, 1):
        trouble = "reached the time limit" if result.timed_out else troubles.get(result.status)
        if trouble:
            note(f"warning: {f'puzzle {number}' if results[1:] else 'the puzzle'} {trouble}")
    return Exit.TIME_LIMIT if any(result.timed_out for result in results) else Exit.ANSWERED
