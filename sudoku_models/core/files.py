"""Writing a file without losing the old one, or the input."""

import os
from pathlib import Path

from .errors import InputError


def same_file(path: str | os.PathLike[str], source: object) -> bool:
    """Whether a puzzle's source is the file at `path`. Either may name no file."""
    try:
        return isinstance(source, str | os.PathLike) and Path(path).samefile(source)
    except (OSError, ValueError):
        return False


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside `path`, then rename, so that a failure leaves the old file as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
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
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
