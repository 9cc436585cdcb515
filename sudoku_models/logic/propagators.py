"""The engine's filters, each with its primitive's conditions and a memory."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from ..core.cache import Cache
from ..core.network import Network
from ..core.primitives import Primitive, Variable
from ..engine import ValueFilter
from ..implied.unions import ImpliedSum
from .literals import variables_of

Domains = Mapping[Variable, Sequence[int]]


def hashable(values: Sequence[int]) -> Sequence[int]:
    return values if isinstance(values, range) else tuple(values)


class CachedFilter:
    """`implied` is where its primitive comes from, if no rule states it."""

    def __init__(
        self, network: Network, constraint: Primitive, implied: ImpliedSum | None = None
    ) -> None:
        self._network, self.constraint, self.implied = network, constraint, implied
        self.variables = list(dict.fromkeys(variables_of(constraint)))
        self.outcomes = Cache(self._outcome, room=2_000)
        """For the values of `variables`, those that lose some with what they keep, or None.

        None means that it cannot hold. A net meets the same few cases again and again.
        """

    @cached_property
    def _filter(self) -> ValueFilter:
        return ValueFilter(self._network, self.constraint)

    def _outcome(self, values: tuple[Sequence[int], ...]) -> Domains | None:
        domains, when = dict(zip(self.variables, values, strict=True)), self.constraint.when
        undecided = [each for each in when if len(domains[each.variable]) > 1]
        if len(undecided) > 1 or any(each.value not in domains[each.variable] for each in when):
            return {}
        supports = self._filter.supports([domains[each] for each in self._filter.scope])
        if undecided:
            variable, value = undecided[0].variable, undecided[0].value
            others = tuple([each for each in domains[variable] if each != value])
            return {variable: others} if supports is None else {}
        if supports is None:
            return None
        return {
            each: hashable(kept)
            for each, kept in supports.items()
            if len(kept) < len(domains[each])
        }


def fixed_point(propagators: Iterable[CachedFilter], start: Domains) -> Domains | None:
    """What some propagators leave of their variables' values, or None if one cannot hold."""
    domains, changed = dict(start), set(start)
    while changed:
        due, changed = changed, set()
        for each in propagators:
            if not due.isdisjoint(each.variables):
                if (fewer := each.outcomes[tuple([domains[v] for v in each.variables])]) is None:
                    return None
                domains.update(fewer)
                changed.update(fewer)
    return domains
