"""The bounds of a game's profiles: the values that its own rosters use, and those between."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.games.space import Arm, Space, Stat, Unit, Values, size_of
from analyzer.language import figure

MODEL, MELEE, RANGED = "model", "melee", "ranged"  # what can hold a stat
SIZE = "#models"  # the key of a unit's number of models, which no stat of a game can have


@dataclass(frozen=True)
class Span:
    """The values that one stat takes."""

    stat: Stat
    seen: tuple[float, ...]  # one for each of the game's own models or weapons
    levels: tuple[float, ...]  # those that profiles are generated with, from the least

    @property
    def usual(self) -> float:
        """The value of a profile that does not say."""
        if self.stat.absent is not None:
            return self.stat.absent
        return sorted(self.seen)[len(self.seen) // 2]

    @property
    def present(self) -> list[float]:
        return [level for level in self.levels if level != self.stat.absent]


@dataclass(frozen=True)
class Bounds:
    spans: dict[str, list[Span]]  # by holder; there are none for a sort of weapon that none has
    size: Span
    loadouts: list[tuple[bool, ...]]  # for each of the game's models, which weapons are for melee
    most_abilities: dict[str, int]  # by holder
    mixed: float  # the share of the rosters whose models differ
    prices: tuple[float, float]

    @property
    def most_weapons(self) -> int:
        return max(map(len, self.loadouts))

    @property
    def weapon_spans(self) -> list[Span]:
        return [*self.spans[MELEE], *self.spans[RANGED]]


def holder_of(arm: Arm) -> str:
    return MELEE if arm.is_melee else RANGED


def value_words(stat: Stat, value: float) -> str:
    """A value as a profile prints it."""
    if value == stat.absent:
        return "–"
    return stat.words.get(value) or figure(value, "g") + stat.suffix


def bounds_of(space: Space, own: Sequence[Unit], prices: tuple[float, float], size: str) -> Bounds:
    """The bounds that the game's `own` units set. `size` is what to call the number of models."""
    kinds = [kind for unit in own for kind in unit]
    arms = [arm for kind in kinds for arm in kind.arms]
    held = {MODEL: [kind.values for kind in kinds]}
    spans = {MODEL: list(_spans(space.model, held[MODEL], held[MODEL]))}
    for holder in (MELEE, RANGED):
        held[holder] = [arm.values for arm in arms if holder_of(arm) == holder]
        spans[holder] = list(_spans(space.weapon, held[holder], [arm.values for arm in arms]))
    most_abilities = {}
    for holder, holders in held.items():
        keys = {span.stat.key for span in spans[holder] if span.stat.is_ability}
        most = max((len(keys & values.keys()) for values in holders), default=0)
        most_abilities[holder] = min(max(most, 2), len(keys))
    sizes = tuple(float(size_of(unit)) for unit in own)
    size_stat = Stat(SIZE, size)
    return Bounds(
        spans,
        Span(size_stat, sizes, _levels(size_stat, sizes)),
        [tuple(arm.is_melee for arm in kind.arms) for kind in kinds],
        most_abilities,
        sum(len(unit) > 1 for unit in own) / len(own),
        prices,
    )


def _spans(stats: Sequence[Stat], held: list[Values], every: list[Values]) -> Iterator[Span]:
    """Melee and ranged weapons share the levels of a stat that `every` weapon has."""
    for stat in stats if held else ():
        seen = tuple(float(values.get(stat.key, stat.absent or 0)) for values in held)
        if set(seen) == {stat.absent}:
            continue
        if stat.absent is not None:
            yield Span(stat, seen, _levels(stat, [*seen, stat.absent]))
        elif stat.is_range:
            yield Span(stat, seen, _levels(stat, seen))
        else:
            yield Span(stat, seen, _levels(stat, [values[stat.key] for values in every]))


def _levels(stat: Stat, seen: Sequence[float]) -> tuple[float, ...]:
    """The values that were seen, and a whole number in each gap between plain ones."""
    plain = sorted(set(seen) - {stat.absent} - stat.words.keys())
    between = {(low + high) // 2 for low, high in itertools.pairwise(plain) if high - low >= 2}
    return tuple(sorted(map(float, {*seen, *between})))
