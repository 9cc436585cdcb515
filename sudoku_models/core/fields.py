"""Validated spec data: the base of rules and objectives, and the types of their fields."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from .cells import Cell, RegionMap, as_cell, as_cells, as_path, as_regions, in_order
from .errors import InputError, excerpt, unknown_name
from .limits import MAX_NUMBER
from .naming import naming_in_force
from .numbers import as_number, is_number

if TYPE_CHECKING:
    # Seen as a BaseModel, a rule would get a signature that refuses `cells=["r1c1"]`, since type
    # checkers take a field's type for its argument's.
    class _Model:
        model_fields: ClassVar[dict[str, Any]]
        model_fields_set: set[str]
        __pydantic_validator__: ClassVar[Any]

        def __init__(self, /, **keys: Any) -> None: ...
        def __iter__(self) -> Iterator[tuple[str, Any]]: ...
        def model_dump(self, **options: Any) -> dict[str, Any]: ...
        def model_copy(self, **options: Any) -> Self: ...
        @classmethod
        def model_construct(cls, **keys: Any) -> Self: ...

else:
    _Model = BaseModel


class SpecData(_Model):
    """Frozen data whose fields are spec keys. A bad value raises `InputError`."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, validate_default=True
    )

    def __init__(self, /, **keys: Any) -> None:
        try:
            self.__pydantic_validator__.validate_python(keys, self_instance=self)
        except ValidationError as error:
            raise _first_problem(type(self), error) from None

    def to_spec(self) -> dict[str, Any]:
        """The keys that differ from their defaults, as plain data."""
        return self.model_dump(mode="json", exclude_defaults=True)


_KEY_SYNONYMS = {
    **dict.fromkeys(("sum", "value", "clue", "target"), "total"),
    **dict.fromkeys(("line", "path"), "cells"),
    **dict.fromkeys(("grid", "puzzle", "board", "clues"), "givens"),
    "title": "name",
    "constraints": "rules",
    "boxes": "box",
    "unique": "distinct",
    "coefficients": "weights",
}
_IN_PLAIN_WORDS = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    "tuple_type": "should be a list in square brackets",
    "missing": "is missing",
}


def _first_problem(model: type[SpecData], error: ValidationError) -> InputError:
    # A misspelt key also leaves the right one missing; the misspelling is the cause.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    key, *inner = problem["loc"] or ("",)
    if problem["type"] == "extra_forbidden":
        if "penalty" in model.model_fields and key in ("size", "givens", "entries", "objective"):
            return InputError(f"the key {key!r} is the puzzle's; put it above the first [[rules]]")
        return unknown_name("key", key, model.model_fields, _KEY_SYNONYMS)
    if problem["type"] == "missing" and not inner:
        return InputError(f"the key {key!r} is missing")
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    else:
        wanted = _IN_PLAIN_WORDS.get(problem["type"]) or problem["msg"].removeprefix("Input ")
        cause = f"{wanted}, got {excerpt(problem['input'])}"
        cause = cause[0].lower() + cause[1:]
    items = [f"item {n + 1}" for n in inner if isinstance(n, int)]
    place = ", ".join([f"layer {inner[0]}" if key == "layers" and inner else str(key), *items])
    return InputError(f"{place}: {cause}" if place else cause)


def _as_number(value: object) -> object:
    if isinstance(value, bool):
        raise InputError(f"should be a number, got {str(value).lower()}")
    return as_number(value) if isinstance(value, str) and is_number(value) else value


def as_digit(value: object) -> object:
    """The digit that a label stands for. A number is a label only if it is text, or is no digit."""
    if (naming := naming_in_force()) is None:
        return value
    is_digit = not isinstance(value, int) or value in naming.digits or naming.numbers_clash
    if is_digit and not isinstance(value, str):
        return value
    if (digit := naming.digit(value)) is not None:
        return digit
    if isinstance(value, str) and (naming.numbers_clash or not is_number(value)):
        raise naming.unknown_digit(value)
    return value


def _names(cells: tuple[Cell, ...]) -> list[str]:
    return [str(cell) for cell in cells]


_CELL = {
    "anyOf": [
        {"type": "string"},
        {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    ]
}
_CELLS = {"anyOf": [{"type": "array", "items": _CELL, "minItems": 1}, {"type": "string"}]}
REGIONS_SCHEMA = {
    "anyOf": [
        {"type": "string"},
        {"type": "array", "items": _CELLS},
        {"type": "array", "items": {"type": "array", "items": {"type": ["integer", "string"]}}},
        {"type": "object", "additionalProperties": _CELLS},
    ]
}

IN_ORDER = BeforeValidator(in_order)
"""Marks a field whose order matters, so that it refuses a set."""
Whole = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER), BeforeValidator(_as_number)]
"""A whole number within the stated limit."""
Number = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER), BeforeValidator(_as_number)]
"""A finite number within the stated limit."""
Digit = Annotated[Whole, BeforeValidator(as_digit), WithJsonSchema({"type": ["integer", "string"]})]
"""A digit, or its label."""
OneCell = Annotated[Cell, PlainValidator(as_cell), PlainSerializer(str), WithJsonSchema(_CELL)]
"""`"r1c2"` or `[1, 2]`."""
Cells = Annotated[
    tuple[Cell, ...], PlainValidator(as_cells), PlainSerializer(_names), WithJsonSchema(_CELLS)
]
"""One or more cells, none of them twice."""
CellPath = Annotated[
    tuple[Cell, ...], PlainValidator(as_path), PlainSerializer(_names), WithJsonSchema(_CELLS)
]
"""One or more cells, which may repeat."""
RegionsField = Annotated[
    RegionMap,
    PlainValidator(as_regions),
    PlainSerializer(RegionMap.to_spec),
    WithJsonSchema(REGIONS_SCHEMA),
]
"""A map, a list of cell lists, or a table from label to cells."""
