"""The packed form in which ISS stores a nondeterministic automaton."""

from collections.abc import Sized
from dataclasses import dataclass
from functools import cache, lru_cache

from ....core.errors import InputError
from ....core.limits import MAX_TRANSITIONS
from .syntax import BASE64, set_bits, sextets

MAX_STATES = 4096


@dataclass(frozen=True, eq=False)
class Nfa:
    """Symbols are the places of digits among the grid's, from 0. The next one is a separator."""

    starts: frozenset[int]
    accepting: frozenset[int]
    edges: tuple[tuple[int, int, int], ...]
    """A state, a symbol and the next state."""


class _Bits:
    """Reads numbers from whole bytes, high bit first."""

    def __init__(self, text: str) -> None:
        bits = "".join([f"{six:06b}" for six in sextets(text)])
        self._bits, self._at = bits, 0
        self.left = len(bits) - len(bits) % 8

    def take(self, width: int) -> int:
        if width > self.left:
            raise InputError("the automaton is cut short")
        self.left -= width
        self._at += width
        return int(self._bits[self._at - width : self._at] or "0", 2)


@lru_cache(maxsize=16)
def decode(text: str) -> Nfa:
    bits = _Bits(text)
    form, width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    if form > 1:
        raise InputError(f"the automaton is in an unknown format, number {form}")
    starts, others = bits.take(width), bits.take(width)
    accepting = {*set_bits(bits.take(starts)), *range(starts, starts + others)}
    head = symbols if form else bits.take(4)
    edges: list[tuple[int, int, int]] = []
    state = 0
    while head and bits.left >= head:
        found = bits.take(head)
        if form:
            edges += [(state, symbol, bits.take(width)) for symbol in set_bits(found)]
        else:
            symbol_width = max((symbols - 1).bit_length(), 1)
            edges += [(state, bits.take(symbol_width), bits.take(width)) for _ in range(found)]
        _require_few(edges)
        state += 1
    return Nfa(frozenset(range(starts)), frozenset(accepting), tuple(edges))


def _require_few(transitions: Sized) -> None:
    if len(transitions) > MAX_TRANSITIONS:
        raise InputError(f"the automaton is past the limit of {MAX_TRANSITIONS:,} transitions")


def encode(nfa: Nfa) -> str:
    """Pack a deterministic automaton."""
    (start,) = nfa.starts
    others = sorted(nfa.accepting - nfa.starts)
    rest = sorted({state for before, _, after in nfa.edges for state in (before, after)})
    number = {state: n for n, state in enumerate(dict.fromkeys([start, *others, *rest]))}
    if len(number) > MAX_STATES:
        raise InputError(f"it would need an automaton of more than {MAX_STATES:,} states")
    width = len(number).bit_length()
    symbols = max((symbol for _, symbol, _ in nfa.edges), default=0) + 1
    exits: dict[int, dict[int, int]] = {state: {} for state in number}
    for before, symbol, after in nfa.edges:
        exits[before][symbol] = number[after]
    fields = [(1, 2), (width - 1, 4), (symbols - 1, 4), (1, width), (len(others), width)]
    fields.append((int(start in nfa.accepting), 1))
    for targets in exits.values():
        fields.append((sum(1 << symbol for symbol in targets), symbols))
        fields += [(targets[symbol], width) for symbol in sorted(targets)]
    bits = "".join(f"{value:0{size}b}" for value, size in fields)
    bits += "0" * (-len(bits) % 8)
    return "".join(BASE64[int(bits[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(bits), 6))


@lru_cache(maxsize=16)
def as_keys(nfa: Nfa, digits: tuple[int, ...], pauses: tuple[int, ...] = ()) -> dict[str, object]:
    """The keys of an `automaton` rule that reads only digits.

    `pauses`, if the line has separators, counts those before each cell and those after the last.
    """
    exits: dict[int, list[tuple[int, int]]] = {}
    separators: dict[int, list[int]] = {}
    for before, symbol, after in nfa.edges:
        if symbol < len(digits):
            exits.setdefault(before, []).append((digits[symbol], after))
        elif symbol == len(digits):
            separators.setdefault(before, []).append(after)

    def paused(states: frozenset[int], place: int) -> frozenset[int]:
        for _ in range(pauses[place] if pauses else 0):
            states = frozenset(after for state in states for after in separators.get(state, ()))
        return states

    # A node is a place on the line and some states. With no separator the place never matters.
    nodes = [(0, paused(nfa.starts, 0))]
    number = {nodes[0]: 0}

    @cache
    def reached(place: int, state: int) -> int:
        node = place, paused(frozenset({state}), place)
        if node not in number:
            number[node] = len(nodes)
            nodes.append(node)
        return number[node]

    transitions = []
    for source, (place, states) in enumerate(nodes):
        onward = place + 1 if pauses else 0
        if pauses and onward == len(pauses):
            continue
        for state in sorted(states):
            transitions += [
                (source, d, reached(onward, after)) for d, after in exits.get(state, ())
            ]
        _require_few(transitions)
    accepting = tuple(n for n, (_, states) in enumerate(nodes) if states & nfa.accepting)
    return {"transitions": tuple(dict.fromkeys(transitions)), "accepting": accepting}
