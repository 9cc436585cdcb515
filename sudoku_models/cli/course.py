"""The command course."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.errors import InputError
from ..core.wording import counted, listed
from .app import command
from .output import note, say

_NEEDED = ("jupyterlab", "matplotlib", "anywidget")


@command()
def course(
    folder: Annotated[str, Argument(metavar="DIR", help="It is made if need be.")],
    solutions: Annotated[bool, Option("--solutions", help="Copy the worked answers too.")] = False,
    install_from: Annotated[
        str | None,
        Option(
            metavar="URL",
            help="The wheel or git URL that a lesson installs the toolkit from, where it is "
            "missing. Default: where this one came from.",
        ),
    ] = None,
) -> None:
    """Copy the course's notebooks to a folder. No file that is already there is replaced."""
    from ..course.handout import hand_out, install_url

    if not folder.strip():
        raise InputError("name a folder to copy the course to, or . for this one")
    place, url = Path(folder), install_url(install_from)
    handout = hand_out(place, url, solutions=solutions)
    say(f"Copied {counted(len(handout.copied), 'file')} to {place}.")
    if handout.same:
        say(f"Already there: {counted(len(handout.same), 'file')}.")
    for path in handout.kept:
        say(f"Kept your own {path}. For a fresh copy, rename it and run this again.")
    say("Open the folder in JupyterLab, and start with index.ipynb.")
    if url and not url.startswith("file:"):
        say(f"Where the toolkit is missing, a lesson installs it from {url}")
    else:
        say("For students on other machines, as on Colab, give --install-from a wheel or git URL.")
    if missing := [name for name in _NEEDED if not find_spec(name)]:
        note(f"warning: the lessons need {listed(missing)}; install sudoku-models[course]")
