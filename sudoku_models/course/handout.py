"""Copying the lessons out of the package."""

import json
import os
import re
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, excerpt
from ..core.files import write_whole, writing

_HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
_LESSONS = _HERE / "lessons" if (_HERE / "lessons").is_dir() else _HERE.parents[1] / "notebooks"
_BLANK = b'SOURCE = \\"\\"'
"""The line of each lesson's first cell that says where to install from, as its file has it."""
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


class Handout(NamedTuple):
    """The course's files, by what became of them."""

    copied: list[Path]
    same: list[Path]
    kept: list[Path]
    """Those whose name a different file already had."""


def install_url(written: str | None) -> str:
    """What pip can install the package from: `written`, or else where it came from, or nothing."""
    if written is None:
        records = (
            each.read_text("direct_url.json") for each in distributions(name="sudoku-models")
        )
        origin = json.loads(next(records, None) or "{}")
        if vcs := origin.get("vcs_info"):
            return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
        return str(origin.get("url", ""))
    if written.strip() and os.path.lexists(written):
        return Path(written).resolve().as_uri()
    if not re.fullmatch(r"(git\+\w+|https?|file)://\S+", written):
        raise InputError(f"expected a wheel file, or a wheel's or git URL, got {excerpt(written)}")
    if re.match(r"[^/]*//(?!git@)[^/]*@", written):
        raise InputError("every student would see the password or token in that URL; leave it out")
    return written if re.search(r"^git|^file|\.(whl|zip|gz)\b", written) else f"git+{written}"


def hand_out(folder: Path, url: str, *, solutions: bool) -> Handout:
    """Copy the lessons, which will install from `url`. Nothing in the folder is replaced."""
    sources = sorted(_LESSONS.glob("[0-9][0-9]-*.ipynb"))
    if not sources:
        raise InputError(f"this installation has no lessons in {_LESSONS}; install it again")
    sources += [_LESSONS / "README.md", *sorted(_LESSONS.glob("solutions/*.md")) * solutions]
    line = json.dumps(f"SOURCE = {url!r}")[1:-1].encode() if url else None
    files = {
        folder / path.relative_to(_LESSONS): path.read_bytes().replace(_BLANK, line or _BLANK)
        for path in sources
    }
    # JupyterLab opens Markdown in its editor, and a notebook as a page.
    cell = {"cell_type": "markdown", "metadata": {}, "source": files[folder / "README.md"].decode()}
    index = {"cells": [cell], "metadata": _KERNEL, "nbformat": 4, "nbformat_minor": 4}
    files[folder / "index.ipynb"] = json.dumps(index).encode()
    for parent in sorted({target.parent for target in files}):
        if os.path.lexists(parent) and not parent.is_dir():
            raise InputError(f"cannot copy the course to {parent}: it is not a folder")
        with writing(parent):
            parent.mkdir(parents=True, exist_ok=True)
    handout = Handout([], [], [])
    for target, content in files.items():
        if not os.path.lexists(target):
            write_whole(target, content)
            handout.copied.append(target)
        else:
            is_same = target.is_file() and target.read_bytes() == content
            (handout.same if is_same else handout.kept).append(target)
    return handout
