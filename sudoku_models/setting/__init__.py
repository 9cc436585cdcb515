"""Making puzzles, and finding out what a draft still lacks."""

from .generating import SettingWarning, generate, generate_all

__all__ = ["SettingWarning", "generate", "generate_all"]
