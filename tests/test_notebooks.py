"""The course runs as a student gets it, with its solutions, and with slips in them."""

import re
from typing import NamedTuple

import pytest

pytest.importorskip("ipykernel")
pytest.importorskip("matplotlib")
pytest.importorskip("nbclient")

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from notebooks import run
from tests.course.wrong_answers import SLIPS

pytestmark = pytest.mark.notebooks
each_notebook = pytest.mark.parametrize("path", run.NOTEBOOKS, ids=lambda path: path.stem)


class Attempt(NamedTuple):
    cell: NotebookNode
    mark: str
    words: str = ""


def printed(cell):
    return " ".join("".join(output.get("text", "") for output in cell.outputs).split())


def warnings_in(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return [it for it in outputs if it.output_type == "error" or it.get("name") == "stderr"]


@pytest.mark.mip
@each_notebook
def test_the_lesson_runs_and_each_check_tells_right_from_wrong(path, monkeypatch):
    """One kernel runs the untouched lesson, and then each exercise's slips and its solution."""
    monkeypatch.delenv("SUDOKU_CORPUS", raising=False)
    monkeypatch.setenv("PYTHONWARNINGS", "default:::__main__")
    notebook, solutions, attempts = run.read(path), run.solutions(path), []
    for number, cell in run.exercises(notebook).items():
        attempts.append(Attempt(cell, f"○ Exercise {number} "))
        answers = []
        for old, new, words in SLIPS[number]:
            assert old in solutions[number]
            answers.append((solutions[number].replace(old, new), "✗", words))
        for answer, mark, words in [*answers, (solutions[number], "✓", "")]:
            notebook.cells.append(new_code_cell(run.answered(cell, answer)))
            attempts.append(Attempt(notebook.cells[-1], f"{mark} Exercise {number}", words))
    run.execute(notebook)
    assert not warnings_in(notebook)
    missed = [
        f"expected {mark} {words!r}, got: {printed(cell)}"
        for cell, mark, words in attempts
        if mark not in printed(cell) or words not in printed(cell)
    ]
    assert not missed, "\n".join(missed)


@each_notebook
def test_the_saved_notebook_reads_without_running(path):
    notebook, text = run.read(path), path.read_text(encoding="utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "image/svg+xml" in text
    assert not warnings_in(notebook)
    assert len(text.encode()) < 400_000
    assert not re.search(r"/(home|tmp|Users|work)/|site-packages|\d{4}-\d\d-\d\dT| at 0x", text)


@each_notebook
def test_each_exercise_is_saved_unattempted_and_has_a_solution(path):
    exercises = run.exercises(run.read(path))
    assert list(exercises) == list(run.solutions(path))
    assert len(exercises) in ((0,) if "tour" in path.name else (3, 4))
    assert all(printed(cell).startswith("○") for cell in exercises.values())


def test_the_syllabus_links_every_notebook():
    syllabus = (run.HERE / "README.md").read_text(encoding="utf-8")
    assert re.findall(r"\]\((\d\d-[\w-]+\.ipynb)\)", syllabus) == [p.name for p in run.NOTEBOOKS]
    assert len(run.NOTEBOOKS) == 10
