"""Small puzzles that several tests use."""

import sudoku_models as sm

CLUELESS = "431256154623625314362541216435543162"
SMALL = "1.../..2./.3../...4"
SMALL_SOLUTION = "1243342143122134"
IRREGULAR = sm.Puzzle(
    size=6,
    regions="AAABBB/AACBBB/ACCCDD/ECCDDD/EEEFFD/EEFFFF",
    givens="..3.../...1../....../.4..2./....../...56.",
)
IRREGULAR_SOLUTION = "123456456132635241541623264315312564"
DIAGONALS = [
    sm.rules.Distinct(name="falling diagonal", cells="r1c1 r2c2 r3c3 r4c4"),
    sm.rules.Distinct(name="rising diagonal", cells="r4c1 r3c2 r2c3 r1c4"),
]
# Famous grids: by Arto Inkala, from Gordon Royle's collection, and by Peter Norvig.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
INKALA_SOLUTION = (
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
)
ROYLE = ".......12....35......6...7.7.....3.....4..8..1...........12.....8.....4..5....6.."
NORVIG_IMPOSSIBLE = (
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)
