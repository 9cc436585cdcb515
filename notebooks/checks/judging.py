"""What the checks share."""

import copy

import sudoku_models as sm

EMPTY = sm.Puzzle(size=4)
PROVED = "On each test puzzle, your model is proved to allow the solutions and nothing else."


class Wrong(Exception):
    """What is wrong with an answer, and perhaps a picture of it."""

    def __init__(self, words, picture=None):
        super().__init__(words)
        self.picture = picture


def require(condition, words, picture=None):
    if not condition:
        raise Wrong(words, picture)


def pairs(names):
    """Cells such as "r1c2 r3c4" as plain pairs."""
    return [(int(name[1]), int(name[3])) for name in names.split()]


def cp_base(puzzle=EMPTY):
    """A CpModel of a puzzle, with an integer for each (row, column)."""
    built = sm.build(puzzle, "cpsat", encoding="integer")
    return built.model, {tuple(cell): built.value(cell) for cell in puzzle.grid.cells}


def mip_base(puzzle=EMPTY):
    """An LpProblem of a puzzle, with a binary for each (row, column, digit)."""
    built, grid = sm.build(puzzle, "mip"), puzzle.grid
    return built.model, {(*c, d): built.holds(c, d) for c in grid.cells for d in grid.digits}


def require_match(puzzle, model, cells, *, too_loose, too_tight):
    """The model must have just the puzzle's solutions. The two hints are for the two faults."""
    assert sm.count(puzzle, limit=1).count, "a test puzzle with no solution would test too little"
    report = sm.check_model(puzzle, model, cells, limit=600)
    faults = []
    if report.sound is False:
        faults.append(f"Your model allows a wrong grid ({report.broken[0]}). {too_loose}")
    if report.complete is False:
        faults.append(f"Your model forbids a right grid. {too_tight}")
    require(not faults, " ".join(faults), report.picture())
    require(report.complete, f"The check could not finish. {report}")
    return PROVED if report.proved else " ".join(report.sentences)


def require_cp_rule(rule, add, *arguments, **hints):
    """`add(model, x, *arguments)` must add just this rule to an empty 4×4."""
    model, x = cp_base()
    add(model, x, *arguments)
    return require_match(EMPTY.replace(rules=[rule]), model, x, **hints)


def require_mip_rule(rule, add, *arguments, **hints):
    """`add(prob, x, digits, *arguments)` must add just this rule to an empty 4×4."""
    prob, x = mip_base()
    add(prob, x, EMPTY.grid.digits, *arguments)
    return require_match(EMPTY.replace(rules=[rule]), prob, x, **hints)


def require_cases(function, cases):
    """Each case is the arguments, the right result, and a hint."""
    for arguments, expected, hint in cases:
        got = function(*copy.deepcopy(arguments))
        close = isinstance(got, float) and expected is not None and abs(got - expected) < 1e-9
        call = f"{function.__name__}({', '.join(map(repr, arguments))})"
        require(close or got == expected, f"{call} gave {got!r}, not {expected!r}. {hint}")
    return f"It passed all {len(cases)} cases."


def lp_optimum(prob, *, mip):
    """The optimum of a problem or of its relaxation, or None where it has none."""
    import pulp

    prob.solve(pulp.HiGHS(mip=mip, msg=False, threads=1, random_seed=0))
    if prob.solverModel.getModelStatus().name != "kOptimal":
        return None
    return round(prob.solverModel.getInfo().objective_function_value, 5) + prob.objective.constant
