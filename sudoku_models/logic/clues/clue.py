"""One clue, taken as a whole together with which of its cells see each other."""

import re
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, wraps
from itertools import combinations, groupby, islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from ...core.bits import below, bits_of, member_list, members, union
from ...core.cache import Cache
from ...core.cells import SYMBOLS, Cell
from ...core.network import Network
from ...core.primitives import AllDifferent, Automaton, Is, Linear, Primitive, Variable
from ...core.wording import Wording, as_set, as_sum
from ...diagram.joint import joint_diagram
from ...diagram.supports import Diagram
from ...implied.distinct import distinct_parts
from ..board import House
from ..literals import Literals, variables_of
from ..propagators import CachedFilter, fixed_point, hashable

_P = ParamSpec("_P")
_T = TypeVar("_T")

MOST_HOUSEFULS = 2
"""A rule on more cells than so many houses have is taken a piece at a time, and without houses."""
MOST_WAYS = 5
"""A person lists no more ways than this to fill a clue."""
_MOST_VARIABLES, _MOST_PRIMITIVES = 24, 200
_MOST_PATHS = 1_500
_MOST_PROPAGATED = 2_000
"""Primitives times tries, in the search for a step's premises where a clue has no diagram."""


def remembered(
    question: Callable[Concatenate["WholeClue", int, _P], _T],
) -> Callable[Concatenate["WholeClue", int, _P], _T]:
    """A question about a set of literals, which sees only the clue's own and keeps its answers."""

    @wraps(question)
    def ask(clue: "WholeClue", left: int, /, *rest: _P.args, **keys: _P.kwargs) -> _T:
        left &= clue.mask
        key, known = (question, left, rest, *keys.items()), clue.answers
        found: _T = (
            known[key] if key in known else known.put(key, question(clue, left, *rest, **keys))
        )
        return found

    return ask


