"""Redraw the manual's pictures: python docs/make_images.py"""

from pathlib import Path

import sudoku_models as sm
from sudoku_models.lab import relax
from sudoku_models.render import Picture, beside, dependency_graph, draw
from sudoku_models.solving.explain import explain
from sudoku_models.solving.hint import hint

IMAGES = Path(__file__).parent / "images"


def nishio_step() -> sm.Step:
    """A Nishio step in the classic example, with short chains that spread over the grid."""
    singles = explain("classic", techniques="hidden-single,naked-single")
    stuck = singles.puzzle.replace(entries=singles.position.digits)
    steps = hint(stuck, techniques="nishio", all=True).steps
    return max((step for step in steps if len(step.pattern.cells) <= 7), key=spread)


def spread(step: sm.Step) -> int:
    rows, columns = zip(*step.pattern.cells, strict=True)
    return (max(rows) - min(rows)) * (max(columns) - min(columns))


def in_a_row(*things: object, width: int) -> Picture:
    pictures = [draw(thing) for thing in things]
    return beside(*(picture.scaled(width / picture.width) for picture in pictures))


def main() -> None:
    pictures = {
        "hero": in_a_row(sm.solve("clueless"), "german-whispers", nishio_step(), width=400),
        "variants": in_a_row("killer", "arrow", "little-killer", width=300),
        "step": draw(nishio_step()),
        "dependencies": dependency_graph(explain("thermometer").why("r1c5")),
        "relaxation": draw(relax("clueless")),
    }
    for name, picture in pictures.items():
        draw(picture, IMAGES / f"{name}.svg")


if __name__ == "__main__":
    main()
