"""The one place that asks whether a puzzle has a solution, and whether it has another."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from ..backends import Model, Task, model_class
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.filling import Filling
from ..core.network import Domains, Network
from ..core.primitives import Is, Linear, Primitive, Variable
from ..core.puzzle import Clue, Puzzle
from ..implied.symmetry import Symmetry, digit_symmetry
from ..implied.unions import implied_sums
from ..logic.state import State
from .findings import Findings
from .options import Settings

Within = Mapping[Variable, Collection[int]]
"""Some variables, each with the values that it is held to."""

_ANY: Within = MappingProxyType({})
_ONE_THREAD = Settings(workers=1, fastest=True)


class Undecided(Exception):
    """The search used up its budget, which proves nothing."""

    def __init__(self, found: list[Filling]) -> None:
        self.found = found
        """The solutions that it had come upon."""


class Oracle:
    """Answers questions about a puzzle's hard rules and clues. Every grid has passed its checks.

    A question raises `OutOfTime` rather than miss a solution. `network` stands in for the
    puzzle's own, and must allow nothing that the puzzle's rules forbid.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline = NEVER,
        settings: Settings = _ONE_THREAD,
        *,
        network: Network | None = None,
    ) -> None:
        self.puzzle, self.deadline, self._settings = puzzle, deadline, settings
        self._stand_in = network

    @property
    def network(self) -> Network:
        return self._stand_in or self.puzzle.network(self.deadline)

    def requiring(self, *extra: Primitive) -> "Oracle":
        """An oracle for the solutions that also obey some primitives."""
        network = Network(self.network.grid, (*self.network.constraints, *extra))
        return Oracle(self.puzzle, self.deadline, self._settings, network=network)

    def solutions(
        self,
        limit: int,
        within: Within = _ANY,
        *,
        prefer: Within = _ANY,
        seed: int | None = None,
        budget: float | None = None,
    ) -> list[Filling]:
        """Every solution, or `limit` of them.

        The values in `prefer` are tried first, and a `seed` shuffles the order. With a `budget`,
        in units of about a millisecond of the kernel's work, it raises `Undecided` rather than
        go on to CP-SAT.
        """
        findings = Findings(self.puzzle, self.deadline, limit, keep=limit)
        self.explore(findings, within, seed=seed)
        if not findings.settled:
            raise OutOfTime
        return findings.grids

    def solution(
        self,
        within: Within = _ANY,
        *,
        prefer: Within = _ANY,
        seed: int | None = None,
        budget: float | None = None,
    ) -> Filling | None:
        """One solution, or None where there is none."""
        grids = self.solutions(1, within, prefer=prefer, seed=seed, budget=budget)
        return grids[0] if grids else None

    def rival(
        self, solution: Filling, within: Within = _ANY, *, budget: float | None = None
    ) -> Filling | None:
        """Another solution than `solution`, and one close to it, or None where there is none."""
        near: Within = {cell: (digit,) for cell, digit in solution.items()}
        grids = self.solutions(2, within, prefer=near, budget=budget)
        return next((grid for grid in grids if grid != solution), None)

    def narrowed(self, within: Within = _ANY) -> Domains | None:
        """The values that propagation leaves each variable, or None if it meets a contradiction."""
        state = State(self.puzzle, self.deadline, network=self.network)
        left = {
            variable: [value for value in values if value in within.get(variable, values)]
            for variable, values in state.domains().items()
        }
        return None if state.failed or not all(left.values()) else left

    def explore(
        self, findings: Findings, within: Within = _ANY, *, seed: int | None = None
    ) -> None:
        """Search until `findings` is settled or the time is up."""
        settings = self._settings if seed is None else replace(self._settings, seed=seed)
        model, symmetry = self.encode(findings, within)
        self.ask(findings, model, symmetry, settings)

    def encode(self, findings: Findings, within: Within = _ANY) -> tuple[Model, Symmetry]:
        """The back end's model, and the symmetry that it breaks."""
        network, settings = self.network, self._settings
        encoder = model_class(settings.backend, settings.encoding)
        with findings.timed("build_seconds"):
            domains, impossible = _clued(network, self.puzzle, within)
            helpers, symmetry = helping_constraints(network, domains, settings)
            task = Task(network, domains, (*impossible, *helpers), deadline=self.deadline)
            findings.model = encoder(task)
        return findings.model, symmetry

    def ask(self, findings: Findings, model: Model, symmetry: Symmetry, settings: Settings) -> None:
        """Give a model its turn."""
        tally = findings.begin(settings.backend, symmetry)
        with findings.timed("solve_seconds"):
            findings.end(model.search(tally.add, tally.limit, settings.run(self.deadline)))


def helping_constraints(
    network: Network, domains: Domains, settings: Settings
) -> tuple[list[Primitive], Symmetry]:
    """The implied sums and the symmetry breaking that the settings ask for."""
    helpers: list[Primitive] = []
    if settings.enabled(settings.implied):
        helpers += [implied.linear for implied in network.derived(implied_sums)]
    wanted = settings.enabled(settings.symmetry)
    symmetry = digit_symmetry(network, domains) if wanted else Symmetry()
    return [*helpers, *symmetry.constraints], symmetry


def clue_constraint(clue: Clue) -> Linear:
    return Linear.equal([Is(clue.cell, digit) for digit in clue.digits], 1, label=str(clue))


def _clued(network: Network, puzzle: Puzzle, within: Within) -> tuple[Domains, list[Primitive]]:
    """The domains that the clues leave. A clue that would empty one becomes a constraint."""
    domains: dict[Variable, Sequence[int]] = dict(network.domains)
    impossible: list[Primitive] = []
    for clue in puzzle.clues():
        if left := [digit for digit in clue.digits if digit in domains[clue.cell]]:
            domains[clue.cell] = left
        else:
            impossible.append(clue_constraint(clue))
    for variable, allowed in within.items():
        if left := [value for value in domains[variable] if value in allowed]:
            domains[variable] = left
        else:
            impossible.append(Linear((), low=1, label=f"no value for {variable}"))
    return domains, impossible
