"""Sudoku as constraint programming."""

from ...core.puzzle import Puzzle
from ...rules import Diagonal, Thermometer, Whisper
from .judging import Answer, pairs
from .models import Hints, Instance, Model, cp_base, require_builder, require_cp_rule


def exercise_1(add_diagonals: Answer) -> str:
    hints = Hints(
        "There are two diagonals. On the rising one, what is row + column?",
        "Each diagonal is a group of its own, of n cells counted from 1.",
    )

    def build(puzzle: Puzzle) -> Model:
        model, x = cp_base(puzzle)
        add_diagonals(model, x, puzzle.grid.rows)
        return model, x

    return require_builder(build, Puzzle(rules=[Diagonal()]), hints)


def exercise_2(add_boxes: Answer) -> str:
    hints = Hints("Is every box there, in its place?", "Are height and width the right way round?")

    def build(puzzle: Puzzle) -> Model:
        model, x = cp_base(puzzle.replace(regions="none"))
        add_boxes(model, x, *puzzle.grid.layout)  # type: ignore[misc]
        return model, x

    return require_builder(build, Puzzle(size=6, box=(3, 2)), hints)


def exercise_3(add_thermometer: Answer) -> str:
    lines = [
        (4, "r1c2 r2c3 r3c2"),
        (4, "r3c3 r2c2 r1c2 r1c1"),
        (6, "r5c4 r4c3"),
        (9, "r3c3 r4c4 r5c3"),
        (9, "r7c4 r6c3 r5c4 r4c5 r3c6 r2c7 r1c8"),
    ]
    instances = [Instance(n, Thermometer(cells=line), [pairs(line)]) for n, line in lines]
    hints = Hints(
        "Every step must rise, the last one too, and equal digits do not rise.",
        "The bulb comes first, and a step may rise by any amount.",
    )
    return require_cp_rule(add_thermometer, instances, hints)


def exercise_4(add_gap: Answer) -> str:
    gaps = [
        (4, "r1c2 r2c3", 2),
        (4, "r3c3 r3c4", 3),
        (6, "r3c4 r2c3", 1),
        (6, "r2c3 r3c4", 4),
        (9, "r4c4 r3c3", 5),
        (9, "r3c3 r4c4", 2),
    ]
    instances = [
        Instance(n, Whisper(cells=cells, gap=gap), [*pairs(cells), gap]) for n, cells, gap in gaps
    ]
    hints = Hints(
        "Use the gap that you are given. If you use a Boolean, each of its values must bind.",
        "Either cell may be the larger, and any difference from the gap upward is fine.",
    )
    return require_cp_rule(add_gap, instances, hints)
