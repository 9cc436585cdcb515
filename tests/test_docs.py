"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_models as sm
from tests.cli.running import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *ROOT.glob("notebooks/*.md")]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def pages_with_examples():
    for page in PAGES:
        if examples := "".join(blocks(page, "python")):
            marks = [pytest.mark.mip] if re.search(r'"mip"|relax\(|compare\(', examples) else []
            yield pytest.param(page, marks=marks, id=page.relative_to(ROOT).as_posix())


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_python_examples_run(page, tmp_path):
    """Each page has a process and a folder of its own: examples register rules and write files."""
    (script := tmp_path / "examples.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(Path(sm.__file__).parents[1]), "PYTHONUTF8": "1"}
    subprocess.run([sys.executable, script], cwd=tmp_path, env=environment, check=True, timeout=300)


def test_the_first_guide_shows_real_output(capsys, tmp_path, monkeypatch):
    """A line of three dots stands for any lines."""
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/your-puzzle.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"Save this as `(.*?)`:\s+```text\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(content)
    sessions = "".join(blocks("docs/your-puzzle.md", "console")).split("$ sudoku-models ")[1:]
    assert sessions
    for command, _, shown in (session.partition("\n") for session in sessions):
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
        printed = run(capsys, *command.split()).out
        assert re.fullmatch(pattern, printed, re.DOTALL), printed


def test_the_objectives_spec_has_an_optimum():
    assert sm.solve(blocks("docs/objectives.md", "toml")[0]).status == "optimal"


def test_the_spec_page_states_one_puzzle_twice():
    made = {}
    exec(blocks("docs/spec.md", "python")[0], made)
    assert sm.load(blocks("docs/spec.md", "toml")[0]) == made["puzzle"]


def test_the_readmes_spec_is_clueless():
    assert sm.load(blocks("README.md", "toml")[0]).rules == sm.load("clueless").rules


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert all(getattr(sm, name) for name in sm.__all__)
    assert [name for name in sm.__all__ if not re.search(rf"(sm\.|`){name}\b", manual)] == []
