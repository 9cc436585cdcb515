"""Pictures of what the lab finds: an LP relaxation, and the running times of a comparison."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor, inf, log10
from statistics import median

from ..core.cells import SYMBOLS, Cell
from ..core.view import View
from .canvas import Canvas
from .card import Bounds, KeyEntry, Words, card
from .grids import DrawOptions, grid_card, shapes
from .layout import Contents
from .lettering import printable, width_of
from .palette import RULING, SOLVED, TONES
from .scene import INK, MUTED, PAPER, XY, Font, Item, Pen, Picture, Text, disc, strokes

_SHARE_ROOM = 24
_BAR = Pen(TONES["orange"].medium)
_TROUGH = Pen(TONES["orange"].pale)

_AXIS, _ROW = 320, 28
_SHORTEST = 1e-4
_FINISHED = Pen(SOLVED, opacity=0.7)
_UNFINISHED = Pen(PAPER, TONES["red"].strong, 1.5)


def shares_picture(view: View, written: Contents, look: DrawOptions) -> Picture:
    """Whole digits as usual. In a split cell, each digit's tile is filled to its share."""
    puzzle, shares = written.puzzle, view.shares or {}
    split = {cell: own for cell, own in shares.items() if len(own) > 1}
    whole = {cell: min(own) for cell, own in shares.items() if len(own) == 1}
    canvas = Canvas(puzzle, _SHARE_ROOM if split else 0, bool(split), tinted=not split)
    tile = (*_tiles({(4, 0): 0.5}, 16, 18), Text((4, 0), "3", Font(11)))
    key = [KeyEntry(tile, "a digit, filled to its share of the cell")] if split else []
    sentences = [view.caption or view.words]
    words = Words(look.title_or(puzzle.name), sentences, key + canvas.key(), [*view.notes])
    written = Contents(puzzle, {**puzzle.givens, **whole}, {}, {})
    items = shapes(canvas, written, framed=look.cells_to_frame(puzzle.grid))
    return grid_card(canvas, words, [*items, *_shares(canvas, split)])


def _shares(canvas: Canvas, split: Mapping[Cell, Mapping[int, float]]) -> Iterator[Item]:
    across, down = canvas.plane.pitch
    entries = [(canvas.plane.spot(c, d), d, share) for c in split for d, share in split[c].items()]
    yield from _tiles({spot: share for spot, _, share in entries}, across - 2, down - 2)
    for (x, y), digit, _ in entries:
        yield Text((x, y - 4), SYMBOLS[digit], Font(11, INK, bold=True))
    for (x, y), _, share in entries:
        # Rounding must not make a fraction look whole.
        yield Text((x, y + 6), f"{min(max(share, 0.01), 0.99):.2f}"[1:], Font(9))


def _tiles(shares: Mapping[XY, float], width: float, height: float) -> Iterator[Item]:
    def filled(spot: XY, share: float) -> list[XY]:
        left, right = spot[0] - width // 2, spot[0] + width // 2
        bottom = spot[1] + height // 2
        top = round(bottom - share * 2 * (height // 2))
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    yield strokes([filled(spot, 1) for spot in shares], _TROUGH, closed=True)
    yield strokes([filled(*entry) for entry in shares.items()], _BAR, closed=True)


def runs_picture(view: View, look: DrawOptions) -> Picture:
    """A row for each method and a dot for each run, on a logarithmic axis of seconds."""
    methods = {printable(name): runs for name, runs in (view.runs or {}).items()}
    powers = [_power(seconds) for runs in methods.values() for seconds, _ in runs] or [0]
    low = floor(min(powers))
    high = max(ceil(max(powers)), low + 1)
    scale, bottom = _AXIS / (high - low), _ROW * len(methods)
    ticks = {round((power - low) * scale): f"{10.0**power:g} s" for power in range(low, high + 1)}
    items: list[Item] = [
        strokes([[(x, 0), (x, bottom)] for x in ticks], Pen(stroke=RULING, dashes=(1, 3))),
        *(Text((x, bottom + 10), words, Font(11, MUTED)) for x, words in ticks.items()),
    ]
    for number, (name, runs) in enumerate(methods.items()):
        y = (number + 0.5) * _ROW
        dots = {
            (not finished, round((_power(seconds) - low) * scale)) for seconds, finished in runs
        }
        items += [disc((x, y), 5, _UNFINISHED if late else _FINISHED) for late, x in sorted(dots)]
        items.append(Text((-14, y), name, Font(13, anchor="end")))
        items.append(Text((_AXIS + 14, y), _typical(runs), Font(12, MUTED, anchor="start")))
    left = -14 - max((width_of(name, 13) for name in methods), default=0)
    right = _AXIS + 14 + max((width_of(_typical(runs), 12) for runs in methods.values()), default=0)
    key = [
        KeyEntry((disc((6, 0), 5, _FINISHED),), "finished"),
        KeyEntry((disc((6, 0), 5, _UNFINISHED),), "stopped unfinished"),
    ]
    words = Words(look.title_or(view.title or ""), (view.caption or "").splitlines(), key)
    return card(items, Bounds(left, 0, right, bottom + 18), words, words.title)


def _power(seconds: float) -> float:
    return log10(max(seconds, _SHORTEST))


def _typical(runs: Sequence[tuple[float, bool]]) -> str:
    if not runs:
        return "error"
    middle = median(seconds if finished else inf for seconds, finished in runs)
    words = "unfinished" if middle == inf else f"{middle:.3g} s"
    return f"median {words}" if runs[1:] else words
