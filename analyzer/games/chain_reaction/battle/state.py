"""A whole firefight as one record. A figure's number is also its base's."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.games.chain_reaction.battle.rules.melee import Melee
from analyzer.games.chain_reaction.battle.rules.referee import Referee
from analyzer.games.chain_reaction.data.maps.plan import MOST_BATTLE_FLOOR, MOST_SIDE
from analyzer.games.chain_reaction.data.vocabulary import MOST_ARMOURS, MOST_WEAPONS, Plight, Use
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Table
from analyzer.table.terrain import Pieces

NOBODY = -1
UNLIMITED = 1 << 40
RADIUS = 0.5  # of every base
REPS = 10  # a table by Rep has this many columns
WIDEST_LEAD = 12  # in melee dice; tactics treat any more as this
MOST_CHARGES = 256
MOST_REPLIES = 256  # in one chain of reactions
MOST_STOPS = 256
MOST_EVENTS = 200_000


class Life(IntEnum):
    FIGHTING = 0
    OUT = 1
    DEAD = 2
    FLED = 3


class Aim(IntEnum):
    """What a figure means to do."""

    GO = 0  # to a place, which may be where it is, and attack from there
    ADVANCE = 1
    CHARGE = 2
    TEND = 3
    THROW = 4  # before any move, so that the blast can be delayed
    SHOOT = 5  # at one foe, from where it is
    WAIT = 6  # and hold its fire


class Weapon(Record):
    kind: int
    range: float
    dice: int
    radius: float  # of its blast in the open, or 0
    reach: float  # of its blast anywhere on this table
    flash: bool
    backblast: bool
    row: int  # its bit in the deck's tables of confined blasts, or 0
    impact: Annotated[Many[int], MOST_ARMOURS]


class Figure(Record):
    profile: int
    side: int
    worth: float  # its share of its squad's price
    rep: int
    armour: int
    medic: bool
    equipment: bool
    dazzled: bool
    mounted: bool
    timer: bool
    remote: bool
    life: int
    stunned: bool
    prone: bool
    ducked: bool
    fast: bool  # until it next acts
    running: bool  # fast in this very segment, so that it cannot hit
    charging: bool
    empty: bool
    beyond_help: bool  # checked once already, or felled by a flash
    active: bool
    tested: bool  # In Sight, in this segment
    saw: bool  # the acting figure, when it began
    readied: bool  # a grenade is in its hand
    patient: int
    centre: int  # of its melee: the lone figure, or NOBODY
    score: int
    dice: int
    lost: int
    rode_in: bool
    face_x: float
    face_y: float
    arm_count: int
    arms: Annotated[Many[int], limits.WEAPONS_A_MODEL]
    left: Annotated[Many[int], limits.WEAPONS_A_MODEL]
    melee_impact: Annotated[Many[int], MOST_ARMOURS]
    # As a skilled enemy sees it:
    targets: int  # how many figures it has in sight
    menace: float  # to the acting figure, if it charged
    blast: float  # the same, if it threw a grenade that is confined
    blast_range: float  # on foot, with the move that comes first
    spotted: bool  # it would have reacted, earlier on a route


class Style(Record):
    """The weights of skilled play. `styles.py` explains them."""

    reactions: float
    replies: float
    exposure: float
    urge: float
    urge_ahead: float
    impatience: float
    zeal: float
    dash: float
    care: float
    danger: float
    grenades: float
    rollouts: float


class Side(Record):
    first: int
    last: int
    fighting: int
    points: float
    lost: float
    tactics: int
    style: Style
    urge: float
    die: int  # of this turn's activation roll


class Order(Record):
    aim: int
    whom: int
    inches: float  # more than a move is a run
    x: float  # where it ends
    y: float


class Plan(Record):
    """A skilled figure's thoughts."""

    x: float  # where it really is
    y: float
    goal: int  # the foe that it makes for
    urge: float  # the worth of a move toward a place to attack from
    zeal: float  # and of one toward melee
    value: float  # of the best order so far


class Charge(Record):
    """A grenade: one that is planned, or one that lies waiting."""

    owner: int
    arm: int
    weapon: int
    x: float
    y: float
    fuse: int
    turns: int
    value: float


