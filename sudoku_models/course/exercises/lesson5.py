"""Clueless."""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import Any

from ...core.filling import Filling
from ...core.puzzle import Puzzle
from ...core.rule import Rule
from ...formats.reading import load
from ...rules import Cage, Distinct, EqualSums
from ...solving.query import Query
from .judging import Answer, Case, Pair, pairs, require, require_cases, require_type
from .models import Hints, Instance, require_mip_rule


def exercise_1(common_sum: Answer) -> str:
    return require_cases(common_sum, _layouts())


def _layouts() -> Iterator[Case]:
    """Regions as equal as can be, and then with a few cells moved from one to another."""
    random = Random(0)
    for n in (4, 6, 3, 5, 7, 9):
        for regions in range(n - 1, n * n // 2 + 2):
            sizes = [len(range(start, n * n, regions)) for start in range(regions)]
            for _ in range(8):
                yield (n, list(sizes)), *_common_sum(n, sizes)
                giver, taker = random.sample(range(regions), 2)
                if sizes[giver] > 1:
                    sizes[giver] -= 1
                    sizes[taker] += 1


def _common_sum(n: int, sizes: list[int]) -> tuple[int | None, str]:
    total, left_over = divmod(n * sum(range(n + 1)), len(sizes))
    if left_over:
        return None, "Is the share a whole number?"
    for size in sizes:
        if sum(range(size + 1)) > total:
            return None, f"What is the least that a region of {size} can make?"
        if sum(range(n, n - size, -1)) < total:
            return None, f"What is the most that a region of {size} can make?"
    return total, "Share out the grid's sum. A region may need its very least, or its very most."


def exercise_2(shrink: Answer) -> str:
    cases = [("abcdefgh", each) for each in (["cf"], ["abh", "bcd"], ["h"], ["abcdefgh"])]
    random = Random(0)
    for size in [*range(1, 13)] * 5:
        labels = "".join(random.sample("abcdefghijkl", size))
        lengths = [random.randint(1, min(size, 5))] * random.randint(1, 3)
        cases.append((labels, ["".join(random.sample(labels, length)) for length in lengths]))
    for labels, conflicts in cases:
        _require_minimal(shrink, list(labels), conflicts)
    return f"It found a minimal conflict in all {len(cases)} cases."


def _require_minimal(shrink: Answer, labels: list[str], conflicts: list[str]) -> None:
    calls = 0

    def can_hold(some: Iterable[str]) -> bool:
        kept = set(some)
        return not any(kept.issuperset(conflict) for conflict in conflicts)

    def feasible(some: Iterable[str]) -> bool:
        nonlocal calls
        calls += 1
        require(calls <= len(labels), f"You made more than {len(labels)} calls, one a label.")
        return can_hold(some)

    got = shrink(list(labels), feasible)
    require_type(got, list | set | tuple, "a list of labels")
    where = f"With the labels {''.join(labels)} and the minimal conflicts {conflicts}, you return"
    require(not can_hold(got), f"{where} {got}, which can all hold. Once out, a label stays out.")
    require(sorted(got) in map(sorted, conflicts), f"{where} {got}, which is not minimal.")


def exercise_3(add_equal_sums: Answer) -> str:
    high = dict(zip(pairs("r1c1 r1c2 r1c3 r1c4 r5c1 r5c2"), [9, 8, 7, 6, 7, 6], strict=True))
    high |= {(5, 3): 9, (5, 4): 8}
    tests: list[tuple[int, list[str], dict[Pair, int]]] = [
        (4, ["r1c1 r1c2", "r2c3 r3c3", "r4c1 r4c2"], {}),
        (4, ["r2c2 r2c3 r3c3", "r4c1 r4c2"], {}),
        (6, ["r1c1", "r3c4", "r5c2", "r6c6"], {}),
        (6, ["r2c3 r3c4", "r5c1 r5c2"], {}),
        (9, ["r1c1 r1c2 r1c3 r1c4 r2c5 r4c6", "r5c1 r5c2 r5c3 r5c4 r6c7 r7c8"], high | {(4, 6): 9}),
    ]
    instances = []
    for n, names, givens in tests:
        regions = [pairs(name) for name in names]
        instances.append(Instance(n, EqualSums(regions=regions, distinct=False), [regions], givens))
    hints = Hints(
        "Every region must be tied to the same sum of digits.",
        "Digits may repeat, and the sum may be anything that the regions can reach.",
    )
    return require_mip_rule(add_equal_sums, instances, hints)


def exercise_4(labels: Collection[str]) -> str:
    clueless = load("clueless")
    equal_sums: Any = clueless.rules[0]
    rules: dict[str, Rule] = {name: Distinct(cells=cells) for name, cells in clueless.grid.groups}
    for label, cells in equal_sums.regions:
        rules[f"sum {label}"] = Cage(cells=cells, total=9, distinct=False)
        rules[f"distinct {label}"] = Distinct(cells=cells)

    def grid_for(some: Collection[str]) -> Filling | None:
        kept = [rules[label] for label in sorted(some)]
        return Query(Puzzle(size=6, regions="none", lines=False, rules=kept)).solution()

    require_type(labels, list | set | tuple, "a list of labels, such as ['row 1']")
    for label in labels:
        require(label in rules, f"{label!r} is not one of the switches.")
    chosen = set(labels)
    require("distinct A" not in chosen, "Find one that leaves out 'distinct A'.")
    if grid := grid_for(chosen):
        require(False, "These can all hold, as in this grid.", clueless.replace(entries=grid))
    for label in sorted(chosen):
        require(grid_for(chosen - {label}), f"It is still a conflict without {label!r}.")
    return f"It is proved that these {len(chosen)} cannot all hold, and that each is needed."
