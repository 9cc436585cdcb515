"""The errors that the toolkit raises on purpose."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches


class SudokuError(Exception):
    """Base of every error whose message is meant for the user."""


class InputError(SudokuError, ValueError):
    """A puzzle, file or option cannot be used. The message gives the cause and the place."""


class SolverError(SudokuError):
    """A solver is missing, failed, or returned a grid that breaks a rule."""


class located:
    """A `with` block that puts `place` in front of any `InputError` raised inside."""

    __slots__ = ("_place",)

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self._place}: {error}") from None


def excerpt(value: object, width: int = 40) -> str:
    """Quote a user's value in a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."


def unknown_name(
    what: str, name: object, known: Iterable[str], synonyms: Mapping[str, str] | None = None
) -> InputError:
    """The error for a name that is not among `known`, with a suggestion.

    `synonyms` maps other words for a thing to its name, where spelling alone would mislead.

    >>> print(unknown_name("key", "totl", ["cells", "total"]))
    unknown key 'totl'; did you mean 'total'?
    """
    choices = sorted(known)
    meant = {word: choice for word, choice in (synonyms or {}).items() if choice in choices}
    meant |= {choice.lower(): choice for choice in choices}
    close = get_close_matches(str(name)[:100].lower(), meant, n=1)
    advice = f"did you mean {meant[close[0]]!r}?" if close else f"choose from {', '.join(choices)}"
    return InputError(f"unknown {what} {excerpt(name)}; {advice}")
