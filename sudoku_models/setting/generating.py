"""The public face of the generator."""

import warnings
from collections.abc import Iterator, Sequence
from typing import TypedDict, Unpack

from ..core.progress import progress
from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..solving.options import whole_number
from .grids import chosen_seed
from .maker import make
from .recipe import Recipe
from .wishes import Wishes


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
    holes: int | None
    clues: str | Sequence[str] | None
    planted: bool


class SettingWarning(UserWarning):
    """A generated puzzle has one solution, but is not quite what was asked for."""


def generate(
    variant: Source = "classic",
    *,
    seed: int | None = None,
    number: int = 1,
    **options: Unpack[GenerateOptions],
) -> Puzzle:
    """Make a puzzle of a variant, with exactly one solution. A seed has a puzzle for each `number`.

    Irregular regions, cages and equal-sum regions are drawn anew unless `keep_layout`. The other
    options are `size`, `level` (one of `LEVELS`), `symmetry` of the givens, `minimal`, the `total`
    of equal sums and whether their digits are `distinct`, and `time_limit` (120 s, or None).

    `clues`, such as `"arrow,kropki"`, lays new clues of those rule types. Two options may leave
    several solutions: `planted` cuts a layout or clues from a random full grid and gives no digit,
    and `holes` gives all but that many.

    Raises `TimeoutError` if no such puzzle was made in time. A shortfall, such as a Clueless
    layout that needs givens, comes with a `SettingWarning`.

    >>> from sudoku_models import solve
    >>> print(solve(generate("irregular-6x6", seed=1)).status)
    unique
    """
    [puzzle] = _each(
        Recipe(load(variant), Wishes(**options)), chosen_seed(seed), numbers(number, 1), 3
    )
    return puzzle


def generate_all(
    variant: Source, count: int, *, seed: int | None = None, **options: Unpack[GenerateOptions]
) -> Iterator[Puzzle]:
    """Puzzles 1 to `count` of a seed, each as it is made. The options are those of `generate`."""
    recipe, chosen = Recipe(load(variant), Wishes(**options)), chosen_seed(seed)
    return _each(recipe, chosen, numbers(1, count))


def _each(recipe: Recipe, seed: int, wanted: range, depth: int = 2) -> Iterator[Puzzle]:
    """`depth` is the number of calls from here to the user's, at which a warning points."""
    with progress("puzzles", total=len(wanted)) as bar:
        for number in wanted:
            made = make(recipe, seed, number)
            bar.advance()
            if made.puzzle is None:
                raise TimeoutError(made.notes[0])
            if notes := (*recipe.notes, *made.notes):
                warnings.warn("; ".join(notes), SettingWarning, stacklevel=depth)
            yield made.puzzle
            if made.interrupted and number != wanted[-1]:
                raise KeyboardInterrupt


def numbers(start: int, count: int) -> range:
    first = whole_number("the number of a puzzle", start, 1)
    return range(first, first + whole_number("the count", count, 1))
