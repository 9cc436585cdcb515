"""An ISS string, which may run over many lines."""

import re
from collections.abc import Iterator

from .. import bare, foreign
from ..document import Document, Item


def claims(document: Document) -> bool:
    return foreign.is_iss(document.first.raw) and not foreign.is_link(document.first.raw)


def read(document: Document) -> Iterator[Item]:
    document.skip_titles()
    text = "\n".join(line.raw for line in document.stated())
    # Two shapes, or two lines with many givens each, suggest two puzzles.
    if text.count(".Shape~") > 1 or len(re.findall(r"(?m)^(?=.*\.~R)(?:[^_\n]*_){10}", text)) > 1:
        advice = "for several, give one link a line"
        document.warnings.append(f"the ISS lines were read as one puzzle; {advice}")
    yield bare.under(document.variant, foreign.read_text(text))
