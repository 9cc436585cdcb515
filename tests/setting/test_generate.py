import os
import subprocess
import sys
from itertools import combinations, groupby

import pytest

import sudoku_models as sm
from sudoku_models.core.deadline import OutOfTime
from sudoku_models.setting import SettingWarning, generate, generate_all, maker, stages
from sudoku_models.setting.difficulty import Difficulty
from sudoku_models.setting.draft import Draft
from sudoku_models.setting.equal_sums import Sums
from sudoku_models.solving.grade import grade
from tests.setting.independent import backtrack, is_connected, spare_givens, sum_solutions

pytestmark = pytest.mark.filterwarnings("error::sudoku_models.setting.SettingWarning")


@pytest.mark.parametrize(
    ("variant", "size"), [("classic", 9), ("classic", 6), ("irregular-6x6", 6), ("zero-based", 4)]
)
def test_a_puzzle_is_unique_and_minimal(variant, size):
    puzzle = generate(variant, seed=1, size=size, minimal=True)
    assert puzzle.grid.rows == size
    assert len(backtrack(puzzle)) == 1
    assert spare_givens(puzzle) == []


def test_a_puzzle_that_is_not_to_be_minimal_has_spare_givens():
    puzzle = generate("classic", seed=1, size=6, minimal=False)
    assert len(backtrack(puzzle)) == 1
    assert spare_givens(puzzle)


@pytest.mark.parametrize("size", [5, 6, 7, 10])
def test_irregular_regions_are_new_and_connected(size):
    first, second = generate_all("irregular-6x6", 2, seed=1, size=size, minimal=False)
    assert first.grid != second.grid
    assert all(len(cells) == size and is_connected(cells) for _, cells in first.grid.regions)
    assert sum_solutions(first) == 1


def test_a_kept_layout_gets_new_givens_only():
    example, puzzle = sm.load("irregular-6x6"), generate("irregular-6x6", seed=1, keep_layout=True)
    assert puzzle.grid == example.grid
    assert puzzle.givens != example.givens
    assert len(backtrack(puzzle)) == 1


@pytest.mark.parametrize("size", [6, 9])
def test_a_killer_has_new_cages_and_no_givens(size):
    puzzle = generate("killer", seed=1, size=size)
    cages = [rule.cells for rule in puzzle.rules]
    assert sorted(cell for cells in cages for cell in cells) == list(puzzle.grid.cells)
    assert all(len(cells) <= 5 and is_connected(cells) for cells in cages)
    assert not puzzle.givens
    assert sum_solutions(puzzle) == 1


def test_a_few_cages_are_replaced_by_a_few():
    example = sm.Puzzle(size=6, rules=[{"type": "cage", "cells": "r1c1 r1c2 r1c3", "total": 6}])
    puzzle = generate(example, seed=1)
    assert 1 <= len(puzzle.rules) <= 2
    assert puzzle.rules != example.rules
    assert sum_solutions(puzzle) == 1


def test_a_kenken_has_new_cages():
    puzzle = generate("kenken", seed=1, size=4)
    assert {rule.kind for rule in puzzle.rules} == {"kenken"}
    assert len(backtrack(puzzle)) == 1


def test_a_new_clueless_has_no_givens():
    puzzle = generate("clueless", seed=1, time_limit=None)
    [rule] = puzzle.rules
    assert rule != sm.load("clueless").rules[0]
    assert sorted(rule.named_cells()) == list(puzzle.grid.cells)
    assert all(is_connected(cells) for _, cells in rule.regions)
    assert not puzzle.givens
    assert sum_solutions(puzzle) == 1
    assert is_plain(puzzle)


def is_plain(puzzle):
    """With no trial, and no long wait for a digit."""
    steps = sm.explain(puzzle).steps
    names = [each.technique for step in steps for each in (step, *step.parts)]
    runs = groupby(bool(step.placements) for step in steps)
    waits = [len(list(run)) for places, run in runs if not places]
    return max(waits) <= 10 and not any("net" in name or "refutation" in name for name in names)


def test_some_clueless_puzzles_have_dominoes():
    planted = generate_all("clueless", 8, seed=1, planted=True)
    assert {len(puzzle.rules[0].regions) for puzzle in planted} == {9, 14}


def test_a_seed_has_unrelated_puzzles_at_different_levels():
    easy, medium = (generate("classic", seed=1, level=level) for level in ("easy", "medium"))
    grids = (sm.solve(puzzle).solution for puzzle in (easy, medium))
    assert sum(one == other for one, other in zip(*grids, strict=True)) < 25


