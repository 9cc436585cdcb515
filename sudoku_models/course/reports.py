"""What `check_model` and `check_builder` found, in words and as a picture."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..formats import dump
from ..solving.query import Query

if TYPE_CHECKING:
    from ..render import Picture

Verdict = Literal["right", "wrong", "error", "timeout", "undecided"]


class _Drawn(Report):
    def picture(self) -> "Picture | None":
        raise NotImplementedError

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from ..render import mimebundle

        return (mimebundle(drawn) if (drawn := self.picture()) else {}) | {"text/plain": str(self)}


@dataclass(frozen=True)
class ModelCheck(_Drawn):
    """The outcome of `check_model`. Each verdict is True or False if proved, and None if not."""

    puzzle: Puzzle = field(repr=False)
    sound: bool | None = None
    """Whether every grid that the model allows is a solution."""
    complete: bool | None = None
    """Whether the model allows every solution."""
    wrongly_allowed: Filling | None = None
    """A cell is blank where the model put no digit there, or several, or one out of range."""
    broken: tuple[str, ...] = ()
    """The rules and givens that `wrongly_allowed` breaks, or what is wrong in its blank cells."""
    wrongly_forbidden: Filling | None = None
    sentences: tuple[str, ...] = field(default=(), repr=False)
    """What was found in each direction, and on what evidence."""
    timed_out: bool = False
    solutions: int | None = None
    """How many the puzzle has, if they were all listed."""

    @property
    def status(self) -> Status:
        """`none` if the two differ, else `timeout` or `solved`, which is a proof if `proved`."""
        return Status.NONE if self.differs else Status.TIMEOUT if self.timed_out else Status.SOLVED

    @property
    def differs(self) -> bool:
        """Whether a grid was found on which the model and the spec disagree."""
        return False in (self.sound, self.complete)

    @property
    def proved(self) -> bool:
        """Whether the model is proved to allow this puzzle's solutions and nothing else."""
        return bool(self.sound and self.complete)

    def __str__(self) -> str:
        lines = [
            "No difference was found on this puzzle, but that is not a proof.",
            *self.sentences,
        ]
        if self.differs:
            lines[0] = "The model differs from the spec on this puzzle."
        elif self.proved:
            lines[0] = "The model matches the spec on this puzzle."
        if not self.differs and self.solutions in range(20):
            lines.append(
                "With so few solutions, this shows little about the model: it may lack a rule, or "
                "only pin the answer. sm.check_builder tries it on other instances."
            )
        return "\n".join(lines)

    def picture(self) -> "Picture | None":
        """The grids on which the two disagree, if any, with the cells at fault marked."""
        from ..render import beside, draw

        pictures = []
        for verb, grid in (("allows", self.wrongly_allowed), ("forbids", self.wrongly_forbidden)):
            if grid is None:
                continue
            kept = dict(self.puzzle.givens.items() & grid.items())
            shown = self.puzzle.replace(givens=kept, entries=grid, candidates={})
            blanks = [cell for cell in grid.grid.cells if cell not in grid]
            title, faulty = f"The model {verb} this grid", blanks
            if grid is self.wrongly_allowed:
                title += f", {'where' if blanks else 'which breaks'} {self.broken[0]}"
                faulty = blanks or [*self.puzzle.givens.keys() - kept] or self._clash(grid)
            pictures.append(draw(shown, title=title, highlight=faulty, coordinates=True))
        return beside(*pictures) if pictures else None

    def _clash(self, grid: Filling) -> list[Cell]:
        """A minimal set of cells whose digits break the first broken rule by themselves."""
        query = Query(self.puzzle._part(self.puzzle.named_rules.keys() & self.broken[:1], ()))
        cells = list(grid)
        for cell in grid:
            if not query.solution({other: [grid[other]] for other in cells if other != cell}):
                cells.remove(cell)
        return cells if len(cells) < len(grid) else []


@dataclass(frozen=True, repr=False)
class BuilderCheck(_Drawn):
    """The outcome of `check_builder`. It is true only if the verdict is `right`."""

    verdict: Verdict
    reason: str
    instance: Puzzle | None = None
    """The smallest instance that shows a fault."""
    checks: tuple[ModelCheck, ...] = ()
    """What was found on each instance, up to the first fault."""
    error: Exception | None = None
    variables: int | None = None
    """The size of the model of the variant's own puzzle, with `constraints`."""
    constraints: int | None = None

    @property
    def grid(self) -> Filling | None:
        """A grid of `instance` that the model wrongly allows, or else wrongly forbids."""
        grids = (check.wrongly_allowed or check.wrongly_forbidden for check in self.checks)
        return next(filter(None, grids), None)

    @property
    def status(self) -> Status:
        known = {"right": Status.SOLVED, "wrong": Status.NONE, "error": Status.ERROR}
        return known.get(self.verdict, Status.TIMEOUT)

    def details(self) -> dict[str, Any]:
        keys = {
            key: getattr(self, key) for key in ("verdict", "reason", "variables", "constraints")
        }
        return keys | {"instance": self.instance and dump(self.instance)}

    def picture(self) -> "Picture | None":
        return self.checks[-1].picture() if self.verdict == "wrong" else None

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.reason}"
