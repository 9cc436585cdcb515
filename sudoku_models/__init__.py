"""Model Sudoku variants once; solve them by logic, CP-SAT or MIP.

>>> import sudoku_models as sm
>>> result = sm.solve(sm.load("clueless"))
>>> result.solution[:6], result.values["total"]
('431256', 9)
"""

import lazy_loader as _lazy

from . import rules as rules  # importing them registers the rule types
from .core.display import Displayable as _Displayable

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)


def _draw_in_jupyter(thing: object) -> dict[str, str]:
    from .render import mimebundle

    return mimebundle(thing)


_Displayable.renderer = _draw_in_jupyter
