"""Readers for ISS's custom constraints: relations on pairs, automata and patterns."""

import base64
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, pairwise
from typing import Any
from urllib.parse import unquote

from .... import rules
from ....core.cells import Cell
from ....core.errors import InputError
from ....core.rule import Rule
from .arguments import Arguments, Reader
from .nfa import as_keys, decode
from .regex import compile_pattern
from .syntax import read_flags, sextets


def _name(name: str, cell: Cell) -> str | None:
    words = "".join(filter(str.isprintable, unquote(name)))
    return f"{words[:60]} {cell}" if words else None


def _pair(
    choose: Callable[[list[Cell]], Any], args: Arguments, old: bool = False
) -> Iterator[Rule]:
    key, digits = args.word(), args.grid.digits
    flags = read_flags(key.translate(str.maketrans("-_", "_-")) if old else key)
    places = (divmod(flag, len(digits)) for flag in flags)
    rows = tuple((digits[a], digits[b]) for a, b in places if a < len(digits))
    for name, words in args.named_lists():
        for pair in choose([args.as_cell(word) for word in words]):
            yield rules.TableRule(cells=pair, rows=rows, name=_name(name, pair[0]))


def _nfa(args: Arguments) -> Iterator[Rule]:
    nfa = decode(args.word())
    for name, words in args.named_lists():
        cells, pauses = [], [0]
        for word in words:
            if word == "-":
                pauses[-1] += 1
            else:
                cells.append(args.as_cell(word))
                pauses.append(0)
        keys = as_keys(nfa, args.grid.digits, tuple(pauses) if any(pauses) else ())
        yield rules.AutomatonRule(
            cells=cells, name=_name(name, cells[0]) if cells else None, **keys
        )


def _regex(args: Arguments) -> Iterator[Rule]:
    packed = args.word()
    if len(sextets(packed)) % 4 == 1:
        raise InputError("the pattern is cut short")
    pattern = base64.urlsafe_b64decode(packed + "==").decode(errors="replace")
    keys = as_keys(compile_pattern(pattern, args.grid.digits), args.grid.digits)
    for _, words in args.named_lists():
        cells = [args.as_cell(word) for word in words]
        yield rules.AutomatonRule(cells=cells, name=_name(f"regex {pattern}", cells[0]), **keys)


_all_pairs = partial(combinations, r=2)

CUSTOM: dict[str, Reader] = {
    "Binary": partial(_pair, pairwise, old=True),
    "BinaryX": partial(_pair, _all_pairs, old=True),
    "NFA": _nfa,
    "Pair": partial(_pair, pairwise),
    "PairX": partial(_pair, _all_pairs),
    "Regex": _regex,
}
