"""What a price formula needs of a game: its profiles as numbers, and the way back to a roster."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Values = Mapping[str, float]  # by a stat's key; one that may be absent is left out when it is
UNLIMITED = 99  # the uses of a weapon that never runs out


@dataclass(frozen=True)
class Stat:
    """A number on a profile. An ability or a tag is one too: 1 if it is there."""

    key: str  # its name in a designer's formula
    title: str
    better: int = 1  # 1 if more is better, -1 if less is, and 0 for an ability
    absent: float | None = None  # its value for those that lack it, if any can
    group: str = ""  # a model or weapon has at most one of a group
    words: Mapping[float, str] = field(default_factory=dict)  # for values such as dice
    suffix: str = ""  # as the + of 4+
    is_boon: bool = False  # of an ability: it is known never to harm its holder
    is_range: bool = False  # it means one thing in melee, and another at a distance

    @property
    def is_ability(self) -> bool:
        return self.better == 0


def ability(name: str, title: str, group: str = "", is_boon: bool = False) -> Stat:
    """The stat of an ability, with `name` made fit for a formula."""
    key = "_".join(re.findall(r"\w+", name))
    return Stat(key, title, better=0, absent=0, group=group, is_boon=is_boon)


@dataclass(frozen=True)
class Arm:
    """A weapon."""

    is_melee: bool
    values: Values


@dataclass(frozen=True)
class Kind:
    """Some models that are all alike."""

    count: int
    values: Values
    arms: tuple[Arm, ...] = ()


Unit = tuple[Kind, ...]


def size_of(unit: Unit) -> int:
    return sum(kind.count for kind in unit)


@dataclass(frozen=True)
class Space:
    """The profiles that a game's players might build."""

    model: Sequence[Stat]
    weapon: Sequence[Stat]
    units: Mapping[str, Unit]  # the game's own rosters, whose values set the bounds
    # A unit as the game's files write a roster, or None if the rules do not allow it.
    write: Callable[[Unit], dict[str, Any] | None]
    # For a roster that its unit does not wholly describe, the names of what is left out.
    left_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sections: Mapping[str, Any] = field(default_factory=dict)  # to set in a file of such rosters
