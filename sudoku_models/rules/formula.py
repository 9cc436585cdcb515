"""A rule of one's own, stated once as a formula."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist
from string import ascii_lowercase
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator

from ..core.cache import Cache
from ..core.cells import Cell
from ..core.errors import InputError, located
from ..core.fields import CellPath
from ..core.filling import Filling
from ..core.grid import ORTHOGONAL, Grid, rectangle
from ..core.marks import Caption, Line, Mark, Outline
from ..core.primitives import Is, Primitive, Renaming, Unknown
from ..core.rule import Keys, Place, Rule
from ..core.wording import Wording, along, listed
from ._expression import Operation, tabulate, value_or_zero
from ._fields import ANY_CASE, Positive
from ._formula_lowering import FEW_ROWS, Lowering, rows_of
from ._formula_syntax import Expansion, parse
from ._geometry import KING, KNIGHT, full_squares

_STEPS = {"neighbours": ORTHOGONAL, "king": KING, "knight": KNIGHT}
_GROUPS_IN_WORDS = {
    "neighbours": "every two cells that share an edge",
    "king": "every two cells that touch",
    "knight": "every two cells a knight's move apart",
    "2x2": "every 2×2 square",
    "grid": "the whole grid",
}
_LONGEST_TITLE = 80
_Each = Literal["neighbours", "king", "knight", "2x2", "row", "column", "region", "grid"]
_Group = tuple[Cell, ...]


def _in_the_language(written: str) -> str:
    parse(written)
    return written


class _Template:
    """A formula on stand-ins for its cells, which all groups of one shape share.

    `places` gives the stand-in for each cell of the group, and then for each that is named.
    """

    def __init__(
        self, require: str, places: tuple[int, ...], domains: tuple[Sequence[int], ...]
    ) -> None:
        syntax, self.stand_ins = parse(require), [Unknown("", values) for values in domains]
        variables, size = [self.stand_ins[n] for n in places], len(places) - len(syntax.cells)
        named = dict(zip(syntax.cells, variables[size:], strict=True))
        self.expression = Expansion(syntax, variables[:size], named).number(syntax.tree)
        self.primitives = Lowering(self.expression, variables[0]).primitives
        used = (v for each in self.primitives for v in (*each.scope, *(c[0] for c in each.when)))
        self.parts: list[Any] = [v for v in dict.fromkeys(used) if v not in self.stand_ins]
        """Its auxiliary variables, of which each group gets its own."""
        self.verdicts = Cache(self._holds, room=1_000)

    def _holds(self, row: tuple[int, ...]) -> bool:
        return bool(value_or_zero(self.expression, dict(zip(self.stand_ins, row, strict=True))))

    @cached_property
    def is_reversible(self) -> bool:
        """Whether it is known to say the same of its cells read backwards."""
        whole = self.expression
        if not isinstance(whole, Operation) or rows_of(whole) > FEW_ROWS:
            return False
        mirror = dict(zip(self.stand_ins, reversed(self.stand_ins), strict=True))
        if set(map(mirror.get, whole.variables)) != set(whole.variables):
            return False
        return all(
            value_or_zero(
                whole, dict(zip(map(mirror.__getitem__, whole.variables), row, strict=True))
            )
            for row, holds in tabulate(whole)
            if holds
        )


_template = lru_cache(maxsize=512)(_Template)


class _Instance(NamedTuple):
    """A formula on one group."""

    cells: _Group
    """The group's cells and those that the formula names, each once."""
    template: _Template

    def holds(self, digits: Filling) -> bool:
        return self.template.verdicts[tuple(digits.at(self.cells))]

    def constraints(self) -> list[Primitive]:
        template, cells = self.template, self.cells
        own = Renaming(zip(template.stand_ins, cells))  # noqa: B905
        for number, part in enumerate(template.parts, 1):
            own[part] = Unknown(f"part {number} of the formula at {cells[0]}", part.values)
        return list(map(own.apply, template.primitives))


