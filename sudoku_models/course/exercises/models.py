"""Judging what an answer adds to a CP or MIP model."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

import pulp
from ortools.sat.python import cp_model

from ...core.filling import Filling
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...solving.query import Query
from ..builders import check_builder
from .judging import Answer, Pair, Unproved, Wrong

Model = tuple[Any, dict[Any, Any]]


class Hints(NamedTuple):
    too_loose: str
    too_tight: str


def square(side: int) -> list[Pair]:
    return list(product(range(1, side + 1), range(1, side + 1)))


def cp_base(puzzle: Puzzle) -> Model:
    """Lesson 1's model of a puzzle's houses and givens."""
    model, n = cp_model.CpModel(), puzzle.grid.rows
    x = {(r, c): model.new_int_var(1, n, f"r{r}c{c}") for r, c in square(n)}
    for _, group in puzzle.grid.groups:
        model.add_all_different(x[cell] for cell in group)
    for cell, digit in puzzle.givens.items():
        model.add(x[cell] == digit)
    return model, x


def mip_base(puzzle: Puzzle) -> Model:
    """Lesson 2's model, likewise."""
    prob, digits = pulp.LpProblem("sudoku"), puzzle.grid.digits
    x = binaries(prob, product(digits, repeat=3))
    for cell in puzzle.grid.cells:
        prob += pulp.lpSum(x[*cell, d] for d in digits) == 1
    for group, d in product([house.cells for house in puzzle.grid.groups], digits):
        uses = pulp.lpSum(x[*cell, d] for cell in group)
        prob += uses == 1 if len(group) == len(digits) else uses <= 1
    for cell, digit in puzzle.givens.items():
        prob += x[*cell, digit] == 1
    return prob, x


def binaries(prob: Any, keys: Iterable[Any]) -> dict[Any, Any]:
    return {key: prob.add_variable("_".join(["x", *map(str, key)]), cat="Binary") for key in keys}


def require_builder(build: Answer, variant: Puzzle | list[Puzzle], hints: Hints) -> str:
    """`build` must be right on fresh instances of a variant, or on some puzzles."""
    if isinstance(variant, Puzzle):
        report = check_builder(build, variant)
    else:
        report = check_builder(build, variant[0], instances=variant, limit=1000, time_limit=60)
    if report.error:
        raise report.error
    last, faults = report.checks[-1], []
    if last.sound is False:
        faults.append(f"Your model allows a wrong grid ({last.broken[0]}). {hints.too_loose}")
    if last.complete is False:
        faults.append(f"Your model forbids a right grid. {hints.too_tight}")
    if faults:
        raise Wrong(" ".join(faults), report.picture())
    if not report and any(check.timed_out for check in report.checks):
        raise Unproved("The search for a fault did not finish.")
    return f"No fault was found on {len(report.checks)} instances."


def require_match(puzzle: Puzzle, model: Any, cells: Any, hints: Hints) -> None:
    require_builder(lambda _: (model, cells), [puzzle], hints)


class Instance(NamedTuple):
    """A rule on a grid of some size, and the arguments that tell an answer about it."""

    size: int
    rule: Rule
    arguments: Sequence[Any]
    givens: Mapping[Any, int] = {}

    @property
    def puzzle(self) -> Puzzle:
        """All of a 4×4, but only the rule's cells of a larger grid, so that a proof is quick."""
        holes = {*square(self.size)} - {*self.rule.named_cells()} if self.size > 4 else None
        return Puzzle(size=self.size, holes=holes, givens=self.givens, rules=[self.rule])


def _require_rule(base: Answer, add: Answer, instances: Sequence[Instance], hints: Hints) -> str:
    arguments = {instance.puzzle: instance.arguments for instance in instances}

    def build(puzzle: Puzzle) -> Model:
        model, x = base(puzzle)
        digits = [list(puzzle.grid.digits)] if base is mip_base else []
        add(model, x, *digits, *deepcopy(arguments[puzzle]))
        return model, {key: x[key] for key in x if key[:2] in puzzle.grid.cells}

    return require_builder(build, list(arguments), hints)


require_cp_rule = partial(_require_rule, cp_base)
"""`add(model, x, *arguments)` must add just the rule of each instance."""
require_mip_rule = partial(_require_rule, mip_base)
"""Likewise, `add(prob, x, digits, *arguments)`."""


def some_solution(puzzle: Puzzle, random: Random) -> Filling:
    return Query(puzzle).solutions(1, seed=random.randrange(2**31))[0]


def row_of(cells: int, digits: int, rules: Sequence[Rule]) -> Puzzle:
    """A puzzle that is one row of cells, with no houses. A grid has two rows or more."""
    shape: Any = {"size": (2, cells), "holes": f"r2c1-r2c{cells}", "regions": "none"}
    return Puzzle(**shape, digits=range(1, digits + 1), lines=False, rules=rules)


def minimum(prob: Any, objective: Any, *, mip: bool) -> float | None:
    """The least that an expression can be, in a problem or its relaxation, if it has a least."""
    prob.sense = pulp.LpMinimize
    prob.setObjective(objective := pulp.lpSum([objective]))
    prob.solve(pulp.HiGHS(mip=mip, msg=False, threads=1, random_seed=0))
    status = prob.solverModel.getModelStatus().name
    if status in ("kInfeasible", "kUnbounded", "kUnboundedOrInfeasible"):
        return None
    if status != "kOptimal":
        raise Unproved(f"HiGHS stopped with the status {status}.")
    return round(float(pulp.value(objective)), 5)


def names_in(rows: Iterable[Any]) -> set[str]:
    """The names of the variables in some rows of an LpProblem."""
    return {variable.name for row in rows for variable, _ in row.items()}
