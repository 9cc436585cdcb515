"""ISS's regular expressions over digits, as automata with one state for each place in a pattern."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....core.cells import SYMBOLS
from ....core.errors import InputError, excerpt
from ....core.limits import MAX_NESTING
from .nfa import Nfa

_MAX_PLACES = 400
_MAX_WORK = 20_000
_REPEAT = re.compile(r"[*+?]|\{(\d{1,4})(,?)(\d{0,4})\}")


class _Part(NamedTuple):
    """The places at which a part of a pattern may start and end, and whether it may be empty."""

    first: frozenset[int] = frozenset()
    last: frozenset[int] = frozenset()
    optional: bool = True


def compile_pattern(pattern: str, digits: Sequence[int]) -> Nfa:
    """The automaton that accepts the lines that match `pattern` as a whole."""
    parser = _Parser("".join(pattern.split()), digits)
    whole = parser.choice(depth=0)
    if parser.at < len(parser.text):
        raise parser.unexpected()
    parser.follows[0] |= whole.first
    edges = tuple(
        (place, symbol, after)
        for place, following in enumerate(parser.follows)
        for after in sorted(following)
        for symbol in parser.symbols[after]
    )
    return Nfa(frozenset({0}), whole.last | ({0} if whole.optional else set()), edges)


class _Parser:
    def __init__(self, text: str, digits: Sequence[int]) -> None:
        self.text, self.digits, self.at, self.work = text, digits, 0, 0
        self.symbols: list[list[int]] = [[]]
        self.follows: list[set[int]] = [set()]

    def unexpected(self) -> InputError:
        found = repr(self.text[self.at]) if self.at < len(self.text) else "end"
        return InputError(
            f"unexpected {found} at {self.at + 1} in the pattern {excerpt(self.text)}"
        )

    def skip(self, character: str) -> bool:
        found = self.text.startswith(character, self.at)
        self.at += found
        return found

    def choice(self, depth: int) -> _Part:
        if depth > MAX_NESTING:
            raise InputError(f"the pattern is nested past the limit of {MAX_NESTING}")
        one = self.sequence(depth)
        while self.skip("|"):
            other = self.sequence(depth)
            one = _Part(one.first | other.first, one.last | other.last, one[2] or other[2])
        return one

    def sequence(self, depth: int) -> _Part:
        whole = _Part()
        while self.text[self.at : self.at + 1] not in ("", "|", ")"):
            whole = self.then(whole, self.repeated(depth))
        return whole

    def then(self, one: _Part, other: _Part) -> _Part:
        for place in one.last:
            self.follows[place] |= other.first
        first = one.first | other.first if one.optional else one.first
        last = one.last | other.last if other.optional else other.last
        return _Part(first, last, one.optional and other.optional)

    def repeated(self, depth: int) -> _Part:
        start = self.at
        part = self.atom(depth)
        if not (repeat := _REPEAT.match(self.text, self.at)):
            return part
        least, most = _times(repeat)
        whole = _Part()
        for turn in range(max(least, 1) if most is None else most):
            if turn:  # each copy needs places of its own
                self.at = start
                part = self.atom(depth)
            whole = self.then(whole, part._replace(optional=part.optional or turn >= least))
        if most is None:
            self.then(part, part)
        self.at = repeat.end()
        return whole

    def atom(self, depth: int) -> _Part:
        self.work += 1
        if self.work > _MAX_WORK or len(self.symbols) > _MAX_PLACES:
            raise InputError(f"written out, the pattern is past the limit of {_MAX_PLACES} digits")
        if self.skip("("):
            inner = self.choice(depth + 1)
            if not self.skip(")"):
                raise self.unexpected()
            return inner
        allowed = self.one_of()
        self.symbols.append([n for n, digit in enumerate(self.digits) if digit in allowed])
        self.follows.append(set())
        place = frozenset({len(self.symbols) - 1})
        return _Part(place, place, optional=False)

    def one_of(self) -> set[int]:
        if self.skip("."):
            return set(self.digits)
        if not self.skip("["):
            return {self.digit()}
        negated = self.skip("^")
        listed: set[int] = set()
        while not self.skip("]"):
            low = self.digit()
            listed.update(range(low, (self.digit() if self.skip("-") else low) + 1))
        return set(self.digits) - listed if negated else listed

    def digit(self) -> int:
        if self.at == len(self.text) or self.text[self.at].upper() not in set(SYMBOLS):
            raise self.unexpected()
        self.at += 1
        return SYMBOLS.index(self.text[self.at - 1].upper())


def _times(repeat: re.Match[str]) -> tuple[int, int | None]:
    """The fewest and the most turns of a repeat."""
    if repeat[1] is None:
        return int(repeat[0] == "+"), 1 if repeat[0] == "?" else None
    least = int(repeat[1])
    most = int(repeat[3]) if repeat[3] else None if repeat[2] else least
    if most is not None and most < least:
        raise InputError(f"the repeat {repeat[0]} runs backwards")
    return least, most
