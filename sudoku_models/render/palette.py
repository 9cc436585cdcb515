"""The colours. Digits stay legible on every pale and medium tone."""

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
