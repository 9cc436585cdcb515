"""Readers and writers, one module a format, and the detection that chooses among them."""

from .reading import dump, load, load_all, read
from .shipped import variant_names
from .spec import schema

__all__ = ["dump", "load", "load_all", "read", "schema", "variant_names"]
