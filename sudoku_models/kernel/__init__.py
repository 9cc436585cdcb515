"""The engine's search, compiled."""

COMPILED = False
"""Whether this install has the kernel."""
