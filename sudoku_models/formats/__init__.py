"""Readers and writers, one module a format, and the detection that chooses among them."""

from typing import TYPE_CHECKING

from .reading import dump, load, load_all, read
from .shipped import variant_names
from .spec import schema

if TYPE_CHECKING:
    from .writing import convert
else:

    def __getattr__(name: str) -> object:
        """The writers are imported on first use, to keep start-up short."""
        if name != "convert":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .writing import convert

        return convert


__all__ = ["convert", "dump", "load", "load_all", "read", "schema", "variant_names"]
