"""From a user's options to the turns that solvers take. Nothing else knows of routes."""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from ..core.network import Network
from ..core.primitives import Linear
from ..engine import Problem, fits
from .options import Settings


class Solver(Enum):
    LOGIC = auto()
    """The human strategies, to a fixed point."""
    ENGINE = auto()
    """Our own propagation and search."""
    MODEL = auto()
    """The back end that the settings name."""


class Turn(NamedTuple):
    """One solver's go at a question, on the values that the turns before it have left."""

    solver: Solver
    budget: float = inf
    """The engine's effort, in units of about a millisecond when compiled. Counted, not timed."""
    reward: float = 0
    """What each solution adds to the budget, so that a count that is getting on goes on."""
    helped: bool = True
    """Whether it gets the implied sums and the symmetry breaking that the settings ask for."""


def turns(settings: Settings, network: Network, task: str = "solve") -> list[Turn]:
    """The turns for a `task`: `solve`, `count`, `optimise`, or `refute`.

    A question that is likely to have no solution, and that the engine does not settle soon, is
    hard for it. So `refute` hands over early.
    """
    if settings.fastest and task != "optimise" and fits(network):
        short, long = 0.4, 100.0
        if not settings.repeatable:
            if not network.derived(Problem).is_compiled:
                short = long = 0.1  # about 20 ms
            elif network.derived(_suits_engine):
                long = 3000
        if task == "refute":
            return [Turn(Solver.ENGINE, min(5, long), helped=False), Turn(Solver.MODEL)]
        # Implied sums take time to find, so a short try comes before them.
        return [
            Turn(Solver.ENGINE, short, helped=False),
            Turn(Solver.ENGINE, long, reward=min(10, long)),
            Turn(Solver.MODEL),
        ]
    # As a model, the engine would list each solution that it need only count.
    last = Turn(Solver.ENGINE if (settings.backend, task) == ("search", "count") else Solver.MODEL)
    return [last] if settings.logic == "none" else [Turn(Solver.LOGIC), last]


def _suits_engine(network: Network) -> bool:
    """Whether it rests on regions to find or on long sums, where CP-SAT learns little."""
    sums = [each.terms for each in network.constraints if type(each) is Linear and not each.when]
    cells = network.grid.cell_set
    summed = sum([len(terms) for terms in sums if len(terms) > 3 and terms[0][1] in cells])
    return bool(network.partitions) or 3 * summed > len(cells) > len(network.unknowns)
