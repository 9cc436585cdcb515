import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
