"""Sorting a puzzle's primitives into clues, as its rules speak of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.cells import Cell
from ...core.network import Network
from ...core.primitives import AllDifferent, Primitive, Table, Variable
from ...core.rule import Rule
from ...core.wording import Wording
from ..per_network import per_network
from ..state import State
from ..statements import counting
from .clue import MOST_HOUSEFULS, Clue
from .facts import Facts, variables_of


class Clues:
    """The clues of one network. Rules that only keep cells apart are not among them."""

    def __init__(self, state: State) -> None:
        self._network, rules = state.board.network, state.puzzle.named_rules
        by_rule: dict[str, list[Primitive]] = {}
        for each in self._network.constraints:
            by_rule.setdefault(each.rule, []).append(each)
        self.all: list[Clue] = []
        for name, primitives in by_rule.items():
            if not all(map(_only_excludes, primitives)):
                wordings = _wordings(name, rules.get(name), self._network)
                self.all += _clues(self._network.derived(Facts), primitives, wordings)
        self._of = {id(each): clue for clue in self.all for each in clue.primitives}
        self.by_technique: dict[str, list[Clue]] = {}
        self.on_pair: dict[frozenset[Variable], list[Clue]] = {}
        """The clues with a table on just two cells, which a placed digit applies by itself."""
        for clue in self.all:
            self.by_technique.setdefault(clue.technique, []).append(clue)
            for each in clue.primitives:
                if isinstance(each, Table) and len(each.scope) == 2 and not each.when:
                    self.on_pair.setdefault(frozenset(each.scope), []).append(clue)

    def of(self, primitive: Primitive) -> Clue:
        """The clue that has a primitive. A plain group or a definition gets its own if asked."""
        if id(primitive) not in self._of:
            claim = f"needs {len(primitive.scope)} different digits"
            is_group = isinstance(primitive, AllDifferent)
            wording = Wording(primitive.label, claim if is_group else "follows from its cell")
            self._of[id(primitive)] = Clue(self._network.derived(Facts), [primitive], wording)
        return self._of[id(primitive)]


@per_network
def clues_of(state: State) -> Clues:
    return Clues(state)


def _only_excludes(primitive: Primitive) -> bool:
    if not isinstance(primitive, AllDifferent) or primitive.when:
        return False
    cells = {each for each in primitive.variables if isinstance(each, Cell)}
    return len(cells) == len(primitive.variables)


def _wordings(name: str, rule: Rule | None, network: Network) -> list[Wording]:
    """A rule's clues, and last a wording for whatever lies in none of them."""
    own = list(rule.wording(network.grid)) if rule else []
    if rule and rule.name and len(own) == 1:
        own = [replace(own[0], name=rule.name)]
    grid = network.grid
    if grid.has_worths or (grid.labels and grid.labels.digits):  # a gist is made of plain digits
        own = [replace(each, gist=None) for each in own]
    whole = [each for each in own if not each.cells or len(own) == 1]
    return [*own, whole[0] if whole else Wording(name)]


def _clues(facts: Facts, primitives: list[Primitive], wordings: list[Wording]) -> Iterator[Clue]:
    *own, rest = wordings
    by_variable: dict[Variable, list[tuple[int, set[Variable]]]] = {}
    for number, wording in sorted(enumerate(own), key=lambda each: len(each[1].cells)):
        bound = {facts.at.get(cell, cell) for cell in wording.cells}
        for variable in bound:
            by_variable.setdefault(variable, []).append((number, bound))
    pieces: dict[int, list[list[Primitive]]] = {}
    for piece in _linked(facts, [each for each in primitives if not facts.is_definition(each)]):
        spread = _spread(facts, piece)
        homes = by_variable.get(next(iter(spread)), []) if spread else []
        number = next((n for n, bound in homes if spread <= bound), len(own))
        pieces.setdefault(number, []).append(piece)
    for number, found in pieces.items():
        wording = own[number] if number < len(own) else rest
        together = [each for piece in found for each in piece]
        is_wide = len(_spread(facts, together)) > MOST_HOUSEFULS * facts.board.size
        for part in found if is_wide else [together]:
            if not all(map(_only_excludes, part)):
                definitions, said = facts.defining(part), wording
                if definitions and facts.board.grid.has_worths:
                    said = replace(wording, claim=f"{wording.claim}, {counting(facts.board.grid)}")
                yield Clue(facts, [*definitions, *part], said)


def _spread(facts: Facts, primitives: Sequence[Primitive]) -> set[Variable]:
    """The cells of the grid and of its layers that some primitives bind."""
    own = {each for p in primitives for each in variables_of(p) if each in facts.places}
    return own | {v for p in facts.defining(primitives) for v in p.scope if isinstance(v, Cell)}


def _linked(facts: Facts, primitives: list[Primitive]) -> list[list[Primitive]]:
    """The primitives in order, with those that private unknowns join in one piece."""
    leader = list(range(len(primitives)))

    def root(number: int) -> int:
        while leader[number] != number:
            leader[number] = leader[leader[number]]
            number = leader[number]
        return number

    first_use: dict[Variable, int] = {}
    for number, each in enumerate(primitives):
        for variable in variables_of(each):
            if variable not in facts.numbers:
                leader[root(number)] = root(first_use.setdefault(variable, number))
    pieces: dict[int, list[Primitive]] = {}
    for number, each in enumerate(primitives):
        pieces.setdefault(root(number), []).append(each)
    return list(pieces.values())
