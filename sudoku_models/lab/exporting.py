"""Writing a model out for another solver, or for slides."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..backends.registry import BACKENDS, backend_with
from ..core.errors import InputError, unknown_name
from ..core.files import outputs, write_whole
from ..formats.reading import Source
from ..solving.build import Built, build, encoded
from .latex import typeset


def export(
    puzzle: Source | Built,
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    backend: str | None = None,
    encoding: str | None = None,
    logic: str = "none",
    implied: bool = False,
    symmetry: bool = False,
) -> str:
    """The model as text, which also goes to `path` if given.

    The formats are `lp`, `mps`, `pbtxt`, `mzn`, `cnf`, `opb` and `tex`. The path's extension
    chooses the format, and the format or the encoding the back end.

    >>> "given_r1c1_1: +1 x_r1c1_1 = +1" in export("1.../..2./.3../...4", format="lp")
    True
    """
    kind = _format(format, path)
    if isinstance(puzzle, Built):
        has_switch = encoding or implied or symmetry or logic != "none"
        if has_switch or backend not in (None, puzzle.backend):
            raise InputError("a built model keeps its own back end, encoding and switches")
        if kind == "tex":
            raise InputError("tex is typeset from the rules, so give the puzzle, not a built model")
        built = puzzle
    else:
        writer = _writers().get(kind, "mip")
        if encoding not in BACKENDS[writer].encodings:
            writer = backend_with(encoding) or writer
        with outputs(path):
            built = build(
                puzzle,
                backend or writer,
                encoding=encoding,
                logic=logic,
                implied=implied,
                symmetry=symmetry,
            )
    text = _text(built, kind)
    if path is not None:
        write_whole(path, text)
    return text


def _writers() -> dict[str, str]:
    """Each format, and the first back end that writes it. Any model can be typeset."""
    writers = {kind: name for name in reversed(BACKENDS) for kind in BACKENDS[name].formats}
    return writers | {"tex": "mip"}


def _format(format: str | None, path: str | os.PathLike[str] | None) -> str:
    """Empty if neither says."""
    known = _writers()
    if format is not None:
        if (kind := format.lower().lstrip(".")) not in known:
            raise unknown_name("format", format, known)
        return kind
    if path is None:
        return ""
    kind = Path(path).name.lower().replace(".pb.txt", ".pbtxt").rpartition(".")[2]
    if kind not in known:
        raise InputError(f"cannot tell the format of {path}: end it in {_extensions(known)}")
    return kind


def _text(built: Built, kind: str) -> str:
    fitting = (*BACKENDS[built.backend].formats, "tex")
    kind = kind or fitting[0]
    if kind not in fitting:
        raise InputError(
            f"a {built.backend} model cannot be written as .{kind}; use {_extensions(fitting)}"
        )
    if kind == "tex":
        return typeset(built.puzzle, encoded(built).task, built.encoding)
    return encoded(built).text(kind)


def _extensions(kinds: Iterable[str]) -> str:
    return " or ".join(f".{kind}" for kind in sorted(kinds))
