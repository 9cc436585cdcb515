"""An explanation: steps, and how each rests on those before it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, Self

from ..core.cells import CellLike, as_cell
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import View
from ..core.wording import counted, listed
from ..logic.planning import ancestors, leading_somewhere, with_needs
from ..logic.state import State
from ..logic.step import SINGLES, Position, Step

if TYPE_CHECKING:
    import networkx as nx

_SHORTEST_RUN, _SHORTEST_CLOSING_RUN = 8, 3


@dataclass(frozen=True)
class Explanation(Report):
    """The outcome of `explain`. A step's `needs` are indices into `steps`."""

    puzzle: Puzzle = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    status: Status
    """The puzzle's: `unique`, `multiple`, `none`, or `timeout` if the time ran out first."""
    position: Position = field(repr=False)
    """Where the steps lead."""
    verdict: str
    """How it ended, in a sentence."""
    verified: bool | None = field(default=None, repr=False)
    """If CP-SAT was asked to confirm the steps, whether it had the time to."""

    def __str__(self) -> str:
        return "\n".join([*self.lines(), self.verdict])

    def view(self) -> View:
        return View(str(self), self.position, caption=self.verdict)

    def _runs(self) -> Iterator[range]:
        """The runs of singles that are routine: a long one or the last, after some other step."""
        end = 0
        for are_singles, steps in groupby(self.steps, lambda step: step.technique in SINGLES):
            start, end = end, end + len(list(steps))
            shortest = _SHORTEST_CLOSING_RUN if end == len(self.steps) else _SHORTEST_RUN
            if are_singles and start and end - start >= shortest:
                yield range(start, end)

    def lines(self, *, details: bool = False, techniques: bool = False) -> list[str]:
        """The numbered steps with their parts. A routine run of singles takes one line.

        With `details` each single has its own line, and says how it is spotted.
        """
        runs, lines = {n: run for run in self._runs() for n in run if not details}, []
        for number, step in enumerate(self.steps):
            if not (run := runs.get(number)):
                name = f"{step.technique}: " if techniques else ""
                lines += [f"{number + 1}. {name}{step}", *step.outline()]
                lines += [f"    {step.details}"] if details and step.details else []
            elif number == run.start:
                digits = listed(each for n in run for each in self.steps[n].placements)
                verb = "finish" if self.solved and run.stop == len(self.steps) else "follow"
                lines.append(
                    self.puzzle.grid.worded(f"{number + 1}-{run.stop}. Singles {verb}: {digits}.")
                )
        return lines

    @property
    def solved(self) -> bool:
        """Whether the steps fill the grid, and each layer that tells solutions apart."""
        position, layers = self.position, [each for each in self.puzzle.grid.layers if each.counts]
        is_full = all(len(position.layers.get(each.name, ())) == len(each.cells) for each in layers)
        return self.status is Status.UNIQUE and position.bits == position.placed and is_full

    @property
    def timed_out(self) -> bool:
        return self.status is Status.TIMEOUT or self.verified is False

    @property
    def solution(self) -> str | None:
        """The filled grid row by row, if the steps reach it."""
        return str(Filling(self.puzzle.grid, self.position.digits)) if self.solved else None

    @property
    def layers(self) -> dict[str, Filling]:
        """What the steps decide of each layer."""
        grid = self.puzzle.grid
        return {n: Filling(grid.layer(n).grid, own) for n, own in self.position.layers.items()}

    def graph(self) -> "nx.DiGraph[int]":
        """The steps' indices, each with its `step`, and an edge to each from those it needs."""
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        for number, step in enumerate(self.steps):
            graph.add_node(number, step=step, technique=step.technique)
            graph.add_edges_from((needed, number) for needed in step.needs)
        return graph

    def why(self, cell: CellLike) -> Self:
        """Only the steps that matter to the digit in one cell."""
        self.puzzle.grid.require_cells([wanted := as_cell(cell)])
        for number, step in enumerate(self.steps):
            for placement in step.placements:
                if placement.cell == wanted:
                    kept = [self.steps[each] for each in ancestors(self.steps, number)]
                    return self._only(kept, f"{placement} takes {counted(len(kept), 'step')}.")
        if wanted in self.position.digits:
            return self._only([], f"{wanted} is filled from the start.")
        raise InputError(f"no step fills {wanted}. {self.verdict}")

    def pruned(self) -> Self:
        """Without the steps that lead to no placed digit, nor to the contradiction."""
        kept = leading_somewhere(State(self.puzzle), self.steps)
        steps = counted(len(self.steps), "step")
        return self._only(kept, self.verdict.replace(steps, counted(len(kept), "step"), 1))

    def longest_chain(self) -> list[int]:
        """The indices of the longest run of steps in which each needs the one before."""
        runs: list[list[int]] = []
        for number, step in enumerate(self.steps):
            longest: list[int] = max((runs[n] for n in step.needs), key=len, default=[])
            runs.append([*longest, number])
        return max(runs, key=len, default=[])

    def details(self) -> dict[str, Any]:
        keys: dict[str, Any] = {
            "solved": self.solved,
            "solution": self.solution,
            "verdict": self.verdict,
            "steps": [step.to_json() for step in self.steps],
            "longest_chain": self.longest_chain(),
        }
        if layers := self.layers:
            keys["layers"] = {name: str(filling) for name, filling in layers.items()}
        if self.verified is not None:
            keys["verified"] = self.verified
        return keys if self.solved else keys | {"candidates": self.position.to_json()}

    def _only(self, kept: Iterable[Step], verdict: str) -> Self:
        state = State(self.puzzle)
        if state.failed:
            return self
        steps = with_needs(state, kept)
        return replace(self, steps=steps, position=state.position(), verdict=verdict)
