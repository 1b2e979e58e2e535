"""Army Forge's JSON, as far as it is read. Its own keys are in camel case."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from analyzer import limits
from analyzer.errors import InputError

Count = Annotated[int, Field(ge=0, le=limits.MODELS_A_SIDE)]
Cost = Annotated[float, Field(ge=-1e6, le=1e6)]


class Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        return {key: value for key, value in written.items() if value is not None}


class Gear(Record):
    """A weapon, which has `attacks`; an item, which has `content`; or else a rule."""

    name: str
    count: Count | None = None  # in the whole unit
    rating: str = ""
    range: float = 0
    attacks: float | None = None
    attacks_multiplier: float = 1
    special_rules: list["Gear"] = []
    content: list["Gear"] | None = None

    def times(self, count: int) -> "Gear":
        return self.model_copy(update={"count": max(count, 0)})


class UnitCost(Record):
    unit_id: str
    cost: Cost = 0


class Option(Record):
    id: str = ""
    uid: str = ""
    label: str = ""
    cost: Cost = 0  # which may be stale, where `costs` has the unit
    costs: list[UnitCost] = []
    gains: list[Gear] = []

    def cost_for(self, unit: str) -> float:
        return next((each.cost for each in self.costs if each.unit_id == unit), self.cost)


class Amount(Record):
    type: str  # exactly, up to, any or all
    value: Count = 1


class Section(Record):
    id: str = ""
    uid: str = ""
    label: str = ""
    variant: str = "upgrade"  # or replace, or attachment
    targets: list[str] = []
    affects: Amount | None = None  # how many models or weapons
    select: Amount | None = None  # how many of its options
    options: list[Option] = []

    @property
    def is_for_all(self) -> bool:
        return self.affects is not None and self.affects.type == "all"


class Package(Record):
    uid: str
    sections: list[Section] = []


class Unit(Record):
    id: str
    name: str
    size: Annotated[Count, Field(ge=1)]
    cost: Cost
    quality: int
    defense: int
    rules: list[Gear] = []
    weapons: list[Gear] = []
    items: list[Gear] = []
    upgrades: list[str] = []  # the uids of its packages
    disabled_sections: list[str] = []
    disabled_upgrade_sections: list[str] = []


class SpecialRule(Record):
    id: str = ""
    name: str
    description: str = ""
    aliased_rule_id: str = ""


class Spell(Record):
    name: str
    threshold: Annotated[int, Field(ge=1)] = 1
    effect: str = ""


class Book(Record):
    uid: str = ""
    name: str
    version_string: str = ""
    game_system_id: int = 0
    game_system_key: str = ""
    units: Annotated[list[Unit], Field(max_length=limits.ROSTERS)]
    upgrade_packages: list[Package] = []
    special_rules: list[SpecialRule] = []
    spells: list[Spell] = []


class Entry(Record):
    """A unit's place in a list."""

    id: str
    army_id: str = ""
    selection_id: str = ""
    custom_name: str = ""
    combined: bool = False
    join_to_unit: str = ""
    traits: list[Any] = []


class Chosen(Record):
    upgrade: Section
    option: Option


class ResolvedUnit(Entry, Unit):
    selected_upgrades: list[Chosen] = []


class ResolvedList(Record):
    name: str = ""
    game_system: str = ""
    list_points: Cost | None = None
    units: Annotated[list[ResolvedUnit], Field(max_length=limits.ROSTERS)]
    special_rules: list[SpecialRule] = []


class ChosenIds(Record):
    upgrade_id: str
    option_id: str


class SavedUnit(Entry):
    selected_upgrades: list[ChosenIds] = []


class SavedList(Record):
    name: str = ""
    units: Annotated[list[SavedUnit], Field(max_length=limits.ROSTERS)]


class Version(Record):
    army_id: str
    version: str = ""


class Save(Record):
    game_system: str = ""
    army_id: str = ""
    army_name: str = ""
    army_versions: list[Version] = []
    list_points: Cost | None = None
    saved: SavedList = Field(alias="list")


Schema = TypeVar("Schema", bound=Record)


def read(schema: type[Schema], written: object, path: Path) -> Schema:
    try:
        return schema.model_validate(written)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{path}: {place}: not as Army Forge writes it: {fault['msg']}") from None
