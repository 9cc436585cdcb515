"""Fresh instances of a variant, on which to judge a function that builds its model.

The generator plants what fills the whole grid: irregular regions, killer cages and equal sums. Each
other clue keeps its shape and its keys, and is turned and moved, which works for any rule.
"""

import warnings
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from ..core.cells import Cell, RegionMap
from ..core.errors import InputError, SudokuError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..rules import EqualSums
from ..setting import generate
from ..solving.query import Query, Undecided

FEW_SOLUTIONS = 30
"""An instance with givens has at most so many, so that a model can be proved right on it."""
_BUDGET = 20
_TRIES = 400
_SEARCHES = 12


@lru_cache(maxsize=4)
def fresh_instances(variant: Puzzle, seed: int) -> list[Puzzle]:
    """The variant's own puzzle and others like it, smallest first."""
    random, side, found = Random(seed), variant.grid.rows, [variant, variant.with_givens("")]
    shown: set[Hashable] = set()
    for size in sorted({4, 5, 6, side, *range(side, min(side + 2, 9) + 1)}):
        if found[-1].grid.rows > side:  # one larger size is enough
            break
        for number, (layout, solution) in enumerate(_layouts(variant, size, random)):
            if number < (1 if size > side else 3 if size < 6 else 2):
                found += [layout] * (size <= side) + [_add_givens(layout, solution, random)]
            # Further layouts are for the slips that have not yet mattered.
            slips = [it for it in _slips(layout) if not it.kinds <= shown] if size <= 6 else []
            matter = [it for it in slips if _lets_in_wrong_grid(layout, it.rules)]
            shown.update(*(it.kinds for it in matter))
            found += [layout] * bool(matter)
            if number >= (0 if size > side else 2) and matter == slips:
                break
    return sorted(dict.fromkeys(found), key=lambda instance: len(instance.grid.cells))


class _Slip(NamedTuple):
    """The rules less a part of one clue, and the kinds of mistake that would leave that out."""

    rules: list[Rule]
    kinds: set[Hashable]


def _slips(layout: Puzzle) -> list[_Slip]:
    """Leaving out a clue, by its place and its size, or just the difference of its digits."""
    clues, repeats = list[_Slip](), list[_Slip]()
    for rule in layout.rules:
        others = [other for other in layout.rules if other is not rule]
        if isinstance(rule, EqualSums) and len(rule.regions) > 2:
            for region in rule.regions:
                kept = RegionMap(tuple(each for each in rule.regions if each != region))
                fewer = rule.model_copy(update={"regions": kept})
                clues.append(_Slip([*others, fewer], {len(clues), (rule.kind, len(region.cells))}))
        elif not rule.is_soft:
            clues.append(_Slip(others, {len(clues), (rule.kind, len([*rule.named_cells()]))}))
        if vars(rule).get("distinct"):
            repeating = rule.model_copy(update={"distinct": False})
            repeats.append(_Slip([*others, repeating], {(rule.kind, "distinct")}))
    for last in clues[-1:]:
        last.kinds.add("last")
    return clues + repeats


def _lets_in_wrong_grid(layout: Puzzle, rules: list[Rule]) -> bool:
    """One search's solutions are much alike, so where there are many it takes a few more."""
    looser = layout.with_rules(rules)
    grids = _solutions(looser)
    seeds = range(_SEARCHES if len(grids) > FEW_SOLUTIONS else 0)
    others = (grid for seed in seeds for grid in _solutions(looser, 1, seed))
    return any(map(layout.broken_by, chain(grids, others)))


def _solutions(
    puzzle: Puzzle, limit: int = FEW_SOLUTIONS + 1, seed: int | None = None
) -> list[Filling]:
    """Up to `limit` solutions, or none if a short search does not settle that."""
    try:
        return Query(puzzle).solutions(limit, seed=seed, budget=_BUDGET)
    except Undecided:
        return []


def _add_givens(layout: Puzzle, solution: Filling, random: Random) -> Puzzle:
    """Just enough to leave few solutions, and never the one alone if that can be helped."""
    for cell, digit in random.sample(list(solution.items()), len(solution)):
        tighter = layout.with_givens({**layout.givens, cell: digit})
        if (count := len(_solutions(tighter))) != 1:
            layout = tighter
            if 0 < count <= FEW_SOLUTIONS:
                break
    return layout


