"""Running the command line in this process."""

import json
from typing import NamedTuple

import pytest

from sudoku_models.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as ending:
        main(list(map(str, arguments)))
    return Ran(ending.value.code or 0, *capsys.readouterr())
