"""One question to the solvers."""

from ..engine.tally import ANY as ANY
from ..engine.tally import Within
from .oracle import ONE_THREAD as ONE_THREAD
from .oracle import Oracle
from .oracle import Undecided as Undecided
from .oracle import clue_constraint as clue_constraint

Assumptions = Within
Query = Oracle
