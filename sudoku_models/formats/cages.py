"""Killers, KenKens and Clueless as people type them: a map with clues, or lists of cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isqrt
from typing import Any, NamedTuple

from ..core.cells import Cell, letters
from ..core.errors import InputError, excerpt
from ..core.grid import rectangle
from ..core.puzzle import Puzzle
from ..core.wording import listed
from . import bare, maps
from .document import Document, Item
from .leftovers import may_be_rule, unread, warned
from .maps import Block, Words
from .plain import scanner
from .plain.rows import plain, without_comment

_SIGN = "[-+*/x×÷]"
_CLUE = re.compile(  # A=5, B 16x, or C + 7
    rf"""(?:[\t,;]+(?=[a-z]))?[ "|]*
    (?:cage\s+)?(?P<label>[a-z]{{1,2}}|\d{{1,3}}|[a-z]\d\d?)[ "]*
    (?:[-=]>|→|[\s=:,;|])[ "]*
    (?:(?P<before>{_SIGN})[\s,;"|]*)?(?P<total>\d{{1,9}})(?:\.0+\b)?
    (?:[\s,;"|]*(?P<after>{_SIGN})(?!\w|\s*[=:]))?[\s,;"|]*""",
    re.IGNORECASE | re.VERBOSE,
)
_CELL = r"[(\[]\s*(\d\d?)[\s,;]+(\d\d?)\s*[)\]]|r(\d\d?)c(\d\d?)"
_LIST = re.compile(  # a label or a total, at the start of a line or before a colon, then cells
    rf"""(?:^[ \t"']*(?:(?:region|cage|group)[ _]?)?|(?<=[{{,\s"'])(?=\w+{_SIGN}?["']?\s*:))
    (?P<head>\d{{1,9}}|[a-z]{{1,2}})[ ]?(?P<sign>{_SIGN})?["']?[\s:=.),;]+
    (?P<cells>(?:[\s\[({{,;"']*?(?:{_CELL}))+)[\])}}"']*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_WRAPPER = r"""(?:\w+\s*=\s*)?[\s{}\[\](),;"']*"""  # the code round a dictionary
_OWN_WORDS = {"cage": "killer", "kenken": "kenken", "equal-sums": "clueless|killer"}
"""What a title may call a puzzle that has rules of each type."""
_CAGE_TYPES = ("cage", "kenken")


class _Clue(NamedTuple):
    total: int
    sign: str | None


def claims(document: Document) -> bool:
    text = "\n".join(document.opening)
    if first := _LIST.search(text[:5000]):
        return bool(re.fullmatch(rf"[^={{\[]*?{_WRAPPER}", text[: first.start()]))
    runs = groupby(map(_clues_on, document.opening), key=bool)
    # With brackets, such lines are the short keys of a table in a spec.
    return "[" not in text and any(sum(map(len, run)) > 2 for _, run in runs)


def read(document: Document) -> Iterator[Item]:
    text = "\n".join(without_comment(plain(line)) for line in document.text().split("\n"))
    lists = list(_LIST.finditer(text))
    # What is used here is emptied, so that the rest keeps its line numbers.
    lines = _LIST.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    rest = ["" if _clues_on(line) or re.fullmatch(_WRAPPER, line) else line for line in lines]
    for number, line in enumerate(rest, 1):
        if re.match(r"\s*\w{1,2}\s*[=:]\s*\S", line):
            raise InputError(
                f"line {number}: {excerpt(line)} is neither a clue nor a list of cells"
            )
    grids, words = _grids_and_words(document.with_lines(rest))
    if not lists and not grids:
        raise InputError("this seems to hold clues for cages, but no map with a label a cell")
    clues = _clues([clue for line in lines for clue in _clues_on(line)])
    if lists:
        labels, totals = _listed_map(lists, document.variant)
        clues |= totals
    else:
        labels = _take_map(grids, clues)
    if len(grids) > 1:
        raise InputError(f"{grids[1].place}: a second grid; give one puzzle with cages at a time")
    givens = grids[0].cells if grids else None
    if clues:
        puzzle = _with_cages(givens, labels, clues, document.variant)
    else:
        puzzle = maps.with_map(givens, labels, document.variant)
    own = "|".join({"cage|sum", *(_OWN_WORDS.get(rule.kind, "sum") for rule in puzzle.rules)})
    suspect = (x for x in words if may_be_rule(re.sub(own, "", x.text.lower()), document.variant))
    yield warned(puzzle, *(unread(*each) for each in suspect))


def _clues_on(line: str) -> list[re.Match[str]]:
    """A line's one clue, or its several if each has `=` or `:`, which no row of a map has."""
    if len(line) > 1000 or not _CLUE.match(line):
        return []
    found = list(_CLUE.finditer(line))
    is_whole = sum(len(clue[0]) for clue in found) == len(line)
    are_marked = len(found) == 1 or all(re.search("[=:]", clue[0]) for clue in found)
    return found if is_whole and are_marked else []


def _clues(found: list[re.Match[str]]) -> dict[str, _Clue]:
    dashes_only_part = all(clue["before"] == "-" for clue in found)  # A - 5
    clues: dict[str, _Clue] = {}
    for clue in found:
        if clue["label"] in clues:
            raise InputError(f"cage {clue['label']} has two clues")
        sign = clue["after"] or (None if dashes_only_part else clue["before"])
        clues[clue["label"]] = _Clue(int(clue["total"]), sign)
    return clues


def _grids_and_words(document: Document) -> tuple[list[Block], list[Words]]:
    grids, words = [], []
    for piece in scanner.pieces(document, layout="grid"):
        if isinstance(piece, InputError):
            raise piece
        if isinstance(piece, Words):
            words.append(piece)
        else:
            grids.append(piece if isinstance(piece, Block) else Block("a line", str(piece.givens)))
    return grids, words


def _take_map(grids: list[Block], clues: dict[str, _Clue]) -> Sequence[str]:
    drawn = max(grids, key=lambda grid: sum(cell.isalpha() or cell in clues for cell in grid.cells))
    grids.remove(drawn)
    return drawn.cells


def _listed_map(
    lists: list[re.Match[str]], variant: Puzzle | None
) -> tuple[Sequence[str], dict[str, _Clue]]:
    """The map that lists of cells draw, and their clues if the lists start with totals."""
    heads = [each["head"] for each in lists]
    numbers = [int(head) for head in heads if head.isdigit()]
    counts_up = sorted(numbers) in (list(range(len(heads))), list(range(1, len(heads) + 1)))
    has_sums = variant and any(rule.kind == "equal-sums" for rule in variant.rules)
    are_totals = len(numbers) == len(heads) and not counts_up and not has_sums
    labels = [letters(n) for n in range(len(heads))] if are_totals else heads
    if len(set(labels)) < len(labels):
        raise InputError(f"{max(labels, key=labels.count)} is listed twice")
    places = [
        (label, int(row or named_row), int(column or named_column))
        for label, each in zip(labels, lists, strict=True)
        for row, column, named_row, named_column in re.findall(_CELL, each["cells"], re.IGNORECASE)
    ]
    shift = 1 - min(1, *(min(row, column) for _, row, column in places))
    side = max(max(row, column) for _, row, column in places) + shift
    label_of: dict[Cell, str] = {}
    for label, row, column in places:
        if (cell := Cell(row + shift, column + shift)) in label_of:
            raise InputError(f"({row}, {column}) is listed twice")
        label_of[cell] = label
    cells = rectangle(Cell(1, 1), side, side)
    if missing := [str(cell) for cell in cells if cell not in label_of]:
        raise InputError(
            f"the lists leave out {listed(missing[:5])} of a {side}×{side} grid; "
            "for cages that leave gaps, write a spec"
        )
    clues = (_Clue(int(each["head"]), each["sign"]) for each in lists)
    return [label_of[c] for c in cells], dict(zip(labels, clues, strict=True)) if are_totals else {}


def _with_cages(
    givens: Sequence[str] | None,
    labels: Sequence[str],
    clues: dict[str, _Clue],
    variant: Puzzle | None,
) -> Puzzle:
    """A killer, or a KenKen if the clues have signs. The variant's own cages give way."""
    cages = dict(maps.regions_of(labels).regions)
    if len({label.upper() for label in cages}) == len(cages):
        cages = {label.upper(): cells for label, cells in cages.items()}
        clues = {label.upper(): clue for label, clue in clues.items()}
    if strays := clues.keys() - cages.keys():
        raise InputError(f"there is a clue for {excerpt(min(strays))}, which is not on the map")
    if unclued := cages.keys() - clues.keys():
        raise InputError(f"cage {min(unclued)} has no clue")
    kinds = {rule.kind for rule in variant.rules} if variant else set()
    is_kenken = "kenken" in kinds or any(clue.sign for clue in clues.values())
    rules: list[dict[str, Any]] = []
    for label, cells in cages.items():
        total, sign = clues[label]
        if is_kenken and not sign and len(cells) > 1:
            raise InputError(f"cage {label} needs a sign after its number: +, -, x or /")
        kind = {"type": "kenken", "operation": sign or "+"} if is_kenken else {"type": "cage"}
        rules.append(kind | {"cells": cells, "total": total})
    empty = _without_cages(variant, isqrt(len(labels)), is_kenken)
    caged = empty.replace(rules=[*empty.rules, *rules])
    return bare.from_cells(givens, caged) if givens else caged


def _without_cages(variant: Puzzle | None, side: int, is_kenken: bool) -> Puzzle:
    if variant is None:
        return Puzzle(size=side, regions="none") if is_kenken else bare.classic(side)
    rest = variant.replace(rules=[rule for rule in variant.rules if rule.kind not in _CAGE_TYPES])
    if any(rule.kind == "equal-sums" for rule in rest.rules):
        raise InputError("the variant's regions have equal sums, so they take no clues")
    if side == rest.grid.rows:
        return rest
    return bare.resized(rest, side) or bare.frame(side * side, rest)
