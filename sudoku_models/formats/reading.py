"""From whatever a user passes to puzzles."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from math import isqrt
from pathlib import Path

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from .shipped import variant_path
from .spec import parse_spec

Source = str | os.PathLike[str] | Puzzle
"""A variant's name, a path, `-` for standard input, puzzle text, a link, or a puzzle."""


def read(source: Source, *, variant: Source | None = None) -> Iterator[Puzzle | InputError]:
    """Stream the puzzles of `source` in order, with an error in the place of each bad one.

    `variant` supplies the grid and rules for bare givens.
    """
    if isinstance(source, Puzzle):
        yield source
        return
    base = None if variant is None else load(variant)
    text = os.fspath(source)
    if text == "-":
        text = sys.stdin.read()
    elif path := variant_path(text) or (os.path.isfile(text) and Path(text)):  # noqa: PTH113
        text = path.read_text(encoding="utf-8-sig")
    if "=" in text:
        yield parse_spec(text)
        return
    for number, line in enumerate(text.splitlines(), 1):
        try:
            with located(f"line {number}"):
                givens = line.split()[0]
                yield (base or _classic(isqrt(len(givens.replace("/", ""))))).with_givens(givens)
        except InputError as error:
            yield error


@cache
def _classic(size: int) -> Puzzle:
    return Puzzle(size=size)


def load_all(source: Source, *, variant: Source | None = None) -> Iterator[Puzzle]:
    """Stream the puzzles of `source` in order, raising `InputError` at a bad one."""
    for item in read(source, variant=variant):
        if isinstance(item, InputError):
            raise item
        yield item


def load(source: Source, *, variant: Source | None = None) -> Puzzle:
    """The one puzzle in a variant's name, a path, puzzle text or a self-contained link."""
    puzzles = load_all(source, variant=variant)
    first = next(puzzles, None)
    if first is None:
        raise InputError("the input holds no puzzle")
    if next(puzzles, None) is not None:
        raise InputError("the input holds several puzzles; use load_all")
    return first
