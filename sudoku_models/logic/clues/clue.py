"""One clue, taken as a whole together with which of its cells see each other."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, islice
from typing import TypeVar

from ...core.cells import Cell
from ...core.deadline import Deadline
from ...core.network import Network
from ...core.primitives import AllDifferent, Automaton, Is, Linear, Primitive, Variable
from ...core.wording import Wording
from ...diagram.joint import joint_diagram
from ...engine.bits import bits_of, members, union
from ...engine.board import House
from ...engine.propagation import Group, propagate
from ...engine.propagators import stated
from ...engine.store import Store
from ...implied.distinct import distinct_parts
from .facts import Facts, variables_of
from .ways import Ways

_Case = TypeVar("_Case")
_Answer = TypeVar("_Answer")

MOST_HOUSEFULS = 2
"""A rule on more cells than so many houses have is taken a piece at a time, and without houses."""
_MOST_REMEMBERED = 2_000
_MOST_VARIABLES, _MOST_PRIMITIVES = 24, 200
_MOST_GISTS, _MOST_PATHS = 5, 1_500
_MOST_PROPAGATED = 2_000
"""Primitives times tries, in the search for a step's grounds where a clue has no diagram."""


class Clue:
    """It knows no position: each question brings `left`, the set of the facts still open."""

    most_arcs = 30_000
    """A diagram that needs more is tried with fewer differences, and then left to the engine."""
    pronoun = "it"
    failure = "that is impossible"

    def __init__(self, facts: Facts, primitives: Sequence[Primitive], wording: Wording) -> None:
        self.facts, self.primitives, self.wording = facts, primitives, wording
        self.variables = _reading_order(facts.board.network, primitives)
        self.mask = facts.mask_of(self.variables)
        self.spoken = self.mask & ~facts.derived
        """The facts that are worth ruling out."""
        index = facts.board.grid.index
        self.cell_set = bits_of(index[each] for each in self.variables if isinstance(each, Cell))
        self.assumed = 0
        """The facts that it takes to be false. It holds only in positions where they are."""
        self.houses: Sequence[House] = ()
        """The houses that it comes from, if no rule states it."""
        self._supported: dict[int, int | None] = {}
        self._grounds: dict[tuple[int, int, int], int] = {}
        self._gists: dict[int, list[str]] = {}
        self._latest: tuple[int, Ways | None] = 0, None

    @property
    def technique(self) -> str:
        own = [each for each in self.primitives if not self.facts.is_definition(each)]
        rest = [each for each in own if not isinstance(each, AllDifferent)]
        return "sum-combinations" if rest and all(map(_adds, rest)) else "allowed-digits"

    @property
    def name(self) -> str:
        return self.wording.name

    @property
    def opening(self) -> str:
        """How a sentence about it starts."""
        return str(self.wording)

    @property
    def brief(self) -> str:
        """A shorter opening, if it has one that still lets the argument be followed."""
        return self.opening

    @property
    def unsaid(self) -> int:
        """The facts of `assumed` that its opening does not own up to."""
        return 0

    @property
    def sum(self) -> Linear | None:
        """Its sum of digits, if that is all that it says and has no private unknown."""
        match [each for each in self.primitives if not isinstance(each, AllDifferent)]:
            case [Linear(when=()) as linear] if _adds(linear):
                return linear if set(linear.scope) <= self.facts.masks.keys() else None
        return None

    @property
    def stated(self) -> Sequence["Clue"]:
        """The puzzle's own clues that it rests on."""
        return [self]

    @cached_property
    def uses(self) -> list[str]:
        rules = (each.rule for clue in self.stated for each in clue.primitives)
        return list(dict.fromkeys([*(house.source for house in self.houses), *rules]))

    @property
    def all_uses(self) -> list[str]:
        """With the houses and rules that keep its cells apart."""
        return [*self.uses, *(each.source for each in self.apart)]

    @cached_property
    def apart(self) -> list[House]:
        """Houses and groups that keep its cells different where its own primitives do not."""
        board, index = self.facts.board, self.facts.board.grid.index
        if self.cell_set.bit_count() > MOST_HOUSEFULS * board.size:
            return []  # or it would solve the grid by itself, in one step that says nothing
        covered: set[tuple[int, int]] = set()
        for each in self.primitives:
            if isinstance(each, AllDifferent) and not each.when:
                own = [index[cell] for cell in each.variables if isinstance(cell, Cell)]
                covered.update(combinations(sorted(own), 2))
        near = dict.fromkeys(g for cell in members(self.cell_set) for g in board.groups_of[cell])
        found = []
        for group in sorted(near, key=self._crowding, reverse=True):
            if pairs := set(combinations(members(group.cell_set & self.cell_set), 2)) - covered:
                covered |= pairs
                found.append(group)
        return found

    def _crowding(self, group: House) -> tuple[int, int]:
        return (group.cell_set & self.cell_set).bit_count(), len(group.cells)

    @cached_property
    def ways(self) -> Ways | None:
        differences = list(self.differences())
        if differences and len(self.variables) > _MOST_VARIABLES:
            return None
        runs = [run for group in differences for run in self._runs(group)]
        if ways := self.ways_with(differences):
            return ways
        return self.ways_with(runs) if runs != differences else None

    @cached_property
    def ways_alone(self) -> Ways | None:
        """The ways that its own primitives allow, whichever cells see each other."""
        return self.ways_with([]) if self.apart else self.ways

    def ways_within(self, left: int) -> Ways | None:
        """Those that are left, of `ways` or failing that of `ways_alone`."""
        left &= self.mask
        earlier, ways = self._latest
        if ways is None or left & ~earlier:
            earlier, ways = -1, self.ways or self.ways_alone
        if ways and left != earlier:
            ways = ways.within(left)
        self._latest = left, ways
        return ways

    def supported(self, left: int, deadline: Deadline) -> int | None:
        """Its facts that it does not rule out, or None if it cannot hold."""
        left &= self.mask
        return _recalled(self._supported, left, lambda: self._supported_afresh(left, deadline))

    def _supported_afresh(self, left: int, deadline: Deadline) -> int | None:
        deadline.check()
        ways = self.ways or self.ways_alone
        found = ways.supported(left) if ways else left
        return found if found is None or self.ways else self._propagated(found, deadline)

    def grounds(self, left: int, false: int, settled: int, deadline: Deadline) -> int:
        """`Ways.grounds`. Where that has no answer, it drops what variables it can, whole."""
        gone = self.mask & ~left
        case = gone, false, (settled & gone) | self.assumed
        return _recalled(self._grounds, case, lambda: self._grounds_afresh(*case, deadline))

    def _grounds_afresh(self, gone: int, false: int, settled: int, deadline: Deadline) -> int:
        ways = self.ways or self.ways_alone
        if ways and (found := ways.grounds(~gone, false, settled)) is not None:
            return found
        needed = gone & ~settled
        runs = deque([list(map(self.facts.masks.__getitem__, self.facts.variables(needed)))])
        for _ in range(_MOST_PROPAGATED // len(self.primitives)):
            if not runs:
                break
            fewer = needed & ~union(run := runs.popleft())
            if rules_out(self.supported(~(fewer | settled), deadline), false):
                needed = fewer
            elif half := len(run) // 2:
                runs += [run[:half], run[half:]]
        return needed

    def gists(self, left: int) -> list[str]:
        """The ways to fill it, as its rule puts them. It gives none if there are too many."""
        left &= self.mask
        return _recalled(self._gists, left, lambda: self._gists_afresh(left))

    def _gists_afresh(self, left: int) -> list[str]:
        gist, facts = self.wording.gist, self.facts
        variables = [facts.at.get(cell, cell) for cell in self.wording.cells]
        is_whole = len(variables) > 1 and set(variables) <= set(self.variables)
        if gist is None or not is_whole or self.ways is None:
            return []
        found: set[str] = set()
        paths = self.ways.within(left).paths()
        for path in islice(paths, _MOST_PATHS):
            values = dict(map(facts.meaning.__getitem__, path))
            found.add(gist([values[each] for each in variables]))
            if len(found) > _MOST_GISTS:
                return []
        return [] if next(paths, None) else sorted(found)

    def differences(self) -> Iterator[AllDifferent]:
        """`apart`, on its own cells."""
        cells = self.facts.board.grid.cells
        for group in self.apart:
            shared = {cells[cell] for cell in members(group.cell_set & self.cell_set)}
            yield AllDifferent(tuple([each for each in self.variables if each in shared]))

    def _runs(self, group: AllDifferent) -> Iterator[AllDifferent]:
        """The parts of a group that are read one after another, and so cost a diagram little."""
        for is_inside, run in groupby(self.variables, group.variables.__contains__):
            if is_inside and len(cells := tuple(run)) > 1:
                yield AllDifferent(cells)

    def ways_with(self, differences: Iterable[AllDifferent]) -> Ways | None:
        if len(self.primitives) > _MOST_PRIMITIVES:
            return None
        facts, every = self.facts, self.facts.board.network.domains
        domains = {
            each: facts.values(~self.assumed, each) if each in facts.numbers else every[each]
            for each in self.variables
        }
        diagram = joint_diagram([*self.primitives, *differences], domains, self.most_arcs)
        numbers = list(map(facts.numbers.get, self.variables))
        return None if diagram is None else Ways.of(diagram, numbers)

    @cached_property
    def _alone(self) -> tuple[Network, Group]:
        whole = self.facts.board.network
        network = Network(whole.grid, [*self.primitives, *self.differences()], layers=whole.layers)
        return network, Group(stated(network))

    def _propagated(self, left: int, deadline: Deadline) -> int | None:
        """What the engine leaves, in a grid that has this clue and nothing else."""
        network, group = self._alone
        store, facts = Store(network, deadline), self.facts
        public = [each for each in self.variables if each in facts.numbers]
        for variable in public:
            store.hold(variable, facts.values(left, variable))
        if store.failed or not propagate(store, group):
            return None
        return sum(map(facts.bits, public, store.values(public)))


def rules_out(supported: int | None, false: int) -> bool:
    """Whether what a clue supports has none of some facts, or, given no facts, is nothing."""
    return supported is None or (false != 0 and not supported & false)


def _recalled(memory: dict[_Case, _Answer], case: _Case, work: Callable[[], _Answer]) -> _Answer:
    if case not in memory:
        if len(memory) > _MOST_REMEMBERED:
            memory.clear()
        memory[case] = work()
    return memory[case]


def _adds(primitive: Primitive) -> bool:
    """Whether it is a sum of digits, rather than a count."""
    return isinstance(primitive, Linear) and not any(isinstance(t, Is) for _, t in primitive.terms)


def _reading_order(network: Network, primitives: Sequence[Primitive]) -> list[Variable]:
    """An order that keeps a diagram narrow: a machine's own, or a sum's peers side by side."""
    order = [each for p in primitives if isinstance(p, Automaton) for each in variables_of(p)]
    for each in primitives:
        if isinstance(each, Linear) and not each.when:
            order += [cell for part in distinct_parts(network, each) for cell in part.cells]
        order += variables_of(each)
    return list(dict.fromkeys(order))
