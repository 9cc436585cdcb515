"""What to generate: the options, checked, and the variant split into what stays and what is new."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ..core.deadline import Deadline
from ..core.errors import InputError, located, unknown_name
from ..core.grid import default_box
from ..core.limits import MAX_SIDE, MIN_SIDE
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import listed
from ..rules import EqualSums
from ..solving.grade import LEVELS
from .cages import is_cage
from .givens import orbits
from .jigsaw import is_jigsaw, plain_regions
from .search import hard_rules_only
from .totals import totals_to_try

TIME_LIMIT = 120.0
"""The default seconds for a puzzle. Some requests cannot be met, and nothing shows it sooner."""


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


class Recipe:
    """A variant and the wishes for it. A request that cannot work is refused here, at once."""

    def __init__(self, example: Puzzle, wishes: Wishes) -> None:
        Deadline(wishes.time_limit)
        if wishes.level is not None and wishes.level not in LEVELS:
            raise unknown_name("level", wishes.level, LEVELS)
        self.wishes = wishes
        variant, fresh = hard_rules_only(example), not wishes.keep_layout
        self.notes = ["the objective and the soft rules are left out"] * (variant is not example)
        """What the user should know about every puzzle of this recipe."""
        self.jigsaw = fresh and is_jigsaw(variant.grid)
        self.sums = next((r for r in variant.rules if fresh and _is_clueless(r, variant)), None)
        """The equal sums to draw anew, if any."""
        self.cages = [r for r in variant.rules if fresh and not self.sums and is_cage(r)]
        """The cages to replace, if any."""
        caged = {cell for rule in self.cages for cell in rule.named_cells()}
        self.cage_share = len(caged) / len(variant.grid.cells)
        kept = [rule for rule in variant.rules if rule is not self.sums and rule not in self.cages]
        self.placed = [rule for rule in kept if any(rule.named_cells())]
        """The clues that stay where they are."""
        self.base = self._resized(variant.with_givens({}).replace(rules=kept))
        """The empty puzzle, without the rules that are drawn anew."""
        self.orbits = orbits(self.base.grid, wishes.symmetry)
        self.totals = self._settle_sums()
        if fresh and self.placed:
            kinds = listed(dict.fromkeys(rule.kind for rule in self.placed))
            self.notes.append(f"no new layout can be made for {kinds} rules, so they are kept")

    @property
    def kind(self) -> Literal["sums", "cages", "givens"]:
        """What mainly makes the solution unique."""
        return "sums" if self.sums else "cages" if self.cage_share == 1 else "givens"

    @property
    def shares_layout(self) -> bool:
        return not (self.jigsaw or self.sums or self.cages)

    def _resized(self, variant: Puzzle) -> Puzzle:
        side, grid = self.wishes.size, variant.grid
        if side is None or (side, side) == (grid.rows, grid.columns):
            return variant
        if not MIN_SIDE <= side <= MAX_SIDE:
            raise InputError(f"the size must be from {MIN_SIDE} to {MAX_SIDE}, got {side}")
        drawn = grid.regions and not isinstance(grid.layout, tuple) and not self.jigsaw
        if self.placed or drawn or grid.subgrids:
            fixed = self.placed[0].title if self.placed else "the layout"
            raise InputError(f"the size cannot change while {fixed} is kept on the {grid}")
        regions: Any = plain_regions(side) if self.jigsaw else "boxes" if grid.layout else "none"
        if regions == "boxes" and not default_box(side, side):
            raise InputError(f"no boxes tile a {side}×{side} grid; try a variant without boxes")
        name = re.sub(rf"\b{grid.rows}[x×]{grid.columns}\b", f"{side}×{side}", variant.name)
        lowest = min(grid.digits[0], 1)
        about = {"name": name, "labels": None}
        if re.search(r"\d", variant.description):
            about["description"] = ""
        with located(f"size {side}"):
            digits = tuple(range(lowest, lowest + side))
            return variant.replace(size=side, digits=digits, regions=regions, **about)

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
        alone = not self.base.rules
        return totals_to_try(self.base.grid, wanted, distinct=self.sums.distinct, alone=alone)


def _is_clueless(rule: Rule, variant: Puzzle) -> bool:
    cells = sorted(rule.named_cells())
    return isinstance(rule, EqualSums) and cells == list(variant.grid.cells)
