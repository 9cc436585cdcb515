"""What to generate: the options, checked, and the variant split into what stays and what is new."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..core.deadline import Deadline
from ..core.errors import InputError, excerpt, located, unknown_name
from ..core.grid import default_box
from ..core.limits import MAX_SIDE, MIN_SIDE
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import capitalized, listed
from ..rules import EqualSums
from ..solving.grade import LEVELS
from ..solving.options import whole_number
from .cages import replaceable_cages
from .clue_kinds import KINDS, kind_names, sides_for, written_names
from .difficulty import Difficulty
from .jigsaw import is_jigsaw, plain_regions
from .parts import hard_rules_only
from .symmetries import SYMMETRIES, orbits
from .totals import totals_to_try

TIME_LIMIT = 120.0
"""The default seconds for a puzzle. Some requests cannot be met, and nothing shows it sooner."""
_LARGEST_NET_FREE_SUMS = 6  # on a larger side, nearly every layout needs a net


@dataclass(frozen=True)
class Wishes:
    """The options of `generate`."""

    size: int | None = None
    level: str | None = None
    symmetry: str = "none"
    minimal: bool | None = None
    keep_layout: bool = False
    total: int | None = None
    distinct: bool | None = None
    time_limit: float | None = TIME_LIMIT
    holes: int | None = None
    clues: str | Sequence[str] | None = None
    planted: bool = False

    def __post_init__(self) -> None:
        Deadline(self.time_limit)
        if self.level not in (None, *LEVELS):
            raise unknown_name("level", self.level, LEVELS)
        if self.symmetry not in tuple(SYMMETRIES):
            raise unknown_name("symmetry", self.symmetry, SYMMETRIES)
        for name in ("minimal", "keep_layout", "distinct", "planted"):
            if (switch := getattr(self, name)) not in (None, True, False):
                raise InputError(f"{name} must be True or False, got {excerpt(switch)}")
        for name, least, most in (
            ("size", MIN_SIDE, MAX_SIDE),
            ("total", 0, None),
            ("holes", 0, None),
        ):
            if (number := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(f"the {name}", number, least, most))
        shaping = self.level or self.symmetry != "none" or self.minimal is not None
        if self.planted and shaping:
            raise InputError("a planted puzzle does not go with level, symmetry or minimal")
        if self.holes is not None and not self.planted and (shaping or self.clues):
            raise InputError(
                "holes are made at random, with no promise of one solution, "
                "so they do not go with level, clues, symmetry or minimal"
            )


class Recipe:
    """A variant and the wishes for it. A request that cannot work is refused here, at once."""

    def __init__(self, example: Puzzle, wishes: Wishes) -> None:
        self.wishes = wishes
        variant, fresh = hard_rules_only(example), not wishes.keep_layout
        self.notes: list[str] = []
        """What the user should know about every puzzle of this recipe."""
        if variant is not example:
            self.notes.append("the objective and the soft rules are left out")
        self.clues = () if wishes.clues is None else kind_names(wishes.clues)
        """The kinds of clue to lay. With a fresh layout they replace those of their types."""
        if wishes.planted and fresh and not self.clues and not replaceable_cages(variant.rules):
            own = (rule.kind for rule in variant.rules if rule.kind in KINDS.keys() - {"cage"})
            self.clues = tuple(dict.fromkeys(own))
        replaced = {KINDS[name].type for name in self.clues if fresh}
        rules = [rule for rule in variant.rules if rule.kind not in replaced]
        self.jigsaw = fresh and is_jigsaw(variant.grid)
        self.sums = next((rule for rule in rules if fresh and _is_clueless(rule, variant)), None)
        """The equal sums to draw anew, if any."""
        self.cages = replaceable_cages(rules) if fresh and not self.sums else []
        """The cages to replace, if any."""
        caged = {cell for rule in self.cages for cell in rule.named_cells()}
        self.cage_share = len(caged) / len(variant.grid.cells)
        kept = [rule for rule in rules if rule is not self.sums and rule not in self.cages]
        self.placed = [rule for rule in kept if any(rule.named_cells())]
        """The clues that stay where they are."""
        self.base = self._resized(variant.with_givens({}).replace(rules=kept))
        """The empty puzzle, without the rules that are drawn anew."""
        self.orbits = orbits(self.base.grid, wishes.symmetry)
        self.totals = self._settle_sums()
        if wishes.clues:
            self._settle_clues()
        if wishes.holes is not None:
            whole_number("the holes", wishes.holes, 0, len(self.base.grid.cells))
        if fresh and self.placed:
            self.notes.append(_kept_in_place(self.placed))

    @property
    def kind(self) -> Literal["holes", "clues", "sums", "cages", "givens"]:
        """What mainly makes the solution unique, unless it is only to have holes."""
        if self.wishes.holes is not None or self.wishes.planted:
            return "holes"
        if self.clues:
            return "clues"
        return "sums" if self.sums else "cages" if self.cage_share == 1 else "givens"

    @property
    def difficulty(self) -> Difficulty:
        """With no level, new clues and small equal-sum layouts are still kept free of nets."""
        is_small = len(self.base.grid.digits) <= _LARGEST_NET_FREE_SUMS
        net_free = self.kind == "clues" or (self.kind == "sums" and is_small)
        return Difficulty(self.wishes.level, nets=not net_free)

    @property
    def shares_layout(self) -> bool:
        return not (self.jigsaw or self.sums or self.cages or self.clues)

    def _resized(self, variant: Puzzle) -> Puzzle:
        side, grid = self.wishes.size, variant.grid
        if side is None or (side, side) == (grid.rows, grid.columns):
            return variant
        drawn = grid.regions and not isinstance(grid.layout, tuple) and not self.jigsaw
        if self.placed or drawn or grid.subgrids or grid.extras or (self.jigsaw and not grid.lines):
            fixed = self.placed[0].title if self.placed else "the layout"
            raise InputError(f"the size cannot change while {fixed} is kept on the {grid}")
        regions: Any = plain_regions(side) if self.jigsaw else "boxes" if grid.layout else "none"
        if regions == "boxes" and not default_box(side, side):
            raise InputError(f"no boxes tile a {side}×{side} grid; try a variant without boxes")
        name = re.sub(rf"\b{grid.rows}[x×]{grid.columns}\b", f"{side}×{side}", variant.name)
        lowest = min(grid.digits[0], 1)
        description = "" if re.search(r"\d", variant.description) else variant.description
        with located(f"size {side}"):
            digits = tuple(range(lowest, lowest + side))
            return variant.replace(
                size=side,
                digits=digits,
                regions=regions,
                name=name,
                description=description,
                labels=None,
            )

    def _settle_sums(self) -> list[int]:
        wishes = self.wishes
        if not isinstance(self.sums, EqualSums):
            if wishes.total is not None or wishes.distinct is not None:
                raise InputError("total and distinct apply only to new equal-sum regions")
            return []
        if wishes.distinct not in (None, self.sums.distinct):
            self.sums = self.sums.model_copy(update={"distinct": wishes.distinct})
        # An example's own words may be about its layout, or about the other kind of region.
        repeats = "do not" if self.sums.distinct else "may"
        words = f"Every region has the same sum, and digits {repeats} repeat inside a region."
        if not self.base.rules:
            self.base = self.base.replace(description=words)
        stated = self.sums.total if wishes.size is None else None
        wanted = stated if wishes.total is None else wishes.total
        alone = not self.base.rules and not wishes.planted
        return totals_to_try(self.base.grid, wanted, distinct=self.sums.distinct, alone=alone)

    def _settle_clues(self) -> None:
        if marked := [rule.title for rule in self.placed if getattr(rule, "exempt", ())]:
            raise InputError(f"{marked[0]} depends on the marks that it has, so none can be added")
        for name in self.clues:
            with located(name):
                KINDS[name].require_room(self.base)
        # A picture shows the name but not the description, and a player must know the sides.
        sides, names = sides_for(self.clues), list(dict.fromkeys(written_names(self.wishes.clues)))
        for place, name in enumerate(names):
            if len(sides) > 1 and (own := sides.get(kind_names(name)[0])):
                names[place] += f" ({', '.join(own)})"
        is_plain = not (self.sums or self.jigsaw or self.cages or self.base.rules)
        title = listed(names) if is_plain else f"{self.base.name or 'Sudoku'} with {listed(names)}"
        about = "Not every clue that would be true is given."
        self.base = self.base.replace(name=capitalized(title), description=about)


def _kept_in_place(rules: list[Rule]) -> str:
    kinds = list(dict.fromkeys(rule.kind for rule in rules))
    note = f"the {listed(kinds)} rules are kept where they are"
    # Cages that are kept cross each other, which new ones never do.
    can_be_laid = KINDS.keys() - {"cage"} >= set(kinds)
    return f"{note}; --clues {','.join(kinds)} lays new ones" if can_be_laid else note


def _is_clueless(rule: Rule, variant: Puzzle) -> bool:
    cells = sorted(rule.named_cells())
    return isinstance(rule, EqualSums) and cells == list(variant.grid.cells)