def test_a_clueless_reaches_its_level_without_givens():
    puzzle = generate("clueless", seed=1, level="medium", time_limit=None)
    assert (grade(puzzle).level, len(puzzle.givens)) == ("medium", 0)
    assert is_plain(puzzle)


def stop_after(monkeypatch, plantings, error):
    plant, calls = Sums.plant, iter(range(plantings))

    def stopping(sums, **options):
        if next(calls, None) is None:
            raise error
        return plant(sums, **options)

    monkeypatch.setattr(Sums, "plant", stopping)


@pytest.mark.parametrize("error", [OutOfTime, KeyboardInterrupt])
def test_a_clueless_that_is_cut_short_gets_the_givens_it_needs(monkeypatch, error):
    stop_after(monkeypatch, 5, error)
    with pytest.warns(SettingWarning, match="no layout without givens was found"):
        puzzle = generate("clueless", seed=1, total=9, distinct=True)
    assert puzzle.rules[0].distinct
    assert sm.solve(puzzle).values["total"] == 9
    assert sum_solutions(puzzle) == 1
    for cell in puzzle.givens:
        rest = {other: digit for other, digit in puzzle.givens.items() if other != cell}
        assert sum_solutions(puzzle.with_givens(rest)) == 2


@pytest.mark.parametrize(
    ("variant", "options", "message"),
    [
        ("clueless", {"total": 10}, "add up to 126, which is no multiple"),
        ("clueless", {"total": 3}, "holds a 6 has more"),
        ("clueless", {"total": 126}, "one region"),
        ("clueless", {"total": 42, "distinct": True}, "no different digits add up"),
        ("clueless", {"total": 18, "distinct": True}, "7 regions of 4 to 5 cells cannot cover"),
        ("clueless", {"total": 14, "distinct": True}, "always give a second solution"),
        ("classic", {"total": 9}, "only to new equal-sum regions"),
        ("classic", {"size": 7}, "no boxes tile"),
        ("classic", {"size": 36}, "less than or equal to 35"),
        ("classic", {"level": "esy"}, "did you mean 'easy'"),
        ("classic", {"symmetry": "miror"}, "did you mean 'mirror'"),
        ("classic", {"levl": "easy"}, "did you mean 'level'"),
        ("classic", {"time_limit": -1}, "time_limit: should be greater than or equal to 0"),
        ("classic", {"size": "nine"}, "size: should be a whole number"),
        ("classic", {"minimal": "maybe"}, "minimal: should be a valid boolean"),
        ("classic", {"level": ["easy"]}, "unknown level"),
        ("classic", {"holes": 82}, "from 0 to 81"),
        ("classic", {"holes": 9, "level": "easy"}, "do not go with level"),
        ("clueless", {"planted": True, "level": "easy"}, "do not go with level"),
        ("classic", {"planted": True}, "no layout to plant"),
        ("clueless", {"planted": True, "total": 6}, "cut into sums of 6"),
        ("clueless", {"planted": True, "total": 9, "size": 9}, "two cells at most"),
        ("classic", {"clues": "arow"}, "did you mean 'arrow'"),
        ("classic", {"clues": "diagonal"}, "cannot be laid as a clue"),
        ("classic", {"clues": []}, "must name rule types"),
        ("classic", {"clues": "sandwich,x-sum,skyscraper,numbered-room,full-rank"}, "only 4 kinds"),
        ("latin-square", {"clues": "region-sum-line"}, "needs a grid with boxes"),
        ("suguru", {"clues": "sandwich"}, "no place for such a clue"),
        ("negative-kropki", {"clues": "kropki"}, "depends on its marks"),
        ("doublers", {"size": 9}, "size cannot change"),
        ("classic", {"number": 0}, "1 or more"),
        ("oblong", {"symmetry": "diagonal"}, "does not have diagonal symmetry"),
        ("thermometer", {"size": 4}, "size cannot change while thermometer"),
        ("irregular-6x6", {"size": 9, "keep_layout": True}, "size cannot change"),
        ("clueless-distinct", {"keep_layout": True}, "no grid obeys these rules"),
    ],
)
def test_a_request_that_cannot_work_is_refused(variant, options, message):
    with pytest.raises(sm.InputError, match=message):
        generate(variant, seed=1, **options)


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("rotational", lambda r, c: (7 - r, 7 - c)),
        ("quarter-turn", lambda r, c: (c, 7 - r)),
        ("mirror", lambda r, c: (r, 7 - c)),
        ("flip", lambda r, c: (7 - r, c)),
        ("diagonal", lambda r, c: (c, r)),
        ("full", lambda r, c: (c, r)),
    ],
)
def test_the_givens_have_the_symmetry(symmetry, image):
    puzzle = generate("classic", seed=2, size=6, symmetry=symmetry)
    assert {image(*cell) for cell in puzzle.givens} == set(puzzle.givens)
    assert len(backtrack(puzzle)) == 1


