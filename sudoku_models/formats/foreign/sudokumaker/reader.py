"""From SudokuMaker's JSON to a puzzle: its grid, its givens, and what may have been missed."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ....core.cells import Cell
from ....core.errors import InputError, excerpt, located
from ....core.grid import Grid
from ....core.limits import MAX_DIGIT, MAX_RULES, MAX_SIDE, MIN_SIDE
from ....core.puzzle import Puzzle
from ....core.wording import listed
from ...json_values import as_list, as_table, as_text
from ...leftovers import warned
from .. import unseen
from ..setters import Keys, is_set, layout_keys, tables
from .blocks import BLOCKS, negative_rules
from .board import Board, number

_GIVENS, _REGIONS, _CODE, _LINES = 0, 1, 1000, 2003
_FOG = (4000, 4001)
_DRAWINGS = {2000: ("lines", "line"), 2001: ("cages", "cage"), 2002: ("symbols", "symbol")}
_OTHER_TYPES = {_GIVENS, _REGIONS, _LINES, *_FOG, *_DRAWINGS}
_BLOCK_LABELS = {"type", "name", "style", "id", "disabled", "solverIgnored"}
_PUZZLE_KEYS = {
    *("name", "author", "comment", "messages", "export", "id", "creationTimestamp"),
    *("type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"),
}


def recognises(data: Keys) -> bool:
    """Whether a JSON object is laid out as SudokuMaker does it."""
    return "formatVersion" in data and isinstance(data.get("puzzle", data.get("sudoku")), dict)


def from_json(written: object) -> Puzzle:
    """The puzzle in parsed SudokuMaker JSON. Rules in JavaScript are refused, and never run."""
    data = as_table(written)
    version, keys = as_text(data.get("formatVersion")), data.get("puzzle", data.get("sudoku"))
    if not version.startswith("1.") or not isinstance(keys, dict):
        raise InputError(f"expected a puzzle in version 1 of the format, got {excerpt(version)}")
    board = _board(keys, zero_is_no_clue=version == "1.0.0")
    board.warnings += unseen.key_warnings(key for key in keys.keys() - _PUZZLE_KEYS if keys[key])
    with located("constraints"):
        every = [b | {"type": number(b.get("type"))} for b in tables(keys.get("constraints"))]
    blocks = _in_force(every, board)
    rules = _lay_out(board, blocks, is_custom=keys.get("type") == "custom")
    rules += islice(_rules(board, blocks), MAX_RULES + 1)
    with located("cells"):
        givens, stored = _digits(board, tables(keys.get("cells")))
    if givens and any(b["type"] == _GIVENS and is_set(b.get("disabled")) for b in every):
        board.warnings.append("the givens are switched off, and were left out")
        givens = {}
    prose = as_text(keys.get("comment"))
    notes: Keys = {"name": as_text(keys.get("name")), "description": prose}
    puzzle = Puzzle(**notes, **board.layout, digits=board.digits, givens=givens, rules=rules)
    warnings = [
        *board.warnings,
        *unseen.drawing_warnings(_drawings(blocks)),
        *unseen.fog_warnings(any(block["type"] in _FOG for block in blocks)),
        *unseen.prose_warnings(prose),
        *unseen.solution_warnings(puzzle, unseen.stored_solution(puzzle, stored)),
    ]
    return warned(puzzle, *warnings)


def _board(keys: Keys, *, zero_is_no_clue: bool) -> Board:
    def stated(key: str, usual: int, least: int = MIN_SIDE, most: int = MAX_SIDE) -> int:
        with located(key):
            return number(keys.get(key, usual), least, most)

    if (kind := keys.get("type", "sudoku")) not in ("sudoku", "custom"):
        raise InputError(f"type: expected sudoku or custom, got {excerpt(kind)}")
    side = stated("size", 9 if kind == "custom" else stated("width", 9))
    size = stated("height", side), stated("width", side)
    lowest = stated("minDigit", 1, 0, MAX_DIGIT)
    highest = stated("maxDigit", 9 if kind == "custom" else lowest + side - 1, lowest, MAX_DIGIT)
    return Board(size, tuple(range(lowest, highest + 1)), zero_is_no_clue)


def _title(block: Keys) -> str:
    name = as_text(block.get("name") or as_table(block.get("definition")).get("name"))
    if name:
        return excerpt(name)
    return BLOCKS[block["type"]][0] if block["type"] in BLOCKS else f"type {block['type']}"


def _in_force(every: list[Keys], board: Board) -> list[Keys]:
    """The blocks that bind. One that cannot be read is refused."""
    shown = [block for block in every if not is_set(block.get("disabled"))]
    blocks = [block for block in shown if not is_set(block.get("solverIgnored"))]
    if ignored := [_title(block) for block in shown if is_set(block.get("solverIgnored"))]:
        board.warnings.append(
            f"shown but switched off for the solver, and left out: {listed(ignored[:10])}"
        )
    if coded := [_title(block) for block in blocks if block["type"] == _CODE]:
        raise InputError(
            f"cannot read rules that are written in JavaScript, which is never run: "
            f"{listed(coded[:10])}. Disable them there, and add what they say to a spec"
        )
    known = BLOCKS.keys() | _OTHER_TYPES
    if unknown := [_title(block) for block in blocks if block["type"] not in known]:
        raise InputError(f"cannot read the constraint {listed(unknown[:10])}")
    return blocks


def _lay_out(board: Board, blocks: list[Keys], *, is_custom: bool) -> list[Keys]:
    """Settle the board's regions and lines, and give rules for those that a grid cannot hold."""
    with located("regions"):
        maps = [_regions(board, b.get("regions")) for b in blocks if b["type"] == _REGIONS]
    with located("rows and columns"):
        line_blocks = [block for block in blocks if block["type"] == _LINES]
        areas = [area for block in line_blocks for area in tables(block.get("areas"))]
        further = [*maps[1:], *(_lines_of(area) for area in areas)]
    lines = not is_custom or any(not block.get("areas") for block in line_blocks)
    board.regions = maps[0] if maps else []
    board.layout, rules = layout_keys(board.regions, board.size, lines=lines)
    return rules + [{"type": "regions", "regions": regions} for regions in further if regions]


