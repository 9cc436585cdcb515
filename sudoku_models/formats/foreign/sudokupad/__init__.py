"""SudokuPad's own JSON, which says how a puzzle looks rather than what its rules are."""
