"""What each encoding says of each family of primitives, in LaTeX."""

Formula = tuple[str, str]
"""A statement, and what it ranges over."""

_HOUSES, _GROUPS = r"H \in \mathcal{H}", r"G \in \mathcal{G}"
_CAGES, _DIGITS = r"K \in \mathcal{K}", r"d \in D"
_TUPLES = r"(y_1, \dots, y_n)"
_STEP = r"A \in \mathcal{A},\ i \le n"

_SUMS: dict[str, list[Formula]] = {
    "cages": [(r"\sum_{c \in K} v_c = t_K", _CAGES)],
    "shared": [(r"\sum_{c \in R} v_c = SHARED", r"R \in \mathcal{R}")],
    "sums": [(r"\ell_S \le S \le h_S", r"S \in \mathcal{S}")],
}

_INTEGER = _SUMS | {
    "cells": [(r"v_c \in D", r"c \in C")],
    "givens": [(r"v_c = d", r"(c, d) \in F")],
    "houses": [(r"\operatorname{alldifferent}(v_c : c \in H)", _HOUSES)],
    "groups": [(r"\operatorname{alldifferent}(v_c : c \in G)", _GROUPS)],
    "pairs": [(r"(y, z) \in P", r"P \in \mathcal{P}")],
    "paths": [(rf"{_TUPLES} \text{{ is a row of, or is accepted by, }} A", r"A \in \mathcal{A}")],
}

_ASSIGNMENT = _SUMS | {
    "cells": [
        (r"x_{c,d} \in \{0, 1\}", rf"c \in C,\ {_DIGITS}"),
        (r"\sum_{d \in D} x_{c,d} = 1", r"c \in C"),
    ],
    "values": [(r"v_c := \sum_{d \in D} d \, x_{c,d}", r"c \in C")],
    "givens": [(r"x_{c,d} = 1", r"(c, d) \in F")],
    "houses": [(r"\sum_{c \in H} x_{c,d} = 1", rf"{_HOUSES},\ {_DIGITS}")],
    "groups": [(r"\sum_{c \in G} x_{c,d} \le 1", rf"{_GROUPS},\ {_DIGITS}")],
    "pairs": [
        (r"x_{y,d} \le \sum_{e : (d, e) \in P} x_{z,e}", r"P \in \mathcal{P}, \text{ both ways}")
    ],
    "paths": [
        (r"f \text{ is a unit flow through the diagram of } A", r"A \in \mathcal{A}"),
        (r"f_e \le \sum_{d \in e} x_{y_i,d}", rf"{_STEP},\ e \in E_i"),
        (r"x_{y_i,d} \le \sum_{e \in E_i : d \in e} f_e", rf"{_STEP},\ {_DIGITS}"),
    ],
}

_MULTISETS: dict[str, list[Formula]] = {
    "cages": [
        (r"\sum_{q \in Q_K} s_{K,q} = 1, \quad s_{K,q} \in \{0, 1\}", _CAGES),
        (r"\sum_{c \in K} x_{c,d} = \sum_{q \in Q_K} n_{q,d} \, s_{K,q}", rf"{_CAGES},\ {_DIGITS}"),
    ],
}

_FLOWS: dict[str, list[Formula]] = {
    "paths": [
        (r"f \text{ is a unit flow through the diagram of } A", r"A \in \mathcal{A}"),
        (r"x_{y_i,d} = \sum_{e \in E_i : d \in e} f_{e,d}", rf"{_STEP},\ {_DIGITS}"),
    ],
}


def _disjunction(family: str, name: str) -> list[Formula]:
    scope = rf"{family},\ c < c' \in {name}"
    return [
        (r"v_c + 1 \le v_{c'} + M (1 - b_{c,c'})", scope),
        (r"v_{c'} + 1 \le v_c + M b_{c,c'}, \quad b_{c,c'} \in \{0, 1\}", scope),
    ]


_BIG_M = (
    _INTEGER
    | {key: _ASSIGNMENT[key] for key in ("pairs", "paths")}
    | {
        "houses": _disjunction(_HOUSES, "H"),
        "groups": _disjunction(_GROUPS, "G"),
    }
)

FORMULAS = {
    "global": _INTEGER,
    "integer": _INTEGER,
    "boolean": _ASSIGNMENT | _MULTISETS,
    "assignment": _ASSIGNMENT,
    "big-m": _BIG_M,
    "extended": _ASSIGNMENT | _MULTISETS | _FLOWS,
}


MEANINGS = {
    "givens": r"$F$: the cells whose digit is fixed",
    "houses": r"$\mathcal{H}$: the houses, which hold each digit once",
    "groups": r"$\mathcal{G}$: the other groups whose digits differ",
    "cages": r"$\mathcal{K}$: the sets of cells with a known total $t_K$",
    "shared": r"$\mathcal{R}$: the sets of cells whose total is the unknown $SHARED$",
    "sums": r"$\mathcal{S}$: the other weighted sums, with bounds $\ell_S$ and $h_S$",
    "pairs": r"$\mathcal{P}$: the tables of what a pair $(y, z)$ may be",
    "paths": rf"$\mathcal{{A}}$: the other constraints on a sequence ${_TUPLES}$; $E_i$ is layer "
    r"$i$ of the decision diagram",
}
"""The families, in the order of the model's lines. SHARED stands for the name of their total."""
