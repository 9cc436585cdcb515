"""Model Sudoku variants once; solve them by logic, CP-SAT or MIP.

>>> import sudoku_models as sm
>>> result = sm.solve(sm.load("clueless"))
>>> result.solution[:6], result.values["total"]
('431256', 9)
"""

from . import rules
from .core import marks
from .core.cells import Cell
from .core.display import Displayable as _Displayable
from .core.errors import InputError, SolverError, SudokuError
from .core.fields import CellPath, Cells, OneCell, RegionsField, Whole
from .core.filling import Filling
from .core.grid import Grid
from .core.objective import Objective
from .core.primitives import AllDifferent, Automaton, Is, Linear, Table, Unknown, rows_where
from .core.puzzle import Puzzle
from .core.rule import Rule
from .formats import convert, dump, load, load_all, schema, variant_names
from .logic.step import Step
from .solving.build import Built, build
from .solving.check import Check, check
from .solving.conflicts import Conflict, why
from .solving.result import Count, Result, Status
from .solving.solve import count, solutions, solve


def _draw_in_jupyter(thing: object) -> dict[str, str]:
    from . import render

    return render.mimebundle(thing)


_Displayable.renderer = _draw_in_jupyter

__all__ = [
    "AllDifferent",
    "Automaton",
    "Built",
    "Cell",
    "CellPath",
    "Cells",
    "Check",
    "Conflict",
    "Count",
    "Filling",
    "Grid",
    "InputError",
    "Is",
    "Linear",
    "Objective",
    "OneCell",
    "Puzzle",
    "RegionsField",
    "Result",
    "Rule",
    "SolverError",
    "Status",
    "Step",
    "SudokuError",
    "Table",
    "Unknown",
    "Whole",
    "build",
    "check",
    "convert",
    "count",
    "dump",
    "load",
    "load_all",
    "marks",
    "rows_where",
    "rules",
    "schema",
    "solutions",
    "solve",
    "variant_names",
    "why",
]
