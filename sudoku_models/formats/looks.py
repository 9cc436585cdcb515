"""Moved to `foreign`."""

from .foreign import is_encoded, is_iss, is_link, is_solo  # noqa: F401
