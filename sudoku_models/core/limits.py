"""The stated limits. Input past one of them is refused before any work is done."""

MIN_SIDE = 2
MAX_SIDE = 35
MAX_DIGIT = 35  # Z, the last one-character symbol
MAX_DIGITS = MAX_DIGIT + 1
MAX_WORTH = 1_000
MAX_LAYERS = 26
MAX_RULES = 5_000
MAX_NUMBER = 10**9  # keeps every sum exact in a double, and so in a MIP
MAX_SPAN = 100_000  # the values that an unknown sum may take
MAX_NESTING = 16
MAX_FORMULA_LENGTH = 2_000
MAX_FORMULA_DEPTH = 100
MAX_OPERATIONS = 10_000  # in a formula, once it is written out for a group
MAX_TABLE_ROWS = 200_000
MAX_TRANSITIONS = 200_000
MAX_ARCS = 1_000_000  # an automaton's transitions, counted at each cell that can take them
MAX_DOCUMENT_BYTES = 2_000_000  # a file of one puzzle a line is streamed, and may be any size
MAX_LINES_BEFORE_PUZZLE = 1_000  # titles and bad lines; comments do not count
