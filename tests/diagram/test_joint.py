"""A joint diagram has exactly the fillings that its primitives allow together."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

import sudoku_models as sm
from sudoku_models.core.primitives import Automaton
from sudoku_models.diagram.joint import joint_diagram
from sudoku_models.diagram.layers import as_automaton, diagram

CELLS = [sm.Cell(1, column) for column in range(1, 5)]
VALUES = (1, 2, 3)
CELL, VALUE = st.sampled_from(CELLS), st.sampled_from(VALUES)
FACT = st.builds(sm.Is, CELL, VALUE)
SOME_CELLS = st.lists(CELL, min_size=1, max_size=4).map(tuple)
BOUND = st.none() | st.integers(-3, 6)


@st.composite
def tables(draw):
    cells = draw(SOME_CELLS)
    return sm.Table(cells, draw(st.frozensets(st.tuples(*[VALUE] * len(cells)), max_size=12)))


STATE = st.integers(0, 2)
PLAIN = st.one_of(
    st.builds(sm.AllDifferent, SOME_CELLS),
    st.builds(
        sm.Linear, st.lists(st.tuples(st.integers(-2, 2), CELL | FACT)).map(tuple), BOUND, BOUND
    ),
    tables(),
    st.builds(
        Automaton,
        SOME_CELLS,
        st.dictionaries(st.tuples(STATE, VALUE), STATE, min_size=6),
        st.frozensets(STATE, min_size=1),
    ),
)
PRIMITIVES = st.builds(lambda p, when: p.only_if(*when), PLAIN, st.lists(FACT, max_size=2))


def holds(primitive, values):
    def worth(term):
        return values[term.variable] == term.value if isinstance(term, sm.Is) else values[term]

    if not all(map(worth, primitive.when)):
        return True
    if isinstance(primitive, sm.Linear):
        total = sum(weight * worth(term) for weight, term in primitive.terms)
        low, high = primitive.low, primitive.high
        return (low is None or low <= total) and (high is None or total <= high)
    row = tuple(map(worth, primitive.variables))
    if isinstance(primitive, sm.AllDifferent):
        return len(set(row)) == len(row)
    if isinstance(primitive, sm.Table):
        return row in primitive.rows
    state = 0
    for value in row:
        state = primitive.transitions.get((state, value))
    return state in primitive.accepting


def paths(layers):
    reached = [((), 0)]
    for layer in layers:
        reached = [
            ((*path, value), edge.after)
            for path, node in reached
            for edge in layer
            if edge.before == node
            for value in edge.values
        ]
    return sorted(path for path, _ in reached)


@settings(max_examples=200)
@given(st.lists(PRIMITIVES, min_size=1, max_size=3), st.permutations(CELLS))
def test_its_paths_are_the_fillings_that_satisfy_every_primitive(primitives, order):
    fillings = [
        row
        for row in product(VALUES, repeat=len(order))
        if all(holds(each, dict(zip(order, row, strict=True))) for each in primitives)
    ]
    assert paths(joint_diagram(primitives, dict.fromkeys(order, VALUES), 1000)) == fillings


def test_it_gives_up_past_its_limit():
    cells = tuple(sm.Cell(1, column) for column in range(1, 10))
    assert joint_diagram([sm.AllDifferent(cells)], dict.fromkeys(cells, range(9)), 500) is None


@given(tables(), st.lists(st.sets(VALUE).map(sorted), min_size=4, max_size=4))
def test_a_table_and_its_automaton_have_one_smallest_diagram(table, domains):
    domains = domains[: len(table.variables)]
    layers = diagram(table, domains)
    assert paths(layers) == sorted(table.rows & set(product(*domains)))
    assert diagram(as_automaton(table.variables, layers), domains) == layers
