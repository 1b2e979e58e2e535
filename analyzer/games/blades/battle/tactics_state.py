"""The parts of the battle record that only tactics use. Values are in points, lengths in cm."""

from enum import IntEnum, auto
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.games.blades.data.vocabulary import MOST_DICE
from analyzer.table.geometry import MOST_BASES

UNCOUNTED = 1000  # in `Plan.enemy_surplus`, where no count has been made yet
LOWEST_BONUS = -8  # the lowest bonus to a die that the table of chances covers
BONUS_COUNT = 24  # how many bonuses it covers, from that one up


class Goal(IntEnum):
    """What an activation is for. It may take several orders."""

    HOLD = 0
    STRIKE = auto()
    CHARGE = auto()
    SHOOT = auto()
    CAST = auto()
    TRANSFIX = auto()
    BREATHE = auto()
    ADVANCE = auto()
    WITHDRAW = auto()
    REGROUP = auto()
    SIP = auto()
    SMASH = auto()
    SET_TRAP = auto()
    DISARM = auto()
    HEAL = auto()
    RAISE = auto()


class Style(Record):
    """The weights that a side plays by. `tactics/styles.py` explains each."""

    knockdown: float
    own_fall: float
    gruesome_kill: float
    forced_flight: float
    venom_later: float
    accepted_loss: float
    advance: float
    waiting_distance: float
    most_ahead: float
    join_melee: float
    gang_up: float
    engage_shooter: float
    counterattack: float
    outnumbered: float
    disengage: float
    get_up: float
    transfix: float
    leadership: float
    leader_behind: float
    avoid_melee: float
    keep_away: float
    trap: float
    patience: float
    rollouts: float
    spots: float
    progress: float
    charged: float
    mobbed: float
    shot_at: float
    reach: float
    company: float
    led: float
    near_edge: float


class Chances(Record):
    """The chance of each thing that one side of an opposed roll does to the other."""

    win: float
    fall: float
    kill: float  # includes `gruesome`
    gruesome: float
    win_if_helpless: float  # a win on a die that is high enough for a helpless model to do harm


class Option(Record):
    """One way to spend an activation: some moves, and then an attack or another act."""

    value: float
    goal: int  # a `Goal`
    target: int
    moves: int  # the actions that are first spent on moving
    actions: int  # the actions that the attack or other act then takes
    stop: float  # how far from the target those moves end


class Plan(Record):
    """The best that one model can do with each number of actions."""

    options: Annotated[Many[Option], MOST_DICE + 1]  # indexed by the number of actions
    actions: int  # the most actions that the model may have
    most_moves: int  # how many of them it may spend on moving
    prefers_range: bool  # it does better by keeping its distance than by closing in
    nearest: int  # the nearest enemy
    nearest_gap: float  # the distance to that enemy
    # For each enemy: the free enemies near it minus the free friends, or UNCOUNTED. It is kept
    # until the turn is planned again.
    enemy_surplus: Annotated[Many[int], MOST_BASES]
    # For each enemy: the length of the route to charge it, or 0 if none has been looked for.
    charge_lengths: Annotated[Many[float], MOST_BASES]


class Summary(Record):
    """How a side stands as a turn begins."""

    x: float  # the middle of its models
    y: float
    points: float  # of the models on the table
    troops: int  # how many of them are not leaders
    points_led: float  # the troops' points, divided among the leaders
    ranged_points: float  # the points of those that shoot or cast
    in_melee: bool  # one of them touches an enemy
    can_wait: bool  # the side can afford to let the enemy come to it
    must_attack: bool  # no model has been lost for so long that the side forces the fight
    urgency: float  # 1, or more the longer a side that is not ahead has had to attack


class Activation(Record):
    """A model that is to be rolled for in this turn."""

    model: int
    dice: int
    priority: float  # its expected gain divided by its risk
    chance_reached: float  # the chance that no turnover comes before it
    gain: Annotated[Many[float], MOST_DICE + 1]  # the expected points, by the number of dice
    risk: Annotated[Many[float], MOST_DICE + 1]  # the chance of a turnover, by the number of dice


class Schedule(Record):
    """The acting side's activations for the rest of the turn."""

    count: int
    next: int  # the index in `sequence` of the next activation
    sequence: Annotated[
        Many[int], limits.MODELS_A_SIDE
    ]  # indices into `activations`, in order of play
    activations: Annotated[Many[Activation], limits.MODELS_A_SIDE]
