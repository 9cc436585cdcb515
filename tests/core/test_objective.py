from fractions import Fraction
from random import Random

import pytest

import sudoku_models as sm
from tests.backends.methods import METHODS, SOLVERS
from tests.oracle import brute_force

GRID = "1234/3412/2143/4321"
BLANKS = [
    sm.Puzzle(size=4, givens="1.../..../..../...."),
    sm.Puzzle(size=3, regions="none", digits=[0, 2, 5]),
    sm.Puzzle(size=[2, 3], regions="none", digits=[1, 2, 3, 4]),
]


def random_objective(seed):
    random = Random(seed)
    blank = random.choice(BLANKS)
    grid = blank.grid
    # Tiny and huge numbers are where a solver's tolerances would cut an optimum off.
    unit, base = random.choice([(1, 0), (1, 0), (0.25, 0), (1e-8, 0), (1, 99_999_990)])

    def numbers(count):
        return [round(base + unit * random.randint(-5, 9), 9) for _ in range(count)]

    def some_cells():
        return random.sample(grid.cells, random.randint(2, 3))

    parts = {
        "weights": [numbers(grid.columns) for _ in range(grid.rows)],
        "costs": {cell: numbers(len(grid.digits)) for cell in random.sample(grid.cells, 5)},
        "balance": [some_cells() for _ in range(3)],
        "nearest": [random.choices([*grid.digits, None], k=grid.columns) for _ in range(grid.rows)],
    }
    keys = {key: parts[key] for key in random.sample(sorted(parts), random.randint(1, 2))}
    keys |= {f"{key}_weight": 1.5 for key in ("balance", "nearest") if key in keys and seed % 2}
    soft = [
        sm.rules.Cage(cells=some_cells(), total=6, penalty=2.5),
        sm.rules.Renban(cells=some_cells(), penalty=3),
    ]
    objective = sm.Objective(sense=random.choice(["min", "max"]), **keys)
    return blank.replace(objective=objective, rules=soft[: random.randint(0, 2)])


def reaches_the_optimum(puzzle, **options):
    scores = [puzzle.score(puzzle.with_givens(grid).givens) for grid in brute_force(puzzle)]
    best = (max if puzzle.objective.sense == "max" else min)(scores)
    result = sm.solve(puzzle, **options)
    assert (result.status, puzzle.score(result.digits), result.gap) == ("optimal", best, 0)
    assert result.objective == result.bound == pytest.approx(float(best), rel=1e-12, abs=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_the_optimum_is_that_of_brute_force(method):
    for seed in range(15):
        logic = ["none", "basic", "full"][seed % 3]
        reaches_the_optimum(random_objective(seed), **method, logic=logic, symmetry=True)


@pytest.mark.mip
@pytest.mark.parametrize("solver", SOLVERS[1:])
def test_the_other_solvers_reach_it_too(solver):
    for seed in range(8):
        reaches_the_optimum(random_objective(seed), backend="mip", solver=solver, workers=1)


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({"weights": [[0.1, 0.1, 0, 0]] + [[0] * 4] * 3}, Fraction(3, 10)),
        ({"costs": {"r1c2": [5, 7, 0, 0], "R2C1": [0, 0, -2, 0]}}, 5),
        ({"costs": [[[1, 2, 3, 4]] * 4] * 4}, 40),
        ({"balance": "AABB/C.../..../...."}, 4),
        ({"balance": "AABB/C.../..../....", "balance_weight": 2, "sense": "max"}, -8),
        ({"nearest": "1111/..../..../...1"}, 3),
        ({"nearest": [[1, 1, 1, 1], *[[None] * 4] * 3], "sense": "max"}, -3),
    ],
)
def test_each_forms_score_and_spec(keys, score):
    puzzle = sm.Puzzle(size=4, givens=GRID, objective=keys)
    assert puzzle.score(puzzle.givens) == score == Fraction(str(sm.solve(puzzle).objective))
    assert sm.load(sm.dump(puzzle)) == puzzle
    assert sm.Objective(**dict(puzzle.objective)) == puzzle.objective


