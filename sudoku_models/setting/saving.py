"""Writing generated puzzles so that `load_all` reads the same puzzles back."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError, located
from ..core.files import write_whole
from ..formats import bare
from ..formats.writing import convert_all, format_name
from .maker import Made
from .recipe import Recipe

_GRID_SUFFIXES = (".csv", ".tsv", ".ss", ".sdk", ".sdx", ".sdm")
# The commands that write the files which `generate` does not.
_WRITTEN_BY = {
    **dict.fromkeys((".svg", ".png", ".pdf"), "draw"),
    **dict.fromkeys((".lp", ".mps", ".pbtxt", ".tex"), "export"),
    ".iss": "convert",
}


class PuzzleFile:
    """A file for a run's puzzles. What could not be written is refused before any is made."""

    def __init__(self, path: Path, recipe: Recipe, count: int, *, givens_only: bool) -> None:
        self._path, suffix = path, path.suffix.lower()
        if command := _WRITTEN_BY.get(suffix):
            raise InputError(
                f"generate does not write {suffix}; save as .jsonl, and give that to `{command}`"
            )
        plain = fits_a_line(recipe)
        if givens_only:
            self._form = "givens"
        elif suffix in _GRID_SUFFIXES:
            if not plain:
                raise InputError(f"a {suffix} file cannot hold this variant's rules; use .jsonl")
            self._form = format_name(suffix)
            with located(str(path)):
                list(convert_all([recipe.base] * min(count, 2), self._form))
        elif suffix in (".json", ".jsonl"):
            self._form = "json"
        elif count == 1:
            self._form = "line" if plain and suffix == ".txt" else "spec"
        else:
            self._form = "line" if plain else "json"
        if suffix == ".toml" and self._form != "spec":
            raise InputError("a .toml file holds the spec of one puzzle; for several, use .jsonl")

    def write(self, made: Sequence[Made]) -> None:
        """Write the file whole, or leave it as it was."""
        puzzles = [each.puzzle for each in made if each.puzzle]
        if self._form == "json":
            pieces = [json.dumps(each.to_json()) + "\n" for each in made if each.puzzle]
        elif self._form == "givens":
            pieces = [f"{puzzle.givens}\n" for puzzle in puzzles]
        else:
            pieces = list(convert_all(puzzles, self._form))
        write_whole(self._path, "".join(pieces))


def require_shared_layout(recipe: Recipe) -> None:
    if not recipe.shares_layout:
        way = "leave out --givens-only" if recipe.clues else "add --keep-layout"
        raise InputError(f"givens alone would lose each puzzle's own layout; {way}")


def fits_a_line(recipe: Recipe) -> bool:
    """Whether a bare line of givens reads back under these very rules."""
    grid = recipe.base.grid
    if recipe.base.rules or not recipe.shares_layout or grid.rows < bare.SMALLEST_SIDE:
        return False
    return grid == bare.classic(grid.rows).grid
