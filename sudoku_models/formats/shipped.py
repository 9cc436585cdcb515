"""The variants that ship with the package."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the specs inside the package; a checkout keeps them beside it.
_FOLDER = (
    _PACKAGE / "variants" if (_PACKAGE / "variants").is_dir() else _PACKAGE.parent / "variants"
)


@cache
def _paths() -> dict[str, Path]:
    return {path.stem: path for path in _FOLDER.glob("*.toml")}


def variant_names() -> list[str]:
    """The names that `load` accepts."""
    return sorted(_paths())


def variant_path(name: str) -> Path | None:
    """The spec of the shipped variant of that name, if there is one."""
    return _paths().get(name.strip().lower())
