"""What steps on clues say."""

import re
from functools import cache

import pytest

import sudoku_models as sm
from sudoku_models.core.rule import RULE_TYPES
from sudoku_models.logic.phrases import house_names
from sudoku_models.logic.state import State

explained = cache(sm.explain)


def texts(rules, marks, technique, size=6):
    puzzle = sm.Puzzle(size=size, rules=rules, candidates=marks)
    return [step.text for step in sm.hint(puzzle, techniques=technique, all=True).steps]


def with_parts(steps):
    for step in steps:
        yield step
        yield from with_parts(step.parts)


def test_a_dot_names_the_candidates_that_it_argues_from():
    dot = {"type": "difference", "cells": ["r1c1", "r1c2"]}
    assert texts([dot], {"r1c1": "13"}, "allowed-digits") == [
        "The white dot on r1c1 and r1c2 needs consecutive digits, and r1c1 is 1 or 3, "
        "so r1c2 can only be 2 or 4."
    ]


def test_a_cage_lists_its_combinations():
    cage = {"type": "cage", "cells": ["r1c1", "r1c2"], "total": 7}
    assert texts([cage], {"r1c1": "12"}, "sum-combinations") == [
        "The 7 cage at r1c1 needs 2 different digits that add up to 7. As r1c1 is 1 or 2, it "
        "can only be 1+6 or 2+5, so r1c2 can only be 5 or 6."
    ]


def test_candidates_that_the_argument_does_not_need_are_left_out():
    thermometer = {"type": "thermometer", "cells": "r1c1-r1c3"}
    marks = {"r1c1": "34", "r1c2": "45", "r1c3": "2456"}
    assert texts([thermometer], marks, "allowed-digits") == [
        "The thermometer from r1c1 to r1c3 rises from its bulb, and r1c2 is 4 or 5, "
        "so r1c3 cannot be 2 or 4."
    ]


def test_an_arrow_that_fails_says_what_its_shaft_makes():
    arrow = {"type": "arrow", "bulb": "r1c1", "cells": "r1c2 r1c3"}
    puzzle = sm.Puzzle(size=9, rules=[arrow], candidates={"r1c2": "45", "r1c3": "67"})
    assert "r1c2 + r1c3 is at least 10 and r1c1 at most 9" in sm.explain(puzzle).steps[-1].text


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("sandwich", r"The sandwich clue \d+ (left of row|above column) \d needs a sum of \d+ "),
        ("skyscraper", r"The skyscraper clue \d (left of|right of|above|below) "),
        ("x-sums", r"The X-sum \d+ "),
        ("renban", r"can only be \d\d\d or"),
        ("clueless", r"region \w is a 45 pair"),
        ("kakuro", r"The \d+ across at "),
        ("yin-yang", r"add up to 13, counting only shaded cells\. .* are shaded\."),
        ("doublers", r"add up to 11, counting doubled cells twice"),
        ("chaos-construction", r"r2c4=2 and r2c4 is joined to r2c5, so r1c4 is cut off from r2c4"),
    ],
)
def test_a_clue_is_named_as_it_is_drawn(variant, words):
    assert re.search(words, str(explained(variant)))


@pytest.mark.parametrize(
    "variant", ["renban", "counting-circles", "quadruple", "indexing", "either-or", "zipper"]
)
def test_no_sentence_shows_how_a_rule_is_encoded(variant):
    for steps in (explained(variant).steps, sm.solve(variant, logic="basic").steps):
        for step in with_parts(steps):
            assert not re.search(r"[\[{]|lowest digit|whether|alternative|common sum", step.text)
            assert len(step.text) <= 300


def test_two_clues_that_clash_are_named_together():
    assert "they cannot hold" in str(sm.why("clueless-distinct"))


def test_a_layer_s_givens_take_no_step():
    explanation = sm.explain("orthogonal-squares", verify=True)
    assert explanation.status == "unique"
    assert not any(step.text.startswith("Given") for step in explanation.steps)


def test_a_long_result_goes_in_parts():
    rule = {"type": "thermometer", "cells": "r1c1-r1c12"}
    [step] = sm.explain(sm.Puzzle(size=16, rules=[rule]), techniques="allowed-digits").steps
    said = " ".join([step.text, *step.outline()])
    assert step.parts and all(f"{cell} can only be" in said for cell, _ in step.eliminations)


def test_a_rule_s_own_name_is_used():
    cage = {"type": "cage", "cells": "r1c1 r1c2", "total": 3, "name": "the corner"}
    assert texts([cage], {}, "sum-combinations")[0].startswith("The corner needs 2 different")


