"""A note by which our own links read back exactly, for as long as nobody edits them."""

import json
import zlib

from ..json_values import as_table, json_values
from .setters import Keys

KEY = "sudoku-models"


def sealed(data: Keys, keys: Keys) -> Keys:
    """`data` with some spec keys in its metadata, beside a checksum of both."""
    note = json.dumps(keys, separators=(",", ":"), ensure_ascii=False)
    metadata = data.get("metadata", {})
    return data | {"metadata": metadata | {KEY: f"{_checksum(data, metadata, note)} {note}"}}


def opened(data: Keys) -> Keys | None:
    """The spec keys that were sealed into `data`, unless it has changed since."""
    if not isinstance(data.get("metadata"), dict) or KEY not in data["metadata"]:
        return None
    metadata = dict(data["metadata"])
    checksum, _, note = str(metadata.pop(KEY)).partition(" ")
    intact = checksum == _checksum(data, metadata, note)
    return as_table(next(json_values(note), None)) if intact else None


def _checksum(data: Keys, metadata: Keys, note: str) -> str:
    text = json.dumps([data | {"metadata": metadata}, note], sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"
