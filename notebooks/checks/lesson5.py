"""Clueless."""

import sudoku_models as sm

from .judging import pairs, require, require_cases, require_mip_rule


def exercise_1(common_sum):
    return require_cases(
        common_sum,
        [
            ((4, [2] * 8), 5, "Share the grid's sum among the regions."),
            ((6, [3] * 8 + [2] * 6), 9, "Share the grid's sum among the regions."),
            ((6, [3] * 12), None, "Is the share a whole number?"),
            ((6, [4] + [3] * 6 + [2] * 7), None, "What is the least that 4 digits make?"),
            ((6, [2] + [4] * 6 + [5] * 2), None, "What is the most that 2 digits make?"),
            ((4, [4] * 4), 10, "A region may need its very least, or its very most."),
        ],
    )


def exercise_2(shrink):
    labels = list("abcdefgh")
    for conflicts in (["cf"], ["abh", "bcd"], ["h"], ["ab", "cd", "ef"], ["abcdefgh"]):
        calls = []

        def feasible(some, conflicts=conflicts, calls=calls):
            calls.append(some := set(some))
            return not any(set(conflict) <= some for conflict in conflicts)

        got = shrink(list(labels), feasible)
        require(isinstance(got, list | set | tuple), f"Return a list of labels, not {got!r}.")
        require(len(calls) <= len(labels), f"You made {len(calls)} calls for 8 labels.")
        where = f"With the labels a to h and the minimal conflicts {conflicts}, you return {got}"
        require(not feasible(got), f"{where}, which can all hold. Once a label goes, it stays out.")
        require(set(got) in map(set, conflicts), f"{where}, which is not minimal.")
    return "It found a minimal conflict in all five cases."


def exercise_3(add_equal_sums):
    for names in (["r1c1 r1c2", "r2c3 r3c3", "r4c1 r4c2"], ["r2c2 r2c3 r3c3", "r4c1 r4c2"]):
        regions = list(map(pairs, names))
        remark = require_mip_rule(
            sm.rules.EqualSums(regions=regions, distinct=False),
            add_equal_sums,
            regions,
            too_loose="Every region must be tied to the same sum of digits.",
            too_tight="The sum may differ from one solution to the next, and digits may repeat.",
        )
    return remark


def exercise_4(labels):
    clueless = sm.load("clueless")
    rules = {name: sm.rules.Distinct(cells=cells) for name, cells in clueless.grid.groups}
    for label, cells in clueless.rules[0].regions:
        rules[f"sum {label}"] = sm.rules.Cage(cells=cells, total=9, distinct=False)
        rules[f"distinct {label}"] = sm.rules.Distinct(cells=cells)

    def grid_for(some):
        kept = [rules[label] for label in sorted(some)]
        puzzle = sm.Puzzle(size=6, regions="none", lines=False, rules=kept)
        return sm.solve(puzzle, first=True, workers=1).digits

    require(isinstance(labels, list | set | tuple), "Give a list of labels, such as ['row 1'].")
    for label in labels:
        require(label in rules, f"{label!r} is not one of the switches.")
    require("distinct A" not in labels, "Find one that leaves out 'distinct A'.")
    if grid := grid_for(labels):
        require(False, "These can all hold, as in this grid.", clueless.replace(entries=grid))
    for label in labels:
        require(grid_for(set(labels) - {label}), f"It is still a conflict without {label!r}.")
    return f"These {len(labels)} cannot all hold, and each is needed."