class WholeClue:
    """It knows no position: each question brings `left`, the set of the literals still open."""

    most_arcs = 30_000
    """A diagram that needs more is tried with fewer differences, and then left to the engine."""
    pronoun = "it"
    assumed = 0
    """The literals that it takes to be false. It holds only in positions where they are."""
    silently_assumed = 0
    """Those of them that its opening does not mention."""
    houses: Sequence[House] = ()
    """The houses that it comes from, if no rule states it."""

    def __init__(
        self, literals: Literals, primitives: Sequence[Primitive], wording: Wording
    ) -> None:
        self.literals, self.primitives, self.wording = literals, primitives, wording
        self.board = literals.board
        self.variables = _reading_order(self.board.network, primitives)
        self.mask = literals.mask_of(self.variables)
        self.spoken = self.mask & ~literals.derived
        """The literals that are worth ruling out."""
        index = self.board.grid.index
        self.cell_set = bits_of(index[each] for each in self.variables if isinstance(each, Cell))
        self.answers: Cache[Hashable, Any] = Cache(room=4_000)
        self._latest: tuple[int, Diagram | None] = 0, None

    @property
    def technique(self) -> str:
        own = [each for each in self.primitives if not self.literals.is_definition(each)]
        rest = [each for each in own if not isinstance(each, AllDifferent)]
        return "sum-combinations" if rest and all(map(_adds, rest)) else "allowed-digits"

    @property
    def name(self) -> str:
        return self.wording.name

    @property
    def noun(self) -> str:
        """Its kind. If its rule gives none, that is read from a name such as "the whisper on …"."""
        named = re.match(r"the (\D+?) (from|on|at) ", self.name)
        return named[1] if named and self.wording.noun == "clue" else self.wording.noun

    @property
    def is_unordered(self) -> bool:
        """Whether a way to fill it is just some digits, from which the placed ones can be left."""
        return self.wording.gist in (as_sum, as_set)

    def opening(self, claims: frozenset[str]) -> str:
        """How a sentence about it starts. It is empty if its claim is among those already told."""
        return "" if self.claim in claims else str(self.wording)

    @cached_property
    def claim(self) -> str:
        """What it has in common with clues that differ only by the numbers in their names."""
        is_sum = self.technique == "sum-combinations" and self.wording.noun != "clue"
        return "".join(c for c in self.wording.claim if not (is_sum and c.isdigit()))

    @property
    def sum(self) -> Linear | None:
        """Its sum of digits, if that is all that it says and has no private unknown."""
        match [each for each in self.primitives if not isinstance(each, AllDifferent)]:
            case [Linear(when=()) as linear] if _adds(linear):
                return linear if set(linear.scope) <= self.literals.masks.keys() else None
        return None

    @property
    def stated(self) -> Sequence["WholeClue"]:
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
        board, index = self.board, self.board.grid.index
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
    def diagram(self) -> Diagram | None:
        differences = list(self.differences())
        if differences and len(self.variables) > _MOST_VARIABLES:
            return None
        runs = [run for group in differences for run in self._runs(group)]
        if diagram := self.diagram_with(differences):
            return diagram
        return self.diagram_with(runs) if runs != differences else None

    @cached_property
    def diagram_alone(self) -> Diagram | None:
        """What its own primitives allow, whichever cells see each other."""
        return self.diagram_with([]) if self.apart else self.diagram

    @remembered
    def within(self, left: int) -> Diagram | None:
        """What is left of `diagram`, or failing that of `diagram_alone`."""
        self._latest = left, (diagram := self._covering(left)) and diagram.within(left)
        return self._latest[1]

    def _covering(self, left: int) -> Diagram | None:
        """The smallest diagram at hand that has all the ways within `left`."""
        earlier, diagram = self._latest
        return diagram if diagram and not left & ~earlier else self.diagram or self.diagram_alone

    @remembered
    def supported(self, left: int) -> int | None:
        """Its literals that it does not rule out, or None if it cannot hold."""
        found = diagram.supported(left) if (diagram := self._covering(left)) else left
        if found is None or self.diagram:
            return found
        domains = fixed_point(self._propagators, self._domains(found))
        return None if domains is None else found & ~self.literals.lost(domains)

    def premises(self, left: int, false: int, settled: int) -> int:
        """`Diagram.explain`. Where that has no answer, it drops what variables it can, whole."""
        return self._premises(~left, false, (settled & self.mask & ~left) | self.assumed)

    @remembered
    def _premises(self, gone: int, false: int, settled: int) -> int:
        diagram = self.diagram or self.diagram_alone
        if diagram and (found := diagram.explain(~gone, false, settled)) is not None:
            return found
        needed = gone & ~settled
        runs = deque([self.literals.masks_in(needed)])
        for _ in range(_MOST_PROPAGATED // len(self.primitives)):
            if not runs:
                break
            fewer = needed & ~union(run := runs.popleft())
            if rules_out(self.supported(~(fewer | settled)), false):
                needed = fewer
            elif half := len(run) // 2:
                runs += [run[:half], run[half:]]
        return needed

    @remembered
    def ways(
        self, left: int, placed: int, most: int = MOST_WAYS, in_order: bool = False
    ) -> dict[str, int]:
        """The ways to fill it, each with its literals. It gives none if there are over `most`.

        They are put as its rule puts them, such as `1+2+5`, or else digit by digit, `in_order`.
        """
        literals, gist = self.literals, _in_order if in_order else self.wording.gist
        named = self.board.cells(self.mask) if in_order else self.wording.cells
        cells = [literals.at.get(cell, cell) for cell in named]
        if in_order or self.is_unordered:
            cells = [each for each in cells if not literals.masks.get(each, 0) & placed]
        is_listed = gist and self.diagram and cells[1:] and set(cells) <= set(self.variables)
        if not (gist and is_listed and (diagram := self.within(left))):
            return {}
        found: dict[str, int] = {}
        for path in islice(paths := diagram.paths(), _MOST_PATHS):
            values = dict(map(literals.meaning.__getitem__, path))
            way = gist([values[each] for each in cells])
            found[way] = found.get(way, 0) | bits_of(path)
            if len(found) > most:
                return {}
        return {} if next(paths, None) else dict(sorted(found.items()))

    @remembered
    def needed_spots(self, left: int) -> list[int]:
        """The spots of each digit that it must have. It needs a diagram."""
        board, diagram = self.board, self.within(left)
        assert diagram
        lanes = below(board.size)  # each goes without one digit
        open_lanes = dict.fromkeys(member_list(left), lanes)
        for candidate in member_list(left & board.everything):
            open_lanes[candidate] ^= 1 << board.rank_of(candidate)
        needed = lanes & ~diagram.completable(open_lanes, lanes)
        return board.by_digit(left & board.mask_of_ranks(needed))

    @remembered
    def exclusions(self, left: int) -> dict[int, int]:
        """For each of its candidates, the others that are in no way together with it."""
        diagram, lanes = self.within(left), left & self.board.everything
        assert diagram
        open_lanes = dict.fromkeys(member_list(left), lanes)  # each supposes one candidate
        for candidate in member_list(lanes):
            open_lanes[candidate] = (lanes & ~self.board.cell_mask_of(candidate)) | (1 << candidate)
        _, supported = diagram.supported_lanes(open_lanes, lanes)
        return {each: lanes & ~(supported.get(each, 0) | (1 << each)) for each in members(lanes)}

    def differences(self) -> Iterator[AllDifferent]:
        """`apart`, on its own cells."""
        for group in self.apart:
            shared = self.board.cells(group.mask & self.mask)
            yield AllDifferent(tuple([each for each in self.variables if each in shared]))

    def _runs(self, group: AllDifferent) -> Iterator[AllDifferent]:
        """The parts of a group that are read one after another, and so cost a diagram little."""
        for is_inside, run in groupby(self.variables, group.variables.__contains__):
            if is_inside and len(cells := tuple(run)) > 1:
                yield AllDifferent(cells)

    def diagram_with(self, differences: Iterable[AllDifferent]) -> Diagram | None:
        is_wide = self.cell_set.bit_count() > MOST_HOUSEFULS * self.board.size
        is_tangled = is_wide and any(each.when for each in self.primitives)
        if is_tangled or len(self.primitives) > _MOST_PRIMITIVES:
            return None
        domains = self._domains(~self.assumed)
        layers = joint_diagram([*self.primitives, *differences], domains, self.most_arcs)
        numbers = list(map(self.literals.numbers.get, self.variables))
        return None if layers is None else Diagram.of(layers, numbers)

    def _domains(self, left: int) -> dict[Variable, Sequence[int]]:
        literals, every = self.literals, self.board.network.domains
        return {
            each: literals.values(left, each) if each in literals.numbers else hashable(every[each])
            for each in self.variables
        }

    @cached_property
    def _propagators(self) -> list[CachedFilter]:
        """The engine's filters, in a grid that has this clue and nothing else."""
        whole = self.board.network
        alone = Network(whole.grid, [*self.primitives, *self.differences()], layers=whole.layers)
        return [CachedFilter(alone, each) for each in alone.constraints]


def rules_out(supported: int | None, false: int) -> bool:
    """Whether what a clue supports has none of some literals, or, given none, is nothing."""
    return supported is None or (false != 0 and not supported & false)


def _in_order(digits: Sequence[int]) -> str:
    return "".join([SYMBOLS[each] for each in digits])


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
