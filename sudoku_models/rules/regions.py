"""Rules about groups of cells in which no digit repeats."""

from collections.abc import Iterator

from ..core.errors import InputError
from ..core.fields import RegionsField
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Area, Mark
from ..core.primitives import AllDifferent, Primitive
from ..core.rule import Rule


class Regions(Rule, type="regions"):
    """No digit repeats in any of `regions`, which come on top of the grid's own."""

    regions: RegionsField

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        for label, cells in self.regions:
            if len(cells) > len(grid.digits):
                raise InputError(
                    f"region {label} has {len(cells)} cells, but there are only "
                    f"{len(grid.digits)} digits"
                )

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for label, cells in self.regions:
            yield AllDifferent(cells, label=f"extra region {label}")

    def holds(self, digits: Filling) -> bool:
        return all(len(set(digits.at(cells))) == len(cells) for _, cells in self.regions)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return (Area(cells) for _, cells in self.regions)
