"""The rule catalogue. Importing it registers every built-in rule type."""

from ..core.rule import Distinct
from .cages import Cage, EqualityCage, EqualSums, KenKen, RellikCage
from .cells import Even, Indexing, Maximum, Minimum, Odd, PencilMarks, ValueIndexing
from .chaos import ChaosArrow, ChaosConstruction, ChaosCount
from .composite import And, Or
from .counts import Count, CountDistinct, CountingCircles, LookAndSay, Quadruple
from .dots import XV, Difference, GreaterThan, NegativeRatio, NegativeXV, NonConsecutive, Ratio
from .formula import Formula
from .full_rank import FullRank
from .general import AutomatonRule, LinearRule, TableRule
from .layers import Connected, Doublers, Orthogonal, YinYang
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
from .rooms import OneToN, RippleEffect
from .rosters import Demand, Leave, Rest, Workload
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
    "ChaosArrow",
    "ChaosConstruction",
    "ChaosCount",
    "Clone",
    "Connected",
    "Count",
    "CountDistinct",
    "CountingCircles",
    "Demand",
    "Diagonal",
    "Difference",
    "DisjointGroups",
    "Distinct",
    "Doppelganger",
    "DoubleArrow",
    "Doublers",
    "DutchFlatmates",
    "Entropic",
    "EqualSums",
    "EqualityCage",
    "Even",
    "Formula",
    "FullRank",
    "GlobalEntropy",
    "GlobalModular",
    "GreaterThan",
    "HiddenSkyscraper",
    "Indexing",
    "KenKen",
    "Leave",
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
    "OneToN",
    "Or",
    "Orthogonal",
    "Palindrome",
    "Parity",
    "PencilMarks",
    "Quadruple",
    "Ratio",
    "RegionSumLine",
    "Regions",
    "RellikCage",
    "Renban",
    "Rest",
    "RippleEffect",
    "SameDigits",
    "Sandwich",
    "Skyscraper",
    "SumLine",
    "TableRule",
    "Thermometer",
    "ValueIndexing",
    "Whisper",
    "Windoku",
    "Workload",
    "XSum",
    "YinYang",
    "Zipper",
]
