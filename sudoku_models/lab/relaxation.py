"""What the LP relaxation knows, next to what the simplest logic knows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any, cast

from ..backends import encoding_of
from ..core.cells import SYMBOLS, Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.report import Report
from ..core.view import View
from ..core.wording import counted
from ..formats.reading import Source, load
from ..logic.state import State
from ..logic.step import Step
from ..logic.strategies.intersections import locked_candidates
from ..logic.strategies.subsets import subsets
from ..solving.build import Built, encoded
from ..solving.options import Settings

Candidates = frozenset[tuple[Cell, int]]

_RUNGS: dict[str, tuple[Callable[[State], Iterator[Step]], ...]] = {
    "singles": (),
    "locked candidates": (locked_candidates,),
    "subsets": (locked_candidates, subsets),
}


@dataclass(frozen=True)
class Relaxation(Report):
    """The outcome of `relax`."""

    puzzle: Puzzle = field(repr=False)
    encoding: str
    status: str
    """`integral`, `fractional`, `infeasible` or `timeout`."""
    fractions: Mapping[Cell, Mapping[int, float]] = field(default_factory=dict, repr=False)
    """Each digit's share of each cell at one optimal vertex, without the zeros."""
    bound: float | None = None
    """The LP's optimum, where there is an objective. No grid does better."""
    candidates: Candidates = field(default=frozenset(), repr=False)
    """The (cell, digit) pairs that the givens leave open."""
    ruled_out: Mapping[str, Candidates] = field(default_factory=dict, repr=False)
    """The candidates removed by `singles`, then with `locked candidates`, then with `subsets`,
    and by the `lp` alone. The time limit may leave the later keys out."""

    @property
    def integral(self) -> bool:
        """Whether every integer variable is whole at this vertex, which is then a solution."""
        return self.status == "integral"

    @property
    def timed_out(self) -> bool:
        return "lp" not in self.ruled_out

    @property
    def fractional_cells(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, shares in self.fractions.items() if len(shares) > 1)

    def table(self) -> str:
        """The fractional grid as text: in each cell, a line for each digit and its share."""
        if not self.fractions:
            return ""
        grid, lines = self.puzzle.grid, []
        texts = {
            cell: [grid.symbol(d) + ("" if it == 1 else f":{it:.2f}") for d, it in shares.items()]
            for cell, shares in self.fractions.items()
        }
        width = max(len(text) for each in texts.values() for text in each)
        for row in range(1, grid.rows + 1):
            cells = [texts.get(Cell(row, column), []) for column in range(1, grid.columns + 1)]
            for parts in zip_longest(*cells, fillvalue=""):
                lines.append("  ".join(part.ljust(width) for part in parts).rstrip())
            lines += [""] if self.fractional_cells else []
        return "\n".join(lines)

    def __str__(self) -> str:
        return "\n".join([self._verdict(), *self._tally()])

    def _verdict(self) -> str:
        split = len(self.fractional_cells)
        where = counted(split, "cell") if split else "its other variables, though in no cell"
        verdict = {
            "integral": "is integral, so it solves the puzzle with no branching",
            "fractional": f"is fractional in {where}",
            "infeasible": "is infeasible, which proves that there is no solution",
            "timeout": "was not solved within the time limit",
        }[self.status]
        bound = "" if self.bound is None else f" Its bound on the objective is {self.bound:.9g}."
        return f"The LP relaxation of the {self.encoding} encoding {verdict}.{bound}"

    def _tally(self) -> Iterator[str]:
        if self.status == "infeasible" or not self.ruled_out:
            return
        yield f"Ruled out, of the {counted(len(self.candidates), 'candidate')} the givens leave:"
        labels = ("singles", "with locked candidates", "with subsets", "the LP alone")
        counts = zip(labels, self.ruled_out.values(), strict=False)
        yield "; ".join(f"{label} {len(removed):,}" for label, removed in counts) + "."
        if self.timed_out:
            yield "The time limit came before the LP's own count was done."
            return
        by_lp, by_logic = self.ruled_out["lp"], self.ruled_out["subsets"]
        for who, own in (("the LP", by_lp - by_logic), ("logic", by_logic - by_lp)):
            if own:
                names = list(map(self.puzzle.grid.worded, _written(own)))
                more = f" and {len(own) - 8:,} more" if len(own) > 8 else ""
                yield f"Only {who} rules out {' '.join(names[:8])}{more}."

    def view(self) -> View:
        notes = (" ".join(self._tally()),)
        return View(
            str(self), self.puzzle, caption=self._verdict(), notes=notes, shares=self.fractions
        )

    def details(self) -> dict[str, Any]:
        return {
            "encoding": self.encoding,
            "integral": self.integral,
            "bound": self.bound,
            "fractions": {
                str(cell): {SYMBOLS[digit]: share for digit, share in shares.items()}
                for cell, shares in self.fractions.items()
            },
            "candidates": len(self.candidates),
            "ruled_out": {name: _written(removed) for name, removed in self.ruled_out.items()},
        }


