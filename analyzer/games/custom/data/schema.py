"""A ruleset of the game `custom`, as it is written. Its rosters' keys come from its own stats."""

import functools
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, create_model, model_validator

from analyzer import limits
from analyzer.errors import shown
from analyzer.games.custom.data.allowances import checked_allowance
from analyzer.games.custom.data.pointers import pointer_for
from analyzer.ruleset.model.schema import Id, Ruleset, Text, WordList, Words, at_most, without_nulls
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import Strict, validated
from analyzer.skirmish.scenario import CommonScenario


def _as_formula(value: object) -> object:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, str):
        return value.strip().removeprefix("=")  # as a spreadsheet's user may write it
    return value


def _checked_name(text: str) -> str:
    if not re.fullmatch(r"[^\W\d]\w{0,39}", text) or re.match(r"[dдкw](\d|f$)", text, re.I):
        raise ValueError(
            f"{shown(text)} cannot stand in a formula; use letters, digits and _, as in hit_roll, "
            "and nothing that looks like dice"
        )
    return text


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


_WITHOUT_NULLS = BeforeValidator(without_nulls)
Formula = Annotated[Words, BeforeValidator(_as_formula)]
Name = Annotated[Words, AfterValidator(_checked_name)]
Steps = Annotated[dict[Name, Formula], at_most(limits.STEPS, "steps"), _WITHOUT_NULLS]
Count = Annotated[int, Field(ge=1, le=1_000_000)]
Length = Annotated[float, Field(ge=0, le=10_000)]
Size = Annotated[float, Field(gt=0, le=10_000)]
Pieces = Annotated[int, Field(ge=0)]
_AT_MOST_TWO = at_most(2, "numbers, the least and the most")
Span = Annotated[list[Size], _AT_MOST_TWO, Field(min_length=1), BeforeValidator(_as_list)]
Allowance = Annotated[Any, AfterValidator(checked_allowance)]  # 2, or 1 per 500
Price = Annotated[float, Field(gt=0, le=1_000_000)]
Abilities = Annotated[list[Any], at_most(limits.ABILITIES_A_MODEL, "abilities a model")]


class Stat(Strict):
    default: Any = 0
    name: Text | None = None
    text: Text | None = None
    titles: Annotated[list[Words], BeforeValidator(_as_list)] = []  # others for its column
    none: Any = None  # what a dash stands for: a value, or the id of an ability
    better: Literal["higher", "lower"] | None = None  # lower, if the default is written like 4+
    least: float | None = None
    most: float | None = None
    unsigned: bool = False  # -1 is read as 1
    column: bool = True  # rosters may set it; otherwise only abilities change it
    modelled: bool = True  # otherwise it may be only printed, and read by no formula

    @model_validator(mode="before")
    @classmethod
    def _from_default(cls, value: Any) -> Any:
        return value if isinstance(value, dict | Stat) else {"default": value}

    @property
    def is_target(self) -> bool:
        """Whether it is a roll to beat, written like 4+."""
        return str(self.default).endswith("+")


StatList = Annotated[dict[Name, Stat], at_most(limits.STATS, "stats"), _WITHOUT_NULLS]


class Stats(Strict):
    model: StatList = {}
    weapon: StatList = {}


class Attack(Strict):
    steps: Steps
    add: Annotated[dict[str, Formula], _WITHOUT_NULLS] = {}  # to counters, such as target.stunned
    add_once: Annotated[
        dict[str, Formula], _WITHOUT_NULLS
    ] = {}  # for a unit's attack, not each blow
    excess: Literal["lost", "spills"] = "lost"
    weapons: Literal["best", "all"] = "best"
    models: Literal["all", "in-range"] = "all"  # which of a unit's models attack


Per = Literal["attack", "turn", "round", "battle"]


class Effect(Strict):
    when: Words = "always"
    condition: Formula | None = Field(None, alias="if")
    whom: Literal["self", "other", "friends", "enemies", "army"] = "self"
    within: Formula | None = None
    around: Literal["self", "other"] = "self"  # where `within` is measured from
    reroll: Words | None = None
    set: dict[str, Formula] = {}
    add: dict[str, Formula] = {}
    do: (
        Literal["wound", "heal", "remove", "skip", "attack", "push", "flee", "move", "revive"]
        | None
    ) = None
    amount: Formula | None = None
    weapons: Literal["ranged", "melee", "any"] | None = Field(None, alias="with")
    uses: Formula | None = None
    per: Per | None = None
    spend: dict[str, Formula] = {}
    optional: bool = False

    @model_validator(mode="before")
    @classmethod
    def _is_not_urbans(cls, written: Any) -> Any:
        if isinstance(written, dict):
            words = [(key, written.get(key)) for key in ("do", "whom")]
            for key, word in (*words, *(("key", key) for key in written)):
                if pointer := pointer_for(key, word):
                    raise ValueError(pointer)
        return written


