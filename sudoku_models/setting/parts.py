"""A draft as the things that a setter can take out of it: givens, marks and rules."""

from collections.abc import Collection
from contextlib import suppress

from ..core.errors import InputError
from ..core.known import known_rules
from ..core.puzzle import Clue, Puzzle
from ..core.rule import Rule


def parts_of(puzzle: Puzzle) -> dict[str, Clue | Rule]:
    """By the names that `why` uses: a player's additions first, then the givens and hard rules."""
    clues = sorted(puzzle.clues(), key=lambda clue: clue.kind == "given")
    return {
        **{rule.title: rule for rule in known_rules(puzzle.known)},
        **{str(clue): clue for clue in clues},
        **{name: rule for name, rule in _own_rules(puzzle) if not rule.is_soft},
    }


def without(puzzle: Puzzle, names: Collection[str]) -> Puzzle:
    """The puzzle with some parts taken out."""
    kept = [clue for clue in puzzle.clues() if str(clue) not in names]
    known = zip(puzzle.known.items(), known_rules(puzzle.known), strict=True)
    rest = puzzle.replace(
        givens={clue.cell: clue.digits[0] for clue in kept if clue.kind == "given"},
        entries={clue.cell: clue.digits[0] for clue in kept if clue.kind == "entry"},
        candidates={clue.cell: clue.digits for clue in kept if clue.kind == "candidates"},
        known={},
        rules=[rule for name, rule in _own_rules(puzzle) if name not in names],
    )
    if puzzle.known:
        with suppress(InputError):  # what is known of a rule's total goes with that rule
            return rest.replace(known=dict(item for item, rule in known if rule.title not in names))
    return rest


def _own_rules(puzzle: Puzzle) -> list[tuple[str, Rule]]:
    """Those that the grid and its layers bring come first, and stay."""
    named = list(puzzle.with_givens({}).named_rules.items())
    return named[len(named) - len(puzzle.rules) :]
