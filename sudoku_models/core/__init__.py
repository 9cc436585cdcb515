"""Cells, grids, primitives, rules and puzzles. Knows no solver and no file format."""
