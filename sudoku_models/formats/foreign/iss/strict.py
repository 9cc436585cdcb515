"""StrictKropki and StrictXV, which bind the pairs of cells that carry no dot."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .... import rules
from ....core.cells import LayerCell
from ....core.errors import InputError
from ....core.rule import Rule


class Strict(NamedTuple):
    dots: tuple[type[Rule], ...]
    negatives: tuple[type[Rule], ...]


STRICT = {
    "StrictKropki": Strict(
        (rules.Difference, rules.Ratio), (rules.NonConsecutive, rules.NegativeRatio)
    ),
    "StrictXV": Strict((rules.XV,), (rules.NegativeXV,)),
}


def inner_rules(level: Iterable[Rule]) -> Iterator[Rule]:
    """The rules inside these rules, at any depth."""
    for rule in level:
        if type(rule) is rules.Or or type(rule) is rules.And:
            yield from rule.rules
            yield from inner_rules(rule.rules)


def negative_rules(kind: str, level: Sequence[Rule]) -> list[Rule]:
    """What a strict item adds to a puzzle's other rules, in which no And is left at the top."""
    dots, negatives = STRICT[kind]
    if any(type(rule) in dots for rule in inner_rules(level)):
        raise InputError("has no meaning where one of its dots is inside an Or")
    pairs = (tuple(rule.named_cells()) for rule in level if type(rule) in dots)
    dotted = [pair for pair in pairs if not isinstance(pair[0], LayerCell)]
    return [negative(exempt=dotted) for negative in negatives]
