"""Whether the runs on one puzzle can all be right."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from .trial import Trial

_PROOFS = ("unique", "multiple", "none", "optimal")
_TOLERANCE = 1e-6


def contradictions(trials: Sequence[Trial]) -> Iterator[tuple[Trial, Trial]]:
    """Pairs of runs on the same puzzle, of which one must be wrong. A time-out claims little."""
    claims = {(it.status, it.solution, it.objective, it.bound): it for it in reversed(trials)}
    for one, other in permutations(reversed(claims.values()), 2):
        if _excludes(one, other):
            yield one, other


def _excludes(proof: Trial, other: Trial) -> bool:
    if proof.status != other.status and proof.status in _PROOFS and other.status in _PROOFS:
        return True
    if other.solution is None:
        return False
    if proof.status in ("none", "unique"):
        return other.solution != proof.solution
    if proof.bound is None or other.objective is None:
        return False
    margin = (proof.bound - other.objective) * (-1 if other.sense == "max" else 1)
    return margin > (0 if proof.status == "optimal" else _TOLERANCE * (1 + abs(proof.bound)))


def claim(trial: Trial) -> str:
    """What a run says, in a few words."""
    if trial.objective is not None:
        return f"{trial.status} at {trial.objective:.15g} (bound {trial.bound})"
    return " ".join(filter(None, (trial.status, trial.solution)))
