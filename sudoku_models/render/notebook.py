"""What Jupyter shows for each thing."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec

from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..lab import Comparison
from ..logic.step import Position
from ..solving.explanation import Explanation
from ..solving.result import Result
from .drawing import picture_of
from .grids import Look
from .lettering import printable
from .markup import document, plain
from .page import inline_walkthrough, still
from .scene import Picture
from .text import text


def mimebundle(thing: object) -> dict[str, str]:
    """A thing's richest form, and plainer ones for a terminal or a notebook that is not trusted."""
    lines = [printable(line) for line in _plain(thing).splitlines()]
    bundle = {"text/plain": "\n".join(lines)}
    if isinstance(thing, Explanation):
        return {
            "text/plain": thing.verdict,
            "text/html": inline_walkthrough(thing, _image(still(thing))),
        }
    picture = picture_of(thing, Look())
    if picture is None:
        return bundle
    if isinstance(thing, Comparison):
        return bundle | {"text/html": _image(picture) + _table(*thing.table())}
    return bundle | {"image/svg+xml": document(picture)} | _png(picture)


def _table(title: str, rows: list[dict[str, str]], remarks: list[str]) -> str:
    """One too wide for the notebook scrolls sideways, and never wraps."""
    heading = "".join(f"<th>{plain(name)}</th>" for name in (rows[0] if rows else ()))
    cells = ("".join(f"<td>{plain(words)}</td>" for words in row.values()) for row in rows)
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return (
        f'<p>{plain(title)}</p><div style="overflow-x:auto"><table style="white-space:nowrap">'
        f"<thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table></div>"
        f"<p>{'<br>'.join(map(plain, remarks))}</p>"
    )


def _image(picture: Picture) -> str:
    """An HTML image, which survives where a notebook's viewer strips SVG."""
    forms = _png(picture) or {"image/svg+xml": b64encode(document(picture).encode()).decode()}
    [(kind, data)] = forms.items()
    return f'<img alt="{escape(picture.summary)}" src="data:{kind};base64,{data}">'


def _png(picture: Picture) -> dict[str, str]:
    """JupyterLab hides SVG in a notebook that has not been run or trusted, but shows PNG."""
    if not find_spec("matplotlib"):
        return {}
    from .painter import small_png

    return {"image/png": b64encode(small_png(picture)).decode()}


def _plain(thing: object) -> str:
    match thing:
        case Result():
            return f"{thing.status}\n{text(thing)}"
        case Puzzle() | Filling() | Position():
            return text(thing)
        case Picture():
            return f"<Picture: {thing.summary}>"
    return str(thing)
