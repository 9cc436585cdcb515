"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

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
Json = Annotated[bool, Option("--json", help="One JSON object a line, one a puzzle.")]
TimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="SECONDS", help="The limit for each puzzle.")
]
Backend = Annotated[str, Option("--backend", metavar="cpsat|mip", help="The kind of solver.")]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="boolean or integer for cpsat; assignment, big-m or extended for mip.",
    ),
]
Solver = Annotated[
    str | None, Option("--solver", metavar="NAME", help="The MIP solver: highs, scip, cbc, ...")
]
Logic = Annotated[
    str, Option("--logic", metavar="none|basic|full", help="The strategies to run first.")
]
Implied = Annotated[
    bool | None,
    Option("--implied/--no-implied", help="Add implied sums. On unless --logic is none."),
]
Symmetry = Annotated[
    bool | None,
    Option("--symmetry/--no-symmetry", help="Break digit symmetry. On unless --logic is none."),
]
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