def test_the_nearest_grid_mends_a_slip(backend):
    wrong = sm.Puzzle(size=4, givens="1234/3412/2143/4322").givens
    result = sm.solve(sm.Puzzle(size=4, objective=sm.Objective(nearest=wrong)), backend=backend)
    assert (result.solution, result.objective) == (GRID.replace("/", ""), 1)


@pytest.mark.parametrize("sense", ["min", "max"])
def test_a_time_limit_gives_the_best_so_far_and_a_true_bound(backend, sense):
    """The grid is easy to fill, but its best is far too hard to prove."""
    random, blank = Random(0), sm.Puzzle(size=9, regions="none")
    costs = {cell: [random.randint(0, 99) / 4 for _ in range(9)] for cell in blank.grid.cells}
    puzzle = blank.replace(objective={"sense": sense, "costs": costs})
    for seconds in (0.2, 0.5, 1.5, 5):  # a loaded machine may need longer to find anything
        result = sm.solve(puzzle, backend=backend, time_limit=seconds, workers=1)
        if result.gap is not None:
            break
    assert (result.status, result.timed_out) == ("solved", True)
    assert result.objective == puzzle.score(result.digits)
    assert (result.bound < result.objective) == (sense == "min") and result.gap > 0


def test_an_objective_without_a_solution(backend):
    puzzle = sm.Puzzle(size=4, givens="11../..../..../....", objective={"nearest": GRID})
    result = sm.solve(puzzle, backend=backend, logic="none")
    assert (result.status, result.objective, result.bound) == ("none", None, None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weights": [[1, 2]]}, "weights: expected 4 rows of 4"),
        ({"costs": {"r1c1": [1, 2]}}, "costs: r1c1 has 2 numbers"),
        ({"costs": {"r5c1": [1, 2, 3, 4]}}, "costs: r5c1 is off"),
        ({"costs": {"r1c1": [1] * 4, "R1C1": [2] * 4}}, "r1c1 is listed twice"),
        ({"costs": {"r1c1": [1, 2, 3, "x"]}}, "costs.*number"),
        ({"costs": {"r1c1": []}}, "costs: r1c1 has 0 numbers"),
        ({"costs": [[1, 2, 3, 4]] * 4}, "a cost for each digit"),
        ({"costs": 3}, "a cost for each digit"),
        ({"balance": "AB/AB"}, "balance: the map is 2×2"),
        ({"nearest": "123"}, "nearest: found 3 cells"),
        ({"nearest": [[1, 2, 3, 4], 2.5]}, "nearest"),
        ({"nearest": GRID, "nearest_weight": -1}, "nearest_weight: should be greater than 0"),
        ({"balance_weight": 2}, "needs the key 'balance'"),
        ({"cost": {}}, "did you mean 'costs'"),
    ],
)
def test_a_bad_objective_is_named(keys, message):
    with pytest.raises(sm.InputError, match=message):
        sm.Puzzle(size=4, objective=keys)


def test_the_nurse_roster_is_clueless_in_other_words():
    result = sm.solve("nurse-roster")
    assert (result.status, result.solution) == ("unique", sm.solve("clueless").solution)
    assert len(result.puzzle.labels.regions) == len(result.puzzle.rules[0].regions)


def test_the_costed_roster_has_choice_and_a_cheapest(backend):
    roster = sm.load("nurse-roster-costs")
    scores = [roster.score(grid) for grid in sm.solutions(roster)]
    result = sm.solve(roster, backend=backend, workers=1)
    assert len(scores) > 1000
    assert (result.status, result.objective) == ("optimal", min(scores))


@pytest.mark.parametrize("costs", [[0.1 + 0.2, 0.7], [1 / 3, 2 / 3], [2**0.5 / 1e7, 1e8 / 7]])
def test_computed_floats_are_costs(costs, backend):
    puzzle = sm.Puzzle(size=2, regions="none", objective={"costs": {"r1c1": costs, "r2c2": costs}})
    result = sm.solve(puzzle, backend=backend, workers=1)
    assert result.status == "optimal"
    assert result.objective == pytest.approx(2 * costs[0], abs=1e-9)
