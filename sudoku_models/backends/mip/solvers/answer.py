"""How a solve ended."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    """With no values, `proved` means that the program is infeasible."""

    values: list[float] | None
    """Each column's value."""
    proved: bool
    nodes: int | None = None
    bound: float | None = None


class MaybeUnbounded(Exception):
    """The solver found no finite optimum, perhaps without asking whether there is any solution."""
