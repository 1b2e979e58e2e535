"""A whole battle as one record. A figure's number is also its base's. Lengths are in inches."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.games.chain_reaction.battle.planning import Chances, Planning, Style
from analyzer.games.chain_reaction.battle.rules.melee_rounds import Melee
from analyzer.games.chain_reaction.battle.rules.rule_tables import RuleTables
from analyzer.games.chain_reaction.data.maps.plan import MOST_BATTLE_FLOOR, MOST_SIDE
from analyzer.games.chain_reaction.data.vocabulary import MOST_ARMOURS, MOST_WEAPONS, Ability
from analyzer.skirmish.accounts import Accounts, count_use
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Table
from analyzer.table.terrain import Pieces

UNLIMITED = 1 << 40  # the uses of a weapon that never runs out
RADIUS = 0.5  # of every base
MOST_WAITING_GRENADES = 256
MOST_REPLIES = 256  # in one chain of reactions
MOST_STOPS = 256  # on one route, and in the list of places


class Life(IntEnum):
    """Whether a figure is still in the battle, and if not, why."""

    FIGHTING = 0
    OUT = 1
    DEAD = 2
    FLED = 3


class OrderKind(IntEnum):
    """What a tactic can tell a figure to do."""

    GO = 0  # move to a place, or stay, and attack from there
    ADVANCE = 1  # move toward a foe, and attack
    CHARGE = 2
    TEND = 3  # go to a casualty, to check it in the next activation
    THROW = 4  # throw before any move, so that the blast can be delayed
    SHOOT = 5  # shoot at a given foe, without moving
    WAIT = 6  # stay, and hold fire


class CachedAnswer(IntEnum):
    """An entry in the caches of sight and cover between indoor squares."""

    NOT_YET = 0
    NO = 1
    YES = 2
    BY_DOOR = 3  # yes, but only while a door is shut


class Weapon(Record):
    """One weapon of the ruleset. A `weapon_id` is its place in `Battle.weapons`."""

    kind: int  # a `Kind`
    range: float
    dice: int
    radius: float  # of its blast in the open, or 0
    reach: float  # of its blast anywhere on this table
    flash: bool
    backblast: bool
    confined_bit: int  # in an indoor map's `confines` and `blasts`, or 0
    impact: Annotated[Many[int], MOST_ARMOURS]  # by the target's armour


class Figure(Record):
    """One figure: its profile, and then its state in the battle."""

    profile: int  # counted through all rosters
    side: int
    worth: float  # its share of its squad's price
    rep: int
    armour: int
    medic: bool
    equipment: bool
    dazzled: bool  # a flash has a double effect on it
    mounted: bool
    timer: bool
    remote: bool

    life: int  # a `Life`
    stunned: bool
    prone: bool
    ducked: bool  # it hides behind cover
    stood_for: int  # its activations since it last moved
    moved_fast: bool  # it is harder to hit until it next acts
    running: bool  # it moved fast in this very segment, so it cannot hit
    charging: bool
    out_of_ammo: bool
    beyond_help: bool  # it was checked once already, or felled by a flash
    active: bool  # it may act in this segment
    tested_in_sight: bool  # in this segment
    saw_actor: bool  # it could see the acting figure when that began to act
    grenade_ready: bool  # it may throw as a reaction
    shaken_by: int  # who felled a friend near it, until it tests Man Down; or NOBODY
    patient: int  # the casualty that it will check, or NOBODY
    facing_x: float
    facing_y: float

    melee_centre: int  # the lone figure of its melee, or NOBODY
    melee_dice: int
    lost_dice: int  # in this melee
    charged_mounted: bool

    # Notes that the enemy's skilled tactic keeps about this figure:
    targets_in_sight: int  # how many of that enemy it sees
    melee_threat: float  # the share of the acting figure's worth that it would gain by a charge
    grenade_threat: float  # the chance that its confined blast would fell the acting figure
    grenade_range: float  # how far that blast threatens, counting a move before the throw
    standing_range: float  # how far it threatens with no move, as it runs along a corridor
    reacted_on_route: bool  # at an earlier stop of the route that is being judged

    # Its guns and grenades, by slot:
    weapon_count: int
    weapons: Annotated[Many[int], limits.WEAPONS_A_MODEL]
    uses_left: Annotated[Many[int], limits.WEAPONS_A_MODEL]
    melee_impact: Annotated[Many[int], MOST_ARMOURS]  # by the foe's armour

    # Places in the engine's `uses`:
    first_ability_use: int  # one for each `Ability` follows
    weapon_use: Annotated[Many[int], limits.WEAPONS_A_MODEL]  # by slot
    melee_use: Annotated[Many[int], MOST_ARMOURS]  # by the foe's armour


class Side(Record):
    """One army in a battle."""

    first: int  # the number of its first figure
    last: int  # one past the number of its last
    fighting: int  # how many of its figures are still in the battle
    points: float
    points_lost: float
    tactics: int
    style: Style
    advance_weight: float  # how keen it is to advance in this segment
    die: int  # of this turn's activation roll


class Order(Record):
    """What a tactic has chosen for the acting figure."""

    kind: int  # an `OrderKind`
    whom: int  # the foe or the casualty, or NOBODY
    inches: float  # how far to go; more than a move is a run
    x: float  # where the move ends
    y: float
    door: int  # the square of a door to open there, or NOBODY


class Grenade(Record):
    """A grenade that is about to be thrown, or that lies waiting to go off."""

    owner: int  # the figure that throws it
    slot: int  # among the owner's weapons
    weapon: int
    x: float
    y: float
    fuse: int  # a `Fuse`
    turns: int  # left on its timer
    value: float  # of the throw, in points


class Reply(Record):
    """An attack that a reaction test has earned."""

    who: int
    whom: int
    snap: bool


class Stop(Record):
    """A point on a route, or a place that a figure might move to."""

    x: float
    y: float
    length: float  # of the way to it
    door: int  # the square of a door that is opened from here, or NOBODY


class Setting(TableSetting):
    """The scenario's table and terrain."""

    walls: Pieces
    barricades: Pieces


