import random
from pathlib import Path

import pytest

import sudoku_models as sm
from benchmarks.grading import explained_level, rank_correlation
from sudoku_models.logic import registry
from sudoku_models.logic.registry import Strategy, ladder
from sudoku_models.logic.state import State
from sudoku_models.solving.grade import LEVELS, Grade
from tests.logic.strategies.test_soundness_of_patterns import minimal
from tests.samples import INKALA, INKALA_SOLUTION, NORVIG_IMPOSSIBLE, ROYLE


def test_singles_are_rated_by_where_they_hide():
    assert str(sm.grade("." + INKALA_SOLUTION[1:])) == "1.0 easy (full-house)"
    assert str(sm.grade(ROYLE)) == "1.5 easy (hidden-single)"
    assert str(sm.grade(INKALA_SOLUTION)) == "0.0 easy"


def test_the_hardest_grids_are_extreme():
    found = sm.grade(INKALA)
    assert (found.level, found.hardest) == ("extreme", "nested-forcing-net")
    assert found.rating >= 10
    assert found.step.eliminations


def test_levels_rise_with_the_rating():
    levels = [Grade(sm.Status.UNIQUE, tenths / 10).level for tenths in range(10, 120)]
    assert tuple(dict.fromkeys(levels)) == LEVELS


@pytest.mark.parametrize(
    ("puzzle", "limit", "status"),
    [
        ("12../..../..../....", None, "multiple"),
        ("11../..../..../....", None, "none"),
        (NORVIG_IMPOSSIBLE, None, "none"),
        ("clueless-distinct", None, "none"),
        (INKALA, 0, "timeout"),
    ],
)
def test_only_a_unique_puzzle_gets_a_grade(puzzle, limit, status):
    found = sm.grade(puzzle, time_limit=limit)
    assert (found.rating, found.level, found.hardest, found.status) == (None, None, None, status)
    assert found.reason


def test_a_full_grid_that_breaks_a_rule_gets_no_grade():
    cage = {"type": "cage", "cells": "r1c1 r1c2", "total": 7}
    assert sm.grade(sm.Puzzle(size=4, givens=".234/3412/2143/4321", rules=[cage])).status == "none"


def disguised(puzzle, chance):
    """The puzzle with its digits relabelled, mirrored left to right and then in the diagonal."""
    labels = dict(enumerate(chance.sample(range(1, 10), 9), 1))
    return puzzle.with_givens({(10 - c, r): labels[n] for (r, c), n in puzzle.givens.items()})


def test_relabelling_and_reflecting_change_nothing():
    full, chance, ratings = sm.load(INKALA_SOLUTION), random.Random(0), set()
    for _ in range(40):
        puzzle = minimal(full, full.givens, chance)
        found = sm.grade(puzzle)
        assert str(sm.grade(disguised(puzzle, chance))) == str(found)
        ratings.add(found.rating)
    assert len(ratings) > 8
    assert max(ratings) > 7


def images(puzzle):
    """Each turn and mirror of a puzzle whose regions are drawn as a map."""
    spec, side = puzzle.to_spec(), puzzle.grid.rows
    holder = spec["rules"][0] if puzzle.rules else spec
    for turn in range(8):
        for owner, key in ((holder, "regions"), (spec, "givens")):
            if rows := owner.get(key, "").split():
                rows = list(map("".join, zip(*rows, strict=True))) if turn % 2 else rows[::-1]
                owner[key] = "\n".join(rows)
        assert len(holder["regions"].split()) == side
        yield sm.Puzzle(**spec)


@pytest.mark.parametrize("name", ["flip-a.toml", "irregular-6x6"])
def test_turns_and_mirrors_change_no_grade(name):
    puzzle = sm.load(Path(__file__).parents[1] / "setting" / name if "." in name else name)
    turned = list(images(puzzle))
    grades = list(map(sm.grade, turned))
    assert len(set(turned)) == 8 and len(set(grades)) == 1
    assert all(
        found.step.position.puzzle == each for found, each in zip(grades, turned, strict=True)
    )


def test_turns_and_mirrors_change_no_effort():
    puzzle = sm.generate("irregular-6x6", size=7, seed=0)
    assert len({sm.grade(each).effort for each in images(puzzle)}) == 1


def test_an_irregular_says_where_explain_has_an_easier_way():
    regions = "ABBBBB/AAAAAB/CDEEEE/CDDFFE/CCDFFE/CCDDFF"
    puzzle = sm.Puzzle(size=6, regions=regions, givens="25..6./..4.../...2.3/....../....../.1....")
    found = sm.grade(puzzle)
    assert found.level == "expert" and explained_level(puzzle) == "medium"
    assert "medium for `explain`" in str(found)
    assert len(set(map(sm.grade, images(puzzle)))) == 1


@pytest.mark.parametrize("name", ["clueless", "killer", "arrow", "anti-knight", "sandwich"])
def test_a_variants_level_is_its_explanations(name):
    assert sm.grade(name).level == explained_level(sm.load(name))


def test_a_custom_strategy_is_graded(monkeypatch):
    def peek(state):
        yield state.step("peek", "A peek", premises=0, place=state.alive & true)

    true = State(sm.load(INKALA_SOLUTION)).placed
    ladder()
    monkeypatch.setitem(registry._REGISTERED, "peek", Strategy("peek", 3.3, peek))
    assert str(sm.grade(INKALA)) == "3.3 medium (peek)"


def test_effort_is_positive_and_grows_with_the_work():
    puzzles = INKALA_SOLUTION, "..." + INKALA_SOLUTION[3:], ROYLE, INKALA
    efforts = [sm.grade(puzzle).to_json()["effort"] for puzzle in puzzles]
    assert efforts[0] > 0 and efforts == sorted(set(efforts))


def test_effort_follows_peoples_times(corpus):
    lines = (corpus / "classic/human-times.tsv").read_text().splitlines()
    puzzles, times = zip(*map(str.split, lines[2::2]), strict=True)
    ours = [sm.grade(puzzle).effort for puzzle in puzzles]
    assert rank_correlation(ours, list(map(float, times))) >= 0.77


def test_ratings_follow_sudoku_explainers(corpus):
    rows = [line.split() for line in (corpus / "classic/rated.tsv").read_text().splitlines()[2::6]]
    ours = [sm.grade(puzzle).rating for puzzle, _, _ in rows]
    assert rank_correlation(ours, [float(theirs) for _, _, theirs in rows]) >= 0.95
