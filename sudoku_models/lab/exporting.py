"""Writing a model out for another solver, or for slides."""

import os
from pathlib import Path
from typing import cast

from ..backends import ENCODINGS
from ..core.errors import InputError, unknown_name
from ..core.files import write_whole
from ..formats.reading import Source
from ..solving.build import Built, build, encoded
from .latex import typeset

_BACKENDS = {"lp": "mip", "mps": "mip", "pbtxt": "cpsat", "tex": None}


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
    """The model as `lp`, `mps`, `pbtxt` or `tex` text, which also goes to `path` if given.

    The path's extension chooses the format, and the format or the encoding the back end.

    >>> "given_r1c1_1: +1 x_r1c1_1 = +1" in export("1.../..2./.3../...4", format="lp")
    True
    """
    kind = _format(format, path)
    if isinstance(puzzle, Built):
        if (
            encoding
            or implied
            or symmetry
            or logic != "none"
            or backend not in (None, puzzle.backend)
        ):
            raise InputError("a built model keeps its own back end, encoding and switches")
        if kind == "tex":
            raise InputError("tex is typeset from the rules, so give the puzzle, not a built model")
        built = puzzle
    else:
        owner = next((name for name, known in ENCODINGS.items() if encoding in known), None)
        backend = backend or owner or _BACKENDS.get(kind or "") or "mip"
        built = build(
            puzzle, backend, encoding=encoding, logic=logic, implied=implied, symmetry=symmetry
        )
    text = _text(built, kind or ("lp" if built.backend == "mip" else "pbtxt"))
    if path is not None:
        write_whole(path, text)
    return text


def _format(format: str | None, path: str | os.PathLike[str] | None) -> str | None:
    if format is not None:
        if (kind := format.lower().lstrip(".")) not in _BACKENDS:
            raise unknown_name("format", format, _BACKENDS)
        return kind
    if path is None:
        return None
    kind = Path(path).name.lower().replace(".pb.txt", ".pbtxt").rpartition(".")[2]
    if kind not in _BACKENDS:
        raise InputError(f"cannot tell the format of {path}: end it in .lp, .mps, .pbtxt or .tex")
    return kind


def _text(built: Built, kind: str) -> str:
    if _BACKENDS[kind] not in (None, built.backend):
        fitting = ".lp or .mps" if built.backend == "mip" else ".pbtxt"
        raise InputError(f"a {built.backend} model cannot be written as .{kind}; use {fitting}")
    if kind == "tex":
        return typeset(built.puzzle, encoded(built).task, built.encoding)
    if kind == "pbtxt":
        return str(built.model.proto)
    from ..backends.mip.search import MipModel
    from ..backends.mip.solvers.highs import as_text

    return as_text(cast(MipModel, encoded(built)).program, f".{kind}")
