"""The public face of the generator."""

import secrets
import warnings
from collections.abc import Iterator
from dataclasses import fields
from typing import TypedDict, Unpack

from ..core.errors import InputError, unknown_name
from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from .generator import Made, make
from .recipe import Recipe, Wishes


class GenerateOptions(TypedDict, total=False):
    """Keyword arguments of `generate`, which says what they mean."""

    size: int | None
    level: str | None
    symmetry: str
    minimal: bool | None
    keep_layout: bool
    total: int | None
    distinct: bool | None
    time_limit: float | None


class SettingWarning(UserWarning):
    """A generated puzzle has one solution, but is not quite what was asked for."""


def generate(
    variant: Source, *, seed: int | None = None, number: int = 1, **options: Unpack[GenerateOptions]
) -> Puzzle:
    """Make a puzzle of a variant, with exactly one solution. A seed has a puzzle for each `number`.

    Irregular regions, cages and equal-sum regions are drawn anew unless `keep_layout`. The other
    options are `size`, `level` (one of `LEVELS`), `symmetry` of the givens, `minimal`, the `total`
    of equal sums and whether their digits are `distinct`, and `time_limit` (120 s, or None).

    Raises `TimeoutError` if no such puzzle was made in time. A shortfall, such as a Clueless
    layout that needs givens, comes with a `SettingWarning`.

    >>> from sudoku_models import solve
    >>> print(solve(generate("irregular-6x6", seed=1)).status)
    unique
    """
    recipe = _recipe(variant, options)
    return _delivered(recipe, make(recipe, chosen_seed(seed), numbers(number, 1)[0]))


def generate_all(
    variant: Source, count: int, *, seed: int | None = None, **options: Unpack[GenerateOptions]
) -> Iterator[Puzzle]:
    """Puzzles 1 to `count` of a seed, each as it is made. The options are those of `generate`."""
    recipe, chosen = _recipe(variant, options), chosen_seed(seed)
    return _each(recipe, chosen, numbers(1, count))


def _each(recipe: Recipe, seed: int, wanted: range) -> Iterator[Puzzle]:
    for number in wanted:
        yield _delivered(recipe, made := make(recipe, seed, number))
        if made.interrupted:
            raise KeyboardInterrupt


def chosen_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def numbers(start: int, count: int) -> range:
    if count < 1:
        raise InputError(f"the count must be 1 or more, got {count}")
    if start < 1:
        raise InputError(f"puzzles are numbered from 1, got {start}")
    return range(start, start + count)


def _recipe(variant: Source, options: GenerateOptions) -> Recipe:
    known = [field.name for field in fields(Wishes)]
    for name in options.keys() - known:
        raise unknown_name("option", name, known)
    return Recipe(load(variant), Wishes(**options))


def _delivered(recipe: Recipe, made: Made) -> Puzzle:
    if made.puzzle is None:
        raise TimeoutError(made.notes[0])
    if notes := (*recipe.notes, *made.notes):
        warnings.warn("; ".join(notes), SettingWarning, stacklevel=3)
    return made.puzzle
