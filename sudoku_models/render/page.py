"""An explanation as one HTML page, stepped through by button or key.

The grid is drawn once. Each digit, pencil mark and pattern says in which frames it shows, which
keeps a long explanation small. A frame is a step or one of its parts, and the last is the end.
"""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from typing import TypeVar

from ..core.wording import counted
from ..solving.explanation import Explanation
from . import findings, patterns
from .canvas import Canvas
from .card import Words, card, origin_of
from .drawing import draw
from .frames import StepFrame, frames_of, notation
from .grids import PENCIL_ROOM, technique_title
from .layout import Contents, headings
from .markup import Style, as_css, elements, key_sample, plain, themed_document
from .scene import Item, Picture

_Shown = TypeVar("_Shown")
_SHOW_IN_THEME = (
    "this.style.display = 'block'; this.nextSibling.style.display = 'none';"
    "const tell = () => this.contentWindow?.postMessage(getComputedStyle(this).color, '*');"
    "tell(); new MutationObserver(tell).observe(document.body, {attributes: true})"
)


class _Page:
    """The pieces of the page. Each style of shape, and each entry of the key, is written once."""

    def __init__(self, explanation: Explanation) -> None:
        self.canvas = Canvas(explanation.puzzle, PENCIL_ROOM, coordinates=True, tinted=False)
        self.canvas.headings = [], []  # the page pins its own to the edges of the view
        self.card = card((), self.canvas.bounds(), Words(), "The grid at this step")
        self._classes: dict[Style, int] = {}
        self.key: dict[str, int] = {}
        self._end = Contents.of(explanation.position)
        self.frames = frames_of(explanation.steps, self._end)

    def _class_of(self, style: Style) -> str:
        return f' class="s{self._classes.setdefault(style, len(self._classes))}"'

    def style_sheet(self) -> str:
        return "".join(f".s{number}{{{as_css(style)}}}" for style, number in self._classes.items())

    def _in_frames(self, items: Iterable[Item], first: int, last: int) -> str:
        hidden = ' display="none"' if first else ""
        body = elements(items, self._class_of) if first <= last else ""
        return f'<g data-frames="{first} {last}"{hidden}>{body}</g>' if body else ""

    def picture(self) -> str:
        canvas, frames = self.canvas, list(enumerate(self.frames))
        positions = [*(frame.written for frame in self.frames), self._end]
        # Equal parts of different steps are drawn apart.
        parts = {id(part): (part, f.written) for f in self.frames for part in f.earlier[-1:]}
        supposed = _spans(map(id, frame.earlier) for frame in self.frames)
        known = _spans(each.known.items() for each in positions)
        digits = _spans(each.digits.items() for each in positions)
        marks = _spans(each.candidates for each in positions)
        layers = [
            elements(canvas.background(), self._class_of),
            *(self._in_frames(patterns.underlay(canvas, f.step), n, n) for n, f in frames),
            elements(canvas.foreground(), self._class_of),
            *(
                self._in_frames(findings.signs(canvas.plane, dict(own)), *span)
                for span, own in known
            ),
            *(
                self._in_frames(patterns.overlay(canvas, f.step, f.written), n, n)
                for n, f in frames
            ),
            *(self._in_frames(canvas.digits(dict(own)), *span) for span, own in digits),
            *(self._in_frames(canvas.pencil_marks(own), *span) for span, own in marks),
            *(
                self._in_frames(patterns.suppositions(canvas, *parts[part]), *span)
                for span, own in supposed
                for part in own
            ),
        ]
        x, y = origin_of(self.card)
        return themed_document(
            self.card, f'<g transform="translate({x} {y})">{"".join(layers)}</g>'
        )

    def steps(self) -> str:
        """The list of steps, each with the list of its parts inside it."""
        depths = [*(frame.depth for frame in self.frames), 0]
        items = []
        for number, frame in enumerate(self.frames):
            step, depth = frame.step, frame.depth
            title = "" if depth else f"<b>{plain(technique_title(step))}</b> "
            items.append(f"<li{self._data(frame)}>{title}<span>{plain(step.text)}</span>")
            if bool(depth) != bool(depths[number + 1]):
                items.append("</ol>" if depth else "<ol>")
        return "".join(items)

    def _data(self, frame: StepFrame) -> str:
        step, written, depth, _ = frame
        data = {
            "needs": () if depth else step.needs,
            "depth": [depth] if depth else (),
            "key": [self.key.setdefault(entry, len(self.key)) for entry in self._key(frame)],
            "extent": patterns.extent_of(self.canvas.plane, step, written),
        }
        return "".join(f' data-{k}="{" ".join(map(str, v))}"' for k, v in data.items() if v)

    def _key(self, frame: StepFrame) -> Iterator[str]:
        step, written, _, earlier = frame
        for entry in patterns.key(written, step, earlier):
            yield f"<li>{key_sample(entry.sample)}{plain(entry.meaning)}"
        for note in findings.totals(written) + notation(step.text, self.canvas.grid):
            yield f'<li class="note">{plain(note)}'


