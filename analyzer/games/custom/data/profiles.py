"""Rosters resolved: each kind of model with all its stats, abilities and weapons."""

from dataclasses import dataclass, replace

from analyzer.dice.expressions import Expression
from analyzer.games.custom.data.abilities import Ability
from analyzer.ruleset.model.schema import Text

Values = dict[str, Expression]


@dataclass(frozen=True, eq=False)
class Weapon:
    name: Text
    stats: Values  # its stats, and a 1 for each of its abilities
    abilities: tuple[Ability, ...]
    uses: int | None  # how many attacks it can make in a battle, if that is limited
    extra: bool  # it attacks as well as the model's best weapon
    is_melee: bool
    area: float | None = None  # every unit this near its target is attacked too
    indirect: bool = False  # it needs no sight
    condition: "Expression | None" = None  # it can be used only while this holds
    written_condition: str = ""
    given_by: str = ""  # the id of the ability that gives it, if one does
    # What its own and its model's abilities make of it. A `Profile` fills these in.
    picks_hero: bool = False
    added_range: float = 0

    @property
    def range(self) -> float:
        return max(as_number(self.stats["range"]) + self.added_range, self.min_range)

    @property
    def min_range(self) -> float:
        return as_number(self.stats.get("min_range", 0))

    @property
    def first(self) -> bool:
        """Whether it attacks before the other weapons."""
        return any(ability.first for ability in self.abilities)

    def held_with(self, of_model: tuple[Ability, ...]) -> "Weapon":
        """Return the weapon as a model with these abilities uses it."""
        abilities = [*self.abilities, *(a for a in of_model if a not in self.abilities)]
        picks_hero = any(ability.picks_hero for ability in abilities)
        added = 0 if self.is_melee else sum(ability.adds_range for ability in abilities)
        if (picks_hero, added) == (self.picks_hero, self.added_range):
            return self
        return replace(self, picks_hero=picks_hero, added_range=added)


@dataclass(frozen=True, eq=False)
class Profile:
    """One kind of model in a roster."""

    name: Text
    count: int  # how many such models the roster has
    stats: Values  # its stats, and a 1 for each of its tags and abilities
    tags: tuple[str, ...]
    abilities: tuple[Ability, ...]
    weapons: tuple[Weapon, ...]
    member: str = ""  # in a unit of several rosters, the id of the one that it came with
    sets_pace: bool = False  # while it lives, its unit moves as it does, and not as its hero

    def __post_init__(self) -> None:
        """Keep the weapons in step with the abilities, however either was changed."""
        weapons = tuple(weapon.held_with(self.abilities) for weapon in self.weapons)
        object.__setattr__(self, "weapons", weapons)

    @property
    def every_ability(self) -> list[Ability]:
        """The model's abilities and those of its weapons."""
        return [*self.abilities, *(a for weapon in self.weapons for a in weapon.abilities)]

    @property
    def hp(self) -> int:
        return int(as_number(self.stats["hp"]))


@dataclass(frozen=True, eq=False)
class Squad:
    """A roster, or a unit that is built from one, resolved."""

    id: str
    name: Text
    faction: str
    points: float | None  # of the bare roster
    limit: int | str | None  # the most copies in a drawn army, as it is written
    profiles: tuple[Profile, ...]  # in the order that they are hit: the most numerous first
    upgrades: dict[str, float | None]  # those that it may take, with any price of its own
    doubled: tuple[Text, ...]  # abilities that are listed twice alike, and count once
    slot: str
    joins: tuple[str, ...]
    carries: int
    passengers: tuple[str, ...] = ()  # the ids of the units that start aboard it
    shared: tuple[Ability, ...] = ()  # that all its models have been given by one of them

    @property
    def models(self) -> int:
        return sum(profile.count for profile in self.profiles)


def as_number(value: Expression) -> float:
    """Return a stat that loading has checked to be a number, and not dice."""
    assert isinstance(value, int | float)
    return value
