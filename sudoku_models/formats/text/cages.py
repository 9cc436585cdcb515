"""Killers, KenKens and Clueless as people type them: a map with clues, or lists of cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import isqrt

from ...core.cells import Cell, as_cells, letters
from ...core.errors import InputError, excerpt
from ...core.grid import rectangle
from ...core.puzzle import Puzzle
from ...core.wording import listed
from .. import bare, maps
from ..document import Document, Item
from .prose import prose_warnings
from .scanner import Scanner
from .tokens import Line
from .triples import cells_from

_SIGN = "[-+*/x×÷]"
# A=5, B 16x, or C + 7
_CLUE = rf"""(?ix)(?:[\t,;]+(?=[a-z]))?[ "|]*
    (?:cage\s+)?(?P<label>(?P<letter>[a-z]{{1,2}}|[a-z]\d\d?)|\d{{1,3}})[ "]*
    (?:[-=]>|→|[\s=:,;|])[ "]*
    (?:(?P<before>{_SIGN})[\s,;"|]*)?(?P<total>\d{{1,9}})(?:(?(letter)[.,]|\.)00?\b)?
    (?:[\s,;"|]*(?P<after>{_SIGN})(?!\w|\s*[=:]))?[\s,;"|]*"""
_CELL = r"[(\[]\s*\d\d?[\s,;]+\d\d?\s*[)\]]|r\d\d?c\d\d?"
# A label or a total, at the start of a line or before a colon, then cells
_LIST = rf"""(?imx)
    (?:^[ \t"']*(?:(?:region|cage|group)[ _]?)?|(?<=[{{,\s"'])(?=\w+{_SIGN}?["']?\s*:))
    (?P<head>\d{{1,9}}|[a-z]{{1,2}})[ ]?(?P<sign>{_SIGN})?["']?(?:[ \t:=.),;]++(?!\n)|[ ]*[:=])
    (?P<cells>(?:[\s\[({{,;"']*?(?:{_CELL}))+)[\])}}"']*"""
_WRAPPER = r"""(?:\w+\s*=\s*)?[\s{}\[\](),;"']*"""  # the code round a dictionary

_Clues = dict[str, tuple[str, str | None]]
"""Each label's total and sign."""


def claims(document: Document) -> bool:
    lines = [line.text for line in document.opening]
    text = "\n".join(lines)[:5000]
    if first := re.search(_LIST, text):
        return bool(re.fullmatch(rf"[^={{\[]*?{_WRAPPER}", text[: first.start()]))
    runs = groupby(map(_clues_on, lines), key=bool)
    # With brackets, such lines are the short keys of a table in a spec.
    return "[" not in text and any(sum(map(len, run)) > 2 for _, run in runs)


def read(document: Document) -> Iterator[Item]:
    text = "\n".join(Line(raw).text for raw in document.text().split("\n"))
    lists = list(re.finditer(_LIST, text))
    # What is used here is emptied, so that the rest keeps its line numbers.
    lines = re.sub(_LIST, lambda found: "\n" * found[0].count("\n"), text).split("\n")
    rest = ["" if _clues_on(line) or re.fullmatch(_WRAPPER, line) else line for line in lines]
    for number, line in enumerate(rest, 1):
        if re.match(r"\s*\w{1,2}\s*[=:]\s*\S", line):
            raise InputError(
                f"line {number}: {excerpt(line)} is neither a clue nor a list of cells"
            )
    grids, words = [], []
    for piece in Scanner(replace(document, lines=rest, format="grid")).pieces():
        if isinstance(piece, InputError):
            raise piece
        if isinstance(piece, Line):
            words.append(piece)
        else:
            grids.append(piece.cells if isinstance(piece, maps.Block) else str(piece.givens))
    clues = _read_clues([clue for line in lines for clue in _clues_on(line)])
    if lists:
        labels = _map_of_lists(lists, clues, document.variant)
    elif grids:
        labels = max(grids, key=lambda cells: sum(x.isalpha() or x in clues for x in cells))
        grids.remove(labels)
    else:
        raise InputError("this seems to hold clues for cages, but no map with a label a cell")
    if grids[1:]:
        raise InputError("there is a second grid; give one puzzle with cages at a time")
    givens = grids[0] if grids else ""
    if clues:
        caged = _with_cages(labels, clues, document.variant)
        puzzle = bare.from_cells(givens, caged) if givens else caged
    else:
        puzzle = maps.with_map(givens, labels, document.variant)
    yield puzzle.with_warnings(*prose_warnings(words))


def _clues_on(line: str) -> list[re.Match[str]]:
    """A line's one clue, or its several if each has `=` or `:`, which no row of a map has."""
    found = list(re.finditer(_CLUE, line[:1000]))
    is_whole = "".join(clue[0] for clue in found) == line
    are_marked = len(found) == 1 or all(re.search("[=:]", clue[0]) for clue in found)
    return found if is_whole and are_marked else []


def _read_clues(found: list[re.Match[str]]) -> _Clues:
    dashes_only_part = all(clue["before"] == "-" for clue in found)  # A - 5
    clues: _Clues = {}
    for clue in found:
        if clue["label"] in clues:
            raise InputError(f"cage {clue['label']} has two clues")
        sign = clue["after"] or (None if dashes_only_part else clue["before"])
        clues[clue["label"]] = clue["total"], sign
    return clues


def _map_of_lists(
    lists: list[re.Match[str]], clues: _Clues, variant: Puzzle | None
) -> Sequence[str]:
    """The map that lists of cells draw. If the lists start with totals, those join `clues`."""
    labels = [each["head"] for each in lists]
    numbers = sorted(int(label) for label in labels if label.isdigit())
    counts_up = numbers in (list(range(len(labels))), list(range(1, len(labels) + 1)))
    if len(numbers) == len(labels) and not counts_up and "equal-sums" not in _kinds(variant):
        labels = list(map(letters, range(len(lists))))
        clues |= {x: (each["head"], each["sign"]) for x, each in zip(labels, lists, strict=True)}
    if len(set(labels)) < len(labels):
        raise InputError(f"{max(labels, key=labels.count)} is listed twice")
    places = [
        (row, column, label)
        for label, each in zip(labels, lists, strict=True)
        for row, column in re.findall(r"(\d+)\D+(\d+)", each["cells"])
    ]
    label_of = dict(zip(as_cells(cells_from(places)), (x[2] for x in places), strict=True))
    side = max(map(max, label_of))
    cells = rectangle(Cell(1, 1), side, side)
    if missing := [cell for cell in cells if cell not in label_of]:
        raise InputError(
            f"the lists leave out {listed(missing[:5])} of a {side}×{side} grid; "
            "for cages that leave gaps, write a spec"
        )
    return [label_of[cell] for cell in cells]


def _kinds(variant: Puzzle | None) -> list[str]:
    return [rule.kind for rule in variant.rules] if variant else []


def _with_cages(labels: Sequence[str], clues: _Clues, variant: Puzzle | None) -> Puzzle:
    """A killer, or a KenKen if the clues have signs. The variant's own cages give way."""
    cages = dict(maps.regions_of(labels).regions)
    if len(set(map(str.upper, cages))) == len(cages):
        cages = {label.upper(): cells for label, cells in cages.items()}
        clues = {label.upper(): clue for label, clue in clues.items()}
    if strays := clues.keys() - cages:
        raise InputError(f"there is a clue for {excerpt(min(strays))}, which is not on the map")
    if unclued := cages.keys() - clues:
        raise InputError(f"cage {min(unclued)} has no clue")
    if "equal-sums" in _kinds(variant):
        raise InputError("the variant's regions have equal sums, so they take no clues")
    is_kenken = "kenken" in _kinds(variant) or any(sign for _, sign in clues.values())
    rules = []
    for label, cells in cages.items():
        total, sign = clues[label]
        if is_kenken and not sign and cells[1:]:
            raise InputError(f"cage {label} needs a sign after its number: +, -, x or /")
        kind = {"type": "kenken", "operation": sign or "+"} if is_kenken else {"type": "cage"}
        rules.append({**kind, "cells": cells, "total": total})
    side = isqrt(len(labels))
    if variant:
        others = [rule for rule in variant.rules if rule.kind not in ("cage", "kenken")]
        empty = bare.empty_puzzle(len(labels), variant.replace(rules=others))
    else:
        empty = Puzzle(size=side, regions="none") if is_kenken else bare.classic(side)
    return empty.replace(rules=[*empty.rules, *rules])
