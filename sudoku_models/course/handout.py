"""Copying the lessons out of the package."""

import os
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.files import write_whole, writing

_HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
_LESSONS = _HERE / "lessons" if (_HERE / "lessons").is_dir() else _HERE.parents[1] / "notebooks"


class Handout(NamedTuple):
    """The course's files, by what became of them."""

    copied: list[Path]
    same: list[Path]
    kept: list[Path]
    """Those whose name a different file already had."""


def hand_out(folder: Path, *, solutions: bool) -> Handout:
    """Copy the lessons and the syllabus. Nothing that is already in the folder is replaced."""
    sources = sorted(_LESSONS.glob("[0-9][0-9]-*.ipynb"))
    if not sources:
        raise InputError(f"this installation has no lessons in {_LESSONS}; install it again")
    sources.append(_LESSONS / "README.md")
    if solutions:
        sources += sorted(_LESSONS.glob("solutions/*.md"))
    targets = {source: folder / source.relative_to(_LESSONS) for source in sources}
    for parent in sorted({target.parent for target in targets.values()}):
        if os.path.lexists(parent) and not parent.is_dir():
            raise InputError(f"cannot copy the course to {parent}: it is not a folder")
        with writing(parent):
            parent.mkdir(parents=True, exist_ok=True)
    handout = Handout([], [], [])
    for source, target in targets.items():
        content = source.read_bytes()
        if not os.path.lexists(target):
            write_whole(target, content)
            handout.copied.append(target)
        elif target.is_file() and target.read_bytes() == content:
            handout.same.append(target)
        else:
            handout.kept.append(target)
    return handout
