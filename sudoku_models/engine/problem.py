"""The engine as its callers see it: variables and values, budgets and deadlines."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from math import ceil, inf
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING

from ..core.deadline import NEVER, Deadline
from ..core.network import Domains, Network
from ..core.primitives import Primitive, Variable
from ..implied.partitions import with_partition
from . import build

if TYPE_CHECKING:
    from .search import DepthFirst
    from .wiring import Wiring

Assignment = dict[Variable, int]
Assumptions = Mapping[Variable, Collection[int]]
"""Some variables, each with some of its values."""
NO_ASSUMPTIONS: Assumptions = MappingProxyType({})

WORD_SIZE = 64
_WORK_PER_EFFORT = 1_000_000
_ENDLESS = 2**62


def fits(network: Network) -> bool:
    """Whether every domain fits a word. Any other network is interpreted, and best left alone."""
    sizes = [len(network.grid.digits), *[len(each.values) for each in network.unknowns]]
    return max(sizes) <= WORD_SIZE


class Problem:
    """A network, made ready. Threads may share it.

    It swaps some primitives for a global constraint, unless it must propagate them `as_stated`.
    """

    def __init__(self, network: Network, *, as_stated: bool = False) -> None:
        searched = network if as_stated else with_partition(network)
        # The network keeps its problem, so keeping the network would leave both to the collector.
        self._variables = searched.grid, searched.distinguishing, searched.unknowns
        self._primitives, self._unknowns = searched.constraints, network.unknowns
        self._engine, self._wiring = build.make(self._wire, fits(searched))

    def _wire(self, engine: ModuleType) -> "Wiring":
        wiring: Wiring = engine.Wiring(engine.Variables(*self._variables), self._primitives)
        return wiring

    @property
    def is_compiled(self) -> bool:
        """If not, a unit of effort takes about 200 times as long."""
        return self._engine.__name__.endswith("compiled")

    @property
    def _slice(self) -> int:
        """Time limits, Ctrl-C and other threads get their turn between slices of work."""
        return 5_000_000 if self.is_compiled else 25_000

    def extended(self, primitives: Sequence[Primitive]) -> "Problem":
        """This problem and some more primitives, of which only those need to be made ready."""
        if not primitives:
            return self
        twin = copy(self)
        twin._primitives += tuple(primitives)
        try:
            twin._wiring = self._engine.Wiring(self._wiring.variables, primitives, self._wiring)
        except OverflowError:
            twin._engine, twin._wiring = build.make(twin._wire, fits=False)
        return twin

    def narrowed(
        self, assumptions: Assumptions = NO_ASSUMPTIONS, deadline: Deadline = NEVER
    ) -> Domains | None:
        """The values that propagation leaves to every variable, or None if it fails."""
        root = self._root(assumptions, deadline)
        if root.exhausted:
            return None
        left: dict[Variable, Sequence[int]]
        left = dict(zip(self._wiring.variables.numbers, root.values_left(), strict=True))
        return left | {each: each.values for each in self._unknowns if each not in left}

    def refuted(
        self,
        assumptions: Assumptions,
        suppositions: Iterable[tuple[Variable, int]],
        deadline: Deadline = NEVER,
    ) -> list[tuple[Variable, int]]:
        """Those of the suppositions from which propagation alone reaches a contradiction."""
        root, variables, found = self._root(assumptions, deadline), self._wiring.variables, []
        for variable, value in suppositions:
            deadline.check()
            number = variables.numbers[variable]
            domain = self._engine.domain_of((value,), variables.known[number])
            if root.exhausted or root.refutes(number, domain):
                found.append((variable, value))
        return found

    def _tree(
        self,
        assumptions: Assumptions,
        preferred: Assumptions = NO_ASSUMPTIONS,
        seed: int | None = None,
    ) -> "DepthFirst":
        domains = self._wiring.variables.domains
        start: type[DepthFirst] = self._engine.DepthFirst
        return start(self._wiring, domains(assumptions), domains(preferred), seed)

    def _root(self, assumptions: Assumptions, deadline: Deadline) -> "DepthFirst":
        root = self._tree(assumptions)
        while not root.settle(root.store.work + self._slice):
            deadline.check()
        return root


class Search:
    """Finds each solution once for each value of the network's `distinguishing` variables.

    `preferred` values are tried first, and a `seed` shuffles the order of the rest. A `budget` caps
    its whole `effort`, and a larger one resumes it. Past the deadline it raises `OutOfTime`.
    """

    def __init__(
        self,
        problem: Problem,
        assumptions: Assumptions = NO_ASSUMPTIONS,
        preferred: Assumptions = NO_ASSUMPTIONS,
        seed: int | None = None,
        deadline: Deadline = NEVER,
    ) -> None:
        self._tree = problem._tree(assumptions, preferred, seed)
        self._slice, self._deadline = problem._slice, deadline

    @property
    def count(self) -> int:
        return self._tree.count

    @property
    def nodes(self) -> int:
        """It stays 0 where propagation alone settles the matter."""
        return self._tree.nodes

    @property
    def effort(self) -> float:
        """A unit is about a millisecond, compiled. It is counted and not timed, so runs repeat."""
        return self._tree.store.work / _WORK_PER_EFFORT

    @property
    def exhausted(self) -> bool:
        """Whether it has proved that there are no more solutions."""
        return self._tree.exhausted

    def next_solution(self, budget: float = inf) -> Assignment | None:
        """None if the search is exhausted, or has spent its budget."""
        tree = self._tree
        self.count_to(wanted := tree.count + 1, budget)
        if tree.count < wanted:
            return None
        return dict(zip(tree.wiring.variables.numbers, tree.solution, strict=True))

    def count_to(self, limit: int | None = None, budget: float = inf) -> None:
        """Go on without listing solutions, until there are `limit` of them in all."""
        tree, limit = self._tree, _ENDLESS if limit is None else min(limit, _ENDLESS)
        most_work = ceil(min(budget * _WORK_PER_EFFORT, _ENDLESS))
        while not tree.exhausted and tree.count < limit and tree.store.work < most_work:
            self._deadline.check()
            tree.advance(min(tree.store.work + self._slice, most_work), limit)
