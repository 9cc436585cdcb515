"""Small helpers for sentences."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a person would.

    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "cell"), counted(1465, "puzzle")
    ('1 cell', '1,465 puzzles')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalized(text: str) -> str:
    """Start a sentence, leaving a leading cell name such as r1c1 as it is."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]
