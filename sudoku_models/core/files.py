"""The user's files: an output never replaces an input, another output, or half of itself."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any

from .errors import InputError, SudokuError

FilePath = str | os.PathLike[str]
_File = FilePath | IO[Any]

_OUTPUTS: ContextVar[tuple[_File, ...]] = ContextVar("outputs", default=())


class OutputIsInput(SudokuError, ValueError):
    """Not an `InputError`, which a batch would take for one bad puzzle and write down."""


@contextmanager
def outputs(*files: _File | None) -> Iterator[None]:
    """Name what the block will write, so that reading any of it is refused before any work."""
    named = [file for file in files if file is not None]
    for place, file in enumerate(named):
        if isinstance(file, str | os.PathLike):
            _require_writable(Path(file))
        if any(_share_a_file(file, earlier) for earlier in named[:place]):
            raise InputError(f"two outputs would go to {file}; give each a file of its own")
    token = _OUTPUTS.set((*_OUTPUTS.get(), *named))
    try:
        yield
    finally:
        _OUTPUTS.reset(token)


def require_not_output(file: _File, name: object) -> None:
    """Every reader of a user's file calls this first."""
    if any(_same_file(file, output) for output in _OUTPUTS.get()):
        raise OutputIsInput(f"{name} is the input; write the output to another file")


def _same_file(first: object, second: object) -> bool:
    """Whether two paths or open streams are one regular file. Either may be no file at all."""
    identity = _identity(first)
    return identity is not None and identity == _identity(second)


def _identity(file: Any) -> tuple[int, int] | None:
    try:
        found = (
            Path(file).stat() if isinstance(file, str | os.PathLike) else os.fstat(file.fileno())
        )
    except (OSError, ValueError, AttributeError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _share_a_file(first: _File, second: _File) -> bool:
    paths = [Path(file) for file in (first, second) if isinstance(file, str | os.PathLike)]
    if any(path.is_relative_to("/dev") for path in paths):  # -o /dev/stdout
        return False
    return _same_file(first, second) or len({path.resolve() for path in paths}) < len(paths)


def _require_writable(path: Path) -> None:
    with writing(path):
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a directory")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no directory {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"cannot write {path}: Permission denied")


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Turn the system's refusal, such as a full disk, into one line for the user."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror or error}") from None


def write_whole(path: FilePath, content: str | bytes) -> None:
    """Write beside `path`, then rename, so that a failure leaves the old file as it was."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with writing(path):
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
