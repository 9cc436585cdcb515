"""An explanation as one HTML page, stepped through by button or key.

The grid is drawn once. Each digit, pencil mark and pattern says in which frames it shows, which
keeps a long explanation small. Frame `n` is the position before step `n`, and the last is the end.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from string import Template

from ..core.wording import counted
from ..logic.step import Position, Step
from ..solving.explanation import Explanation
from . import grids, patterns
from .canvas import Canvas
from .card import Words, card
from .layout import Written, written_in
from .markup import Style, document, elements, image, plain
from .scene import Group, Item, Picture

_INLINE_HEIGHT = 660


class _Layers:
    """Writes shapes that show in some frames only, with a short class for each style."""

    def __init__(self) -> None:
        self._classes: dict[Style, int] = {}

    def shown(self, items: Iterable[Item], first: int, last: int) -> str:
        hidden = ' display="none"' if first else ""
        body = elements(items, self._class_of)
        return f'<g data-frames="{first} {last}"{hidden}>{body}</g>' if body else ""

    def _class_of(self, style: Style) -> str:
        return f' class="s{self._classes.setdefault(style, len(self._classes))}"'

    def style_sheet(self) -> str:
        rules = []
        for style, number in self._classes.items():
            pairs = (f"{name}:{value}{'px' * (name == 'font-size')}" for name, value in style)
            rules.append(f".s{number}{{{';'.join(pairs)}}}")
        return "".join(rules)


def walkthrough(explanation: Explanation) -> str:
    """A self-contained page: the grid, the sentence, and the steps that each one rests on."""
    puzzle, layers = explanation.puzzle, _Layers()
    canvas = Canvas(puzzle, grids.PENCIL_ROOM, for_steps=True)
    template = Template(files(__package__).joinpath("walkthrough.html").read_text("utf-8"))
    notes = [puzzle.description, *canvas.captions(), *puzzle.warnings]
    picture = _picture(canvas, explanation, layers)
    return template.substitute(
        title=plain(puzzle.name or f"Sudoku on a {puzzle.grid}"),
        picture=picture,
        styles=layers.style_sheet(),
        steps="".join(map(_list_item, explanation.steps)),
        verdict=plain(explanation.verdict),
        notes="".join(f"<p>{plain(note)}</p>" for note in notes if note),
    )


def _list_item(step: Step) -> str:
    needs = f' data-needs="{" ".join(map(str, step.needs))}"' if step.needs else ""
    return f"<li{needs}><b>{plain(grids.technique_title(step))}</b> <span>{plain(step.text)}</span>"


def _picture(canvas: Canvas, explanation: Explanation, layers: _Layers) -> str:
    steps, positions = explanation.steps, list(map(written_in, _positions(explanation)))
    frames = list(zip(steps, positions, strict=False))
    key = [*patterns.key(frames), *canvas.key()]
    frame = card((), canvas.bounds(), Words(key=key), "The grid at this step")
    drawing, *legend = frame.items
    assert isinstance(drawing, Group)
    underlays = (patterns.underlay(canvas, step.pattern, step.placements) for step in steps)
    parts = [
        elements(canvas.background()),
        *(layers.shown(items, n, n) for n, items in enumerate(underlays)),
        elements(canvas.foreground()),
        *(layers.shown(patterns.overlay(canvas, *pair), n, n) for n, pair in enumerate(frames)),
        *_digits(canvas, positions, layers),
    ]
    x, y = drawing.offset
    return document(
        frame, f'<g transform="translate({x} {y})">{"".join(parts)}</g>{elements(legend)}'
    )


def _positions(explanation: Explanation) -> list[Position]:
    return [
        *(step.position or explanation.position for step in explanation.steps),
        explanation.position,
    ]


def _digits(canvas: Canvas, positions: Sequence[Written], layers: _Layers) -> Iterator[str]:
    """Each digit from its first frame on, and each pencil mark up to its last."""
    last = len(positions) - 1
    placed_at, marked_until = {}, {}
    for frame, position in enumerate(positions):
        for placement in position.digits.items():
            if placement not in placed_at:
                placed_at[placement] = frame
        for cell, digits in position.marks.items():
            marked_until.update({(cell, digit): frame for digit in digits})
    spans: dict[tuple[int, int], list[Item]] = {}
    for (cell, digit), frame in placed_at.items():
        spans.setdefault((frame, last), []).append(canvas.digit(cell, digit))
    for (cell, digit), frame in marked_until.items():
        spans.setdefault((0, frame), []).extend(canvas.pencil_marks({cell: [digit]}))
    return (layers.shown(items, *span) for span, items in spans.items())


def inline_walkthrough(explanation: Explanation) -> str:
    """The page in a frame, for a notebook.

    Where frames and scripts are stripped, as on GitHub, what stays is a picture of the most
    involved step and the list of all of them.
    """
    page = walkthrough(explanation).replace("&", "&amp;").replace("'", "&#39;")
    listed = "".join(f"<li>{plain(step.text)}</li>" for step in explanation.steps)
    return (
        '<div><iframe title="Walkthrough" sandbox="allow-scripts" '
        f'style="display:none;border:0;width:100%;height:{_INLINE_HEIGHT}px" '
        "onload=\"this.style.display='block';this.nextSibling.style.display='none'\" "
        f"srcdoc='{page}'></iframe>"
        f"<div>{image(_still(explanation))}"
        f"<p>{plain(explanation.verdict)}</p><details><summary>"
        f"Read the {counted(len(explanation.steps), 'step')}</summary><ol>{listed}</ol></details>"
        "</div></div>"
    )


def _still(explanation: Explanation) -> Picture:
    steps = explanation.steps
    if not steps:
        return grids.position_picture(explanation.position, grids.Look())
    number = max(range(len(steps)), key=lambda n: _intricacy(steps[n]))
    title = f"Step {number + 1} of {len(steps)}: {grids.technique_title(steps[number])}"
    return grids.step_picture(steps[number], _positions(explanation)[number], grids.Look(title))


def _intricacy(step: Step) -> tuple[bool, int]:
    links = sum(map(len, step.pattern.chains))
    return bool(step.eliminations), links + len(step.pattern.on)
