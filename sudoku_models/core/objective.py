"""What to minimise or maximise."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, WithJsonSchema

from .cells import Cell, RegionMap, as_cell
from .errors import InputError, excerpt, located
from .fields import Number, OneCell, RegionsField, SpecData
from .filling import Filling, as_filling
from .grid import Grid
from .primitives import Is, Linear, Primitive, Term, Unknown

_Part = tuple[Fraction, Term] | Primitive


def exact(number: float) -> Fraction:
    """The decimal that the user wrote, rather than its nearest double."""
    return Fraction(repr(number))


def _items(value: object) -> list[Any]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise InputError(
            "expected a cost for each digit, by cell (r1c1 = [3, 1, ...]) or in rows of cells, "
            f"got {excerpt(value)}"
        )
    return list(value)


def _by_cell(value: object) -> object:
    """Read a table from cell to costs, or rows of cells of costs."""
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        rows = [_items(row) for row in _items(value)]
        if rows and all(row and isinstance(row[0], Cell) for row in rows):
            return rows  # already read
        pairs = [((r, c), it) for r, row in enumerate(rows, 1) for c, it in enumerate(row, 1)]
        pairs = [(cell, costs) for cell, costs in pairs if _items(costs)]  # a hole has none
    found: dict[Cell, list[Any]] = {}
    for name, costs in pairs:
        if (cell := as_cell(name)) in found:
            raise InputError(f"{cell} is listed twice")
        found[cell] = _items(costs)
    return sorted(found.items())


def _as_text(value: object) -> object:
    """A grid in rows, or one from a result, as text."""
    if isinstance(value, Filling):
        return str(value)
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return value
    rows = [
        row if isinstance(row, Iterable) and not isinstance(row, str) else [row] for row in value
    ]
    return "\n".join(" ".join("." if it is None else str(it) for it in row) for row in rows)


_Costs = Annotated[
    tuple[tuple[OneCell, tuple[Number, ...]], ...],
    BeforeValidator(_by_cell),
    PlainSerializer(lambda costs: {str(cell): list(each) for cell, each in costs}),
    WithJsonSchema({"type": ["object", "array"]}),
]
_GridText = Annotated[str, BeforeValidator(_as_text), WithJsonSchema({"type": ["string", "array"]})]
_Price = Annotated[Number, Field(gt=0)]


class Objective(SpecData):
    """A value to optimise. Like a rule, it is stated twice: as terms, and as a plain score.

    Its parts add up. `balance` and `nearest` are penalties, so a maximum subtracts them.
    """

    sense: Literal["min", "max"] = "min"
    weights: tuple[tuple[Number, ...], ...] | None = None
    """Rows of numbers that multiply the cells' digits."""
    costs: _Costs | None = None
    """For some cells, what each digit costs there."""
    balance: RegionsField | None = None
    """Regions whose largest sum should exceed their smallest by as little as can be."""
    balance_weight: _Price = 1
    nearest: _GridText | None = None
    """A grid, perhaps wrong or partly blank, of which as few digits as can be should change."""
    nearest_weight: _Price = 1

    def fit(self, grid: Grid) -> None:
        """Raise `InputError` if the objective makes no sense on `grid`."""
        if self.weights is not None and list(map(len, self.weights)) != [grid.columns] * grid.rows:
            raise InputError(f"weights: expected {grid.rows} rows of {grid.columns} numbers")
        for cell, costs in self.costs or ():
            with located("costs"):
                grid.require_cells([cell])
                if len(costs) != len(grid.digits):
                    raise InputError(
                        f"{cell} has {len(costs)} numbers, expected one for each of "
                        f"the {len(grid.digits)} digits"
                    )
        if self.balance:
            with located("balance"):
                grid.require_regions(self.balance)
        with located("nearest"):
            as_filling(grid, self.nearest or "")
        for part in ("balance", "nearest"):
            if getattr(self, part) is None and getattr(self, f"{part}_weight") != 1:
                raise InputError(f"{part}_weight needs the key {part!r}")

    def lowered(self, grid: Grid) -> Iterator[_Part]:
        """The weighted terms of the value, and the primitives that tie any unknowns to the grid."""
        if self.weights:
            for cell in grid.cells:
                yield exact(self.weights[cell.row - 1][cell.column - 1]), cell
        for cell, costs in self.costs or ():
            for digit, cost in zip(grid.digits, costs, strict=True):
                yield exact(cost), Is(cell, digit)
        if self.balance:
            yield from _spread(grid, self.balance, self._penalty(self.balance_weight))
        price = self._penalty(self.nearest_weight)
        for cell, wanted in as_filling(grid, self.nearest or "").items():
            yield from ((price, Is(cell, digit)) for digit in grid.digits if digit != wanted)

    def score(self, digits: Filling) -> Fraction:
        """The value of a full grid."""
        grid, total = digits.grid, Fraction()
        if self.weights:
            total += sum(exact(self.weights[r - 1][c - 1]) * n for (r, c), n in digits.items())
        total += sum(
            exact(each[grid.digits.index(digits[cell])]) for cell, each in self.costs or ()
        )
        if self.balance:
            sums = [sum(digits.at(cells)) for _, cells in self.balance]
            total += self._penalty(self.balance_weight) * (max(sums) - min(sums))
        changed = as_filling(grid, self.nearest or "").items() - digits.items()
        return total + self._penalty(self.nearest_weight) * len(changed)

    def _penalty(self, weight: float) -> Fraction:
        return exact(-weight if self.sense == "max" else weight)


def _spread(grid: Grid, regions: RegionMap, price: Fraction) -> Iterator[_Part]:
    """Two unknowns bracket the regions' sums, and the objective presses them together."""
    sizes = [len(cells) for _, cells in regions]
    sums = range(min(sizes) * grid.digits[0], max(sizes) * grid.digits[-1] + 1)
    largest, smallest = Unknown("largest sum", sums), Unknown("smallest sum", sums)
    yield price, largest
    yield -price, smallest
    for label, cells in regions:
        terms = [(1, cell) for cell in cells]
        yield Linear((*terms, (-1, largest)), high=0, label=f"balance of region {label}")
        yield Linear((*terms, (-1, smallest)), low=0, label=f"balance of region {label}")
