"""A draft as the things that a setter can take out of it: givens, marks and rules."""

from collections.abc import Collection

from ..core.puzzle import Clue, Puzzle
from ..core.rule import Rule

Part = Clue | str
"""A clue in one cell, or the name of a rule. `str` gives the name that `why` uses."""


def own_rules(puzzle: Puzzle) -> dict[str, Rule]:
    """The hard rules beyond the rows, columns and regions, by name."""
    return {name: rule for name, rule in _listed_rules(puzzle) if not rule.is_soft}


def parts_of(puzzle: Puzzle) -> list[Part]:
    """A player's marks and entries first, then the givens, then the rules."""
    clues = sorted(puzzle.clues(), key=lambda clue: clue.kind == "given")
    return [*clues, *own_rules(puzzle)]


def without(puzzle: Puzzle, parts: Collection[Part]) -> Puzzle:
    """The puzzle with some parts taken out."""
    kept = [clue for clue in puzzle.clues() if clue not in parts]
    return puzzle.replace(
        givens={clue.cell: clue.digits[0] for clue in kept if clue.kind == "given"},
        entries={clue.cell: clue.digits[0] for clue in kept if clue.kind == "entry"},
        candidates={clue.cell: clue.digits for clue in kept if clue.kind == "candidates"},
        rules=[rule for name, rule in _listed_rules(puzzle) if name not in parts],
    )


def _listed_rules(puzzle: Puzzle) -> list[tuple[str, Rule]]:
    """Those that the grid and its layers bring come first, and stay."""
    named = list(puzzle.named_rules.items())
    return named[len(named) - len(puzzle.rules) :]


def hard_rules_only(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its objective and soft rules, which rule no grid out."""
    if not puzzle.optimises:
        return puzzle
    return puzzle.replace(rules=[rule for rule in puzzle.rules if not rule.is_soft], objective=None)
