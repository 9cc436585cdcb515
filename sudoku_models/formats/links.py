"""Links that carry a puzzle. Nothing is ever fetched."""

import re

from ..core.errors import InputError
from ..core.puzzle import Puzzle

_LINK = re.compile(r"\s*<?https?://", re.IGNORECASE)


def recognises(line: str) -> bool:
    return bool(_LINK.match(line))


def parse(line: str) -> Puzzle:
    """The puzzle inside a link."""
    raise InputError("the link holds no puzzle that can be read, and nothing is fetched")
