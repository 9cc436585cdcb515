"""For each exercise, slips that students make, and words that the feedback must have.

A slip is an edit of the published solution: the text to find, and what replaces it.
"""

LOOSE, TIGHT = "allows a wrong grid", "forbids a right grid"

SLIPS = {
    "1.1": [("x[i, n + 1 - i]", "x[i, i]", LOOSE)],
    "1.2": [("n = height * width", "n, height, width = height * width, width, height", TIGHT)],
    "1.3": [("] < x[", "] <= x[", LOOSE), ("] < x[", "] + 1 == x[", TIGHT)],
    "1.4": [(".only_enforce_if(~a_is_larger)", "", TIGHT)],
    "2.1": [("== total", "<= total", LOOSE), ("d * x", "x", TIGHT)],
    "2.2": [("<= 1", "== 1", TIGHT)],
    "2.3": [
        (" or d == 2 * e", "", TIGHT),
        ("        prob +=", "        if partners: prob +=", LOOSE),
    ],
    "2.4": [("count = 0", "count = 1", "You count")],
    "3.1": [(" and len(candidates[places[0]]) > 1", "", "still open")],
    "3.2": [("in b - a", "in b", "you list")],
    "3.3": [("is None", "is None and d < 5", "you miss")],
    "3.4": [("model.clone()", "model", "changed the model")],
    "4.1": [
        ("abs(a[0] - b[0]) + abs(a[1] - b[1])", "max(abs(a[0] - b[0]), abs(a[1] - b[1]))", "corner")
    ],
    "4.2": [("== 1", "<= 1", "holds no digit")],
    "4.3": [("enumerate(region", "enumerate(sorted(region)", TIGHT)],
    "4.4": [
        ("CAAAA BADDD BEEDD BEEEC BBCCC", "AAAAA BBBBB CCCCC DDDDD EEEEE", "can be filled"),
        ("CAAAA", "AAAAA", "cells"),
    ],
    "5.1": [("reachable and ", "", "least")],
    "5.2": [("other in kept", "other in labels", "not minimal")],
    "5.3": [("other == first", "other == 5", TIGHT)],
    "5.4": [
        ("print(second_conflict)", "second_conflict.pop()", "can all hold"),
        (
            "print(second_conflict)",
            "second_conflict += ['distinct C', 'distinct L']",
            "still a conflict",
        ),
    ],
    "6.1": [("return n", "return n - 1", "too small"), ("return n", "return 100", "smaller one")],
    "6.2": [("range(2, len(line))", "range(2, 2)", "only 156"), ("// 2", "// 2 + 1", TIGHT)],
    "6.3": [
        (
            "b_at_most_k <= a_below_k",
            "pulp.lpSum(d * (x[*b, d] - x[*a, d]) for d in digits) >= 1",
            "its relaxation",
        )
    ],
    "7.1": [("num_workers = 1", "num_workers = 0", "one worker")],
    "7.2": [("2 * limit", "limit", "twice the limit")],
    "7.3": [("own <= tau", "own < tau", "best")],
    "7.4": [("[0, 1, 2]", "0", "One seed")],
    "8.1": [("post in day", "post in day[:1]", LOOSE)],
    "8.2": [(", lowBound=0", "", "idle day")],
    "8.3": [("math.ceil(bound - 1e-6)", "bound", "No roster costs")],
    "8.4": [("minimize(worst)", "minimize(sum(cost[key] * x[key] for key in x))", "worst-off")],
    "9.1": [("< 0", "<= 0", "Equal neighbours")],
    "9.2": [("len(self.cells) - 2", "1", LOOSE)],
    "9.3": [("min(digits) + 1", "min(digits)", TIGHT)],
    "9.4": [
        ("seed=0)", "seed=0).with_givens({})", "exactly one"),
        (
            "seed=0)",
            "seed=0)\nmy_puzzle = my_puzzle.with_givens(sm.solve(my_puzzle).digits)",
            "without",
        ),
    ],
}
