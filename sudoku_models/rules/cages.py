"""Rules about the sum of a group of cells."""

from collections.abc import Iterator

from ..core.fields import Cells, RegionsField, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Area, Caption, Mark, Outline
from ..core.primitives import AllDifferent, Linear, Primitive, Unknown
from ..core.rule import Rule


class Cage(Rule, type="cage"):
    """The digits in `cells` add up to `total`, if given, and do not repeat if `distinct`."""

    cells: Cells
    total: Whole | None = None
    distinct: bool = True

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        if self.distinct:
            yield AllDifferent(self.cells)
        if self.total is not None:
            yield Linear.equal(self.cells, self.total)

    def holds(self, digits: Filling) -> bool:
        inside = digits.at(self.cells)
        repeats = len(set(inside)) < len(inside)
        return self.total in (None, sum(inside)) and not (self.distinct and repeats)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, "" if self.total is None else str(self.total))


class EqualSums(Rule, type="equal-sums"):
    """Every one of `regions` has the same sum, which the result reports as `total`.

    The sum is unknown unless `total` gives it. Digits do not repeat in a region if `distinct`.
    The regions need not cover the grid.
    """

    regions: RegionsField
    total: Whole | None = None
    distinct: bool = True

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        sizes = [len(cells) for _, cells in self.regions]
        reachable = range(min(sizes) * grid.digits[0], max(sizes) * grid.digits[-1] + 1)
        values = reachable if self.total is None else (self.total,)
        total = Unknown("total", values, reported=True)
        for label, cells in self.regions:
            if self.distinct:
                yield AllDifferent(cells, label=f"region {label}")
            yield Linear.equal(cells, [total], label=f"region {label}")

    def holds(self, digits: Filling) -> bool:
        groups = [digits.at(cells) for _, cells in self.regions]
        total = sum(groups[0]) if self.total is None else self.total
        repeats = any(len(set(group)) < len(group) for group in groups)
        return all(sum(group) == total for group in groups) and not (self.distinct and repeats)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for label, cells in self.regions:
            yield Area(cells, label, bordered=not grid.regions)
        common = "the same sum" if self.total is None else f"a sum of {self.total}"
        yield Caption(f"Every lettered region has {common}.")
