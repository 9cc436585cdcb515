"""Random ISS strings on grids small enough to count."""

import base64
from itertools import product

from sudoku_models.formats.foreign.iss.nfa import encode
from sudoku_models.formats.foreign.iss.syntax import write_mask

SHAPES = [
    (".Shape~4x4", 4, 4, range(1, 5)),
    (".Shape~4x4.NoBoxes", 4, 4, range(1, 5)),
    (".Shape~4x4.NoBoxes.Jigsaw~4x4~0001201122312333", 4, 4, range(1, 5)),
    (".Shape~4x4~0-3", 4, 4, range(4)),
    (".Shape~3x3~4", 3, 3, range(1, 5)),
    (".Shape~2x3~5", 2, 3, range(1, 6)),
    (".Shape~2x2~9", 2, 2, range(1, 10)),
    (".Shape~2x2~0-6", 2, 2, range(7)),
    (".Shape~2x3~3~Raw", 2, 3, range(1, 4)),
    (".Shape~3x3~0-1~Raw", 3, 3, range(2)),
]
FLAGS = [
    *("AntiConsecutive", "AntiKing", "AntiKnight", "AntiTaxicab", "Diagonal~1", "Diagonal~-1"),
    *("DisjointSets", "DutchFlatmates", "GlobalEntropy", "GlobalMod", "RegionSameValues"),
    *("FullRankTies~any", "FullRankTies~none", "Windoku"),
    *("StrictKropki", "StrictXV") * 3,
]
LINES = [
    *("AllDifferent", "Arrow", "Between", "CountDistinct", "CountingCircles", "DoubleArrow"),
    *("Entropic", "EqualityCage", "Indexing~R", "Indexing~C", "Palindrome", "RegionSumLine"),
    *("Renban", "Thermo", "ValueIndexing", "Zipper", "PillArrow~2", "SameValues~2"),
    *("Lockout~1", "Lockout~2", "Modular~2", "Modular~3", "Whisper~2"),
]
SUMS = ["Lunchbox", "Cage", "RellikCage", "Sum", "SumLine"]
DOTS = ["BlackDot", "GreaterThan", "V", "WhiteDot", "X"]
OUTSIDE = ["FullRank", "HiddenSkyscraper", "NumberedRoom", "Skyscraper", "XSum"]


def write_flags(places):
    return write_mask(sum(1 << place for place in set(places)))


def item(*words):
    return "." + "~".join(map(str, words))


