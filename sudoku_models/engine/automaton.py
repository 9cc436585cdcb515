"""Filtering an automaton: a value stays if it is on a path from the start to an accepting state."""

from ..core.primitives import Automaton
from .filter import Filter
from .scratch import Scratch
from .variables import Alphabet, rank_of
from .words import Arrays, Ints, Word, Words, only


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
        count, numbers = len(automaton.transitions), {0: 0}
        self.sources, self.targets = self.ints(count + 1), self.ints(count + 1)
        self.values = self.words(count + 1)
        # First each state's transitions become a linked list, in which 0 is the end.
        temporary: Arrays = Arrays()
        heads, links = temporary.ints(2 * count + 1), temporary.ints(count + 1)
        targets, ranks_read, read = temporary.ints(count + 1), temporary.ints(count + 1), 0
        for (before, value), after in automaton.transitions.items():
            if value in known:
                read += 1
                source: int = numbers.setdefault(before, len(numbers))
                targets[read] = numbers.setdefault(after, len(numbers))
                ranks_read[read], links[read], heads[source] = known[value], heads[source], read
        self.exits = self.ints(len(numbers) + 1)
        for source in range(len(numbers)):
            self.exits[source + 1], read = self.exits[source], heads[source]
            while read:
                self._add_arc(source, targets[read], ranks_read[read])
                read = links[read]
        accepting = [numbers[state] for state in automaton.accepting if state in numbers]
        self.accepting, self.accepting_count = self.ints_of(accepting), len(accepting)
        self.room += self.size * self.exits[len(numbers)] + len(numbers)

    def _add_arc(self, source: int, target: int, rank: int) -> None:
        arc, end = self.exits[source], self.exits[source + 1]
        while arc < end and self.targets[arc] != target:
            arc += 1
        self.sources[arc], self.targets[arc] = source, target
        self.values[arc] |= only(rank)
        self.exits[source + 1] = max(end, arc + 1)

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
