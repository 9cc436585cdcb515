"""A model as typeset mathematics: a few general lines for a slide, then the data that they use."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from ..backends import Task
from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Term, Unknown, Variable
from ..core.puzzle import Puzzle
from ..core.wording import counted
from .formulas import FORMULAS, MEANINGS

_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "×": r"$\times$",
}
_LONGEST_OBJECTIVE = 6
_SUMS = {"cages", "shared", "sums"}
_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath}
\addtolength{\textwidth}{4cm}
\addtolength{\hoffset}{-2cm}
\begin{document}
\raggedright"""


def escaped(text: str) -> str:
    """Text as text, in the characters that every TeX can set.

    >>> print(escaped("50% of café_1"))
    50\\% of cafe\\_1
    """
    plain = unicodedata.normalize("NFKD", " ".join(text.split()))
    kept = (char for char in plain if not unicodedata.combining(char))
    return "".join(_ESCAPES.get(char, char if " " <= char <= "~" else "?") for char in kept)


def typeset(puzzle: Puzzle, task: Task, encoding: str) -> str:
    """A whole LaTeX document. Its one `align*` needs only amsmath."""
    network, writer = task.network, _Writer(task.network)
    families: dict[str, list[Primitive]] = {name: [] for name in MEANINGS}
    for constraint in task.constraints:
        families[_family(network, constraint, encoding)].append(constraint)
    families = {name: members for name, members in families.items() if members}
    title = escaped(f"{puzzle.name or 'Sudoku'}: the {encoding} encoding")
    lines = [_PREAMBLE, rf"\section*{{{title}}}", r"\begin{align*}"]
    general = [" \\\\\n".join(writer.model(list(families), encoding)), r"\end{align*}"]
    general += writer.legend(families, encoding)
    lines += [line.replace("SHARED", writer.total(families.get("shared", []))) for line in general]
    lines += [r"\newpage", *writer.data(families), r"\end{document}", ""]
    return "\n".join(lines)


def _family(network: Network, constraint: Primitive, encoding: str) -> str:
    if isinstance(constraint, AllDifferent):
        return "houses" if constraint in network.houses else "groups"
    if isinstance(constraint, Linear):
        return _kind_of_sum(constraint)
    short = isinstance(constraint, Table) and len(constraint.variables) == 2
    return "pairs" if short and encoding != "extended" else "paths"


def _kind_of_sum(linear: Linear) -> str:
    if linear.when or linear.low != linear.high or not linear.terms:
        return "sums"
    match [(w, term) for w, term in linear.terms if w != 1 or not isinstance(term, Cell)]:
        case []:
            return "cages"
        case [(-1, Unknown())] if linear.low == 0:
            return "shared"
        case [(1, Is(Cell(), _))] if linear.low == len(linear.terms) == 1:
            return "givens"
    return "sums"


