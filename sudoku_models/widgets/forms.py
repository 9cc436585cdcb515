"""A form for any rule type, read off its fields, and the rule that a filled-in form states."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from inspect import getdoc
from typing import Any, Literal, NamedTuple, get_args, get_origin

from ..core.cells import Cell, RegionMap
from ..core.errors import InputError
from ..core.grid import Grid
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES, Rule, as_rule

_CELL_KINDS = ("cell", "cells", "groups")
"""By how deep in tuples a field's cells lie."""


class Blank(NamedTuple):
    """One field of a form."""

    name: str
    kind: str
    """One of `_CELL_KINDS`, or `choice`, `flag`, `list`, `number`, `words` or `value`."""
    required: bool
    default: str
    choices: list[str]


def kinds() -> list[tuple[str, str]]:
    """Each rule type, under its own name and under each other name that people know it by."""
    others = [(f"{name} ({k})", k) for k, rule in RULE_TYPES.items() for name in rule.also_called]
    return sorted([*zip(RULE_TYPES, RULE_TYPES, strict=True), *others])


def rule_list(puzzle: Puzzle) -> list[dict[str, Any]]:
    """Each rule's title and cells, and what its form would say of its plain fields."""
    return [
        {
            "title": puzzle.grid.worded(rule.title),
            "cells": _own_cells(rule),
            "kind": rule.kind,
            "written": {k: str(v) for k, v in rule if isinstance(v, int | str)},
        }
        for rule in puzzle.rules
    ]


def _own_cells(rule: Rule) -> list[Cell]:
    return [cell for cell in dict.fromkeys(rule.named_cells()) if type(cell) is Cell]


def form_of(kind: str) -> dict[str, Any]:
    summary, *_ = (getdoc(RULE_TYPES[kind]) or "").split("\n\n")
    blanks = [blank._asdict() for blank in _blanks(kind)]
    return {"kind": kind, "summary": summary.replace("`", ""), "blanks": blanks}


def _blanks(kind: str) -> Iterator[Blank]:
    for name, field in RULE_TYPES[kind].model_fields.items():
        if name not in Rule.model_fields:
            types = list(_types(field.annotation))
            choices = [
                str(a) for each, _ in types if get_origin(each) is Literal for a in get_args(each)
            ]
            default = "" if field.is_required() or field.default in (None, ()) else field.default
            if choices and field.default is None:
                choices.insert(0, "")
            kind = "choice" if choices else _kind(types)
            yield Blank(name, kind, field.is_required(), str(default), choices)


def _types(annotation: object, depth: int = 0) -> Iterator[tuple[object, int]]:
    """The types within an annotation, each with the number of collections around it."""
    yield annotation, depth
    collection = get_origin(annotation) in (tuple, list, frozenset)
    for inner in get_args(annotation):
        yield from _types(inner, depth + 1 if collection else depth)


def _kind(types: Sequence[tuple[object, int]]) -> str:
    if (RegionMap, 0) in types:
        return "groups"
    if depths := [depth for each, depth in types if each is Cell and depth < len(_CELL_KINDS)]:
        return _CELL_KINDS[max(depths)]
    if any(depth for _, depth in types):
        return "list"
    plain = {bool: "flag", int: "number", str: "words"}
    kinds = {plain.get(each) for each, _ in types if isinstance(each, type)} - {None}
    return str(kinds.pop()) if len(kinds) == 1 else "value"


def rule_from(
    kind: str,
    written: Mapping[str, str],
    selected: Sequence[Cell],
    grid: Grid,
    old: Rule | None = None,
) -> Rule:
    """Cell fields that are needed but left blank take the selection.

    Of several, each but the last takes one cell: an arrow is drawn from its bulb. Of an `old`
    rule that is being changed, what the form does not show is kept.
    """
    blanks = list(_blanks(kind))
    keys = {b.name: _value(b, text) for b in blanks if (text := written.get(b.name, "").strip())}
    wanting = [b for b in blanks if b.kind in _CELL_KINDS and b.required and b.name not in keys]
    if old and old.kind == kind:
        shown = {b.name for b in blanks if isinstance(getattr(old, b.name), int | str)}
        keys = {key: value for key, value in old if key not in shown} | keys
        if list(selected) == _own_cells(old):
            wanting = []
    if len(selected) < len(wanting):
        raise InputError(f"{kind}: first select its cells on the grid")
    for place, blank in enumerate(wanting):
        cells = selected[place:] if blank is wanting[-1] else selected[place : place + 1]
        keys[blank.name] = _value(blank, " ".join(map(str, cells)))
    try:
        rule = as_rule({"type": kind, **keys})
        rule.fit(grid)
    except InputError:
        # A rule that may go without cells, such as a formula, can turn out to need them.
        if not selected or keys.get("cells") or "cells" not in RULE_TYPES[kind].model_fields:
            raise
        return as_rule({"type": kind, **keys, "cells": selected})
    return rule


def _value(blank: Blank, text: str) -> object:
    """Values are written as in a spec, but a list needs no brackets and a word no quotes."""
    if blank.kind == "groups":
        return [group for group in text.split(";") if group.strip()]
    if blank.kind in ("cell", "cells", "words"):
        return text
    if blank.kind == "list" and not text.startswith(("[", "{")):
        return [_literal(word) for word in text.replace(",", " ").split()]
    return _literal(text)


def _literal(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text