@pytest.fixture
def doubling():
    class Doubling(sm.Rule, type="doubling"):
        cells: sm.Cells

        def constraints(self, grid):
            half = sm.Unknown("secret", range(10))
            yield sm.Linear(((1, self.cells[0]), (-2, half)), 0, 0)
            yield sm.Linear.equal([self.cells[1]], [half])

        def holds(self, digits):
            return digits[self.cells[0]] == 2 * digits[self.cells[1]]

    yield Doubling(cells="r1c1 r1c2")
    del RULE_TYPES["doubling"]


def test_a_custom_rule_reads_well_without_words_of_its_own(doubling):
    assert texts([doubling], {}, "sum-combinations") == [
        "The doubling rule at r1c1 must hold, so r1c1 cannot be 1, 3 or 5; "
        "r1c2 cannot be 4, 5 or 6."
    ]


def test_two_clues_together_own_up_to_the_digits_that_they_rest_on():
    puzzle = ".Cage~11~R1C1~R1C2~R1C3.X~R1C1~R1C2.~R1C3_2"
    [step] = sm.explain(puzzle, techniques="clue-pair").steps
    assert step.text.endswith("As r1c3=2, they cannot hold.")


def test_a_bound_comes_with_what_it_is_set_against():
    arrow = {"type": "arrow", "bulb": "r1c1", "cells": "r1c2 r1c3 r1c4"}
    [text] = texts([arrow], {}, "sum-combinations", size=9)
    assert "is at least 6 and r1c1 at most 9, with 3 to spare, so" in text
    cage = {"type": "cage", "cells": "r1c1-r1c5", "total": 32, "distinct": False}
    [text] = texts([cage], {}, "sum-combinations", size=9)
    assert "It can only be 2+6+7+8+9, 3+5+7+8+9 or 4+5+6+8+9, so" in text


def test_a_sum_tells_its_clues_apart_and_says_its_result_once():
    puzzle = ".Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C1~R3C1.Cage~24~R2C2~R2C3~R3C2.~R1C1_6"
    assert str(sm.hint(puzzle, techniques="innies")) == (
        "Box 1 adds up to 45. Cancelling the 24 cage at r2c2, the arrows "
        "through r1c2 and r2c1, and r1c1=6 leaves 3 for one cell, so r3c3=3."
    )


def test_an_x_sum_lists_its_ways_with_x_first():
    rule = {"type": "x-sum", "cells": "r1c1-r1c6", "total": 8}
    assert "It can only be 2+6 or 3+1+4" in texts([rule], {}, "allowed-digits")[0]


@pytest.mark.parametrize("variant", ["arrow", "little-killer", "renban", "region-sum-line"])
def test_a_clue_with_one_spot_left_for_a_digit_places_it(variant):
    for step in explained(variant).steps:
        assert not re.search(r"It must hold \d in r\dc\d, so", step.text)


def test_houses_that_share_a_name_are_each_named():
    rules = [
        {"type": "regions", "regions": {"A": cells}}
        for cells in ("r1c1 r1c2 r2c3 r2c4", "r3c1 r3c2 r4c3 r4c4")
    ]
    extra = State(sm.Puzzle(size=4, rules=rules)).board.houses[-2:]
    assert house_names(list(extra)) == " and ".join(house.name for house in extra)


@pytest.mark.parametrize(
    ("keys", "uses"),
    [
        ({"entries": {"r1c4": 1}}, "row 1"),
        ({"entries": {"r2c3": 1}, "rules": [{"type": "anti-knight"}]}, "anti-knight"),
        ({"entries": {"r1c1": 2}}, "row 1"),
    ],
)
def test_clues_that_clash_say_what_they_use(keys, uses):
    puzzle = sm.Puzzle(size=4, givens="1" + "." * 15, **keys)
    assert sm.explain(puzzle, verify=True).steps[-1].uses == (uses,)


def test_extra_regions_in_rules_of_their_own_are_told_apart():
    regions = ["r1c1 r2c3 r3c2 r4c4", "r1c4 r2c2 r3c3 r4c1"]
    rules = [{"type": "regions", "regions": [cells.split()]} for cells in regions]
    marks = {
        "r1c1": "123",
        "r2c3": "123",
        "r3c2": "123",
        "r1c4": "234",
        "r2c2": "234",
        "r4c1": "234",
    }
    said = " ".join(texts(rules, marks, "hidden-single", size=4))
    assert "extra region at r1c1" in said.lower()
    assert "extra region at r1c4" in said.lower()


@pytest.mark.parametrize("name", ["yin-yang", "doublers"])
def test_no_step_speaks_of_a_worth_for_its_own_sake(name):
    assert not [step for step in explained(name).steps if "the worth of" in step.text]


def test_a_bound_is_given_only_where_it_is_the_reason():
    """With a 1, the cells can still make 25. It goes since no three others make 23 with 4 or 7."""
    cage = {"type": "cage", "cells": "r1c1-r1c4", "total": 24}
    [text] = texts([cage], {"r1c1": "47"}, "sum-combinations", size=9)
    assert "cannot be 1" in text and "to spare" not in text
