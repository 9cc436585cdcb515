"""Our own format: a puzzle as TOML."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from types import GenericAlias
from typing import Any

import tomli
from pydantic import TypeAdapter

from .. import rules as _catalogue  # noqa: F401  (registers the rule types)
from ..core.errors import InputError, excerpt, located
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES
from ..core.sheets import Rows, as_field
from ..core.spec import SIZING_KEYS, TABLE_KEYS, Spec
from . import bare, foreign
from .document import Document, Item, each, open_document
from .json_values import MAX_DEPTH, printable, too_deep
from .migrations import SPEC_FORMATS, spec_format, upgrade_spec

SPEC_KEYS = {"format", *Spec.model_fields}

_MOST_BITS = 1_000  # Python refuses to print a much longer number, even in a message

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
    try:
        keys = tomli.loads(text)  # compiled, unlike tomllib, and with limits on nesting
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        if "\xa0" in text:  # Text copied from a web page has no-break spaces.
            return parse_spec(text.replace("\xa0", " "), folder)
        line = text.split("\n")[getattr(error, "lineno", 1) - 1].strip()
        advice = "" if re.search(r"[=\[\]\"]|^$", line) else "; start a title or a comment with #"
        raise InputError(f"not valid TOML: {error}: {excerpt(line)}{advice}") from None
    return from_keys(keys, folder)


def from_keys(written: dict[str, Any], folder: Path | None = None) -> Puzzle:
    """Make the puzzle of a parsed spec, whatever the case of its keys."""
    keys = _tidy(written, ())
    objective = keys["objective"] if isinstance(keys.get("objective"), dict) else {}
    if "sense" in objective:
        objective["sense"] = str(objective["sense"]).lower()
    warnings: list[str] = []
    for section, key in product((keys, objective), TABLE_KEYS):
        if isinstance(name := section.get(key), str) and re.search(_TABLE_FILE, name):
            with located(key):
                rows = _table_in_file(name.strip(), folder, keys, warnings)
            holds_digits = key not in ("costs", "weights")
            section[key] = [list(map(as_field, row)) for row in rows] if holds_digits else rows
    upgrade_spec(keys)
    return Puzzle(**keys).with_warnings(*warnings)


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


def _tidy(value: Any, path: tuple[str, ...]) -> Any:
    """Turn 5.0 into 5, mend JSON's text, and put keys in lower case unless they are names."""
    if isinstance(value, str):
        return value if value.isascii() else printable(value)
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_NUMBER:
        return int(value)
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise InputError(f"a number is far past the limit of {MAX_NUMBER:,}")
    if len(path) > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        path += ("",)
        return [_tidy(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    kind = next((str(item) for key, item in value.items() if str(key).lower() == "type"), "")
    is_ours = kind or path in ((), ("objective",), ("labels",)) or path[:-1] == ("layers",)
    fields = RULE_TYPES[kind].model_fields if kind in RULE_TYPES else ()
    table = {}
    for written, item in value.items():
        key = _tidy(str(written).lower() if is_ours and written not in fields else written, ())
        if key in table:
            raise InputError(f"the key {excerpt(key)} is given twice")
        table[key] = _tidy(item, (*path, key))
    return table


def dump(puzzle: Puzzle) -> str:
    """The puzzle as a TOML spec, with its lists on few lines."""
    import tomli_w

    keys = {"format": spec_format(puzzle.grid), **puzzle.to_spec()}
    return re.sub(_TALL_LIST, _pack, tomli_w.dumps(keys, multiline_strings=True))


def _pack(found: re.Match[str]) -> str:
    """A list that has a line for each item, on as few lines as hold it."""
    if not found["items"]:
        return found[0]
    items = re.sub(r"(?m)^ +", "", found["items"])
    rows = [row.replace("\n", " ").strip() for row in re.findall(r"(?s).{,76}\n|.*?\n", items)]
    return "[\n    " + "\n    ".join(rows) + "\n]" if rows[1:] else f"[{rows[0][:-1]}]"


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