def _written(candidates: Candidates) -> list[str]:
    return [f"{cell}#{SYMBOLS[digit]}" for cell, digit in sorted(candidates)]


def relax(
    puzzle: Source | Built,
    *,
    encoding: str | None = None,
    implied: bool = False,
    time_limit: float | None = None,
) -> Relaxation:
    """Solve the LP relaxation of a puzzle, or of a built MIP with whatever was added to it.

    >>> relaxed = relax("1.../..2./.3../...4")
    >>> relaxed.integral, relaxed.fractions[1, 2]
    (True, {2: 1.0})
    """
    deadline = Deadline(time_limit)
    from ..backends.mip.relaxed import RelaxedModel
    from ..backends.mip.search import MipModel

    if not isinstance(puzzle, Built):
        settings = Settings(logic="none", implied=implied, symmetry=False)
        loaded = load(puzzle)
        try:
            built = Built(loaded, settings, deadline, backend="mip", encoding=encoding)
        except OutOfTime:
            return Relaxation(loaded, encoding_of("mip", encoding), "timeout")
    elif (built := puzzle).backend != "mip":
        raise InputError('only a MIP has an LP relaxation; build it with backend="mip"')
    elif encoding or implied:
        raise InputError("a built model keeps its own encoding and switches")
    model = cast(MipModel, encoded(built))
    state = State(built.puzzle)
    candidates = frozenset((cell, digit) for cell, digit in state.board.candidates(state.alive))
    ruled_out: dict[str, Candidates] = {}
    outcome = Relaxation(built.puzzle, built.encoding, "timeout", {}, None, candidates, ruled_out)
    with suppress(OutOfTime):
        ruled_out.update(_by_logic(State(built.puzzle, deadline), candidates))
        relaxed = RelaxedModel(model, deadline)
        if (point := relaxed.optimum()) is None:
            ruled_out["lp"] = candidates
            return replace(outcome, status="infeasible")
        outcome = replace(
            outcome,
            status="integral" if relaxed.is_whole(point) else "fractional",
            fractions=relaxed.fractions(point),
            bound=float(f"{relaxed.objective(point):.12g}") if model.has_objective else None,
        )
        ruled_out["lp"] = candidates & relaxed.impossible()
    return outcome


def _by_logic(state: State, candidates: Candidates) -> Iterator[tuple[str, Candidates]]:
    """Each rung carries on from the one before. A contradiction rules everything out."""
    for name, finders in _RUNGS.items():
        while not state.failed:
            state.deadline.check()
            state.run_singles()
            steps = chain.from_iterable(find(state) for find in finders)
            if state.failed or (step := next(steps, None)) is None:
                break
            state.apply(step)
        left = () if state.failed else state.board.candidates(state.alive | state.placed)
        yield name, candidates - set(left)