class Strings:
    def __init__(self, random):
        self.random = random
        self.shape, self.rows, self.columns, self.digits = random.choice(SHAPES)
        self.places = list(product(range(1, self.rows + 1), range(1, self.columns + 1)))

    def puzzle(self):
        parts = [self.clue() for _ in range(self.random.randint(1, 2))]
        if self.random.random() < 0.4:
            parts.append(item(self.random.choice(FLAGS)))
        self.random.shuffle(parts)
        if self.shape.startswith((".Shape~4x4", ".Shape~2x3")) and self.random.random() < 0.3:
            parts[-1] = self.random.choice([self.variables, self.chaos, self.connected])()
        if self.random.random() < 0.05:
            return f"{self.shape}.Container{''.join(parts)}.End"
        return self.shape + "".join(parts)

    def variables(self):
        clue = self.random.choice(["Thermo", "Renban", "Arrow", "AllDifferent", "Cage~6"])
        dot = self.random.choice(DOTS)
        return f".Var~A~x~2.{dot}~VA1~VA2" + item(clue, "VA1", *self.cells(1, 2), "VA2")

    def chaos(self):
        labels = [f"CC{n}" for n in self.random.sample(range(1, len(self.places) + 1), 3)]
        head = *self.cells(1, 1), self.random.choice(["", 0, 1])
        return (
            ".ChaosConstruction"
            + self.random.choice(
                [
                    item("ChaosArrow", *head),
                    item("ChaosArrow", *head, *labels[:2], "-", *labels[::2]),
                    item("ChaosCount", *head),
                    item("ChaosCount", *head, *labels),
                    item("CountDistinct", head[0], *labels),
                ]
            )
            + item("", f"R1C1_{self.digit()}")
        )

    def connected(self):
        return item("ConnectedValues", "", self.digit_list(3), self.random.choice(["", 2, 4]))

    def clue(self, depth=0):
        kinds = [self.line] * 4 + [self.dot] * 2 + [self.outside] * 2
        kinds += [self.total, self.total, self.given, self.contents, self.custom, self.twice]
        if depth < 2 and self.random.random() < 0.25:
            return self.composite(depth)
        return self.random.choice(kinds)()

    def composite(self, depth):
        head = self.random.choice(["Or", "And", "Replicate~D", "Replicate~F~R1C1"])
        inside = [self.clue(depth + 1) for _ in range(self.random.randint(1, 2))]
        return f".{head}{''.join(inside)}.End"

    def cells(self, least=2, most=4):
        count = self.random.randint(least, most)
        return [f"R{row}C{column}" for row, column in self.random.sample(self.places, count)]

    def digit(self):
        return self.random.choice(self.digits)

    def digit_list(self, most=2):
        return "_".join(str(self.digit()) for _ in range(self.random.randint(1, most)))

    def line(self):
        return item(self.random.choice(LINES), *self.cells())

    def total(self):
        cells = self.cells()
        total = sum(self.digit() for _ in cells[self.random.randint(0, 2) :])
        kind = self.random.choice(SUMS if self.digits[0] else SUMS[1:])
        if kind == "Sum" and self.random.random() < 0.5:
            total = f"{total}_=_" + "_".join(self.random.choice(["-1", "1", "2"]) for _ in cells)
        # ISS takes a loop of zeros for runs of 1, though not for runs of any other sum.
        may_loop = kind == "SumLine" and total != 1
        loop = ["LOOP"] if may_loop and self.random.random() < 0.5 else []
        return item(kind, total, *cells, *loop)

    def dot(self):
        return item(self.random.choice(DOTS), *self.cells(2, 3))

    def given(self):
        return item("", *(f"{cell}_{self.digit_list(3)}" for cell in self.cells(1, 2)))

    def contents(self):
        return self.random.choice(
            [
                item("ContainAtLeast", self.digit_list(), *self.cells()),
                item("ContainExact", self.digit_list(), *self.cells()),
                item("LookAndSay", f"{self.random.randint(0, 2)}{self.digit()}", *self.cells()),
                item("Quad", "R1C1", *self.digit_list(3).split("_")),
                item("EqualSum", *self.cells(1, 2), "-", *self.cells(1, 2)),
            ]
        )

    def outside(self):
        line = self.random.choice(["R1", "R2", "C1", "C2"])
        ends = self.random.choice([(self.digit(), ""), ("", self.digit()), (2, self.digit())])
        return self.random.choice(
            [
                *(item(kind, line, *ends) for kind in OUTSIDE),
                # ISS miscounts sandwiches where the digits start from 0.
                item("Sandwich", self.random.randint(0, 5), line) if self.digits[0] else "",
                item("LittleKiller", self.digit() + self.digit(), *self.cells(1, 1)),
            ]
        )

    def twice(self):
        """Two clues in one place, of which ISS keeps the later."""
        form = self.random.choice([".Quad~R1C1~{}", ".XSum~R1~{}~", ".NumberedRoom~C1~1~{}"])
        wrapped = self.random.choice(["{}", ".And{}.End"])
        return form.format(self.digit()) + wrapped.format(form.format(self.digit()))

    def custom(self):
        count, coin = len(self.digits), self.random.random
        pairs = [pair for pair in product(range(count), repeat=2) if coin() < 0.5]
        either_way = [*pairs, *(pair[::-1] for pair in pairs)]
        moves = product(range(3), range(count))
        edges = {move: self.random.randrange(3) for move in moves if coin() < 0.9}
        pattern = self.random.choice([".*{0}.*", "[^{0}]+", "({0}|.{0})*.?"]).format(self.digit())
        return self.random.choice(
            [
                item("Pair", write_flags(a * count + b for a, b in pairs), "_", *self.cells()),
                item(
                    "PairX", write_flags(a * count + b for a, b in either_way), "_", *self.cells()
                ),
                item("NFA", encode(edges, frozenset({0, 1})), "_", *self.cells()),
                item("Regex", base64.urlsafe_b64encode(pattern.encode()).decode(), *self.cells()),
            ]
        )
