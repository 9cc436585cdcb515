"""The commands compare, relax and export."""

import json
import warnings
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from ..backends import encoding_of
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say
from .runner import Batch, Question, answer_each

if TYPE_CHECKING:
    from ..lab import Relaxation, Trial

DISAGREEMENT = 4
"""The exit status of a comparison whose runs cannot all be right."""

_EXITS = {
    "disagreement": DISAGREEMENT,
    "interrupted": Exit.INTERRUPTED,
    "error": Exit.BAD_INPUT,
    "timeout": Exit.TIME_LIMIT,
    "agreed": Exit.ANSWERED,
}
_Words = list[str] | None


def _axis(name: str, metavar: str, help: str) -> object:
    return Option(f"--{name}", metavar=f"{metavar},...", help=help, show_default=False)


@dataclass(frozen=True)
class Axes:
    """The options that take several values, under their names in `lab.compare`."""

    backends: Annotated[
        _Words, _axis("backend", "NAME", "Default: cpsat, mip. Also cpmpy, minizinc, search.")
    ] = None
    encodings: Annotated[_Words, _axis("encoding", "NAME", "Default: all of theirs.")] = None
    solvers: Annotated[
        _Words, _axis("solver", "NAME", "Default: highs, pumpkin or gecode, by back end.")
    ] = None
    parameters: Annotated[
        _Words, _axis("parameters", "SET", "default (the solvers' own, and the default), tuned.")
    ] = None
    logic: Annotated[_Words, _axis("logic", "LEVEL", "none (the default), basic, full.")] = None
    implied: Annotated[_Words, _axis("implied", "on|off", "Default: off if logic is.")] = None
    symmetry: Annotated[_Words, _axis("symmetry", "on|off", "Default: off if logic is.")] = None
    connectivity: Annotated[
        _Words, _axis("connectivity", "tree|flow", "For connected cells. Default: the spec's.")
    ] = None
    seeds: Annotated[_Words, _axis("seed", "N", "The solvers' random seeds. Default: 0.")] = None

    def given(self) -> dict[str, Any]:
        """An option may be repeated, or list its values with commas."""
        lists = {name: " ".join(words) for name, words in vars(self).items() if words}
        return {name: text.lower().replace(",", " ").split() for name, text in lists.items()}


@dataclass(frozen=True)
class Runs:
    """The options that `lab.compare` takes as they are."""

    repeats: Annotated[int, Option(metavar="N", help="Do each run N times.")] = 1
    workers: Annotated[int, Option(metavar="N", help="Every solver's threads.")] = 1
    time_limit: Annotated[float, Option(metavar="SECONDS", help="The limit for each run.")] = 3
    cpu_limit: Annotated[bool, Option("--cpu-limit", help="Count the time limit in CPU time.")] = (
        False
    )
    first: Annotated[bool, Option("--first", help="Skip the proofs of uniqueness.")] = False
    log: o.Log = False
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write rows as they finish.")] = None
    resume: Annotated[bool, Option("--resume", help="Keep the rows in the --csv file.")] = False
    jobs: o.Jobs = 1
    scheduler: o.Scheduler = None


@command()
def compare(
    puzzles: Input,
    axes: Axes,
    runs: Runs,
    assignments: o.Set = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Tabulate and plot against a column, as holes.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    plot_kind: Annotated[
        str, Option(metavar="KIND", help="cactus, profile, scatter, growth, all four, or bounds.")
    ] = "all",
    as_json: Annotated[bool, Option("--json", help="One JSON object a line, one a run.")] = False,
) -> None:
    """Time each back end, encoding and solver on each puzzle, and check that they agree."""
    from .. import lab
    from ..lab.comparison import column_named

    column_named(by or "method")  # before the experiment is spent
    x = by if plot_kind in ("all", "growth") else None
    if plot:
        from ..lab import plots

        plots.check(plot_kind, x, plot)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the runs disagree")
        comparison = lab.compare(
            puzzles.source,
            variant=puzzles.variant,
            format=puzzles.format,
            overrides=o.parameters(assignments),
            on_trial=_say_row if as_json else None,
            **axes.given(),
            **vars(runs),
        )
    if not as_json:
        say(comparison.text(by or "method"))
    elif comparison.load_warning:
        note(f"warning: {comparison.load_warning}")
    for disagreement in comparison.disagreements:
        note(f"error: the runs disagree on {disagreement}")
    if plot and comparison.trials:
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # said above
            plots.save(comparison.plot(plot_kind, x=x), plot)
    raise typer.Exit(_EXITS[comparison.status])


def _say_row(trial: "Trial", _total: int) -> None:
    say(json.dumps(trial.to_json()))


@command()
def relax(
    batch: Batch,
    encoding: Annotated[
        str, Option(metavar="NAME", help="assignment, big-m or extended.")
    ] = "assignment",
    implied: Annotated[bool, Option("--implied", help="Add implied sums.")] = False,
) -> None:
    """Solve the LP relaxation, and set what it rules out beside what simple logic does."""
    from .. import lab

    encoding_of("mip", encoding)
    question = Question(
        partial(lab.relax, encoding=encoding, implied=implied),
        _relaxation_page,
        verdict=lambda relaxed: relaxed.status,
        error_keys=("integral", "fractions", "ruled_out"),
    )
    answer_each(question, batch)


def _relaxation_page(relaxed: "Relaxation") -> str:
    parts = (relaxed.puzzle.name, relaxed.table(), str(relaxed))
    return "\n".join(part for part in parts if part)


@command()
def export(
    puzzle: Input,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A file, whose ending is its format."),
    ] = None,
    to: Annotated[
        str | None, Option(metavar="FORMAT", help="lp, mps, pbtxt, mzn, cnf, opb or tex.")
    ] = None,
    backend: Annotated[
        str | None, Option(metavar="NAME", help="Default: the one that suits the format.")
    ] = None,
    encoding: o.Encoding = None,
    logic: o.Logic = None,
    implied: Annotated[bool, Option("--implied", help="Add implied sums.")] = False,
    symmetry: Annotated[bool, Option("--symmetry", help="Break digit symmetry.")] = False,
) -> None:
    """Write the model for another solver, or as mathematics for slides."""
    from .. import lab

    text = lab.export(
        puzzle.load(),
        output,
        format=to,
        backend=backend,
        encoding=encoding,
        logic=logic or "none",
        implied=implied,
        symmetry=symmetry,
    )
    if output is None:
        say(text.removesuffix("\n"))
