"""What Jupyter shows for each thing."""

from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..logic.step import Position
from ..solving.explanation import Explanation
from ..solving.result import Result
from .drawing import picture_of
from .grids import Look
from .lettering import printable
from .markup import document
from .page import inline_walkthrough
from .scene import Picture
from .text import text


def mimebundle(thing: object) -> dict[str, str]:
    """A thing's richest form, and plain text for a terminal or a notebook that is not trusted."""
    bundle = {"text/plain": "\n".join(map(printable, _plain(thing).splitlines()))}
    if isinstance(thing, Explanation):
        return bundle | {"text/plain": thing.verdict, "text/html": inline_walkthrough(thing)}
    if picture := picture_of(thing, Look()):
        return bundle | {"image/svg+xml": document(picture)}
    return bundle


def _plain(thing: object) -> str:
    match thing:
        case Result():
            return f"{thing.status}\n{text(thing)}"
        case Puzzle() | Filling() | Position():
            return text(thing)
        case Picture():
            return f"<Picture: {thing.summary}>"
    return str(thing)
