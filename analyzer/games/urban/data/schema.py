"""An Urban ruleset, as it is written."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from analyzer import limits
from analyzer.games.urban.data.damage import Damage, DamageField, read_damage
from analyzer.games.urban.data.effects import IN_CM, Count, Effect, Length
from analyzer.games.urban.data.vocabulary import Shape, spelt
from analyzer.ruleset.model.schema import (
    Id,
    Ruleset,
    Text,
    Words,
    at_most,
    offered_as,
)
from analyzer.ruleset.model.validation import Strict
from analyzer.ruleset.yaml.reading import scalar
from analyzer.skirmish.scenario import CommonScenario

ANY_RANGE = 10_000.0
LONGEST_REACH = 5  # a melee weapon that goes farther than this is taken to shoot

Stat = Annotated[int, Field(ge=0, le=1_000_000)]
Size = Annotated[float, Field(gt=0, le=10_000), IN_CM]
Pieces = Annotated[int, Field(ge=0)]
Span = Annotated[list[Size], at_most(2, "numbers, the least and the most"), Field(min_length=1)]


class Chain(Strict):
    jumps: Count
    within: Length


class FirePool(Strict):
    damage: DamageField
    radius: Length
    turns: Count


def _damage(value: object) -> Damage | None:
    if value == "own-hp":
        return None
    return read_damage(value)


def _any_range(value: object) -> object:
    if str(value).lower() in ("any", "любая", "без ограничений"):
        return ANY_RANGE
    return value


_SHAPES = {spelt(shape): shape for shape in Shape if shape != Shape.SINGLE}
_MELEE = r"(?:melee|ближний\s+бой|ближний|рукопашная)"
# "melee", "melee/25" or "melee (25)", with the range in group 1; or "25/melee", with it in group 2.
_MELEE_AND_RANGE = re.compile(
    rf"{_MELEE}(?:\s*(?:[/,;+(]|or|или)\s*([^)]+)\)?)?|([^/]+)/\s*{_MELEE}", re.IGNORECASE
)


class Weapon(Strict):
    name: Text
    damage: Annotated[Damage | None, PlainValidator(_damage)]  # None: it spends its own HP
    type: Literal["physical", "magic"] = "physical"
    melee: bool = False
    range: Annotated[Length, BeforeValidator(_any_range)] = 0
    min_range: Length = 0
    projectile: bool | None = None
    indirect: bool = False
    heavy: bool = False
    armour_piercing: bool = False
    pierce: Stat = 0
    uses: Count | None = None
    knockback: Length = 0
    area: Length = 0
    sweep: Length = 0
    chain: Chain | None = None
    ricochet: Length = 0
    cone: Length = 0
    strip: Length = 0
    pool: FirePool | None = None
    leap: bool = False
    extra: bool = False
    beside: Length | None = None
    arc: Annotated[float, Field(gt=0, le=360)] = 360

    @property
    def shoots(self) -> bool:
        """Whether using it out of contact is a ranged attack, and not the reach of a blow."""
        if self.projectile is not None:
            return self.projectile and self.range > 0
        if self.melee:
            return self.range > LONGEST_REACH
        return self.range > 0

    @property
    def shapes(self) -> list[Shape]:
        return [shape for key, shape in _SHAPES.items() if getattr(self, key)]

    @model_validator(mode="before")
    @classmethod
    def _melee_in_range(cls, weapon: Any) -> Any:
        """Split a range such as `melee/25` or `Ближний бой/25 см` into `melee` and `range`."""
        if not isinstance(weapon, dict) or not isinstance(weapon.get("range"), str):
            return weapon
        match = _MELEE_AND_RANGE.fullmatch(weapon["range"][:200].strip())
        if match is None:
            return weapon
        if weapon.get("melee") is False:
            raise ValueError("its range says that it works in melee, and 'melee' that it does not")
        reach = match[1] or match[2] or "0"
        return {"melee": True} | weapon | {"range": scalar(reach.strip())}

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not (self.melee or self.range):
            raise ValueError("a weapon needs a range, or 'melee: true', or both")
        if not (self.melee or self.shoots):
            raise ValueError("a weapon that is no projectile needs 'melee: true'")
        if self.min_range > self.range:
            raise ValueError("min_range is more than range")
        if len(self.shapes) > 1:
            raise ValueError(f"a weapon cannot have both {' and '.join(map(spelt, self.shapes))}")
        if self.beside is not None and not self.extra:
            raise ValueError("'beside' is for a weapon with 'extra: true'")
        if (self.cone or self.strip or self.leap) and not self.shoots:
            raise ValueError("a cone, strip or leap needs a range")
        return self


class AbilityTemplate(Strict):
    """Its weapon and effects may hold `$params`, so they are checked once those are filled in."""

    name: Text | None = None
    text: Text | None = None
    modelled: bool = True
    replaceable: bool = False  # a user's own of the same id takes its place, and does not merge
    params: dict[str, Any] = {}
    options: list[Words] = []
    tags: list[Words] = []
    weapon: Annotated[dict[str, Any], offered_as(Weapon)] | None = None
    effects: Annotated[
        list[Annotated[Any, offered_as(Effect)]],
        at_most(limits.EFFECTS_AN_ABILITY, "effects an ability"),
    ] = []


class Stats(Strict):
    """What a model has. On a roster it is the default; tags and abilities add up."""

    hp: Count | None = None
    defence: Stat | None = None
    magic_defence: Stat | None = None
    speed: Length | None = None
    living: bool | None = None
    tags: list[Words] = []
    abilities: Annotated[list[Any], at_most(limits.ABILITIES_A_MODEL, "abilities a model")] = []
    weapons: Annotated[list[Weapon] | None, at_most(limits.WEAPONS_A_MODEL, "weapons a model")] = (
        None
    )


class Model(Stats):
    name: Text | None = None
    count: Count = 1


class Roster(Stats):
    name: Text | None = None
    points: Annotated[float, Field(gt=0, le=1_000_000)] | None = None
    limit: Count | None = None  # copies in a drawn army
    options: dict[str, Words] = {}
    models: Annotated[
        list[Model], at_most(limits.MODELS_A_SIDE, "models a side"), Field(min_length=1)
    ] = [Model()]


class Scenario(CommonScenario):
    width: Size
    depth: Size
    zone: Size
    spacing: Length
    distance: Length | None
    base: Size
    small_base: Size
    large_base: Size
    sight: Annotated[float, Field(ge=0, le=0.99)]
    walls: Pieces
    wall_length: Span
    wall_thickness: Size
    barricades: Pieces
    barricade_length: Span

    @property
    def pieces(self) -> int:
        return self.walls + self.barricades

    def base_of(self, tags: frozenset[str]) -> float:
        """The diameter of the base of a model with these tags."""
        if "large" in tags:
            return self.large_base
        if "small" in tags:
            return self.small_base
        return self.base


class UrbanRuleset(Ruleset):
    scenario: dict[str, Any]  # the defaults of every scenario
    scenarios: dict[Id, dict[str, Any]]
    abilities: dict[Id, AbilityTemplate]
    rosters: Annotated[dict[Id, Roster], at_most(limits.ROSTERS, "rosters"), Field(min_length=1)]
