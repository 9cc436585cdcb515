"""Comparing a model written by hand with a spec, in both directions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from ortools.sat.python import cp_model

from ..backends.cell_variables import by_cell
from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, SolverError, excerpt
from ..core.filling import Filling
from ..core.primitives import Is, Primitive
from ..core.puzzle import Puzzle
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..solving.options import whole_number
from ..solving.oracle import Oracle, clue_constraint
from .copies import Contents, Copy, copy_of_cp_model
from .questions import Grids, malformed
from .report import ModelCheck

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
    """Look for a grid that your `CpModel` or `LpProblem` wrongly allows, and one that it forbids.

    `cells` holds an integer variable for each (row, column), or a 0-1 variable for each (row,
    column, digit), in dicts or nested lists. Other variables may take any values that suit.
    Objectives and soft rules are left out, and the model is not changed.

    If the puzzle has at most `limit` solutions, both answers are proofs. With more, the solutions
    are sampled, and wrong grids are searched for rule by rule, which is a proof except for rules
    that bring unknowns, and for a model with continuous variables. The report says which it did.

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
    spec = loaded.replace(rules=[r for r in loaded.rules if r.penalty is None], objective=None)
    audit = _Audit(spec, _copied(model, spec, cells), Random(seed))
    audit.list_solutions(limit, deadline.within(deadline.remaining / 3))
    extra, missing = _unfinished("allowed"), _unfinished("forbidden")
    with suppress(OutOfTime):
        extra = audit.allowed(deadline.within(deadline.remaining / 2))
    with suppress(OutOfTime):
        missing = audit.forbidden(deadline)
    sentences = (extra.sentence, missing.sentence)
    timed_out = extra.timed_out or missing.timed_out
    found = (extra.grid, extra.broken, missing.grid)
    return ModelCheck(spec, extra.right, missing.right, *found, sentences, timed_out)


def _copied(model: Any, spec: Puzzle, cells: Any) -> Copy:
    if isinstance(model, cp_model.CpModel):
        return copy_of_cp_model(model, by_cell(spec.grid, cells))
    if not hasattr(model, "writeLP"):
        raise InputError(f"expected a CpModel or an LpProblem, got {excerpt(model)}")
    from .linear_copies import copy_of_lp_problem

    return copy_of_lp_problem(model, by_cell(spec.grid, cells), spec.grid)


@dataclass(frozen=True)
class _Finding:
    right: bool | None
    sentence: str
    grid: Filling | None = None
    broken: tuple[str, ...] = ()
    timed_out: bool = False


def _unfinished(how: str) -> _Finding:
    sentence = f"The time ran out in the search for a wrongly {how} grid."
    return _Finding(None, sentence, timed_out=True)


