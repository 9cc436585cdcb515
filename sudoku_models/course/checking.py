"""Comparing a model written by hand with a spec, in both directions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from ..backends.cell_variables import by_cell
from ..backends.own_models import backend_of
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import Is
from ..core.puzzle import Puzzle
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..solving.encoding import clue_constraint
from ..solving.options import whole_number
from ..solving.query import Query
from .copies import Contents, Copy, copy_of_cp_model
from .questions import Grids, malformed
from .reports import ModelCheck

_SCATTERED = 12
"""Enumeration gives grids that are much alike, so this many more come from random starts."""
_MOST_NAMED = 3


def check_model(
    puzzle: Source,
    model: Any,
    cells: Any,
    *,
    limit: int = 300,
    time_limit: float | None = 60,
    seed: int = 0,
) -> ModelCheck:
    """Look for a grid that your model wrongly allows on a puzzle, and one that it forbids.

    The model is a `CpModel`, an `LpProblem` or a CPMpy `Model`.
    `cells` holds an integer variable for each (row, column), or a 0-1 variable for each (row,
    column, digit), in dicts or nested lists. Other variables may take any values that suit.
    Objectives and soft rules are left out, and the model is not changed.

    If the puzzle has at most `limit` solutions, both answers are proofs. With more, the solutions
    are sampled, and wrong grids are searched for rule by rule, which is a proof except for rules
    with auxiliary variables other than sums, and for a model with continuous variables. The report
    says which it did. To judge a model beyond one puzzle, use `check_builder`.

    >>> from ortools.sat.python import cp_model
    >>> model = cp_model.CpModel()
    >>> x = [[model.new_int_var(1, 4, "") for _ in range(4)] for _ in range(4)]
    >>> for line in [*x, *zip(*x)]:
    ...     _ = model.add_all_different(line)
    >>> report = check_model(Puzzle(size=4), model, x)
    >>> report.sound, report.complete, report.broken[0][:3]
    (False, True, 'box')
    """
    limit = whole_number("the limit", limit, 1)
    deadline, loaded = Deadline(time_limit), load(puzzle)
    return audit(loaded, copy_model(loaded.grid, model, cells), limit, deadline, seed)


def copy_model(grid: Grid, model: Any, cells: Any) -> Copy:
    backend, variables = backend_of(model), by_cell(grid, cells)
    if backend == "mip":
        from .linear_copies import copy_of_lp_problem

        return copy_of_lp_problem(model, variables, grid.digits)
    if backend == "cpmpy":
        from ..backends.cpmpy import as_cp_model

        model, variables = as_cp_model(model, variables)
    return copy_of_cp_model(model, variables)


def audit(puzzle: Puzzle, copy: Copy, limit: int, deadline: Deadline, seed: int) -> ModelCheck:
    puzzle = puzzle.without_costs()
    auditor = _Auditor(puzzle, copy, Random(seed))
    with suppress(OutOfTime):
        auditor.list_solutions(limit, deadline.within(deadline.remaining / 3))
    found, sentences = auditor.found, []
    for how, search, share in (
        ("forbidden", auditor.forbidden, 2),
        ("allowed", auditor.allowed, 1),
    ):
        try:
            sentences.append(search(deadline.within(deadline.remaining / share)))
        except OutOfTime:
            sentences.append(f"The time ran out in the search for a wrongly {how} grid.")
            found["timed_out"] = True
    return ModelCheck(puzzle, sentences=tuple(sentences[::-1]), **found)


class _Auditor:
    """Each search notes the report's fields in `found`, and returns its sentence."""

    def __init__(self, puzzle: Puzzle, copy: Copy, random: Random) -> None:
        self.puzzle, self.copy, self.random = puzzle, copy, random
        self.grids = Grids(copy, puzzle.grid)
        self.known: list[Filling] = []
        self.found: dict[str, Any] = {}

    def list_solutions(self, limit: int, deadline: Deadline) -> None:
        solutions = Query(self.puzzle, deadline).solutions(limit + 1)
        self.known = self._without_layers(solutions[:limit])
        if len(solutions) <= limit:
            self.found["solutions"] = len(self.known)

    def _without_layers(self, solutions: Iterable[Filling]) -> list[Filling]:
        """A model is judged by its cells alone."""
        return list({Filling(self.puzzle.grid, dict(each.items())): None for each in solutions})

    def allowed(self, deadline: Deadline) -> str:
        original = self.copy.original
        if contents := malformed(self.copy, self.puzzle.grid, deadline):
            return self._stray(contents, deadline)
        if "solutions" not in self.found:
            return self._allowed_rule_by_rule(deadline)
        if grid := self.grids.other_than(self.known, deadline):
            return self._wrong(grid, deadline)
        if original and (contents := original.other_than(self.known, deadline)):
            return self._stray(contents, deadline)
        self.found["sound"] = True
        return "Proved: it allows only solutions (no other grid fits)."

    def _allowed_rule_by_rule(self, deadline: Deadline) -> str:
        # Where a rule is missing altogether, almost any grid shows it.
        if found := self._sample(1, deadline):
            return self._wrong(found, deadline)
        rules: dict[str, list[Any]] = {
            "the givens": list(map(clue_constraint, self.puzzle.clues()))
        }
        for each in self.puzzle.network().constraints:
            ranges = () if self.puzzle.grid.layers else self.grids.define(each)
            rules.setdefault(each.rule, []).extend([*ranges, each])
        unproved = []
        for name, primitives in rules.items():
            plain = list(filter(self.grids.can_negate, primitives))
            if plain and (found := self.grids.breaking(plain, deadline)):
                return self._wrong(found, deadline)
            if len(plain) < len(primitives):
                unproved.append(name)
        if unproved and (found := self._sample(_SCATTERED, deadline)):
            return self._wrong(found, deadline)
        if unproved:
            return f"Sampled: no wrong grid was found, but {_some(unproved)} was only sampled."
        if self.copy.caveat:
            return f"No wrong grid was found, but {self.copy.caveat}."
        self.found["sound"] = True
        return "Proved: it allows only solutions (no rule or given can be broken)."

    def _sample(self, tries: int, deadline: Deadline) -> Filling | None:
        """A wrong grid among some that the model allows, each from a random start."""
        cells, digits = self.puzzle.grid.cells, self.puzzle.grid.digits
        for _ in range(tries):
            grid = self.grids.near(
                [Is(cell, self.random.choice(digits)) for cell in cells], deadline
            )
            if not grid or self._broken_by(grid, deadline):
                return grid
        return None

    def forbidden(self, deadline: Deadline) -> str:
        known, original = self.known, self.copy.original
        if is_sample := "solutions" not in self.found:
            query = Query(self.puzzle, deadline)
            scattered = (
                query.solution(seed=self.random.getrandbits(30)) for _ in range(_SCATTERED)
            )
            known = self._without_layers([*filter(None, scattered), *known])
        seen = self.grids.some_of(known, deadline)
        for grid in known:
            is_allowed = grid in seen or self.grids.some_of([grid], deadline)
            if not (is_allowed or (original and original.allows(grid, deadline))):
                self.found |= {"complete": False, "wrongly_forbidden": grid}
                return f"It forbids the solution {grid}."
        if is_sample and known:
            tried = counted(len(known), "solution")
            return f"Sampled: it allows the {tried} tried, but there may be more."
        self.found["complete"] = True
        if not known:
            return "Proved: the puzzle has no solution to forbid."
        every = f"all {len(known):,} solutions" if known[1:] else "the only solution"
        return f"Proved: it allows {every}."

    def _broken_by(self, grid: Filling, deadline: Deadline) -> list[str]:
        if not grid.grid.layers:
            return self.puzzle.broken_by(grid)
        held = Query(self.puzzle, deadline).solution({cell: [n] for cell, n in grid.items()})
        return [] if held else ["the rules, whatever the layers hold"]

    def _wrong(self, grid: Filling, deadline: Deadline) -> str:
        if not (broken := self._broken_by(grid, deadline)):
            raise SolverError(f"a rule's primitives forbid {grid}, but its own check allows it")
        self.found |= {"sound": False, "wrongly_allowed": grid, "broken": tuple(broken)}
        return f"It allows {grid}, which breaks {_some(broken)}."

    def _stray(self, contents: Contents, deadline: Deadline) -> str:
        proper = [[digit] for digit in self.puzzle.grid.digits]
        grid = Filling(
            self.puzzle.grid, {c: held[0] for c, held in contents.items() if held in proper}
        )
        broken = [
            f"{c} holds {listed(contents[c]) or 'no digit'}" for c in contents if c not in grid
        ]
        if not broken:
            return self._wrong(grid, deadline)
        self.found |= {"sound": False, "wrongly_allowed": grid, "broken": tuple(broken)}
        return f"It allows a grid where {broken[0]}."


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])
