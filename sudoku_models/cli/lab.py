"""The commands compare, relax and export."""

import json
import warnings
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from ..backends import encoding_of
from ..core.errors import InputError, excerpt
from ..core.progress import Progress, progress
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note, say
from .runner import Batch, Task, answer_each

if TYPE_CHECKING:
    from ..lab import Comparison, Relaxation, Trial

DISAGREEMENT = 4
"""The exit status of a comparison whose runs cannot all be right."""

_SWITCH = {"on": True, "off": False}
_Words = list[str] | None


def _axis(name: str, metavar: str, help: str) -> object:
    return Option(f"--{name}", metavar=f"{metavar},...", help=help, show_default=False)


@command()
def compare(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    backend: Annotated[_Words, _axis("backend", "NAME", "cpsat, mip. Default: both.")] = None,
    encoding: Annotated[_Words, _axis("encoding", "NAME", "Default: all five.")] = None,
    solver: Annotated[_Words, _axis("solver", "NAME", "The MIP solvers. Default: highs.")] = None,
    logic: Annotated[_Words, _axis("logic", "LEVEL", "none (the default), basic, full.")] = None,
    implied: Annotated[_Words, _axis("implied", "on|off", "Default: off if logic is.")] = None,
    symmetry: Annotated[_Words, _axis("symmetry", "on|off", "Default: off if logic is.")] = None,
    seed: Annotated[_Words, _axis("seed", "N", "The solvers' random seeds. Default: 0.")] = None,
    repeats: Annotated[int, Option(metavar="N", help="Do each run N times.")] = 1,
    workers: Annotated[int, Option(metavar="N", help="Every solver's threads.")] = 1,
    time_limit: Annotated[float, Option(metavar="SECONDS", help="The limit for each run.")] = 3,
    first: Annotated[bool, Option("--first", help="Skip the proofs of uniqueness.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write rows as they finish.")] = None,
    resume: Annotated[bool, Option("--resume", help="Keep the rows in the --csv file.")] = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    plot_kind: Annotated[
        str, Option(metavar="KIND", help="cactus, profile, scatter, growth or all.")
    ] = "all",
    as_json: Annotated[bool, Option("--json", help="One JSON object a line, one a run.")] = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Time each back end, encoding and solver on each puzzle, and check that they agree."""
    from .. import lab

    if plot:
        from ..lab import plots

        plots.check(plot_kind, plot)
    with progress("runs") as bar, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the runs disagree")
        comparison = lab.compare(
            Input(source, variant, format).load_all() if format else source,
            variant=variant,
            backends=_words(backend),
            encodings=_words(encoding),
            solvers=_words(solver) or "highs",
            logic=_words(logic) or "none",
            implied=_switches("implied", implied),
            symmetry=_switches("symmetry", symmetry),
            seeds=[_seed(word) for word in _words(seed) or ["0"]],
            repeats=repeats,
            workers=workers,
            time_limit=time_limit,
            first=first,
            csv=csv,
            resume=resume,
            jobs=jobs,
            scheduler=scheduler,
            on_trial=partial(_report, bar, as_json),
        )
    if not as_json:
        say(str(comparison))
    for disagreement in comparison.disagreements:
        note(f"error: the runs disagree on {disagreement}")
    if plot and comparison.trials:
        plots.save(comparison.plot(plot_kind), plot)
    raise typer.Exit(_comparison_status(comparison))


def _report(bar: Progress, as_json: bool, trial: "Trial", total: int) -> None:
    bar.total = total
    bar.advance()
    if as_json:
        say(json.dumps(trial.to_json()))


def _words(given: _Words) -> _Words:
    """An option may be repeated, or list its values with commas."""
    return None if given is None else " ".join(given).lower().replace(",", " ").split()


def _switches(option: str, given: _Words) -> list[bool] | None:
    if (words := _words(given)) is None:
        return None
    if not set(words) <= _SWITCH.keys():
        raise InputError(f"--{option} takes on, off or on,off; got {excerpt(','.join(words))}")
    return [_SWITCH[word] for word in words]


def _seed(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise InputError(
            f"--seed takes whole numbers, such as 0,1,2; got {excerpt(word)}"
        ) from None


def _comparison_status(comparison: "Comparison") -> int:
    """A slow method is a finding. The limit is a failure only where no method answered."""
    if comparison.disagreements:
        return DISAGREEMENT
    if comparison.interrupted:
        return Exit.INTERRUPTED
    if any(trial.error for trial in comparison.trials):
        return Exit.BAD_INPUT
    answered = all(any(it.finished for it in trials) for trials in comparison.puzzles.values())
    return Exit.ANSWERED if answered else Exit.TIME_LIMIT


@command()
def relax(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    encoding: Annotated[
        str, Option(metavar="NAME", help="assignment, big-m or extended.")
    ] = "assignment",
    implied: Annotated[bool, Option("--implied", help="Add implied sums.")] = False,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
) -> None:
    """Solve the LP relaxation, and set what it rules out beside what simple logic does."""
    from .. import lab

    encoding_of("mip", encoding)
    task = Task(
        partial(lab.relax, encoding=encoding, implied=implied),
        _relaxation_page,
        status=lambda relaxed: Exit.TIME_LIMIT if relaxed.timed_out else Exit.ANSWERED,
        verdict=lambda relaxed: relaxed.status,
        error_keys=("integral", "fractions", "ruled_out"),
        time_limit=time_limit,
    )
    answer_each(task, Batch(Input(source, variant, format), as_json))


def _relaxation_page(relaxed: "Relaxation") -> str:
    parts = (relaxed.puzzle.name, relaxed.table(), str(relaxed))
    return "\n".join(part for part in parts if part)


@command()
def export(
    source: o.Input,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .lp, .mps, .pbtxt or .tex file."),
    ] = None,
    to: Annotated[
        str | None, Option(metavar="lp|mps|pbtxt|tex", help="The format, if not FILE's.")
    ] = None,
    variant: o.Variant = None,
    format: o.Format = None,
    backend: Annotated[
        str | None, Option(metavar="cpsat|mip", help="Default: the one that suits the format.")
    ] = None,
    encoding: o.Encoding = None,
    logic: o.Logic = None,
    implied: Annotated[bool, Option("--implied", help="Add implied sums.")] = False,
    symmetry: Annotated[bool, Option("--symmetry", help="Break digit symmetry.")] = False,
) -> None:
    """Write the model for another solver, or as mathematics for slides."""
    from .. import lab

    text = lab.export(
        Input(source, variant, format).load(),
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
