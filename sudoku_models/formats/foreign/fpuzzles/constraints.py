"""From the constraint keys of f-puzzles to the spec keys of our rules."""

from collections.abc import Callable, Iterator

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.limits import MAX_RULES
from ...json_values import as_list, as_text, whole
from ..setters import Keys, ray, seen_from, tables
from .vocabulary import (
    DIRECTIONS,
    DOTS,
    FLAGS,
    INDEXERS,
    LINES,
    MARKED_CELLS,
    OUTSIDE,
    XV_TOTALS,
)

_ITEM_KEYS = {
    *("cell", "cells", "cloneCells", "lines", "direction", "value", "values"),
    *("outlineC", "fontC", "baseC", "width", "height", "size", "angle", "isNewConstraint"),
}


class Constraints:
    """The constraints of one puzzle, and the warnings that reading them gives."""

    def __init__(self, data: Keys, size: int) -> None:
        self.data, self.size = data, (size, size)
        self.warnings: list[str] = []
        self.unknown_keys: set[str] = set()

    def rules(self) -> Iterator[Keys]:
        yield from (dict(rule) for key, rule in FLAGS.items() if self.flag(key))
        for key, read in _READERS.items():
            for number, item in enumerate(self._items(key), 1):
                with located(f"{key} {number}"):
                    yield from list(read(self, key, item))
        for key in MARKED_CELLS:
            items = self._items(key)
            with located(key):
                cells = list(dict.fromkeys(as_cell(item.get("cell")) for item in items))
            if cells:
                yield {"type": key, "cells": cells}
        yield from self._negatives()

    def flag(self, key: str) -> bool:
        if (value := self.data.get(key)) and str(value).lower() not in ("true", "1", "false"):
            raise InputError(f"{key}: expected true or false, got {excerpt(value)}")
        return str(value).lower() in ("true", "1")

    def _items(self, key: str) -> list[Keys]:
        if not self.data.get(key):
            return []
        with located(key):
            if len(items := tables(self.data[key])) > MAX_RULES:
                raise InputError(f"{len(items):,} rules is past the limit of {MAX_RULES:,}")
        self.unknown_keys.update(f"{key}.{name}" for name in set().union(*items) - _ITEM_KEYS)
        return items

    def _value(self, key: str, item: Keys) -> int | None:
        """A clue's number. Setters also write `?` or `<10`, which only the rule text explains."""
        written = as_text(item.get("value"))
        if written and whole(written) is None:
            self.warnings.append(
                f"the {key} clue {excerpt(written)} is not a number, and was left out"
            )
        return whole(written)

    def _negatives(self) -> Iterator[Keys]:
        with located("negative"):
            names = {as_text(name).lower() for name in as_list(self.data.get("negative") or None)}
        if unknown := names - {"ratio", "difference", "xv", "foglight"}:
            raise InputError(f"cannot read the negative constraint {excerpt(min(unknown))}")
        dots = [item for key in DOTS for item in self._items(key)]
        dotted = list(map(_cells, dots))
        kinds = []
        if self.flag("nonconsecutive") or "difference" in names:
            kinds.append("non-consecutive")
        if "ratio" in names:
            kinds.append("negative-ratio")
        yield from ({"type": kind, "exempt": dotted} for kind in kinds)
        usual = {"difference": (None, 1), "ratio": (None, 2)}
        values = ((key, whole(item.get("value"))) for key in DOTS for item in self._items(key))
        if kinds and any(value not in usual[key] for key, value in values):
            self.warnings.append(
                "the negative constraint was read as barring only a difference of 1 or a ratio "
                "of 2, although some dots carry other numbers"
            )
        if "xv" in names:
            yield {"type": "negative-xv", "exempt": list(map(_cells, self._items("xv")))}

    def cage(self, key: str, item: Keys) -> Iterator[Keys]:
        if cells := _cells(item):
            yield {"type": "cage", "cells": cells, "total": self._value(key, item) or None}

    def extra_region(self, key: str, item: Keys) -> Iterator[Keys]:
        if cells := _cells(item):
            yield {"type": "regions", "regions": [cells]}

    def line(self, key: str, item: Keys) -> Iterator[Keys]:
        rule = dict(LINES[key])
        if (value := self._value(key, item)) is not None:
            if key not in ("whispers", "lockout"):
                raise InputError(f"cannot tell what a value of {value} means on this line")
            rule["gap"] = value
        yield from (rule | {"cells": path} for path in _paths(item) if len(path) > 1)

    def arrow(self, key: str, item: Keys) -> Iterator[Keys]:
        paths = [path for path in _paths(item) if len(path) > 1]
        for start in {path[0] for path in paths}.difference(_cells(item)):
            self.warnings.append(f"an arrow starts off its bulb, at {start}, which was not counted")
        shafts = [path[1:] for path in paths]
        yield from ({"type": "arrow", "bulb": _cells(item), "cells": shaft} for shaft in shafts)

    def dot(self, key: str, item: Keys) -> Iterator[Keys]:
        value = self._value(key, item)
        if value is not None or not as_text(item.get("value")):
            yield {"type": key, "cells": _cells(item)} | (
                {} if value is None else {DOTS[key]: value}
            )

    def xv(self, key: str, item: Keys) -> Iterator[Keys]:
        if letter := as_text(item.get("value")).upper():
            if letter not in XV_TOTALS:
                raise InputError(f"expected X or V, got {excerpt(letter)}")
            yield {"type": "xv", "cells": _cells(item), "total": XV_TOTALS[letter]}

    def quadruple(self, key: str, item: Keys) -> Iterator[Keys]:
        if digits := as_list(item.get("values")):
            yield {"type": "quadruple", "cells": _cells(item), "digits": digits}

    def clone(self, key: str, item: Keys) -> Iterator[Keys]:
        yield {"type": "clone", "cells": _cells(item), "twins": _cells(item, "cloneCells")}

    def indexer(self, key: str, item: Keys) -> Iterator[Keys]:
        if cells := _cells(item):
            yield {"type": "indexing", "cells": cells, "by": INDEXERS[key]}

    def little_killer(self, key: str, item: Keys) -> Iterator[Keys]:
        if (total := self._value(key, item)) is not None:
            cells = tuple(_cells(item) if "cells" in item else ())
            if not cells and (step := DIRECTIONS.get(as_text(item.get("direction")).upper())):
                cells = ray(as_cell(item.get("cell")), step, self.size)
            yield {"type": "little-killer", "cells": cells, "total": total}

    def outside(self, key: str, item: Keys) -> Iterator[Keys]:
        if (total := self._value(key, item)) is not None:
            place = as_cell(item.get("cell"))
            if not (cells := seen_from(place, self.size)):
                raise InputError(f"{place} is not beside a row or a column")
            yield {"type": OUTSIDE[key], "cells": cells, "total": total}


def _cells(item: Keys, key: str = "cells") -> list[Cell]:
    if item and key not in item:
        raise InputError(f"the key {key!r} is missing")
    return list(map(as_cell, as_list(item.get(key))))


def _paths(item: Keys) -> list[list[Cell]]:
    if "lines" not in item:
        raise InputError("the key 'lines' is missing")
    return [list(map(as_cell, as_list(path))) for path in as_list(item["lines"])]


_READERS: dict[str, Callable[[Constraints, str, Keys], Iterator[Keys]]] = {
    "killercage": Constraints.cage,
    "extraregion": Constraints.extra_region,
    "arrow": Constraints.arrow,
    "xv": Constraints.xv,
    "quadruple": Constraints.quadruple,
    "clone": Constraints.clone,
    "littlekillersum": Constraints.little_killer,
    **dict.fromkeys(LINES, Constraints.line),
    **dict.fromkeys(DOTS, Constraints.dot),
    **dict.fromkeys(INDEXERS, Constraints.indexer),
    **dict.fromkeys(OUTSIDE, Constraints.outside),
}
KEYS = {*_READERS, *FLAGS, *MARKED_CELLS, "disjointgroups", "nonconsecutive", "negative"}
"""Every constraint key that can be read."""
