"""What a solver gets beside a puzzle's rules: its clues, and constraints that only help."""

from collections.abc import Collection, Iterable, Sequence

from ..core.network import Domains, Network
from ..core.primitives import Is, Linear, Primitive, Variable
from ..core.puzzle import Clue, Puzzle
from ..engine import Assumptions
from ..implied.symmetry import Symmetry, digit_symmetry
from ..implied.unions import implied_sums
from .options import Settings


def helping_constraints(
    network: Network, domains: Domains, settings: Settings
) -> tuple[list[Primitive], Symmetry]:
    """The implied sums and the symmetry breaking that the settings ask for."""
    helpers: list[Primitive] = []
    if settings.enabled(settings.implied):
        helpers += [implied.linear for implied in network.derived(implied_sums)]
    wanted = settings.enabled(settings.symmetry)
    symmetry = digit_symmetry(network, domains) if wanted else Symmetry()
    return [*helpers, *symmetry.constraints], symmetry


def clue_constraint(clue: Clue) -> Linear:
    return Linear.equal([Is(clue.cell, digit) for digit in clue.digits], 1, label=str(clue))


def clue_assumptions(puzzle: Puzzle, *others: Assumptions) -> Assumptions:
    """The values that the puzzle's clues and some other assumptions all allow."""
    allowed: dict[Variable, Collection[int]] = {c: (digit,) for c, digit in puzzle.givens.items()}
    entries: Assumptions = {cell: (digit,) for cell, digit in puzzle.entries.items()}
    marks: Assumptions = dict(puzzle.candidates.items())
    for more in (entries, marks, *others):
        for variable, values in more.items():
            is_known = variable in allowed
            allowed[variable] = set(values).intersection(allowed[variable]) if is_known else values
    return allowed


def domains_under(network: Network, assumptions: Assumptions) -> tuple[Domains, Iterable[Linear]]:
    """Every variable's values. No model takes an empty domain, so that becomes a constraint."""
    domains: dict[Variable, Sequence[int]] = dict(network.domains)
    impossible = []
    for variable, allowed in assumptions.items():
        if left := sorted(set(allowed).intersection(domains[variable])):
            domains[variable] = left
        else:
            impossible.append(Linear((), low=1, label=f"no value for {variable}"))
    return domains, impossible
