"""The record of one battle: its rules, its position and scratch space.

Unit i stands on base i of the table.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.dice.stream import Stream
from analyzer.games.custom.battle.rules.referee import Referee, Span
from analyzer.games.custom.tactics.state import MOST_BANDS, Band, Outlook, Pace, Style
from analyzer.skirmish.accounts import MOST_ROSTERS, MOST_USES, Accounts
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Route, Table
from analyzer.table.terrain import Pieces

MOST_ARMS = limits.WEAPONS_A_MODEL + limits.ABILITIES_A_MODEL + limits.WEAPONS_A_MODEL
MOST_HAPPENINGS = 6 * limits.MODELS_A_SIDE + 8  # every model's death, its kill and its unit's loss
RANGED, MELEE = 1, 2  # kinds of weapon, as bits


class TurnOrder(IntEnum):
    ALTERNATE = 0
    SIDES = 1
    BAG = 2


class First(IntEnum):
    SAME = 0
    ALTERNATES = 1
    ROLLED = 2
    FINISHED = 3


class Victory(IntEnum):
    MARKERS = 0
    KILLS = 1
    MIXED = 2


class Scored(IntEnum):
    ROUND = 0
    TURN = 1
    END = 2


class Engaged(IntEnum):
    NEVER = 0
    ONLY = 1
    ANY = 2


class Presence(IntEnum):
    ON_TABLE = 0
    IN_RESERVE = 1
    DESTROYED = 2


class Asks(IntEnum):
    """What a player must decide."""

    NOTHING = 0
    ARRIVAL = 1  # where a unit comes on
    ACTIVATION = 2  # which unit acts next
    ACTION = 3
    TARGET = 4  # of an action's attack, if its move has not reached the one that was meant
    WEAPON = 5  # for one group of a unit


class Question(IntEnum):
    """The first procedures are the built-in stats, in this order."""

    ACTIONS = 0
    CONTROL = 1
    FLIES = 2
    ARRIVES = 3
    ARRIVES_BEYOND = 4
    HEAD_START = 5


class Action(Record):
    cost: int
    move: int  # the procedure that gives its distance, or -1
    is_rolled: bool  # that distance
    is_charge: bool
    may_engage: bool
    attack: int  # the kinds of weapon that it uses
    engaged: int
    most: int
    condition: int  # a procedure, or -1
    phases: int  # as bits
    adds: bool
    add: Annotated[Many[int], limits.COUNTERS]


class Roster(Record):
    profiles: Span
    first_action: int  # in the ledger's uses


class Rules(TableSetting):
    """The scenario, and the rules that are not formulas. Play never changes them."""

    inch: float  # in the game's unit of length
    walls: Pieces
    barricades: Pieces
    lane: float  # left between walls, where there is room
    victory: int
    fewest_markers: int
    most_markers: int
    marker_range: float
    holds_alone: bool
    keeps: bool
    scored: int
    kill_score: float
    order: int
    group: int
    first: int
    has_units: bool
    phase_count: int
    shared_phases: int  # as bits
    within: float
    shoot_into: float
    shoot_from: bool
    strike_back: bool
    step_back: float
    has_charges: bool
    all_weapons: bool
    reads_states: bool  # some formula does
    reads_blows: bool  # the attack reads HP or counters, which its own blows may change
    attack_facts: int  # that the attack reads, as bits; but not `melee`, which is its weapon's
    reads_friends: bool
    reads_cover: bool
    events: int  # those that anything answers, as bits
    counter_count: int
    counter_most: Annotated[Many[int], limits.COUNTERS]
    lasts_a_round: Annotated[Many[bool], limits.COUNTERS]
    lasts_a_turn: Annotated[Many[bool], limits.COUNTERS]
    action_count: int
    actions: Annotated[Many[Action], limits.ACTIONS]
    rosters: Annotated[Many[Roster], MOST_ROSTERS]


class Group(Record):
    """A unit's models of one profile."""

    profile: int
    alive: int
    best: int  # the weapon that it has picked for this attack
    uses: Annotated[Many[int], MOST_ARMS]  # that each weapon has left


