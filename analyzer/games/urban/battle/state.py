"""A whole battle as one record. Nothing is allocated while it is fought.

Models, weapons and parts are known by their numbers. A model's number is also its base's.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream
from analyzer.games.urban.tactics.state import Outlook, Style
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Route, Table
from analyzer.table.terrain import Pieces

NOBODY = -1
UNLIMITED = 1 << 40
MOST_WEAPONS = MOST_BASES * limits.WEAPONS_A_MODEL
MOST_PARTS = MOST_BASES * limits.ABILITIES_A_MODEL * limits.EFFECTS_AN_ABILITY
MOST_ABILITIES = 4096
MOST_PAIRS = 500_000  # of a different weapon and a different kind of model, in one battle
MOST_POOLS = 512
MOST_EVENTS = 200_000


class Life(IntEnum):
    WAITING = 0
    FIGHTING = 1
    DEAD = 2


class Stance(IntEnum):
    PLAIN = 0
    ALOFT = 1
    SHIELDED = 2


class Strain(IntEnum):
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


class Weapon(Record):
    range: float
    min_range: float
    uses: int
    row: int  # in the table of harm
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
    dice: int  # 0: it spends its wielder's HP
    faces: int
    shape: int
    size: float  # of that shape
    grace: int  # the part that eases moving with it, or NOBODY
    arc_cos: float
    knockback: float
    pool_dice: int
    usual: float  # the worth of a typical attack with it in this battle
    most_uses: int
    jumps: int
    pierce: int
    beside: float
    pool_faces: int
    pool_radius: float
    pool_turns: int
    ability: int


class Part(Record):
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
    other_living: int  # this and the next: -1 for either
    engaged: int
    only_weapon: int
    wields: int
    aura: bool
    magic: bool
    sight: bool
    after_move: bool
    variant: bool  # the verb's second form: per-die, a life a die, max, nearest, own-turn
    within: float
    amount: float
    share: float
    dice: int
    faces: int
    turns: int
    most_uses: int
    ability: int
    key: int  # alike auras have the same key, and do not stack


class Model(Record):
    life: int
    hp: int
    stance: int
    column: int  # in the table of harm
    worth: float  # its points, and a share of those that its auras serve
    lives: int  # the part that saves it from death, or NOBODY
    verbs: int  # a bit for each Do that bears on it
    moments: int  # a bit for each When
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
    first_part: int
    first_aura: int
    last_part: int
    # What the tactics know of it
    power: float  # the worth of its typical turn
    longest: float  # of its weapons' ranges
    menace: float  # how far off it can attack next turn
    recent: float  # the worth of its last turn
    tempted: float  # the worth of the best target that the enemy has so far left it
    main: int  # its best weapon of those that never run out
    errand: int  # the machine that it is to crew
    loose: bool  # its line cannot act as one this turn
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
    count: int
    strain: int
    riders: int
    slowed_by: float
    weakened_by: int
    arrived_at: int
    free_move: float
    facing_x: float
    facing_y: float


class Harm(Record):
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


class Order(Record):
    """What a tactic chose for one model."""

    stance: int
    act: int
    means: int  # the weapon or part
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
    front: float
    caution: float
    quiet: int  # its turns since it last hurt the enemy
    carriers: bool
    style: Style
    standing_count: int
    first_aura: int
    last_aura: int
    standing: Annotated[Many[int], limits.MODELS_A_SIDE]
    order: Annotated[Many[int], limits.MODELS_A_SIDE]


class Setting(Record):
    """The scenario and the readings."""

    width: float
    depth: float
    zone: float
    spacing: float
    distance: float  # negative if the sides deploy in their zones
    sight: float
    lane: float  # the room left between walls
    walls: Pieces
    barricades: Pieces
    turns: int
    draw_margin: float
    raw_crit: bool
    free_when_engaged: bool
    roll_each: bool


class Event(Record):
    what: int
    who: int
    whom: int
    a: int
    b: int
    c: int
    hp: int
    x: float
    y: float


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
    caught_count: int
    event_count: int
    option_count: int
    fouls: int  # orders that the rules refused: always 0 unless a tactic has a bug
    logging: bool
    watchers: bool  # some model has an ability that is used out of turn
    interrupts: bool  # someone may have a move or attack out of turn
    overruled: bool  # the next model to act is to follow `ruling`
    setting: Setting
    roll: Roll
    order: Order
    trial: Order
    ruling: Order
    outlook: Outlook
    stream: Stream
    sides: Annotated[Many[Side], 2]
    table: Table
    rank: Rank
    column: Column
    caught: Annotated[Many[int], MOST_BASES]
    chosen: Annotated[Many[int], MOST_BASES]
    deaths: Annotated[Many[Death], 2 * MOST_BASES]
    hits: Annotated[Many[Hit], 2 * MOST_BASES]
    pools: Annotated[Many[Pool], MOST_POOLS]
    options: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest
    ability_uses: Annotated[Many[int], MOST_ABILITIES]
    models: Annotated[Many[Model], MOST_BASES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    auras: Annotated[Many[int], MOST_PARTS]
    parts: Annotated[Many[Part], MOST_PARTS]
    harm: Annotated[Many[Harm], 4 * MOST_PAIRS]
    events: Annotated[Many[Event], MOST_EVENTS]
