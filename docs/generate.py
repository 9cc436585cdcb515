"""Write rules.md and spec.schema.json from the rules themselves: `python docs/generate.py`."""

import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent))

from sudoku_models import formats, rules  # noqa: E402
from sudoku_models.core.rule import Rule  # noqa: E402

FAMILIES = {
    "Groups of cells": ["rule", "regions"],
    "The whole grid": ["whole_grid"],
    "Cages": ["cages"],
    "Lines": ["lines"],
    "Sums along lines": ["sums"],
    "Edges between cells": ["dots"],
    "Single cells": ["cells"],
    "Counting": ["counts"],
    "Clues outside the grid": ["outside", "sandwich", "full_rank"],
    "Regions of any size": ["rooms"],
    "Layers": ["layers", "chaos"],
    "Rosters": ["rosters"],
    "General rules": ["formula", "general", "composite"],
}

OPENING = """\
<!-- Written by docs/generate.py from the rules' docstrings and fields. -->
# Rules

A spec lists its rules by `type`. In Python the same keys go to the class, from
`sudoku_models.rules`:

```toml
[[rules]]
type = "thermometer"
cells = ["r1c1", "r1c2", "r1c3"]    # or "r1c1 r1c2 r1c3"
```

Every rule also takes `name`, which is what messages and steps call it; `draw = false`, which keeps
it out of pictures; and `penalty`, which makes it [soft](objectives.md). In Python, a set of cells
is refused where their order matters.

Adjacent cells share an edge. Digits may repeat within a clue unless it says otherwise.
A clue that nothing can satisfy gives a puzzle with no solution, and `why` names it.

Latin squares, oblong grids, digits from 0, overlapping grids, holes and worths are not rules but
[keys of the grid](spec.md#keys). For a rule that is not here, write
[a formula](extending.md#a-rule-as-a-formula). Editors can check a spec against
[spec.schema.json](spec.schema.json).
"""

_KINDS = {
    "cells": "cells",
    "twins": "cells",
    "bulb": "cells",
    "cell": "a cell",
    "index": "a cell",
    "exempt": "pairs of cells",
    "regions": "a map, or lists of cells",
    "rules": "rules",
    "bands": "lists of digits",
    "rows": "lists of digits",
    "counts": "pairs of numbers",
    "transitions": "triples",
    "start": "a state",
    "after": "cells",
    "away": "cells by digit",
    "layer": "a layer's name",
    "other": "a layer's name",
    "arms": "lists of cells",
    "digit": "a digit",
    "digits": "digits",
    "accepting": "states",
    "require": "a formula",
    "text": "a sentence",
}
_JSON_KINDS = {"integer": "a number", "array": "numbers", "boolean": "true or false"}


def _kind(key: str, schema: dict[str, Any]) -> str:
    schema = schema.get("anyOf", [schema])[0]
    if "enum" in schema:
        return ", ".join(f'`"{word}"`' for word in schema["enum"])
    if schema.get("type") == ["array", "integer"]:
        return "a number, or numbers"
    return _KINDS.get(key) or _JSON_KINDS.get(str(schema.get("type")), "a value")


def _examples() -> dict[str, list[str]]:
    """The shipped variants that use each rule type."""
    users: dict[str, list[str]] = {}
    for name in formats.variant_names():
        for kind in dict.fromkeys(rule.kind for rule in formats.load(name).rules):
            users.setdefault(kind, []).append(name)
    return users


def _entry(rule: type[Rule], examples: list[str]) -> Iterator[str]:
    yield f"### {rule.kind}\n\n{inspect.getdoc(rule)}\n"
    schemas = rule.model_json_schema()["properties"]
    keys = {key: field for key, field in rule.model_fields.items() if key not in Rule.model_fields}
    if keys:
        yield "| key | value | default |\n|---|---|---|"
        for key in sorted(keys, key=lambda key: not keys[key].is_required()):
            default = keys[key].default
            shown = "required" if keys[key].is_required() else f"`{json.dumps(default)}`"
            yield f"| `{key}` | {_kind(key, schemas[key])} | {'' if default is None else shown} |"
        yield ""
    # The shortest name is the plainest example, and stays so as other variants are added.
    example = min(examples, key=lambda name: (name != rule.kind, len(name), name), default=None)
    if rule.also_called:
        yield f"Also called {', '.join(rule.also_called)}."
    if rule.has_unit:
        yield "It takes `penalty_each`."
    yield f"Class `{rule.__name__}`." + (f" Example: `{example}`.\n" if example else "\n")


def rules_page() -> str:
    families: dict[str, list[type[Rule]]] = {title: [] for title in FAMILIES}
    title_of = {module: title for title, modules in FAMILIES.items() for module in modules}
    for rule in sorted((getattr(rules, name) for name in rules.__all__), key=lambda r: r.kind):
        module = rule.__module__.rpartition(".")[2]
        families.setdefault(title_of.get(module, "Other rules"), []).append(rule)
    lines, examples = [OPENING, "| family | types |\n|---|---|"], _examples()
    for title, members in families.items():
        lines.append(f"| {title} | {', '.join(f'[{r.kind}](#{r.kind})' for r in members)} |")
    lines.append("")
    for title, members in families.items():
        lines.append(f"## {title}\n")
        lines += [line for rule in members for line in _entry(rule, examples.get(rule.kind, []))]
    return "\n".join(lines)


def main(folder: Path) -> None:
    schema = json.dumps(formats.schema(), indent=1, ensure_ascii=False)
    (folder / "rules.md").write_text(rules_page(), encoding="utf-8")
    (folder / "spec.schema.json").write_text(f"{schema}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
