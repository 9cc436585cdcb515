"""The one place that asks for solutions. It checks each against the rules, and counts it once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from ..backends import Model, Task, best_encoding, model_class
from ..backends.interface import Best
from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.network import Domains, Network
from ..core.primitives import Primitive
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed
from ..engine import NO_ASSUMPTIONS, Assignment, Assumptions, Problem, Search
from ..implied.symmetry import Symmetry
from .encoding import clue_assumptions, domains_under, helping_constraints
from .options import ONE_THREAD, Settings
from .route import Solver, Turn, turns

if TYPE_CHECKING:
    from ..logic.state import State

_NO_SYMMETRY = Symmetry()
_EFFORT_BETWEEN_NEWS = 50


def _has_own_rule(rules: Sequence[Rule]) -> bool:
    return any(not it.is_built_in() or _has_own_rule(getattr(it, "rules", ())) for it in rules)


class Undecided(Exception):
    """The search used up its budget, which proves nothing."""

    def __init__(self, found: list[Filling]) -> None:
        self.found = found
        """The solutions that it had come upon."""


class Query:
    """A question about a puzzle's hard rules and clues, and the answer so far.

    Solvers take turns at it. Each starts afresh, so none relies on another's word. It can be asked
    again under other assumptions, and then keeps only the compiled problem.

    `network` stands in for the puzzle's own, and must allow nothing that its rules forbid. `extra`
    primitives bind as well. A `model`, which breaks `symmetry`, takes the only turn.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline = NEVER,
        settings: Settings = ONE_THREAD,
        *,
        network: Network | None = None,
        extra: Sequence[Primitive] = (),
        model: Model | None = None,
        symmetry: Symmetry = _NO_SYMMETRY,
    ) -> None:
        self.puzzle, self.deadline, self.settings = puzzle, deadline, settings
        self._stand_in, self._extra = network, tuple(extra)
        self._given_model, self._given_symmetry = model, symmetry
        self._helped: tuple[tuple[Primitive, ...], Problem] | None = None
        self.on_count: Callable[[int], object] | None = None
        """Is told the count as it grows."""
        self._start(None, inf)

    def _start(self, limit: int | None, room: float) -> None:
        self._limit, self._room = limit, room
        self._grids: dict[object, Filling] = {}
        self._found = 0
        self._left: Assumptions = NO_ASSUMPTIONS
        self._search: Search | None = None
        self._symmetry = _NO_SYMMETRY
        self.exhausted = False
        """Whether a solver has proved that there are no more solutions."""
        self.values: dict[str, int] = {}
        """The reported unknowns of the first solution."""
        self.solved_by = "logic"
        """The last solver to have had a turn."""
        self.state: State | None = None
        """Where logic stopped, if it had a turn."""
        self.model = self._given_model
        self.best = Best(None, proved=False)
        self.stopped_by: str | None = None
        """The user's own parameters, if they and not the deadline cut the solver short."""
        self.nodes = 0
        self.seconds: dict[str, float] = defaultdict(float)

    @property
    def network(self) -> Network:
        return self._stand_in or self.puzzle.network(self.deadline)

    @property
    def grids(self) -> list[Filling]:
        return list(self._grids.values())

    @property
    def count(self) -> int:
        return self._found if self._limit is None else min(self._found, self._limit)

    @property
    def complete(self) -> bool:
        """Whether `count` is proved to be all that there are."""
        return self.exhausted and self.count == self._found

    @property
    def settled(self) -> bool:
        """Whether the question is answered."""
        return self.exhausted or self.count == self._limit

    @property
    def _solver_limit(self) -> int | None:
        """Each solution of a solver that breaks a symmetry stands for several."""
        order = self._symmetry.order
        return None if self._limit is None else (self._limit + order - 1) // order

    def requiring(self, *extra: Primitive) -> "Query":
        """A query for the solutions that also obey some primitives."""
        extra = (*self._extra, *extra)
        return Query(self.puzzle, self.deadline, self.settings, network=self._stand_in, extra=extra)

    def ask(
        self,
        limit: int | None,
        assumptions: Assumptions = NO_ASSUMPTIONS,
        *,
        task: str = "solve",
        prefer: Assumptions = NO_ASSUMPTIONS,
        seed: int | None = None,
        budget: float | None = None,
    ) -> None:
        """Look for up to `limit` solutions. It may raise `OutOfTime`, and keeps what it has then.

        The values in `prefer` are tried first, and a `seed` shuffles the order. With a `budget`,
        only the engine has a turn. See `route.turns` for the tasks.
        """
        # A count checks its first solution, or all of them if a rule is the user's own.
        self._start(limit, 1 if task == "count" else limit or inf)
        self._left = clue_assumptions(self.puzzle, assumptions)
        self._prefer, self._seed = prefer, seed
        if budget is not None:
            route = [Turn(Solver.ENGINE, budget, helped=False)]
        elif self._given_model:
            route = [Turn(Solver.MODEL)]
        else:
            route = turns(self.settings, self.network, task)
        for turn in route:
            if turn.solver is Solver.LOGIC:
                if not (assumptions or self._extra or self._stand_in):  # it knows only the puzzle
                    self._deduce()
            elif turn.solver is Solver.ENGINE:
                self._run_engine(turn)
            else:
                self._run_model(optimising=task == "optimise")
            if self.settled:
                return

    def solutions(
        self,
        limit: int | None,
        assumptions: Assumptions = NO_ASSUMPTIONS,
        *,
        prefer: Assumptions = NO_ASSUMPTIONS,
        seed: int | None = None,
        budget: float | None = None,
    ) -> list[Filling]:
        """All solutions, or `limit` of them. Raises `OutOfTime` or `Undecided` to miss none."""
        self.ask(limit, assumptions, prefer=prefer, seed=seed, budget=budget)
        if not self.settled:
            raise OutOfTime if budget is None else Undecided(self.grids)
        return self.grids

    def solution(
        self,
        assumptions: Assumptions = NO_ASSUMPTIONS,
        *,
        prefer: Assumptions = NO_ASSUMPTIONS,
        seed: int | None = None,
        budget: float | None = None,
    ) -> Filling | None:
        """One solution, or None where there is none."""
        grids = self.solutions(1, assumptions, prefer=prefer, seed=seed, budget=budget)
        return grids[0] if grids else None

    def rival(
        self,
        solution: Filling,
        assumptions: Assumptions = NO_ASSUMPTIONS,
        *,
        budget: float | None = None,
    ) -> Filling | None:
        """Another solution than `solution`, and one close to it, or None where there is none."""
        near: Assumptions = {cell: (digit,) for cell, digit in solution.items()}
        grids = self.solutions(2, assumptions, prefer=near, budget=budget)
        return next((grid for grid in grids if grid != solution), None)

    def narrowed(self, assumptions: Assumptions = NO_ASSUMPTIONS) -> Domains | None:
        """The values that propagation leaves each variable, or None if it meets a contradiction."""
        return self._problem().narrowed(clue_assumptions(self.puzzle, assumptions), self.deadline)

    def _deduce(self) -> None:
        # Imported here, since the default route starts sooner without logic.
        from ..logic.running import run
        from ..logic.state import State

        with self._timed("logic_seconds"):
            run(state := State(self.puzzle, self.deadline), self.settings.logic)
        self.state, self.exhausted = state, state.failed
        if state.failed:
            return
        left = state.domains()
        known = {variable: values[0] for variable, values in left.items() if len(values) == 1}
        if not known.keys() >= set(self.network.outputs):
            self._left = left
        else:
            # With unknowns open the primitives may yet fail, so the rules' own check decides.
            if len(known) == len(left) or not self.puzzle.broken_by(self.network.filling(known)):
                self._accept(known)
            self.exhausted = True

    def _run_engine(self, turn: Turn) -> None:
        with self._timed("solve_seconds"):
            helpers = self._helpers()[1] if turn.helped else ()
            if helpers or self._search is None:
                problem = self._problem(helpers)
                self._search = Search(problem, self._left, self._prefer, self._seed, self.deadline)
            search, order = self._search, self._symmetry.order
            nodes_before, self.solved_by = self.nodes - search.nodes, "search"
            while not self.settled:
                budget = turn.budget + turn.reward * search.count
                if search.effort >= budget:
                    break
                try:
                    if len(self._grids) < self._room or _has_own_rule(self.puzzle.rules):
                        if solution := search.next_solution(budget):
                            self._accept(solution)
                    else:
                        pause = min(budget, search.effort + _EFFORT_BETWEEN_NEWS)
                        search.count_to(self._solver_limit, pause)
                finally:
                    self.nodes = nodes_before + search.nodes
                    self._report(search.count * order, search.exhausted)
            if not (turn.helped or search.nodes):
                self.solved_by = "logic"

    def _run_model(self, *, optimising: bool) -> None:
        settings = self.settings
        if self._seed is not None:
            settings = settings.replace(seed=self._seed % 2**31)
        if self._given_model:
            model, self._symmetry = self._given_model, self._given_symmetry
        else:
            model = self.model = self._encode()
        self.solved_by, run = settings.backend, settings.run(self.deadline)
        order, projection = self._symmetry.order, self.network.distinguishing
        seen: set[tuple[int, ...]] = set()

        def found(solution: Assignment) -> bool:
            self._accept(solution)
            seen.add(tuple([solution[variable] for variable in projection]))
            self._report(len(seen) * order, exhausted=False)
            return not self.settled

        with self._timed("solve_seconds"):
            if optimising:
                self.best = model.optimise(run)
                if self.best.assignment:
                    self._accept(self.best.assignment)
                self.exhausted = self.best.proved
            else:
                exhausted = model.search(found, self._solver_limit, run)
                self._report(len(seen) * order, exhausted)
        if not (self.exhausted if optimising else self.settled):
            self.stopped_by = run.stopped_by

    def _encode(self) -> Model:
        settings, network = self.settings, self.network
        encoding = settings.encoding or best_encoding(settings.backend, network)
        encoder = model_class(settings.backend, encoding)
        with self._timed("build_seconds"):
            domains, helpers = self._helpers()
            if self._search:
                # What the engine's propagation removes needs no variable in the model.
                domains = self._problem(helpers).narrowed(domains, self.deadline) or domains
            _, impossible = domains_under(network, self._left)
            extra = (*impossible, *self._extra, *helpers)
            return encoder(Task(network, domains, extra, deadline=self.deadline))

    def _helpers(self) -> tuple[Domains, tuple[Primitive, ...]]:
        """The values left, and the helping constraints. It notes the symmetry that they break."""
        domains, _ = domains_under(self.network, self._left)
        settings = self.settings
        # Extra primitives may tell the digits apart, and a shuffled grid must not start 123.
        if self._extra or self._seed is not None:
            settings = settings.replace(symmetry=False)
        helpers, self._symmetry = helping_constraints(self.network, domains, settings)
        return domains, tuple(helpers)

    def _problem(self, helpers: tuple[Primitive, ...] = ()) -> Problem:
        """The engine's problem. Helping constraints seldom change, so the last are kept."""
        if not helpers:
            return self._plain
        if self._helped is None or self._helped[0] != helpers:
            self._helped = helpers, self._plain.extended(helpers)
        return self._helped[1]

    @cached_property
    def _plain(self) -> Problem:
        return self.network.derived(Problem).extended(self._extra)

    def _accept(self, solution: Assignment) -> None:
        """Check a solution, and keep it and its symmetric images while there is room."""
        network = self.puzzle.network()
        for image in self._symmetry.images(solution) if self._symmetry.digits else [solution]:
            if len(self._grids) > 1:
                self.deadline.check()
            digits = network.filling(image)
            if broken := self.puzzle.broken_by(digits):
                names = listed(broken[:3])
                raise SolverError(f"{self.solved_by} returned {digits}, which breaks {names}")
            if not self._grids:
                reported = network.reported.items()
                self.values = {name: image[each] for name, each in reported if each in image}
            if len(self._grids) < self._room:
                self._grids.setdefault(tuple(map(image.get, network.distinguishing)), digits)
            self._found = max(self._found, len(self._grids))
            if len(self._grids) == self._room:
                break

    def _report(self, count: int, exhausted: bool) -> None:
        """Take a solver's count for its turn so far."""
        if exhausted and count < self._found:
            raise SolverError(f"{self.solved_by} missed a solution that had been found before")
        self._found, self.exhausted = max(self._found, count), exhausted
        if self.on_count:
            self.on_count(self.count)

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.seconds[stage] += perf_counter() - started
