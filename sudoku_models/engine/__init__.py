"""Candidates, the propagators of the four primitives, and a short search.

The compiled kernel does the same for speed alone, and this package stands in where none was built.
It knows no technique and no wording. How candidates are laid out in bits is known only here.
"""
