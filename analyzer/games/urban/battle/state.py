"""A whole battle as one record. Nothing is allocated while it is fought.

Models, weapons and effects are known by their indices. Throughout the kernel, `i` is the acting
model, `j` its target, `k` any other model, `w` a weapon, `e` an effect and `s` a side. A model's
index is also its base's. Lengths are in cm, and worth and value are in points.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream
from analyzer.games.urban.tactics.state import MainBody, Outlook, Parts, Scene, Style
from analyzer.skirmish.accounts import Accounts
from analyzer.skirmish.learning.state import Mind
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Route, Table
from analyzer.table.terrain import Pieces

UNLIMITED = 1 << 40
MOST_WEAPONS = MOST_BASES * limits.WEAPONS_A_MODEL
MOST_EFFECTS = MOST_BASES * limits.ABILITIES_A_MODEL * limits.EFFECTS_AN_ABILITY
MOST_PAIRS = 500_000  # of a different weapon and a different kind of model, in one battle
WAYS_TO_ATTACK = 4  # apart or in contact, times standing or on the move
MOST_CANDIDATES = 64
MOST_FIRES = 512
MOST_CHARGES = 512
MOST_LASTING = 4096  # wounds and healings that are under way at once


class Life(IntEnum):
    WAITING = 0  # off the table, until it arrives
    FIGHTING = 1
    DEAD = 2


class Stance(IntEnum):
    PLAIN = 0
    ALOFT = 1  # flying
    SHIELDED = 2


class MovementUsed(IntEnum):
    """How much of its speed a model has used this turn."""

    NONE = 0
    HALF = 1
    FULL = 2


class Act(IntEnum):
    """What a model does after its move."""

    NOTHING = 0
    ATTACK = 1
    USE = 2  # an ability
    BOARD = 3  # get on a carrier
    ALIGHT = 4  # get off a carrier


class Fuse(IntEnum):
    """What sets a charge off: a timer, a timer while it sticks to a model, or an enemy."""

    TIMED = 0
    STICKY = 1
    MINE = 2


class Weapon(Record):
    """One weapon of one model. The fields without a comment are as in the ruleset."""

    range: float
    min_range: float
    uses: int  # that are left
    row: int  # in the table of mean damage
    melee: bool
    shoots: bool  # using it out of contact is a ranged attack
    magic: bool
    indirect: bool
    heavy: bool
    armour_piercing: bool
    leap: bool
    extra: bool
    reserved: bool  # only the ability that brings it may use it
    has_effects: bool  # on those it hits, or after the attack
    wounds: bool  # one of those effects takes HP from its target
    spends_hp: bool  # its damage is HP that its wielder pays, in place of a roll
    dice: int  # 0 if there is no roll
    faces: int
    plus: int  # added to the total of its dice, or all of its damage if it has none
    shape: int  # a Shape
    size: float  # the shape's radius, width or longest jump
    grace: int  # the effect that eases moving with it, or NOBODY
    arc_cos: float  # the cosine of half its arc; -1 if it fires all round
    knockback: float
    fire_dice: int  # this and the other `fire_` fields describe the fire that it leaves
    typical_value: float  # the worth of a typical attack with it in this battle
    most_uses: int
    jumps: int  # of a chain
    pierce: int
    beside: float  # how near to the main target an extra weapon must aim, or FAR
    fire_faces: int
    fire_plus: int
    fire_radius: float
    fire_turns: int  # 0 if it leaves no fire
    use: int  # its place in the engine's `uses`
    ability_use: int  # the same for its ability, if an attack counts as a use of that, or NOBODY


class PackedEffect(Record):
    """One effect of one model's ability."""

    when: int  # a When
    do: int  # a Do
    uses: int  # that are left
    facts: int  # the bits of Fact that an attack must have
    owner: int  # the model that has the ability
    whom: int  # a Whom
    most_hp: int  # it applies only to a model with no more HP than this
    from_turn: int
    other_tags: int  # as bits: the opponent needs one of these tags, unless this is 0
    whom_tags: int  # the same, for the recipient
    other_living: int  # 1 if the opponent must be living, 0 if it must not, -1 for either
    engaged: int  # 1 if the model must be engaged, 0 if it must not, -1 for either
    only_weapon: int  # the one weapon whose attacks it applies to, or NOBODY
    wields: int  # the weapon that it attacks with, or NOBODY
    aura: bool
    magic: bool
    sight: bool  # the recipient must be in sight
    after_move: bool  # as an action, it may follow half a move
    keeps_per_die: bool  # `keep: per-die`
    costs_per_die: bool  # `cost: die`
    rolls_maximum: bool  # `roll: max`
    hits_nearest: bool  # `hits: nearest`
    until_own_turn: bool  # `until: own-turn`
    within: float
    amount: float
    share: float
    dice: int
    faces: int
    turns: int  # 0 for a wound or healing that is done at once
    fuse: int
    most_uses: int
    ability: int  # its place in the game's list of abilities, for the log
    use: int  # its ability's place in the engine's `uses`
    key: int  # alike auras, and alike lasting effects, have the same key and do not stack