def _spans(frames: Iterable[Iterable[_Shown]]) -> list[tuple[tuple[int, int], list[_Shown]]]:
    """The things in some frames, grouped by the first and the last frame that they are in."""
    first: dict[_Shown, int] = {}
    last: dict[_Shown, int] = {}
    for number, things in enumerate(frames):
        for thing in things:
            first.setdefault(thing, number)
            last[thing] = number
    groups: dict[tuple[int, int], list[_Shown]] = {}
    for thing, start in first.items():
        groups.setdefault((start, last[thing]), []).append(thing)
    return list(groups.items())


def walkthrough(explanation: Explanation) -> str:
    """A self-contained page: the grid, the sentence, and the steps that each one rests on."""
    puzzle, page = explanation.puzzle, _Page(explanation)
    picture, steps = page.picture(), page.steps()
    notes = [puzzle.description, *page.canvas.captions(), *puzzle.warnings]
    rules = (
        f"<span>{key_sample(sample)} {plain(words)}</span>" for sample, words in page.canvas.key()
    )
    names = headings(puzzle, coordinates=True)
    rows, columns = ("".join(f"<span>{plain(name)}</span>" for name in side) for side in names)
    letters = max(map(len, names[1]))
    left, top = origin_of(page.card)
    return Template(_source("html")).substitute(
        title=plain(puzzle.name or f"Sudoku on a {puzzle.grid}"),
        picture=picture,
        measures=f"--side:{page.canvas.plane.side};--left:{left};--top:{top};--letters:{letters}",
        rows=rows,
        columns=columns,
        steps=steps,
        key="".join(page.key),
        verdict=plain(explanation.verdict),
        notes=" ".join([*rules, *(f"<p>{plain(note)}</p>" for note in notes if note)]),
        styles=_source("css") + page.style_sheet(),
        script=_source("js"),
    )


def _source(kind: str) -> str:
    return files(__package__).joinpath(f"walkthrough.{kind}").read_text("utf-8")


def inline_walkthrough(explanation: Explanation, image: str) -> str:
    """The page in a frame, for a notebook.

    Where frames and scripts are stripped, as on GitHub, what stays is the `image` and the list of
    the steps.
    """
    page = walkthrough(explanation).replace("&", "&amp;").replace("'", "&#39;")
    listed = "".join(f"<li>{plain(step.text)}</li>" for step in explanation.steps)
    return (
        '<div><iframe title="Walkthrough" sandbox="allow-scripts" '
        'style="display:none;border:0;width:100%;height:clamp(440px,100vh - 170px,680px)" '
        f'onload="{_SHOW_IN_THEME}" '
        f"srcdoc='{page}'></iframe>"
        f"<div>{image}<p>{plain(explanation.verdict)}</p><details><summary>"
        f"Read the {counted(len(explanation.steps), 'step')}</summary><ol>{listed}</ol></details>"
        "</div></div>"
    )


def still(explanation: Explanation) -> Picture:
    """A picture of the hardest step that has no parts."""
    steps = explanation.steps
    if not steps:
        return draw(explanation.position)
    number = max(range(len(steps)), key=lambda n: (not steps[n].parts, steps[n].rating or 0))
    step = steps[number].changed(position=steps[number].position or explanation.position)
    return draw(step, title=f"Step {number + 1} of {len(steps)}: {technique_title(step)}")
