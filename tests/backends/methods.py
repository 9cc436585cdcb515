"""Every encoding and solver, as test parameters."""

import shutil
from importlib.util import find_spec

import pytest

from sudoku_models.backends import BACKENDS

METHODS = [
    pytest.param(
        {"backend": backend, "encoding": encoding, "workers": 1},
        id=encoding,
        marks=[pytest.mark.mip] if backend == "mip" else [],
    )
    for backend in ("cpsat", "mip")
    for encoding in BACKENDS[backend].encodings
]

SOLVERS = [
    "highs",
    pytest.param("scip", marks=pytest.mark.skipif(not find_spec("pyscipopt"), reason="no SCIP")),
    pytest.param("cbc", marks=pytest.mark.skipif(not shutil.which("cbc"), reason="no CBC")),
]

needs_minizinc = pytest.mark.skipif(not shutil.which("minizinc"), reason="no MiniZinc")