Effects = Annotated[list[Effect], at_most(limits.EFFECTS_AN_ABILITY, "effects an ability")]


class Action(Strict):
    name: Text | None = None
    text: Text | None = None
    cost: Annotated[int, Field(ge=0, le=limits.ACTIONS_A_TURN)] = 1
    move: Formula | None = None
    charge: bool = False
    attack: Literal["ranged", "melee", "any"] | None = None
    engaged: Literal["never", "only", "any"] | None = None
    most: Count | None = None  # times a turn
    condition: Formula | None = Field(None, alias="if")
    add: dict[str, Formula] = {}
    target: Literal["friend", "enemy"] | None = None
    within: Formula | None = None
    phase: Id | None = None
    uses: Formula | None = None
    per: Per | None = None
    spend: dict[str, Formula] = {}
    steps: Steps = {}
    effects: Effects = []

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.move is None and self.attack is None and not (self.add or self.effects):
            raise ValueError("an action needs a move, an attack, 'add' or 'effects'")
        if self.charge and (self.move is None or self.attack == "ranged"):
            raise ValueError("a charge needs a move, and its attack is not ranged")
        if (self.target is None) != (self.within is None):
            raise ValueError("'target' and 'within' go together")
        if self.target and (self.move is not None or self.attack):
            raise ValueError(
                "an action with a 'target' has no move or attack; its effects can 'do' those"
            )
        if self.per == "attack":
            raise ValueError("an action's uses are for each turn, round or battle")
        return self


Actions = Annotated[dict[Id, Action], at_most(limits.ACTIONS, "actions"), _WITHOUT_NULLS]


def _checked_duration(value: object) -> object:
    if isinstance(value, str) and value.isdecimal():
        value = int(value)
    is_rounds = isinstance(value, int) and not isinstance(value, bool) and 1 <= value <= 1000
    if not (is_rounds or value in DURATIONS):
        raise ValueError(f"must be {', '.join(DURATIONS)}, or a number of rounds")
    return value


DURATIONS = ("battle", "round", "turn", "next-turn", "used")
Amount = Annotated[int, Field(ge=0, le=1_000_000)]


class Counter(Strict):
    name: Text | None = None
    most: Count = 1_000_000
    start: Amount = 0
    lasts: Annotated[Any, AfterValidator(_checked_duration)] = "battle"
    harm: Annotated[float, Field(ge=-1, le=1)] | None = None  # of one, as a share of worth
    effects: Effects = []  # on any unit while it has the counter
    gives: Abilities = []  # to such a unit
    gives_attackers: Abilities = []  # to whoever attacks it


Counters = Annotated[dict[Name, Counter], at_most(limits.COUNTERS, "counters"), _WITHOUT_NULLS]


class Ability(Strict):
    name: Text | None = None
    text: Text | None = None
    modelled: bool = True
    replaceable: bool = False  # a user's own of the same id takes its place, and does not merge
    params: dict[Name, Any] = {}
    first: bool = False  # a weapon that has it attacks before those that do not
    picks_hero: bool = False  # its weapon's blows, or its model's, go to the model that is hit last
    adds_range: Formula | None = None  # to its weapon, or to its model's, unless that is for melee
    stacks: Literal["add", "highest", "lowest", "each"] | None = None  # if one holder has several
    weapon: dict[str, Any] | None = None  # that it gives to its model
    steps: Steps = {}
    effects: Effects = []
    actions: Actions = {}  # that it gives to its model's unit
    uses: Formula | None = None  # of all those actions together
    per: Literal["turn", "round", "battle"] | None = None
    condition: Formula | None = Field(None, alias="if")  # for all its effects
    gives: Abilities = []  # whose effects it has as its own
    shares: Abilities = []  # that every model of its unit has
    counters: Counters = {}  # that it brings into the game, if it is used


class Pool(Strict):
    """Points that a side holds, and any of its units may spend."""

    name: Text | None = None
    start: Amount = 0
    each_round: Amount = 0
    most: Count = 1_000_000


class Terrain(Strict):
    """A kind of ground, which lies on the table in round patches."""

    name: Text | None = None
    count: Annotated[int, Field(ge=0, le=limits.TERRAIN_PIECES)] = 2
    size: Span | None = None  # a patch's width
    cover: bool = False
    slow: Formula | None = None  # what each step of a move through it counts for
    looks: Literal["woods", "marsh", "sand"] = "woods"  # its colour in a replay


