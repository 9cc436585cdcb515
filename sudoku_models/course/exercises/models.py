"""Judging what an answer adds to a CP or MIP model."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, NamedTuple

import pulp
from ortools.sat.python import cp_model

from ... import render
from ...core.filling import Filling
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...core.wording import listed
from ...rules import Distinct
from ...solving.oracle import Oracle
from ..checking import check_model
from ..report import ModelCheck
from .judging import Answer, Pair, Unproved, Wrong

Base = Callable[..., tuple[Any, dict[Any, Any]]]
"""`cp_base` or `mip_base`."""

_MOST_SOLUTIONS = 1000
_FEW_SOLUTIONS = 60


class Hints(NamedTuple):
    too_loose: str
    too_tight: str


def cp_base(puzzle: Puzzle, only: Collection[Pair] = ()) -> tuple[Any, dict[Any, Any]]:
    """Lesson 1's model of a puzzle's houses and givens, or of their share in `only` some cells."""
    model, digits = cp_model.CpModel(), puzzle.grid.digits
    x = {
        (r, c): model.new_int_var(digits[0], digits[-1], f"r{r}c{c}") for r, c in puzzle.grid.cells
    }
    for group in _groups(puzzle, only):
        model.add_all_different(x[cell] for cell in group)
    for (r, c), digit in puzzle.givens.items():
        model.add(x[r, c] == digit)
    return model, x


def mip_base(puzzle: Puzzle, only: Collection[Pair] = ()) -> tuple[Any, dict[Any, Any]]:
    """Lesson 2's model, likewise."""
    prob, cells, digits = pulp.LpProblem("sudoku"), puzzle.grid.cells, puzzle.grid.digits
    keys = [(r, c, d) for (r, c), d in product(cells, digits)]
    x = {key: prob.add_variable("x_{}_{}_{}".format(*key), cat="Binary") for key in keys}
    for r, c in only or cells:
        prob += pulp.lpSum(x[r, c, d] for d in digits) == 1
    for group, d in product(_groups(puzzle, only), digits):
        uses = pulp.lpSum(x[r, c, d] for r, c in group)
        prob += uses == 1 if len(group) == len(digits) else uses <= 1
    for (r, c), digit in puzzle.givens.items():
        prob += x[r, c, digit] == 1
    return prob, x


def _groups(puzzle: Puzzle, only: Collection[Pair]) -> list[list[Pair]]:
    kept = set(only or puzzle.grid.cells)
    groups = ([(r, c) for r, c in cells if (r, c) in kept] for _, cells in puzzle.grid.groups)
    return [group for group in groups if len(group) > 1]


def require_match(
    puzzle: Puzzle,
    model: Any,
    cells: Any,
    hints: Hints,
    describe: Callable[[ModelCheck], tuple[str, str, object]] | None = None,
) -> None:
    """The model must be proved to have just the puzzle's solutions."""
    report = check_model(puzzle, model, cells, limit=_MOST_SOLUTIONS)
    if report.differs:
        allowed, forbidden, picture = (describe or _whole_grids)(report)
        faults = []
        if report.sound is False:
            faults.append(f"Your model allows {allowed}. {hints.too_loose}")
        if report.complete is False:
            faults.append(f"Your model forbids {forbidden}. {hints.too_tight}")
        raise Wrong(" ".join(faults), picture)
    if not report.proved:
        raise Unproved(" ".join(report.sentences))


def _whole_grids(report: ModelCheck) -> tuple[str, str, object]:
    return f"a wrong grid ({listed(report.broken[:1])})", "a right grid", report.picture()


