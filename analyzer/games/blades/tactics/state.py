"""The records that tactics work in."""

from enum import IntEnum, auto
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.games.blades.data.vocabulary import MOST_DICE
from analyzer.table.geometry import MOST_BASES

UNCOUNTED = 1000
LOWEST_TABLED, TABLED = -8, 24  # what is added to a die


class Aim(IntEnum):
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


class Style(Record):
    """The weights are explained in `styles`."""

    fall: float
    stumble: float
    dread: float
    panic: float
    venom: float
    eager: float
    pace: float
    standoff: float
    ahead: float
    support: float
    silence: float
    reply: float
    swamped: float
    flight: float
    rise: float
    bind: float
    command: float
    behind: float
    shy: float
    kite: float
    trap: float
    patience: float
    rollouts: float


class Chances(Record):
    """What one side of an opposed roll does to the other. `kill` includes `gruesome`."""

    win: float
    fall: float
    kill: float
    gruesome: float
    high: float  # a win on a die with which the helpless do harm


class Option(Record):
    value: float  # in points
    aim: int
    target: int
    moves: int  # that come first
    actions: int  # that the attack then takes
    stop: float  # how far from the target those moves end


class Plan(Record):
    """The best that one model can do with each number of actions."""

    options: Annotated[Many[Option], MOST_DICE + 1]
    actions: int  # the most that it has
    nearest: int
    nearest_gap: float
    odds: Annotated[Many[int], MOST_BASES]  # round each enemy since the last plan, or UNCOUNTED
    ways: Annotated[Many[float], MOST_BASES]  # the length of a charge that it has walked out, or 0


class Outlook(Record):
    """How a side stands as its turn begins."""

    x: float  # the middle of its models
    y: float
    worth: float
    troops: int  # those that are no leaders
    led: float  # their worth, for each leader
    fire: float  # the worth of those that shoot or cast
    locked: bool  # in a melee
    wary: bool  # it can afford to wait for the enemy
    urgent: bool  # it must force the fight


class Slot(Record):
    model: int
    dice: int
    rank: float
    reached: float  # the chance that no turnover comes before it
    gain: Annotated[Many[float], MOST_DICE + 1]  # by the number of dice
    risk: Annotated[Many[float], MOST_DICE + 1]


class Turn(Record):
    count: int
    next: int
    order: Annotated[Many[int], limits.MODELS_A_SIDE]  # of the slots
    slots: Annotated[Many[Slot], limits.MODELS_A_SIDE]
