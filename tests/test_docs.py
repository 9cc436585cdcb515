"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import sudoku_models as sm

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *ROOT.glob("notebooks/*.md")]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/spec.md", "docs/solving.md"])
def test_python_examples_run(page):
    examples = blocks(page, "python")
    assert examples
    exec("\n".join(examples), {})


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