class _Audit:
    def __init__(self, spec: Puzzle, copy: Copy, random: Random) -> None:
        self.spec, self.copy, self.random = spec, copy, random
        self.grids = Grids(copy, spec.grid)
        self.known: list[Filling] = []
        self.all_known = False

    def list_solutions(self, limit: int, deadline: Deadline) -> None:
        with suppress(OutOfTime):
            found = Oracle(self.spec, deadline).solutions(limit + 1)
            self.known, self.all_known = self._without_layers(found[:limit]), len(found) <= limit

    def _without_layers(self, solutions: Iterable[Filling]) -> list[Filling]:
        """A model is judged by its cells alone."""
        grids = (Filling(self.spec.grid, dict(solution.items())) for solution in solutions)
        return list(dict.fromkeys(grids))

    def allowed(self, deadline: Deadline) -> _Finding:
        if contents := malformed(self.copy, self.spec.grid, deadline):
            return self._stray(contents, deadline)
        if not self.all_known:
            return self._allowed_rule_by_rule(deadline)
        if (grid := self.grids.other_than(self.known, deadline)) is not None:
            return self._wrong(grid, deadline)
        if self.copy.original and (contents := self.copy.original.other_than(self.known, deadline)):
            return self._stray(contents, deadline)
        return _Finding(True, "Proved: it allows only solutions (no other grid fits).")

    def _allowed_rule_by_rule(self, deadline: Deadline) -> _Finding:
        unproved = []
        for name, primitives in self._rules().items():
            plain = [each for each in primitives if _over_cells(each)]
            if plain and (grid := self.grids.breaking(plain, deadline)) is not None:
                return self._wrong(grid, deadline)
            if len(plain) < len(primitives):
                unproved.append(name)
        if self.copy.caveat and not unproved:
            return _Finding(None, f"No wrong grid was found, but {self.copy.caveat}.")
        if not unproved:
            return _Finding(
                True, "Proved: it allows only solutions (no rule or given can be broken)."
            )
        tried = set()
        for grid in self._scattered(deadline):
            if self._broken_by(grid, deadline):
                return self._wrong(grid, deadline)
            tried.add(grid)
        sample = f"{_some(unproved)} was only tested on {counted(len(tried), 'grid')}"
        return _Finding(None, f"Sampled: no wrong grid was found, but {sample}.")

    def forbidden(self, deadline: Deadline) -> _Finding:
        known = self.known
        if not self.all_known:
            oracle = Oracle(self.spec, deadline)
            seeds = [self.random.randrange(2**31) for _ in range(_SCATTERED)]
            scattered = filter(None, (oracle.solution(seed=seed) for seed in seeds))
            known = self._without_layers([*scattered, *known])
        if not known:
            return _Finding(True, "Proved: the puzzle has no solution to forbid.")
        seen = self.grids.some_of(known, deadline)
        for grid in known:
            if grid not in seen and not self._allows(grid, deadline):
                return _Finding(False, f"It forbids the solution {grid}.", grid)
        if not self.all_known:
            tried = counted(len(known), "solution")
            return _Finding(None, f"Sampled: it allows the {tried} tried, but there may be more.")
        every = f"all {len(known):,} solutions" if known[1:] else "the only solution"
        return _Finding(True, f"Proved: it allows {every}.")

    def _allows(self, grid: Filling, deadline: Deadline) -> bool:
        if self.grids.allows(grid, deadline):
            return True
        return self.copy.original is not None and self.copy.original.allows(grid, deadline)

    def _rules(self) -> dict[str, list[Primitive]]:
        rules: dict[str, list[Primitive]] = {}
        if clues := [clue_constraint(clue) for clue in self.spec.clues()]:
            rules["the givens"] = list(clues)
        for primitive in self.spec.network().constraints:
            rules.setdefault(primitive.rule, []).append(primitive)
        return rules

    def _scattered(self, deadline: Deadline) -> Iterator[Filling]:
        cells, digits = self.spec.grid.cells, self.spec.grid.digits
        for _ in range(_SCATTERED):
            wishes = [Is(cell, self.random.choice(digits)) for cell in cells]
            if (grid := self.grids.near(wishes, deadline)) is None:
                return
            yield grid

    def _broken_by(self, grid: Filling, deadline: Deadline) -> tuple[str, ...]:
        if not self.spec.grid.layers:
            return tuple(self.spec.broken_by(grid))
        held = Oracle(self.spec, deadline).solution({cell: [n] for cell, n in grid.items()})
        return () if held else ("the rules, whatever the layers hold",)

    def _wrong(self, grid: Filling, deadline: Deadline) -> _Finding:
        if not (broken := self._broken_by(grid, deadline)):
            raise SolverError(f"a rule's primitives forbid {grid}, but its own check allows it")
        return _Finding(False, f"It allows {grid}, which breaks {_some(broken)}.", grid, broken)

    def _stray(self, contents: Contents, deadline: Deadline) -> _Finding:
        digits = self.spec.grid.digits
        proper = {
            c: held[0] for c, held in contents.items() if len(held) == 1 and held[0] in digits
        }
        broken = tuple(
            f"{cell} holds {listed(held) or 'no digit'}"
            for cell, held in contents.items()
            if cell not in proper
        )
        grid = Filling(self.spec.grid, proper)
        if not broken:
            return self._wrong(grid, deadline)
        return _Finding(False, f"It allows a grid where {broken[0]}.", grid, broken)


def _over_cells(primitive: Primitive) -> bool:
    variables = (*primitive.scope, *(each.variable for each in primitive.when))
    return all(isinstance(variable, Cell) for variable in variables)


def _some(names: tuple[str, ...] | list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])
