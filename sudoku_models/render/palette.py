"""The colours. Digits stay legible on every pale and medium tone."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from typing import NamedTuple

from ..core.marks import Colour
from .scene import INK, PAPER


class Tones(NamedTuple):
    pale: str
    """For areas."""
    medium: str
    """For wide lines and filled shapes."""
    strong: str
    """For thin lines."""


TONES: dict[Colour, Tones] = {
    "ink": Tones("#c9ccd2", INK, INK),
    "paper": Tones(PAPER, PAPER, PAPER),
    "grey": Tones("#e6e8eb", "#cdd0d5", "#8a909a"),
    "red": Tones("#fcdfdc", "#f5a7a0", "#d6453a"),
    "orange": Tones("#ffe7cf", "#fcc488", "#d97407"),
    "yellow": Tones("#fdf5c9", "#f1db6b", "#b39400"),
    "green": Tones("#dff3d9", "#9cdc94", "#35923a"),
    "teal": Tones("#d5f2ef", "#8ad9d0", "#12928a"),
    "blue": Tones("#dcebfc", "#a5cdf7", "#3b86d9"),
    "purple": Tones("#ebe1f9", "#d3b3f2", "#8c54cc"),
    "pink": Tones("#fce2f0", "#f8bddb", "#d4539a"),
}
_TINT_ORDER: tuple[Colour, ...] = ("blue", "yellow", "green", "pink", "purple", "orange", "teal")
TINTS = tuple(TONES[colour] for colour in _TINT_ORDER)

RULING = "#a9afb9"
SOLVED = "#1554b3"
PENCIL = "#39404c"

# These stay the same in a dark theme: a black dot must not turn white.
BLACK, WHITE, SOLID = "#0d0f13", "#fdfdfd", "#3d4452"


@cache
def in_the_dark(colour: str) -> str:
    """A colour's counterpart in a dark theme: the same hue, as dark as it was light.

    >>> in_the_dark(PAPER), in_the_dark(INK), in_the_dark(BLACK) == BLACK
    ('#1f1f1f', '#e2e5eb', True)
    """
    if colour in (BLACK, WHITE, SOLID):
        return colour
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    hue, lightness, saturation = rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(digits)))
    lightness = 0.12 + 0.88 * (1 - lightness) ** 0.85
    if lightness < 0.45:  # a dark tint at full saturation would glare
        saturation *= 0.35
    return f"#{bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation)).hex()}"