class Formula(Rule, type="formula", also_called="custom expression"):
    """The expression `require` is true. `text` says so in words.

    It names cells as `r1c2`. With `each`, it holds for every such group of the grid. With `cells`,
    it holds for them. With `window`, it holds for each run of so many of a group's cells instead.
    A group's digits are `a`, `b`, `c` and so on, in reading order or along `cells`, and `digits`
    is all of them. See [formulas](extending.md#a-rule-as-a-formula) for the language.
    """

    require: Annotated[str, AfterValidator(_in_the_language)]
    each: Annotated[_Each, ANY_CASE] | None = None
    cells: CellPath | None = None
    window: Positive | None = None
    text: str | None = None
    has_unit = True

    def named_cells(self) -> Iterator[Cell]:
        yield from self.cells or ()
        yield from parse(self.require).cells

    @property
    def title(self) -> str:
        """Formulas are told apart by what they say."""
        said = self._statement
        quoted = f'"{said}"' if len(said) <= _LONGEST_TITLE else f'"{said[:_LONGEST_TITLE]}..."'
        return self.name or f"formula {quoted}" + (f" at {self.cells[0]}" if self.cells else "")

    def fit(self, grid: Grid) -> None:
        if self.each and self.cells:
            raise InputError("give either each or cells")
        if self.window and not (self.each or self.cells):
            raise InputError("window needs cells or each")
        if not self._instances(grid):
            run = f" of {self.window} cells" if self.window else ""
            raise InputError(f"it has no group{run} to hold for")

    def _instances(self, grid: Grid) -> list[_Instance]:
        return _instances(self.require, self.each, self.cells, self.window, grid)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (each for instance in self._instances(grid) for each in instance.constraints())

    def holds(self, digits: Filling) -> bool:
        return all(instance.holds(digits) for instance in self._instances(digits.grid))

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        broken = (each for each in self._instances(digits.grid) if not each.holds(digits))
        return ((f"the cells {along(each.cells)}", 1) for each in broken)

    def relaxed(self, grid: Grid) -> Iterator[Primitive | Unknown]:
        for instance in self._instances(grid):
            yield (broken := Unknown(f"whether {self.title} is broken {along(instance.cells)}"))
            yield from (each.only_if(Is(broken, 0)) for each in instance.constraints())

    @property
    def _is_line(self) -> bool:
        """Whether `cells` make a path, and their order matters."""
        syntax, steps = parse(self.require), list(pairwise(self.cells or ()))
        is_path = all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in steps)
        has_letters = any(name in set(ascii_lowercase) for name in syntax.names.values())
        has_index = any(isinstance(node, ast.Subscript) for node in ast.walk(syntax.tree))
        return bool(steps and is_path and (self.window or has_letters or has_index))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        if not self.cells or self.names_layer:
            yield Caption(self.in_words())
        elif self._is_line:
            is_reversible = all(each.template.is_reversible for each in self._instances(grid))
            yield Line(self.cells, "orange", 0.12, arrowhead=not is_reversible)
            yield Caption(self._sentence("" if self.text else "the cells of a line"))
        else:
            yield Outline(tuple(dict.fromkeys(self.cells)))
            is_unordered = set(parse(self.require).names.values()) == {"digits"} and not self.window
            where = f"the cage at {min(self.cells)}" if is_unordered else listed(self.cells)
            yield Caption(self._sentence(where))

    def picture(self, grid: Grid) -> list[Mark]:
        return list(self.marks(grid)) if self.draw else []

    def in_words(self) -> str:
        if self.each and not self.text:
            return self._sentence(_GROUPS_IN_WORDS.get(self.each, f"every {self.each}"))
        return self._sentence(listed(self.cells or ()))

    def _sentence(self, cells: str) -> str:
        runs = f"any {self.window} running of " if self.window and not self.text else ""
        return f"For {runs}{cells}: {self._statement}." if cells else f"{self._statement}."

    @property
    def _statement(self) -> str:
        return " ".join((self.text or self.require).split()).removesuffix(".")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            return "-".join(map(grid.symbol, digits))

        claim = f'says "{self._statement}"'
        named = tuple(dict.fromkeys(self.named_cells()))
        if self.each:
            name = f'the rule "{self._statement}"'
            for cells, _ in self._instances(grid):
                yield Wording(name, f"holds {along(cells)}", cells, gist)
        elif self._is_line:
            yield Wording(f"the line {along(self.cells or ())}", claim, named, gist, "line")
        else:
            name = f"the {'cage' if self.cells else 'rule'} at {min(named)}"
            yield Wording(name, claim, named, gist)

    def as_example(self) -> tuple[Place, Keys, int | None] | None:
        if not self.cells or parse(self.require).cells or self.names_layer:
            return None
        keys: Keys = {"require": self.require, "window": self.window, "text": self.text}
        if self.window and self._is_line:
            return "lines", keys, None
        is_edge = dist(self.cells[0], self.cells[-1]) == 1
        small: dict[int, Place] = {1: "single_cells", 2: "edges" if is_edge else "lines"}
        place = small.get(len(self.cells), "lines" if self._is_line else "cages")
        return place, keys, len(self.cells)


@lru_cache(maxsize=512)
def _instances(
    require: str, each: _Each | None, cells: _Group | None, window: int | None, grid: Grid
) -> list[_Instance]:
    groups = _groups(each, grid) if each else [cells or ()]
    if window:
        groups = [g[start : start + window] for g in groups for start in range(len(g) - window + 1)]
    named = parse(require).cells
    if not (each or cells or parse(require).names):
        raise InputError("require: it names no cell")
    # Where groups are of the grid's own cells, none twice, those of one size share a template.
    templates: dict[int, _Template] = {}
    is_plain = not named and (not cells or len(grid.cell_set.intersection(cells)) == len(cells))
    found = []
    for group in groups:
        own = group if is_plain else tuple(dict.fromkeys(group + named))
        if not is_plain or len(group) not in templates:
            places = tuple(map(own.index, group + named))
            domains = [grid.digits] * len(own) if is_plain else [grid.values_in([c]) for c in own]
            with located("require"):
                templates[len(group)] = _template(require, places, tuple(domains))
        found.append(_Instance(own, templates[len(group)]))
    return found


def _groups(each: _Each, grid: Grid) -> list[_Group]:
    if each in _STEPS:
        return list(grid.pairs(_STEPS[each]))
    if each == "2x2":
        return full_squares(grid)
    if each == "grid":
        return [grid.cells]
    if each == "region":
        return [tuple(sorted(cells)) for _, cells in grid.regions]
    lines = []
    for corner, rows, columns in grid.frames:
        if each == "row":
            lines += [rectangle(start, 1, columns) for start in rectangle(corner, rows, 1)]
        else:
            lines += [rectangle(start, rows, 1) for start in rectangle(corner, 1, columns)]
    return [group for line in lines if (group := tuple(filter(grid.__contains__, line)))]