class _Writer:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._numbers = {unknown: number for number, unknown in enumerate(network.unknowns, 1)}

    def model(self, families: list[str], encoding: str) -> Iterator[str]:
        # An encoding that we do not know is stated by what its constraints mean.
        formulas, goal = FORMULAS.get(encoding, FORMULAS["integer"]), self._network.goal
        if goal:
            short = len(goal.terms) <= _LONGEST_OBJECTIVE
            value = self._sum(goal.terms, goal.scale) if short else "Z"
            yield rf"\{'max' if goal.maximise else 'min'} \quad & {value}"
        lead = r"\text{subject to} \quad " if goal else r"\text{find} \quad "
        has_sums = goal or _SUMS & set(families)
        for name in ("cells", *(["values"] if has_sums else []), *families):
            for statement, scope in formulas.get(name, ()):
                yield rf"{lead}& {statement} && \forall\, {scope}"
                lead = ""

    def total(self, shared: list[Primitive]) -> str:
        """The one unknown that the sums share, or else the one that goes with each."""
        totals = {it for each in shared for it in each.scope if isinstance(it, Unknown)}
        return self._index(totals.pop()) if len(totals) == 1 else "u_{k(R)}"

    def legend(self, families: dict[str, list[Primitive]], encoding: str) -> Iterator[str]:
        grid = self._network.grid
        yield r"\begin{itemize}"
        yield rf"\item $C$: the {len(grid.cells)} cells; $D = {_set(grid.digits)}$: the digits."
        yield r"\item $v_c$ is the digit in cell $c$; $x_{c,d}$ is 1 if that digit is $d$, else 0."
        for name, members in families.items():
            yield rf"\item {MEANINGS[name]} ({len(members):,} in all)."
        if (goal := self._network.goal) and len(goal.terms) > _LONGEST_OBJECTIVE:
            yield r"\item $Z$: the objective, a weighted sum that is written out with the data."
        if self._numbers:
            count = counted(len(self._numbers), "unknown")
            yield rf"\item $u$: the rules' {count}, listed with the data."
        if encoding not in FORMULAS:
            yield r"\item The lines say what the constraints mean, not how they are encoded."
        if encoding == "big-m":
            yield rf"\item $M = {grid.digits[-1] - grid.digits[0] + 1}$."
        if encoding in ("boolean", "extended") and _SUMS & families.keys():
            yield (
                r"\item A short sum $K$ selects by $s_{K,q}$ one of the multisets $q \in Q_K$ that "
                r"make it, in which $d$ occurs $n_{q,d}$ times."
            )
        if any(member.when for members in families.values() for member in members):
            yield r"\item A constraint listed with ``if'' binds only while its condition is true."
        yield r"\end{itemize}"

    def data(self, families: dict[str, list[Primitive]]) -> Iterator[str]:
        if goal := self._network.goal:
            yield rf"\subsection*{{Objective}} $Z = {self._sum(goal.terms, goal.scale)}$"
        if self._numbers:
            yield r"\subsection*{Unknowns}"
        for unknown in self._numbers:
            name, values = escaped(unknown.name), _set(unknown.values)
            yield rf"{name}: ${self._term(unknown)} \in {values}$\par"
        for name, members in families.items():
            yield rf"\subsection*{{{MEANINGS[name].partition(':')[0]}}}"
            for member in members:
                tests = (f"${self._term(each.variable)} = {each.value}$" for each in member.when)
                condition = f", if {' and '.join(tests)}" if member.when else ""
                yield rf"{{}}{escaped(member.label)}: {self._statement(member)}{condition}\par"

    def _statement(self, constraint: Primitive) -> str:
        if isinstance(constraint, Linear):
            total, low, high = self._sum(constraint.terms), constraint.low, constraint.high
            if low is not None and low == high:
                return f"${total} = {low}$"
            left = "" if low is None else rf"{low} \le "
            return f"${left}{total}$" if high is None else rf"${left}{total} \le {high}$"
        variables = ", ".join(f"${self._term(variable)}$" for variable in constraint.variables)
        if isinstance(constraint, AllDifferent):
            return variables
        if isinstance(constraint, Table):
            return f"{variables} (a table of {counted(len(constraint.rows), 'row')})"
        return f"{variables} (an automaton of {counted(len(constraint.transitions), 'transition')})"

    def _sum(self, terms: Iterable[tuple[int, Term]], scale: int = 1) -> str:
        parts = []
        for weight, term in terms:
            size = "" if abs(weight) == scale else rf"{Decimal(abs(weight)) / scale:f}\,"
            parts.append(f"{'-' if weight < 0 else '+'} {size}{self._term(term)}")
        return " ".join(parts).removeprefix("+ ") or "0"

    def _term(self, term: Term) -> str:
        if isinstance(term, Is):
            return f"x_{{{self._index(term.variable)},{term.value}}}"
        return f"v_{{{self._index(term)}}}" if isinstance(term, Cell) else self._index(term)

    def _index(self, variable: Variable) -> str:
        if isinstance(variable, Cell):
            return rf"\mathrm{{{variable}}}"
        return f"u_{{{self._numbers[variable]}}}"


def _set(values: Sequence[int]) -> str:
    in_a_run = len(values) > 3 and values[-1] - values[0] + 1 == len(values)
    members = rf"{values[0]}, \dots, {values[-1]}" if in_a_run else ", ".join(map(str, values))
    return rf"\{{{members}\}}"
