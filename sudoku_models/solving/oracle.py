"""The one place that asks whether a puzzle has a solution, and whether it has another."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ..backends import Model, Task, model_class
from ..backends.search import SearchModel
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.filling import Filling
from ..core.network import Domains, Network
from ..core.primitives import Is, Linear, Primitive, Variable
from ..core.puzzle import Clue, Puzzle
from ..engine.tally import ANY, Tally, Within
from ..implied.symmetry import Symmetry, digit_symmetry
from ..implied.unions import implied_sums
from ..kernel import Searcher, searcher
from .findings import Findings
from .options import Settings

ONE_THREAD = Settings(workers=1, fastest=True)

# Budgets are in units of effort: about a millisecond of the kernel's work, counted and not timed.
_SHORT_TRY = 2.0
_LONG_TRY = 200.0
_REWARD = 10.0
"""What each solution adds to the long try, so that a count that is getting on is left to it."""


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
        settings: Settings = ONE_THREAD,
        *,
        network: Network | None = None,
        extra: Sequence[Primitive] = (),
    ) -> None:
        self.puzzle, self.deadline, self._settings = puzzle, deadline, settings
        self._stand_in, self._extra = network, tuple(extra)
        self._last_helped: tuple[list[Primitive], Searcher] | None = None

    @property
    def network(self) -> Network:
        return self._stand_in or self.puzzle.network(self.deadline)

    def requiring(self, *extra: Primitive) -> "Oracle":
        """An oracle for the solutions that also obey some primitives."""
        # They may tell the digits apart.
        settings, extra = replace(self._settings, symmetry=False), (*self._extra, *extra)
        return Oracle(self.puzzle, self.deadline, settings, network=self._stand_in, extra=extra)

    def solutions(
        self,
        limit: int,
        within: Within = ANY,
        *,
        prefer: Within = ANY,
        seed: int | None = None,
        budget: float | None = None,
    ) -> list[Filling]:
        """Every solution, or `limit` of them.

        The values in `prefer` are tried first, and a `seed` shuffles the order. With a `budget`,
        in units of about a millisecond of the kernel's work, it raises `Undecided` rather than
        work out implied sums or go on to CP-SAT.
        """
        findings = Findings(self.puzzle, self.deadline, limit, keep=limit)
        if budget is None:
            self.explore(findings, within, prefer=prefer, seed=seed)
        else:
            tally = findings.begin("search")
            _pursue(self._walk(self._searcher, tally, within, prefer, seed), tally, budget)
        if not findings.settled:
            raise OutOfTime if budget is None else Undecided(findings.grids)
        return findings.grids

    def solution(
        self,
        within: Within = ANY,
        *,
        prefer: Within = ANY,
        seed: int | None = None,
        budget: float | None = None,
    ) -> Filling | None:
        """One solution, or None where there is none."""
        grids = self.solutions(1, within, prefer=prefer, seed=seed, budget=budget)
        return grids[0] if grids else None

    def rival(
        self, solution: Filling, within: Within = ANY, *, budget: float | None = None
    ) -> Filling | None:
        """Another solution than `solution`, and one close to it, or None where there is none."""
        near: Within = {cell: (digit,) for cell, digit in solution.items()}
        grids = self.solutions(2, within, prefer=near, budget=budget)
        return next((grid for grid in grids if grid != solution), None)

    def narrowed(self, within: Within = ANY) -> Domains | None:
        """The values that propagation leaves each variable, or None if it meets a contradiction."""
        return self._searcher.narrowed(self._clued(within), self.deadline)

    def explore(
        self,
        findings: Findings,
        within: Within = ANY,
        *,
        prefer: Within = ANY,
        seed: int | None = None,
    ) -> None:
        """Search until `findings` is settled or the time is up."""
        settings = self._settings
        if seed is not None:
            # With the digits put in order, a shuffled grid would always start 123.
            settings = replace(settings, seed=seed % 2**31, symmetry=False)
        if settings.fastest:
            self._try_kernel(findings, within, prefer, seed, settings)
        if not findings.settled:
            self.ask(findings, *self.encode(findings, within, settings), settings)

    def encode(
        self, findings: Findings, within: Within, settings: Settings
    ) -> tuple[Model, Symmetry]:
        """The back end's model, and the symmetry that it breaks."""
        encoder = model_class(settings.backend, settings.encoding)
        with findings.timed("build_seconds"):
            domains, impossible = _domains(self.network, self._clued(within))
            helpers, symmetry = helping_constraints(self.network, domains, settings)
            if settings.fastest:
                # What the kernel's propagation removes, CP-SAT needs no variable for.
                domains = self._helped(helpers).narrowed(domains, self.deadline) or domains
            task = Task(
                self.network, domains, (*impossible, *self._extra, *helpers), deadline=self.deadline
            )
            findings.model = encoder(task)
        return findings.model, symmetry

    def ask(self, findings: Findings, model: Model, symmetry: Symmetry, settings: Settings) -> None:
        """Give a model its turn."""
        tally = findings.begin(settings.backend, symmetry)
        with findings.timed("solve_seconds"):
            run = settings.run(self.deadline)
            if isinstance(model, SearchModel):
                model.explore(tally, run)
            else:
                tally.exhausted = model.search(tally.add, tally.limit, run)

    def _try_kernel(
        self,
        findings: Findings,
        within: Within,
        prefer: Within,
        seed: int | None,
        settings: Settings,
    ) -> None:
        """A short try, then a long one with the helping constraints, which take time to find."""
        with findings.timed("solve_seconds"):
            tally = findings.begin("search")
            walk = self._walk(self._searcher, tally, within, prefer, seed)
            slowness = self._searcher.slowness
            _pursue(walk, tally, _SHORT_TRY / slowness)
            if findings.settled:
                findings.source = "search" if tally.nodes else "logic"
                return
            domains, _ = _domains(self.network, self._clued(within))
            helpers, symmetry = helping_constraints(self.network, domains, settings)
            if helpers:
                tally = findings.begin("search", symmetry)
                walk = self._walk(self._helped(helpers), tally, within, prefer, seed)
            _pursue(walk, tally, _LONG_TRY / slowness, _REWARD / slowness)

    def _walk(
        self, search: Searcher, tally: Tally, within: Within, prefer: Within, seed: int | None
    ) -> Iterator[float]:
        held = self._clued(within)
        return search.walk(tally, held, prefer=prefer, seed=seed, deadline=self.deadline)

    @cached_property
    def _searcher(self) -> Searcher:
        return searcher(self.network, self._extra)

    def _helped(self, helpers: list[Primitive]) -> Searcher:
        """The searcher with some helping constraints. The last is kept, as they seldom change."""
        if not helpers:
            return self._searcher
        if self._last_helped is None or self._last_helped[0] != helpers:
            self._last_helped = helpers, searcher(self.network, (*self._extra, *helpers))
        return self._last_helped[1]

    def _clued(self, within: Within) -> Within:
        """`within`, and the puzzle's clues besides."""
        puzzle = self.puzzle
        held: dict[Variable, Collection[int]] = {c: (digit,) for c, digit in puzzle.givens.items()}
        entered: Within = {cell: (digit,) for cell, digit in puzzle.entries.items()}
        for more in (entered, puzzle.candidates, within):
            for variable, values in more.items():
                held[variable] = (
                    set(values).intersection(held[variable]) if variable in held else values
                )
        return held


def _pursue(walk: Iterator[float], tally: Tally, budget: float, reward: float = 0) -> None:
    """Let a walk go on until it ends, or has spent its budget."""
    for spent in walk:
        if spent >= budget + reward * tally.count:
            return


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


def _domains(network: Network, held: Within) -> tuple[Domains, list[Primitive]]:
    """Every variable's values. No model takes an empty domain, so that becomes a constraint."""
    domains: dict[Variable, Sequence[int]] = dict(network.domains)
    impossible: list[Primitive] = []
    for variable, allowed in held.items():
        if left := [value for value in domains[variable] if value in allowed]:
            domains[variable] = left
        else:
            impossible.append(Linear((), low=1, label=f"no value for {variable}"))
    return domains, impossible
