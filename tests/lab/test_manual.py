import pytest

import sudoku_models as sm
from tests.test_docs import blocks


@pytest.mark.mip
@pytest.mark.parametrize("page", ["docs/models.md", "docs/objectives.md"])
def test_the_examples_run(page):
    examples = blocks(page, "python")
    assert examples
    exec("\n".join(examples), {})


def test_the_objectives_spec_has_an_optimum():
    assert sm.solve(blocks("docs/objectives.md", "toml")[0]).status == "optimal"
