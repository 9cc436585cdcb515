"""Texts that state one puzzle in full: a TOML spec, or an ISS string."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.spec import Spec
from . import bare
from .document import Document, Item, each
from .leftovers import warned
from .looks import is_iss, is_link
from .plain.rows import is_aside, is_title
from .spec import parse_spec

_ASSIGNMENT = re.compile(r"""\s*["']?([A-Za-z_][\w-]*)["']?[\w.]*\s*=""")
_TABLE = re.compile(r"\s*(\[\[\s*[a-z]\w{3,}\s*\]\]|\[\s*(objective|labels|candid|regions|layers))")
# Comments and strings are matched too, so that nothing in them is taken for a start.
_SPEC_START = re.compile(
    r"(?P<format>^format = \d+$)|#[^\n]*+"
    r'|"""(?:\\.|(?!""")[^\\])*+"{0,5}|"(?:\\.|[^\\"\n])*+"?'
    r"|'''(?:(?!''').)*+'{0,5}|'[^'\n]*+'?",
    re.MULTILINE | re.DOTALL,
)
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

    def read(spec: str) -> Puzzle:
        return bare.under(document.variant, parse_spec(spec, document.folder))

    if len(specs := _specs(text)) == 1:
        yield read(text)
    else:
        yield from each("spec", enumerate(specs, 1), read)


def _specs(text: str) -> list[str]:
    """The specs of a text that holds several in a row, as `generate` prints them."""
    starts = [found.start() for found in _SPEC_START.finditer(text) if found["format"]]
    # Just below another key, a cut would part that key from its own spec.
    cuts = [at for at in starts[1:] if is_aside(text[text.rfind("\n", 0, at - 1) + 1 : at - 1])]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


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
