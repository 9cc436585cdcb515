"""Laying new clues: strong ones that shut out other solutions, and none on top of another.

Until the clues leave one solution, any of their solutions may become the puzzle's. So when one
has no good clue in the room that is left, a few others are tried.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import log
from random import Random

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.layers import names_layer
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..solving.oracle import Oracle, Undecided
from . import places
from .clue_kinds import KINDS, sides_for
from .givens import rivals
from .grids import held_to, new_seed
from .places import Cells

_OTHER_SOLUTIONS = 5
_CLUES_COMPARED = 60
_PLACES_SURVEYED = 500
_SURVEY_BUDGET = 0.3


@dataclass(frozen=True)
class _Clue:
    kind: str
    cells: Cells
    rule: Rule
    room: frozenset[Hashable]


@dataclass
class _Survey:
    """How often each form of one kind of clue is true, on places of each size."""

    by_form: bool
    """If not, all the clues on so many cells count as one form."""
    tried: Counter[int] = field(default_factory=Counter)
    true: Counter[tuple[int, Hashable]] = field(default_factory=Counter)

    def form(self, rule: Rule) -> Hashable:
        """What a clue says, apart from where it says it."""
        said = (value for key, value in rule if key not in ("cells", "bulb"))
        return tuple(said) if self.by_form else None

    def add(self, cells: Cells, rules: Iterable[Rule]) -> None:
        self.tried[len(cells)] += 1
        self.true.update((len(cells), form) for form in set(map(self.form, rules)))

    def strength(self, size: int, form: Hashable) -> float:
        """How much a clue says for its room. The more rarely it is true, the more it says."""
        return log((self.tried[size] + 1) / (self.true[size, form] + 1)) / (size + 1)

    def best(self, size: int) -> float:
        """The strength of the rarest form on so many cells. One never seen is rarer still."""
        forms = [form for each, form in self.true if each == size] or [None]
        return max(self.strength(size, form) for form in forms)


class Laying:
    """The clues laid on `base` so far, and a `solution` of them.

    `telling` favours numbers that are rarely true, such as a cage's lowest total. Fewer clues and
    givens are then needed, but the puzzle is seldom very hard.
    """

    def __init__(
        self,
        base: Puzzle,
        solution: Filling,
        kinds: Sequence[str],
        random: Random,
        deadline: Deadline,
        *,
        telling: bool,
    ) -> None:
        self.solution, self._telling = solution, telling
        self._base, self._kinds, self._random, self._deadline = base, kinds, random, deadline
        self._places: dict[str, list[Cells]] = {}
        self._surveys: dict[str, _Survey] = {}
        for kind in kinds:
            self._survey(kind)
        self._laid: list[_Clue] = []
        self._kept_room = frozenset[Hashable]().union(
            *(places.footprint(rule, base.grid) for rule in base.rules if not names_layer(rule))
        )

    @property
    def puzzle(self) -> Puzzle:
        return self._with(self._laid)

    @property
    def missing_kinds(self) -> set[str]:
        return set(self._kinds) - {clue.kind for clue in self._laid}

    def tighten(self, budget: float) -> bool:
        """Lay clues until a search within `budget` shows one solution. False if room runs out."""
        kinds = list(self._kinds)
        while kinds:
            oracle, known = Oracle(self.puzzle, self._deadline), [self.solution]
            with suppress(Undecided):
                known += rivals(oracle, self.solution, self._random, {}, budget)
                if len(known) == 1 and not self.missing_kinds:
                    return True
            kind = kinds.pop(0)
            if self._lay_best(kind, self._some_solutions(oracle, budget), known):
                kinds.append(kind)
        return False

    def scatter(self, most: int) -> None:
        """Lay up to `most` clues of each kind, whatever they say."""
        for kind in list(self._kinds) * most:
            self._random.shuffle(self._places[kind])
            self._laid += islice(self._options(kind, self.solution), 1)

    def ease(self, stuck: Collection[Cell]) -> bool:
        """Lay one more clue where logic is stuck, if there is room."""
        laid = Counter(clue.kind for clue in self._laid)
        for kind in sorted(self._kinds, key=laid.__getitem__):
            options = self._options(kind, self.solution)
            useful = (clue for clue in options if any(cell in stuck for cell in clue.cells))
            if some := list(islice(useful, _CLUES_COMPARED)):
                self._laid.append(max(some, key=lambda clue: sum(c in stuck for c in clue.cells)))
                return True
        return False

    def thin(self, givens: Collection[Cell], budget: float, deadline: Deadline) -> None:
        """Take away the clues that can be spared, the last laid first, but for one of each kind."""
        within = held_to(self.solution, givens)
        for clue in self._laid[::-1]:
            rest = [other for other in self._laid if other is not clue]
            if any(other.kind == clue.kind for other in rest):
                with suppress(Undecided, OutOfTime):
                    oracle = Oracle(self._with(rest), deadline)
                    if not oracle.rival(self.solution, within, budget=budget):
                        self._laid = rest

    def _some_solutions(self, oracle: Oracle, budget: float) -> Iterator[Filling]:
        yield self.solution
        for _ in range(_OTHER_SOLUTIONS):
            with suppress(Undecided):
                yield oracle.solution(seed=new_seed(self._random), budget=budget) or self.solution

    def _lay_best(self, kind: str, solutions: Iterator[Filling], known: list[Filling]) -> bool:
        """Lay the strongest clue that shuts out some of the `known` solutions, or else any."""
        choices, survey = [], self._surveys[kind]
        ideal = True, max(map(survey.best, survey.tried), default=0)
        for solution in solutions:
            for clue in islice(self._options(kind, solution), _CLUES_COMPARED):
                shut_out = sum(not clue.rule.holds(grid) for grid in known)
                strength = survey.strength(len(clue.cells), survey.form(clue.rule))
                choices.append(((shut_out > 0, strength, shut_out), clue, solution))
            if any(merit[:2] >= ideal for merit, _, _ in choices):
                break
        if choices:
            _, clue, self.solution = max(choices, key=lambda choice: choice[0])
            self._laid.append(clue)
        return bool(choices)

    def _options(self, kind: str, solution: Filling) -> Iterator[_Clue]:
        """The clues of a kind that are true of a solution, and that there is room for."""
        self._deadline.check()
        taken = self._kept_room.union(*(clue.room for clue in self._laid))
        # Most places for a line are turned down by this quick test.
        on_lines = {cell for clue in self._laid if _is_line(clue.kind) for cell in clue.cells}
        for cells in self._places[kind]:
            if not _is_line(kind) or on_lines.isdisjoint(cells):
                rules = list(KINDS[kind].true_on(cells, solution))
                self._random.shuffle(rules)
                for rule in rules:
                    if taken.isdisjoint(room := places.footprint(rule, solution.grid)):
                        yield _Clue(kind, cells, rule, room)

    def _survey(self, kind: str) -> None:
        """Find a kind's places, and sort them by how much a clue of their size can say."""
        found = list(dict.fromkeys(KINDS[kind].places(self._base.grid, self._random)))
        if sides := sides_for(self._kinds).get(kind):
            found = [view for view in found if places.side_of(view) in sides]
        self._random.shuffle(found)
        self._surveys[kind] = survey = _Survey(self._telling)
        for solution in self._some_solutions(Oracle(self._base, self._deadline), _SURVEY_BUDGET):
            for cells in found:
                self._deadline.check()
                survey.add(cells, KINDS[kind].true_on(cells, solution))
            if survey.tried.total() >= _PLACES_SURVEYED:
                break
        best = {size: survey.best(size) for size in survey.tried}
        self._places[kind] = sorted(found, key=lambda cells: -best[len(cells)])

    def _with(self, clues: list[_Clue]) -> Puzzle:
        ordered = sorted(clues, key=lambda clue: (self._kinds.index(clue.kind), clue.cells))
        return self._base.replace(rules=(*self._base.rules, *(clue.rule for clue in ordered)))


def _is_line(kind: str) -> bool:
    return KINDS[kind].places is places.lines