def test_a_symmetric_puzzle_can_be_minimal_given_by_given():
    for puzzle in generate_all("classic", 3, seed=2, size=6, symmetry="rotational", minimal=True):
        assert spare_givens(puzzle) == []


@pytest.mark.parametrize(
    ("variant", "level"),
    [("classic", "easy"), ("classic", "medium"), ("classic", "hard"), ("irregular-6x6", "easy")],
)
def test_the_level_is_the_graders(variant, level):
    assert grade(generate(variant, seed=3, level=level)).level == level


def test_a_level_that_never_turns_up_is_not_replaced_by_another(monkeypatch):
    monkeypatch.setattr(maker, "_ATTEMPTS", 20)
    with pytest.raises(sm.InputError, match="level extreme did not turn up in 20 attempts"):
        generate("classic", seed=1, size=4, level="extreme")


def test_a_proof_that_runs_out_of_time_gets_an_easier_puzzle(monkeypatch):
    def hurried(recipe):
        return [(stage, stage is not stages.confirm) for stage, _ in stages.stages_for(recipe)]

    monkeypatch.setattr(maker, "stages_for", hurried)
    with pytest.warns(SettingWarning, match="some givens may be spare"):
        puzzle = generate("classic", seed=1, symmetry="rotational")
    assert grade(puzzle).level == "easy"
    assert spare_givens(puzzle)
    assert {(10 - row, 10 - column) for row, column in puzzle.givens} == set(puzzle.givens)
    assert len(backtrack(puzzle)) == 1


def test_givens_that_only_the_level_needs_are_a_shortfall_too(monkeypatch):
    search = stages.better_layouts
    monkeypatch.setattr(stages, "better_layouts", lambda sums, _, r: search(sums, Difficulty(), r))
    with pytest.warns(SettingWarning, match="no layout without givens"):
        assert generate("clueless", seed=2, level="easy", total=14).givens


def test_no_time_gives_no_puzzle():
    with pytest.raises(TimeoutError):
        generate("killer", seed=1, time_limit=0)


def test_clues_without_a_layout_maker_are_kept_and_named():
    with pytest.warns(SettingWarning, match="kept where they are; --clues thermometer"):
        puzzle = generate("thermometer", seed=1)
    assert puzzle.rules == sm.load("thermometer").rules
    assert sm.solve(puzzle, logic="none").status == "unique"


def test_soft_rules_are_left_out_and_named():
    example = sm.Puzzle(size=4, rules=[{"type": "diagonal", "penalty": 1}])
    with pytest.warns(SettingWarning, match="soft rules are left out"):
        assert len(backtrack(generate(example, seed=1))) == 1


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "anti-knight"},
        {"type": "arrow", "bulb": "r1c1", "cells": "r2c2 r3c3"},
        {"type": "equal-sums", "regions": ["r1c1 r2c1", "r3c3 r4c4"]},
        {"type": "or", "rules": [{"type": "odd", "cells": "r1c1"}, {"type": "diagonal"}]},
    ],
    ids=lambda rule: rule["type"],
)
def test_any_rule_gives_a_unique_and_minimal_puzzle(rule, route):
    puzzle = generate(sm.Puzzle(size=4, rules=[rule]), seed=1, keep_layout=True)
    assert len(backtrack(puzzle)) == 1
    assert spare_givens(puzzle) == []


def test_a_puzzle_that_fails_the_final_check_is_never_returned(monkeypatch):
    monkeypatch.setattr(Draft, "can_spare", lambda *_: True)
    with pytest.raises(sm.SolverError, match="failed its check"):
        generate("classic", seed=1, size=4)


def test_a_puzzle_depends_on_its_seed_and_number_alone():
    batch = list(generate_all("irregular-6x6", 3, seed=7))
    assert len(set(batch)) == 3
    assert generate("irregular-6x6", seed=7, number=3) == batch[2]
    assert generate("irregular-6x6", seed=8) != batch[0]


