from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

import sudoku_models as sm
from sudoku_models.engine.sums import SumFilter

BLANK = sm.Puzzle(size=4)
CELLS = BLANK.grid.cells[:3]
DIGITS = st.sampled_from(BLANK.grid.digits)
BOUND = st.none() | st.integers(-1, 4)


@settings(max_examples=300)
@given(
    st.sets(st.builds(sm.Is, st.sampled_from(CELLS), DIGITS)),
    BOUND,
    BOUND,
    st.fixed_dictionaries({cell: st.lists(DIGITS, min_size=1, unique=True) for cell in CELLS}),
)
def test_a_count_keeps_exactly_the_digits_of_some_filling_that_meets_it(terms, low, high, domains):
    def meets(digits):
        count = sum(sm.Is(cell, digit) in terms for cell, digit in zip(CELLS, digits, strict=True))
        return (low is None or low <= count) and (high is None or count <= high)

    fillings = list(filter(meets, product(*(domains[cell] for cell in CELLS))))
    linear = sm.Linear(tuple((1, term) for term in terms), low, high)
    left = SumFilter(BLANK.network(), linear).supports(domains)
    if not fillings:
        assert left is None
        return
    kept = [set(left.get(cell, domains[cell])) for cell in CELLS]
    assert kept == list(map(set, zip(*fillings, strict=True)))