class Turn(Strict):
    order: Literal["alternate", "sides", "bag"]
    group: Count  # units that a side activates in a row, if they alternate
    first: Literal["same", "alternates", "rolled", "finished"]
    actions: Annotated[int, Field(ge=1, le=limits.ACTIONS_A_TURN)]
    units: bool  # a roster's models keep together
    phases: Annotated[dict[Id, list[Id]], at_most(limits.PHASES, "phases"), _WITHOUT_NULLS]
    shared_phases: list[Id]  # both sides act in these, whoever's turn it is
    leader: Formula | None = None  # the unit for which this is highest takes the army's tests


class Engagement(Strict):
    within: Length
    melee_range: Length  # a weapon that reaches no farther is a melee weapon
    by: Literal["any", "charge"]
    shoot_into: Length  # how far off an engaged model may be attacked
    shoot_from: bool  # an engaged model may use ranged weapons, on those that it is engaged with
    strike_back: bool
    step_back: Length


class Faction(Strict):
    name: Text | None = None


class Upgrade(Strict):
    name: Text | None = None
    points: Annotated[float, Field(ge=-1_000_000, le=1_000_000)] | None = None
    group: Words | None = None  # a unit takes at most one upgrade of a group
    models: Count | None = None  # how many of a unit's models get it; all, unless set
    wearer: Words | None = Field(None, alias="for")  # the name of the kind of model that gets it
    replaces: Annotated[list[Words], BeforeValidator(_as_list)] = []  # weapons, by name
    loses: WordList = []  # abilities, by id
    adds: Count | None = None  # more models, of the kind in `for` or else the most numerous
    set: dict[str, Any] = {}
    add: dict[str, float] = {}
    abilities: Abilities = []
    weapons: Annotated[list[Any], at_most(limits.WEAPONS_A_MODEL, "weapons a model")] = []


class Transport(Strict):
    """The rules of riding, for rosters that have `carries`."""

    within: Length  # how near its transport a unit gets in or out
    cost: Annotated[
        int, Field(ge=0, le=limits.ACTIONS_A_TURN)
    ]  # the actions that getting out takes
    seats: Formula  # that one model takes up; with 0, it cannot ride


def _as_bounds(value: object) -> object:
    """A slot's least and most. One number is both, and a range may be typed as 2-6."""
    if isinstance(value, str):
        value = re.split(r"\s*(?:[-–—;,]|\.\.)\s*", value.strip())
    bounds = value if isinstance(value, list) else [value]
    if len(bounds) not in (1, 2) or bounds[0] is None:
        raise ValueError("give the least and the most, as in [2, 6]")
    return [bounds[0], bounds[-1]]


class Scenario(CommonScenario):
    width: Size
    depth: Size
    zone: Size
    spacing: Length
    distance: Length | None
    base: Size
    walls: Pieces
    wall_length: Span
    wall_thickness: Size
    barricades: Pieces
    barricade_length: Span
    barricade_thickness: Size
    patches: Annotated[float, Field(ge=0, le=100)]  # times the usual count of each kind of terrain
    most_models: Annotated[int, Field(ge=1, le=limits.MODELS_A_SIDE)]
    slots: Annotated[
        dict[Id, Annotated[list[Allowance], BeforeValidator(_as_bounds)]], _WITHOUT_NULLS
    ] = {}
    victory: Literal["markers", "kills", "mixed"]
    markers: Annotated[
        list[Annotated[int, Field(ge=1, le=limits.MARKERS)]],
        _AT_MOST_TWO,
        Field(min_length=1),
        BeforeValidator(_as_list),
    ]
    marker_range: Length
    holding: Literal["most", "alone"]
    keeps: bool
    scored: Literal["round", "turn", "end"]
    kill_score: Annotated[float, Field(ge=0, le=1000)]  # for killing a whole army, beside markers

    @property
    def pieces(self) -> int:
        return self.walls + self.barricades


class Weapon(Strict):
    """A weapon. `schemas_for` adds the ruleset's own stats to this, `Model` and `Roster`."""

    name: Text
    uses: Count | None = None
    extra: bool = False  # it attacks as well as the model's best weapon
    abilities: Annotated[Abilities, Field(description="Those of this weapon alone.")] = []


# More keys of a weapon, by their fields. A stat of the same name takes a key's place.
_WEAPON_KEYS: dict[str, Any] = {
    "area": (Length | None, None),
    "indirect": (bool, False),
    "only_if": (Formula | None, Field(None, alias="if")),
}


class Holder(Strict):
    """What a model has. On a roster it is the default; tags and abilities add up."""

    tags: list[Words] = []
    abilities: Abilities = []
    weapons: list[Weapon] | None = None


class Model(Holder):
    name: Text | None = None
    count: Count = 1


class Roster(Holder):
    name: Text | None = None
    faction: Words | None = None
    points: Price | None = None
    limit: Allowance = None  # copies in a drawn army
    upgrades: list[Words] = []  # each may have this roster's own price: crossbow(12)
    models: list[Model] = []


