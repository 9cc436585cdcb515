"""What to try next: the variable with the fewest values for its conflict weight (dom/wdeg)."""

from random import Random

from .store import Store
from .wiring import Wiring
from .words import Arrays, Floats, Word, Words, is_fixed, lowest, only, size_of


class Brancher(Arrays):
    wiring: Wiring
    preferred: Words
    random: int  # a Lehmer generator's state, or 0 without a seed
    is_steered: bool
    weights: Floats
    increment: float  # what the next dead end adds to the weights
    variable: int  # the last choice
    value: Word

    def __init__(self, wiring: Wiring, preferred: list[int], seed: int | None) -> None:
        """The `preferred` values are tried first. A seed shuffles the order of the values."""
        self.wiring, self.preferred, self.increment = wiring, self.words_of(preferred), 1
        self.random = 0 if seed is None else Random(seed).randrange(1, 2147483647)
        self.is_steered = seed is not None or preferred != wiring.variables.full
        self.weights = self.floats(wiring.size)
        for variable in range(wiring.size):
            self.weights[variable] = 1 + wiring.involvement[variable]

    def choose(self, store: Store) -> bool:
        """False once every variable is fixed. Those that tell solutions apart come first."""
        distinguishing = self.wiring.variables.distinguishing
        store.work += 20 + distinguishing
        variable = self._most_urgent(store.domains, 0, distinguishing)
        if variable >= 0:
            size = size_of(store.domains[variable])
            # A digit's two spots in a house count as a variable with 2.6 values.
            to_beat = self.weights[variable] / size * 2.6
            if size > 2 and not self.is_steered and self._two_spots(store, to_beat):
                return True
        else:
            store.work += self.wiring.size - distinguishing
            variable = self._most_urgent(store.domains, distinguishing, self.wiring.size)
            if variable < 0:
                return False
        self.variable, self.value = variable, self._value_for(variable, store.domains[variable])
        return True

    def note_dead_end(self, store: Store, guessed: int) -> None:
        for variable in store.culprits[: store.culprit_count]:
            self.weights[variable] += self.increment / store.culprit_count
        self.weights[guessed] += self.increment * 0.3
        self.increment *= 1.001  # each weighs more than the one before, so that old ones fade
        if self.increment > 1e100:
            for variable in range(self.wiring.size):
                self.weights[variable] /= 1e100
            self.increment /= 1e100

    def _most_urgent(self, domains: Words, begin: int, end: int) -> int:
        best, best_weight, best_size = -1, -1.0, 1.0
        for variable in range(begin, end):
            if not is_fixed(domains[variable]):
                size: float = size_of(domains[variable])
                if self.weights[variable] * best_size > best_weight * size:
                    best, best_weight, best_size = variable, self.weights[variable], size
        return best

    def _two_spots(self, store: Store, weight_to_beat: float) -> bool:
        """Choose a digit with two spots in a house, in the heaviest cell that has one."""
        cells, houses = self.wiring.differences.house_cells, self.wiring.differences.house_count
        size, found = self.wiring.differences.house_size, False
        store.work += 3 * size * houses
        for house in range(houses):
            once: Word = 0
            twice: Word = 0
            thrice: Word = 0
            for cell in cells[house * size : (house + 1) * size]:
                thrice |= twice & store.domains[cell]
                twice |= once & store.domains[cell]
                once |= store.domains[cell]
            for cell in cells[house * size : (house + 1) * size]:
                digits = store.domains[cell] & twice & ~thrice
                if digits and self.weights[cell] > weight_to_beat:
                    weight_to_beat, found = self.weights[cell], True
                    self.variable, self.value = cell, only(lowest(digits))
        return found

    def _value_for(self, variable: int, domain: Word) -> Word:
        domain = (domain & self.preferred[variable]) or domain
        if self.random:
            self.random = self.random * 48271 % 2147483647
            for _ in range(self.random % size_of(domain)):
                domain &= domain - 1
        return only(lowest(domain))
