"""A whole battle as one record. Nothing is allocated while it is fought.

Models, weapons and effects are known by their numbers. A model's number is also its base's.
Lengths are in cm, and worth and value are in points.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream
from analyzer.games.urban.tactics.state import MainBody, Outlook, Style
from analyzer.skirmish.accounts import Accounts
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
MOST_POOLS = 512
MOST_CHARGES = 512
MOST_LASTING = 4096  # wounds and healings that are under way at once


class Life(IntEnum):
    WAITING = 0
    FIGHTING = 1
    DEAD = 2


class Stance(IntEnum):
    PLAIN = 0
    ALOFT = 1
    SHIELDED = 2


class MovementUsed(IntEnum):
    """How much of its speed a model has used this turn."""

    NONE = 0
    HALF = 1
    FULL = 2


class Act(IntEnum):
    NOTHING = 0
    ATTACK = 1
    USE = 2  # an ability
    BOARD = 3
    ALIGHT = 4


class Fuse(IntEnum):
    TIMED = 0
    STICKY = 1
    MINE = 2


class Weapon(Record):
    range: float
    min_range: float
    uses: int
    row: int  # in the table of mean damage
    melee: bool
    shoots: bool
    magic: bool
    indirect: bool
    heavy: bool
    armour_piercing: bool
    leap: bool
    extra: bool
    reserved: bool
    has_effects: bool  # on those it hits, or after the attack
    wounds: bool  # one of those effects takes HP from its target
    spends_hp: bool  # its wielder's, in place of a roll
    dice: int  # 0 if there is no roll
    faces: int
    plus: int  # to the total of its dice, or all of its damage if it has none
    shape: int
    size: float  # of that shape
    grace: int  # the effect that eases moving with it, or NOBODY
    arc_cos: float
    knockback: float
    pool_dice: int
    typical_value: float  # the worth of a typical attack with it in this battle
    most_uses: int
    jumps: int
    pierce: int
    beside: float
    pool_faces: int
    pool_plus: int
    pool_radius: float
    pool_turns: int  # 0 if it leaves no fire
    use: int  # its place in the engine's `uses`
    ability_use: int  # that of the ability that brings it, if an attack counts as one; else NOBODY


class PackedEffect(Record):
    """One effect of one model's ability."""

    when: int
    do: int
    uses: int
    facts: int
    owner: int
    whom: int
    most_hp: int
    from_turn: int
    other_tags: int
    whom_tags: int
    other_living: int  # this and the next: -1 for either
    engaged: int
    only_weapon: int
    wields: int
    aura: bool
    magic: bool
    sight: bool
    after_move: bool
    second_form: bool  # of the verb: per-die, a life a die, max, nearest, own-turn
    within: float
    amount: float
    share: float
    dice: int
    faces: int
    turns: int  # 0 for a wound or healing that is done at once
    fuse: int
    most_uses: int
    ability: int
    use: int  # its ability's place in the engine's `uses`
    key: int  # alike auras, and alike lasting effects, have the same key and do not stack


class Model(Record):
    life: int
    hp: int
    stance: int
    column: int  # in the table of mean damage
    worth: float  # its points, and a share of those that its auras serve
    survival_effect: int  # the effect that saves it from death, or NOBODY
    verbs: int  # a bit for each Do that bears on it
    triggers: int  # a bit for each When
    side: int
    speed: float
    blinded_until: int  # the last clock tick for which each holds
    slowed_until: int
    weakened_until: int
    cover: int  # the barricade that it touches
    riding: int
    acted: bool
    exposed: bool  # it attacked in its last activation
    in_rank: bool
    corpse: bool
    burned: bool
    living: bool
    large: bool
    small: bool
    first_weapon: int
    last_weapon: int
    first_effect: int
    first_aura: int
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
    tags: int
    passes: int
    squad: int
    profile: int
    first_action_use: int  # its place in the engine's uses
    count: int
    movement_used: int
    riders: int
    slowed_by: float
    weakened_by: int
    arrived_at: int
    free_move: float
    facing_x: float
    facing_y: float


class MeanDamage(Record):
    """What one weapon does to one kind of model, on average."""

    lands: float  # the chance of any damage
    dealt: float  # the mean when there is some
    through: float  # the share of extra damage that would get through


class Roll(Record):
    dice: int
    faces: int
    floor: int
    bonus: int
    keep: int  # +1 the higher of two totals, -1 the lower
    per_die: bool
    fixed: int  # every die shows this, if not 0
    scale: float


class Hit(Record):
    attacker: int
    cause: int  # whom the ledger credits: the attacker, or one who reflected its shot
    weapon: int
    victim: int
    facts: int
    dice: int
    total: int
    raw: int  # before defence
    crit: int  # past defence
    pierce: int
    scale: float
    range_left: float
    from_x: float
    from_y: float
    landed: bool
    all_top_faces: bool  # so far, while a volley's dice are pooled


class Death(Record):
    model: int
    killer: int
    weapon: int
    facts: int


class Pool(Record):
    x: float
    y: float
    until: int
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
    act: int
    weapon_or_effect: int
    target: int
    crew: int
    value: float
    route: Route


class Rank(Record):
    """Models shoulder to shoulder, and where they are to stand."""

    count: int
    facing_x: float
    facing_y: float
    models: Annotated[Many[int], limits.MODELS_A_SIDE]
    x: Annotated[Many[float], limits.MODELS_A_SIDE]
    y: Annotated[Many[float], limits.MODELS_A_SIDE]


class Side(Record):
    first: int
    last: int
    tactics: int
    alive: int  # those yet to arrive too
    points: float
    scale: float  # turns its points into worth, of which both sides have as much
    front: float
    caution: float
    quiet_turns: int  # its turns since it last did the enemy any real harm
    harm_done: float  # the share of its points that the enemy had lost by then
    defence_worth: float  # of harm spared, against harm done: a weak side gains little by delay
    is_ahead: bool
    is_outmatched: bool  # it is ahead, but would lose a fight to the end
    has_carriers: bool
    main_body: MainBody
    style: Style
    standing_count: int
    first_aura: int
    last_aura: int
    standing: Annotated[Many[int], limits.MODELS_A_SIDE]
    order: Annotated[Many[int], limits.MODELS_A_SIDE]


class Setting(TableSetting):
    """The scenario and the readings."""

    sight: float
    lane: float  # the room left between walls
    walls: Pieces
    barricades: Pieces
    raw_crit: bool
    free_when_engaged: bool
    roll_each: bool


class Battle(Record):
    seed: np.uint64
    turn: int
    clock: int  # ticks once for each side's turn
    acting: int  # the side whose turn it is
    step: int  # where in its order the turn has stopped, or NOBODY between turns
    columns: int
    hit_count: int
    death_count: int
    pool_count: int
    charge_count: int
    lasting_count: int
    caught_count: int
    option_count: int
    fouls: int  # orders that the rules refused: always 0 unless a tactic has a bug
    has_out_of_turn_attacks: bool
    may_interrupt: bool  # someone may have a move or attack out of turn
    overruled: bool  # the next model to act is to follow `lookahead_order`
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
    pools: Annotated[Many[Pool], MOST_POOLS]
    charges: Annotated[Many[Charge], MOST_CHARGES]
    lasting: Annotated[Many[Lasting], MOST_LASTING]
    options: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest
    models: Annotated[Many[Model], MOST_BASES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    auras: Annotated[Many[int], MOST_EFFECTS]
    effects: Annotated[Many[PackedEffect], MOST_EFFECTS]
    mean_damage: Annotated[Many[MeanDamage], 4 * MOST_PAIRS]
    accounts: Accounts
    log: Log
