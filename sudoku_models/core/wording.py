"""How a clue is spoken of, and small helpers for sentences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from .cells import SYMBOLS, Cell
from .primitives import Is


@dataclass(frozen=True)
class Wording:
    """How steps speak of one clue. `name` and then `claim` make a sentence.

    >>> print(Wording("the X on r1c1 and r1c2", "needs two digits that add up to 10"))
    the X on r1c1 and r1c2 needs two digits that add up to 10
    """

    name: str
    """The clue as it is drawn, with its number and its place."""
    claim: str = "must hold"
    """What it asks for, starting with a verb."""
    cells: tuple[Cell, ...] = ()
    """Every cell that the clue binds. A rule that is one clue, with no `gist`, can leave it out."""
    gist: Callable[[Sequence[int]], str] | None = None
    """Puts a way to fill `cells` briefly, such as `1+2+5`. Steps list these if few are left."""
    noun: str = "clue"
    """What a step counts it as, where it speaks of several at once: "the 5 cages"."""
    phrases: tuple[tuple[Is, str], ...] = ()
    """Clauses for values of its unknowns, found by name, where "the … is 1" would not do."""

    def __str__(self) -> str:
        return f"{self.name} {self.claim}"


def as_sum(digits: Iterable[int]) -> str:
    """A gist for digits that are added up.

    >>> as_sum([5, 1, 2])
    '1+2+5'
    """
    return "+".join(map(str, sorted(digits)))


def as_set(digits: Iterable[int]) -> str:
    """A gist for digits in any order.

    >>> as_set([5, 3, 4])
    '345'
    """
    return "".join(SYMBOLS[digit] for digit in sorted(digits))


def along(cells: Sequence[Cell]) -> str:
    """Where a line is.

    >>> along([Cell(1, 1), Cell(1, 2), Cell(2, 3)]), along([Cell(1, 1), Cell(1, 2)])
    ('from r1c1 to r2c3', 'on r1c1 and r1c2')
    """
    if len(cells) <= 2:
        return f"on {listed(cells)}"
    if cells[0] == cells[-1]:
        return f"that loops through {cells[0]}"
    return f"from {cells[0]} to {cells[-1]}"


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
