"""The old home of `Puzzle.with_warnings`, until the readers of other programs call that."""

from ..core.puzzle import Puzzle

with_warnings = Puzzle.with_warnings