def test_another_process_with_no_compiler_makes_the_same_puzzles():
    requests = [("irregular-6x6", 6), ("killer", 6), ("kenken", 5), ("clueless", 4)]
    code = (
        "import sudoku_models as sm; from sudoku_models.setting import generate\n"
        f"for name, size in {requests}: print(ascii(sm.dump(generate(name, seed=4, size=size))))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345", "SUDOKU_MODELS_INTERPRET": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    with pytest.warns(SettingWarning, match="no layout without givens"):
        here = [ascii(sm.dump(generate(name, seed=4, size=size))) for name, size in requests]
    assert printed.splitlines() == here


@pytest.mark.parametrize("variant", ["doublers", "suguru", "ripple-effect"])
def test_layers_worths_and_shapes_give_new_unique_puzzles(variant):
    puzzle = generate(variant, seed=1)
    assert puzzle != sm.load(variant)
    assert sm.solve(sm.load(sm.dump(puzzle)), logic="none").status == "unique"


def test_cages_that_cross_are_not_cut_anew():
    with pytest.warns(SettingWarning, match="cage rules are kept"):
        assert generate("kakuro", seed=1).rules == sm.load("kakuro").rules


def test_a_layer_that_no_givens_can_settle_is_refused():
    loose = sm.Puzzle(size=4, layers={"shade": {"digits": [0, 1]}})
    with pytest.raises(sm.InputError, match="leaves a layer open"):
        generate(loose, seed=1)
    assert "differ only in a layer" in str(sm.review(loose.with_givens("1.../..2./.3../...4")))


class TestPlanted:
    @pytest.mark.parametrize(("size", "total"), [(6, 9), (7, 14), (8, 36), (9, 15), (9, 135)])
    def test_a_clueless_is_cut_from_a_full_grid(self, size, total):
        options = {"seed": 1, "size": size, "total": total, "planted": True}
        puzzle, full = generate("clueless", **options), generate("clueless", holes=0, **options)
        [rule] = puzzle.rules
        assert not puzzle.givens and not puzzle.broken_by(full.givens)
        assert sorted(rule.named_cells()) == list(puzzle.grid.cells)
        assert all(sum(full.givens.at(c)) == total and is_connected(c) for _, c in rule.regions)

    @pytest.mark.parametrize(
        "variant", ["killer", "kenken", "dutch-whispers", "irregular-6x6", "negative-kropki"]
    )
    def test_any_variant_gets_new_rules_of_its_own_kind(self, variant):
        example, puzzle = sm.load(variant), generate(variant, seed=1, planted=True)
        assert (puzzle.grid, puzzle.rules) != (example.grid, example.rules) and not puzzle.givens
        forms = [{(r.kind, getattr(r, "gap", 0)) for r in p.rules} for p in (puzzle, example)]
        assert forms[0] == forms[1]
        assert sm.solve(puzzle, first=True).solution


class TestHoles:
    def test_a_seed_keeps_its_latin_square(self):
        """Lessons quote these."""
        small = generate("latin-square", seed=1, size=6, holes=14)
        large = generate("latin-square", seed="a", number=3, size=10, holes=42)
        assert str(small.givens) == "3521.6645.1..1.4.3.3..6.4.1.351..524"
        assert str(large.givens) == (
            "235.1..7A.81..A23.6536A2..54.71793........7.6....."
            "7.3..69A52.9..75.631.81..3729.5..A3.18749A8....123"
        )

    @pytest.mark.parametrize(("variant", "size"), [("latin-square", 35), ("classic", 9)])
    def test_just_so_many_cells_are_empty(self, variant, size):
        puzzle = generate(variant, seed=1, size=size, holes=30)
        assert len(puzzle.givens) == size * size - 30
        assert sm.solve(puzzle, first=True).solution

    def test_latin_squares_are_drawn_evenly(self):
        # Of the 576 squares of order 4, a quarter have twelve 2×2 subsquares, and the rest four.
        def subsquares(rows):
            pairs = list(combinations(range(4), 2))
            corners = ((rows[a], rows[b], c, d) for a, b in pairs for c, d in pairs)
            return sum(one[c] == two[d] and one[d] == two[c] for one, two, c, d in corners)

        squares = list(generate_all("latin-square", 400, seed=1, size=4, holes=0))
        assert len(set(squares)) > 260
        assert 75 < sum(subsquares(square.givens.rows()) == 12 for square in squares) < 125
