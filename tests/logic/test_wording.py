import pytest

import sudoku_models as sm


def texts(rule, marks, technique):
    puzzle = sm.Puzzle(size=6, rules=[rule], candidates=marks)
    return [step.text for step in sm.hint(puzzle, techniques=technique, all=True).steps]


def test_a_dot_names_the_candidates_that_it_argues_from():
    dot = {"type": "difference", "cells": ["r1c1", "r1c2"]}
    assert texts(dot, {"r1c1": "13"}, "allowed-digits") == [
        "With r1c1 in {1,3}, difference r1c1-r1c2 leaves only r1c2 in {2,4}, "
        "so r1c2 cannot be 1, 3, 5 or 6."
    ]


def test_a_cage_names_the_candidates_that_it_argues_from():
    cage = {"type": "cage", "cells": ["r1c1", "r1c2"], "total": 7}
    assert texts(cage, {"r1c1": "12"}, "sum-combinations") == [
        "Cage r1c1 needs r1c1 + r1c2 = 7, which with r1c1 in {1,2} can only be 1+6 or 2+5, "
        "so r1c2 cannot be 1, 2, 3 or 4."
    ]


def test_a_sum_that_binds_only_in_some_case_says_which():
    steps = sm.explain("x-sums").steps
    sums = [step.text for step in steps if step.technique == "sum-combinations"]
    assert {text.split()[0] for text in sums} == {"If", "Since"}


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("renban", "so the lowest digit of renban"),
        ("counting-circles", "so 2 is circled."),
        ("quadruple", "needs the number of 3s in "),
        ("indexing", " whenever r"),
    ],
)
def test_unknowns_and_counts_are_put_in_words(variant, words):
    assert words in str(sm.explain(variant))
