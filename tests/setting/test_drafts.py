from itertools import combinations
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.deadline import OutOfTime
from sudoku_models.setting import candidates, repair, repairs, review
from sudoku_models.setting.draft import Draft
from sudoku_models.setting.parts import parts_of, without
from sudoku_models.solving.query import Query
from tests.oracle import brute_force
from tests.setting.independent import backtrack

RULES = [
    {"type": "cage", "cells": "r1c1 r1c2 r2c2", "total": 7},
    {"type": "cage", "cells": "r4c3 r4c4", "total": 5},
    {"type": "thermometer", "cells": "r3c1 r3c2 r2c3"},
    {"type": "diagonal", "direction": "rising"},
    {"type": "difference", "cells": "r1c3 r1c4"},
    {"type": "equal-sums", "regions": ["r1c4 r2c4", "r4c1 r4c2"]},
    {"type": "or", "rules": [{"type": "odd", "cells": "r1c1"}, {"type": "even", "cells": "r4c4"}]},
]


def draft(seed):
    random, cells = Random(seed), sm.Puzzle(size=4).grid.cells
    digits = {cell: random.randint(1, 4) for cell in random.sample(cells, random.randint(0, 5))}
    return sm.Puzzle(
        size=4,
        rules=random.sample(RULES, random.randint(0, 4)),
        givens=digits,
        entries={random.choice(cells): random.randint(1, 4)} if seed % 4 == 0 else {},
        candidates={random.choice(cells): random.sample([1, 2, 3, 4], 2)} if seed % 3 == 0 else {},
    )


def drafts_with(test, number):
    found = (puzzle for puzzle in map(draft, range(1000)) if test(len(brute_force(puzzle))))
    return [next(found) for _ in range(number)]


def digits_by_cell(solutions, cells):
    return ["".join(sorted({grid[cell] for grid in solutions})) for cell in range(cells)]


def test_true_candidates_match_brute_force(route):
    for puzzle in map(draft, range(30)):
        solutions, found = brute_force(puzzle), candidates(puzzle)
        assert found.to_json()["candidates"] == digits_by_cell(solutions, 16)
        assert found.complete
        assert found.status == ["none", "unique", "multiple"][min(len(solutions), 2)]


def test_true_candidates_of_a_nine_by_nine():
    example = sm.load("classic")
    puzzle = example.with_givens(dict(list(example.givens.items())[1:]))
    solutions = backtrack(puzzle, limit=None)
    assert len(solutions) > 1
    assert candidates(puzzle).to_json()["candidates"] == digits_by_cell(solutions, 81)


def test_solutions_are_reused_where_there_are_too_many_to_list(monkeypatch):
    ask, calls = Query.solution, []
    monkeypatch.setattr(Query, "solution", lambda *a, **k: calls.append(1) or ask(*a, **k))
    found = candidates(sm.Puzzle(givens={"r1c1": 5}))
    assert found.digits[1, 2] == (1, 2, 3, 4, 6, 7, 8, 9)
    assert sum(map(len, found.digits.values())) == 729 - 8 - 20
    assert len(calls) < 100


def test_candidates_that_are_cut_short_claim_nothing():
    found = candidates("killer", time_limit=0)
    assert (found.status, found.complete) == ("timeout", False)
    assert found.to_json()["undecided"] == ["123456789"] * 81


def test_ctrl_c_keeps_the_candidates_found(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Query, "solution", interrupt)
    found = candidates(sm.Puzzle())
    assert (found.status, found.interrupted, found.complete) == ("multiple", True, False)


def test_suggested_givens_leave_one_solution_and_none_is_spare(route):
    for puzzle in drafts_with(lambda solutions: solutions > 1, 6):
        report, solutions = review(puzzle), brute_force(puzzle)
        assert (report.status, report.complete) == ("multiple", True)
        by_cell = zip(puzzle.grid.cells, digits_by_cell(solutions, 16), strict=True)
        assert list(report.differences) == [cell for cell, digits in by_cell if len(digits) > 1]
        added = list(report.add.items())
        assert len(brute_force(puzzle.replace(givens={**puzzle.givens, **dict(added)}))) == 1
        for fewer in combinations(added, len(added) - 1):
            assert len(brute_force(puzzle.replace(givens={**puzzle.givens, **dict(fewer)}))) > 1


