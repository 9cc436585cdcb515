"""What `check_model` found, in words and as a picture."""

from dataclasses import dataclass, field

from ..core.display import Displayable
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..render import Picture, beside, draw, mimebundle
from ..solving.check import Check
from ..solving.conflicts import Blame
from ..solving.result import Status


@dataclass(frozen=True)
class ModelCheck(Displayable):
    """The outcome of `check_model`. Each verdict is True or False if proved, and None if not."""

    puzzle: Puzzle = field(repr=False)
    sound: bool | None
    """Whether every grid that the model allows is a solution."""
    complete: bool | None
    """Whether the model allows every solution."""
    wrongly_allowed: Filling | None = None
    """A cell is blank where the model put no digit there, or several, or one out of range."""
    broken: tuple[str, ...] = ()
    """The rules and givens that `wrongly_allowed` breaks, or what is wrong in its blank cells."""
    wrongly_forbidden: Filling | None = None
    sentences: tuple[str, ...] = field(default=(), repr=False)
    """What was found in each direction, and on what evidence."""
    timed_out: bool = False

    @property
    def status(self) -> Status:
        """`none` if the two differ, else `timeout` or `solved`, which is a proof if `proved`."""
        if self.differs:
            return Status.NONE
        return Status.TIMEOUT if self.timed_out else Status.SOLVED

    @property
    def differs(self) -> bool:
        """Whether a grid was found on which the model and the spec disagree."""
        return self.sound is False or self.complete is False

    @property
    def proved(self) -> bool:
        """Whether the model is proved to allow the solutions and nothing else."""
        return bool(self.sound and self.complete)

    def __str__(self) -> str:
        verdict = "No difference was found, but that is not a proof."
        if self.differs:
            verdict = "The model differs from the spec."
        elif self.proved:
            verdict = "The model matches the spec."
        return "\n".join([verdict, *self.sentences])

    def picture(self) -> Picture | None:
        """The grids on which the two disagree, if any."""
        pictures = []
        if (grid := self.wrongly_allowed) is not None and grid.complete:
            shown, first = self._showing(grid), self.broken[:1]
            wrong = Check(shown, False, True, first, blame=Blame.on(shown, first))
            pictures.append(draw(wrong, title="The model allows this grid"))
        elif grid is not None:
            blanks = [cell for cell in grid.grid.cells if cell not in grid]
            title = f"The model allows this grid, where {self.broken[0]}"
            pictures.append(draw(self._showing(grid), title=title, highlight=blanks))
        if (grid := self.wrongly_forbidden) is not None:
            right = Check(self._showing(grid), True, True)
            pictures.append(draw(right, title="The model forbids this grid"))
        return beside(*pictures) if pictures else None

    def _showing(self, grid: Filling) -> Puzzle:
        kept = dict(self.puzzle.givens.items() & grid.items())
        return self.puzzle.replace(givens=kept, entries=grid, candidates={})

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        picture = self.picture()
        return (mimebundle(picture) if picture else {}) | {"text/plain": str(self)}
