import pytest

from sudoku_models.engine import build


@pytest.fixture(params=["compiled", "interpreted"])
def both_ways(request, monkeypatch):
    """Runs a test on the compiled engine, and as an install without a compiler would."""
    if request.param == "interpreted":
        monkeypatch.setattr(build, "COMPILED", False)
    elif not build.COMPILED:
        pytest.skip("the engine is not compiled")
