"""The commands generate, candidates, review and layout."""

import json
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .. import setting
from ..core.errors import SudokuError
from ..core.files import outputs
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..formats import dump
from ..formats.folders import names_folder
from ..render.text import text
from ..setting.generating import numbers
from ..setting.graph_files import write_graph
from ..setting.grids import chosen_seed
from ..setting.maker import Made, make
from ..setting.recipe import Recipe
from ..setting.saving import Output
from ..setting.symmetries import SYMMETRIES
from ..setting.wishes import TIME_LIMIT, Wishes
from ..solving.batch import run_batch
from ..solving.grade import LEVELS
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say, worst
from .runner import Batch, Question, answer_each, exit_status

_NO_PUZZLE = {"status": "error", "givens": None, "spec": None}


@dataclass
class _WishOptions:
    size: Annotated[int | None, Option(metavar="N", help="The side of the grid.")] = None
    level: Annotated[str | None, Option(metavar="L", help=f"{', '.join(LEVELS)}.")] = None
    symmetry: Annotated[
        str, Option(metavar="NAME", help=f"Of the givens: {', '.join(SYMMETRIES)}.")
    ] = "none"
    minimal: Annotated[
        bool | None,
        Option(
            "--minimal/--no-minimal",
            help="Insist that every given is needed, or leave some spare. "
            "Default: as few as the level and the symmetry allow.",
        ),
    ] = None
    keep_layout: Annotated[
        bool, Option("--keep-layout", help="Keep the variant's regions and cages.")
    ] = False
    total: Annotated[int | None, Option(metavar="N", help="The sum of a Clueless region.")] = None
    distinct: Annotated[
        bool | None,
        Option("--distinct/--repeats", help="Whether a Clueless region's digits differ."),
    ] = None
    clues: Annotated[
        str | None,
        Option(metavar="TYPES", help="Lay new lines, dots, cages or outside clues: arrow,kropki."),
    ] = None
    holes: Annotated[
        int | None,
        Option(metavar="N", help="Empty N cells of a full grid. It may have several solutions."),
    ] = None
    planted: Annotated[
        bool,
        Option("--planted", help="Cut a layout or clues from a full grid, which others may fit."),
    ] = False
    time_limit: o.TimeLimit = TIME_LIMIT


@command()
def generate(
    *,
    source: Annotated[
        str, Argument(metavar="VARIANT", help="A variant's name, or a puzzle that has its rules.")
    ] = "classic",
    format: o.Format = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    count: Annotated[int, Option(metavar="N", help="How many puzzles.")] = 1,
    start: Annotated[int, Option(metavar="N", help="Begin at the seed's Nth puzzle.")] = 1,
    wishes: _WishOptions,
    path: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="A FOLDER/ gets a file for each puzzle."),
    ] = None,
    givens_only: Annotated[
        bool, Option("--givens-only", help="A line of givens a puzzle, to read with --variant.")
    ] = False,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Make new puzzles of a variant, each with exactly one solution."""
    wanted, chosen = numbers(start, count), chosen_seed(seed)
    with outputs(None if not path or names_folder(path) else path):
        recipe = Recipe(Input(source, format=format).load(), Wishes(**vars(wishes)))
    output = Output(path, recipe, count, givens_only=givens_only)
    if seed is None:
        note(f"seed {chosen}")
    for message in recipe.notes:
        note(message)
    status, number, work = Exit.ANSWERED, start, partial(make, recipe, chosen)
    try:
        with closing(run_batch(work, wanted, jobs=jobs, scheduler=scheduler)) as outcomes:
            for made in outcomes:
                place = f"puzzle {number}: " if count > 1 else ""
                status = worst(status, _deliver(made, place, output, as_json))
                number += 1
                if status is Exit.INTERRUPTED:
                    raise KeyboardInterrupt
    except KeyboardInterrupt:
        rest = f"; carry on with --seed {chosen} --start {number} --count {wanted.stop - number}"
        rest += " and another output file" if path and not names_folder(path) else ""
        note(f"interrupted{rest}" if start < number < wanted.stop else "interrupted")
        status = Exit.INTERRUPTED
    finally:
        if written := output.save():
            note(f"wrote {counted(written, 'puzzle')} to {path}")
    raise typer.Exit(status)


def _deliver(made: Made | SudokuError, place: str, output: Output, as_json: bool) -> Exit:
    if isinstance(made, SudokuError):
        note(f"error: {place}{made}")
        if as_json:
            say(json.dumps(_NO_PUZZLE | {"error": str(made)}))
        return Exit.BAD_INPUT
    if output.path:
        output.add(made)
    if as_json:
        say(json.dumps(made.to_json()))
    elif made.puzzle and not output.path:
        say(str(made.puzzle.givens) if output.form == "givens" else _page(made, made.puzzle))
    if made.notes:
        note(place + "; ".join(made.notes))
    return exit_status(made)


def _page(made: Made, puzzle: Puzzle) -> str:
    """The spec, which other commands can read, under comments for people."""
    heading = f"Seed {made.seed}, puzzle {made.number}" + (f": {made.grade}" if made.grade else "")
    drawing = text(puzzle).splitlines() if 'regions = """' in (spec := dump(puzzle)) else []
    return "".join(f"# {line}\n" for line in (heading, *drawing)) + spec


@command()
def candidates(batch: Batch) -> None:
    """Give each cell's true candidates: the digits that it holds in some solution."""
    answer_each(Question(setting.candidates, verdict=_status, error_keys=("candidates",)), batch)


@command()
def review(batch: Batch, seed: o.Seed = 0) -> None:
    """Say what a draft needs: givens to add, clues that are spare, or clues to drop."""
    answer_each(Question(partial(setting.review, seed=seed), verdict=_status), batch)


def _status(found: setting.Candidates | setting.Review) -> str:
    return found.status.value


@command()
def layout(
    input: Input,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Save the graph: .graphml, or DIMACS .col."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Say whether regions and cages are connected, and describe the constraint graph."""
    if not output:
        answer_each(Question(setting.layout), Batch(input, as_json))
    report = setting.layout(input.load())
    write_graph(report.graph, output)
    say(json.dumps(report.to_json()) if as_json else str(report))
