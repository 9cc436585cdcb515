import csv
import json
from pathlib import Path

import pytest

from sudoku_models.cli import main, mark  # noqa: F401  (registers the command)

LATIN = (Path(__file__).parents[1] / "course" / "models.py").read_text()
RIGHT = f"{LATIN}\nprint('noise')\nbuild = latin\n"
VARIANT = "1.../..2./.3../...4"


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": [each]} for each in sources]})


@pytest.fixture
def run(capfd, tmp_path):
    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        with pytest.raises(SystemExit) as end:
            main(["mark", str(tmp_path), "--variant", VARIANT, *map(str, options)])
        return end.value.code, *capfd.readouterr()

    return run


def test_each_submission_costs_only_its_own_row(run, tmp_path):
    files = {
        "=right.ipynb": notebook("%pip install x\nif 1:\n    !ls", "%%bash\nls -l", RIGHT),
        "crash.py": "import os\nos.abort()",
        "exit.py": "import sys\nsys.exit(0)",
        "wrong.py": f"{LATIN}\nbuild = lambda puzzle: latin(puzzle, givens=False)",
        ".ipynb_checkpoints/old.py": "",
    }
    status, printed, _ = run(files, "--json", "--csv", tmp_path / "marks.csv")
    rows = [json.loads(line) for line in printed.splitlines()]
    assert status == 0
    assert [row["verdict"] for row in rows] == ["right", "error", "error", "wrong"]
    assert (rows[0]["variables"], rows[0]["constraints"]) == (16, 16)
    assert "line 2: sys.exit(0)" in rows[2]["reason"]
    table = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8").splitlines()))
    assert [row["submission"] for row in table[:2]] == ["'=right.ipynb", "crash.py"]


def test_a_notebook_may_use_what_ipython_accepts(run):
    cells = ["!pip install a \\\n  b", "files = !ls", "len?", "%pwd\nx = (5\n% 2)", "%time y = x"]
    files = {"a.ipynb": notebook(*cells, "get_ipython().system('ls'); y", f"%%time\n{RIGHT}")}
    assert json.loads(run(files, "--json")[1])["verdict"] == "right"


def test_the_time_of_a_child_process_counts(run):
    code = "import subprocess, sys; subprocess.run([sys.executable, '-c', 'while True: pass'])"
    assert "0.5 s of CPU" in run({"a.py": code}, "--json", "--time-limit", 0.5)[1]


def test_the_limits(run):
    files = {"hog.py": "x = bytearray(3 * 2**30)", "loop.py": "while True: pass"}
    hog, loop = map(json.loads, run(files, "--json", "--time-limit", 0.5)[1].splitlines())
    assert (hog["verdict"], loop["verdict"]) == ("error", "timeout")
    assert "MemoryError" in hog["reason"]


@pytest.mark.parametrize("option", ["-o", "--csv"])
def test_resuming_marks_only_what_is_new(run, tmp_path, option):
    saved = tmp_path / "marks"
    run({"b.py": ""}, option, saved)
    saved.write_text(saved.read_text().replace("It defines", "As before: it defines"))
    lines = run({"a.py": "1 / 0"}, option, saved, "--resume")[1].splitlines()
    assert "ZeroDivisionError" in lines[1]
    assert "As before" in lines[2]
    saved.write_text("my,own\nfile,1\n")
    assert run({}, option, saved, "--resume")[0] == 2
    assert saved.read_text() == "my,own\nfile,1\n"


def test_a_folder_with_no_submission(run):
    status, _, error = run({"notes.txt": ""})
    assert status == 2
    assert "no .py or .ipynb" in error
