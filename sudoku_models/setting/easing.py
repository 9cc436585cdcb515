"""Making a puzzle that is too hard easier, by clues or givens where logic is stuck."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from ..core.deadline import Deadline, OutOfTime
from ..solving.oracle import Oracle, Undecided
from .difficulty import Fit
from .givens import Givens
from .laying import Laying
from .recipe import Recipe
from .symmetries import orbits_meeting

_BUDGET = 10


@dataclass
class Easing:
    """Changes `givens`, and the clues of `laying` if there is one."""

    recipe: Recipe
    givens: Givens
    laying: Laying | None
    random: Random
    deadline: Deadline

    def run(self, fit: Fit) -> Fit:
        """Add to a puzzle of this `fit` until it is no longer too hard, or nothing can be added."""
        while fit.stuck and (self._add_clue(fit) or self._add_given(fit)):
            fit = self.recipe.difficulty.fit(self.givens.puzzle, self.deadline)
        needs_few = self.recipe.kind != "givens" and self.recipe.wishes.minimal is None
        return self._trim(fit) if needs_few and not fit.stuck else fit

    def _add_clue(self, fit: Fit) -> bool:
        may_leave_spare_givens = self.recipe.wishes.minimal and self.givens.cells
        if may_leave_spare_givens or not self.laying or not self.laying.ease(fit.stuck):
            return False
        self.givens.oracle = Oracle(self.laying.puzzle, self.givens.oracle.deadline)
        return True

    def _add_given(self, fit: Fit) -> bool:
        empty = set(fit.stuck) - self.givens.cells
        if self.recipe.wishes.minimal or not empty:
            return False
        self.givens.cells.update(orbits_meeting(self.recipe.orbits, empty, self.random)[0])
        return True

    def _trim(self, fit: Fit) -> Fit:
        """Take away the givens whose work others now do."""
        givens = self.givens
        for group in orbits_meeting(self.recipe.orbits, givens.cells, self.random):
            with suppress(Undecided, OutOfTime):
                if givens.can_spare(group, _BUDGET):
                    fewer = replace(givens, cells=givens.cells.difference(group))
                    trial = self.recipe.difficulty.fit(fewer.puzzle, givens.oracle.deadline)
                    if not trial.stuck:
                        givens.cells, fit = fewer.cells, trial
        return fit
