"""The course runs as a student gets it, and its checks tell right answers from wrong ones."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

pytest.importorskip("ipykernel")
pytest.importorskip("matplotlib")
pytest.importorskip("nbclient")

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from notebooks import run
from tests.course.wrong_answers import ALL, SLIPS

pytestmark = pytest.mark.notebooks
each_notebook = pytest.mark.parametrize("path", run.NOTEBOOKS, ids=lambda path: path.stem)

UNUSUAL = run.answers_in(Path(__file__).parent / "course" / "unusual_answers.md")


class Attempt(NamedTuple):
    cell: NotebookNode
    mark: str
    words: str = ""


def printed(cell):
    return " ".join("".join(output.get("text", "") for output in cell.outputs).split())


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def warnings_in(notebook):
    outputs = outputs_of(notebook)
    return [it for it in outputs if it.output_type == "error" or it.get("name") == "stderr"]


def answers_to(number, solution):
    """Each with its mark and the words of its feedback. Later exercises may use the last."""
    for old, new, words in SLIPS[number]:
        assert old is ALL or old in solution
        yield new if old is ALL else solution.replace(old, new), "✗", words
    for answer in [*UNUSUAL[number], solution]:
        yield answer, "✓", ""


@pytest.mark.slow
@pytest.mark.mip
@each_notebook
def test_the_lesson_runs_and_each_check_tells_right_from_wrong(path, monkeypatch):
    """One kernel, in an empty folder, runs the untouched lesson and then every answer."""
    monkeypatch.delenv("SUDOKU_CORPUS", raising=False)
    monkeypatch.setenv("PYTHONWARNINGS", "default:::__main__")
    notebook, solutions, attempts = run.read(path), run.solutions(path), []
    for number, cell in run.exercises(notebook).items():
        attempts.append(Attempt(cell, f"○ Exercise {number} "))
        for answer, mark, words in answers_to(number, solutions[number]):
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
def test_the_saved_notebook_reads_without_running_or_trust(path):
    notebook, text = run.read(path), path.read_text(encoding="utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    shown = [output.data for output in outputs_of(notebook) if "data" in output]
    pictures = [data for data in shown if "image/png" in data or "image/svg+xml" in data]
    assert pictures
    assert all("image/png" in data for data in pictures)
    assert not warnings_in(notebook)
    assert len(text.encode()) < 400_000
    prose = re.sub(r'"image/png": ".*"', "", text)
    assert not re.search(r"/(home|tmp|Users|work)/|site-packages|\d{4}-\d\d-\d\dT| at 0x", prose)


@each_notebook
def test_each_exercise_is_saved_unattempted_and_has_its_answers(path):
    exercises = run.exercises(run.read(path))
    assert list(exercises) == list(run.solutions(path))
    assert len(exercises) in ((0,) if "tour" in path.name else (3, 4))
    assert all(printed(cell).startswith("○") for cell in exercises.values())
    assert all(len(SLIPS[number]) >= 3 and len(UNUSUAL[number]) >= 2 for number in exercises)


@each_notebook
def test_the_syllabus_gives_the_lessons_own_minutes(path):
    syllabus = (run.HERE / "README.md").read_text(encoding="utf-8")
    minutes = re.search(rf"\({path.name}\) \| (\d+) ", syllabus)[1]
    assert "tour" in path.name or f"About {minutes} minutes" in run.read(path).cells[0].source


def test_the_syllabus_links_every_notebook_and_no_link_leaves_the_course():
    names = [path.name for path in run.NOTEBOOKS]
    syllabus = (run.HERE / "README.md").read_text(encoding="utf-8")
    assert re.findall(r"\]\(([^)]+)\)", syllabus) == names
    for path in run.NOTEBOOKS:
        prose = " ".join(c.source for c in run.read(path).cells if c.cell_type == "markdown")
        assert set(re.findall(r"\]\(([^)]+)\)", prose)) <= set(names)
