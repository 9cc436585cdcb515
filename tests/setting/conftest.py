import pytest

from sudoku_models.solving import query
from sudoku_models.solving.route import Solver, Turn


@pytest.fixture(params=["engine", "cpsat"])
def route(request, monkeypatch):
    """Each solver that answers a query with no budget."""
    if request.param == "cpsat":
        monkeypatch.setattr(query, "turns", lambda *_, **__: [Turn(Solver.MODEL)])
