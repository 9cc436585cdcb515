"""Handing a user the solver's own model."""

from collections.abc import Callable
from typing import Any

from ..backends import Model, Task, encoding_of, model_class
from ..backends.parameters import Parameters
from ..core.cells import Cell, CellLike, LayerCell, as_cell
from ..core.deadline import NEVER, Deadline
from ..core.errors import InputError, unknown_name
from ..core.primitives import Linear, Primitive, Variable
from ..core.puzzle import Clue, Puzzle
from ..formats.reading import Source, load
from ..logic import running
from ..logic.state import State
from .encoding import clue_constraint, helping_constraints
from .options import Settings
from .query import Query
from .result import Result
from .solve import result_of


class Built:
    """A real `CpModel`, `LpProblem` or CPMpy `Model`. Add to `model`, then call `solve`."""

    def __init__(
        self,
        puzzle: Puzzle,
        settings: Settings,
        _deadline: Deadline = NEVER,
        *,
        backend: str = "cpsat",
        encoding: str | None = None,
    ) -> None:
        """The back end is apart from `settings`, which would ask for its solver to be installed."""
        self.puzzle = puzzle
        self.backend, self.encoding = backend, encoding_of(backend, encoding)
        network = puzzle.network(_deadline)
        stated: list[Primitive] = list(map(clue_constraint, puzzle.clues()))
        state = State(puzzle, _deadline)
        running.run(state, settings.logic)
        if settings.logic != "none":
            stated += _deduced(state)
        helpers, self._symmetry = helping_constraints(network, state.domains(), settings)
        task = Task(network, network.domains, (*stated, *helpers), named=True, deadline=_deadline)
        self._encoded: Model = model_class(self.backend, self.encoding)(task)

    def __repr__(self) -> str:
        size = ", ".join(f"{number:,} {noun}" for noun, number in self._encoded.size().items())
        return f"<Built {self.backend} model, {self.encoding} encoding: {size}>"

    @property
    def model(self) -> Any:
        """The solver's own model."""
        return self._encoded.model

    @model.setter
    def model(self, model: Any) -> None:
        # PuLP's `built.model += row` assigns the same problem back.
        if model is not self._encoded.model:
            raise InputError("a built model can be added to, but not replaced")

    def value(self, cell: CellLike) -> Any:
        """The digit in a cell, or a named unknown such as `"total"`, as a solver expression."""
        return self._encoded.value(self._variable(cell))

    def holds(self, cell: CellLike, digit: int | str) -> Any:
        """A solver expression that is 1 if the cell holds the digit, or its label, and 0 if not."""
        variable, grid = self._variable(cell), self.puzzle.grid
        if not isinstance(digit, str):
            number = digit
        elif (labelled := grid.naming.digit(digit)) is not None:
            number = labelled
        else:
            raise grid.naming.unknown_digit(digit)
        if variable in grid:
            grid.require_digit(number)
        return self._encoded.holds(variable, number)

    def solve(
        self,
        *,
        first: bool = False,
        time_limit: float | None = None,
        solver: str | None = None,
        workers: int | None = None,
        seed: int = 0,
        parameters: Parameters | None = None,
        log: bool | Callable[[str], object] = False,
    ) -> Result:
        """Solve the model as it now stands, with any objective set on it.

        It stays unchanged, except that a MIP's variables get the solution as their `varValue`.
        """
        settings = Settings(
            backend=self.backend,
            encoding=self.encoding,
            solver=solver,
            logic="none",
            time_limit=time_limit,
            workers=workers,
            seed=seed or 0,
            parameters=parameters or {},
            log=log,
        )
        deadline, model = Deadline(time_limit), self._encoded
        query = Query(self.puzzle, deadline, settings, model=model, symmetry=self._symmetry)
        return result_of(query, first=first)

    def _variable(self, cell: CellLike) -> Variable:
        network, grid = self.puzzle.network(), self.puzzle.grid
        reported = network.reported
        if isinstance(cell, str) and cell in reported:
            return reported[cell]
        try:
            with grid.naming.in_force():
                found = as_cell(cell)
        except InputError:
            if reported and isinstance(cell, str) and not grid.labels:
                raise unknown_name("unknown", cell, reported) from None
            raise
        grid.values_in([found])
        if isinstance(found, LayerCell):
            return network.layers[found.layer][Cell(found.row, found.column)]
        return found


def encoded(built: Built) -> Model:
    """The back end's side of a built model, for the rest of the package."""
    return built._encoded


def _deduced(state: State) -> list[Linear]:
    if state.failed:
        return [Linear((), low=1, label="logic found a contradiction")]
    grid, given = state.puzzle.grid, state.puzzle.givens
    return [
        clue_constraint(Clue("logic", cell, tuple(digits)))
        for cell, digits in zip(grid.cells, state.values(grid.cells), strict=True)
        if cell not in given and len(digits) < len(grid.digits)
    ]


def build(
    puzzle: Source,
    backend: str = "cpsat",
    *,
    encoding: str | None = None,
    logic: str = "none",
    implied: bool = False,
    symmetry: bool = False,
) -> Built:
    """Encode a puzzle, with readable names and with variables for every cell.

    Ask for `symmetry` only if nothing that you add will tell the digits apart.

    >>> built = build("12../..../..../....")
    >>> _ = built.model.add(built.value("r4c4") == built.value("r1c1") + 3)
    >>> built.solve().digits["r4c4"]
    4
    """
    settings = Settings(logic=logic, implied=implied, symmetry=symmetry)
    return Built(load(puzzle), settings, backend=backend, encoding=encoding)
