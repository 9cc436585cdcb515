"""Model Sudoku variants once; solve them by logic, CP-SAT or MIP.

>>> import sudoku_models as sm
>>> result = sm.solve(sm.load("clueless"))
>>> result.solution[:6], result.values["total"]
('431256', 9)
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from . import backends, rules
from .core import marks
from .core.cells import Cell
from .core.display import Displayable as _Displayable
from .core.errors import InputError, SolverError, SudokuError
from .core.fields import CellPath, Cells, OneCell, RegionsField, Whole
from .core.filling import Filling
from .core.grid import Grid
from .core.labels import Labels
from .core.objective import Objective
from .core.primitives import AllDifferent, Automaton, Is, Linear, Table, Unknown, rows_where
from .core.puzzle import Puzzle
from .core.rule import Rule
from .core.sheets import Sheet
from .core.wording import Wording
from .formats import dump, load, load_all, read, schema, variant_names
from .solving.result import Count, Result, Stats, Status
from .solving.solve import count, solutions, solve

if TYPE_CHECKING:
    from . import course, lab, render, setting, widgets
    from .course import ModelCheck, check_model
    from .lab import Comparison, Relaxation, compare, export, relax
    from .logic.registry import strategy
    from .logic.state import State
    from .logic.step import Position, Step
    from .render import Picture, draw
    from .setting import (
        Candidates,
        LayoutReport,
        Repair,
        Review,
        candidates,
        constraint_graph,
        generate,
        generate_all,
        layout,
        repair,
        review,
    )
    from .solving.batch import run_batch
    from .solving.build import Built, build
    from .solving.check import Check, check
    from .solving.conflicts import Blame, Conflict, why
    from .solving.explain import explain
    from .solving.explanation import Explanation
    from .solving.grade import Grade, grade
    from .solving.hint import Hint, hint
    from .solving.sharing import convert
    from .widgets import play

# What `solve` does not need is imported on first use, to keep start-up short.
_SUBPACKAGES = ("course", "lab", "render", "setting", "widgets")
_LATER = {
    "course": ["ModelCheck", "check_model"],
    "lab": ["Comparison", "Relaxation", "compare", "export", "relax"],
    "logic.registry": ["strategy"],
    "logic.state": ["State"],
    "logic.step": ["Position", "Step"],
    "render": ["Picture", "draw"],
    "setting": [
        "Candidates",
        "LayoutReport",
        "Repair",
        "Review",
        "candidates",
        "constraint_graph",
        "generate",
        "generate_all",
        "layout",
        "repair",
        "review",
    ],
    "solving.batch": ["run_batch"],
    "solving.build": ["Built", "build"],
    "solving.check": ["Check", "check"],
    "solving.conflicts": ["Blame", "Conflict", "why"],
    "solving.explain": ["explain"],
    "solving.explanation": ["Explanation"],
    "solving.grade": ["Grade", "grade"],
    "solving.hint": ["Hint", "hint"],
    "solving.sharing": ["convert"],
    "widgets": ["play"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return _import_module(f"{__name__}.{name}")
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _draw_in_jupyter(thing: object) -> dict[str, str]:
    from .render import mimebundle

    return mimebundle(thing)


_Displayable.renderer = _draw_in_jupyter

__all__ = [
    "AllDifferent",
    "Automaton",
    "Blame",
    "Built",
    "Candidates",
    "Cell",
    "CellPath",
    "Cells",
    "Check",
    "Comparison",
    "Conflict",
    "Count",
    "Explanation",
    "Filling",
    "Grade",
    "Grid",
    "Hint",
    "InputError",
    "Is",
    "Labels",
    "LayoutReport",
    "Linear",
    "ModelCheck",
    "Objective",
    "OneCell",
    "Picture",
    "Position",
    "Puzzle",
    "RegionsField",
    "Relaxation",
    "Repair",
    "Result",
    "Review",
    "Rule",
    "Sheet",
    "SolverError",
    "State",
    "Stats",
    "Status",
    "Step",
    "SudokuError",
    "Table",
    "Unknown",
    "Whole",
    "Wording",
    "backends",
    "build",
    "candidates",
    "check",
    "check_model",
    "compare",
    "constraint_graph",
    "convert",
    "count",
    "course",
    "draw",
    "dump",
    "explain",
    "export",
    "generate",
    "generate_all",
    "grade",
    "hint",
    "lab",
    "layout",
    "load",
    "load_all",
    "marks",
    "play",
    "read",
    "relax",
    "render",
    "repair",
    "review",
    "rows_where",
    "rules",
    "run_batch",
    "schema",
    "setting",
    "solutions",
    "solve",
    "strategy",
    "variant_names",
    "why",
    "widgets",
]
