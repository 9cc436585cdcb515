"""The rule catalogue. Every rule type in a file of this folder is registered and exported."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from ..core.rule import RULE_TYPES

if TYPE_CHECKING:  # type checkers cannot follow the loop
    # ruff: noqa: F403, F405
    from ..core.rule import Distinct as Distinct
    from .cages import *
    from .cells import *
    from .chaos import *
    from .composite import *
    from .counts import *
    from .dots import *
    from .formula import *
    from .full_rank import *
    from .general import *
    from .layers import *
    from .lines import *
    from .outside import *
    from .regions import *
    from .rooms import *
    from .rosters import *
    from .sandwich import *
    from .sums import *
    from .whole_grid import *
else:
    for _module in iter_modules(__path__):
        import_module(f".{_module.name}", __name__)
    _classes = {rule.__name__: rule for rule in RULE_TYPES.values() if rule.is_built_in()}
    globals().update(_classes)
    __all__ = sorted(_classes)
