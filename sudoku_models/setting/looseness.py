"""A guess, with no search, at how many solutions an equal-sum layout has."""

from collections.abc import Collection, Sequence
from math import tau

import numpy as np
from numpy.typing import NDArray

from ..core.network import Network


class Looseness:
    """Over all full grids, the sums of some regions are about jointly normal.

    The digits vary freely, but for each house's fixed sum. The density at the total then tells
    layouts that have a tight spot, such as an innie near its limit, from those that have none.
    """

    def __init__(self, network: Network, total: int) -> None:
        self._grid, self._total = network.grid, total
        houses = self._members([house.scope for house in network.houses])
        free = np.eye(len(self._grid.cells)) - np.linalg.pinv(houses) @ houses
        self._covariance = free * np.var(self._grid.digits) / free.diagonal().mean()

    def __call__(self, regions: Sequence[Collection[object]]) -> float:
        """The logarithm of the number of solutions, less a constant."""
        members = self._members(regions[1:])  # the others settle the first one's sum
        # The last term keeps the chance of a sum that never varies at 1.
        covariance = members @ self._covariance @ members.T + np.eye(len(members)) / tau
        off = self._total - np.mean(self._grid.digits) * members.sum(axis=1)
        density = -np.linalg.slogdet(covariance)[1] - off @ np.linalg.solve(covariance, off)
        return round(float(density) / 2, 6)  # machines differ in the last bits

    def _members(self, groups: Sequence[Collection[object]]) -> NDArray[np.float64]:
        return np.array([[cell in group for cell in self._grid.cells] for group in groups], float)
