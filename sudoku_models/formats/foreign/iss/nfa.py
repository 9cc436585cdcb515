"""ISS's nondeterministic automata: their packed form, and its regular expressions."""

import io
import re
from collections import defaultdict
from collections.abc import Sized
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from ....core.cells import SYMBOLS
from ....core.errors import InputError, excerpt
from ....core.limits import MAX_NESTING, MAX_TRANSITIONS
from ..setters import Keys
from .syntax import read_bytes, write_bytes

_MOST_STATES = 4096
_MOST_PLACES = 400
_MOST_PARTS = 20_000
_PATTERN_PIECE = re.compile(
    r"([(|])|([0-9A-Z.)]|\[\^?[0-9A-Z-]*\])(?:([*+?])|\{(\d{1,4})(,?)(\d{0,4})\})?|.", re.IGNORECASE
)
_TURNS = {"": (1, 1), "?": (0, 1), "*": (0, None), "+": (1, None)}


class Nfa(NamedTuple):
    """Symbols are the places of digits among the grid's, from 0. The next one is a separator."""

    starts: frozenset[int]
    accepting: frozenset[int]
    edges: tuple[tuple[int, int, int], ...]
    """A state, a symbol and the next state."""


@lru_cache(maxsize=16)
def decode(text: str) -> Nfa:
    """Unpack an automaton. Its states are the starts, then the accepting ones, then the rest."""
    bits = io.StringIO("".join(f"{byte:08b}" for byte in read_bytes(text)))

    def take(width: int) -> int:
        if len(field := bits.read(width)) < width:
            raise InputError("the automaton is cut short")
        return int(field or "0", 2)

    form, width, symbols = take(2), take(4) + 1, take(4) + 1
    if form > 1:
        raise InputError(f"the automaton is in an unknown format, number {form}")
    starts, others = take(width), take(width)
    accepting = {*_ones(take(starts)), *range(starts, starts + others)}
    head = symbols if form else take(4)  # a mask of symbols, or a count of edges
    symbol_width = max((symbols - 1).bit_length(), 1)
    edges: list[tuple[int, int, int]] = []
    for state in count():
        if not 0 < head == len(field := bits.read(head)):
            break
        number = int(field, 2)
        read = _ones(number) if form else (take(symbol_width) for _ in range(number))
        edges += [(state, symbol, take(width)) for symbol in read]
        _require_few(edges)
    return Nfa(frozenset(range(starts)), frozenset(accepting), tuple(edges))


@lru_cache(maxsize=1024)
def _ones(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if (mask >> place) & 1]


def _require_few(transitions: Sized) -> None:
    if len(transitions) > MAX_TRANSITIONS:
        raise InputError(f"the automaton is past the limit of {MAX_TRANSITIONS:,} transitions")


