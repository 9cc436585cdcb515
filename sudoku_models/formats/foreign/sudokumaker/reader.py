"""From SudokuMaker's JSON to a puzzle: its grid, its givens, and what may have been missed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from ....core.cells import Cell
from ....core.errors import InputError, excerpt, located
from ....core.grid import Grid
from ....core.limits import MAX_DIGIT, MAX_RULES, MAX_SIDE, MIN_SIDE
from ....core.puzzle import Puzzle
from ....core.wording import listed
from ...json_values import as_list, as_table, as_text
from ..setters import Keys, all_cells, is_set, layout_keys, number, regions_by_number, tables
from ..unseen import stored_solution, warn_of_leftovers
from .table import NEGATIVES, ROWS, Board

_GIVENS, _REGIONS, _LOCKOUT, _CODE, _LINES = 0, 1, 407, 1000, 2003
_FOG = (4000, 4001)
_DRAWINGS = {2000: "line", 2001: "cage", 2002: "symbol"}
_KNOWN_TYPES = {_GIVENS, _REGIONS, _LINES, *_FOG, *_DRAWINGS, *ROWS}
_BLOCK_KEYS = {"type", "name", "style", "id", "disabled", "solverIgnored"}
_DOT_KEYS = {"negative", "overrideNegativeRatios", "overrideNegativeDifferences"}
_PUZZLE_KEYS = {
    *("name", "author", "comment", "messages", "export", "id", "creationTimestamp"),
    *("type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"),
}


def from_json(data: Keys) -> Puzzle:
    """The puzzle in parsed SudokuMaker JSON. Rules in JavaScript are refused, and never run."""
    version, keys = as_text(data.get("formatVersion")), data.get("puzzle", data.get("sudoku"))
    if not version.startswith("1.") or not isinstance(keys, dict):
        raise InputError(f"expected a puzzle in version 1 of the format, got {excerpt(version)}")
    board, warnings = _board(keys, zero_is_no_clue=version == "1.0.0"), list[str]()
    unknown = [key for key in keys.keys() - _PUZZLE_KEYS if keys[key]]
    with located("constraints"):
        every = [b | {"type": number(b.get("type"))} for b in tables(keys.get("constraints"))]
    blocks, by_type = _in_force(every, warnings), defaultdict(list)
    for block in blocks:
        by_type[block["type"]].append(block)
    _lay_out(board, by_type, is_custom=keys.get("type") == "custom")
    rules = board.layout["rules"]
    for block in map(dict, blocks):
        if block["type"] in ROWS:
            fixed, read = ROWS[block["type"]]
            with located(_title(block)):
                found = islice(read(board, block), max(MAX_RULES + 1 - len(rules), 0))
                rules += [fixed | each for each in found]
            known = _BLOCK_KEYS | _DOT_KEYS if block["type"] in NEGATIVES else _BLOCK_KEYS
            unknown += [key for key in block.keys() - known if block[key]]
    with located("negative"):
        rules += _negative_rules(board, by_type)
    if by_type[_LOCKOUT] and len(board.digits) != 9:
        gap = len(board.digits) // 2
        warnings.append(f"the ends of a lockout line were taken to differ by {gap} or more")
    with located("cells"):
        givens, stored = _digits(board, tables(keys.get("cells")))
    if givens and any(b["type"] == _GIVENS and is_set(b.get("disabled")) for b in every):
        warnings.append("the givens are switched off, and were left out")
        givens = {}
    notes: Keys = {"name": as_text(keys.get("name")), "description": as_text(keys.get("comment"))}
    puzzle = Puzzle(**notes, **board.layout, digits=board.digits, givens=givens)
    drawings = {
        noun: sum(len(as_list(block.get(f"{noun}s"))) for block in by_type[kind])
        for kind, noun in _DRAWINGS.items()
    }
    solution, has_fog = stored_solution(puzzle, stored), any(map(by_type.get, _FOG))
    return warn_of_leftovers(puzzle, warnings, unknown, drawings, solution, has_fog=has_fog)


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
    if name := as_text(block.get("name") or as_table(block.get("definition")).get("name")):
        return excerpt(name)
    return ROWS[block["type"]][0]["type"] if block["type"] in ROWS else f"type {block['type']}"


def _titles(blocks: Iterable[Keys]) -> str:
    titles = list(map(_title, islice(blocks, 10)))
    return listed(titles) if titles else ""


def _in_force(every: list[Keys], warnings: list[str]) -> list[Keys]:
    """The blocks that bind. One that cannot be read is refused."""
    shown = [block for block in every if not is_set(block.get("disabled"))]
    blocks = [block for block in shown if not is_set(block.get("solverIgnored"))]
    if ignored := _titles(block for block in shown if is_set(block.get("solverIgnored"))):
        warnings.append(f"shown but switched off for the solver, and left out: {ignored}")
    if coded := _titles(block for block in blocks if block["type"] == _CODE):
        raise InputError(
            f"cannot read rules that are written in JavaScript, which is never run: {coded}. "
            "Disable them there, and add what they say to a spec"
        )
    if unknown := _titles(block for block in blocks if block["type"] not in _KNOWN_TYPES):
        raise InputError(f"cannot read the constraint {unknown}")
    return blocks


def _lay_out(board: Board, blocks: dict[int, list[Keys]], *, is_custom: bool) -> None:
    """Settle the board's regions and lines, with rules for those that a grid cannot hold."""
    cells, maps = all_cells(*board.size), []
    with located("regions"):
        for block in blocks[_REGIONS]:
            if len(numbers := as_list(block.get("regions"))) != len(cells):
                raise InputError(f"expected {len(cells)} numbers, got {len(numbers)}")
            maps.append(regions_by_number(zip(cells, numbers, strict=True)))
    board.regions, *further = maps or [[]]
    with located("rows and columns"):
        further += [_lines_of(area) for b in blocks[_LINES] for area in tables(b.get("areas"))]
    lines = not is_custom or any(not block.get("areas") for block in blocks[_LINES])
    board.layout = layout_keys(board.regions, board.size, lines=lines)
    board.layout["rules"] += [{"type": "regions", "regions": each} for each in further if each]


def _lines_of(area: Keys) -> list[list[Cell]]:
    top, left, height, width = (
        number(area.get(k), 0, MAX_SIDE) for k in ("y", "x", "height", "width")
    )
    return [
        [cell.shifted(top, left) for cell in line] for _, line in Grid(height, width, ()).groups
    ]


def _negative_rules(board: Board, blocks: dict[int, list[Keys]]) -> Iterator[Keys]:
    """What the pairs of cells without a mark may not be, which takes all the blocks to tell."""
    for own, (kind, key, other, lifts) in NEGATIVES.items():
        if barred := {number(n) for block in blocks[own] for n in as_list(block.get("negative"))}:
            lifting = [block for block in blocks.get(other, []) if is_set(block.get(lifts, True))]
            clues = (clue for block in blocks[own] + lifting for clue in tables(block.get("clues")))
            yield {"type": kind, key: sorted(barred), "exempt": list(map(board.edge, clues))}


def _digits(board: Board, cells: list[Keys]) -> tuple[dict[Cell, object], list[object]]:
    """The givens, and every cell's digit: setters leave their solution in the other cells."""
    if len(cells) > len(every := all_cells(*board.size)):
        raise InputError(f"expected {len(every)} cells, got {len(cells)}")
    values = [keys.get("value") for keys in cells]
    if board.zero_is_no_clue:
        values = [value or None for value in values]
    placed = zip(every, values, cells, strict=False)
    return {cell: value for cell, value, keys in placed if is_set(keys.get("given"))}, values
