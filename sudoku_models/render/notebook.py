"""What Jupyter shows for each thing."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec

from ..core.view import View
from ..solving.explanation import Explanation
from .drawing import picture_of
from .grids import DrawOptions
from .layout import view_of
from .markup import document, plain
from .page import inline_walkthrough, still
from .scene import Picture
from .text import page

_NARROW = 640


def mimebundle(thing: object) -> dict[str, str]:
    """A thing's richest form, and plainer ones for a terminal or a notebook that is not trusted."""
    if isinstance(thing, Explanation):
        html = inline_walkthrough(thing, _image(still(thing)))
        return {"text/plain": thing.verdict, "text/html": html}
    view, picture = view_of(thing), picture_of(thing, DrawOptions())
    bundle = {"text/plain": page(thing)}
    if view.rows:
        return bundle | {"text/html": (_image(picture) if picture else "") + _table(view)}
    if picture is None:
        return bundle
    if picture.width > _NARROW:  # JupyterLab cuts a wide SVG off, but shrinks an image in HTML
        bundle["text/html"] = _image(picture, as_png=False)
    return bundle | {"image/svg+xml": document(picture)} | _png(picture)


def _table(view: View) -> str:
    """One too wide for the notebook scrolls sideways, and never wraps."""
    from pandas import DataFrame

    table = DataFrame(view.rows).to_html(index=False, border=0)
    notes = "<br>".join(map(plain, view.notes))
    return f'<div style="overflow-x:auto;white-space:nowrap">{table}</div><p>{notes}</p>'


def _image(picture: Picture, as_png: bool = True) -> str:
    """An HTML image, which survives where a notebook's viewer strips SVG."""
    forms = {"image/svg+xml": b64encode(document(picture).encode()).decode()}
    [(kind, data)] = ((as_png and _png(picture)) or forms).items()
    return f'<img alt="{escape(picture.summary)}" src="data:{kind};base64,{data}">'


def _png(picture: Picture) -> dict[str, str]:
    """JupyterLab hides SVG in a notebook that has not been run or trusted, but shows PNG."""
    if not find_spec("matplotlib"):
        return {}
    from .painter import small_png

    return {"image/png": b64encode(small_png(picture)).decode()}