def _regions(board: Board, written: object) -> list[list[Cell]]:
    if len(numbers := as_list(written)) != len(board.every_cell):
        raise InputError(f"expected {len(board.every_cell)} numbers, got {len(numbers)}")
    regions: dict[int, list[Cell]] = {}
    for cell, region in zip(board.every_cell, numbers, strict=True):
        regions.setdefault(number(region, -1), []).append(cell)
    return [cells for region, cells in regions.items() if region >= 0]


def _lines_of(area: Keys) -> list[list[Cell]]:
    top, left, *size = (number(area.get(key), 0, MAX_SIDE) for key in ("y", "x", "height", "width"))
    lines = Grid(size[0], size[1], ()).groups
    return [[cell.shifted(top, left) for cell in cells] for _, cells in lines]


def _rules(board: Board, blocks: list[Keys]) -> Iterator[Keys]:
    for block in blocks:
        if block["type"] in BLOCKS:
            left = dict(block)
            with located(_title(block)):
                yield from list(islice(BLOCKS[block["type"]][1](board, left), MAX_RULES + 1))
            board.warnings += unseen.key_warnings(k for k in left.keys() - _BLOCK_LABELS if left[k])
    with located("negative"):
        yield from list(negative_rules(board, blocks))


def _digits(board: Board, cells: list[Keys]) -> tuple[dict[Cell, object], list[object]]:
    """The givens, and every cell's digit: setters leave their solution in the other cells."""
    if len(cells) > len(board.every_cell):
        raise InputError(f"expected {len(board.every_cell)} cells, got {len(cells)}")
    values = [keys.get("value") for keys in cells]
    if board.zero_is_no_clue:
        values = [value or None for value in values]
    placed = zip(board.every_cell, values, cells, strict=False)
    return {cell: value for cell, value, keys in placed if is_set(keys.get("given"))}, values


def _drawings(blocks: list[Keys]) -> Counter[str]:
    counts = Counter[str]()
    for block in blocks:
        if block["type"] in _DRAWINGS:
            key, noun = _DRAWINGS[block["type"]]
            counts[noun] += len(as_list(block.get(key)))
    return counts
