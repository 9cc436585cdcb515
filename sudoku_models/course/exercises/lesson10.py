"""How CP searches."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from ...core.puzzle import Puzzle
from ...render import Tree
from ...solving.query import Query
from .judging import (
    Answer,
    Case,
    Remark,
    Wrong,
    call_on_copies,
    require,
    require_cases,
    require_set,
    require_type,
)
from .positions import (
    CLASSIC,
    LAYOUTS,
    Candidates,
    House,
    by_hidden_singles,
    by_locked_candidates,
    by_naked_singles,
    drawn,
    fixed_point,
    houses_of,
    narrow,
    places,
    start_of,
    stuck,
)

_MOST_NODES = 10_000
_ENDLESS = "It goes on and on. Has each child fewer candidates?"
_MANY_ROUNDS = [
    ".6...29..43.8..5.11.2..........5..7.......8.....4.7..5..49...1.5.67...3......4..2",
    "..7..43..89......7.4.5....6.5983.....18.2..........6...32..6..5.........7.....29.",
    "...6..95.1...3.........2..3.9.....72.5..2..38..85.....6.....7.......3.8.519......",
    ".......4.63..9....89.4.....4.8....2..........1..642.8...3..6..2..68..9.....7.18..",
]
"""Puzzles on which singles and locked candidates take turns three times."""


def exercise_1(backtrack: Answer) -> Remark:
    puzzles = [
        Puzzle(size=4, givens="12../..3./..../..4."),
        Puzzle(size=4, givens="1.../..2./.3../...4"),
        Puzzle(size=4),
        Puzzle(size=4, givens="12../..34/..../...."),
        Puzzle(size=6, givens="123456/456123/231564/564231/....../......"),
        LAYOUTS[1].with_givens("12..../3.4.../....../...5../....../......"),
        CLASSIC.with_givens(
            "7..9....3..5..6.84....85.....7...6.9..12...7.8...4........3.....14...2.5.7..6.8.."
        ),
    ]
    trees = [_searched(backtrack, puzzle) for puzzle in puzzles]
    words = f"It found every solution of {len(puzzles)} puzzles. This is its tree for the 9×9."
    return words, trees[-1]


def _searched(backtrack: Answer, puzzle: Puzzle) -> Tree:
    root, houses = Tree(), houses_of(puzzle)
    sizes: list[int] = []

    def propagate(candidates: Candidates) -> Candidates | None:
        sizes.append(sum(map(len, candidates.values())))
        require(len(sizes) <= _MOST_NODES, _ENDLESS, puzzle)
        return fixed_point(candidates, houses)

    try:
        found = backtrack(start := start_of(puzzle), root, propagate)
    except RecursionError:
        raise Wrong(_ENDLESS, puzzle) from None
    require(start == start_of(puzzle), "Your function changed the candidates. Work on a copy.")
    require_type(found, list, "a list of solutions")
    grids = Query(puzzle).solutions(_MOST_NODES)
    expected = [{cell: {digit} for cell, digit in grid.items()} for grid in grids]
    is_sound = all(each in expected for each in found)
    require(is_sound, "You list something that is no solution of this puzzle.", puzzle)
    require(
        len(found) == len(expected) and all(each in found for each in expected),
        f"You list {len(found)}, and this puzzle has {len(expected)} different solutions. Between "
        "them, the two children must cover each case just once.",
        puzzle,
    )
    str(root)  # which refuses an outcome that it cannot draw
    nodes = [node for level in root.levels() for node in level]
    require(
        len(nodes) == len(sizes), f"The tree has {len(nodes)} nodes, for {len(sizes)} calls.", root
    )
    require({len(node.children) for node in nodes} <= {0, 2}, "Always branch two ways.", root)
    # Nothing propagates at the root of an empty grid, so one child has lost just one candidate.
    require(
        puzzle.givens or sizes[0] - 1 in sizes,
        "Branch on one digit: in one child the cell holds it, and in the other it does not.",
    )
    require(
        all(node.outcome != "solved" for node in nodes if node.children),
        'Only a leaf can be "solved". Leave the outcome of a node with children as it is.',
        root,
    )
    leaves = Counter(node.outcome for node in nodes if not node.children)
    require(
        leaves["solved"] == len(found) == leaves.total() - leaves["failed"],
        'Mark each solution as "solved", and each other leaf as "failed".',
    )
    return root


def exercise_2(with_locked: Answer) -> str:
    random, positions = Random(0), []
    for puzzle, position in stuck([CLASSIC], 12):
        options = [(cell, digit) for cell in position for digit in sorted(position[cell])]
        guessed = [position | {cell: {digit}} for cell, digit in random.sample(options, 5)]
        positions += [(puzzle, candidates) for candidates in [position, *guessed]]
    positions += [(puzzle, start_of(puzzle)) for puzzle in map(CLASSIC.with_givens, _MANY_ROUNDS)]
    for puzzle, candidates in positions:
        _require_fixed_point(with_locked, puzzle, candidates)
    return f"It reached the fixed point, or the contradiction, from all {len(positions)} positions."


def _require_fixed_point(with_locked: Answer, puzzle: Puzzle, candidates: Candidates) -> None:
    houses = houses_of(puzzle)
    techniques = [by_naked_singles, by_hidden_singles, by_locked_candidates]
    expected = narrow(candidates, houses, techniques)
    got = call_on_copies(with_locked, candidates)
    lacking = [house for house in houses if not all(places(expected, house).values())]
    if at_fault := [cell for cell in expected if not expected[cell]] or (lacking and lacking[0]):
        if got is not None:
            words = "From here a cell or a digit runs out in the frame, and you do not return None."
            raise Wrong(words, drawn(puzzle, candidates, *at_fault))
        return
    if got is None:
        raise Wrong("You see a contradiction where they find none.", drawn(puzzle, candidates))
    require_type(got, dict, "the candidates")
    require_set(
        {(cell, d) for cell in candidates for d in candidates[cell] - got[cell]},
        {(cell, d) for cell in candidates for d in candidates[cell] - expected[cell]},
        "Among the candidates to remove",
        partial(drawn, puzzle, candidates),
        "Neither singles nor locked candidates remove that.",
        "Try each pair of houses both ways round, and start again after any removal.",
    )


def exercise_3(narrowest_choice: Answer) -> str:
    positions = [*stuck(LAYOUTS, 3), *_nearly_empty()]
    for puzzle, candidates in positions:
        choices = _choices(candidates, houses_of(puzzle))
        got = call_on_copies(narrowest_choice, candidates, houses_of(puzzle))
        require_type(got, list | tuple | set, "a list of pairs (cell, digit)")
        if sorted(got) not in choices:
            words = f"{got} is not all the candidates of an open cell, nor all a digit's places."
            raise Wrong(words, drawn(puzzle, candidates, *got))
        if len(got) > len(best := min(choices, key=len)):
            words = f"Your choice has {len(got)} options, but {best} has {len(best)}."
            raise Wrong(words, drawn(puzzle, candidates, *got, *best))
    return f"It found a narrowest choice in all {len(positions)} positions."


def _choices(candidates: Candidates, houses: list[House]) -> list[list[tuple[Any, int]]]:
    choices = [[(cell, digit) for digit in digits] for cell, digits in candidates.items()]
    for house in houses:
        for digit, cells in places(candidates, house).items():
            choices.append([(cell, digit) for cell in cells])
    return [sorted(choice) for choice in choices if len(choice) > 1]


def _nearly_empty() -> Iterator[tuple[Puzzle, Candidates]]:
    """Positions with one narrow cell and one narrow digit, so that one choice is best."""
    random = Random(0)
    for layout in [*LAYOUTS * 30, *[Puzzle(size=12)] * 20]:
        candidates, digits = start_of(layout), layout.grid.digits
        house, digit = sorted(random.choice(houses_of(layout))), random.choice(digits)
        for cell in random.sample(house, len(house) - random.randint(2, 4)):
            candidates[cell].remove(digit)
        cell = random.choice([cell for cell in candidates if cell not in house])
        candidates[cell] = set(random.sample(digits, random.randint(2, 4)))
        yield layout, candidates


def exercise_4(expected_nodes: Answer) -> str:
    return require_cases(expected_nodes, _restarts())


def _restarts() -> Iterator[Case]:
    yield ([10, 30], 100), 20, "No run is cut off, so it is the mean."
    yield ([10, 1000], 20), 30, "A try costs 15 on average, and it takes two."
    yield ([10, 1000], 10), 20, "A run of exactly the cutoff is done in time."
    yield ([10, 1000], 9), math.inf, "No try can succeed."
    random = Random(0)
    for length in range(1, 41):
        runs = [random.randint(1, 9) ** 3 for _ in range(length)]
        cutoff = random.choice(runs) + random.choice([0, 5])
        quick = [run for run in runs if run <= cutoff]
        spent = sum(quick) + cutoff * (length - len(quick))
        yield (runs, cutoff), spent / len(quick), "A try that fails costs the whole cutoff."