class Model(Record):
    """One model. Ranges such as `first_weapon` to `last_weapon` exclude their last index."""

    life: int  # a Life
    hp: int
    stance: int  # a Stance
    column: int  # in the table of mean damage
    worth: float  # its points, and a share of those that its auras serve
    survival_effect: int  # the effect that saves it from death, or NOBODY
    verbs: int  # a bit for each Do that bears on it
    triggers: int  # a bit for each When
    side: int
    speed: float
    blinded_until: int  # this and the next two are the last clock tick of that status
    slowed_until: int
    weakened_until: int
    cover: int  # the barricade that it touches, or NOBODY
    riding: int  # its carrier, or NOBODY
    acted: bool  # in its side's latest turn
    exposed: bool  # it attacked in its last activation
    in_rank: bool  # it stands in a line
    corpse: bool  # it has left a corpse, which is still there
    burned: bool  # a fire has hurt it this turn
    living: bool
    large: bool
    small: bool
    first_weapon: int
    last_weapon: int
    first_effect: int
    first_aura: int  # its auras come last among its effects
    last_effect: int
    # What the tactics know of it
    power: float  # the worth of its typical turn
    melee_power: float  # that of its best blow
    shot_power: float  # that of its best shot
    longest_range: float  # of its weapons' ranges
    threat_range: float  # how far off it can attack next turn
    last_attack_value: float  # the worth of its attack in its last turn, or 0
    other_target_value: float  # the worth of the best target that the enemy has so far left it
    main_weapon: int  # its best weapon of those that never run out
    support_task: int  # the machine that it is to crew
    acts_alone: bool  # its line cannot act as one this turn
    # Seldom read
    most_hp: int
    defence: int
    magic_defence: int
    points: float
    radius: float
    tags: int  # a bit for each tag that some condition asks about
    passes: int  # what it can move through, as the bits that `walk` takes
    squad: int  # shared by the models of one copy of a roster
    profile: int  # its place in the catalogue
    first_action_use: int  # the place of the first Action in the engine's `uses`
    count: int  # of models with this profile in the roster
    movement_used: int  # a MovementUsed
    riders: int  # how many it carries
    slowed_by: float  # the share of its speed that is left while it is slowed
    weakened_by: int  # the defence that it loses while it is weakened
    arrived_at: int  # the clock tick at which it came on the table late, or -1
    free_move: float  # the length of a move that an ability has given it
    facing_x: float
    facing_y: float


class MeanDamage(Record):
    """What one weapon does to one kind of model, on average."""

    lands: float  # the chance of any damage
    dealt: float  # the mean when there is some
    through: float  # the share of extra damage that would get through


class Roll(Record):
    """The dice of one attack or effect, with what abilities do to them."""

    dice: int
    faces: int
    floor: int  # the least that a die counts as
    bonus: int  # added to the total
    keep: int  # +1 keeps the higher of two totals, -1 the lower, and 0 rolls once
    per_die: bool  # each die is rolled twice, and the higher face counts
    fixed: int  # every die shows this, if not 0
    scale: float  # multiplies the damage


class Hit(Record):
    """What one attack does to one victim."""

    attacker: int
    cause: int  # whom the ledger credits: the attacker, or one who reflected its shot
    weapon: int
    victim: int
    facts: int  # bits of Fact
    dice: int  # how many were rolled
    total: int  # of the roll
    raw: int  # the damage before defence
    crit: int  # the HP that a crit adds past defence
    pierce: int  # the defence that it ignores
    scale: float  # multiplies the damage
    range_left: float  # how far the shot could fly past the victim
    from_x: float  # the point that knockback pushes away from
    from_y: float
    landed: bool  # the victim neither ignored nor reflected it
    all_top_faces: bool  # so far, while a volley's dice are pooled


class Death(Record):
    """A death whose effects have yet to be triggered."""

    model: int
    killer: int
    weapon: int
    facts: int


class Fire(Record):
    """A patch of burning ground, which a ruleset calls a weapon's `pool`."""

    x: float
    y: float
    until: int  # the last clock tick in which it burns
    owner: int
    weapon: int


class Lasting(Record):
    """A wound or healing that comes as each of a model's next turns starts."""

    model: int
    effect: int
    turns: int  # that are left
    extra_hp: int  # each turn, on top of the effect's amount and dice