class Reply(Record):
    who: int
    whom: int
    snap: bool


class Stop(Record):
    x: float
    y: float
    length: float


class Event(Record):
    what: int
    who: int
    whom: int
    a: int
    b: int
    faces: int
    x: float
    y: float


class Setting(Record):
    zone: float
    spacing: float
    distance: float  # negative if the sides deploy in their zones
    turns: int
    draw_margin: float
    walls: Pieces
    barricades: Pieces


class Chances(Record):
    """What tactics know of the odds, worked out beforehand."""

    fells: Annotated[Many[float], 16 * REPS]  # by Impact + 1, and Rep
    flashes: Annotated[Many[float], 2 * REPS]  # by dazzled, and Rep
    on_target: Annotated[Many[float], 2 * REPS]  # by rolled, and Rep
    in_hand: Annotated[Many[float], 2 * REPS]
    returns: Annotated[Many[float], 2 * REPS * REPS]  # by equipment, the medic's Rep, and Rep
    strikes: Annotated[Many[float], 2 * WIDEST_LEAD + 1]  # a blow, by the lead in melee dice
    wears_down: Annotated[Many[float], 2 * WIDEST_LEAD + 1]
    acts_first: Annotated[Many[float], REPS]
    reacts: Annotated[Many[float], REPS]  # by firing at what comes In Sight
    answers: Annotated[Many[float], len(Plight) * REPS]  # by firing back; by Plight, and Rep
    flees: Annotated[Many[float], len(Plight) * REPS]


class Deck(Record):
    """An indoor plan, by the numbers of its squares. Tables of pairs are `from * count + to`."""

    count: int  # 0 outdoors
    columns: int
    square_at: Annotated[Many[int], MOST_SIDE * MOST_SIDE]
    x: Annotated[Many[float], MOST_BATTLE_FLOOR]
    y: Annotated[Many[float], MOST_BATTLE_FLOOR]
    width: Annotated[Many[int], MOST_BATTLE_FLOOR]
    confines: Annotated[Many[int], MOST_BATTLE_FLOOR]  # the weapons' rows, as bits
    room: int  # for each side to start in
    berths: Annotated[Many[int], 2 * limits.MODELS_A_SIDE]
    inches: Annotated[Many[float], MOST_BATTLE_FLOOR**2]
    next_square: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    blasts: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    # These two are worked out when first asked for: 0 is not yet, 1 is yes, and -1 is no.
    walled: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    cover: Annotated[Many[int], MOST_BATTLE_FLOOR**2]


class Battle(Record):
    referee: Referee
    setting: Setting
    seed: np.uint64
    turn: int
    quiet: int  # turns since a figure fell
    acting: int  # the figure, or NOBODY
    first: int  # the side that wins the first activation roll
    begun: bool  # that roll has been made
    segments_left: int  # of this turn, with the one being played
    overruled: bool  # the acting figure has its order already
    logging: bool
    event_count: int
    charge_count: int
    reply_count: int
    stop_count: int
    place_count: int
    option_count: int
    toss: Charge  # the best throw that was last planned
    plan: Plan
    order: Order
    melee: Melee
    sides: Annotated[Many[Side], 2]
    uses: Annotated[Many[int], len(Use)]
    chances: Chances
    table: Table
    column: Column
    figures: Annotated[Many[Figure], MOST_BASES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    listed: Annotated[Many[int], MOST_BASES]  # scratch
    charges: Annotated[Many[Charge], MOST_CHARGES]
    replies: Annotated[Many[Reply], MOST_REPLIES]
    stops: Annotated[Many[Stop], MOST_STOPS]
    places: Annotated[Many[Stop], MOST_STOPS]
    options: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest
    events: Annotated[Many[Event], MOST_EVENTS]
    deck: Deck


@inlined
def is_free_to_act(figure: Figure) -> bool:
    return (figure.life == Life.FIGHTING) & (not figure.stunned) & (figure.centre == NOBODY)


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].fighting == 0 or battle.sides[1].fighting == 0


@inlined
def lead_of(battle: Battle, side: int) -> float:
    """How much less of its points a side has lost than the other, as a share."""
    own, other = battle.sides[side], battle.sides[1 - side]
    return other.lost / other.points - own.lost / own.points
