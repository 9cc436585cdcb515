"""Writing generated puzzles so that `load_all` reads the same puzzles back."""

import json
from pathlib import Path

from ..core.errors import InputError, located
from ..core.files import write_whole
from ..formats import bare
from ..formats.folders import names_folder, write_each
from ..formats.writing import convert_all
from .maker import Made
from .recipe import Recipe

_GRID_SUFFIXES = (".csv", ".tsv", ".ss", ".sdk", ".sdx", ".sdm")
# The commands that write the files which `generate` does not.
_WRITTEN_BY = {
    **dict.fromkeys((".svg", ".png", ".pdf"), "draw"),
    **dict.fromkeys((".lp", ".mps", ".pbtxt", ".tex", ".cnf", ".opb"), "export"),
    ".iss": "convert",
}


class Output:
    """A file for a run's puzzles, a folder with a file for each, or with no `name` the terminal.

    What could not be written is refused before any puzzle is made.
    """

    def __init__(self, name: str | None, recipe: Recipe, count: int, *, givens_only: bool) -> None:
        self.path = path = Path(name) if name else None
        self._folder = path if name and names_folder(name) else None
        self._kept = list[Made]()
        suffix = path.suffix.lower() if path and not self._folder else ""
        plain = _fits_a_line(recipe)
        if givens_only and self._folder:
            raise InputError("a folder gets whole specs; leave out --givens-only")
        if command := _WRITTEN_BY.get(suffix):
            raise InputError(
                f"generate does not write {suffix}; save as .jsonl, and give that to `{command}`"
            )
        if givens_only and not recipe.shares_layout:
            way = "leave out --givens-only" if recipe.kinds else "add --keep-layout"
            raise InputError(f"givens alone would lose each puzzle's own layout; {way}")
        if givens_only:
            self.form = "givens"
        elif suffix in _GRID_SUFFIXES:
            if not plain:
                raise InputError(f"a {suffix} file cannot hold this variant's rules; use .jsonl")
            self.form = suffix
            with located(path):
                list(convert_all([recipe.base] * min(count, 2), suffix))
        elif suffix in (".json", ".jsonl"):
            self.form = "json"
        elif plain and (count > 1 or suffix == ".txt"):
            self.form = "givens"
        else:
            self.form = "spec" if count == 1 else "json"
        if suffix == ".toml" and self.form != "spec":
            raise InputError("a .toml file holds the spec of one puzzle; for several, use .jsonl")

    def add(self, made: Made) -> None:
        if made.puzzle and self._folder:
            write_each([made.puzzle], self._folder, start=made.number)
        self._kept.append(made)

    def save(self) -> int:
        """Write the file whole, or leave it as it was. Returns the number of its puzzles."""
        puzzles = [each.puzzle for each in self._kept if each.puzzle]
        if self.form == "json":
            pieces = [json.dumps(each.to_json()) + "\n" for each in self._kept if each.puzzle]
        elif self.form == "givens":
            pieces = [f"{puzzle.givens}\n" for puzzle in puzzles]
        else:
            pieces = list(convert_all(puzzles, self.form))
        if self.path and puzzles and not self._folder:
            write_whole(self.path, "".join(pieces))
        return len(puzzles)


def _fits_a_line(recipe: Recipe) -> bool:
    """Whether a bare line of givens reads back under these very rules."""
    grid = recipe.base.grid
    if recipe.base.rules or not recipe.shares_layout or grid.rows < bare.SMALLEST_SIDE:
        return False
    return grid == bare.classic(grid.rows).grid
