"""Our own format: a puzzle as TOML."""

import os
import re
import tomllib
from collections.abc import Container
from pathlib import Path
from types import GenericAlias
from typing import Any

import tomli_w
from pydantic import TypeAdapter

from .. import rules as _catalogue  # noqa: F401  (registers the rule types)
from ..core.errors import InputError, excerpt, located
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES
from ..core.spec import Spec
from .json_values import MAX_DEPTH, printable, too_deep
from .tables import TABLE_SUFFIXES, read_table

FORMAT = 1
_TABLE_KEYS = ("givens", "entries", "costs", "weights", "nearest")
_MOST_BITS = 1_000  # Python refuses to print a much longer number, even in a message

# tomllib's time grows with the square of a key's parts. A key, unlike givens, ends in = or ].
_KEY_PART = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[\w-]++)[ \t]*+\.[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(
    rf"(?:^[ \t\[]*+|[{{,][ \t]*+)(?:{_KEY_PART}){{100,}}+[^\n=\]]{{0,99}}[=\]]", re.MULTILINE
)
_WIDTH = 100
# A string of several lines is matched too, so that nothing in it is taken for a list.
_TALL_LIST = re.compile(
    r'"""\n(?:\\.|[^\\"])*+"""'
    r"|^(?P<start>.*\[)\n(?P<items>(?: ++[^\[\]{\n].*,\n)++)(?P<indent> *)\]",
    re.MULTILINE,
)


def parse_spec(text: str, folder: Path | None = None) -> Puzzle:
    """Read a TOML spec. Tables that it names are files in `folder`."""
    if _LONG_DOTTED_KEY.search(text):
        raise too_deep()
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        if "\xa0" in text:  # Text copied from a web page has no-break spaces.
            return parse_spec(text.replace("\xa0", " "), folder)
        raise InputError(f"not valid TOML: {error}{_line_at_fault(text, error)}") from None
    return from_keys(keys, folder)


def _line_at_fault(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    advice = "" if re.search(r"[=\[\]\"]", line) else "; start a title or a comment with #"
    return f": {excerpt(line)}{advice}" if line else ""


def from_keys(written: dict[str, Any], folder: Path | None = None) -> Puzzle:
    """Make the puzzle of a parsed spec, whatever the case of its keys."""
    keys = _lowered(_tidied(written, depth=0))
    for table in ("objective", "labels"):
        if isinstance(keys.get(table), dict):
            keys[table] = _lowered(keys[table])
    if isinstance(layers := keys.get("layers"), dict):
        keys["layers"] = {
            name: _lowered(layer) if isinstance(layer, dict) else layer
            for name, layer in layers.items()
        }
    if isinstance(objective := keys.get("objective"), dict) and "sense" in objective:
        objective["sense"] = str(objective["sense"]).lower()
    for section in (keys, objective):
        if isinstance(section, dict):
            section.update(_tables_in_files(section, folder))
    version = keys.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise InputError(f"format: this release reads format {FORMAT}, not {excerpt(version)}")
    return Puzzle(**keys)


def _tables_in_files(keys: dict[str, Any], folder: Path | None) -> dict[str, Any]:
    tables = {}
    for key in _TABLE_KEYS:
        if isinstance(name := keys.get(key), str) and name.strip().lower().endswith(TABLE_SUFFIXES):
            with located(key):
                tables[key] = read_table(_beside(name.strip(), folder))
    return tables


def _beside(name: str, folder: Path | None) -> Path:
    """A spec may come from anyone, so it reads nothing outside its own folder."""
    if folder is None:
        raise InputError(f"only a spec that is itself a file can name the file {excerpt(name)}")
    path = folder / name
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a name too long)
        raise InputError(f"there is no file {excerpt(name)} beside the spec")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{excerpt(name)} is outside the spec's folder; move it there")
    return path


def _tidied(value: Any, depth: int) -> Any:
    """Turn 5.0 into 5, mend JSON's text, and put the keys of rules in lower case."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_NUMBER:
        return int(value)
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise InputError(f"a number is far past the limit of {MAX_NUMBER:,}")
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [_tidied(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = {printable(key): _tidied(item, depth + 1) for key, item in value.items()}
    kind = next((str(item) for key, item in table.items() if key.lower() == "type"), None)
    if kind is None:
        return table
    return _lowered(table, keep=RULE_TYPES[kind].model_fields if kind in RULE_TYPES else ())


def _lowered(table: dict[str, Any], keep: Container[str] = ()) -> dict[str, Any]:
    lowered = {}
    for written, value in table.items():
        key = written if written in keep else written.lower()
        if key in lowered:
            raise InputError(f"the key {excerpt(key)} is given twice")
        lowered[key] = value
    return lowered


def dump(puzzle: Puzzle) -> str:
    """The puzzle as a TOML spec, which `load` reads back as an equal puzzle."""
    text = tomli_w.dumps({"format": FORMAT, **puzzle.to_spec()}, multiline_strings=True)
    return _TALL_LIST.sub(_packed, text)


def _packed(found: re.Match[str]) -> str:
    """A list that has a line for each item, on as few lines as hold it."""
    if not found["items"]:
        return found[0]
    items, indent = [line.strip() for line in found["items"].split("\n")[:-1]], found["indent"]
    if len(whole := f"{found['start']}{' '.join(items).removesuffix(',')}]") < _WIDTH:
        return whole
    rows = [f"{indent}    {items[0]}"]
    for item in items[1:]:
        if len(rows[-1]) + len(item) < _WIDTH:
            rows[-1] += f" {item}"
        else:
            rows.append(f"{indent}    {item}")
    return "\n".join([found["start"], *rows, f"{indent}]"])


def schema() -> dict[str, Any]:
    """The JSON Schema of a spec, with every rule type registered so far."""
    kinds = sorted(RULE_TYPES)
    # One schema for all the models, so that they share their definitions.
    every_model: Any = GenericAlias(tuple, (Spec, *(RULE_TYPES[kind] for kind in kinds)))
    shared = TypeAdapter(every_model).json_schema()
    definitions, references = shared["$defs"], shared["prefixItems"][1:]
    for kind, reference in zip(kinds, references, strict=True):
        definition = definitions[reference["$ref"].rpartition("/")[2]]
        definition["properties"]["type"] = {"const": kind}
        definition.setdefault("required", []).append("type")
    top: dict[str, Any] = dict(definitions.pop(Spec.__name__), title="sudoku-models spec")
    top["properties"] = top["properties"] | {
        "format": {"const": FORMAT},
        "rules": {"type": "array", "items": {"oneOf": references}},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}
