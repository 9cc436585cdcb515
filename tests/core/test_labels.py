"""Labels in place of cells and digits, and tables that are headed by them."""

import numpy as np
import pandas as pd
import pytest

import sudoku_models as sm

LABELS = {
    "digits": ["Ana", "Ben Ode", "Cy"],
    "rows": ["Day", "Late-night"],
    "columns": ["Mon 1", "Tue 2", "Wed 3"],
}
WEEK = {"size": [2, 3], "regions": "none", "lines": "columns", "labels": LABELS}
COSTS = pd.DataFrame({"Late-night": [6, 5, 4], "Day": [3, 2, 1.5]}, index=["Cy", "Ben Ode", "Ana"])


@pytest.mark.parametrize(
    ("written", "cells"),
    [
        ("Day:Tue 2", "r1c2"),
        ("tue 2 : DAY", "r1c2"),
        ("Late-night", "r2c1 r2c2 r2c3"),
        ("Wed 3, Day:Mon 1", "r1c3 r2c3 r1c1"),
        ("Late-night:Tue 2-Wed 3", "r2c2 r2c3"),
        ("Mon 1-Tue 2", "r1c1 r1c2 r2c1 r2c2"),
        (["r2:Mon 1", "r1c2-r1c3"], "r2c1 r1c2 r1c3"),
        ("r1c1 r2c2", "r1c1 r2c2"),
    ],
)
def test_labels_name_cells_and_digits_in_rules(written, cells):
    puzzle = sm.Puzzle(
        **WEEK, rules=[{"type": "workload", "cells": written, "digits": ["cy"], "low": 1}]
    )
    assert puzzle.rules == (sm.rules.Workload(cells=cells, digits=[3], low=1),)
    assert sm.load(sm.dump(puzzle)) == puzzle


ROWS = [["", "Mon 1", "Tue 2", "Wed 3"], ["Day", "Ana", "", ""], ["Late-night", "", "", "Ben Ode"]]
FRAME = pd.DataFrame([row[1:] for row in ROWS[1:]], LABELS["rows"], LABELS["columns"])


@pytest.mark.parametrize(
    "givens",
    [
        {"Day:Mon 1": "Ana", "r2c3": "Ben Ode"},
        "Ana . .\n. . 2",
        [["Ana", None, None], [None, None, "ben ode"]],
        ROWS,
        [list(column) for column in zip(*ROWS, strict=True)],
        FRAME,
        FRAME.T,
        (map(int, row) for row in ("100", "002")),
        FRAME.iloc[::-1, [2, 0]],
        FRAME.reset_index(),
        FRAME.reset_index().iloc[:, ::-1],
        np.array([[1, 0, 0], [0, 0, 2]]),
        np.array([[1, np.nan, np.nan], [np.nan, np.nan, 2]], dtype=np.float32),
        pd.DataFrame([[1, None, None], [None, None, 2]], dtype="Int64"),
    ],
)
def test_givens_come_by_label_or_as_any_table(givens):
    assert str(sm.Puzzle(**WEEK, givens=givens).givens) == "1....2"


def test_a_solution_is_read_and_tabled_by_label():
    puzzle = sm.Puzzle(**WEEK, givens="12./231", candidates={"Day:Wed 3": "Ana, Ben Ode"})
    digits = sm.solve(puzzle).digits
    assert digits["Day:Wed 3"] == 2
    rows, columns, values = digits.table()
    assert values == [["Ana", "Ben Ode", "Ben Ode"], ["Ben Ode", "Cy", "Ana"]]
    assert puzzle.with_givens(pd.DataFrame(values, rows, columns)).givens == digits


