"""The options of `generate`, checked."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from ..core.errors import InputError, unknown_name
from ..core.fields import SpecData, Whole
from ..core.limits import MAX_SIDE, MIN_SIDE
from ..solving.grade import LEVELS
from .symmetries import SYMMETRIES

TIME_LIMIT = 120.0
"""The default seconds for a puzzle. Some requests cannot be met, and nothing shows it sooner."""


def _one_of(what: str, names: Collection[str]) -> BeforeValidator:
    def check(written: object) -> str:
        if (name := str(written).lower()) not in names:
            raise unknown_name(what, written, names)
        return name

    return BeforeValidator(check)


def _names(written: object) -> object:
    """One string may hold several names."""
    words = written.replace(",", " ").split() if isinstance(written, str) else written
    if not isinstance(words, list | tuple) or not words:
        raise InputError("must name rule types, as in 'arrow,kropki'")
    return [str(word).lower() for word in words]


class Wishes(SpecData):
    """`generate` says what they mean."""

    size: Annotated[Whole, Field(ge=MIN_SIDE, le=MAX_SIDE)] | None = None
    level: Annotated[str, _one_of("level", LEVELS)] | None = None
    symmetry: Annotated[str, _one_of("symmetry", SYMMETRIES)] = "none"
    minimal: bool | None = None
    keep_layout: bool | None = None
    total: Whole | None = None
    distinct: bool | None = None
    time_limit: Annotated[float, Field(ge=0, allow_inf_nan=True)] | None = TIME_LIMIT
    holes: Whole | None = None
    clues: Annotated[tuple[str, ...], BeforeValidator(_names)] | None = None
    planted: bool = False

    @property
    def unique(self) -> bool:
        """Whether the puzzle is to have just one solution."""
        return self.holes is None and not self.planted

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if not self.unique and (self.level or self.symmetry != "none" or self.minimal is not None):
            raise InputError(
                "holes and planted puzzles are made at random, with no promise of one solution, "
                "so they do not go with level, symmetry or minimal"
            )
        return self

    def __str__(self) -> str:
        level = f" of level {self.level}" if self.level else ""
        symmetry = f" with {self.symmetry} symmetry" if self.symmetry != "none" else ""
        return f"a {'minimal ' if self.minimal else ''}puzzle{level}{symmetry}"
