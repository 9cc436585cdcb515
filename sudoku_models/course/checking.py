"""Comparing a model written by hand with a spec, in both directions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from ortools.sat.python import cp_model

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, SolverError, excerpt
from ..core.filling import Filling
from ..core.primitives import Is, Primitive
from ..core.puzzle import Puzzle
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..solving.build import build
from ..solving.oracle import clue_constraint
from ..solving.solve import solutions
from .cell_variables import by_cell
from .copies import Copy, copy_of_cp_model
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
    that bring unknowns. The report says which it did.

    >>> from ortools.sat.python import cp_model
    >>> model = cp_model.CpModel()
    >>> x = [[model.new_int_var(1, 4, "") for _ in range(4)] for _ in range(4)]
    >>> for line in [*x, *zip(*x)]:
    ...     _ = model.add_all_different(line)
    >>> report = check_model(Puzzle(size=4), model, x)
    >>> report.sound, report.complete, report.broken[0][:3]
    (False, True, 'box')
    """
    if limit < 1:
        raise InputError(f"the limit must be 1 or more, got {limit}")
    deadline, loaded = Deadline(time_limit), load(puzzle)
    spec = loaded.replace(rules=[r for r in loaded.rules if r.penalty is None], objective=None)
    audit = _Audit(spec, _copied(model, spec, cells), Random(seed))
    audit.list_solutions(limit, deadline.within(deadline.remaining / 3))
    extra = _Finding(None, "The time ran out in the search for a wrongly allowed grid.")
    missing = _Finding(None, "The time ran out in the search for a wrongly forbidden grid.")
    with suppress(OutOfTime):
        extra = audit.allowed(deadline.within(deadline.remaining / 2))
    with suppress(OutOfTime):
        missing = audit.forbidden(deadline)
    sentences = (extra.sentence, missing.sentence)
    return ModelCheck(
        spec, extra.right, missing.right, extra.grid, extra.broken, missing.grid, sentences
    )


def _copied(model: Any, spec: Puzzle, cells: Any) -> Copy:
    if isinstance(model, cp_model.CpModel):
        return copy_of_cp_model(model, by_cell(spec.grid, cells))
    if not hasattr(model, "writeLP"):
        raise InputError(f"expected a CpModel or an LpProblem, got {excerpt(model)}")
    from .linear_copies import copy_of_lp_problem

    return copy_of_lp_problem(model, by_cell(spec.grid, cells))


@dataclass(frozen=True)
class _Finding:
    right: bool | None
    sentence: str
    grid: Filling | None = None
    broken: tuple[str, ...] = ()


class _Audit:
    def __init__(self, spec: Puzzle, copy: Copy, random: Random) -> None:
        self.spec, self.copy, self.random = spec, copy, random
        self.grids = Grids(copy, spec.grid)
        self.known: list[Filling] = []
        self.all_known = False

    def list_solutions(self, limit: int, deadline: Deadline) -> None:
        with suppress(TimeoutError):
            found = solutions(self.spec, limit=limit + 1, workers=1, time_limit=deadline.remaining)
            self.known, self.all_known = found[:limit], len(found) <= limit

    def allowed(self, deadline: Deadline) -> _Finding:
        if contents := malformed(self.copy, self.spec.grid, deadline):
            return self._improper(contents)
        if self.all_known:
            grid = self.grids.other_than(self.known, deadline)
            return self._proof("no other grid fits") if grid is None else self._wrong(grid)
        unproved = []
        for name, primitives in self._rules().items():
            plain = [each for each in primitives if _over_cells(each)]
            if plain and (grid := self.grids.breaking(plain, deadline)) is not None:
                return self._wrong(grid)
            unproved += [name] * (len(plain) < len(primitives))
        if not unproved:
            return self._proof("no rule or given can be broken")
        tried = set()
        for grid in self._scattered(self.grids, deadline):
            if self.spec.broken_by(grid):
                return self._wrong(grid)
            tried.add(grid)
        sample = f"{_some(unproved)} was only tested on {counted(len(tried), 'grid')}"
        return _Finding(None, f"Sampled: no wrong grid was found, but {sample}.")

    def forbidden(self, deadline: Deadline) -> _Finding:
        known = self.known
        if not self.all_known:
            built = build(self.spec)
            cells = {cell: built.value(cell) for cell in self.spec.grid.cells}
            own = Grids(copy_of_cp_model(built.model, cells), self.spec.grid)
            known = list(dict.fromkeys([*self._scattered(own, deadline), *known]))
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
        if self.copy.original_allows is None:
            return False
        if (answer := self.copy.original_allows(grid, deadline)) is None:
            raise OutOfTime
        return answer

    def _rules(self) -> dict[str, list[Primitive]]:
        rules: dict[str, list[Primitive]] = {}
        if clues := [clue_constraint(clue) for clue in self.spec.clues()]:
            rules["the givens"] = list(clues)
        for primitive in self.spec.network().constraints:
            rules.setdefault(primitive.rule, []).append(primitive)
        return rules

    def _scattered(self, grids: Grids, deadline: Deadline) -> Iterator[Filling]:
        cells, digits = self.spec.grid.cells, self.spec.grid.digits
        for _ in range(_SCATTERED):
            wishes = [Is(cell, self.random.choice(digits)) for cell in cells]
            if (grid := grids.near(wishes, deadline)) is None:
                return
            yield grid

    def _proof(self, how: str) -> _Finding:
        if self.copy.caveat:
            return _Finding(None, f"No wrong grid was found, but {self.copy.caveat}.")
        return _Finding(True, f"Proved: it allows only solutions ({how}).")

    def _wrong(self, grid: Filling) -> _Finding:
        if not (broken := tuple(self.spec.broken_by(grid))):
            raise SolverError(f"a rule's primitives forbid {grid}, but its own check allows it")
        return _Finding(False, f"It allows {grid}, which breaks {_some(broken)}.", grid, broken)

    def _improper(self, contents: dict[Cell, list[int]]) -> _Finding:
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
        return _Finding(False, f"It allows a grid where {broken[0]}.", grid, broken)


def _over_cells(primitive: Primitive) -> bool:
    variables = (*primitive.scope, *(each.variable for each in primitive.when))
    return all(isinstance(variable, Cell) for variable in variables)


def _some(names: tuple[str, ...] | list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])
