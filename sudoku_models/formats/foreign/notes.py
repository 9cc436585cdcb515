"""The notes in f-puzzles and SudokuPad data: the title, rule text, solution and flags.

One note is our seal, by which our own links read back exactly for as long as nobody edits them.
"""

import json
import re
import zlib
from collections.abc import Iterable

from ...core.errors import located
from ..json_values import as_table, as_text, json_values
from .setters import Keys

_SEAL = "sudoku-models"
_HARMLESS = re.compile(
    r"title|author|rules|solution|source|id|date|video|url|difficulty|norowcol|customstyle"
    rf"|(msg|bgimage|fog).*|{_SEAL}"
)
FOG_KEYS = ("fogofwar", "foglight", "triggereffect")


def note_in(cage: Keys) -> re.Match[str] | None:
    """A cage may be a note for SudokuPad, with a value such as `msgcorrect: Well done`."""
    return re.fullmatch(r"(\w+): ?(.*)", as_text(cage.get("value")), re.DOTALL)


def is_fog(cage: Keys) -> bool:
    """Whether a cage marks cells as lit or fogged."""
    return as_text(cage.get("value")).upper() in ("FOGLIGHT", "FOW")


def read_notes(data: Keys, cages: Iterable[Keys]) -> Keys:
    """The notes, from all the places where they may be."""
    pairs = [(key, data.get(key)) for key in ("title", "solution")]
    pairs += [("rules", data.get(key)) for key in ("rules", "ruleset")]
    pairs += [(note[1], note[2]) for note in map(note_in, cages) if note]
    for key in ("metaData", "metadata"):
        with located(key):
            pairs += as_table(data.get(key)).items()
    texts = (value for key, value in pairs if key == "rules")
    parts = (as_text(x) for text in texts for x in (text if type(text) is list else [text]))
    notes = {key.lower(): value for key, value in pairs if value not in (None, "")}
    rule_text = "\n".join(dict.fromkeys(filter(None, parts)))
    return notes | {"title": as_text(notes.get("title")), "rules": rule_text}


def unknown_notes(names: Iterable[str]) -> list[str]:
    return [name for name in names if not _HARMLESS.fullmatch(name)]


def seal(data: Keys, keys: Keys) -> Keys:
    """`data` with some spec keys in its metadata, beside a checksum of both."""
    note = json.dumps(keys, separators=(",", ":"), ensure_ascii=False)
    metadata = data.get("metadata", {})
    return data | {"metadata": metadata | {_SEAL: f"{_checksum(data, metadata, note)} {note}"}}


def unseal(data: Keys) -> Keys | None:
    """The spec keys that were sealed into `data`, unless it has changed since."""
    with located("metadata"):
        metadata = dict(as_table(data.get("metadata")))
    checksum, _, note = str(metadata.pop(_SEAL, "")).partition(" ")
    is_intact = note and checksum == _checksum(data, metadata, note)
    return as_table(next(json_values(note), None)) if is_intact else None


def _checksum(data: Keys, metadata: Keys, note: str) -> str:
    text = json.dumps([data | {"metadata": metadata}, note], sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"
