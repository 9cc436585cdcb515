"""From a puzzle to text in any format that can hold it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..core.errors import InputError, unknown_name
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from .foreign import link_writing
from .foreign.iss import writing as iss
from .holding import CannotHold
from .spec import dump
from .text import writers


class Format(NamedTuple):
    write: Callable[..., str]
    suffixes: tuple[str, ...] = ()
    gap: str | None = ""
    """What stands between the puzzles of one file, or None if a file holds just one."""
    holds_solution: bool = False
    """Whether `write` takes the solution too."""


FORMATS = {
    "spec": Format(dump, (".toml",), gap=None),
    "line": Format(writers.line, (".txt", ".sdm")),
    "grid": Format(writers.grid, (".ss",), gap="\n"),
    "sdk": Format(writers.sdk, (".sdk",), gap=None),
    "sdx": Format(writers.sdx, (".sdx",), gap="\n"),
    "csv": Format(writers.csv, (".csv",), gap="\n"),
    "tsv": Format(writers.tsv, (".tsv",), gap="\n"),
    "fpuzzles": Format(link_writing.fpuzzles_link),
    "fpuzzles-json": Format(link_writing.fpuzzles_json, (".json", ".jsonl")),
    "sudokupad": Format(link_writing.sudokupad_link, holds_solution=True),
    "iss": Format(iss.write, (".iss",), gap=None),
    "iss-link": Format(iss.link),
}
_OTHER_NAMES = {
    "f-puzzles": "fpuzzles",
    "f-puzzles-json": "fpuzzles-json",
    "f-puzzles-link": "fpuzzles",
    "fpuzzles-link": "fpuzzles",
    "sudokupad-link": "sudokupad",
}
_BY_SUFFIX = {suffix: name for name, known in FORMATS.items() for suffix in known.suffixes}


def format_name(written: str) -> str:
    """The name in `FORMATS` for a format's name or its file extension."""
    name = str(written).strip().lower()
    found = name if name in FORMATS else _OTHER_NAMES.get(name)
    if found := found or _BY_SUFFIX.get("." + name.removeprefix(".")):
        return found
    raise unknown_name("format", written, FORMATS)


def convert(puzzle: Puzzle, format: str = "spec", solution: Filling | None = None) -> str:
    """The puzzle as text, with `solution` if the format has a place for one."""
    known = FORMATS[name := format_name(format)]
    try:
        return known.write(puzzle, solution) if known.holds_solution else known.write(puzzle)
    except CannotHold as part:
        is_drawn = name.startswith("fpuzzles") and not puzzle.optimises
        others = "a spec can" + ", and --to sudokupad gives a drawn link" * is_drawn
        raise InputError(f"the {name} format cannot hold {part}; {others}") from None


def convert_all(
    puzzles: Iterable[Puzzle], format: str, write: Callable[[Puzzle, str], str] = convert
) -> Iterator[str]:
    """The pieces of one file that holds all of `puzzles`."""
    name = format_name(format)
    gap = FORMATS[name].gap
    if gap is None and len(puzzles := list(islice(puzzles, 2))) > 1:
        several = ", ".join(key for key, known in FORMATS.items() if known.gap is not None)
        raise InputError(f"the {name} format holds one puzzle; for several, use one of {several}")
    for number, puzzle in enumerate(puzzles):
        yield (gap if gap and number else "") + write(puzzle, name).removesuffix("\n") + "\n"
