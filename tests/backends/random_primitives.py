"""Seeded puzzles made straight from random primitives, in shapes that no shipped rule has."""

from itertools import product
from random import Random
from typing import Any

import sudoku_models as sm
from tests.oracle import fillings
from tests.rules.meaning import satisfier

BLANKS = [
    sm.Puzzle(size=3, regions="none"),
    sm.Puzzle(size=[2, 3], regions="none", digits=[0, 2, 3]),
    sm.Puzzle(size=2, regions="none", digits=[1, 2, 5]),
    sm.Puzzle(size=2, regions="none", lines=False, digits=[0, 1]),
    sm.Puzzle(size=4, givens="12../3.../..../...."),
]


class Raw(sm.Rule):
    primitives: Any

    def constraints(self, grid):
        return self.primitives

    def holds(self, digits):
        return satisfier(self.primitives)(digits)


def random_puzzle(seed, scale=1):
    """A few primitives, some conditional, that mostly fit a hidden grid."""
    random = Random(seed)
    blank = random.choice(BLANKS)
    grid = blank.grid
    unknowns = [sm.Unknown("switch"), sm.Unknown("gappy", (-2, 0, 3)), sm.Unknown("run", range(4))]
    domains = dict.fromkeys(grid.cells, grid.digits) | {each: each.values for each in unknowns}
    hidden = dict(random.choice(list(fillings(grid, {c: [d] for c, d in blank.givens.items()}))))
    hidden |= {each: random.choice(each.values) for each in unknowns}

    def variables(least=1):
        """Now and then a variable comes twice."""
        pick = random.choices if random.random() < 0.15 else random.sample
        return tuple(pick(list(domains), k=random.randint(least, 3)))

    def statement(variable):
        return sm.Is(variable, random.choice([*domains[variable], hidden[variable], 9]))

    def linear():
        terms = [
            (random.choice([1, 1, -1, 2, -3]) * scale + random.randrange(min(scale, 5)), term)
            for variable in variables()
            for term in [statement(variable) if random.random() < 0.3 else variable]
        ]
        total = sum(
            w * (hidden[t.variable] == t.value if isinstance(t, sm.Is) else hidden[t])
            for w, t in terms
        )
        ends = [(total, total), (total, None), (None, total), (total - scale, total + 1)]
        return sm.Linear(tuple(terms), *random.choice([*ends, *ends, (total + 1, total + 1)]))

    def table():
        scope = variables()
        rows = {row for row in product(*map(domains.get, scope)) if random.random() < 0.6}
        return sm.Table(scope, frozenset(rows))

    def automaton():
        pairs = product(range(3), range(-2, 6))
        moves = {pair: random.randrange(3) for pair in pairs if random.random() < 0.9}
        return sm.Automaton(variables(), moves, frozenset(random.sample(range(3), 2)))

    def different():
        return sm.AllDifferent(variables(2))

    kinds = [linear] if scale > 1 else [linear, linear, table, automaton, different]
    primitives = [random.choice(kinds)() for _ in range(random.randint(1, 4))]
    for place, primitive in enumerate(primitives):
        conditions = random.sample(list(domains), random.choice([0, 0, 1, 1, 2]))
        primitives[place] = primitive.only_if(*map(statement, conditions))
    return blank.replace(rules=[Raw(primitives=tuple(primitives))])
