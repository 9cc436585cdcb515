"""Redraw the manual's pictures: python -m docs.make_images

The widget's is a screenshot, which needs the `dev` extra, and Chromium on the PATH.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import sudoku_models as sm
from sudoku_models.lab import relax
from sudoku_models.render import Picture, Tree, beside, dependency_graph, draw
from sudoku_models.solving.explain import explain
from sudoku_models.solving.hint import hint
from tests.render.browsing import chromium
from tests.widgets.jupyter import Hands, Notebook, jupyterlab

IMAGES = Path(__file__).parent / "images"
HINTS_TAKEN = 4


def nishio_step() -> sm.Step:
    """A Nishio step in the classic example, with short chains that spread over the grid."""
    singles = explain("classic", techniques="hidden-single,naked-single")
    stuck = singles.puzzle.replace(entries=singles.position.digits)
    steps = hint(stuck, techniques="nishio", all=True).steps
    return max((step for step in steps if len(step.pattern.cells) <= 7), key=spread)


def spread(step: sm.Step) -> int:
    rows, columns = zip(*step.pattern.cells, strict=True)
    return (max(rows) - min(rows)) * (max(columns) - min(columns))


def irregular_step() -> sm.Step:
    """The first step of the irregular example that argues from the shape of a region."""
    steps = explain("irregular-6x6").steps
    return next(step for step in steps if step.eliminations and "region" in step.text.lower())


def in_a_row(*things: object, width: int) -> Picture:
    pictures = [draw(thing) for thing in things]
    return beside(*(picture.scaled(width / picture.width) for picture in pictures))


def search_tree() -> Tree:
    root = Tree("bound 9.5")
    root.branch("x ≤ 2", outcome="failed")
    right = root.branch("x ≥ 3", "bound 9.8")
    right.branch("y = 0", "cost 10", "solved")
    right.branch("y = 1", "bound 11.2", "pruned")
    return root


def photograph_widget(path: Path) -> None:
    with TemporaryDirectory() as name, jupyterlab(Path(name)) as server, chromium() as browser:
        notebook = Notebook(browser, Path(name), server)
        hands = Hands(notebook.run("import sudoku_models as sm; sm.play('clueless')"))
        for _ in range(HINTS_TAKEN):
            hands.ask_for_hint()
            hands.take_hint()
        hands.ask_for_hint()
        notebook.page.mouse.move(0, 0)
        hands.root.screenshot(path=path)


def main() -> None:
    pictures = {
        "hero": in_a_row(sm.solve("clueless"), "german-whispers", nishio_step(), width=400),
        "variants": in_a_row("killer", "arrow", "little-killer", width=300),
        "shapes": in_a_row("kakuro", "suguru", sm.solve("yin-yang"), width=300),
        "tree": draw(search_tree()),
        "step": draw(nishio_step()),
        "step-irregular": draw(irregular_step()),
        "dependencies": dependency_graph(explain("thermometer").why("r1c5")),
        "relaxation": draw(relax("clueless")),
    }
    for name, picture in pictures.items():
        draw(picture, IMAGES / f"{name}.svg")
    photograph_widget(IMAGES / "widget.png")


if __name__ == "__main__":
    main()