# More keys of a roster, by their fields. A stat of the same name takes a key's place.
_ROSTER_KEYS: dict[str, Any] = {
    "builder_id": (Words | None, None),  # a list builder's, by which `diff` knows a renamed roster
    "slot": (Words | None, None),
    "joins": (WordList, []),
    "carries": (Annotated[int, Field(ge=0, le=limits.MODELS_A_SIDE)] | None, None),
}


class Form(Strict):
    """The part of a ruleset that decides what the rest may hold."""

    length_unit: Literal["inches", "cm"]
    stats: Stats


class CustomRuleset(Ruleset, Form):
    tags: list[Words] = []
    symbols: Annotated[list[Name], at_most(100, "symbols")] = []
    tables: Annotated[dict[Name, list[Any]], _WITHOUT_NULLS] = {}
    attack: Attack
    counters: Counters = {}
    pools: Annotated[dict[Name, Pool], at_most(limits.POOLS, "pools"), _WITHOUT_NULLS] = {}
    terrain: Annotated[
        dict[Name, Terrain], at_most(limits.TERRAIN_KINDS, "kinds of terrain"), _WITHOUT_NULLS
    ] = {}
    rules: Annotated[
        dict[Id, Ability], at_most(limits.ABILITIES_A_MODEL, "rules"), _WITHOUT_NULLS
    ] = {}
    abilities: Annotated[dict[Id, Ability], _WITHOUT_NULLS] = {}
    turn: Turn
    actions: Actions = {}
    engagement: Engagement
    transport: Transport
    tactics: dict[str, Annotated[float, Field(ge=0, le=100)]] = {}
    factions: dict[Id, Faction] = {}
    upgrades: Annotated[dict[Id, Upgrade], _WITHOUT_NULLS] = {}
    scenario: dict[str, Any]  # the defaults of every scenario
    scenarios: dict[Id, dict[str, Any]]
    rosters: dict[Id, Roster]


def form_of(tree: Node) -> Form:
    """Validate only a ruleset's `Form`, from which the schema of the rest is made."""
    entries = {key: node for key, node in tree.entries.items() if key in Form.model_fields}
    return validated(Form, Node(entries, tree.place))


def schemas_for(stats: Stats) -> tuple[type[CustomRuleset], type[Weapon]]:
    """Return the schemas of a ruleset and of a weapon, with a field for each of these stats."""
    return _schemas(stats.model_dump_json())


@functools.lru_cache(maxsize=64)
def _schemas(written: str) -> tuple[type[CustomRuleset], type[Weapon]]:
    """Make the schemas for stats that are written as JSON, so that they can be a cache's key."""
    stats = Stats.model_validate_json(re.sub(r'"(name|text)":null,', "", written))
    keys = {name: key for name, key in _WEAPON_KEYS.items() if name not in stats.weapon}
    fields = _fields(stats.weapon, "weapon", Weapon) | keys
    weapon = create_model("Weapon", __base__=Weapon, **fields)
    weapons = Annotated[list[weapon] | None, at_most(limits.WEAPONS_A_MODEL, "weapons a model")]
    shared: dict[str, Any] = _fields(stats.model, "model", Roster) | {"weapons": (weapons, None)}
    model = create_model("Model", __base__=Model, **shared)
    models = Annotated[
        list[model], at_most(limits.MODELS_A_SIDE, "models a side"), Field(min_length=1)
    ]
    keys = {name: key for name, key in _ROSTER_KEYS.items() if name not in stats.model}
    roster = create_model("Roster", __base__=Roster, models=(models, [model()]), **keys, **shared)
    rosters = Annotated[dict[Id, roster], at_most(limits.ROSTERS, "rosters"), Field(min_length=1)]
    return create_model("CustomRuleset", __base__=CustomRuleset, rosters=(rosters, ...)), weapon


def field_of(stat: str) -> str:
    """Return a stat's field name. The prefix keeps a user's words from clashing with pydantic's."""
    return f"stat_{stat}"


def _fields(stats: dict[str, Stat], kind: str, holder: type[Strict]) -> dict[str, Any]:
    """Return a pydantic field for each stat that a model or weapon, as `kind` says, may set."""
    fields = {}
    for name, stat in stats.items():
        if not stat.column or name in (*holder.model_fields, *Model.model_fields):
            continue
        titles = _translations(stat.name)
        titles.pop("en", None)  # the English title is the stat's own name
        extra: dict[str, Any] = {
            "x-titles": titles,
            "x-help": _translations(stat.text),
            "x-of": kind,
            "x-other-titles": stat.titles,
        }
        fields[field_of(name)] = (Any, Field(None, alias=name, json_schema_extra=extra))
    return fields


def _translations(text: Text | None) -> dict[str, str]:
    if text is None:
        return {}
    return {language: words for language, words in text if words}
