"""What a position knows beyond the grid's cells: of layers, of walls, and of totals."""

from collections.abc import Iterator, Mapping
from operator import eq, ne
from typing import Any, NamedTuple

from .cells import Cell, LayerCell, as_cell
from .errors import InputError, excerpt, located
from .filling import Filling
from .grid import Grid, Layer
from .primitives import Defined, Is, Primitive, Table, Unknown, one_of, pairs_where
from .rule import Rule
from .wording import listed


class Join(NamedTuple):
    """Whether two cells of a layer agree: 1 if they are joined, and 0 if a wall parts them."""

    one: LayerCell
    other: LayerCell

    def __str__(self) -> str:
        return f"{self.one}=r{self.other.row}c{self.other.column}"


Subject = LayerCell | Join | str
"""What something can be known of. A string is the name of a reported unknown, such as `total`."""


def joined(layer: Layer, one: Cell, other: Cell) -> Is:
    """The literal that a layer has one value at two places, which all rules share."""
    first, second = sorted([Cell(*one[:2]), Cell(*other[:2])])
    join = Join(layer.at(first), layer.at(second))

    def define(link: Unknown) -> Iterator[Primitive]:
        for value, test in ((1, eq), (0, ne)):
            yield Table(join, pairs_where(test, layer.grid.digits)).only_if(Is(link, value))

    return Is(Defined(f"{layer.name} link between {first} and {second}", (0, 1), define, join), 1)


class Known(Rule):
    """The `subject` has one of `values`. It binds a layer's given, or what a player knows."""

    subject: Any
    values: tuple[int, ...]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        if isinstance(self.subject, Join):
            yield one_of(
                joined(grid.layer(self.subject.one.layer), *self.subject).variable, self.values
            )
        elif isinstance(self.subject, LayerCell):
            yield one_of(self.subject, self.values)
        # A reported unknown belongs to another rule, so lowering has to bind it.

    def holds(self, digits: Filling) -> bool:
        if isinstance(self.subject, Join):
            return (digits[self.subject.one] == digits[self.subject.other]) in self.values
        return isinstance(self.subject, str) or digits[self.subject] in self.values


def known_rules(known: Mapping[Subject, tuple[int, ...]]) -> Iterator[Rule]:
    for subject, values in known.items():
        said = f"{subject}={listed(values, 'or')}"
        if isinstance(subject, Join):
            one, other = (Cell(*cell[:2]) for cell in subject)
            said = f"of a {'link' if 1 in values else 'wall'} between {one} and {other}"
        yield Known.model_construct(name=f"entry {said}", subject=subject, values=values)


def as_known(grid: Grid, table: object) -> dict[Subject, tuple[int, ...]]:
    """Read a table such as `{"shade.r1c2": 1, "region.r1c1=r1c2": 0, "total": [8, 9]}`."""
    if not isinstance(table, Mapping):
        raise InputError(f'expected a table such as {{"shade.r1c2" = 1}}, got {excerpt(table)}')
    known: dict[Subject, tuple[int, ...]] = {}
    for key, written in table.items():
        with located(key):
            subject = _as_subject(grid, str(key))
            values = written if isinstance(written, list | tuple | range) else [written]
            if not values or not all(isinstance(value, int) for value in values):
                raise InputError(f"expected one whole number or more, got {excerpt(written)}")
            if not isinstance(subject, str):
                possible = (0, 1) if isinstance(subject, Join) else grid.values_in([subject])
                if not set(values) <= set(possible):
                    raise InputError(f"can only be {listed(possible, 'or')}")
            if subject in known:
                raise InputError("is listed twice")
        known[subject] = tuple(sorted(set(map(int, values))))
    return known


def _as_subject(grid: Grid, written: str) -> Subject:
    first, _, second = written.partition("=")
    if "." not in first:
        return written
    cell = as_cell(first)
    assert isinstance(cell, LayerCell)
    if not second:
        return cell
    pair = sorted([cell, grid.layer(cell.layer).at(as_cell(second))])
    grid.values_in(pair)
    if pair[0] == pair[1]:
        raise InputError("joins a cell to itself")
    return Join(*pair)
