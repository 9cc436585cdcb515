from collections.abc import Iterable, Sequence
from enum import Enum

_When = Sequence[tuple[int, int]]
_Within = Sequence[tuple[int, Iterable[int]]]

class Network:
    def __init__(
        self,
        alphabets: Sequence[Sequence[int]],
        alphabet_numbers: Sequence[int],
        cells: int,
        distinguishing: int,
        /,
    ) -> None: ...
    def add_all_different(self, scope: Sequence[int], when: _When, /) -> None: ...
    def add_linear(
        self,
        scope: Sequence[int],
        when: _When,
        terms: Sequence[tuple[int, int, int | None]],
        low: int | None,
        high: int | None,
        /,
    ) -> None: ...
    def add_table(self, scope: Sequence[int], when: _When, rows: int, /) -> None: ...
    def add_automaton(self, scope: Sequence[int], when: _When, machine: int, /) -> None: ...
    def share_rows(self, rows: Sequence[Sequence[int]], /) -> int: ...
    def share_machine(
        self, transitions: Sequence[tuple[tuple[int, int], int]], accepting: Sequence[int], /
    ) -> int: ...

class Problem:
    def __init__(self, network: Network, /) -> None: ...

class Outcome(Enum):
    STABLE = 0
    FAILED = 1
    PAUSED = 2

class Store:
    def __init__(self, problem: Problem, within: _Within, /) -> None: ...
    def advance(self, work: int, /) -> Outcome: ...
    def refutes(self, variable: int, value: int, /) -> bool: ...
    def values(self) -> list[list[int]]: ...

class Search:
    def __init__(
        self,
        problem: Problem,
        within: _Within,
        prefer: _Within,
        seed: int | None,
        limit: int,
        listed: int,
        /,
    ) -> None: ...
    def advance(self, work: int, /) -> None: ...
    def take_solutions(self) -> list[list[int]]: ...
    @property
    def exhausted(self) -> bool: ...
    @property
    def count(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def work(self) -> int: ...
