"""Our own format: a puzzle as TOML."""

import os
import re
import tomllib
from collections.abc import Container, Iterator
from itertools import pairwise, product
from pathlib import Path
from types import GenericAlias
from typing import Any

from pydantic import TypeAdapter

from .. import rules as _catalogue  # noqa: F401  (registers the rule types)
from ..core.errors import InputError, excerpt, located
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES
from ..core.sheets import Rows
from ..core.spec import SIZING_KEYS, TABLE_KEYS, Spec
from . import bare, foreign
from .document import Document, Item, each, open_document
from .json_values import MAX_DEPTH, printable, too_deep
from .leftovers import with_warnings
from .migrations import SPEC_FORMATS, spec_format, upgrade_spec

SPEC_KEYS = {"format", *Spec.model_fields}

_MOST_BITS = 1_000  # Python refuses to print a much longer number, even in a message

# tomllib's time grows with the square of a key's parts. A key, unlike givens, ends in = or ].
_KEY_PART = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[\w-]++)[ \t]*+\.[ \t]*+"""
_LONG_DOTTED_KEY = rf"(?m)(?:^[ \t\[]*+|[{{,][ \t]*+)(?:{_KEY_PART}){{100,}}+[^\n=\]]{{0,99}}[=\]]"
_TABLE_FILE = r"(?i)\.(csv|tsv|xlsx?|ods)\s*$"
_ASSIGNMENT = r"""\s*["']?([A-Za-z_][\w-]*)["']?[\w.]*\s*="""
_TABLE = r"(?i)\s*(\[\[\s*(?!none)[a-z]\w{3,}\s*\]\]|\[\s*(objective|labels|candid|regions|layers))"
# These two match strings as well, so that nothing in one is taken for a start or for a list.
_SPEC_START = (
    r"(?ms)^[ \t]*+(?:#[^\n]*+)?\n(?P<format>format = \d+$)|#[^\n]*+"
    r'|"""(?:\\.|(?!""")[^\\])*+"{0,5}|"(?:\\.|[^\\"\n])*+"?'
    r"|'''(?:(?!''').)*+'{0,5}|'[^'\n]*+'?"
)
_TALL_LIST = r'"""\n(?:\\.|[^\\"])*+"""|\[\n(?P<items>(?: ++[^\[\]{\n].*,\n)++) *\]'


def claims(document: Document) -> bool:
    """A key of a spec decides. So does any key where nothing else follows, as it may be a slip."""
    first = document.first
    keys = {key[1].lower() for x in document.heading if (key := re.match(_ASSIGNMENT, x.text))}
    is_open = (first.text.endswith('"""') or first.is_words) and not re.search(r"[\[(]", first.text)
    is_spec = keys & SPEC_KEYS or re.match(_TABLE, first.text) or (keys and is_open)
    return bool(is_spec) and not foreign.is_link(first.raw)


def read(document: Document) -> Iterator[Item]:
    """One spec, or several in a row as `generate` prints them."""
    if not (text := document.text()).strip():
        raise InputError("the spec is empty")

    def read_one(spec: str) -> Puzzle:
        return bare.under(document.variant, parse_spec(spec, document.folder))

    found = re.finditer(_SPEC_START, text) if text.count("format = ") > 1 else ()
    cuts = [x.start() for x in found if x["format"] and text[: x.start()].strip()]
    if not cuts:
        return iter([read_one(text)])
    specs = (text[start:end] for start, end in pairwise([0, *cuts, None]))
    return each("spec", enumerate(specs, 1), read_one)


def parse_spec(text: str, folder: Path | None = None) -> Puzzle:
    """Read a TOML spec. Tables that it names are files in `folder`."""
    if re.search(_LONG_DOTTED_KEY, text):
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
    keys = _lower_keys(_tidy(written, depth=0))
    layers = keys.get("layers")
    sections = [(keys, "objective"), (keys, "labels")]
    sections += [(layers, name) for name in layers] if isinstance(layers, dict) else []
    for holder, key in sections:
        if isinstance(holder.get(key), dict):
            holder[key] = _lower_keys(holder[key])
    objective = keys["objective"] if isinstance(keys.get("objective"), dict) else {}
    if "sense" in objective:
        objective["sense"] = str(objective["sense"]).lower()
    warnings: list[str] = []
    for section, key in product((keys, objective), TABLE_KEYS):
        if isinstance(name := section.get(key), str) and re.search(_TABLE_FILE, name):
            with located(key):
                section[key] = _table_in_file(name.strip(), folder, keys, warnings)
    upgrade_spec(keys)
    return with_warnings(Puzzle(**keys), *warnings)


def _table_in_file(
    name: str, folder: Path | None, keys: dict[str, Any], warnings: list[str]
) -> Rows:
    """A spec may come from anyone, so it reads nothing outside its own folder."""
    from .tables.reader import read_table

    if folder is None:
        raise InputError(f"only a spec that is itself a file can name the file {excerpt(name)}")
    if not os.path.isfile(path := folder / name):  # noqa: PTH113  (Path's raises on a long name)
        raise InputError(f"there is no file {excerpt(name)} beside the spec")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{excerpt(name)} is outside the spec's folder; move it there")
    grid = Spec.bare_grid_for(keys, *SIZING_KEYS)
    with located(name), open_document(path) as document:
        rows = read_table(document, grid)
    warnings += [f"{name}: {warning}" for warning in document.warnings]
    return rows


def _tidy(value: Any, depth: int) -> Any:
    """Turn 5.0 into 5, mend JSON's text, and put the keys of rules in lower case."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_NUMBER:
        return int(value)
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise InputError(f"a number is far past the limit of {MAX_NUMBER:,}")
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        return [_tidy(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = {_tidy(key, 0): _tidy(item, depth + 1) for key, item in value.items()}
    kind = next((str(item) for key, item in table.items() if str(key).lower() == "type"), None)
    if kind is None:
        return table
    return _lower_keys(table, keep=RULE_TYPES[kind].model_fields if kind in RULE_TYPES else ())


def _lower_keys(table: dict[str, Any], keep: Container[str] = ()) -> dict[str, Any]:
    lowered = {}
    for written, value in table.items():
        if (key := written if written in keep else str(written).lower()) in lowered:
            raise InputError(f"the key {excerpt(key)} is given twice")
        lowered[key] = value
    return lowered


def dump(puzzle: Puzzle) -> str:
    """The puzzle as a TOML spec, with each plain list on one line."""
    import tomli_w

    keys = {"format": spec_format(puzzle.grid), **puzzle.to_spec()}
    return re.sub(_TALL_LIST, _on_one_line, tomli_w.dumps(keys, multiline_strings=True))


def _on_one_line(found: re.Match[str]) -> str:
    items = found["items"]
    return "[" + re.sub(r"\n *", " ", items.strip())[:-1] + "]" if items else found[0]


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
        "format": {"enum": list(SPEC_FORMATS)},
        "rules": {"type": "array", "items": {"oneOf": references}},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}
