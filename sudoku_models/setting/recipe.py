"""What to generate: the variant, split into what stays and what is drawn anew."""

import re
from typing import Any

from ..core.errors import InputError, located
from ..core.grid import default_box
from ..core.placement import clue_kinds, layable_names
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.wording import capitalized, listed
from ..rules import EqualSums
from ..solving.options import whole_number
from .cages import replaceable_cages
from .difficulty import Difficulty
from .jigsaw import is_jigsaw, plain_regions
from .places import require_room, sides_for
from .symmetries import orbits
from .totals import totals_to_try
from .wishes import Wishes

_LARGEST_PLAIN_SUMS = 6  # on a larger side, few layouts can be solved without a trial


class Recipe:
    """A variant and the wishes for it. A request that cannot work is refused here, at once."""

    def __init__(self, example: Puzzle, wishes: Wishes) -> None:
        self.wishes = wishes
        variant, fresh = example.without_costs(), not wishes.keep_layout
        self.notes = ["the objective and the soft rules are left out"] if example.optimises else []
        """What the user should know about every puzzle of this recipe."""
        names = wishes.clues or (_layable(variant) if wishes.planted and fresh else ())
        self.kinds = clue_kinds(names, variant.rules)
        """The kinds of clue to lay. They replace their types' clues, but for those they copy."""
        self.negatives = _with_exemptions(variant) if self.kinds and not wishes.clues else []
        """The negative rules, whose exemptions follow the marks that are planted."""
        replaced = [
            kind.rule for kind in self.kinds if fresh and kind.rule.as_example is Rule.as_example
        ]
        rules = [rule for rule in variant.rules if type(rule) not in replaced]
        rules = [rule for rule in rules if rule not in self.negatives]
        self.jigsaw = fresh and is_jigsaw(variant.grid)
        self.sums = _clueless_rule(variant) if fresh else None
        """The equal sums to draw anew, if any."""
        self.cages = replaceable_cages(rules) if fresh and not self.sums else []
        """The cages to replace, if any."""
        self.cage_share = sum(len(cage.cells) for cage in self.cages) / len(variant.grid.cells)
        kept = [rule for rule in rules if rule is not self.sums and rule not in self.cages]
        self.placed = [rule for rule in kept if any(rule.named_cells())]
        """The clues that stay where they are."""
        self.base = self._resize(variant.with_givens({}).replace(rules=kept))
        """The empty puzzle, without the rules that are drawn anew."""
        self.orbits = orbits(self.base.grid, wishes.symmetry)
        self.totals = self._settle_sums()
        if self.kinds:
            self._settle_clues()
        if wishes.holes is not None:
            whole_number("the holes", wishes.holes, 0, len(self.base.grid.cells))
        elif wishes.planted and self.shares_layout:
            raise InputError("there is no layout to plant here; add --clues or --holes")
        if fresh and {type(rule) for rule in self.placed} - {kind.rule for kind in self.kinds}:
            kept_types = listed(dict.fromkeys(rule.kind for rule in self.placed))
            others = "" if _with_exemptions(variant) else ",".join(_layable(self.base))
            advice = f"; --clues {others} lays new ones" if others else ""
            self.notes.append(f"the {kept_types} rules are kept where they are{advice}")

    @property
    def shares_layout(self) -> bool:
        """Whether its puzzles differ in their givens alone."""
        return not (self.jigsaw or self.sums or self.cages or self.kinds)

    @property
    def shuns_givens(self) -> bool:
        """Whether the layout alone is meant to leave one solution."""
        return self.wishes.unique and not self.kinds and bool(self.sums or self.cage_share == 1)

    @property
    def difficulty(self) -> Difficulty:
        """With no level, new clues need no net, and a small Clueless no trial."""
        level, is_small = self.wishes.level, len(self.base.grid.digits) <= _LARGEST_PLAIN_SUMS
        is_gentle = level in ("easy", "medium") or (is_small and not level)
        return Difficulty(level, nets=not self.kinds, plain=bool(self.sums) and is_gentle)

    def _resize(self, variant: Puzzle) -> Puzzle:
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
        lowest = min(grid.digits[0], 1)
        with located(f"size {side}"):
            return variant.replace(
                size=side,
                digits=range(lowest, lowest + side),
                regions=regions,
                name=re.sub(rf"\b{grid.rows}[x×]{grid.columns}\b", f"{side}×{side}", variant.name),
                description="" if re.search(r"\d", variant.description) else variant.description,
                labels=None,
            )

    def _settle_sums(self) -> list[int]:
        wishes = self.wishes
        if not self.sums:
            if wishes.total is not None or wishes.distinct is not None:
                raise InputError("total and distinct apply only to new equal-sum regions")
            return []
        if wishes.distinct is not None:
            self.sums = self.sums.model_copy(update={"distinct": wishes.distinct})
        # An example's own words may be about its layout, or about the other kind of region.
        if alone := not self.base.rules:
            repeats = "do not" if self.sums.distinct else "may"
            words = f"Every region has the same sum, and digits {repeats} repeat inside a region."
            self.base = self.base.replace(description=words)
        stated = self.sums.total if wishes.size is None else None
        wanted = stated if wishes.total is None else wishes.total
        totals = totals_to_try(self.base.grid, wanted, self.sums.distinct, alone and wishes.unique)
        return totals[:1] if wishes.level == "easy" else totals  # small regions are easier

    def _settle_clues(self) -> None:
        if marked := _with_exemptions(self.base):
            raise InputError(f"{marked[0].title} depends on its marks, so none can be added")
        for kind in self.kinds:
            with located(kind.name):
                require_room(kind, self.base)
        if not self.wishes.clues:
            return
        # A picture shows the name but not the description, and a player must know the sides.
        sides, names = sides_for(self.kinds), list(dict.fromkeys(self.wishes.clues))
        if len(sides) > 1:
            names = [
                f"{kind.name} ({', '.join(sides[kind])})" if kind in sides else kind.name
                for kind in self.kinds
            ]
        is_plain = not (self.sums or self.jigsaw or self.cages or self.base.rules)
        title = listed(names) if is_plain else f"{self.base.name or 'Sudoku'} with {listed(names)}"
        about = "Not every clue that would be true is given."
        self.base = self.base.replace(name=capitalized(title), description=about)


def _layable(variant: Puzzle) -> tuple[str, ...]:
    """The names under which a variant's own clues can be laid anew.

    Cages are cut instead, unless they cross each other, which new ones never do.
    """
    names = (
        next(
            (name for name, keys in rule.presets.items() if keys.items() <= dict(rule).items()),
            rule.kind,
        )
        for rule in variant.rules
        if rule.kind not in ("cage", "kenken")
        and (rule.kind in layable_names() or rule.as_example())
    )
    return tuple(dict.fromkeys(names))


def _with_exemptions(variant: Puzzle) -> list[Rule]:
    """The negative rules that name the pairs which have a mark."""
    return [rule for rule in variant.rules if getattr(rule, "exempt", ())]


def _clueless_rule(variant: Puzzle) -> EqualSums | None:
    """The equal sums that cover the whole grid."""
    sums = (rule for rule in variant.rules if isinstance(rule, EqualSums))
    return next((rule for rule in sums if set(rule.named_cells()) == variant.grid.cell_set), None)