def encode(edges: dict[tuple[int, int], int], accepting: frozenset[int]) -> str:
    """Pack a deterministic automaton that starts from state 0."""
    others = accepting - {0}
    states = dict.fromkeys([0, *others, *edges.values()])
    if len(states) > _MOST_STATES:
        raise InputError(f"it would need an automaton of more than {_MOST_STATES:,} states")
    number = {state: n for n, state in enumerate(states)}
    width = len(states).bit_length()
    symbols = max((symbol for _, symbol in edges), default=0) + 1
    bits = f"01{width - 1:04b}{symbols - 1:04b}{1:0{width}b}{len(others):0{width}b}"
    bits += "1" if 0 in accepting else "0"
    for state in states:
        exits = [symbol for symbol in range(symbols) if (state, symbol) in edges]
        bits += f"{sum(1 << symbol for symbol in exits):0{symbols}b}"
        bits += "".join(f"{number[edges[state, symbol]]:0{width}b}" for symbol in exits)
    bits += "0" * (-len(bits) % 8)
    return write_bytes(int(bits, 2).to_bytes(len(bits) // 8))


@lru_cache(maxsize=16)
def rule_keys(nfa: Nfa, digits: tuple[int, ...], pauses: tuple[int, ...] = ()) -> Keys:
    """The keys of an `automaton` rule that reads only digits.

    `pauses`, if the line has separators, counts those before each cell and those after the last.
    """
    exits = defaultdict(list)
    for before, symbol, after in nfa.edges:
        exits[before].append((symbol, after))

    def node(place: int, states: frozenset[int]) -> int:
        """A node is a place on the line and some states. With no separator there is one place."""
        for _ in range(pauses[place] if pauses else 0):
            states = frozenset(to for at in states for read, to in exits[at] if read == len(digits))
        if number.setdefault((place, states), len(nodes)) == len(nodes):
            nodes.append((place, states))
        return number[place, states]

    nodes: list[tuple[int, frozenset[int]]] = []
    number: dict[tuple[int, frozenset[int]], int] = {}
    transitions: dict[tuple[int, int, int], None] = {}
    node(0, nfa.starts)
    for source, (place, states) in enumerate(nodes):
        if place + 1 == len(pauses):
            continue
        for state in sorted(states):
            for symbol, after in exits[state]:
                if symbol < len(digits):
                    target = node(place + bool(pauses), frozenset([after]))
                    transitions[source, digits[symbol], target] = None
        _require_few(transitions)
    accepting = [n for n, (_, states) in enumerate(nodes) if states & nfa.accepting]
    return {"transitions": list(transitions), "accepting": accepting}


@lru_cache(maxsize=16)
def compile_pattern(pattern: str, digits: tuple[int, ...]) -> Nfa:
    """The automaton of the lines that match as a whole, with a state for each place in a pattern.

    This is Glushkov's construction.
    """
    symbols: list[list[int]] = [[]]
    follows: dict[int, set[int]] = defaultdict(set)
    parts = count(1)

    def ends(part: Any, before: set[int]) -> set[int]:
        """The places at which a part may end, if it starts after one of `before`."""
        if len(symbols) > _MOST_PLACES or (serial := next(parts)) > _MOST_PARTS:
            raise InputError(f"written out, the pattern is past the limit of {_MOST_PLACES} digits")
        if isinstance(part, re.Pattern):
            symbols.append([n for n, digit in enumerate(digits) if part.match(SYMBOLS[digit])])
            for place in before:
                follows[place].add(len(symbols) - 1)
            return {len(symbols) - 1}
        found: set[int] = set()
        for sequence in part:
            last = before
            for inner, least, most in sequence:
                for turn in range(max(least, 1) if most is None else most):
                    entry = -serial  # stands before this copy, to learn where it may start
                    follows[entry] = set()
                    onward = ends(inner, last | {entry}) - {entry}
                    if most is None and turn + 1 >= least:
                        for place in onward:
                            follows[place] |= follows[entry]
                    last = onward if turn < least else last | onward
            found |= last
        return found

    accepting = ends(_parse_pattern(pattern), {0})
    # Results files fingerprint a rule's transitions, so their order must not change.
    steps = sorted((at, to) for at in follows for to in follows[at])
    edges = [(at, symbol, to) for at, to in steps for symbol in symbols[to]]
    return Nfa(frozenset([0]), frozenset(accepting), tuple(edges))


def _parse_pattern(pattern: str) -> list[list[Any]]:
    """A list of alternatives, each a list of parts with their fewest and most turns."""
    groups: list[list[list[Any]]] = [[[]]]
    for piece in _PATTERN_PIECE.finditer("".join(pattern.split())):
        mark, atom, sign, least, comma, most = piece.groups("")
        turns = _TURNS[sign]
        if least:
            turns = int(least), int(most) if most else None if comma else int(least)
        runs_backwards = most and int(most) < int(least)
        if mark == "(" and len(groups) <= MAX_NESTING:
            groups.append([[]])
        elif mark == "|":
            groups[-1].append([])
        elif not atom or runs_backwards or (atom == ")" and len(groups) == 1):
            raise InputError(f"unexpected {piece[0]!r} in the pattern {excerpt(pattern)}")
        else:
            try:
                part = groups.pop() if atom == ")" else re.compile(atom.upper())
            except re.error as error:
                raise InputError(f"{error.msg} in the pattern {excerpt(pattern)}") from None
            groups[-1][-1].append((part, *turns))
    if len(groups) > 1:
        raise InputError(f"unexpected end of the pattern {excerpt(pattern)}")
    return groups[0]
