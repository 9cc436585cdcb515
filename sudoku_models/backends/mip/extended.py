"""The tight MIP: the binaries, plus selectors of multisets and flows."""

from collections import defaultdict
from dataclasses import replace

from ...core.primitives import Automaton, Is, Linear, Table
from ...diagram.joint import joint_diagram
from ...diagram.layers import Layers
from ..zero_one import Flag
from .assignment import AssignmentModel, each_times

_MOST_ARCS, _MOST_LAYERS = 3_000, 4
"""A sum that would need a larger flow stays one row, which is then the faster."""


class ExtendedModel(AssignmentModel):
    """A sum selects one of its multisets. A table, automaton or other short sum is a flow.

    The relaxation of a flow is the convex hull of the tuples that its one constraint allows.
    """

    uses_multisets = True

    def _count(self, spots: list[Flag], having: list[tuple[int, Flag]], name: str) -> list[Flag]:
        """An LP gains nothing from flags for the levels."""
        self._writer.add_row(name, [*having, *each_times(-1, spots)], "=", 0)
        return []

    def _small_table(self, table: Table, when: Flag) -> None:
        self._paths(table, when)

    def _paths(self, constraint: Table | Automaton, when: Flag) -> None:
        if not self._flow(constraint, self._diagram(constraint), when):
            super()._paths(constraint, when)

    def _bounded(self, linear: Linear, when: Flag) -> None:
        layers = None
        counts = all(isinstance(term, Is) and abs(weight) == 1 for weight, term in linear.terms)
        if not counts and 1 < len(linear.scope) <= _MOST_LAYERS:
            domains = {variable: self.task.domains[variable] for variable in linear.scope}
            layers = joint_diagram([replace(linear, when=())], domains, _MOST_ARCS)
        if not self._flow(linear, layers, when):
            super()._bounded(linear, when)

    def _flow(
        self, constraint: Linear | Table | Automaton, layers: Layers | None, when: Flag
    ) -> bool:
        """Send `when` through a decision diagram. False if there is none, or it has no path."""
        if not layers or not all(layers):
            return False
        name, entering = constraint.label, {0: [when]}
        for variable, edges in zip(constraint.scope, layers, strict=True):
            self.task.deadline.check()
            leaving, arriving, carrying = (defaultdict[int, list[Flag]](list) for _ in range(3))
            for before, values, after in edges:
                for value in values:
                    arc = self._new_flag(f"{name} state {before} {variable}={value}", follows=True)
                    leaving[before].append(arc)
                    arriving[after].append(arc)
                    carrying[value].append(arc)
            for node, arcs in leaving.items():
                self._balance(arcs, entering[node], f"{name} state {node} before {variable}")
            for value, flag in self.flags(variable).items():
                if when is True or carrying[value]:
                    tie = [*each_times(1, carrying[value]), (-1, flag)]
                    label = f"{name} {variable}={value}"
                    self._writer.add_row(label, tie, "=" if when is True else "<=", 0)
            entering = arriving
        return True
