"""The hook through which objects draw themselves without importing a renderer."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    """Shows itself in Jupyter, by the renderer that the package root installs."""

    __slots__ = ()
    renderer: ClassVar[Callable[[object], dict[str, str]]]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return Displayable.renderer(self)
