"""The arithmetic of equal-sum regions that cover a grid: which totals can work, and best."""

from math import log2

from ..core.errors import InputError
from ..core.grid import Grid
from ..core.wording import listed

_FEWEST_CELLS, _MOST_CELLS = 3, 4
"""The best average sizes of a region. Larger ones say too little, and smaller are hard to cut."""
_LARGEST_SIDE_FOR_DOMINOES, _FEWEST_WITH_DOMINOES = 6, 2.5


def totals_to_try(grid: Grid, wanted: int | None, distinct: bool, alone: bool) -> list[int]:
    """`wanted`; or else the totals that give regions of a good size, or the nearest two.

    Raises `InputError` where arithmetic rules the request out.
    `alone` says that the regions alone must tell high digits from low ones.
    """
    side = len(grid.digits)
    if not grid.lines or grid.subgrids or grid.extras or side not in (grid.rows, grid.columns):
        raise InputError(
            "new equal-sum regions need a plain grid whose rows or columns hold every digit; "
            "keep the layout"
        )
    whole = len(grid.cells) // side * sum(grid.digits)
    divisors = [total for total in range(1, whole + 1) if whole % total == 0]
    possible = [total for total in divisors if not _obstacle(grid, whole, total, distinct, alone)]
    if wanted is None and possible:
        sizes = {total: total * len(grid.cells) / whole for total in possible}
        fewest = _FEWEST_CELLS if side > _LARGEST_SIDE_FOR_DOMINOES else _FEWEST_WITH_DOMINOES
        good = [total for total, size in sizes.items() if fewest <= size <= _MOST_CELLS]
        return good or sorted(sizes, key=lambda total: abs(log2(sizes[total] / _MOST_CELLS)))[:2]
    if wanted is None:
        raise InputError(f"no total can work on a {grid}, whose digits add up to {whole}")
    if obstacle := _obstacle(grid, whole, wanted, distinct, alone):
        advice = f"; arithmetic allows {listed(possible[:8], 'or')}" if possible else ""
        raise InputError(f"a total of {wanted} cannot work: {obstacle}{advice}")
    return [wanted]


def _obstacle(grid: Grid, whole: int, total: int, distinct: bool, alone: bool) -> str | None:
    digits, cells = grid.digits, len(grid.cells)
    if total < max(digits[-1], 1):
        return f"a region that holds a {digits[-1]} has more than that"
    if whole % total:
        return f"the grid's digits add up to {whole}, which is no multiple of it"
    if (regions := whole // total) == 1:
        return "the whole grid would be one region"
    stock = sorted(digits * (1 if distinct else cells // len(digits)))
    sizes = [n for n in range(1, len(stock) + 1) if sum(stock[:n]) <= total <= sum(stock[-n:])]
    if not sizes:
        return f"no {'different ' if distinct else ''}digits add up to it"
    if not regions * sizes[0] <= cells <= regions * sizes[-1]:
        return f"{regions} regions of {sizes[0]} to {sizes[-1]} cells cannot cover {cells} cells"
    if cells <= 2 * regions and len(digits) > _LARGEST_SIDE_FOR_DOMINOES:
        return "regions would average two cells at most, which hardly any grid of this size allows"
    ends = digits[0] + digits[-1]
    mirrored = alone and all(ends - digit in digits for digit in digits)
    if mirrored and cells in (regions * sizes[0], regions * sizes[-1]):
        return (
            f"every region would have {cells // regions} cells, so changing each digit d "
            f"to {ends} − d would always give a second solution"
        )
    return None
