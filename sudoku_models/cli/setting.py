"""The commands generate, candidates, review and layout."""

import json
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from typer import Argument, Option

from .. import setting
from ..core.errors import SudokuError
from ..core.progress import progress
from ..core.wording import counted
from ..formats import dump
from ..render.text import text
from ..setting.generating import numbers
from ..setting.graph_files import write_graph
from ..setting.grids import chosen_seed
from ..setting.maker import Made, make
from ..setting.recipe import TIME_LIMIT, Recipe, Wishes
from ..setting.saving import PuzzleFile, fits_a_line, require_shared_layout
from ..setting.symmetries import SYMMETRIES
from ..solving.batch import run_batch
from ..solving.grade import LEVELS
from ..solving.result import Status
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say, worst
from .runner import Batch, Task, answer_each

_SECONDS_BETWEEN_REPORTS = 5
_NO_GRID = (Status.NONE, Status.TIMEOUT)
_NO_PUZZLE = {"status": "error", "givens": None, "spec": None}


@command()
def generate(
    source: Annotated[
        str, Argument(metavar="VARIANT", help="A variant's name, or a puzzle that has its rules.")
    ] = "classic",
    format: o.Format = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    count: Annotated[int, Option(metavar="N", help="How many puzzles.")] = 1,
    start: Annotated[int, Option(metavar="N", help="Begin at the seed's Nth puzzle.")] = 1,
    size: Annotated[int | None, Option(metavar="N", help="The side of the grid.")] = None,
    level: Annotated[str | None, Option(metavar="L", help=f"{', '.join(LEVELS)}.")] = None,
    symmetry: Annotated[
        str, Option(metavar="NAME", help=f"Of the givens: {', '.join(SYMMETRIES)}.")
    ] = "none",
    minimal: Annotated[
        bool | None,
        Option(
            "--minimal/--no-minimal",
            help="Insist that every given is needed, or leave some spare. "
            "Default: as few as the level and the symmetry allow.",
        ),
    ] = None,
    keep_layout: Annotated[
        bool, Option("--keep-layout", help="Keep the variant's regions and cages.")
    ] = False,
    total: Annotated[int | None, Option(metavar="N", help="The sum of a Clueless region.")] = None,
    distinct: Annotated[
        bool | None,
        Option("--distinct/--repeats", help="Whether a Clueless region's digits differ."),
    ] = None,
    clues: Annotated[
        str | None,
        Option(metavar="TYPES", help="Lay new lines, dots, cages or outside clues: arrow,kropki."),
    ] = None,
    holes: Annotated[
        int | None,
        Option(metavar="N", help="Empty N cells of a full grid. It may have several solutions."),
    ] = None,
    planted: Annotated[
        bool,
        Option("--planted", help="Cut a layout or clues from a full grid, which others may fit."),
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the puzzles to a file.")
    ] = None,
    givens_only: Annotated[
        bool, Option("--givens-only", help="A line of givens a puzzle, to read with --variant.")
    ] = False,
    time_limit: o.TimeLimit = TIME_LIMIT,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Make new puzzles of a variant, each with exactly one solution."""
    wanted, level = numbers(start, count), level and level.lower()
    wishes = Wishes(
        size,
        level,
        symmetry.lower(),
        minimal,
        keep_layout,
        total,
        distinct,
        time_limit,
        holes,
        clues,
        planted,
    )
    recipe = Recipe(Input(source, format=format).load(), wishes)
    if givens_only:
        require_shared_layout(recipe)
    file = output and PuzzleFile(output, recipe, count, givens_only=givens_only)
    as_line = givens_only or (count > 1 and fits_a_line(recipe))
    chosen, kept = chosen_seed(seed), list[Made]()
    if seed is None:
        note(f"seed {chosen}")
    for message in recipe.notes:
        note(message)

    def deliver(made: Made) -> None:
        if file and made.puzzle:
            kept.append(made)
        if as_json:
            say(json.dumps(made.to_json()))
        elif made.puzzle and not file:
            say(str(made.puzzle.givens) if as_line else _page(made, recipe))

    try:
        batch = Batch(Input(source), as_json, jobs, scheduler, output)
        status = _make_each(recipe, chosen, wanted, batch, deliver)
    finally:
        if file and kept:
            file.write(kept)
            note(f"wrote {counted(len(kept), 'puzzle')} to {output}")
    raise typer.Exit(status)


def _make_each(
    recipe: Recipe, seed: int, wanted: range, batch: Batch, deliver: Callable[[Made], None]
) -> Exit:
    status, reporter = Exit.ANSWERED, _Reporter()
    work = partial(make, recipe, seed)
    if batch.jobs == 1 and not batch.scheduler:
        work = partial(work, report=reporter)
    outcomes = run_batch(work, wanted, jobs=batch.jobs, scheduler=batch.scheduler)
    number = wanted.start
    try:
        with closing(outcomes), progress("puzzles", len(wanted)) as bar:
            for made in outcomes:
                place = f"puzzle {number}: " if len(wanted) > 1 else ""
                if isinstance(made, SudokuError):
                    note(f"error: {place}{made}")
                    if batch.as_json:
                        say(json.dumps(_NO_PUZZLE | {"error": str(made)}))
                    status = worst(status, Exit.BAD_INPUT)
                else:
                    deliver(made)
                    if made.notes:
                        note(place + "; ".join(made.notes))
                    status = worst(status, Exit.TIME_LIMIT if made.timed_out else Exit.ANSWERED)
                number += 1
                if isinstance(made, Made) and made.interrupted:
                    raise KeyboardInterrupt
                bar.advance()
                reporter(f"{number - wanted.start:,} of {counted(len(wanted), 'puzzle')} done")
    except KeyboardInterrupt:
        rest = f"; carry on with --seed {seed} --start {number} --count {wanted.stop - number}"
        rest += " and another output file" if batch.results else ""
        note(f"interrupted{rest}" if wanted.start < number < wanted.stop else "interrupted")
        return Exit.INTERRUPTED
    return status


class _Reporter:
    """Passes on a long run's progress, now and then."""

    def __init__(self) -> None:
        self._started = self._last = perf_counter()

    def __call__(self, message: str) -> None:
        if (now := perf_counter()) - self._last >= _SECONDS_BETWEEN_REPORTS:
            self._last = now
            note(f"{now - self._started:.0f} s: {message}")


def _page(made: Made, recipe: Recipe) -> str:
    """The spec, which other commands can read, under comments for people."""
    assert made.puzzle
    heading = f"Seed {made.seed}, puzzle {made.number}" + (f": {made.grade}" if made.grade else "")
    drawing = text(made.puzzle).splitlines() if recipe.jigsaw or recipe.sums else []
    return "".join(f"# {line}\n" for line in (heading, *drawing)) + dump(made.puzzle)


@command()
def candidates(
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
    """Give each cell's true candidates: the digits that it holds in some solution."""
    task = Task(
        setting.candidates,
        _candidates_page,
        status=_ending,
        verdict=lambda found: found.status.value,
        error_keys=("candidates",),
        time_limit=time_limit,
    )
    answer_each(
        task, Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    )


@command()
def review(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    time_limit: o.TimeLimit = None,
    seed: o.Seed = 0,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    results: o.ResultsFile = None,
    resume: o.Resume = False,
) -> None:
    """Say what a draft needs: givens to add, clues that are spare, or clues to drop."""
    task = Task(
        partial(setting.review, seed=seed),
        _review_page,
        status=_ending,
        verdict=lambda found: found.status.value,
        time_limit=time_limit,
    )
    answer_each(
        task, Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    )


@command()
def layout(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Save the graph: .graphml, or DIMACS .col."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Say whether regions and cages are connected, and describe the constraint graph."""
    if not output:
        answer_each(Task(setting.layout, str), Batch(Input(source, variant, format), as_json))
    report = setting.layout(Input(source, variant, format).load())
    write_graph(report.graph, output)
    say(json.dumps(report.to_json()) if as_json else str(report))


def _ending(outcome: setting.Candidates | setting.Review) -> Exit:
    if outcome.interrupted:
        return Exit.INTERRUPTED
    return Exit.ANSWERED if outcome.complete else Exit.TIME_LIMIT


def _candidates_page(found: setting.Candidates) -> str:
    return str(found) if found.status in _NO_GRID else f"{text(found.position)}\n{found}"


def _review_page(review: setting.Review) -> str:
    marks = review.candidates
    return (
        f"{text(marks.position, coordinates=True)}\n{review}"
        if marks and marks.complete
        else str(review)
    )
