"""Propagation as people do it."""

import copy

import sudoku_models as sm

from .judging import EMPTY, cp_base, require

PUZZLE = sm.load(
    ".4.....5..6..972.......49.3.17.4.3....47....2.....3...98....7..57.6........2..1.."
)
HOUSES = {name: set(cells) for name, cells in PUZZLE.grid.groups}


def _candidates(techniques):
    position = sm.explain(PUZZLE, techniques=techniques).position
    return position, {cell: set(digits) for cell, digits in position.candidates.items()}


def _call(function, candidates, *more):
    given = copy.deepcopy(candidates)
    got = function(given, *copy.deepcopy(more))
    require(given == candidates, "Your function changed the candidates. Work on a copy.")
    return got


def _require_set(got, expected, where, shown, highlight, *, extra, missing):
    require(isinstance(got, set | frozenset), f"Return a set, not {got!r}.")
    for wrong, verb, hint in [(got - expected, "list", extra), (expected - got, "miss", missing)]:
        if wrong:
            picture = sm.draw(shown, highlight=highlight)
            require(False, f"{where}, you {verb} {min(wrong, key=str)}. {hint}", picture)


def exercise_1(hidden_singles):
    position, candidates = _candidates("naked-single")
    for name, house in HOUSES.items():
        entries = [(cell, digit) for cell in house for digit in candidates[cell]]
        digits = [digit for _, digit in entries]
        _require_set(
            _call(hidden_singles, candidates, house),
            {(c, d) for c, d in entries if digits.count(d) == 1 and c not in position.digits},
            f"In {name}",
            position,
            house,
            extra="Has that digit just one place, and is that cell still open?",
            missing="Count the places of each digit in the house.",
        )
    return "It passed in all 27 houses."


def exercise_2(locked_candidates):
    position, candidates = _candidates("naked-single,hidden-single")
    overlaps = [(a, b) for a in HOUSES for b in HOUSES if len(HOUSES[a] & HOUSES[b]) == 3]
    for first, second in overlaps:
        a, b = HOUSES[first], HOUSES[second]
        elsewhere = set().union(*(candidates[cell] for cell in a - b))
        _require_set(
            _call(locked_candidates, candidates, a, b),
            {(cell, digit) for cell in b - a for digit in candidates[cell] - elsewhere},
            f"With a = {first} and b = {second}",
            position,
            a,
            extra="Remove only live candidates, from cells of b that are not in a.",
            missing="Where can that digit go in a?",
        )
    return f"It passed on all {len(overlaps)} ordered pairs of a box and a line."


def exercise_3(failing_digits):
    position, candidates = _candidates("naked-single,hidden-single")
    for cell in sorted(set(candidates) - set(position.digits)):
        _require_set(
            _call(failing_digits, candidates, cell),
            {digit for digit in candidates[cell] if _collapses(position.digits | {cell: digit})},
            f"In {cell}",
            position,
            cell,
            extra="That digit leads to no contradiction. Start afresh for each digit.",
            missing="Suppose it, and propagate returns None.",
        )
    return "It passed in every open cell."


def _collapses(placed):
    """Whether placing naked singles leaves some cell with no digit."""
    while True:
        left = {cell: set(PUZZLE.grid.digits) for cell in PUZZLE.grid.cells if cell not in placed}
        for house in HOUSES.values():
            used = {placed[cell] for cell in house if cell in placed}
            for cell in house & left.keys():
                left[cell] -= used
        cell = min(left, key=lambda cell: len(left[cell]), default=None)
        if cell is None or len(left[cell]) != 1:
            return cell is not None and not left[cell]
        placed = placed | {cell: left[cell].pop()}


def exercise_4(true_candidates):
    puzzle = EMPTY.with_givens("12../..../.1../...3")
    grids = sm.solutions(puzzle)
    for cell in puzzle.grid.cells:
        model, x = cp_base(puzzle)
        before = str(model.proto)
        got = true_candidates(model, x, cell, puzzle.grid.digits)
        require(str(model.proto) == before, "You changed the model. Add to model.clone().")
        _require_set(
            got,
            {grid[cell] for grid in grids},
            f"In {cell}",
            puzzle,
            cell,
            extra="No solution has that digit there. Did you read the solver's status?",
            missing="Some solution has that digit there. One solve shows only one solution.",
        )
    return "It passed in all 16 cells."
