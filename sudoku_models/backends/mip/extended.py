"""The tight MIP: the binaries, plus combination selectors and flows."""

from collections import defaultdict
from collections.abc import Sequence

from ...core.primitives import Automaton, Is, Linear, Table, Variable, variable_of
from ..zero_one import Flag
from .assignment import AssignmentModel, each_times

_MOST_ARCS = 3_000
"""A sum that would need a larger network stays one row."""


class ExtendedModel(AssignmentModel):
    """A cage picks one of its combinations. Any other sum, table or automaton is a flow.

    The relaxation of a flow is the convex hull of the tuples that its one constraint allows.
    """

    uses_combinations = True

    def _small_table(self, table: Table, when: Flag) -> None:
        self._paths(table, when)

    def _paths(self, constraint: Table | Automaton, when: Flag) -> None:
        name, variables = constraint.label, constraint.variables
        layers = self._diagram(constraint)
        if not layers or not all(layers):
            super()._paths(constraint, when)
            return
        entering: dict[int, list[Flag]] = {0: [when]}
        for variable, edges in zip(variables, layers, strict=True):
            self.task.deadline.check()
            leaving, arriving, carrying = (defaultdict[int, list[Flag]](list) for _ in range(3))
            for before, values, after in edges:
                for value in values:
                    arc = self._new_flag(f"{name} state {before} {variable}={value}", follows=True)
                    leaving[before].append(arc)
                    arriving[after].append(arc)
                    carrying[value].append(arc)
            for node, arcs in leaving.items():
                balance = each_times(1, arcs) + each_times(-1, entering[node])
                self._writer.add_row(f"{name} state {node} before {variable}", balance, "=", 0)
            for value, flag in self.flags(variable).items():
                if when is True or carrying[value]:
                    tie = [*each_times(1, carrying[value]), (-1, flag)]
                    label = f"{name} {variable}={value}"
                    self._writer.add_row(label, tie, "=" if when is True else "<=", 0)
            entering = arriving

    def _bounded(self, linear: Linear, when: Flag) -> None:
        counts = all(isinstance(term, Is) and abs(weight) == 1 for weight, term in linear.terms)
        if counts or len(linear.scope) < 2 or (walk := self._running_total(linear)) is None:
            super()._bounded(linear, when)
        else:
            self._paths(walk, when)

    def _running_total(self, linear: Linear) -> Automaton | None:
        """The sum as an automaton whose states are its partial sums, unless that is too large."""
        numbers = {0: 0}
        transitions: dict[tuple[int, int], int] = {}
        for variable in linear.scope:
            values = self.task.domains[variable]
            if len(transitions) + len(numbers) * len(values) > _MOST_ARCS:
                return None
            first, reached = max(numbers.values()) + 1, dict[int, int]()
            for value, share in zip(values, _shares(linear, variable, values), strict=True):
                for total, state in numbers.items():
                    after = reached.setdefault(total + share, first + len(reached))
                    transitions[state, value] = after
            numbers = reached
        low = min(numbers) if linear.low is None else linear.low
        high = max(numbers) if linear.high is None else linear.high
        accepting = frozenset(state for total, state in numbers.items() if low <= total <= high)
        return Automaton(linear.scope, transitions, accepting, label=linear.label)


def _shares(linear: Linear, variable: Variable, values: Sequence[int]) -> list[int]:
    """What each value of the variable adds to the sum."""
    own = [(weight, term) for weight, term in linear.terms if variable_of(term) == variable]
    return [
        sum(w * (term.value == value if isinstance(term, Is) else value) for w, term in own)
        for value in values
    ]
