"""Texts that state one puzzle in full: a TOML spec, or an ISS string."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.spec import Spec
from . import bare
from .document import Document, Item
from .leftovers import warned
from .looks import is_iss, is_link
from .plain.rows import is_title
from .spec import parse_spec

_ASSIGNMENT = re.compile(r"""\s*["']?([A-Za-z_][\w-]*)["']?[\w.]*\s*=""")
_TABLE = re.compile(r"\s*(\[\[\s*[a-z]\w{3,}\s*\]\]|\[\s*(objective|labels|candid|regions|layers))")
_SPEC_KEYS = {"format", *Spec.model_fields}
_FEW_GIVENS = 9  # more than this on each of two lines suggests two puzzles


def claims_toml(document: Document) -> bool:
    """A key of a spec decides. So does any key where nothing else follows, as it may be a slip."""
    if is_link(last := document.first[:200]):
        return False
    keys = [key[1].lower() for line in document.heading if (key := _ASSIGNMENT.match(line[:200]))]
    if not _SPEC_KEYS.isdisjoint(keys) or _TABLE.match(last.lower().replace("none", "")):
        return True
    return bool(keys) and (last.endswith('"""') or is_title(last)) and not re.search(r"[\[(]", last)


def read_toml(document: Document) -> Iterator[Item]:
    if not (text := document.text()).strip():
        raise InputError("the spec is empty")
    yield bare.under(document.variant, parse_spec(text, document.folder))


def claims_iss(document: Document) -> bool:
    return is_iss(document.first) and not is_link(document.first[:200])


def read_iss(document: Document) -> Iterator[Item]:
    from . import iss

    lines = list(document.stated())
    puzzle = iss.parse("\n".join(lines))
    shapes = sum(".Shape~" in line for line in lines)
    if shapes > 1 or sum(line.count("_") > _FEW_GIVENS and ".~R" in line for line in lines) > 1:
        advice = "for several, give one link a line"
        puzzle = warned(puzzle, f"the ISS lines were read as one puzzle; {advice}")
    yield bare.under(document.variant, puzzle)
