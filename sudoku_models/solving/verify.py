"""Having CP-SAT confirm steps."""

from collections.abc import Iterable, Mapping, Sequence

from ..backends import Task, model_class
from ..backends.interface import Run
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.primitives import Is, Linear, Term, Unknown, Variable
from ..logic.step import CONTRADICTION, Step


def verify(steps: Iterable[Step], deadline: Deadline = NEVER) -> None:
    """Confirm the steps of one solve in order. The first that fails raises `SolverError`."""
    ranges: dict[Unknown, Sequence[int]] = {}
    for number, step in enumerate(steps, 1):
        if not holds(step, ranges, deadline):
            raise SolverError(f"CP-SAT found a solution that step {number} rules out: {step}")
        ranges.update(step.narrowed)


def holds(
    step: Step, ranges: Mapping[Unknown, Sequence[int]] = {}, deadline: Deadline = NEVER
) -> bool:
    """Whether every solution of the position before a step agrees with it.

    The model has the rules' own primitives and nothing that logic derives from them.
    """
    assert step.position
    puzzle = step.position.puzzle
    network = puzzle.network(deadline)
    domains: dict[Variable, Sequence[int]] = dict(network.domains)
    domains.update(step.position.candidates.items())
    domains.update(ranges.items())
    if step.technique == CONTRADICTION:
        # Clues that clash never reach the position.
        for clue in puzzle.clues():
            domains[clue.cell] = [digit for digit in domains[clue.cell] if digit in clue.digits]
    if not all(domains.values()):
        return True
    denial = () if step.technique == CONTRADICTION else (_denial(step, domains),)
    model = model_class("cpsat", None)(Task(network, domains, denial, deadline=deadline))
    found = []

    def stop(assignment: object) -> bool:
        found.append(assignment)
        return False

    if not model.search(stop, 1, Run(deadline)) and not found:
        raise OutOfTime
    return not found


def _denial(step: Step, domains: Mapping[Variable, Sequence[int]]) -> Linear:
    """Some part of what the step says is false."""
    allowed: list[tuple[Variable, Sequence[int]]] = [*step.narrowed]
    allowed += [(cell, [digit]) for cell, digit in step.placements]
    ruled_out: list[Term] = [Is(cell, digit) for cell, digit in step.eliminations]
    for variable, values in allowed:
        ruled_out += [Is(variable, value) for value in domains[variable] if value not in values]
    return Linear(tuple((1, term) for term in ruled_out), low=1, label="the step is false")
