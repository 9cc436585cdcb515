"""Shapes as PNG and vector PDF, through matplotlib."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Literal

from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path as Outline
from matplotlib.text import Text as Lettering
from matplotlib.transforms import Affine2D, Transform
from matplotlib.typing import ColorType
from PIL import Image

from .scene import BASELINE, FONTS, PAPER, Box, Group, Item, Path, Pen, Picture, Text

_PIXELS_AN_INCH = 96
_POINTS_A_PIXEL = 72 / _PIXELS_AN_INCH
_FEW_COLOURS = 48
_LONGEST_SIDE = 8000
_CODES = {"M": Outline.MOVETO, "L": Outline.LINETO, "C": Outline.CURVE4, "Z": Outline.CLOSEPOLY}
_ALIGNMENTS: dict[str, Literal["left", "center", "right"]] = {
    "start": "left",
    "middle": "center",
    "end": "right",
}
# matplotlib ships DejaVu Sans. The others add Chinese, Japanese and Korean where installed.
_SPARE_FONTS = ("DejaVu Sans", "Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei")


def png(picture: Picture, sharpness: float = 2) -> bytes:
    """The picture at `sharpness` times its size on screen."""
    sharpness = min(sharpness, _LONGEST_SIDE / max(picture.width, picture.height))
    data = BytesIO()
    with _painting():
        _figure(picture).savefig(data, format="png", dpi=sharpness * _PIXELS_AN_INCH)
    return data.getvalue()


def small_png(picture: Picture) -> bytes:
    """The picture at its size on screen and in few colours, to be kept in a notebook."""
    data = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the SVG beside it has every character
        whole = Image.open(BytesIO(png(picture, sharpness=1))).convert("RGB")
    whole.quantize(_FEW_COLOURS, Image.Quantize.FASTOCTREE).save(data, "png", optimize=True)
    return data.getvalue()


def pdf(pages: Iterable[Picture], grey: bool = False) -> bytes:
    """One page a picture. With no date in it, the same pictures give the same file."""
    data = BytesIO()
    with _painting(), PdfPages(data, metadata={"CreationDate": None}) as document:
        for page in pages:
            figure = _figure(page)
            if grey:
                _decolour(figure)
            document.savefig(figure)
    return data.getvalue()


def _decolour(figure: Figure) -> None:
    """Turn each colour into the grey that looks as light."""

    def grey(colour: ColorType) -> ColorType:
        red, green, blue, opacity = to_rgba(colour)
        return str(round(0.3 * red + 0.59 * green + 0.11 * blue, 2)), opacity

    for artist in figure.artists:
        if isinstance(artist, Lettering):
            artist.set_color(grey(artist.get_color()))
        elif isinstance(artist, PathPatch):
            artist.set(
                facecolor=grey(artist.get_facecolor()), edgecolor=grey(artist.get_edgecolor())
            )


@contextmanager
def _painting() -> Iterator[None]:
    """Set aside the user's matplotlib style, and warn once of characters that no font has."""
    settings = style.context(["default", {"pdf.fonttype": 42}])
    with settings, warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing")
        yield
    if any(str(warning.message).startswith("Glyph") for warning in caught):
        message = (
            "some characters are in none of the fonts found, so they show as boxes; SVG has them"
        )
        warnings.warn(message, stacklevel=1)


def _figure(picture: Picture) -> Figure:
    inches = (picture.width / _PIXELS_AN_INCH, picture.height / _PIXELS_AN_INCH)
    figure = Figure(figsize=inches, facecolor=PAPER)
    upright = Affine2D().scale(1 / picture.width, -1 / picture.height).translate(0, 1)
    for depth, artist in enumerate(_artists(picture.items, upright + figure.transFigure, 1)):
        artist.set_zorder(depth)
        figure.add_artist(artist)
    return figure


def _artists(items: Iterable[Item], place: Transform, scale: float) -> Iterator[Artist]:
    for item in items:
        match item:
            case Group(inner, offset, factor):
                moved = Affine2D().scale(factor).translate(*offset) + place
                yield from _artists(inner, moved, scale * factor)
            case Text():
                yield _lettering(item, place, scale)
            case Box():
                yield _patch(_round_box(item), item.pen, place, scale)
            case Path(segments, pen) if segments:
                corners = [(p, _CODES[code]) for code, ps in segments for p in ps or [(0, 0)]]
                points, codes = zip(*corners, strict=True)
                yield _patch(Outline(points, codes), pen, place, scale)


def _round_box(box: Box) -> Outline:
    """matplotlib's rounded box has parabolas for corners, which make no circle."""
    (x, y), width, height, radius, _ = box
    if width == height == 2 * radius:
        return Outline.circle((x, y), radius)
    rounding = BoxStyle.Round(pad=0, rounding_size=radius)
    return rounding(x - width / 2, y - height / 2, width, height, 1)


def _patch(outline: Outline, pen: Pen, place: Transform, scale: float) -> Artist:
    # matplotlib measures dashes in line widths.
    dashes = (0, [length / pen.width for length in pen.dashes]) if pen.dashes else "solid"
    return PathPatch(
        outline,
        facecolor=pen.fill or "none",
        edgecolor=pen.stroke or "none",
        linewidth=pen.width * scale * _POINTS_A_PIXEL,
        linestyle=dashes,
        alpha=None if pen.opacity == 1 else pen.opacity,
        joinstyle="round",
        capstyle="round",
        transform=place,
    )


def _lettering(text: Text, place: Transform, scale: float) -> Artist:
    (x, y), font = text.at, text.font
    return Lettering(
        x,
        y + BASELINE * font.size,
        text.words,
        color=font.colour,
        fontsize=font.size * scale * _POINTS_A_PIXEL,
        fontfamily=_families(),
        fontweight="bold" if font.bold else "normal",
        horizontalalignment=_ALIGNMENTS[font.anchor],
        verticalalignment="baseline",
        parse_math=False,
        transform=place,
    )


@cache
def _families() -> list[str]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [family for family in (*FONTS, *_SPARE_FONTS) if family in installed]
