"""Depth-first search: propagate, guess a value, and after a dead end go on without it."""

from .brancher import Brancher
from .scratch import scratch_for
from .store import Store
from .variables import values_in
from .wiring import Wiring
from .words import Arrays, Ints, Word, Words, lowest


class DepthFirst(Arrays):
    """It can be paused at any amount of work, so that its caller can look at the clock."""

    wiring: Wiring
    store: Store
    brancher: Brancher
    guessed: Ints  # for each decision: its variable,
    guesses: Words  # its value,
    marks: Ints  # and the trail before it
    depth: int
    last_guessed: int
    count: int
    nodes: int  # zero where plain propagation settled the matter
    dead_ends: int
    restart_at: int
    exhausted: bool
    solution: list[int]  # the one that last brought `count` to its limit

    def __init__(
        self, wiring: Wiring, domains: list[int], preferred: list[int], seed: int | None
    ) -> None:
        self.wiring, self.store = wiring, Store(domains, wiring.differences.peers, wiring.plain)
        self.brancher = Brancher(wiring, preferred, seed)
        self.guessed, self.marks = self.ints(wiring.size), self.ints(wiring.size)
        self.guesses = self.words(wiring.size)
        self.depth = self.last_guessed = self.count = self.nodes = self.dead_ends = 0
        self.restart_at, self.exhausted = 100, 0 in domains

    def advance(self, until: int, limit: int) -> None:
        """Go on until the store's work reaches `until`, or the count `limit`, or to the end."""
        self._borrow_scratch()
        while not self.exhausted and self.count < limit:
            if not self.store.propagate(until):
                self._recover()
            elif self.store.work >= until:
                return
            elif self.brancher.choose(self.store):
                self._guess()
            else:
                if self.count + 1 == limit:
                    self.solution = self._values()
                self._pass_solution()

    def settle(self, until: int) -> bool:
        """Propagate and make no guess. False if `until` came before the fixed point."""
        self._borrow_scratch()
        self.exhausted = self.exhausted or not self.store.propagate(until)
        return self.exhausted or self.store.work < until

    def refutes(self, variable: int, value: Word) -> bool:
        """Whether propagation from a fixed point fails on a supposition, which is then undone."""
        mark = self.store.changes
        holds = self.store.keep(variable, value) and self.store.propagate(2**62)
        self.store.undo(mark)
        return not holds

    def values_left(self) -> list[list[int]]:
        alphabets, domains = self.wiring.variables.alphabets, self.store.domains
        return [values_in(domains[each], alphabets[each]) for each in range(self.wiring.size)]

    def _values(self) -> list[int]:
        alphabets, domains = self.wiring.variables.alphabets, self.store.domains
        return [alphabets[each][lowest(domains[each])] for each in range(self.wiring.size)]

    def _borrow_scratch(self) -> None:
        """Each call may come from another thread."""
        self.store.scratch = scratch_for(self.wiring.room, self.wiring.variables.digits)

    def _choose_circuit(self) -> None:
        """The helpers avoid dead ends, so they pay only where those outnumber solutions."""
        if self.store.circuit is self.wiring.plain:
            if self.dead_ends >= 2 * self.count + 3:
                self.store.use(self.wiring.helped())
        elif self.dead_ends < self.count:
            self.store.use(self.wiring.plain)

    def _guess(self) -> None:
        self.nodes += 1
        self.guessed[self.depth] = self.last_guessed = self.brancher.variable
        self.guesses[self.depth], self.marks[self.depth] = self.brancher.value, self.store.changes
        self.depth += 1
        self.store.keep(self.brancher.variable, self.brancher.value)

    def _pass_solution(self) -> None:
        self.count += 1
        # Other values of the auxiliary variables would only repeat this solution.
        while self.depth and self.guessed[self.depth - 1] >= self.wiring.variables.distinguishing:
            self.depth -= 1
        self._backtrack()

    def _recover(self) -> None:
        """Until there is a solution to lose, it now and then restarts on the weights it has."""
        self.dead_ends += 1
        if self.depth:
            self.brancher.note_dead_end(self.store, self.last_guessed)
        if not self.count and self.nodes > self.restart_at and self.depth > 1:
            self.restart_at *= 2
            self.store.undo(self.marks[0])
            self.depth = 0
            self.store.use(self.store.circuit)
        else:
            self._backtrack()

    def _backtrack(self) -> None:
        """Take back the last guess, and go on without it."""
        if not self.depth:
            self.exhausted = True
            return
        self.depth -= 1
        self.store.undo(self.marks[self.depth])
        self._choose_circuit()
        self.last_guessed = self.guessed[self.depth]
        self.store.keep(self.last_guessed, ~self.guesses[self.depth])