def _layouts(variant: Puzzle, size: int, random: Random) -> Iterator[tuple[Puzzle, Filling]]:
    """The variant's rules in new places on a grid of some size, with a solution."""
    is_planted = _planted_rules(variant)
    frame = variant.replace(
        rules=[r for r in variant.rules if is_planted(r) and not r.is_soft], objective=None
    )
    whole = size * sum(range(size + 1))
    totals = [whole // parts for parts in range(3, size * size // 2 + 1) if whole % parts == 0]
    totals = [*totals[-1:], *random.sample(totals, len(totals))]  # first the most regions
    # A killer's cage seldom matters, as the others imply its sum, but its layouts come quickly.
    for turn in range(150 if any(rule.kind == "cage" for rule in frame.rules) else 15):
        options: Any = {"time_limit": 20} | ({"size": size} if size != variant.grid.rows else {})
        if any(rule.kind == "equal-sums" for rule in frame.rules):
            options["total"] = totals[turn % len(totals)]
        try:
            with warnings.catch_warnings(action="ignore"):
                full = generate(
                    frame, planted=True, holes=0, seed=random.getrandbits(30), **options
                )
            if full.rules == frame.rules and {rule.kind for rule in frame.rules} == {"cage"}:
                full = _with_new_totals(frame, random)
            layout = _lay_rules(variant, full, is_planted, random)
        except (SudokuError, TimeoutError, LookupError):  # a user's rule may suit just one size
            continue
        yield layout


def _with_new_totals(frame: Puzzle, random: Random) -> Puzzle:
    """Cages that must stay where they are, as in Kakuro, with the sums of another full grid."""
    blank = frame.replace_in_rules(total=None).with_givens("")
    [full] = Query(blank).solutions(1, seed=random.getrandbits(30))
    totals = [
        r.model_copy(update={"total": sum(full.worths(r.named_cells()))}) for r in frame.rules
    ]
    return frame.with_rules(totals, full)


def _planted_rules(variant: Puzzle) -> Callable[[Rule], bool]:
    """Tells the rules that cannot move alone: those with no place, or that tile the grid."""
    covers: dict[str, set[Cell]] = {}
    for rule in variant.rules:
        covers.setdefault(rule.kind, set()).update(rule.named_cells())
    tilings = {
        k for k in ("cage", "kenken", "equal-sums") if covers.get(k) == {*variant.grid.cells}
    }
    # Dots say where a negative rule holds, and a roster's rules follow its days.
    is_rigid = variant.labels or any(vars(rule).get("exempt") for rule in variant.rules)
    return lambda rule: bool(
        is_rigid or rule.names_layer or not any(rule.named_cells()) or rule.kind in tilings
    )


def _lay_rules(
    variant: Puzzle, full: Puzzle, is_planted: Callable[[Rule], bool], random: Random
) -> tuple[Puzzle, Filling]:
    """Give each of the variant's rules its counterpart, in order."""
    puzzle, solution = full.with_givens(""), Query(full).solutions(1)[0]
    planted, rules = list(full.rules), []
    taken: set[Cell] = set()
    for place, example in enumerate(variant.rules, 1):
        if example.is_soft:
            rules.append(example)
            continue
        if is_planted(example):
            is_last = example.kind not in (rule.kind for rule in variant.rules[place:])
            for rule in [r for r in planted if r.kind == example.kind][: None if is_last else 1]:
                planted.remove(rule)
                is_unstated = vars(example).get("total", 0) is None
                rules.append(rule.model_copy(update={"total": None}) if is_unstated else rule)
            continue
        for rule in _moves(example, variant, solution, random):
            if rule.laid_on != "cages" or taken.isdisjoint(rule.named_cells()):
                wider = puzzle.with_rules([*puzzle.rules, rule])
                if found := [solution] if rule.holds(solution) else _solutions(wider, 1):
                    puzzle, solution = wider, found[0]
                    break
        else:
            raise InputError("the clue has no place")
        rules.append(rule)
        if rule.laid_on == "cages":
            taken.update(rule.named_cells())
    return puzzle.replace(rules=rules, objective=variant.objective, name=variant.name), solution


def _moves(example: Rule, variant: Puzzle, solution: Filling, random: Random) -> Iterator[Rule]:
    """A clue in random places. Its number, if it has one, is what `solution` has there."""
    grid, (first, *others) = solution.grid, example.named_cells()
    fields = type(example).model_fields
    numbers = {
        k for k, v in example if type(v) is int and (k == "total" or fields[k].is_required())
    }
    is_line = len(others) + 1 == variant.grid.rows and example.laid_on == "views"
    for _ in range(_TRIES):
        turns = random.randrange(8)
        with suppress(InputError):
            keys = dict(_move(example, first, random.choice(grid.cells), turns))
            if is_line:
                keys["cells"] = random.choice(grid.groups[: 2 * grid.rows]).cells[:: (-1) ** turns]
            (rule := type(example)(**keys)).fit(grid)
            for form in rule.forms(keys["cells"], solution) if numbers and "cells" in keys else ():
                refit = type(rule)(**keys | {key: form[key] for key in numbers & form.keys()})
                if refit.holds(solution):
                    rule = refit
                    break
            yield rule


def _move(value: Any, start: Cell, target: Cell, turns: int) -> Any:
    """Take `start` to `target`, with one of the eight ways to turn or mirror a square."""
    move = partial(_move, start=start, target=target, turns=turns)
    if isinstance(value, Cell):
        step = [value.row - start.row, value.column - start.column]
        down, right = step[::-1] if turns >= 4 else step
        return target.shifted(down * (-1) ** turns, right * (-1) ** (turns // 2))
    if isinstance(value, RegionMap):
        return {label: move(cells) for label, cells in value}
    if isinstance(value, Rule):
        return type(value)(**{key: move(item) for key, item in value})
    return tuple(map(move, value)) if type(value) is tuple else value
