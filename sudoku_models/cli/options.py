"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.errors import InputError, excerpt

Input = Annotated[
    str,
    Argument(
        metavar="INPUT",
        help="A variant's name, a file, - for standard input, a puzzle line, or a link.",
        show_default=False,
    ),
]
Variant = Annotated[
    str | None,
    Option("--variant", metavar="NAME", help="Put bare givens under this variant's rules."),
]
Format = Annotated[
    str | None,
    Option("--format", metavar="NAME", help="Read INPUT as this format, rather than detect it."),
]
Json = Annotated[bool, Option("--json", help="One JSON object a line, one a puzzle.")]
TimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="SECONDS", help="The limit for each puzzle.")
]
Backend = Annotated[
    str | None,
    Option(
        "--backend",
        metavar="NAME",
        help="cpsat, mip, minizinc, cpmpy or search. Default: the fastest route.",
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="boolean or integer for cpsat; assignment, big-m or extended for mip.",
    ),
]
Solver = Annotated[
    str | None,
    Option(
        "--solver",
        metavar="NAME",
        help="highs, scip, ... for mip; gecode, ... for minizinc; pumpkin, ... for cpmpy.",
    ),
]
Logic = Annotated[
    str | None, Option("--logic", metavar="none|basic|full", help="The strategies to run first.")
]
Implied = Annotated[
    bool | None,
    Option("--implied/--no-implied", help="Add implied sums. On unless --logic is none."),
]
Symmetry = Annotated[
    bool | None,
    Option("--symmetry/--no-symmetry", help="Break digit symmetry. On unless --logic is none."),
]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Pass a parameter to the solver. May be repeated."),
]
Log = Annotated[bool, Option("--log", help="Show the solver's own log.")]
Workers = Annotated[
    int | None, Option("--workers", metavar="N", help="The solver's threads. Default: every core.")
]
Seed = Annotated[int, Option("--seed", metavar="N", help="The random seed.")]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="N", help="Work in N local processes.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
]
ResultsFile = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Write JSON lines to a file, as they come."),
]
Resume = Annotated[bool, Option("--resume", help="Carry on where the -o file stops.")]


def parameters(assignments: list[str] | None) -> dict[str, str] | None:
    """What `--set` gave. The back end turns each value into the type that its solver wants."""
    found = {}
    for assignment in assignments or []:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not (name and equals):
            raise InputError(f"--set takes NAME=VALUE, got {excerpt(assignment)}")
        found[name] = value
    return found or None