class Unit(Record):
    side: int
    roster: int
    front: int  # the group that is hit next
    last: int  # one past its last group
    models: int
    full_models: int
    wounds: int  # of the model that is hit next
    hp: int  # of all its models
    full_hp: int
    model_points: float
    model_radius: float
    presence: int
    has_auras: bool
    is_touched: bool  # by an event, so that its `control` is out of date
    flies: bool
    control: float
    engaged: int  # with so many enemies
    has_begun: bool  # its turn
    has_acted: bool  # in this phase
    skips: bool
    moved: bool
    charged: bool
    actions_left: int
    taken: Annotated[Many[int], limits.ACTIONS]  # in this turn
    counters: Annotated[Many[int], limits.COUNTERS]
    # What the tactics remember.
    goal: int  # a marker, or -1
    pace: Pace
    reach: float  # of its longest weapon
    has_shots: bool
    band_count: int
    bands: Annotated[Many[Band], MOST_BANDS]


class Side(Record):
    first: int
    last: int
    models: int
    points: float
    killed: float  # the points of its models that are gone
    lost: float  # with wounds too
    score: int


class Seat(Record):
    tactics: int
    style: Style


class Marker(Record):
    x: float
    y: float
    holder: int


class Order(Record):
    """The answer to a decision. Any move goes toward a point, until it is within `stop` of it."""

    unit: int  # that is activated, or that arrives at the point; or -1, to stay in reserve
    weapon: int
    action: int  # or -1, to do no more
    target: int
    x: float
    y: float
    stop: float
    goal: int  # the marker that it is meant to take, or -1


class Happening(Record):
    """An event that has been raised, and waits for its effects."""

    event: int
    unit: int
    other: int  # or -1
    groups: Span  # whose abilities answer it
    melee: bool
    lost: int
    dealt: int


class Decision(Record):
    asks: int
    side: int
    unit: int
    group: int


class Exchange(Record):
    """An attack that is under way, with any strike back."""

    is_on: bool
    attacker: int
    target: int
    kinds: int  # of weapon, that the rules allow in this strike
    is_back: bool
    is_melee: bool
    next_group: int  # that has yet to choose its weapon
    attacker_hp: int  # before it
    target_hp: int


class Progress(Record):
    round: int
    turn: int  # how many sides have had theirs in this round, where whole sides take turns
    phase: int
    starter: int  # of this round
    next_side: int
    streak: int  # of units that one side has activated in a row
    finished: int  # the side that ran out of units first
    next_arrival: int  # the first unit that has not been asked in this turn, or -1 after the last
    actor: int
    action: int  # that it is taking
    by_markers: bool
    is_over: bool


class Position(Record):
    """All that play changes, but for where the bases stand."""

    progress: Progress
    decision: Decision
    exchange: Exchange
    has_auras: bool
    sides: Annotated[Many[Side], 2]
    marker_count: int
    markers: Annotated[Many[Marker], limits.MARKERS]
    group_count: int
    units: Annotated[Many[Unit], MOST_BASES]
    groups: Annotated[Many[Group], MOST_BASES]


class Scratch(Record):
    """Nothing here is part of the position."""

    option_count: int
    options: Annotated[Many[Order], max(limits.MODELS_A_SIDE, MOST_ARMS)]
    queued: int
    queue: Annotated[Many[Happening], MOST_HAPPENINGS]
    added_once: Annotated[Many[int], 2 * limits.COUNTERS]  # by this attack: by `Whom`, and counter
    occasion: int  # so that an ability is counted once on each
    counted_until: Annotated[Many[int], MOST_USES]
    spare_route: Route
    unit_before: Unit  # while a tactic imagines it otherwise
    column: Column
    keys: Annotated[Many[float], limits.MODELS_A_SIDE]


class Battle(Record):
    seed: np.uint64
    stream: Stream  # for what is not an attack or a formula
    fouls: int
    rules: Rules
    position: Position
    table: Table
    scratch: Scratch
    referee: Referee  # the formulas, and what works them out
    accounts: Accounts
    log: Log
    # The players.
    seats: Annotated[Many[Seat], 2]
    order: Order  # that was picked last
    outlook: Outlook
    stopped: bool  # for a side that looks ahead
    overruled: bool  # by that
    candidate_count: int
    candidates: Annotated[Many[Order], MOST_OPTIONS]
    contest: Contest


@inlined
def is_out(unit: Unit) -> bool:
    return unit.presence != Presence.ON_TABLE