class Charge(Record):
    """A weapon that has been planted, and has yet to go off."""

    x: float
    y: float
    until: int  # the clock tick at whose end it goes off
    effect: int  # that planted it
    stuck_to: int  # the model that it moves with, or NOBODY


class Order(Record):
    """What a tactic chose for one model."""

    stance: int
    act: int  # an Act
    weapon_or_effect: int  # the weapon of an attack, or the effect to use
    target: int
    crew: int  # the friend who works this machine, or NOBODY
    value: float  # what the act is expected to be worth
    route: Route


class Candidate(Record):
    """An order that `learned` may pick."""

    order: Order
    parts: Parts
    score: float


class Rank(Record):
    """Models shoulder to shoulder, and where they are to stand."""

    count: int
    facing_x: float
    facing_y: float
    models: Annotated[Many[int], limits.MODELS_A_SIDE]
    x: Annotated[Many[float], limits.MODELS_A_SIDE]
    y: Annotated[Many[float], limits.MODELS_A_SIDE]


class Side(Record):
    """One army."""

    first: int  # its models are those from `first` up to, but not including, `last`
    last: int
    tactics: int  # a Tactics
    alive: int  # how many are not dead, with those yet to arrive
    points: float
    scale: float  # turns its points into worth, of which both sides have as much
    front: float  # how far from its own edge its deployment reaches
    caution: float  # the style's weight, adjusted to how the battle is going
    quiet_turns: int  # its turns since it last did the enemy any real harm
    harm_done: float  # the share of its points that the enemy had lost by then
    defence_worth: float  # of harm spared, against harm done: a weak side gains little by delay
    is_lurking: bool  # its lone model waits in cover for the enemy to come
    is_ahead: bool  # it would win on losses if the battle ended now
    is_outmatched: bool  # it is ahead, but would lose a fight to the end
    has_carriers: bool
    main_body: MainBody
    style: Style
    standing_count: int
    first_aura: int  # the range of `battle.auras` that is this side's
    last_aura: int
    first_armed: int  # the range of `order` that has the armed models with no other role
    last_armed: int
    standing: Annotated[Many[int], limits.MODELS_A_SIDE]  # its models that are on the table
    order: Annotated[Many[int], limits.MODELS_A_SIDE]  # its models, in the order that they act


class Setting(TableSetting):
    """The scenario and the readings."""

    sight: float  # more than this share of a base must be visible
    lane: float  # the room left between walls
    walls: Pieces
    barricades: Pieces
    raw_crit: bool  # a crit deals the plain sum of its dice
    free_when_engaged: bool  # an engaged model may use any weapon
    roll_each: bool  # an area attack rolls again for each victim


class Battle(Record):
    seed: np.uint64
    turn: int
    clock: int  # ticks once for each side's turn
    acting: int  # the side whose turn it is
    step: int  # where in its order the turn has stopped, or NOBODY between turns
    columns: int  # of the table of mean damage
    hit_count: int
    death_count: int
    fire_count: int
    charge_count: int
    lasting_count: int
    caught_count: int
    option_count: int
    candidate_count: int
    fouls: int  # orders that the rules refused: always 0 unless a tactic has a bug
    has_out_of_turn_attacks: bool
    may_interrupt: bool  # someone may have a move or attack out of turn
    has_lookahead_order: bool  # the next model to act is to follow `lookahead_order`
    setting: Setting
    roll: Roll
    order: Order  # the best so far, and then the one carried out
    trial: Order  # the one being weighed
    lookahead_order: Order
    planned_charge: Charge  # the one being weighed
    outlook: Outlook
    stream: Stream
    sides: Annotated[Many[Side], 2]
    table: Table
    rank: Rank
    column: Column
    caught: Annotated[Many[int], MOST_BASES]  # the bystanders of the attack in hand
    chosen: Annotated[Many[int], MOST_BASES]  # the recipients of the effect in hand
    deaths: Annotated[Many[Death], 2 * MOST_BASES]
    hits: Annotated[Many[Hit], 2 * MOST_BASES]
    fires: Annotated[Many[Fire], MOST_FIRES]
    charges: Annotated[Many[Charge], MOST_CHARGES]
    lasting: Annotated[Many[Lasting], MOST_LASTING]
    options: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest
    candidates: Annotated[Many[Candidate], MOST_CANDIDATES]
    scene: Scene
    mind: Mind
    models: Annotated[Many[Model], MOST_BASES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    auras: Annotated[Many[int], MOST_EFFECTS]  # the effects that are auras, side by side
    effects: Annotated[Many[PackedEffect], MOST_EFFECTS]
    mean_damage: Annotated[Many[MeanDamage], WAYS_TO_ATTACK * MOST_PAIRS]
    accounts: Accounts
    log: Log