def test_spare_clues_match_brute_force(route):
    for puzzle in drafts_with(lambda solutions: solutions == 1, 8):
        report = review(puzzle)
        spare = [str(p) for p in parts_of(puzzle) if len(brute_force(without(puzzle, [p]))) == 1]
        assert (report.status, report.complete, list(report.spare)) == ("unique", True, spare)


def test_a_minimal_puzzle_has_nothing_spare():
    assert str(review("classic")) == "One solution. Every given and clue is needed."


def test_the_clues_to_drop_are_the_fewest():
    sizes = set()
    for puzzle in drafts_with(lambda solutions: solutions == 0, 12):
        report = review(puzzle)
        drop = [part for part in parts_of(puzzle) if str(part) in report.repair.drop]
        assert (report.status, report.complete) == ("none", True)
        assert set(report.repair.drop) & set(report.conflict.names)
        assert report.repair.puzzle == without(puzzle, drop)
        assert brute_force(report.repair.puzzle)
        for fewer in combinations(parts_of(puzzle), len(drop) - 1):
            assert not brute_force(without(puzzle, fewer))
        if len(drop) == 1:
            alone = [str(p) for p in parts_of(puzzle) if brute_force(without(puzzle, [p]))]
            assert [*report.repair.drop, *report.repair.instead] == alone
        sizes.add(len(drop))
    assert sizes >= {1, 2}


def test_a_wrong_cage_total_is_found():
    killer = sm.load("killer")
    rules = list(killer.rules)
    rules[7] = rules[7].model_copy(update={"total": rules[7].total + 1})
    mended = repair(killer.replace(rules=rules))
    assert len(mended.drop) == 1
    assert rules[7].title in (*mended.drop, *mended.instead)


def test_what_a_player_knows_of_a_total_can_be_dropped():
    wrong = sm.load("clueless").replace(known={"total": 14})
    assert repair(wrong).drop == ("entry total=14",)


def test_a_players_entries_go_before_the_givens():
    puzzle = sm.Puzzle(size=4, givens={"r1c1": 1, "r4c4": 2}, entries={"r1c2": 1, "r4c3": 2})
    assert repair(puzzle).drop == ("entry r1c2=1", "entry r4c3=2")


def test_a_puzzle_with_a_solution_needs_no_repair():
    assert (repair("classic").status, repair("classic").drop) == ("optimal", ())


@pytest.mark.parametrize("givens", [{}, {"r1c1": 1}])
def test_regions_that_cannot_be_filled_are_beyond_repair(givens):
    report = review(sm.Puzzle(size=4, regions="AAAB/ACBB/CCDB/CDDD", givens=givens))
    assert (report.status, report.repair.status) == ("none", "none")
    assert "regions themselves" in str(report)


def test_a_repair_that_is_not_proved_fewest_says_so(monkeypatch):
    def unproved(puzzle, **options):
        result = sm.solve(puzzle, **options)
        is_optimum = result.status == "optimal"
        return sm.Result(puzzle, sm.Status.SOLVED, result.digits) if is_optimum else result

    monkeypatch.setattr(repairs, "solve", unproved)
    report = review("11../..../..../..22")
    assert (report.complete, report.to_json()["fewest"]) == (False, False)
    assert "the best found in the time" in str(report)


@pytest.mark.parametrize("error", [OutOfTime, KeyboardInterrupt])
def test_a_review_that_is_cut_short_keeps_what_it_has(monkeypatch, error):
    def stop(*_):
        raise error

    monkeypatch.setattr(Draft, "pin_down", stop)
    report = review("12../..../..../....")
    assert (report.status, report.complete, report.add) == ("multiple", False, None)
    assert len(report.differences) == 14
    assert "cut short" in str(report)


def test_no_time_decides_nothing():
    assert review("killer", time_limit=0).status == "timeout"
    assert repair("killer", time_limit=0).status == "timeout"
