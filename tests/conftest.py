import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sudoku_models.engine import build

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of public puzzles. Tests that ask for it skip where there is none."""
    folder = os.environ.get("SUDOKU_CORPUS")
    if not folder:
        pytest.skip("SUDOKU_CORPUS is not set")
    return Path(folder)


@pytest.fixture(params=["cpsat", pytest.param("mip", marks=pytest.mark.mip)])
def backend(request):
    return request.param


@pytest.fixture(params=["compiled", "interpreted"])
def install(request, monkeypatch):
    """Runs a test with the compiled engine, and as an install without a compiler would."""
    if request.param == "interpreted":
        monkeypatch.setattr(build, "COMPILED", False)
    elif not build.COMPILED:
        pytest.skip("the engine is not compiled")
    return request.param


@pytest.fixture(scope="session")
def scheduler():
    """The address of a real Dask cluster that listens on loopback only."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=2, threads_per_worker=1
    ) as cluster:
        yield cluster.scheduler_address
