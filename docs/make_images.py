"""Redraw the manual's pictures: python docs/make_images.py"""

from pathlib import Path

import sudoku_models as sm
from sudoku_models.lab import relax
from sudoku_models.render import Picture, beside, dependency_graph, draw
from sudoku_models.solving.explain import explain

IMAGES = Path(__file__).parent / "images"


def nishio_step() -> sm.Step:
    """A step of the classic example whose two chains are long enough to see."""
    steps = explain("classic", techniques="hidden-single,naked-single,nishio").steps
    chains = [step for step in steps if step.technique == "nishio"]
    return min(chains, key=lambda step: abs(sum(map(len, step.pattern.chains)) - 7))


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
