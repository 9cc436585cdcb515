"""The JSON of f-puzzles, which SudokuPad and several solvers also take."""
