"""Answering "is there a solution like this?" thousands of times for one set of rules.

A depth-first search takes the easy questions, and CP-SAT those that outlast its budget. The budget
counts nodes and never seconds, so the answers do not depend on the machine or its load.

A grid, whole or in part, is a set of the board's candidates, held as the bits of an integer.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

from ..backends import Task, model_class
from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.network import Domains, Network
from ..core.primitives import Is, Linear
from ..core.puzzle import Clue, Puzzle
from ..logic.bits import bits_of, members
from ..logic.board import Board
from ..logic.counters import CLASH
from ..logic.state import State
from ..logic.strategies.arithmetic import sweep_primitives
from ..solving.job import Job, helping_constraints
from ..solving.options import Settings
from .sieves import Sieve, sieves_of

_PLAIN_NODES = 2_000
_SIFTED_NODES = 300
_RESTARTS = 8


class Undecided(Exception):
    """The depth-first search used up its nodes, which proves nothing."""


def hard_rules_only(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its objective and soft rules, which rule no grid out."""
    hard = tuple(rule for rule in puzzle.rules if rule.penalty is None)
    if puzzle.objective is None and len(hard) == len(puzzle.rules):
        return puzzle
    return puzzle.replace(rules=hard, objective=None)


class Search:
    """Searches under a puzzle's rules. Its givens count only when they are passed in."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle.with_givens({}), deadline
        network = puzzle.network(deadline)
        self.board = network.derived(Board)
        self._unknowns = self._narrowed_unknowns(network)
        self.sieves = sieves_of(network, self._unknowns)
        self.budget = _SIFTED_NODES if self.sieves or network.unknowns else _PLAIN_NODES
        self._copies = network.derived(Board).counters.copies_of
        self._blame = [1] * len(puzzle.grid.cells)

    def bits(self, digits: Mapping[Cell, int]) -> int:
        return bits_of(self.board.number(cell, digit) for cell, digit in digits.items())

    def clues(self, clues: Iterable[Clue]) -> tuple[int, int]:
        """The candidates that some clues place, and those that their pencil marks rule out."""
        board, givens, without = self.board, 0, 0
        for clue in clues:
            allowed = bits_of(board.number(clue.cell, digit) for digit in clue.digits)
            if clue.kind == "candidates":
                without |= board.cell_masks[board.grid.index[clue.cell]] ^ allowed
            else:
                givens |= allowed
        return givens, without

    def filling(self, bits: int) -> Filling:
        return Filling(self.board.grid, dict(self.board.candidates(bits)))

    def obeys(self, grid: int) -> bool:
        """The rules' own checks, which have the last word: the sieves do not see conditions."""
        return not self.puzzle.broken_by(self.filling(grid))

    def find(
        self,
        givens: int = 0,
        without: int = 0,
        *,
        any_of: int | None = None,
        prefer: int = 0,
        quick: bool = False,
    ) -> int | None:
        """A solution that has `givens`, nothing of `without` and some of `any_of`, or None.

        Raises `OutOfTime`; or, if it must be `quick`, `Undecided` in place of calling CP-SAT.
        """
        try:
            grids = self.walk(givens, without, prefer=prefer)
            return self._first_sound(g for g in grids if any_of is None or g & any_of)
        except Undecided:
            if quick:
                raise
        return self.ask_solver(givens, without, any_of)

    def rival(self, solution: int, givens: int = 0, without: int = 0) -> int | None:
        """Another solution than `solution`, or None where it is the only one."""
        return self.find(givens, without, any_of=self.board.everything ^ solution, prefer=solution)

    def fill(
        self, random: Random, givens: int = 0, without: int = 0, *, quick: bool = False
    ) -> int | None:
        """A random solution, or None where there is none."""
        for _ in range(_RESTARTS):
            with suppress(Undecided):
                budget = self.budget // 4 + 2 * len(self._blame)
                return self._first_sound(self.walk(givens, without, random=random, budget=budget))
        if quick:
            raise Undecided
        return self.ask_solver(givens, without, None, seed=random.randrange(2**31))

    def walk(
        self,
        givens: int = 0,
        without: int = 0,
        *,
        prefer: int = 0,
        random: Random | None = None,
        budget: int | None = None,
        sieves: Sequence[Sieve] = (),
    ) -> Iterator[int]:
        """Every grid that the counts and the sieves allow, unchecked. May raise `Undecided`."""
        sieves = [*self.sieves, *sieves]
        placing, copies = self.board.counters.placing, self._copies
        stack = [(self._start(givens, without), givens, 0)]
        for node in range(budget or self.budget):
            if not stack:
                return
            if not node & 15:
                self.deadline.check()
            counts, placed, left = self._settle(*stack.pop(), sieves)
            if not counts:
                yield placed
            elif counts != CLASH:
                options = self._blamed_cell(counts) if sieves else self._narrow_choice(counts)
                options = options & prefer or options
                chosen = random.choice([*members(options)]) if random else options.bit_length() - 1
                stack.append((counts & ~copies[chosen], placed, left))
                stack.append((counts & placing[chosen], placed | 1 << chosen, left))
        if stack:
            raise Undecided

    def left(self, givens: int, without: int) -> int:
        """The candidates that propagation leaves, placed ones included; 0 on a clash."""
        return self._settle(self._start(givens, without), givens, 0, self.sieves)[2]

    def ask_solver(
        self, givens: int, without: int, any_of: int | None, seed: int = 0
    ) -> int | None:
        """`find`, by CP-SAT on one thread."""
        board, left = self.board, self.left(givens, without)
        if not left or (any_of is not None and not left & any_of):
            return None
        domains = dict(self._unknowns)
        for number, cell in enumerate(board.grid.cells):
            domains[cell] = board.digits_in[left >> number * board.stride & board.all_ranks]
        rules = Settings(symmetry=any_of is None)
        extra, _ = helping_constraints(board.network, domains, rules)
        if any_of is not None:
            terms = tuple((1, Is(*each)) for each in board.candidates(left & any_of))
            extra.append(Linear(terms, low=1, label="something new"))
        task = Task(board.network, domains, tuple(extra), deadline=self.deadline)
        model = model_class("cpsat", None)(task)
        settings = Settings(time_limit=self.deadline.remaining, workers=1, seed=seed)
        job = Job(self.puzzle, settings, model)
        job.search(1, keep=1)
        if not job.grids and not job.complete:
            raise OutOfTime
        return self.bits(job.grids[0]) if job.grids else None

    def solutions(self, limit: int) -> list[int]:
        """Every solution without givens, or `limit` of them, by CP-SAT on one thread."""
        job = Job(self.puzzle, Settings(time_limit=self.deadline.remaining, workers=1))
        job.search(limit, keep=limit)
        if not job.complete and len(job.grids) < limit:
            raise OutOfTime
        return sorted(map(self.bits, job.grids))

    def _narrowed_unknowns(self, network: Network) -> Domains:
        state = State(self.puzzle, self.deadline)
        while network.unknowns and not state.failed and sweep_primitives(state):
            pass
        return dict(state.ranges.items())

    def _first_sound(self, grids: Iterator[int]) -> int | None:
        return next(filter(self.obeys, grids), None)

    def _start(self, givens: int, without: int) -> int:
        counters = self.board.counters
        counts = counters.start
        if givens & without:
            return CLASH
        for candidate in members(givens):
            if not counts >> candidate & 1:
                return CLASH
            counts &= counters.placing[candidate]
        for candidate in members(without & counts):
            counts &= ~self._copies[candidate]
        return counts

    def _settle(
        self, counts: int, placed: int, sifted: int, sieves: Sequence[Sieve]
    ) -> tuple[int, int, int]:
        """Propagate. Gives the counts, what is placed, and what is left, which is then `sifted`."""
        counters, everything = self.board.counters, self.board.everything
        while counts != CLASH:
            trail: list[int] = []
            if (counts := counters.run_singles(counts, trail)) == CLASH:
                break
            for bit in trail:
                placed |= 1 << counters.owner[bit]
            left, before = counts & everything | placed, counts
            changed, sifted = left ^ sifted, left
            for sieve in sieves:
                if changed & sieve.mask:
                    if (keep := sieve.keep[left & sieve.mask]) is None:
                        for cell in sieve.cells:
                            self._blame[cell] += 1
                        return CLASH, 0, 0
                    counts &= keep
            if counts == before:
                return counts, placed, left
        return CLASH, 0, 0

    def _narrow_choice(self, counts: int) -> int:
        """The candidates of a cell, or a digit in a house, that has about the fewest."""
        board, counters = self.board, self.board.counters
        few = counters.at_most(counts, 2) or counters.at_most(counts, 3)
        if not few:
            return self._blamed_cell(counts)
        return board.choice(((few & -few).bit_length() - 1) // board.stride) & counts

    def _blamed_cell(self, counts: int) -> int:
        """The candidates of the cell that has the fewest for its share of the dead ends."""
        best, least = 0, float("inf")
        for mask, blame in zip(self.board.cell_masks, self._blame, strict=True):
            if (options := counts & mask) and (score := options.bit_count() / blame) < least:
                best, least = options, score
        return best
