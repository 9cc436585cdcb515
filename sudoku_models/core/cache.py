"""The one bounded cache, for what `functools.lru_cache` is too slow or too rigid for."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Cache(dict[_Key, _Value], Generic[_Key, _Value]):
    """A table that starts afresh when it has `room` entries. A hit costs one dictionary look-up.

    With `compute` it fills itself. Without, the caller uses `get` and `put`.

    >>> squares = Cache(lambda number: number * number, room=2)
    >>> squares[3], squares[4], squares[5], len(squares)
    (9, 16, 25, 1)
    """

    def __init__(
        self, compute: Callable[[_Key], _Value] | None = None, room: int = 100_000
    ) -> None:
        self._compute, self._room = compute, room

    def __missing__(self, key: _Key) -> _Value:
        if self._compute is None:
            raise KeyError(key)
        return self.put(key, self._compute(key))

    def put(self, key: _Key, value: _Value) -> _Value:
        if len(self) >= self._room:
            self.clear()
        self[key] = value
        return value
