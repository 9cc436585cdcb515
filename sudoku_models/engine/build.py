"""Chooses between the engine's files as they are, and the module that an install made of them."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TypeVar
from warnings import warn

_T = TypeVar("_T")

SOURCES = """
    words.pyx variables.py peers.py agenda.py shares.py digit_sets.py scratch.py store.py
    houses.py filter.py all_different.py table.py automaton.py linear.py regions.py
    filters.py wiring.py brancher.py search.py
""".split()  # noqa: SIM905
"""The files that are compiled. Each uses only those before it."""


def fingerprint() -> int:
    folder = Path(__file__).parent
    return zlib.crc32(b"".join([(folder / name).read_bytes() for name in SOURCES]))


def _is_compiled() -> bool:
    """Whether there is a compiled module that works, and that hides no edit to the sources."""
    name = f"{__package__}._compiled"
    if not __package__ or os.environ.get("SUDOKU_MODELS_INTERPRET") or not find_spec(name):
        return False
    try:
        if fingerprint() == import_module(name).FINGERPRINT:
            return True
        fault = "is older than its sources"
    except Exception as error:
        fault = f"failed to load ({error!r})"
    advice = "so the engine is interpreted, which is far slower. Install the package again."
    warn(f"The compiled engine {fault}, {advice}", RuntimeWarning, stacklevel=1)
    return False


COMPILED = _is_compiled()


def make(maker: Callable[[ModuleType], _T], fits: bool) -> tuple[ModuleType, _T]:
    """The engine's classes and what `maker` makes of them: compiled, if its numbers fit words."""
    if COMPILED and fits:
        engine = import_module("._compiled", __package__)
        with suppress(OverflowError):
            return engine, maker(engine)
    engine = import_module(".classes", __package__)
    return engine, maker(engine)
