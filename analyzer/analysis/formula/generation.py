"""Drawing profiles from across the bounds, and changing one a little."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from analyzer.analysis.formula.bounds import MELEE, MODEL, RANGED, Bounds, Span, holder_of
from analyzer.games.space import Arm, Kind, Space, Unit, Values
from analyzer.skirmish.matchups import Numbers

T = TypeVar("T")
Pricer = Callable[[Sequence[Unit]], Numbers]

_RAREST = 0.12  # the least share of the profiles that have an ability, unless there are many
_RARE_EACH = 1.2  # with many, a model or weapon has about this many of the rare ones
_MOST_MIXED = 0.25
_ROUNDS = 20


class Generator:
    def __init__(self, space: Space, bounds: Bounds, random: np.random.Generator) -> None:
        self._space = space
        self._bounds = bounds
        self._random = random

    def units(self, count: int, price: Pricer) -> list[Unit]:
        """Up to `count` different legal units, which that formula prices within the bounds."""
        return self._sifted(self._unit, count, price, [])

    def mutants(self, parents: Sequence[Unit], count: int, price: Pricer) -> list[Unit]:
        """The same, but each is a change or two away from one of the parents."""
        return self._sifted(lambda: self._mutant(self._one_of(parents)), count, price, parents)

    def _sifted(
        self, draw: Callable[[], Unit], count: int, price: Pricer, known: Sequence[Unit]
    ) -> list[Unit]:
        cheapest, dearest = self._bounds.prices
        seen = set(map(_identity, known))
        kept: list[Unit] = []
        for _round in range(_ROUNDS):
            drawn = [draw() for _unit in range(count)]
            for unit, points in zip(drawn, price(drawn), strict=True):
                is_new = _identity(unit) not in seen
                if is_new and cheapest <= points <= dearest and self._space.write(unit):
                    seen.add(_identity(unit))
                    kept.append(unit)
            if len(kept) >= count:
                break
        return kept[:count]

    def _unit(self) -> Unit:
        size = int(self._value(self._bounds.size))
        kind = Kind(size, self._values(MODEL), self._arms())
        is_mixed = self._random.random() < min(self._bounds.mixed, _MOST_MIXED)
        if size > 1 and kind.arms and is_mixed:  # as a section has a gunner
            return replace(kind, count=size - 1), replace(kind, count=1, arms=self._arms())
        return (kind,)

    def _arms(self) -> tuple[Arm, ...]:
        armed = [loadout for loadout in self._bounds.loadouts if loadout]
        loadout = self._one_of(armed) if armed else ()
        return tuple(Arm(melee, self._values(MELEE if melee else RANGED)) for melee in loadout)

    def _values(self, holder: str) -> dict[str, float]:
        spans = self._bounds.spans[holder]
        values = {span.stat.key: self._value(span) for span in spans if span.stat.absent is None}
        groups = defaultdict(list)
        for span in spans:
            if span.stat.absent is not None:
                groups[span.stat.group or span.stat.key].append(span)
        chosen = []
        for group in groups.values():
            share = sum(np.mean(np.array(span.seen) != span.stat.absent) for span in group)
            if self._random.random() < max(share, min(_RAREST, _RARE_EACH / len(groups))):
                chosen.append(self._one_of(group))
        abilities = [span for span in chosen if span.stat.is_ability]
        while len(abilities) > self._bounds.most_abilities[holder]:
            chosen.remove(abilities.pop(self._random.integers(len(abilities))))
        return values | {span.stat.key: self._one_of(span.present) for span in chosen}

    def _value(self, span: Span) -> float:
        """Half are even across the bounds. Half are as in the game, to keep its usual enemies."""
        return self._one_of(span.levels if self._random.random() < 0.5 else span.seen)

    def _mutant(self, unit: Unit) -> Unit:
        for _change in range(self._random.integers(1, 3)):
            n = int(self._random.integers(len(unit)))
            kind = unit[n]
            part = int(self._random.integers(-1, len(kind.arms)))
            if len(unit) == 1 and self._random.random() < 0.15:
                unit = (replace(kind, count=int(self._value(self._bounds.size))),)
            elif part < 0:
                values = self._changed(kind.values, MODEL)
                unit = tuple(replace(each, values=values) for each in unit)
            else:
                arms = list(kind.arms)
                values = self._changed(arms[part].values, holder_of(arms[part]))
                arms[part] = replace(arms[part], values=values)
                unit = (*unit[:n], replace(kind, arms=tuple(arms)), *unit[n + 1 :])
        return unit

    def _changed(self, values: Values, holder: str) -> Values:
        """The values with one stat drawn again, or else with all that may be absent."""
        spans = self._bounds.spans[holder]
        always = [span for span in spans if span.stat.absent is None]
        varied = [span for span in always if len(span.levels) > 1]
        if not varied or self._random.random() < 0.2:
            return self._values(holder) | {s.stat.key: values[s.stat.key] for s in always}
        span = self._one_of(varied)
        return {**values, span.stat.key: self._one_of(span.levels)}

    def _one_of(self, choices: Sequence[T]) -> T:
        return choices[int(self._random.integers(len(choices)))]


def _identity(unit: Unit) -> object:
    def of(values: Values) -> object:
        return frozenset(values.items())

    return tuple((k.count, of(k.values), tuple(of(arm.values) for arm in k.arms)) for k in unit)