@pytest.mark.parametrize(
    "costs",
    [
        COSTS,
        COSTS.T,
        dict(COSTS),
        COSTS.reset_index(),
        COSTS.reset_index().iloc[:, ::-1],
        [["", "Ana", "Ben Ode", "Cy"], ["Day", "1.5", "2", "3"], ["Late-night", "4", "5", "6"]],
        {"Day": {"Cy": 3, "Ana": 1.5, "2": 2}, "Late-night": [4, 5, 6]},
    ],
)
def test_costs_come_as_a_table_either_way_round(costs):
    expected = {"r1c1-r1c3": [1.5, 2, 3], "r2c1-r2c3": [4, 5, 6]}
    assert sm.Puzzle(**WEEK, objective={"costs": costs}).objective == sm.Objective(costs=expected)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"givens": {"Day:Mon": "Ana"}}, "unknown row or column 'Mon'; did you mean 'Mon 1'"),
        ({"givens": {"Day:Mon 1": "Anna"}}, "unknown digit 'Anna'; did you mean 'Ana'"),
        ({"givens": {"Day": "Ana"}}, "'Day' is 3 cells"),
        ({"givens": FRAME.rename(columns={"Wed 3": "Thu 4"})}, "'Thu 4'"),
        ({"rules": [{"type": "leave", "away": {"Bob": "Day"}}]}, "unknown digit 'Bob'"),
        ({"objective": {"costs": COSTS[:2]}}, "Ana has no cost"),
        ({"objective": {"costs": COSTS.replace(5, np.nan)}}, "Late-night: Ben Ode has no cost"),
        ({"objective": {"costs": COSTS.replace(5, "five")}}, "'five' is not a number"),
        ({"objective": {"costs": {"Day": [1, 2, 3], "Mon 1": [1, 2, 3]}}}, "listed twice"),
    ],
)
def test_a_slip_in_a_label_or_a_table_is_named(keys, message):
    with pytest.raises(sm.InputError, match=message):
        sm.Puzzle(**WEEK, **keys)


def test_a_sentence_is_put_in_labels():
    worded = sm.Puzzle(**WEEK).grid.worded
    assert worded("r1c2=3, as row 2 and columns 1 and 3 add up to 3") == (
        "Day:Tue 2=Cy, as row Late-night and columns Mon 1 and Wed 3 add up to 3"
    )


def test_the_ward_roster_keeps_its_promises():
    result = sm.solve("ward-roster", workers=1)
    assert (result.status, result.objective) == ("optimal", 20980)
    first, second, _, _, nights = posts = result.digits.table().values
    days = [set(day) for day in zip(*posts, strict=True)]
    assert all(len(day) == 5 for day in days)
    assert all(
        night not in pair for night, *pair in zip(nights, first[1:], second[1:], strict=False)
    )
    for nurse in result.puzzle.labels.digits:
        assert max(sum(nurse in day for day in days[n : n + 7]) for n in range(22)) <= 5
        assert nights.count(nurse) in (3, 4)
    assert "Ana" not in days[0] | days[1] | days[2]


def test_a_table_may_have_holes():
    puzzle = sm.Puzzle(**WEEK, givens=FRAME.replace("Ana", "#"))
    assert puzzle.grid.holes == {(1, 1)}


def spec_in(folder, **tables):
    keys = "".join(f'{key} = "{name}"\n' for key, name in tables.items())
    (path := folder / "week.toml").write_text(f"{sm.dump(sm.Puzzle(**WEEK))}[objective]\n{keys}")
    return path


def test_a_spec_reads_its_tables_from_files_beside_it(tmp_path):
    COSTS.to_csv(tmp_path / "costs.csv", sep=";", decimal=",", encoding="utf-8-sig")
    FRAME.to_excel(tmp_path / "old.xlsx", engine="xlsxwriter")
    puzzle = sm.load(spec_in(tmp_path, costs="costs.csv", nearest="old.xlsx"))
    assert puzzle == sm.Puzzle(**WEEK, objective={"costs": COSTS, "nearest": "1 . .\n. . 2"})


def test_a_spec_reads_no_other_files(tmp_path):
    COSTS.to_csv(tmp_path / "costs.csv")
    (inner := tmp_path / "inner").mkdir()
    with pytest.raises(sm.InputError, match="outside the spec's folder"):
        sm.load(spec_in(inner, costs="../costs.csv"))
    with pytest.raises(sm.InputError, match="costs: there is no file"):
        sm.load(spec_in(inner, costs="costs.csv"))
    with pytest.raises(sm.InputError, match="itself a file"):
        sm.load(spec_in(tmp_path, costs="costs.csv").read_text())


def test_an_accent_may_be_stored_either_way():
    keys = {**WEEK, "labels": {"digits": ["Zo\xeb", "Bo", "Cy"]}}
    assert sm.Puzzle(**keys, givens={"r1c1": "Zoe\u0308"}).givens["r1c1"] == 1


def test_short_labels_are_headings_too():
    keys = {**WEEK, "labels": {"rows": ["D", "N"], "columns": ["1", "2", "3"]}}
    frame = pd.DataFrame([[2, 0, 0], [0, 0, 1]], index=["N", "D"], columns=[3, 2, 1])
    rows = [["", "3", "2", "1"], ["N", "2", "", ""], ["D", "", "", "1"]]
    for givens in (frame, rows, pd.DataFrame([[1, 0, 0], [0, 0, 2]])):
        assert str(sm.Puzzle(**keys, givens=givens).givens) == "1....2"
