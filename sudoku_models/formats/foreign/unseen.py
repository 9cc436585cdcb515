"""Warnings about what a setter's puzzle may hold beyond the rules that were read."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ...core.errors import InputError, excerpt
from ...core.filling import Filling, as_filling
from ...core.puzzle import Puzzle
from ...core.wording import counted, listed

_CLASSIC_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a all also an and any appear appears applies apply are be bold box boxes by can cannot
        cell cells classic column columns contain contains digit digits do does each empty enjoy
        every exactly fill from fun good grid have in indicated into irregular is it its jigsaw luck
        marked may must no normal not number numbers of once one only or ordinary outlined per place
        put region regions regular repeat repeats row rows rule rules s same so standard such sudoku
        that the through to traditional usual with within without""",
    )
)
_SIZES = re.compile(r"\b\d+\s*[x×]\s*\d+\b|\b1\s*(-|–|to|through)\s*\d+\b")
_NO_RULES = "No rules provided for this puzzle"


def prose_warnings(prose: str) -> Iterator[str]:
    """A warning if the rule text says more than that the classic rules apply."""
    if prose.startswith(_NO_RULES):
        return
    for sentence in re.split(r"(?<=[.!?])\s+|\n", prose):
        if not _CLASSIC_WORDS.issuperset(re.findall(r"\w+", _SIZES.sub(" ", sentence.lower()))):
            yield (
                "the rule text is not read, so any rule that only it states is missing: "
                + excerpt(" ".join(sentence.split()), 90)
            )
            return


def warn_of_leftovers(
    puzzle: Puzzle,
    own: Iterable[str],
    keys: Iterable[str],
    drawings: Mapping[str, int],
    solution: Filling | None,
    *,
    has_fog: bool,
) -> Puzzle:
    """Add a reader's own warnings, and those about what it left out.

    That is its unknown `keys`, and so many `drawings` of each kind.
    """
    found = list(own)
    if unknown := list(map(excerpt, sorted(set(keys))[:10])):
        found.append(f"keys that may stand for a rule were left out: {listed(unknown)}")
    if drawn := [counted(number, kind) for kind, number in drawings.items() if number]:
        found.append(f"drawings that may stand for a rule were left out: {listed(drawn)}")
    if has_fog:
        found.append(
            "the fog was left out, so hints and grades may use clues that a player cannot yet see"
        )
    found += prose_warnings(puzzle.description)
    if solution and (broken := puzzle.broken_by(solution)):
        found.append(
            f"the setter's stored solution breaks {broken[0]}, so either that solution is wrong "
            "or the rule has another meaning here"
        )
    return puzzle.with_warnings(*found)


def stored_solution(puzzle: Puzzle, written: object) -> Filling | None:
    """The setter's solution, if it is there in full."""
    if isinstance(written, list) and len(line := "".join(map(str, written))) == len(written):
        written = line  # which reads several times quicker
    elif isinstance(written, str) and len(written) == 2 * len(puzzle.grid.cells):
        written = re.findall("..", written)
    try:
        solution = as_filling(puzzle.grid, [written] if isinstance(written, list) else str(written))
    except InputError:
        return None
    return solution if solution.complete else None
