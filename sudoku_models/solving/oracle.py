"""Moved to `query`."""

from .encoding import clue_constraint, helping_constraints
from .options import ONE_THREAD
from .query import Query as Oracle
from .query import Undecided

__all__ = ["ONE_THREAD", "Oracle", "Undecided", "clue_constraint", "helping_constraints"]
