"""Random strings, read and written, against the Interactive Sudoku Solver itself.

It is looked for at SUDOKU_ISS, or else at peers/iss beside SUDOKU_CORPUS, and needs Node.
SUDOKU_ISS_CASES sets the number of strings.

The strings steer round three faults of ISS at commit e373f98, where we keep to the rule as it is
stated: ISS miscounts sandwiches where the digits start from 0, and sums on a tiny grid with spare
digits, and it takes a loop of zeros for a sum line of 1.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.formats.foreign.iss.reading import parse
from sudoku_models.formats.foreign.iss.writing import write
from tests.formats.foreign.iss_strings import Strings

LIMIT = 700
CASES = int(os.environ.get("SUDOKU_ISS_CASES", "200"))
# ISS takes these for no rule, or for one that says next to nothing.
DEGENERATE = ("needs boxes", "cells: needs", "greater than or equal to 1")


@pytest.fixture(scope="module")
def peer():
    """Gives ISS's count of a string's solutions, or its error."""
    beside = Path(os.environ.get("SUDOKU_CORPUS", "corpus")).parent / "peers" / "iss"
    checkout = Path(os.environ.get("SUDOKU_ISS", beside)).resolve()
    if not (checkout / "js").is_dir() or not shutil.which("node"):
        pytest.skip("needs Node, and a checkout of ISS at SUDOKU_ISS")
    command = ["node", Path(__file__).with_name("iss_count.mjs"), checkout, str(LIMIT)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def count(text):
            print(text, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield count


def crashed(answer):
    """ISS fails inside on some clues that nothing satisfies. That is no verdict on a string."""
    return str(answer).startswith(("TypeError", "RangeError", "Error: Cannot add exclusions"))


def test_random_strings_have_the_same_count_as_read_and_as_written(peer):
    telling = 0
    for seed in range(CASES):
        text = Strings(Random(seed)).puzzle()
        expected = peer(text)
        try:
            puzzle = parse(text)
        except sm.InputError as error:
            is_lost = isinstance(expected, int) and expected > 0
            assert not is_lost or any(words in str(error) for words in DEGENERATE), text
            continue
        found = sm.count(puzzle, limit=LIMIT, workers=1).count
        assert isinstance(expected, str) or found == expected, text
        telling += found == expected and 0 < found < LIMIT
        if not puzzle.grid.layers:
            written = peer(write(puzzle))
            assert crashed(written) or written == found, text
    assert telling > CASES / 4
