"""Moved to `running`."""

from .running import LOGIC_LEVELS, instances, run, run_basic
from .running import LOGIC_LEVELS as LEVELS

__all__ = ["LEVELS", "LOGIC_LEVELS", "instances", "run", "run_basic"]
