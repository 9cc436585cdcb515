"""The packed form in which ISS stores a nondeterministic automaton."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core.errors import InputError
from ...core.limits import MAX_TRANSITIONS
from .syntax import BASE64, sextets

MAX_STATES = 4096


@dataclass(frozen=True)
class Nfa:
    """Symbols are the places of digits among the grid's, from 0. The next one is a separator."""

    starts: frozenset[int]
    accepting: frozenset[int]
    edges: tuple[tuple[int, int, int], ...]
    """A state, a symbol and the next state."""


class _Bits:
    """Reads numbers from whole bytes, high bit first."""

    def __init__(self, text: str) -> None:
        bits = "".join(f"{six:06b}" for six in sextets(text))
        self._bits, self._at = bits[: len(bits) - len(bits) % 8], 0

    @property
    def left(self) -> int:
        return len(self._bits) - self._at

    def take(self, width: int) -> int:
        if width > self.left:
            raise InputError("the automaton is cut short")
        self._at += width
        return int(self._bits[self._at - width : self._at] or "0", 2)


def decode(text: str) -> Nfa:
    bits = _Bits(text)
    form, width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    if form > 1:
        raise InputError(f"the automaton is in an unknown format, number {form}")
    starts, others = bits.take(width), bits.take(width)
    mask = bits.take(starts)
    accepting = {n for n in range(starts) if mask >> n & 1} | set(range(starts, starts + others))
    head = symbols if form else bits.take(4)
    edges: list[tuple[int, int, int]] = []
    state = 0
    while head and bits.left >= head:
        found = bits.take(head)
        if form:
            edges += [(state, n, bits.take(width)) for n in range(symbols) if found >> n & 1]
        else:
            symbol_width = max((symbols - 1).bit_length(), 1)
            edges += [(state, bits.take(symbol_width), bits.take(width)) for _ in range(found)]
        if len(edges) > MAX_TRANSITIONS:
            raise InputError(f"the automaton is past the limit of {MAX_TRANSITIONS:,} transitions")
        state += 1
    return Nfa(frozenset(range(starts)), frozenset(accepting), tuple(edges))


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


def as_keys(nfa: Nfa, digits: Sequence[int], pauses: Sequence[int]) -> dict[str, object]:
    """The keys of an `automaton` rule that reads only digits.

    `pauses` counts the separators before each cell, and then those after the last.
    """
    exits: dict[int, list[tuple[int, int]]] = {}
    for before, symbol, after in nfa.edges:
        exits.setdefault(before, []).append((symbol, after))

    def paused(states: frozenset[int], place: int) -> frozenset[int]:
        for _ in range(pauses[place]):
            onward = (edge for state in states for edge in exits.get(state, ()))
            states = frozenset(after for symbol, after in onward if symbol == len(digits))
        return states

    # A node is a place on the line and some states. With no separator the place never matters.
    stride = int(any(pauses))

    def moves(place: int, states: frozenset[int]) -> Iterator[tuple[int, frozenset[int]]]:
        for state in sorted(states) if place + 1 < len(pauses) else ():
            for symbol, after in exits.get(state, ()):
                if symbol < len(digits):
                    yield digits[symbol], paused(frozenset({after}), place + stride)

    nodes = [(0, paused(nfa.starts, 0))]
    number, transitions = {nodes[0]: 0}, []
    for node in nodes:
        for digit, states in moves(*node):
            if (target := (node[0] + stride, states)) not in number:
                number[target] = len(nodes)
                nodes.append(target)
            transitions.append((number[node], digit, number[target]))
        if len(transitions) > MAX_TRANSITIONS:
            raise InputError(f"the automaton is past the limit of {MAX_TRANSITIONS:,} transitions")
    accepting = tuple(n for (_, states), n in number.items() if states & nfa.accepting)
    return {"transitions": tuple(dict.fromkeys(transitions)), "accepting": accepting}
