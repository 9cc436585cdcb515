"""What to tell a player to look for, without giving a digit away."""

# The first key that is part of a technique's name gives its words.
_WORDS = {
    "full-house": "the one empty cell there",
    "last-digit": "a digit that the grid lacks only once",
    "hidden-single": "a digit that has only one place left there",
    "naked-single": "the only digit that this cell can still take",
    "common-total": "the total of the whole grid, and how it is shared out",
    "sum-combinations": "the few ways that are left to fill it",
    "allowed-digits": "digits that this clue no longer allows",
    "innies-outies": "the cells that the clues there leave over, and what they must add up to",
    "sum-bounds": "cells that the clues there leave over, and that can barely make their total",
    "wide-pointing": "a digit whose places there are all seen by some other cell",
    "clue-pointing": "a digit that it must hold, and the cells that see every place for it",
    "pointing": "a digit whose places in the one all lie in the other",
    "claiming": "a digit whose places in the one all lie in the other",
    "leftovers": "the cells that only the lines or only the regions cover: they match",
    "clue-subset": "digits that the clues and cells there use up between them",
    "clue-pair": "the few ways to fill both at once",
    "cases": "what follows from each of the few possibilities there",
    "equal-cells": "cells that must hold the same digit, and colour them",
    "class-colouring": "cells that go together in being high or low, or odd or even",
    "set-equivalence": "the cells left over on each side, which hold the same digits",
    "region": "the cells that this region must take in, or cannot",
    "naked-": "a few cells that have only as many digits between them",
    "hidden-rectangle": "four cells that must not be left with two digits to swap",
    "unique-rectangle": "four cells that must not be left with two digits to swap",
    "hidden-": "a few digits that fit only as many cells",
    "x-wing": "a digit that two of these confine to the other two",
    "fish": "a digit that some of these confine to as many others",
    "-wing": "cells with few candidates, one of which must take a digit that they share",
    "colour-": "a digit with only two places in each, and colour them in turn",
    "chain": "a chain of either-or links",
    "aic": "a chain of either-or links",
    "loop": "a loop of either-or links",
    "-refutation": "a candidate that soon leads to a contradiction",
    "-net": "a candidate that leads to a contradiction, if you follow it far enough",
    "contradiction": "a rule that can no longer hold",
}


def what_to_look_for(technique: str) -> str:
    named = f"the {technique.replace('-', ' ')} pattern"
    return f"Look for {next((_WORDS[key] for key in _WORDS if key in technique), named)}."
