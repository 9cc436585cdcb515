"""Shapes as SVG. It uses no ids and no style sheet, so pictures on one page cannot clash."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby

from .lettering import printable
from .palette import in_the_dark
from .scene import BASELINE, FONTS, PAPER, XY, Box, Font, Group, Item, Path, Pen, Picture, Text

Style = tuple[tuple[str, str], ...]
"""Presentation attributes with their values."""

_ROOT_STYLE = (
    f'font-family="{",".join(FONTS)},sans-serif" text-anchor="middle" '
    'stroke-linejoin="round" stroke-linecap="round"'
)


def document(picture: Picture) -> str:
    """The picture as a whole SVG element."""
    return _svg_element(picture, elements(picture.items), _attributes)


def themed_document(picture: Picture, body: str | None = None) -> str:
    """The picture, or its frame around another `body`, in the colour scheme of its page."""
    return _svg_element(
        picture, body or elements(picture.items, _style_attribute), _style_attribute
    )


def key_sample(items: Iterable[Item]) -> str:
    """A sign of a key, to stand in a line of HTML."""
    frame = 'width="30" height="22" viewBox="-15 -11 30 22" text-anchor="middle"'
    return f"<svg {frame}>{elements(items, _style_attribute)}</svg>"


def _svg_element(picture: Picture, body: str, dress: Callable[[Style], str]) -> str:
    width, height = _number(picture.width), _number(picture.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" {_ROOT_STYLE} '
        'style="max-width:100%;height:auto">'
        f"<title>{plain(picture.summary)}</title>"
        f'<rect width="{width}" height="{height}" rx="8"{dress((("fill", PAPER),))}/>{body}</svg>'
    )


def plain(words: str) -> str:
    """Users' words as the text of an element."""
    return escape(printable(words), quote=False)


def _attributes(style: Style) -> str:
    return "".join(f' {name}="{value}"' for name, value in style)


def as_css(style: Style) -> str:
    """The style as CSS. A browser that does not know `light-dark` keeps the light colours."""
    declarations = []
    for name, value in style:
        declarations.append(f"{name}:{value}px" if name == "font-size" else f"{name}:{value}")
        if value.startswith("#"):
            declarations.append(f"{name}:light-dark({value},{in_the_dark(value)})")
    return ";".join(declarations)


def _style_attribute(style: Style) -> str:
    return f' style="{as_css(style)}"'


def elements(items: Iterable[Item], dress: Callable[[Style], str] = _attributes) -> str:
    """The shapes in order. Neighbours of one style state it once, in the words of `dress`."""
    parts = []
    for style, run in groupby(items, _style):
        alike, attributes = list(run), dress(style) if style else ""
        if len(alike) == 1 or not style:
            parts += [_element(item, attributes, dress) for item in alike]
        else:
            parts += [f"<g{attributes}>", *(_element(item, "", dress) for item in alike), "</g>"]
    return "".join(parts)


def _element(item: Item, style: str, dress: Callable[[Style], str]) -> str:
    match item:
        case Text((x, y), words, font):
            baseline = round(y + BASELINE * font.size)
            return f'<text x="{_number(x)}" y="{baseline}"{style}>{plain(words)}</text>'
        case Path():
            commands = (letter + " ".join(map(_pair, points)) for letter, points in item.segments)
            return f'<path d="{"".join(commands)}"{style}/>'
        case Box((x, y), width, height, radius, _) if width == height == 2 * radius:
            return f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"{style}/>'
        case Box((x, y), width, height, radius, _):
            corner = f'x="{_number(x - width / 2)}" y="{_number(y - height / 2)}"'
            rounding = f' rx="{_number(radius)}"' if radius else ""
            size = f'width="{_number(width)}" height="{_number(height)}"'
            return f"<rect {corner} {size}{rounding}{style}/>"
        case Group(items, offset, scale):
            scaling = f" scale({scale:.4g})" if scale != 1 else ""
            return (
                f'<g transform="translate({_pair(offset)}){scaling}">{elements(items, dress)}</g>'
            )


def _style(item: Item) -> Style:
    if isinstance(item, Group):
        return ()
    keys = _font_keys(item.font) if isinstance(item, Text) else _pen_keys(item.pen)
    return tuple((name, str(value)) for name, value in keys.items() if value)


def _font_keys(font: Font) -> dict[str, object]:
    return {
        "font-size": _number(font.size),
        "fill": font.colour,
        "font-weight": font.bold and "bold",
        "text-anchor": font.anchor != "middle" and font.anchor,
    }


def _pen_keys(pen: Pen) -> dict[str, object]:
    return {
        "fill": pen.fill or "none",
        "stroke": pen.stroke,
        "stroke-width": pen.stroke and pen.width != 1 and _number(pen.width),
        "stroke-dasharray": " ".join(map(_number, pen.dashes)),
        "opacity": pen.opacity != 1 and f"{pen.opacity:.2g}",
    }


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _pair(point: XY) -> str:
    return f"{_number(point[0])} {_number(point[1])}"
