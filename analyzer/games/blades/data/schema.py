"""A Blades ruleset, as it is written."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from analyzer import limits
from analyzer.errors import unknown
from analyzer.games.blades.data.vocabulary import LENGTHS, MOST_DICE, MOST_TRAPS, Stat, lower_name
from analyzer.games.probes import Setting
from analyzer.ruleset.model.schema import Id, Ruleset, Text, Words, at_most, measured_in
from analyzer.ruleset.model.validation import Strict
from analyzer.skirmish.scenario import CommonScenario, Share

MOST_RULES = 200


def _check_stat_name(word: str) -> str:
    known = [lower_name(stat) for stat in Stat]
    if word not in known:
        raise ValueError(unknown("stat", word, known))
    return word


def _exactly(count: int, what: str) -> BeforeValidator:
    """A check that a list has `count` entries, one for each `what`."""

    def check(rows: Any) -> Any:
        if isinstance(rows, list) and len(rows) != count:
            raise ValueError(f"must have {count} entries, one for each {what}, not {len(rows)}")
        return rows

    return BeforeValidator(check)


def _without_plus(value: object) -> object:
    """A Quality that is written like `4+`, as a number. Any other value is left as it is."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]\+", value):
        return int(value[0])
    return value


Quality = Annotated[int, BeforeValidator(_without_plus), Field(ge=2, le=6)]
Combat = Annotated[int, Field(ge=0, le=6)]
Face = Annotated[int, Field(ge=1, le=7)]  # the lowest face that succeeds; 7 means never
Modifier = Annotated[int, Field(ge=-6, le=6)]
DiceCount = Annotated[int, Field(ge=1, le=6)]
Count = Annotated[int, Field(ge=1, le=limits.MODELS_A_SIDE)]
Cost = Annotated[int, Field(ge=-1000, le=1000)]
Points = Annotated[float, Field(gt=0, le=1_000_000)]
Size = Annotated[float, Field(gt=0, le=10_000), measured_in("cm")]
Length = Annotated[float, Field(ge=0, le=10_000), measured_in("cm")]
Pieces = Annotated[int, Field(ge=0)]
Span = Annotated[list[Size], at_most(2, "numbers, the least and the most"), Field(min_length=1)]
LengthName = Literal["short", "medium", "long"]
StatName = Annotated[str, AfterValidator(_check_stat_name)]
Gives = dict[StatName, Modifier]  # what a special rule adds to each stat
RuleIds = Annotated[list[Words], at_most(limits.ABILITIES_A_MODEL, "abilities a model")]
_D6 = _exactly(6, "face of the die")


class UnplayedRule(Strict):
    """A special rule that counts toward a price, and that battles leave out."""

    name: Text
    also: list[Words] = []  # other spellings, for typed lists
    cost: Cost
    personality: bool = False


class Ability(Strict):
    """A special rule."""

    name: Text
    text: Text | None = None
    also: list[Words] = []  # other spellings, for typed lists
    cost: Cost | None = None  # None if it is not known
    gives: Gives = {}
    kind: Id | None = None  # the kind of a model that has this rule and names no kind
    personality: bool = False  # a model that has it counts toward the limit on personalities
    replaceable: bool = False  # a user's rule of the same id replaces it, without merging
    requires: list[Id] = []
    excludes: list[Id] = []
    standing: Literal["sourced", "assumed"] | None = None  # a price says if it rests on "assumed"
    caveat: Text | None = None  # what is assumed, or a placeholder, in its effect
    placeholder: bool = False  # its effect is made up, so every price that holds it is marked
    measured_with: list[RuleIds] = [[]]  # the other rules of each model that it is measured on


class Kind(Strict):
    name: Text
    words: list[Words] = []  # a typed model is of this kind if its name has one of these
    within: Id | None = None  # a wider kind, which a special rule gives and these words narrow


class Roster(Strict):
    """One model's profile or, with `models`, a warband of such profiles."""

    name: Text | None = None
    quality: Quality | None = None
    combat: Combat | None = None
    kind: Id | None = None
    prey: Id | None = None  # the kind to which it is Lethal
    abilities: RuleIds = []
    unmodelled: RuleIds = []  # rules that it has on the table, and lacks here
    points: Points | None = None  # in place of the formula's
    typed: Annotated[float, Field(ge=0)] | None = None  # a player's price, to be checked
    limit: Count | None = None  # copies in a drawn warband
    models: Annotated[dict[Id, Count], Field(min_length=1)] | None = None
    notes: list[Words] = []


class Lengths(Strict):
    short: Size
    medium: Size
    long: Size

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.short <= self.medium <= self.long:
            raise ValueError("short, medium and long must not shrink in that order")
        return self

    def as_list(self) -> list[float]:
        return [getattr(self, name) for name in LENGTHS]


