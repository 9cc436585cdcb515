"""A helper that removed a value of some solution would give a false "unique", which no check of a
grid can catch. So each is run on positions that are known to hold a solution."""

from collections import Counter
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.engine import Problem, Search
from sudoku_models.implied.unions import implied_sums
from tests.oracle import brute_force

pytestmark = pytest.mark.usefixtures("install")

JIGSAW_4 = "AAAB/ABBB/CCCD/CDDD"
JIGSAW_6 = "AAAABB/AABBBB/CCDDDD/CCCCDD/EEEEEF/EFFFFF"
SHAPES = [
    {"size": 4, "regions": JIGSAW_4},
    {"size": 6, "regions": JIGSAW_6},
    {"size": 6, "rules": [{"type": "diagonal"}]},
    {"size": 6, "digits": range(8)},
    {"size": 6, "digits": range(1, 5), "subgrids": ["r1c1", "r3c3"]},
    {"size": 9},
    {"size": 9, "rules": [{"type": "windoku"}]},
    {"size": 9, "rules": [{"type": "anti-king"}]},
]


def with_true_sums(blank, solution, random):
    """Some sums over blocks of cells, which are cages where the solution has no repeat.

    Each block is also told two of its digits.
    """
    rules, cells = list(blank.rules), blank.grid.cells
    for top, left in random.sample(cells, len(cells) // 5):
        rows, columns = random.choice([(1, 2), (2, 1), (1, 3), (2, 2), (3, 3), (4, 2)])
        block = [c for c in cells if 0 <= c.row - top < rows and 0 <= c.column - left < columns]
        random.shuffle(block)
        digits = [solution[cell] for cell in block]
        distinct = len(set(digits)) == len(digits)
        rules.append(sm.rules.Cage(cells=block, total=sum(digits), distinct=distinct))
        rules.append(sm.rules.Quadruple(cells=block, digits=digits[:2]))
    return blank.replace(rules=rules)


def alone(problem, helpers, assumptions):
    """What some propagators and the clearing of peers leave, or None."""
    tree = problem._tree(assumptions)
    tree.store.use(type(tree.wiring.plain)(helpers, tree.wiring.size))
    tree.settle(2**62)
    return (
        None
        if tree.exhausted
        else dict(zip(tree.wiring.variables.numbers, tree.values_left(), strict=True))
    )


def helpers_of(problem, network):
    """By kind: pointing, leftovers and implied sums."""
    wiring, kinds = problem._wiring, {}
    for helper in wiring.helped().propagators[wiring.plain.size :]:
        kinds.setdefault(type(helper).__name__, []).append(helper)
    extended = problem.extended([each.linear for each in implied_sums(network)])
    kinds["implied"] = [each for each in extended._wiring.stated if each not in wiring.stated]
    return kinds


def test_no_helper_removes_a_value_of_a_solution_and_each_removes_others():
    useful = Counter()
    for seed in range(32):
        random, blank = Random(seed), sm.Puzzle(**SHAPES[seed % len(SHAPES)])
        solution = Search(Problem(blank.network()), seed=seed).next_solution()
        puzzle = with_true_sums(blank, solution, random)
        assert not puzzle.broken_by(puzzle.network().filling(solution))
        problem, digits = Problem(puzzle.network()), puzzle.grid.digits
        kinds = helpers_of(problem, puzzle.network())
        for most in (1, 2, 3, 4):
            position = {c: {d, *random.sample(digits, most)} for c, d in solution.items()}
            # A cage points only where it has no digit to spare.
            for cage in puzzle.rules[len(blank.rules) + most :: 3]:
                for cell in cage.cells:
                    position[cell] &= {solution[each] for each in cage.cells}
            before = alone(problem, [], position)
            for kind, helpers in kinds.items():
                left = alone(problem, helpers, position)
                assert left, (seed, kind)
                assert all(digit in left[cell] for cell, digit in solution.items()), (seed, kind)
                useful[kind] += left != before
    assert useful.keys() == {"Pointing", "SameDigits", "implied"}
    assert min(useful.values()) > 3


def test_a_digit_that_a_clue_needs_points():
    puzzle = sm.Puzzle(size=6, rules=[sm.rules.Quadruple(cells="r1c3 r1c4 r2c3 r2c4", digits=[6])])
    problem, lacking = Problem(puzzle.network()), {(2, 3): [1, 2], (2, 4): [3, 4]}
    left = alone(problem, problem._wiring.helped().propagators, lacking)
    assert [6 in left[1, column] for column in range(1, 7)] == [0, 0, 1, 1, 0, 0]


@pytest.mark.parametrize("regions", [JIGSAW_4, "AABB/ACCB/ACCB/DDDD"])
def test_all_the_helpers_together_keep_every_solution_of_brute_force(regions):
    puzzle, random = sm.Puzzle(size=4, regions=regions), Random(regions)
    problem = Problem(puzzle.network())
    grids = [puzzle.with_givens(each).givens for each in brute_force(puzzle)]
    assert grids
    for _ in range(100):
        position = {
            cell: random.sample(range(1, 5), 3) for cell in random.sample(puzzle.grid.cells, 8)
        }
        left = alone(problem, problem._wiring.helped().propagators, position)
        for grid in grids:
            if all(grid[cell] in digits for cell, digits in position.items()):
                assert all(digit in left[cell] for cell, digit in grid.items())
