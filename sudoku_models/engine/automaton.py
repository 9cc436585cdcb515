"""Filtering an automaton: a value stays if it is on a path from the start to an accepting state."""

from ..core.primitives import Automaton
from .filter import Filter
from .scratch import Scratch
from .variables import Alphabet, end_to_end, rank_of
from .words import Ints, Word, Words, only


class AutomatonFilter(Filter):
    """States are numbered from 0, the start. One arc holds all the values between two states."""

    exits: Ints  # where each state's arcs begin
    sources: Ints
    targets: Ints
    values: Words
    accepting: Ints
    accepting_count: int

    def __init__(self, automaton: Automaton, alphabet: Alphabet) -> None:
        Filter.__init__(self, len(automaton.variables))
        known: dict[int, int] = rank_of(alphabet)
        numbers = {0: 0}
        arcs: list[dict[int, int]] = [{}]  # for each state, the values that lead to each other
        for (source, value), target in automaton.transitions.items():
            if value in known:
                for state in (source, target):
                    if state not in numbers:
                        numbers[state] = len(arcs)
                        arcs.append({})
                own: dict[int, int] = arcs[numbers[source]]
                values: Word = own.get(numbers[target], 0)
                own[numbers[target]] = values | only(known[value])
        targets, exits = end_to_end(arcs)
        self.targets, self.exits = self.ints_of(targets), self.ints_of(exits)
        self.sources = self.ints_of([number for number, each in enumerate(arcs) for _ in each])
        self.values = self.words_of([word for each in arcs for word in each.values()])
        accepting = [numbers[state] for state in automaton.accepting if state in numbers]
        self.accepting, self.accepting_count = self.ints_of(accepting), len(accepting)
        self.room += self.size * len(targets) + len(arcs)

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        self._walk_forward(domains, scratch)
        scratch.work += 15 * self.size + 6 * scratch.starts[self.size]
        return self._walk_back(domains, scratch)

    def _walk_forward(self, domains: Words, scratch: Scratch) -> None:
        """List the arcs that can be taken from the start, a layer of them for each variable."""
        steps, starts, reached = scratch.steps, scratch.starts, scratch.later
        starts[0] = taken = 0
        for place in range(self.size):
            scratch.stamp += 1
            stamp, domain = scratch.stamp, domains[place]
            if place == 0:
                taken = self._leave(0, domain, steps, taken)
            else:
                for arc in steps[starts[place - 1] : starts[place]]:
                    state = self.targets[arc]
                    if reached[state] != stamp:
                        reached[state] = stamp
                        taken = self._leave(state, domain, steps, taken)
            starts[place + 1] = taken

    def _leave(self, state: int, domain: Word, steps: Ints, taken: int) -> int:
        """Add the open arcs from a state to the `taken` steps, and say how many there are now."""
        values = self.values
        for arc in range(self.exits[state], self.exits[state + 1]):
            steps[taken] = arc
            taken += (values[arc] & domain) != 0
        return taken

    def _walk_back(self, domains: Words, scratch: Scratch) -> bool:
        later, earlier, stamp = scratch.later, scratch.earlier, scratch.stamp + 1
        scratch.stamp += self.size + 1
        sources, targets, values = self.sources, self.targets, self.values
        for state in self.accepting[: self.accepting_count]:
            later[state] = stamp
        for place in range(self.size - 1, -1, -1):
            on_a_path: Word = 0
            for arc in scratch.steps[scratch.starts[place] : scratch.starts[place + 1]]:
                if later[targets[arc]] == stamp:
                    on_a_path |= values[arc]
                    earlier[sources[arc]] = stamp + 1
            domains[place] &= on_a_path
            later, earlier, stamp = earlier, later, stamp + 1
        return later[0] == stamp
