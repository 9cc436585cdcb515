import pytest

from sudoku_models import kernel
from sudoku_models.solving import oracle


@pytest.fixture(params=["kernel", "engine", "cpsat"])
def route(request, monkeypatch):
    """Each way in which the oracle answers. For the last, every search gives up at once."""
    if request.param == "engine":
        monkeypatch.setattr(kernel, "COMPILED", False)
    elif request.param == "cpsat":
        monkeypatch.setattr(oracle, "_pursue", lambda *_: None)
