"""A clue's argument in words, at full length and ever shorter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.primitives import Variable
from ...core.wording import capitalized, listed
from ..state import State
from ..statements import statements, the
from .clue import Clue
from .remarks import MOST_NAMED, Remark

_LONGEST_DETAIL = 200


class Sentence(NamedTuple):
    clue: Clue
    is_broken: bool
    """Whether it says that the clue cannot hold."""
    opening: str
    apart: str = ""
    """Where its cells cannot repeat, if that matters."""
    clauses: Sequence[str] = ()
    """What it argues from."""
    remark: Remark | None = None
    vague: str = ""
    """The cells that it argues from, in place of the clauses."""

    def __str__(self) -> str:
        given, remark = joined(self.clauses), self.remark
        if self.is_broken:
            if self.vague:
                return f"{self._failure}, given what is known of {self.vague}"
            return f"{self._failure}, as {given}" if given else self._failure
        if self.vague and remark and remark.consequence:
            return f"{self._claim}. Given what is known of {self.vague}, {remark.consequence}"
        if self.vague:
            return f"{self._claim}. What is known of {self.vague} limits the options"
        if remark and given and remark.consequence:
            return f"{self._claim}. As {given}, {remark.consequence}"
        if remark:
            said = f"{self._claim}. {capitalized(remark.text)}"
            return f"{said}, and {given}" if given else said
        if " and " in given:
            return f"{self._claim}. Here {given}"
        return f"{self._claim}, and {given}" if given else self._claim

    @property
    def _claim(self) -> str:
        return f"{self.opening}, with no repeat {self.apart}" if self.apart else self.opening

    @property
    def _failure(self) -> str:
        if self.remark:
            return f"{self._claim}, but {self.remark.text}"
        condition = f"with no repeat {self.apart}, " if self.apart else ""
        return f"{self.opening}. {capitalized(condition + self.clue.failure)}"

    def details(self, said: "Sentence") -> list[str]:
        """What a shorter form leaves out, in several sentences, for the parts of a step."""
        runs: list[list[str]] = []
        for clause in () if said.clauses else self.clauses:
            if runs and len(joined([*runs[-1], clause])) <= _LONGEST_DETAIL:
                runs[-1].append(clause)
            else:
                runs.append([clause])
        given = [f"{'also,' if n else 'here'} {joined(run)}" for n, run in enumerate(runs)]
        remarks = [self.remark.text] if self.remark and not said.remark else []
        claims = [] if said._claim == self._claim else self._claim.split(". ")
        return [*claims, *given, *remarks]


def sentences(
    state: State,
    clue: Clue,
    left: int,
    grounds: int,
    apart: list[str],
    remark: Remark | None,
    *,
    is_broken: bool,
) -> Iterator[Sentence]:
    """The whole argument, and then ever shorter forms of it."""
    facts, opening = clue.facts, clue.opening
    for unknown in facts.unknowns_in(grounds):
        if len(values := facts.values(left, unknown)) == 1 and opening.count(the(unknown)) == 1:
            opening = opening.replace(the(unknown), str(values[0]))
            grounds &= ~facts.masks[unknown]
    where = f"in {listed(apart, 'or')}" if len(apart) < 3 else "where cells see each other"
    clauses = list(_clauses(state, clue, left, grounds))
    whole = Sentence(clue, is_broken, opening, where if apart else "", clauses, remark)
    yield whole
    if clue.brief != clue.opening:
        yield (whole := whole._replace(opening=clue.brief))
    plain = Sentence(clue, is_broken, f"take {clue.name}")
    if cells := facts.variables(grounds):
        is_named = len(cells) <= MOST_NAMED and not facts.unknowns_in(grounds)
        vague = listed(cells) if is_named else f"{len(cells)} of the cells"
        if remark and remark.consequence:
            yield whole._replace(clauses=(), vague=vague)
        yield whole._replace(clauses=(), remark=None, vague=vague)
        yield plain._replace(vague=vague)
    else:
        if whole.opening == opening:
            yield whole._replace(remark=None)
        if remark:
            yield plain._replace(remark=remark)
    yield plain._replace(opening=f"{clue.name} must hold")
    yield plain._replace(opening="a clue must hold")


def joined(clauses: Sequence[str]) -> str:
    """A list, with a comma before its last item if the items have lists of their own."""
    if len(clauses) > 1 and any(" and " in each or ", " in each for each in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


def _clauses(state: State, clue: Clue, left: int, grounds: int) -> Iterator[str]:
    facts, symbol = clue.facts, state.board.grid.symbol
    alike: dict[tuple[bool, tuple[int, ...]], list[Variable]] = {}
    ranges = [(each, facts.values(left, each)) for each in facts.unknowns_in(grounds)]
    yield from (text for text, _ in statements(state, ranges))
    for variable in state.board.cells(grounds & state.board.everything):
        kept, lost = facts.values(left, variable), facts.values(grounds, variable)
        if facts.masks[variable] & state.placed:
            yield f"{variable}={symbol(kept[0])}"
        else:
            is_kept = 0 < len(kept) <= len(lost)
            alike.setdefault((is_kept, kept if is_kept else lost), []).append(variable)
    for (is_kept, digits), cells in alike.items():
        verb = ("are" if cells[1:] else "is") if is_kept else "cannot be"
        if is_kept and len(digits) == 1:
            verb = "must be"
        yield f"{listed(cells)} {verb} {listed(map(symbol, digits), 'or')}"