@dataclass(frozen=True)
class Instance:
    """A rule on a grid of some size, and the arguments that tell an answer about it."""

    size: int
    rule: Rule
    arguments: Sequence[Any]
    givens: Mapping[Pair, int] = field(default_factory=dict)

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle(size=self.size, givens=self.givens, rules=[self.rule])

    @cached_property
    def cells(self) -> list[Pair]:
        """Those that the rule is tried on: all of a 4×4, and only its own in a larger grid."""
        cells = self.puzzle.grid.cells if self.size == 4 else self.rule.named_cells()
        return list(dict.fromkeys((cell.row, cell.column) for cell in cells))

    def tested_as(self, rule: Rule) -> Puzzle:
        """The puzzle in which a rule is tried. Any other cells are given as 1, and in no house."""
        puzzle, cells = self.puzzle.replace(rules=[rule]), self.cells
        others = {cell: 1 for cell in puzzle.grid.cells if cell not in cells}
        if not others:
            return puzzle
        rules = [rule, *(Distinct(cells=group) for group in _groups(puzzle, cells))]
        givens = dict([*others.items(), *self.givens.items()])
        return Puzzle(size=self.size, lines=False, regions="none", givens=givens, rules=rules)

    def require_match(self, model: Any, x: Mapping[Any, Any], hints: Hints) -> None:
        puzzle, cells = self.tested_as(self.rule), self.cells
        others = [cell for cell in puzzle.grid.cells if cell not in cells]
        own = {key: variable for key, variable in x.items() if key[:2] in cells}
        binaries = len(next(iter(x))) == 3
        fixed = {(*cell, 1) if binaries else cell: 1 for cell in others}
        require_match(puzzle, model, own | fixed, hints, self._describe if others else None)

    def _describe(self, report: ModelCheck) -> tuple[str, str, object]:
        found = {"allows": report.wrongly_allowed, "forbids": report.wrongly_forbidden}
        words, pictures = dict.fromkeys(found, ""), []
        for verb, grid in found.items():
            if grid is not None:
                entries = {cell: grid[cell] for cell in self.cells if cell in grid}
                digits = ", ".join(map(str, entries.values()))
                words[verb] = f"{digits} in the cells shown, with the digits 1 to {self.size}"
                shown = self.puzzle.replace(entries=entries)
                pictures.append(render.draw(shown, title=f"Your model {verb} these digits"))
        return words["allows"], words["forbids"], render.beside(*pictures)


def require_cp_rule(add: Answer, instances: Sequence[Instance], hints: Hints) -> str:
    """`add(model, x, *arguments)` must add just the rule of each instance."""
    for instance in instances:
        model, x = cp_base(instance.puzzle, instance.cells)
        add(model, x, *instance.arguments)
        instance.require_match(model, x, hints)
    return proved(instance.size for instance in instances)


def require_mip_rule(add: Answer, instances: Sequence[Instance], hints: Hints) -> str:
    """`add(prob, x, digits, *arguments)` must add just the rule of each instance."""
    for instance in instances:
        prob, x = mip_base(instance.puzzle, instance.cells)
        add(prob, x, list(instance.puzzle.grid.digits), *instance.arguments)
        instance.require_match(prob, x, hints)
    return proved(instance.size for instance in instances)


def proved(sizes: Iterable[int]) -> str:
    every = list(sizes)
    digits = listed(map(str, sorted(set(every))))
    return f"It is proved right on {len(every)} instances, with {digits} digits."


def some_solution(puzzle: Puzzle, random: Random) -> Filling:
    solution = Oracle(puzzle).solution(seed=random.randrange(2**31))
    assert solution is not None, "a test puzzle with no solution would test too little"
    return solution


def row_of(cells: int, digits: int, rules: Sequence[Rule]) -> Puzzle:
    """A puzzle that is one row of cells, with no houses. A grid has two rows or more."""
    holes = [(2, column) for column in range(1, cells + 1)]
    shape = Puzzle(size=(2, cells), digits=range(1, digits + 1), lines=False, regions="none")
    return shape.replace(holes=holes, rules=rules)


def with_few_solutions(puzzle: Puzzle, seed: int = 0) -> Puzzle:
    """The puzzle with just enough givens for a quick proof."""
    random = Random(seed)
    entries = list(some_solution(puzzle, random).items())
    random.shuffle(entries)
    while len(Oracle(puzzle).solutions(_FEW_SOLUTIONS)) == _FEW_SOLUTIONS:
        puzzle = puzzle.with_givens(dict([*puzzle.givens.items(), entries.pop()]))
    return puzzle


def minimum(prob: Any, objective: Any, *, mip: bool) -> float | None:
    """The least that an expression can be, in a problem or its relaxation, if it has a least."""
    prob.sense = pulp.LpMinimize
    prob.setObjective(pulp.lpSum([objective]))
    prob.solve(pulp.HiGHS(mip=mip, msg=False, threads=1, random_seed=0))
    status = prob.solverModel.getModelStatus().name
    if status in ("kInfeasible", "kUnbounded", "kUnboundedOrInfeasible"):
        return None
    if status != "kOptimal":
        raise Unproved(f"HiGHS stopped with the status {status}.")
    return round(float(pulp.value(pulp.lpSum([objective]))), 5)


def names_in(rows: Iterable[Any]) -> set[str]:
    """The names of the variables in some rows of an LpProblem."""
    return {variable.name for row in rows for variable, _ in row.items()}


def is_feasible(solver: cp_model.CpSolver, model: cp_model.CpModel) -> bool:
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise Wrong(f"CP-SAT rejects the model: {model.validate().splitlines()[0]}")
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Unproved("CP-SAT did not finish your model in a minute.")
    return bool(status == cp_model.OPTIMAL)
