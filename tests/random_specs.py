"""Hypothesis strategies for small random specs, most of which have a solution."""

from hypothesis import strategies as st

import sudoku_models as sm
from tests.oracle import fillings

LAYOUTS = [
    {"size": 4},
    {"size": 4, "regions": "none"},
    {"size": 4, "regions": "AAAB/CABB/CCDB/CDDD"},
    {"size": 4, "regions": "ABAB/CDCD/BABA/DCDC"},
    {"size": 4, "digits": [0, 1, 3, 7]},
    {"size": [3, 4], "regions": "none"},
    {"size": [2, 3], "regions": "none", "digits": [1, 2, 3, 4]},
]
_BLANKS = [sm.Puzzle(**keys) for keys in LAYOUTS]
_PLANTED = [list(fillings(blank.grid, {})) for blank in _BLANKS]


@st.composite
def specs(draw):
    """Cages, equal sums, extra regions and givens, fitted to a hidden grid or slightly off."""
    number = draw(st.integers(0, len(LAYOUTS) - 1))
    grid, planted = _BLANKS[number].grid, draw(st.sampled_from(_PLANTED[number]))
    slip = st.sampled_from([0] * 9 + [1, -1])

    def cells(most):
        return draw(st.lists(st.sampled_from(grid.cells), min_size=1, max_size=most, unique=True))

    def different(group):
        return len(set(planted.at(group))) == len(group)

    rules = []
    for kind in draw(st.lists(st.sampled_from("CCCCEER"), max_size=5)):
        group = cells(4 if kind == "R" else 5)
        total = sum(planted.at(group))
        if kind == "C":
            distinct = draw(st.booleans()) and (different(group) or bool(draw(slip)))
            stated = draw(st.sampled_from([total + draw(slip)] * 4 + [None]))
            rules.append(sm.rules.Cage(cells=group, total=stated, distinct=distinct))
        elif kind == "E":
            others = [cells(4) for _ in range(6)]
            groups = [group, *([g for g in others if sum(planted.at(g)) == total] or others[:1])]
            distinct = all(map(different, groups)) and draw(st.booleans())
            stated = draw(st.sampled_from([None, None, total]))
            rules.append(sm.rules.EqualSums(regions=groups, total=stated, distinct=distinct))
        else:
            rules.append(sm.rules.Regions(regions=[group]))
    givens = {
        cell: draw(st.sampled_from(grid.digits)) if draw(slip) else planted[cell]
        for cell in cells(5)
    }
    return sm.Puzzle(**LAYOUTS[number], rules=rules, givens=givens)
