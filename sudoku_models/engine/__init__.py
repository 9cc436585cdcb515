"""Constraint propagation and depth-first search over the four primitives.

It is plain Python, which an install compiles where there is a C compiler. It reads best like this:

- `search.py` and `brancher.py`: guess, propagate, backtrack, and what to guess.
- `store.py`: the domains, the trail and the propagation loop. `words.py` has the bit tricks.
- `filter.py`, then `table.py`, `automaton.py` and `linear.py`: what each primitive rules out.
- `houses.py`: what Sudoku's own rule rules out.
- `wiring.py`: how a network becomes propagators.
"""

from .build import COMPILED
from .problem import NO_ASSUMPTIONS, Assignment, Assumptions, Problem, Search, fits
from .value_filter import ValueFilter

__all__ = [
    "COMPILED",
    "NO_ASSUMPTIONS",
    "Assignment",
    "Assumptions",
    "Problem",
    "Search",
    "ValueFilter",
    "fits",
]
