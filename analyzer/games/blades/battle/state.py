"""The battle as one fixed-size record."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.games.blades.battle.rules.referee import Model, Referee, Score
from analyzer.games.blades.data.vocabulary import MOST_TRAPS, STATS
from analyzer.games.blades.tactics.state import TABLED, Chances, Outlook, Plan, Style, Turn
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Box, Route, Table
from analyzer.table.terrain import Pieces

MOST_EVENTS = 200_000
MOST_PROFILES = 4 * limits.ROSTERS  # a ruleset's, and those that measure its special rules
EVENT_VALUES = 9


class Life(IntEnum):
    FIGHTING = 0
    SLEEPING = auto()  # a dead Immortal that may yet return
    DEAD = auto()
    FLED = auto()


class Act(IntEnum):
    PASS = 0
    MOVE = auto()  # along the table's last route; out of a melee it takes two actions
    STAND = auto()
    BREAK_FREE = auto()
    STRIKE = auto()  # with two actions, a power blow
    SHOOT = auto()  # with two, an aimed shot
    CAST = auto()  # the actions are the power
    TRANSFIX = auto()
    BREATHE = auto()
    SIP = auto()  # take a potion into the mouth
    SWALLOW = auto()  # or spit it at an enemy in contact; it takes no action
    SMASH = auto()
    SET_TRAP = auto()
    DISARM = auto()


class Order(Record):
    act: int
    actions: int
    target: int  # a model; for a sip the potion's stat, and for disarming the hazard
    dice: int  # for a trap


class Choice(Record):
    """An order; or, between activations, the model to roll for as its target, and the dice."""

    order: Order
    route: Route  # for a move
    last: bool  # the model gives up any actions that are then left


class Hazard(Record):
    """A trap, which is a box with no width, or the round pool of deadly terrain inside a box."""

    box: Box
    side: int  # NOBODY for a pool
    strength: int


class Side(Record):
    first: int
    last: int
    alive: int
    keepers: int  # those on the table that are no animals
    kept: bool  # it began with some
    halved: bool  # it has tested for falling to half strength
    traps: int
    front: float
    points: float
    outlook: Outlook
    leader_count: int
    leaders: Annotated[Many[int], limits.MODELS_A_SIDE]


class Player(Record):
    tactics: int
    style: Style


class Setting(Record):
    width: float
    depth: float
    zone: float
    spacing: float
    distance: float  # negative if the sides start in their zones
    sight: float
    in_the_open: float
    beside: float
    lane: float
    walls: Pieces
    hedges: Pieces
    pools: int
    pool_radius: float
    turns: int
    draw_margin: float


class Event(Record):
    what: int
    who: int
    whom: int
    x: float
    y: float
    values: Annotated[Many[int], EVENT_VALUES]


class Battle(Record):
    setting: Setting
    referee: Referee
    seed: np.uint64
    clock: int  # sides' turns gone by
    acting: int
    actor: int  # the model that is taking orders, or NOBODY between activations
    head: int  # the one that was rolled for, which differs in a swarm
    successes: int  # of that roll
    turnover: bool  # the turn ends with this activation
    stopped: bool  # the loop has stopped for the choice at hand
    overruled: bool  # and `ruling` is the answer
    quiet: int  # sides' turns since a model left the table
    unsettled: bool  # someone owes a morale test, or a swarm has a gap
    stirred: bool  # something has happened that may change the acting side's plans
    fouls: int  # orders that the rules refused
    logging: bool
    event_count: int
    hazard_count: int
    order: Order
    guess: Score  # for a tactic to reckon with
    ruling: Choice
    option_count: int
    options: Annotated[Many[Choice], MOST_OPTIONS]
    contest: Contest
    players: Annotated[Many[Player], 2]
    sides: Annotated[Many[Side], 2]
    table: Table
    column: Column
    turn: Turn
    plan: Plan
    lots: Annotated[Many[float], MOST_BASES]
    models: Annotated[Many[Model], MOST_BASES]
    hazards: Annotated[Many[Hazard], limits.TERRAIN_PIECES + 2 * MOST_TRAPS]
    chances: Annotated[Many[Chances], 2 * TABLED * TABLED]
    uses: Annotated[Many[int], MOST_PROFILES * STATS]  # how often each profile's stats came up
    events: Annotated[Many[Event], MOST_EVENTS]
