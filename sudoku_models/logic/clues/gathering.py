"""Sorting a puzzle's primitives into clues, as its rules speak of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.cells import Cell
from ...core.known import Join
from ...core.network import Network
from ...core.primitives import AllDifferent, Primitive, Unknown, Variable
from ...core.rule import Rule
from ...core.wording import Wording
from ..literals import Literals, variables_of
from ..phrases import counting
from ..store import DomainStore
from .clue import MOST_HOUSEFULS, WholeClue


class Clues:
    """The clues of one network. Rules that only keep cells apart are not among them."""

    def __init__(self, store: DomainStore) -> None:
        network, rules = store.network, store.puzzle.named_rules
        self._network = network
        by_rule: dict[str, list[Primitive]] = {}
        for each in network.constraints:
            by_rule.setdefault(each.rule, []).append(each)
        wordings = {
            name: _wordings(name, rules.get(name), network)
            for name, primitives in by_rule.items()
            if not all(map(only_excludes, primitives))
        }
        self.all: list[WholeClue] = []
        for name, own in wordings.items():
            primitives = [each for each in by_rule[name] if not self._numbers_regions(each)]
            self.all += _clues(store.literals, primitives, own)
            if name in self._network.partitions.values():
                walls = Wording("the walls", "never shut in a lone cell, or stop at a corner")
                self.all += [
                    WholeClue(store.literals, [p], walls) for p in by_rule[name] if _is_on_joins(p)
                ]
        self._of = {id(each): clue for clue in self.all for each in clue.primitives}
        self.by_technique: dict[str, list[WholeClue]] = {}
        for clue in self.all:
            self.by_technique.setdefault(clue.technique, []).append(clue)

    def _numbers_regions(self, primitive: Primitive) -> bool:
        """Whether it only serves to number regions, which a person finds by their walls."""
        if not self._network.partitions:
            return False
        is_definition = any(str(each.variable) == primitive.label for each in primitive.when)
        return is_definition or primitive.rule in self._network.partitions.values()

    def of(self, primitive: Primitive) -> WholeClue:
        """The clue that has a primitive. One that is in none gets its own if asked."""
        if id(primitive) not in self._of:
            wording = Wording(primitive.label, "follows from its cell")
            if isinstance(primitive, AllDifferent):
                wording = Wording(primitive.label, f"needs {len(primitive.scope)} different digits")
            elif self._numbers_regions(primitive):
                wording = Wording("the regions", "are numbered by their first cells")
            self._of[id(primitive)] = WholeClue(
                self._network.derived(Literals), [primitive], wording
            )
        return self._of[id(primitive)]


def _is_on_joins(primitive: Primitive) -> bool:
    variables = variables_of(primitive)
    return all(isinstance(each, Unknown) and isinstance(each.subject, Join) for each in variables)


def clues_of(store: DomainStore) -> Clues:
    return store.derived(Clues)


def open_clues(store: DomainStore) -> list[WholeClue]:
    """The clues that have a diagram and two open cells or more."""
    clues = clues_of(store).all
    open_cells = store.board.cells_of(store.alive) if clues else 0
    return [
        each
        for each in clues
        if (each.cell_set & open_cells).bit_count() > 1 and (each.diagram or each.diagram_alone)
    ]


def needed_digits(store: DomainStore) -> list[tuple[WholeClue, int]]:
    """Each digit that a clue must have and has not yet got, as the clue and the digit's spots."""
    needs = ((clue, spots) for clue in open_clues(store) for spots in clue.needed_spots(store.left))
    return [(clue, spots) for clue, spots in needs if not spots & store.placed]


def only_excludes(primitive: Primitive) -> bool:
    """Whether it is an all-different that always binds, on cells that each come once."""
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


def _clues(
    literals: Literals, primitives: list[Primitive], wordings: list[Wording]
) -> Iterator[WholeClue]:
    *own, rest = wordings
    by_variable: dict[Variable, list[tuple[int, set[Variable]]]] = {}
    for number, wording in sorted(enumerate(own), key=lambda each: len(each[1].cells)):
        bound = {literals.at.get(cell, cell) for cell in wording.cells}
        for variable in bound:
            by_variable.setdefault(variable, []).append((number, bound))
    pieces: dict[int, list[list[Primitive]]] = {}
    for piece in _pieces(
        literals, [each for each in primitives if not literals.is_definition(each)]
    ):
        spread = _spread(literals, piece)
        homes = by_variable.get(next(iter(spread)), []) if spread else []
        number = next((n for n, bound in homes if spread <= bound), len(own))
        pieces.setdefault(number, []).append(piece)
    for number, found in pieces.items():
        wording = own[number] if number < len(own) else rest
        together = [each for piece in found for each in piece]
        is_wide = len(_spread(literals, together)) > MOST_HOUSEFULS * literals.board.size
        for part in found if is_wide else [together]:
            if not all(map(only_excludes, part)):
                definitions, said = literals.defining(part), wording
                if definitions and literals.board.grid.has_worths:
                    said = replace(
                        wording, claim=f"{wording.claim}, {counting(literals.board.grid)}"
                    )
                yield WholeClue(literals, [*definitions, *part], said)


def _spread(literals: Literals, primitives: Sequence[Primitive]) -> set[Variable]:
    """The cells of the grid and of its layers that some primitives bind."""
    own = {each for p in primitives for each in variables_of(p) if each in literals.places}
    return own | {v for p in literals.defining(primitives) for v in p.scope if isinstance(v, Cell)}


def _pieces(literals: Literals, primitives: list[Primitive]) -> list[list[Primitive]]:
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
            if variable not in literals.numbers:
                leader[root(number)] = root(first_use.setdefault(variable, number))
    pieces: dict[int, list[Primitive]] = {}
    for number, each in enumerate(primitives):
        pieces.setdefault(root(number), []).append(each)
    return list(pieces.values())