class IndoorMap(Record):
    """A drawn plan, by the numbers of its squares. Tables of pairs are `from * count + to`."""

    count: int  # of squares of floor; 0 outdoors
    columns: int
    square_at: Annotated[Many[int], MOST_SIDE * MOST_SIDE]
    x: Annotated[Many[float], MOST_BATTLE_FLOOR]
    y: Annotated[Many[float], MOST_BATTLE_FLOOR]
    width: Annotated[Many[int], MOST_BATTLE_FLOOR]  # of the space that the square is in
    confines: Annotated[Many[int], MOST_BATTLE_FLOOR]  # the bits of the weapons confined here
    door_count: int
    doors: Annotated[Many[int], MOST_BATTLE_FLOOR]  # the squares of those that start shut
    is_by_door: Annotated[Many[bool], MOST_BATTLE_FLOOR]
    room: int  # how many figures each side can start with
    # The starting squares of one entrance and then of the other, each with the nearest first.
    starts: Annotated[Many[int], 2 * limits.MODELS_A_SIDE]
    inches: Annotated[Many[float], MOST_BATTLE_FLOOR**2]  # the length of the shortest walk
    next_square: Annotated[Many[int], MOST_BATTLE_FLOOR**2]  # the first square of that walk
    # The bits of the weapons that reach, with every door open and with every door shut.
    blasts: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    blasts_shut: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    # These two are worked out when first asked for, and hold a `CachedAnswer`.
    walled: Annotated[Many[int], MOST_BATTLE_FLOOR**2]
    cover: Annotated[Many[int], MOST_BATTLE_FLOOR**2]


class Battle(Record):
    """The whole state of a battle.

    A turn is an activation roll and then a segment for each side, in which its figures act.
    """

    rule_tables: RuleTables
    setting: Setting
    seed: np.uint64
    turn: int
    quiet_turns: int  # since a figure fell
    acting: int  # the figure, or NOBODY
    first_side: int  # the side that wins the first activation roll that is not doubles
    first_roll_made: bool
    segments_left: int  # of this turn, with the one being played
    any_shaken: bool  # some figure has a Man Down test to take
    has_order: bool  # `lookahead` has already filled in the acting figure's order
    grenade_count: int
    reply_count: int
    stop_count: int
    place_count: int
    option_count: int
    planned_throw: Grenade
    planning: Planning
    order: Order
    melee: Melee
    sides: Annotated[Many[Side], 2]
    chances: Chances
    table: Table
    column: Column
    figures: Annotated[Many[Figure], MOST_BASES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    scratch: Annotated[Many[int], MOST_BASES]  # for any short-lived list of figures or rosters
    grenades: Annotated[Many[Grenade], MOST_WAITING_GRENADES]
    replies: Annotated[Many[Reply], MOST_REPLIES]
    stops: Annotated[Many[Stop], MOST_STOPS]  # of the route that was last planned
    places: Annotated[Many[Stop], MOST_STOPS]  # that a figure might move to
    options: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest
    accounts: Accounts
    log: Log
    is_shut: Annotated[Many[bool], MOST_BATTLE_FLOOR]  # by square
    indoors: IndoorMap


@inlined
def is_free_to_act(figure: Figure) -> bool:
    """Whether a figure is still fighting, and is neither stunned nor in a melee."""
    return figure.life == Life.FIGHTING and not figure.stunned and figure.melee_centre == NOBODY


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].fighting == 0 or battle.sides[1].fighting == 0


@inlined
def share_lost(side: Side) -> float:
    """The share of a side's points that is out of the fight, dead or fled, from 0 to 1."""
    return side.points_lost / side.points


@inlined
def lead_of(battle: Battle, side: int) -> float:
    """The share of its points that the other side has lost, minus the share that this one has."""
    return share_lost(battle.sides[1 - side]) - share_lost(battle.sides[side])


@inlined
def set_order(order: Order, kind: OrderKind, whom: int, inches: float, x: float, y: float) -> None:
    order.kind = kind.value
    order.whom = whom
    order.inches = inches
    order.x, order.y = x, y
    order.door = NOBODY


@inlined
def count_ability(battle: Battle, i: int, ability: Ability) -> None:
    """Enter one use in the ledger, for figure i's roster."""
    count_use(battle.accounts, i, battle.figures[i].first_ability_use + ability.value)
