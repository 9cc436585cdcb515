"""The arithmetic of equal-sum regions that cover a grid: which totals can work, and best."""

from math import log2

from ..core.errors import InputError
from ..core.grid import Grid
from ..core.wording import listed


def totals_to_try(grid: Grid, wanted: int | None, *, distinct: bool, alone: bool) -> list[int]:
    """`wanted`; or else the most promising total, and the next larger one to fall back on.

    Raises `InputError` where arithmetic rules the request out.
    `alone` says that no other rule tells high digits from low ones.
    """
    side = len(grid.digits)
    if not grid.lines or grid.subgrids or side not in (grid.rows, grid.columns):
        raise InputError(
            "new equal-sum regions need rows or columns that hold every digit; keep the layout"
        )
    if grid.extras:
        raise InputError(
            f"new equal-sum regions cannot go with {listed(grid.extras)}; keep the layout"
        )
    whole = len(grid.cells) // side * sum(grid.digits)
    divisors = [total for total in range(1, whole + 1) if whole % total == 0]
    possible = [total for total in divisors if not _obstacle(grid, whole, total, distinct, alone)]
    if wanted is None and possible:
        ideal = _ideal_cells(side) * sum(grid.digits) / side
        best = min(possible, key=lambda total: abs(log2(total / ideal)))
        return [best, *[total for total in possible if total >= 1.25 * best][:1]]
    if wanted is None:
        raise InputError(f"no total can work on a {grid}, whose digits add up to {whole}")
    if obstacle := _obstacle(grid, whole, wanted, distinct, alone):
        advice = f"; arithmetic allows {listed(possible[:8], 'or')}" if possible else ""
        raise InputError(f"a total of {wanted} cannot work: {obstacle}{advice}")
    return [wanted]


def _ideal_cells(side: int) -> float:
    """The best size for a region, as found by trial on sides from 4 to 9.

    Larger regions say too little, the more so as the grids to rule out multiply. Smaller ones are
    hard to cut, and their digits swap in pairs.
    """
    return 3.5 if side <= 9 else 2.7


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
    ends = digits[0] + digits[-1]
    mirrored = alone and all(ends - digit in digits for digit in digits)
    if mirrored and cells in (regions * sizes[0], regions * sizes[-1]):
        return (
            f"every region would have {cells // regions} cells, so changing each digit d "
            f"to {ends} − d would always give a second solution"
        )
    return None
