"""The domains of one search, the trail that undoes changes to them, and the propagation loop."""

from __future__ import annotations

from collections.abc import Sequence

from .agenda import Agenda
from .peers import Peers
from .scratch import Scratch
from .words import Arrays, Ints, Objects, Word, Words, is_fixed, only, size_of


class Propagator(Arrays):
    """Removes the values that one constraint rules out. It never changes, so it may be shared."""

    watched: Ints
    size: int

    def __init__(self, watched: Sequence[int]) -> None:
        self.watched, self.size = self.ints_of(watched), len(watched)

    def propagate(self, store: Store, scratch: Scratch) -> bool:
        """False if the constraint cannot hold.

        Its own changes do not wake it, unless it sets the scratch's `may_find_more`.
        """
        raise NotImplementedError


class Circuit(Arrays):
    """Some propagators, numbered from the cheapest, and which of them each variable wakes."""

    propagators: list[Propagator]
    numbered: Objects[Propagator]
    size: int
    starts: Ints  # for each variable, where its entries begin
    ends: Ints
    places: Ints  # for each entry, a word of the agenda
    watchers: Words  # and the propagators in that word that watch the variable

    def __init__(self, propagators: list[Propagator], variables: int) -> None:
        self.propagators, self.size = propagators, len(propagators)
        self.numbered = self.objects_of(propagators)
        self.starts, self.ends, total = self.ints(variables), self.ints(variables), 0
        for number in range(self.size):
            for variable in self.numbered[number].watched[: self.numbered[number].size]:
                self.ends[variable] += 1
        for variable in range(variables):
            self.starts[variable] = total
            total += self.ends[variable]
            self.ends[variable] = self.starts[variable]
        self.places, self.watchers = self.ints(total), self.words(total)
        for number in range(self.size):
            for variable in self.numbered[number].watched[: self.numbered[number].size]:
                self._watch(variable, number)

    def _watch(self, variable: int, number: int) -> None:
        end = self.ends[variable]
        if end == self.starts[variable] or self.places[end - 1] != number >> 6:
            self.places[end] = number >> 6
            self.ends[variable] += 1
        self.watchers[self.ends[variable] - 1] |= only(number & 63)


class Store(Arrays):
    domains: Words
    peers: Peers
    circuit: Circuit
    agenda: Agenda
    scratch: Scratch
    changed: Ints  # the trail: each variable that changed,
    before: Words  # and its domain before
    changes: int
    newly_fixed: Ints
    fixings: int
    clash: Ints
    culprits: Ints  # the variables of the constraint that last failed
    culprit_count: int
    work: int  # in steps of about a nanosecond, never by the clock, so that runs repeat

    def __init__(self, domains: list[int], peers: Peers, circuit: Circuit) -> None:
        self.domains, self.peers = self.words_of(domains), peers
        self.use(circuit)
        self.newly_fixed, self.clash = self.ints(len(domains)), self.ints(2)
        self.changes = self.fixings = self.culprit_count = self.work = 0
        values = 0
        for variable in range(len(domains)):
            values += size_of(self.domains[variable])
            self._note_if_fixed(variable)
        # Every change removes a value.
        self.changed, self.before = self.ints(values), self.words(values)

    def use(self, circuit: Circuit) -> None:
        """Change to other propagators, which must all run."""
        self.circuit, self.agenda = circuit, Agenda(circuit.size)

    def keep(self, variable: int, allowed: Word) -> bool:
        """Hold a variable to some values. False, with no change, if that leaves it none."""
        before = self.domains[variable]
        after = before & allowed
        if after == before or not after:
            return after != 0
        self.changed[self.changes] = variable
        self.before[self.changes] = before
        self.changes += 1
        self.domains[variable] = after
        self._note_if_fixed(variable)
        for entry in range(self.circuit.starts[variable], self.circuit.ends[variable]):
            self.agenda.add(self.circuit.places[entry], self.circuit.watchers[entry])
        return True

    def propagate(self, until: int) -> bool:
        """Run propagators to their fixed point, or until `work` reaches `until`.

        False if one of them fails.
        """
        scratch = self.scratch
        while self.work < until:
            # Clearing a value from peers is the cheapest deduction.
            while self.fixings:
                self.fixings -= 1
                if not self._clear_peers(self.newly_fixed[self.fixings]):
                    return False
            number = self.agenda.take()
            if number >= self.circuit.size:
                break
            scratch.may_find_more = False
            if not self.circuit.numbered[number].propagate(self, scratch):
                self.culprits = self.circuit.numbered[number].watched
                self.culprit_count = self.circuit.numbered[number].size
                return False
            if not scratch.may_find_more:
                self.agenda.drop(number)
        return True

    def undo(self, mark: int) -> None:
        """Return to the fixed point at which `changes` was `mark`."""
        for change in range(self.changes - 1, mark - 1, -1):
            self.domains[self.changed[change]] = self.before[change]
        self.changes, self.fixings = mark, 0
        self.agenda.clear()

    def _note_if_fixed(self, variable: int) -> None:
        if is_fixed(self.domains[variable]) and variable < self.peers.size:
            self.newly_fixed[self.fixings] = variable
            self.fixings += 1

    def _clear_peers(self, fixed: int) -> bool:
        domains, value = self.domains, self.domains[fixed]
        begin, end = self.peers.starts[fixed], self.peers.starts[fixed + 1]
        self.work += 10 + 2 * (end - begin)
        for peer in self.peers.listed[begin:end]:
            if domains[peer] & value and not self.keep(peer, ~value):
                self.clash[0], self.clash[1] = fixed, peer
                self.culprits, self.culprit_count = self.clash, 2
                return False
        return True