class Base(Strict):
    lengths: Lengths
    turnover: Annotated[int, Field(ge=1, le=4)]  # so many failed activation dice end the turn
    kills_at: Annotated[
        int, Field(ge=1, le=10)
    ]  # a winner kills with this multiple of the loser's total
    gruesome_at: Annotated[int, Field(ge=1, le=10)]  # a kill with this multiple is gruesome
    least_total: Annotated[int, Field(ge=0, le=6)]  # a lower total counts as this
    recoil: Annotated[float, Field(ge=0, le=10)]  # in widths of the loser's base
    outnumbered: Modifier  # for each enemy in contact beyond the first
    bigger: Modifier
    helpless: Modifier  # against a fallen or transfixed enemy
    helpless_harms_on: Face  # a helpless model's win does harm only on this die or more
    power_blow: Modifier  # added to the defender's die
    aimed_shot: Modifier  # added to the target's die
    ranges: Annotated[list[Modifier], _exactly(3, "multiple of the range")]
    cover: Modifier
    shot_at_fallen: Modifier
    shot_at_transfixed: Modifier
    poisons_on: Face
    dies_at: Annotated[int, Field(ge=7, le=12)]  # the Quality at which a model dies
    leader_range: LengthName
    gruesome_range: LengthName
    morale_dice: DiceCount
    hazard_dice: DiceCount
    spell_ranges: Annotated[list[LengthName], _exactly(MOST_DICE, "power")]
    transfix_ranges: Annotated[
        int, Field(ge=1, le=3)
    ]  # how many times its range a transfix carries
    transfix_into_melee: bool
    flees_to_own_edge: bool


class Formula(Strict):
    # price = (per_combat × Combat + the rules' costs) × (quality_from − Quality) ÷ divisor
    per_combat: Annotated[int, Field(ge=0, le=100)]
    no_combat: Annotated[int, Field(ge=0, le=100)]  # the cost of Combat 0
    quality_from: Annotated[int, Field(ge=7, le=20)]
    divisor: Annotated[int, Field(ge=1, le=100)]
    least: Annotated[int, Field(ge=1, le=100)]  # the lowest price
    unplayed_rules: dict[Id, UnplayedRule] = {}


class Evil(Strict):
    # The highest face on which a shot into a melee hits a friend, for each `Crowd`.
    even: Annotated[int, Field(ge=0, le=6)]
    friends: Annotated[int, Field(ge=0, le=6)]
    enemies: Annotated[int, Field(ge=0, le=6)]
    wrath_range: LengthName  # within this, an Evil leader kills a friend that fails a morale test
    wrath_failures: DiceCount  # the failed dice for which it does so


class Traps(Strict):
    length: LengthName
    reach: Size  # how far from its base a model sets or removes a trap
    crossing_dice: DiceCount
    own_strength: Combat  # the strength of a trap that backfires
    most: Annotated[int, Field(ge=1, le=MOST_TRAPS)]  # how many a side may have set at once


class Potions(Strict):
    breath_range: LengthName


class InsanityResult(Strict):
    name: Id
    gives: dict[Literal["activation", "morale", "melee", "combat"], Modifier] = {}


class Insanity(Strict):
    again_on_terror: bool
    table: Annotated[list[InsanityResult], _D6]


class Mutation(Strict):
    name: Id
    raises: Annotated[list[StatName], at_most(2, "stats"), Field(min_length=1)]
    most: Annotated[int, Field(ge=0, le=12)] = 1  # the level past which it raises no stat


class Mutations(Strict):
    successes: Annotated[int, Field(ge=1, le=MOST_DICE)]  # so many make a Mutant roll to mutate
    on: Face  # the face on which it then mutates
    surcharge: Annotated[int, Field(ge=0, le=20)]  # the points that each mutation adds
    priced_at_first_quality: bool
    table: Annotated[list[Mutation], _D6]


class Immortal(Strict):
    dice: DiceCount
    successes: DiceCount


class Lethal(Strict):
    prey: Id  # the prey of a Lethal model that names none


class Necromancy(Strict):
    actions: Annotated[int, Field(ge=1, le=MOST_DICE)]
    range: LengthName
    becomes: Id  # the special rule that the raised gain
    quality: Annotated[int, Field(ge=0, le=4)]  # the steps that they lose


class Tables(Strict):
    evil: Evil
    traps: Traps
    potions: Potions
    phobia: Annotated[list[Id], _D6]
    insanity: Insanity
    mutation: Mutations
    immortal: Immortal
    lethal: Lethal
    necromancy: Necromancy


class Scenario(CommonScenario):
    width: Size
    depth: Size
    zone: Size
    spacing: Length
    distance: Length | None
    base: Size
    big_base: Size
    sight: Annotated[float, Field(ge=0, le=0.99)]
    in_the_open: Share
    beside: Size
    walls: Pieces
    wall_length: Span
    wall_thickness: Size
    hedges: Pieces
    hedge_length: Span
    pools: Pieces
    pool_radius: Size
    woods: Pieces
    marshes: Pieces
    sands: Pieces
    patch_radius: Size
    personalities: Share
    animals: Share

    @property
    def pieces(self) -> int:
        return self.walls + self.hedges + self.pools + self.woods + self.marshes + self.sands


class Campaign(Strict):
    battles: Annotated[int, Field(ge=1, le=20)]
    activations: Annotated[int, Field(ge=1, le=15)]  # of one model, in each battle
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)]  # for each of them


class ProbeModel(Strict):
    """What the worth of special rules is measured on."""

    quality: Quality
    combat: Combat
    supplement: list[Id]
    settings: dict[Id, Setting]
    campaign: Campaign


class BladesRuleset(Ruleset):
    scenario: dict[str, Any]  # the defaults of every scenario
    scenarios: dict[Id, dict[str, Any]]
    base: Base
    formula: Formula
    tables: Tables
    probe: ProbeModel
    kinds: Annotated[dict[Id, Kind], Field(min_length=1)]  # the first is the default
    abilities: Annotated[dict[Id, Ability], at_most(MOST_RULES, "special rules")]
    rosters: Annotated[dict[Id, Roster], at_most(limits.ROSTERS, "rosters"), Field(min_length=1)]

    def length(self, name: str) -> float:
        """The length in cm that is called short, medium or long."""
        return float(getattr(self.base.lengths, name))
