"""The JSON of SudokuMaker, from its links and its files."""
