"""The rule catalogue. Importing it registers every built-in rule type."""

from ..core.rule import TYPE_SYNONYMS, Distinct
from .cages import Cage, EqualityCage, EqualSums, KenKen, RellikCage
from .cells import Even, Indexing, Maximum, Minimum, Odd, PencilMarks, ValueIndexing
from .composite import And, Or
from .counts import Count, CountDistinct, CountingCircles, LookAndSay, Quadruple
from .dots import XV, Difference, GreaterThan, NegativeRatio, NegativeXV, NonConsecutive, Ratio
from .full_rank import FullRank
from .general import AutomatonRule, LinearRule, TableRule
from .lines import (
    Between,
    Entropic,
    Lockout,
    Modular,
    Nabner,
    Palindrome,
    Parity,
    Renban,
    Thermometer,
    Whisper,
)
from .outside import HiddenSkyscraper, LittleKiller, NumberedRoom, Skyscraper, XSum
from .regions import Clone, Diagonal, DisjointGroups, Regions, SameDigits, Windoku
from .sandwich import Sandwich
from .sums import Arrow, DoubleArrow, RegionSumLine, SumLine, Zipper
from .whole_grid import (
    AntiKing,
    AntiKnight,
    AntiTaxicab,
    Doppelganger,
    DutchFlatmates,
    GlobalEntropy,
    GlobalModular,
)

__all__ = [
    "XV",
    "And",
    "AntiKing",
    "AntiKnight",
    "AntiTaxicab",
    "Arrow",
    "AutomatonRule",
    "Between",
    "Cage",
    "Clone",
    "Count",
    "CountDistinct",
    "CountingCircles",
    "Diagonal",
    "Difference",
    "DisjointGroups",
    "Distinct",
    "Doppelganger",
    "DoubleArrow",
    "DutchFlatmates",
    "Entropic",
    "EqualSums",
    "EqualityCage",
    "Even",
    "FullRank",
    "GlobalEntropy",
    "GlobalModular",
    "GreaterThan",
    "HiddenSkyscraper",
    "Indexing",
    "KenKen",
    "LinearRule",
    "LittleKiller",
    "Lockout",
    "LookAndSay",
    "Maximum",
    "Minimum",
    "Modular",
    "Nabner",
    "NegativeRatio",
    "NegativeXV",
    "NonConsecutive",
    "NumberedRoom",
    "Odd",
    "Or",
    "Palindrome",
    "Parity",
    "PencilMarks",
    "Quadruple",
    "Ratio",
    "RegionSumLine",
    "Regions",
    "RellikCage",
    "Renban",
    "SameDigits",
    "Sandwich",
    "Skyscraper",
    "SumLine",
    "TableRule",
    "Thermometer",
    "ValueIndexing",
    "Whisper",
    "Windoku",
    "XSum",
    "Zipper",
]

TYPE_SYNONYMS.update(
    {
        **dict.fromkeys(("killer", "killer-cage", "sum"), "cage"),
        **dict.fromkeys(("kropki", "white-dot", "consecutive"), "difference"),
        **dict.fromkeys(("futoshiki", "inequality", "less-than"), "greater-than"),
        **dict.fromkeys(("jigsaw", "irregular"), "regions"),
        **dict.fromkeys(("distinct", "unique"), "all-different"),
        "black-dot": "ratio",
        "clueless": "equal-sums",
        "fortress": "maximum",
        "hyper": "windoku",
    }
)
