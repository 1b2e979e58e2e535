"""The shape of a 5150 ruleset."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from analyzer import limits
from analyzer.errors import shown
from analyzer.games.chain_reaction.data.probe import PlainSquad
from analyzer.games.chain_reaction.data.tables import Base, Inches, Tables
from analyzer.games.chain_reaction.data.vocabulary import (
    MOST_ARMOURS,
    MOST_BURST,
    MOST_REP,
    MOST_WEAPONS,
    NO_EFFECT,
)
from analyzer.ruleset.model.schema import Id, Ruleset, Text, Words, at_most
from analyzer.ruleset.model.validation import Strict
from analyzer.skirmish.scenario import CommonScenario

MOST_IMPACT = 12


def _an_impact(value: object) -> int:
    if isinstance(value, str) and value.lower() in ("ne", "нэ"):
        return NO_EFFECT
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= MOST_IMPACT:
        raise ValueError(f"must be from 0 to {MOST_IMPACT} or NE (no effect), not {shown(value)}")
    return value


Rep = Annotated[int, Field(ge=1, le=MOST_REP)]
Impact = Annotated[int, PlainValidator(_an_impact)]
Count = Annotated[int, Field(ge=1, le=limits.MODELS_A_SIDE)]
Size = Annotated[float, Field(gt=0, le=1000)]
Length = Annotated[float, Field(ge=0, le=1000)]
Pieces = Annotated[int, Field(ge=0, le=limits.TERRAIN_PIECES)]
Points = Annotated[float, Field(gt=0, le=1_000_000)]


class Armour(Strict):
    step: Annotated[int, Field(ge=0, le=MOST_IMPACT)]  # taken off the Impact of each hit
    goggles: bool = False  # its night vision is built in, and proof against a flash


class Weapon(Strict):
    name: Text | None = None
    kind: Literal["gun", "thrown", "melee"] = "gun"
    range: Inches | None = None
    dice: Annotated[int, Field(ge=1, le=MOST_BURST)] = 1
    impact: Impact | None = None
    against: dict[Id, Impact] = {}  # its Impact on certain armours, in place of the usual one
    size: Inches | None = None  # of its blast, as the confined-blast table names it
    radius: Inches | None = None  # of a blast that is always a circle
    flash: bool = False
    backblast: bool = False
    uses: Annotated[int, Field(ge=1, le=1000)] | None = None
    points: Points | None = None
    assumed: bool = False  # its numbers are not from the rulebook

    @property
    def has_blast(self) -> bool:
        return bool(self.size or self.radius)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        melee = self.kind == "melee"
        wounds = self.impact is not None or self.against
        for wrong, cause in (
            (not melee and self.range is None, "needs a range"),
            (melee and (self.range or self.has_blast), "for melee has no range or blast"),
            (melee and (self.uses or self.dice > 1), "for melee has no uses or dice"),
            (self.size and self.radius, "has a size or a radius, not both"),
            (
                self.kind == "thrown" and not self.has_blast,
                "that is thrown needs a size or a radius",
            ),
            (self.flash and self.kind != "thrown", "with a flash must be thrown"),
            (self.flash and wounds, "with a flash has no impact"),
            (not self.flash and self.impact is None, "needs an impact"),
            (self.backblast and self.kind != "gun", "with a backblast must be a gun"),
            (self.has_blast and self.dice > 1, "with a blast has no dice to set"),
        ):
            if wrong:
                raise ValueError(f"a weapon {cause}")
        return self


class Stats(Strict):
    """On a roster, these are the defaults of its models."""

    rep: Rep | None = None
    armour: Id | None = None
    weapons: Annotated[list[Id] | None, at_most(limits.WEAPONS_A_MODEL, "weapons a model")] = None
    medic: bool | None = None
    equipment: bool | None = None
    night_vision: bool | None = None
    mounted: bool | None = None
    timer: bool | None = None
    remote: bool | None = None


class Model(Stats):
    name: Text | None = None
    count: Count = 1


class Roster(Stats):
    name: Text | None = None
    points: Points | None = None
    limit: Count | None = None  # copies in a drawn army
    models: Annotated[
        list[Model], at_most(limits.MODELS_A_SIDE, "models a side"), Field(min_length=1)
    ] = [Model()]


class Scenario(CommonScenario):
    width: Size
    depth: Size
    zone: Size
    spacing: Length
    distance: Length | None
    map: Words | None
    walls: Pieces
    wall_length: list[Size]
    wall_thickness: Size
    barricades: Pieces
    barricade_length: list[Size]

    @property
    def pieces(self) -> int:
        return self.walls + self.barricades

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for span in (self.wall_length, self.barricade_length):
            if len(span) != 2 or span[0] > span[1]:
                raise ValueError("a piece's length is [shortest, longest]")
        if self.map and self.distance is not None:
            raise ValueError("a distance needs a table without terrain, as in the scenario 'duel'")
        if self.map and self.pieces:
            raise ValueError("a map takes no other terrain, as in the scenario 'indoors'")
        return self


class ChainReactionRuleset(Ruleset):
    tables: Tables
    base: Base
    armour: Annotated[dict[Id, Armour], at_most(MOST_ARMOURS, "armours"), Field(min_length=1)]
    weapons: Annotated[dict[Id, Weapon], at_most(MOST_WEAPONS, "weapons")]
    probe: PlainSquad
    scenario: dict[str, Any]  # the defaults of every scenario
    scenarios: dict[Id, dict[str, Any]]
    rosters: Annotated[dict[Id, Roster], at_most(limits.ROSTERS, "rosters"), Field(min_length=1)]

    @property
    def armours_in_order(self) -> list[str]:
        """The armours' ids, from the lightest to the heaviest."""
        return sorted(self.armour, key=lambda name: self.armour[name].step)

    def impact(self, weapon: Weapon, armour: str) -> int:
        """A weapon's Impact against an armour, or NO_EFFECT."""
        if armour in weapon.against:
            return weapon.against[armour]
        if weapon.impact is None:
            return NO_EFFECT
        return max(weapon.impact - self.armour[armour].step, NO_EFFECT)

    def radius(self, weapon: Weapon) -> float:
        """The radius of a weapon's blast in the open, or 0 if it has none."""
        return weapon.radius or self.radius_of(weapon.size or 0)

    def radius_of(self, size: float) -> float:
        """The radius in the open of a blast of this size."""
        if self.reading("blast-size") == "diameter":
            return size / 2
        return size

    def reaches(self, size: float | None) -> tuple[float, ...]:
        """The confined-blast table's row for a size, which is empty if it has none."""
        if not size:
            return ()
        return tuple(self.tables.confined.get(f"{size:g}", ()))

    def weapon_name(self, weapon: str) -> str:
        return str(self.weapons[weapon].name or weapon)
