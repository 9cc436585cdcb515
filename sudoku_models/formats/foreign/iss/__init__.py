"""The strings and links of the Interactive Sudoku Solver (ISS)."""
