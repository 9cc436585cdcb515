"""The questions that CP-SAT answers about a copied model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model

from ..backends.interruptible import interruptible
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import AllDifferent, Automaton, Is, Linear, Primitive, Table, Unknown
from .copies import Contents, Copy, contents_of, ranges

Domain = cp_model.Domain


def solve(
    model: cp_model.CpModel,
    deadline: Deadline,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolver | None:
    """The solver with a solution, or None where there is provably none."""
    deadline.check()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.symmetry_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.enumerate_all_solutions = callback is not None
    status = interruptible(lambda: solver.solve(model, callback), solver.stop_search, deadline)
    if status == cp_model.MODEL_INVALID:
        raise InputError(f"the model cannot be checked: {model.validate().splitlines()[0]}")
    if status == cp_model.UNKNOWN:
        raise OutOfTime
    return None if status == cp_model.INFEASIBLE else solver


def malformed(copy: Copy, grid: Grid, deadline: Deadline) -> Contents | None:
    """What each cell holds in a solution where some cell does not hold just one of the digits."""
    model, faults = copy.model.clone(), []
    sums = [(sum(held.values()), [1]) for held in copy.cells.values() if type(held) is dict]
    for expression, values in (*ranges(copy.cells, grid.digits), *sums):
        faults.append(fault := model.new_bool_var(""))
        outside = Domain.from_values(values).complement()
        model.add_linear_expression_in_domain(expression, outside).only_enforce_if(fault)
    model.add_bool_or(faults)
    solver = solve(model, deadline)
    return None if solver is None else contents_of(copy.cells, solver.value)


class Grids:
    """The proper grids that a model allows: those with one of the digits in each cell."""

    def __init__(self, copy: Copy, grid: Grid) -> None:
        self.grid, self.model = grid, copy.model.clone()
        digits = Domain.from_values(list(grid.digits))
        self.value: dict[Any, Any] = {}
        self.holds: dict[Any, Any] = {}
        for cell, held in copy.cells.items():
            self.value[cell] = value = self.model.new_int_var_from_domain(digits, "")
            for digit in grid.digits:
                self.holds[Is(cell, digit)] = flag = self.model.new_bool_var("")
                self.model.add(value == digit).only_enforce_if(flag)
                self.model.add(value != digit).only_enforce_if(~flag)
            if type(held) is dict:
                for digit in sorted({*held, *grid.digits}):
                    self.model.add(held.get(digit, 0) == self.holds.get(Is(cell, digit), 0))
            else:
                self.model.add(value == held)

    def other_than(self, known: Sequence[Filling], deadline: Deadline) -> Filling | None:
        model = self.model.clone()
        for grid in known:
            model.add_bool_or([~self.holds[Is(*entry)] for entry in grid.items()])
        return self._found(model, deadline)

    def near(self, wishes: Iterable[Is], deadline: Deadline) -> Filling | None:
        """Any grid, from a search that tries the wished digits first."""
        model = self.model.clone()
        for wish in wishes:
            model.add_hint(self.holds[wish], True)
        return self._found(model, deadline)

    def some_of(self, known: Sequence[Filling], deadline: Deadline) -> set[Filling]:
        """Grids of `known` that are allowed. It finds most or all, and one if there is any."""
        model = self.model.clone()
        rows = [grid.at(self.grid.cells) for grid in known]
        model.add_allowed_assignments([self.value[cell] for cell in self.grid.cells], rows)
        collector = _Collector(self._read, len(known))
        solve(model, deadline, collector)
        return collector.grids

    def define(self, primitive: Primitive) -> Iterator[Primitive]:
        """If an equation gives an unknown as a sum of cells, note that, and yield its range."""
        if isinstance(primitive, Linear) and primitive.low == primitive.high and not primitive.when:
            match [(w, term) for w, term in primitive.terms if term not in self.value]:
                case [(1 | -1 as sign, Unknown(values=values) as unknown)] if (
                    primitive.low is not None and max(values) - min(values) < len(values)
                ):
                    self.value[unknown] = 0
                    self.value[unknown] = sign * (primitive.low - self._sum(primitive))
                    yield Linear(((1, unknown),), min(values), max(values))

    def can_negate(self, primitive: Primitive) -> bool:
        """Whether it is over cells alone, or is a sum of them and of defined unknowns."""
        terms = [t for _, t in primitive.terms] if isinstance(primitive, Linear) else ()
        others = {*primitive.scope, *primitive.when, *terms} - self.holds.keys()
        return all(v in self.grid or (v in terms and v in self.value) for v in others)

    def breaking(self, primitives: Iterable[Primitive], deadline: Deadline) -> Filling | None:
        """A grid that breaks one of some primitives for which `can_negate` holds."""
        model, ways = self.model.clone(), []
        for primitive in primitives:
            ways.append(way := model.new_bool_var(""))
            model.add_bool_and([self.holds[each] for each in primitive.when]).only_enforce_if(way)
            self._negate(model, primitive).only_enforce_if(way)
        model.add_bool_or(ways)
        return self._found(model, deadline)

    def _negate(self, model: cp_model.CpModel, primitive: Primitive) -> cp_model.Constraint:
        if isinstance(primitive, Linear):
            low = cp_model.INT_MIN if primitive.low is None else primitive.low
            high = cp_model.INT_MAX if primitive.high is None else primitive.high
            outside = Domain(low, high).complement()
            return model.add_linear_expression_in_domain(self._sum(primitive), outside)
        if isinstance(primitive, AllDifferent):
            repeats = [model.new_bool_var("") for _ in self.grid.digits]
            for digit, repeat in zip(self.grid.digits, repeats, strict=True):
                flags = [self.holds[Is(cell, digit)] for cell in primitive.variables]
                model.add(sum(flags) >= 2).only_enforce_if(repeat)
            return model.add_bool_or(repeats)
        values = [self.value[cell] for cell in primitive.variables]
        if isinstance(primitive, Table):
            return model.add_forbidden_assignments(values, sorted(primitive.rows))
        return self._rejected(model, primitive, values)

    def _rejected(
        self, model: cp_model.CpModel, automaton: Automaton, values: list[Any]
    ) -> cp_model.Constraint:
        """The complement: a missing transition leads to a sink, and the other states accept."""
        sink = max([0, *automaton.transitions.values(), *(s for s, _ in automaton.transitions)]) + 1
        arcs = [
            (state, digit, automaton.transitions.get((state, digit), sink))
            for state in range(sink + 1)
            for digit in self.grid.digits
        ]
        finals = [state for state in range(sink) if state not in automaton.accepting]
        return model.add_automaton(values, 0, [*finals, sink], arcs)

    def _sum(self, linear: Linear) -> Any:
        return sum(w * (self.holds if type(t) is Is else self.value)[t] for w, t in linear.terms)

    def _found(self, model: cp_model.CpModel, deadline: Deadline) -> Filling | None:
        solver = solve(model, deadline)
        return None if solver is None else self._read(solver.value)

    def _read(self, value_of: Callable[[Any], int]) -> Filling:
        return Filling(self.grid, {cell: value_of(self.value[cell]) for cell in self.grid.cells})


class _Collector(cp_model.CpSolverSolutionCallback):
    """Free auxiliary variables repeat a grid without end, so it gives up after a few rounds."""

    def __init__(self, read: Callable[[Callable[[Any], int]], Filling], wanted: int) -> None:
        super().__init__()
        self.grids: set[Filling] = set()
        self._read, self._wanted, self._calls = read, wanted, 0

    def on_solution_callback(self) -> None:
        self.grids.add(self._read(self.value))
        self._calls += 1
        if len(self.grids) == self._wanted or self._calls > 4 * self._wanted:
            self.stop_search()
