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

from ..core.cells import Cell
from ..core.deadline import OutOfTime
from ..core.filling import Filling
from ..core.placement import ClueKind
from ..core.rule import Rule
from ..solving.query import Query, Undecided
from .draft import Draft
from .grids import held_to, new_query, new_seed, rivals
from .places import Cells, footprint, places_for, side_of, sides_for

_OTHER_SOLUTIONS = 5
_CLUES_COMPARED = 60
_PLACES_SURVEYED = 500
_SURVEY_BUDGET = 0.3
_CELLS_A_SCATTERED_CLUE = 8


@dataclass(frozen=True)
class _Clue:
    kind: ClueKind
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
    """Lays clues on a draft, whose rules and solution it keeps up to date.

    `telling` favours numbers that are rarely true, such as a cage's lowest total. Fewer clues and
    givens are then needed, but the puzzle is seldom very hard.
    """

    def __init__(self, draft: Draft, kinds: Sequence[ClueKind], *, telling: bool) -> None:
        self._draft, self._kinds, self._random = draft, kinds, draft.random
        self._base = base = draft.query.puzzle
        self._surveys = {kind: _Survey(telling) for kind in kinds}
        self._places = {kind: self._find_places(kind) for kind in kinds}
        self._laid: list[_Clue] = []
        self._kept = [footprint(rule, base.grid) for rule in base.rules if not rule.names_layer]

    @property
    def missing_kinds(self) -> list[ClueKind]:
        return [kind for kind in self._kinds if all(clue.kind != kind for clue in self._laid)]

    def scatter(self, negatives: Sequence[Rule]) -> None:
        """Lay some clues at random; or all that are true, where `negatives` forbid the rest."""
        solution = self._draft.solution
        most = 2 * len(solution) if negatives else len(solution) // _CELLS_A_SCATTERED_CLUE + 1
        for kind in list(self._kinds) * most:
            self._laid += islice(self._options(kind, solution), 1)
        marked = {"exempt": tuple(sorted(clue.cells for clue in self._laid))}
        rules = [*self._query(self._laid).puzzle.rules]
        rules += [rule.model_copy(update=marked) for rule in negatives]
        self._draft.query = new_query(self._base.with_rules(rules))

    def tighten(self, budget: float) -> bool:
        """Lay clues until a search within `budget` shows one solution. False if room runs out."""
        draft, kinds = self._draft, list(self._kinds)
        for kind in kinds:
            self._survey(kind)
        while kinds:
            known = [draft.solution]
            with suppress(Undecided):
                known += rivals(draft.query, draft.solution, self._random, {}, budget)
                if len(known) == 1 and not self.missing_kinds:
                    return True
            if self._lay_best(kind := kinds.pop(0), known, budget):
                kinds.append(kind)
        return False

    def ease(self, stuck: Collection[Cell]) -> bool:
        """Lay one more clue where logic is stuck, if there is room."""

        def use(clue: _Clue) -> int:
            return sum(cell in stuck for cell in clue.cells)

        laid = Counter(clue.kind for clue in self._laid)
        for kind in sorted(self._kinds, key=laid.__getitem__):
            useful = filter(use, self._options(kind, self._draft.solution))
            if best := max(islice(useful, _CLUES_COMPARED), key=use, default=None):
                self._lay([*self._laid, best])
                return True
        return False

    def thin(self, budget: float) -> None:
        """Take away the clues that can be spared, the last laid first, but for one of each kind."""
        solution = self._draft.solution
        given = held_to(solution, self._draft.givens)
        for clue in self._laid[::-1]:
            rest = [other for other in self._laid if other is not clue]
            if any(other.kind == clue.kind for other in rest):
                with suppress(Undecided, OutOfTime):
                    if not self._query(rest).rival(solution, given, budget=budget):
                        self._lay(rest)

    def _some_solutions(self, budget: float) -> Iterator[Filling]:
        query, solution = self._draft.query, self._draft.solution
        yield solution
        for _ in range(_OTHER_SOLUTIONS):
            with suppress(Undecided):
                yield query.solution(seed=new_seed(self._random), budget=budget) or solution

    def _lay_best(self, kind: ClueKind, known: list[Filling], budget: float) -> bool:
        """Lay the strongest clue that shuts out some of the `known` solutions, or else any."""
        choices, survey = [], self._surveys[kind]
        ideal = True, max(map(survey.best, survey.tried), default=0)
        for solution in self._some_solutions(budget):
            for clue in islice(self._options(kind, solution), _CLUES_COMPARED):
                shut_out = sum(not clue.rule.holds(grid) for grid in known)
                strength = survey.strength(len(clue.cells), survey.form(clue.rule))
                choices.append(((shut_out > 0, strength, shut_out), clue, solution))
            if any(merit[:2] >= ideal for merit, _, _ in choices):
                break
        if choices:
            _, clue, self._draft.solution = max(choices, key=lambda choice: choice[0])
            self._lay([*self._laid, clue])
        return bool(choices)

    def _options(self, kind: ClueKind, solution: Filling) -> Iterator[_Clue]:
        """The clues of a kind that are true of a solution, and that there is room for."""
        self._draft.query.deadline.check()
        taken = frozenset[Hashable]().union(*self._kept, *(clue.room for clue in self._laid))
        # Most places for a line are turned down by this quick test.
        lines = (clue for clue in self._laid if clue.kind.place == kind.place == "lines")
        on_lines = {cell for clue in lines for cell in clue.cells}
        for cells in filter(on_lines.isdisjoint, self._places[kind]):
            rules = list(kind.true_on(cells, solution))
            self._random.shuffle(rules)
            for rule in rules:
                if taken.isdisjoint(room := footprint(rule, solution.grid)):
                    yield _Clue(kind, cells, rule, room)

    def _find_places(self, kind: ClueKind) -> list[Cells]:
        found = list(dict.fromkeys(places_for(kind, self._base.grid, self._random)))
        self._random.shuffle(found)
        sides = sides_for(self._kinds).get(kind)
        return [cells for cells in found if not sides or side_of(cells) in sides]

    def _survey(self, kind: ClueKind) -> None:
        """Sort a kind's places by how much a clue of their size can say."""
        survey, places = self._surveys[kind], self._places[kind]
        for solution in self._some_solutions(_SURVEY_BUDGET):
            for cells in places:
                self._draft.query.deadline.check()
                survey.add(cells, kind.true_on(cells, solution))
            if survey.tried.total() >= _PLACES_SURVEYED:
                break
        best = {size: survey.best(size) for size in survey.tried}
        places.sort(key=lambda cells: -best[len(cells)])

    def _lay(self, clues: list[_Clue]) -> None:
        self._laid, self._draft.query = clues, self._query(clues)

    def _query(self, clues: list[_Clue]) -> Query:
        ordered = sorted(clues, key=lambda clue: (self._kinds.index(clue.kind), clue.cells))
        rules = (*self._base.rules, *(clue.rule for clue in ordered))
        return new_query(self._base.with_rules(rules), self._draft.query.deadline)
