"""Our own format: a puzzle as TOML."""

import tomllib
from typing import Any

import tomli_w
from pydantic.json_schema import models_json_schema

from .. import rules as _catalogue  # noqa: F401  (registers the rule types)
from ..core.errors import InputError, excerpt
from ..core.limits import MAX_NESTING
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES
from ..core.spec import Spec

FORMAT = 1


def parse_spec(text: str) -> Puzzle:
    """Read a TOML spec."""
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"the spec is nested past the limit of {MAX_NESTING}") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    version = keys.pop("format", FORMAT)
    if version != FORMAT:
        raise InputError(f"format: this release reads format {FORMAT}, not {excerpt(version)}")
    return Puzzle(**keys)


def dump(puzzle: Puzzle) -> str:
    """The puzzle as a TOML spec, which `load` reads back as an equal puzzle."""
    return tomli_w.dumps({"format": FORMAT, **puzzle.to_spec()}, multiline_strings=True)


def schema() -> dict[str, Any]:
    """The JSON Schema of a spec, with every rule type registered so far."""
    kinds = sorted(RULE_TYPES.items())
    models: list[type[Any]] = [Spec, *(rule for _, rule in kinds)]
    references, shared = models_json_schema([(model, "validation") for model in models])
    definitions = shared["$defs"]

    def definition(model: type[Any]) -> Any:
        return definitions[references[model, "validation"]["$ref"].rpartition("/")[2]]

    for kind, rule in kinds:
        definition(rule)["properties"]["type"] = {"const": kind}
        definition(rule).setdefault("required", []).append("type")
    top: dict[str, Any] = dict(definition(Spec), title="sudoku-models spec")
    any_rule = {"oneOf": [references[rule, "validation"] for _, rule in kinds]}
    top["properties"] = top["properties"] | {
        "format": {"const": FORMAT},
        "rules": {"type": "array", "items": any_rule},
    }
    del definitions[Spec.__name__]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}
