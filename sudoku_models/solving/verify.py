"""Having CP-SAT confirm steps."""

from collections.abc import Iterable, Mapping, Sequence

from ..backends import Task, model_class
from ..backends.interface import Run
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.network import Network
from ..core.primitives import Is, Linear, Primitive, Term, Unknown, Variable
from ..logic.state import layer_givens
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

    The model has the primitives of the rules and houses that it `uses`, and nothing that logic
    derives from them.
    """
    assert step.position
    puzzle = step.position.puzzle
    whole = puzzle.network(deadline)
    domains: dict[Variable, Sequence[int]] = dict(whole.domains)
    domains.update(step.position.candidates.items())
    domains.update(whole.derived(layer_givens).items())
    domains.update(ranges.items())
    if step.technique == CONTRADICTION:
        # Clues that clash never reach the position.
        for clue in puzzle.clues():
            domains[clue.cell] = [digit for digit in domains[clue.cell] if digit in clue.digits]
    if not all(domains.values()):
        return True
    denial = () if step.technique == CONTRADICTION else (_denial(step, domains),)
    used = [each for each in whole.constraints if _is_used(each, step)]
    network = Network(whole.grid, [*used, *denial], layers=whole.layers)
    own = {variable: domains[variable] for variable in network.domains}
    model = model_class("cpsat", None)(Task(network, own, deadline=deadline))
    found = []

    def stop(assignment: object) -> bool:
        found.append(assignment)
        return False

    if not model.search(stop, 1, Run(deadline)) and not found:
        raise OutOfTime
    return not found


def _is_used(primitive: Primitive, step: Step) -> bool:
    return not step.uses or primitive.rule in step.uses or primitive.label in step.uses


def _denial(step: Step, domains: Mapping[Variable, Sequence[int]]) -> Linear:
    """Some part of what the step says is false."""
    allowed: list[tuple[Variable, Sequence[int]]] = [*step.narrowed]
    allowed += [(cell, [digit]) for cell, digit in step.placements]
    ruled_out: list[Term] = [Is(cell, digit) for cell, digit in step.eliminations]
    for variable, values in allowed:
        ruled_out += [Is(variable, value) for value in domains[variable] if value not in values]
    return Linear(tuple((1, term) for term in ruled_out), low=1, label="the step is false")
