"""The stages of making a puzzle, and which of them a recipe takes."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, SolverError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..formats import dump
from ..solving.query import Undecided
from .cages import Cutter
from .clueless import Layout, better_layouts, plantings
from .difficulty import Difficulty, Fit
from .draft import Draft
from .equal_sums import Sums
from .grids import full_grid, new_query
from .jigsaw import new_regions
from .laying import Laying
from .recipe import Recipe

_CAGE_ATTEMPTS = 20
# On larger grids a given stays unless a short search can spare it, or `minimal` insists.
_MOST_CELLS_PROVED = 81
_MOST_CELLS_SEARCHED = 399
_BUDGET = 10
_BUDGETS_FOR_CLUES = {"easy": 0.1, "medium": 0.1, "expert": 1, "extreme": _BUDGET}
_USUAL_BUDGET_FOR_CLUES = 0.3
_SECONDS_FOR_SINGLES = 5
_SPARE_GIVENS = "the time ran out, so some givens may be spare"


class Hopeless(Exception):
    """An attempt failed in a way that ends the work with this message, if it keeps happening."""


class Miss(Exception):
    """An attempt did not meet the wishes, which the next one may."""


class Attempt(Draft):
    """A draft that the stages work on in turn, and what they have to say of it."""

    def __init__(self, recipe: Recipe, random: Random, number: int) -> None:
        empty = recipe.base.givens
        super().__init__(
            new_query(recipe.base), empty, set(empty.grid.cells), random, recipe.orbits
        )
        self.recipe, self.wishes, self.number = recipe, recipe.wishes, number
        self.minimal = self.timed_out = self.interrupted = False
        self.notes: list[str] = []
        self.laying: Laying | None = None

    @property
    def budget(self) -> float:
        """For a search that is to show one solution. A small one makes for an easier puzzle."""
        if self.recipe.kinds:
            return _BUDGETS_FOR_CLUES.get(self.wishes.level or "", _USUAL_BUDGET_FOR_CLUES)
        return _BUDGET if len(self.solution) <= _MOST_CELLS_SEARCHED else 0

    def take(self, rules: Puzzle, solution: Filling, *, unique: bool = False) -> None:
        """Go on with other rules and a solution of them. If it is `unique`, none need be given."""
        self.query, self.solution = new_query(rules, self.query.deadline), solution
        if unique:
            self.givens.clear()

    def fit(self) -> Fit:
        return self.recipe.difficulty.fit(self.puzzle, self.query.deadline)

    def cut_short(self, note: str) -> None:
        self.timed_out = True
        if note not in self.notes:
            self.notes.append(note)


Stage = Callable[[Attempt], None]


def stages_for(recipe: Recipe) -> list[tuple[Stage, float]]:
    """The stages in order, each with the share of the time limit by which it must end."""
    wishes = recipe.wishes
    layout: list[tuple[Stage, float, object]] = [
        (fill_grid, 0.75, True),
        (cut_sums, 0.75, recipe.sums),
        (cut_cages, 0.75, recipe.cages),
        (lay_clues, 0.75, recipe.kinds),
    ]
    # Where the rules do most of the work, adding a few givens beats taking most away.
    needs_few = recipe.kinds or recipe.shuns_givens or recipe.placed
    givens = [
        (settle_layers, 0.82, recipe.base.grid.layers),
        (add_givens, 0.82, needs_few),
        (thin_givens, 0.88, True),
        (thin_clues, 0.88, recipe.kinds),
        (add_spare_givens, 0.88, wishes.minimal is False),
        (prove_minimal, 0.88, wishes.minimal),
        (meet_difficulty, 0.92, recipe.difficulty != Difficulty()),
        (confirm, 0.95, True),
        (own_up, 1, True),
    ]
    every = [*layout, *(givens if wishes.unique else [(make_holes, 1, True)])]
    return [(stage, share) for stage, share, is_wanted in every if is_wanted]


def fill_grid(attempt: Attempt) -> None:
    """Draw a full grid, under new regions if they are irregular."""
    query, random = attempt.query, attempt.random
    if attempt.recipe.jigsaw:
        attempt.take(*new_regions(query, random))
    else:
        attempt.solution = full_grid(query, random)


def cut_sums(attempt: Attempt) -> None:
    """Cut equal-sum regions. Where the time runs out or Ctrl-C comes, the best so far will do."""
    recipe, base = attempt.recipe, attempt.query
    assert recipe.sums
    options = [Sums(base, total, recipe.sums, attempt.random) for total in recipe.totals]
    if not recipe.shuns_givens:
        sums, parts, solution = next(plantings(options, attempt.random))
        attempt.take(sums.puzzle(parts), solution)
        return
    layouts: list[Layout] = []
    try:
        layouts.extend(better_layouts(options, recipe.difficulty, attempt.random))
    except (OutOfTime, KeyboardInterrupt) as stop:
        attempt.timed_out = isinstance(stop, OutOfTime)
        attempt.interrupted = not attempt.timed_out
        if not layouts or (attempt.interrupted and attempt.wishes.level):
            raise
    best = layouts[-1]
    attempt.take(best.puzzle, best.solutions[0], unique=best.fit is not None)


def cut_cages(attempt: Attempt) -> None:
    recipe, query = attempt.recipe, attempt.query
    small = attempt.wishes.level == "easy" or len(query.puzzle.grid.digits) > 9
    cutter = Cutter(query.puzzle, attempt.solution, recipe.cages, attempt.random, small=small)
    cutter.keep(recipe.cage_share)
    unique = recipe.shuns_givens and cutter.tighten(query.deadline)
    attempt.take(cutter.puzzle, attempt.solution, unique=unique)
    attempt.timed_out = query.deadline.passed


def lay_clues(attempt: Attempt) -> None:
    telling = attempt.wishes.level not in ("expert", "extreme")
    attempt.laying = laying = Laying(attempt, attempt.recipe.kinds, telling=telling)
    if not attempt.wishes.unique:
        laying.scatter(attempt.recipe.negatives)
    elif laying.tighten(attempt.budget):
        attempt.givens.clear()
    if laying.missing_kinds:
        raise Hopeless(
            f"no {laying.missing_kinds[0].name} clue could be laid: "
            "the other clues leave it no room, or the rules never make it true"
        )


def make_holes(attempt: Attempt) -> None:
    """Keep all but so many digits, at random. A planted puzzle keeps none unless it is asked to."""
    cells, holes = attempt.solution.grid.cells, attempt.wishes.holes
    if broken := attempt.query.puzzle.broken_by(attempt.solution):
        raise SolverError(f"the generated grid {attempt.solution} breaks {broken[0]}")
    attempt.givens = set(attempt.random.sample(cells, 0 if holes is None else len(cells) - holes))


def settle_layers(attempt: Attempt) -> None:
    if attempt.leaves_a_layer_open():
        raise Hopeless(
            "even a full grid of digits leaves a layer open, so givens cannot make the "
            "solution unique; add rules that fix the layer, or set its `counts` to false"
        )


def add_givens(attempt: Attempt) -> None:
    """Start afresh from no givens. Without the time to finish, the full grid stays."""
    if full := attempt.givens:
        attempt.givens = set()
        try:
            attempt.pin_down(attempt.budget if attempt.recipe.kinds else None)
        except OutOfTime:
            attempt.givens = full


def thin_givens(attempt: Attempt) -> None:
    undecided = attempt.thin(attempt.orbits_meeting(attempt.givens), attempt.budget)
    is_quick = len(attempt.solution) <= _MOST_CELLS_PROVED and not attempt.recipe.kinds
    if attempt.wishes.minimal or is_quick:
        undecided = attempt.thin(undecided)
    if undecided and attempt.query.deadline.passed:
        attempt.cut_short(_SPARE_GIVENS)
    attempt.minimal = not undecided and attempt.wishes.symmetry == "none"


def thin_clues(attempt: Attempt) -> None:
    assert attempt.laying
    attempt.laying.thin(attempt.budget)


def add_spare_givens(attempt: Attempt) -> None:
    if attempt.givens:
        spare = attempt.orbits_meeting(attempt.solution.keys() - attempt.givens)
        attempt.givens.update(*spare[: len(spare) // 6 + 1])
        attempt.minimal = False


def prove_minimal(attempt: Attempt) -> None:
    """Symmetric givens go in orbits, and one that is needed may yet hold a given that is not."""
    if not (attempt.minimal or attempt.timed_out):
        if any(attempt.can_spare((cell,)) for cell in sorted(attempt.givens)):
            raise Miss
        attempt.minimal = True


def meet_difficulty(attempt: Attempt) -> None:
    """Only a level was asked for, so only a level is a reason to lose a puzzle."""
    level, unwanted = attempt.wishes.level, attempt.recipe.difficulty.unwanted
    try:
        miss = _ease(attempt).miss
    except OutOfTime:
        if level:
            raise
        attempt.cut_short(f"the time ran out, so it may need {unwanted}")
        return
    if miss and level:
        raise Miss
    if miss:
        attempt.notes.append(f"it needs {unwanted}")


def _ease(attempt: Attempt) -> Fit:
    """Add clues, or else givens, where logic is stuck, until the puzzle is not too hard."""
    recipe, minimal, fit = attempt.recipe, attempt.wishes.minimal, attempt.fit()
    if recipe.shares_layout and not attempt.givens and fit.miss and (minimal or not fit.stuck):
        way = "harder" if fit.stuck else "easier"
        raise InputError(f"this layout has one solution, and without givens it is {way} than that")
    # Other cages are quick to cut, so they get their chance before givens do.
    if not fit.stuck or (recipe.shuns_givens and recipe.cages and attempt.number <= _CAGE_ATTEMPTS):
        return fit
    attempt.minimal = attempt.minimal and bool(minimal)
    while fit.stuck:
        # A new clue might make a given spare.
        if attempt.laying and not (minimal and attempt.givens) and attempt.laying.ease(fit.stuck):
            pass
        elif not minimal and (empty := set(fit.stuck) - attempt.givens):
            attempt.givens.update(attempt.orbits_meeting(empty)[0])
        else:
            return fit
        fit = attempt.fit()
    if minimal is None and (recipe.kinds or recipe.shuns_givens):
        return _trim(attempt, fit)
    return fit


def _trim(attempt: Attempt, fit: Fit) -> Fit:
    """Take away the givens whose work others now do."""
    for orbit in attempt.orbits_meeting(attempt.givens):
        needed = attempt.givens
        with suppress(Undecided, OutOfTime):
            if attempt.can_spare(orbit, _BUDGET):
                attempt.givens = needed.difference(orbit)
                if not (without := attempt.fit()).stuck:
                    needed, fit = attempt.givens, without
        attempt.givens = needed
    return fit


def confirm(attempt: Attempt) -> None:
    """Prove afresh that the solution is the only one. Without the time, make that easy first."""
    try:
        found = new_query(attempt.puzzle, attempt.query.deadline).solutions(2)
    except OutOfTime:
        if attempt.wishes.level:
            raise
        attempt.query.deadline = deadline = Deadline(_SECONDS_FOR_SINGLES)
        attempt.pin_down(0)
        attempt.minimal = False
        attempt.cut_short(_SPARE_GIVENS)
        found = new_query(attempt.puzzle, deadline).solutions(2)
    if found != [attempt.solution]:
        fault = f"it has {counted(len(found), 'solution')}"
        raise SolverError(f"a generated puzzle failed its check ({fault}):\n{dump(attempt.puzzle)}")


def own_up(attempt: Attempt) -> None:
    """Note givens where there were to be none, and the reverse."""
    recipe, givens = attempt.recipe, attempt.givens
    if recipe.shuns_givens and givens:
        when = " in the time" if attempt.timed_out or attempt.interrupted else ""
        has = f"this is the best one, and it has {counted(len(givens), 'given')}"
        attempt.notes.insert(0, f"no layout without givens was found{when}; {has}")
    if recipe.shares_layout and not givens:
        attempt.notes.append("the layout has one solution even without givens")
