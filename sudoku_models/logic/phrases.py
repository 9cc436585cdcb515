"""Saying which values some cells and unknowns have, and naming houses."""

from collections.abc import Iterable, Iterator, Sequence

from ..core.cells import Cell, LayerCell
from ..core.grid import Grid, Layer
from ..core.primitives import Term, Unknown
from ..core.wording import listed
from .board import House
from .store import DomainStore

_MOST_VALUES = 6
_PLURALS = {"row": "rows", "column": "columns", "region": "regions", "box": "boxes"}


def the(unknown: Unknown) -> str:
    return f"the {unknown.name.removeprefix('the ')}"


def with_totals(store: DomainStore, text: str, literals: int) -> tuple[str, int]:
    """A text with numbers for those of some unknowns that are decided, and their literals."""
    filled_in = 0
    for unknown in store.literals.unknowns_in(literals):
        if len(values := store.ranges[unknown]) == 1 and the(unknown) in text:
            text = text.replace(the(unknown), str(values[0]))
            filled_in |= store.literals.masks[unknown]
    return text, filled_in


def side(terms: Iterable[tuple[int, Term]], sign: int, constant: int) -> str:
    """One side of an equation: the terms whose weights have a sign, and a constant."""
    named = [(sign * w, the(t) if isinstance(t, Unknown) else t) for w, t in terms if sign * w > 0]
    text = " + ".join(f"{name}" if weight == 1 else f"{weight}×{name}" for weight, name in named)
    if text and constant:
        return f"{text} {'+' if constant > 0 else '−'} {abs(constant)}"
    return text or str(constant)


def joined(clauses: Sequence[str]) -> str:
    """A list, with a comma before its last item if the items have lists of their own."""
    if len(clauses) > 1 and any(" and " in each or ", " in each for each in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


def house_names(houses: Iterable[House]) -> str:
    """`rows 1 and 5 and box 2` rather than `row 1, row 5 and box 2`."""
    kinds: dict[str | House, list[str]] = {}
    for house in houses:
        noun, _, number = house.name.partition(" ")
        is_plain = noun in _PLURALS and " " not in number
        kinds.setdefault(noun if is_plain else house, []).append(number)
    return listed(
        kind.name
        if isinstance(kind, House)
        else f"{_PLURALS[kind] if numbers[1:] else kind} {listed(numbers)}"
        for kind, numbers in kinds.items()
    )


def losses(store: DomainStore, lost: int, *, is_result: bool = False) -> list[str]:
    """Clauses for the literals `lost`. Where that is shorter, they give what is left instead.

    Cells that fare alike share a clause.
    """
    board, left, clauses = store.board, store.left & ~lost, []
    alike: dict[tuple[bool, int], list[Cell]] = {}
    for cell in board.cells(lost):
        gone, kept = (board.ranks_at(each, board.grid.index[cell]) for each in (lost, left))
        if board.ranks_at(store.placed, board.grid.index[cell]):
            clauses.append(f"{cell}={board.symbols(kept)[0]}")
        else:
            is_kept = 0 < kept.bit_count() <= gone.bit_count() - is_result
            alike.setdefault((is_kept, kept if is_kept else gone), []).append(cell)
    every, cells = board.ranks_of(lost & store.alive), [c for own in alike.values() for c in own]
    if (
        is_result
        and len(alike) > 1
        and not left & board.cells_with(lost & store.alive) & board.mask_of_ranks(every)
    ):
        alike = {(False, every): sorted(cells)}  # they all end up without the same digits
    for (is_kept, ranks), cells in alike.items():
        verb = "are" if cells[1:] else "is"
        verb = "can only be" if is_result or ranks.bit_count() == 1 else verb
        digits = listed(board.symbols(ranks), "or")
        clauses.append(f"{listed(cells)} {verb if is_kept else 'cannot be'} {digits}")
    return [*clauses, *_of_unknowns(store, lost, left)] if lost & ~board.everything else clauses


def _of_unknowns(store: DomainStore, lost: int, left: int) -> Iterator[str]:
    literals, grid = store.literals, store.board.grid
    alike: dict[tuple[str, tuple[int, ...]], list[Cell]] = {}
    for unknown in literals.unknowns_in(lost):
        values, place = literals.values(left, unknown), unknown.subject
        if isinstance(place, LayerCell):
            alike.setdefault((place.layer, values), []).append(Cell(place.row, place.column))
        else:
            phrase = store.derived(_phrases).get((unknown.name, *values))
            yield phrase or f"{the(unknown)} {_has(values, unknown.values)}"
    for (name, values), cells in alike.items():
        yield _of_layer(grid, grid.layer(name), cells, values)


def _phrases(store: DomainStore) -> dict[tuple[object, ...], str]:
    """The rules' own clauses, by an unknown's name and value."""
    return {
        (str(literal.variable), literal.value): phrase
        for rule in store.puzzle.named_rules.values()
        for wording in rule.wording(store.board.grid)
        for literal, phrase in wording.phrases
    }


def _of_layer(grid: Grid, layer: Layer, cells: list[Cell], values: tuple[int, ...]) -> str:
    """As the layer is drawn, where that has a word."""
    subject, every = f"{listed(cells)} {'are' if cells[1:] else 'is'}", layer.grid.digits
    if values and layer.lies_on(grid):
        if layer.look == "regions":
            return f"{subject} in region {listed(values, 'or')}"
        if len(every) == 2 and len(values) == 1 and (word := _word_for_marked(grid, layer)):
            return f"{subject} {word if values[0] == every[1] else f'not {word}'}"
    return f"the {layer.name} of {listed(cells)} {_has(values, every)}"


def counting(grid: Grid) -> str:
    """How a sum counts its cells, on a grid with worths or multipliers."""
    if grid.worths is None and grid.multipliers:
        layer = grid.layer(grid.multipliers)
        word = _word_for_marked(grid, layer)
        if word and layer.grid.digits == (0, 1):
            return f"counting only {word} cells"
        if word and layer.grid.digits == (1, 2):
            return f"counting {word} cells twice"
    return "by their worths"


def _word_for_marked(grid: Grid, layer: Layer) -> str | None:
    """The word for a cell with the higher of a layer's two values."""
    if layer.look == "shading":
        return "shaded"
    if layer.name == grid.multipliers and layer.grid.digits == (1, 2):
        return "doubled"
    return "circled" if layer.look == "circles" else None


def _has(values: Sequence[int], every: Sequence[int]) -> str:
    """What an unknown's values are, of all that it could have.

    >>> _has([9], range(30)), _has(range(10, 19), range(30)), _has([1, 2, 4, 5], range(1, 6))
    ('is 9', 'is from 10 to 18', 'cannot be 3')
    """
    if len(values) > 3 and values[-1] - values[0] + 1 == len(values):
        return f"is from {values[0]} to {values[-1]}"
    if 0 < len(every) - len(values) < min(len(values) - 1, _MOST_VALUES):
        return f"cannot be {listed([each for each in every if each not in values], 'or')}"
    if len(values) > _MOST_VALUES:
        return f"has {len(values)} values left, from {values[0]} to {values[-1]}"
    return f"is {listed(values, 'or')}" if values else "has no value left"
