"""Having CP-SAT confirm steps."""

from collections.abc import Iterable, Sequence

from ..backends import Task, model_class
from ..backends.interface import Run
from ..core.bits import members
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.network import Network
from ..core.primitives import Is, Linear, Primitive, Variable
from ..logic.literals import Literals
from ..logic.step import CONTRADICTION, Step


def verify(steps: Iterable[Step], deadline: Deadline = NEVER) -> None:
    """Confirm the steps of one solve in order. The first that fails raises `SolverError`."""
    gone = 0
    for number, step in enumerate(steps, 1):
        if not holds(step, gone, deadline):
            raise SolverError(f"CP-SAT found a solution that step {number} rules out: {step}")
        gone |= step.removes


def holds(step: Step, gone: int = 0, deadline: Deadline = NEVER) -> bool:
    """Whether every solution of the position before a step agrees with it.

    The model has the primitives of the rules and houses that it `uses`, and nothing that logic
    derives from them. `gone` has the values of unknowns that earlier steps ruled out.
    """
    assert step.position
    puzzle = step.position.puzzle
    whole = puzzle.network(deadline)
    domains: dict[Variable, Sequence[int]] = dict(whole.domains)
    domains.update(step.position.candidates.items())
    domains.update(whole.known.items())
    literals = whole.derived(Literals)
    for unknown in literals.unknowns_in(gone):
        domains[unknown] = [v for v in literals.values(~gone, unknown) if v in domains[unknown]]
    if step.technique == CONTRADICTION:
        # Clues that clash never reach the position.
        for clue in puzzle.clues():
            domains[clue.cell] = [digit for digit in domains[clue.cell] if digit in clue.digits]
    if not all(domains.values()):
        return True
    denial = () if step.technique == CONTRADICTION else (_denial(step, literals),)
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


def _denial(step: Step, literals: Literals) -> Linear:
    """Some part of what the step says is false."""
    board = literals.board
    place = board.bits(step.placements)
    false = step.removes | board.bits(step.eliminations) | (board.cells_with(place) ^ place)
    terms = [(1, Is(*literals.meaning[each])) for each in members(false)]
    return Linear(tuple(terms), low=1, label="the step is false")
