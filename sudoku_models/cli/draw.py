"""The command draw."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from .. import render
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..logic.state import State
from ..logic.step import Position, Step
from ..solving.result import Result, Status
from ..solving.solve import solve
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say

_Count = Annotated[int | None, Option(metavar="N", min=1, help="Take only the first N puzzles.")]


@command()
def draw(
    source: o.Input,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .svg, .png or .pdf. Default: print text."),
    ] = None,
    variant: o.Variant = None,
    format: o.Format = None,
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
    puzzles = islice(Input(source, variant, format).load_all(), limit)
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
        raise typer.Exit(_reported(results))
    if graph:
        raise typer.Exit(_draw_graph(first, output, title, time_limit))
    view = _view(first, solution, candidates, step, time_limit)
    if output is None:
        say(render.text(view, coordinates=coordinates))
    else:
        render.draw(view, output, title=title, coordinates=coordinates)
    raise typer.Exit(_reported([view] if isinstance(view, Result) else []))


def _view(
    puzzle: Puzzle, solution: bool, candidates: bool, step: int | None, time_limit: float | None
) -> Puzzle | Result | Position | Step:
    if solution:
        return solve(puzzle, time_limit=time_limit)
    if step is None:
        return _pencil_marks(puzzle, time_limit) if candidates else puzzle
    from ..solving.explain import explain

    explanation = explain(puzzle, time_limit=time_limit)
    if 1 <= step <= len(explanation.steps):
        return explanation.steps[step - 1]
    if step > 0 and explanation.status is Status.TIMEOUT:
        note(explanation.verdict)
        raise typer.Exit(Exit.TIME_LIMIT)
    steps = counted(len(explanation.steps), "step")
    raise InputError(f"there is no step {step}: the explanation has {steps}, counted from 1")


def _pencil_marks(puzzle: Puzzle, time_limit: float | None) -> Position:
    try:
        return State(puzzle, Deadline(time_limit)).position()
    except OutOfTime:
        note("The time limit was reached before the candidates were worked out.")
        raise typer.Exit(Exit.TIME_LIMIT) from None


def _draw_graph(
    puzzle: Puzzle, output: Path | None, title: str | None, time_limit: float | None
) -> Exit:
    from ..solving.explain import explain

    if output is None:
        raise InputError("--graph needs a file to draw in: -o FILE")
    explanation = explain(puzzle, time_limit=time_limit)
    render.draw(render.dependency_graph(explanation, title=title), output)
    if not explanation.solved:
        note(f"warning: {explanation.verdict}")
    return Exit.TIME_LIMIT if explanation.status is Status.TIMEOUT else Exit.ANSWERED


def _reported(results: list[Result]) -> Exit:
    """Warn of each answer that is not the one solution."""
    troubles = {Status.MULTIPLE: "has several solutions", Status.NONE: "has no solution"}
    for number, result in enumerate(results, 1):
        trouble = "reached the time limit" if result.timed_out else troubles.get(result.status)
        if trouble:
            note(f"warning: {f'puzzle {number}' if results[1:] else 'the puzzle'} {trouble}")
    return Exit.TIME_LIMIT if any(result.timed_out for result in results) else Exit.ANSWERED
