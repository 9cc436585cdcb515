"""Clues taken whole: the ways to fill each, what those rule out, and how to say so."""
