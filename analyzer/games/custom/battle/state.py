"""The record of one battle: its rules, its position and scratch space.

Unit i stands on base i of the table. Throughout the kernel, `i` is the index of the unit that acts
and `j` that of another unit. `a` is an action, `g` a group, `w` a weapon in the program, `m` a
marker and `s` a side. Where there is no such thing, the index is `NOBODY`, which is -1.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.dice.stream import Stream
from analyzer.games.custom.battle.rules.frame import Frame
from analyzer.games.custom.battle.rules.program import Program, Span
from analyzer.games.custom.tactics.state import MOST_BANDS, Band, Outlook, Pace, Style
from analyzer.skirmish.accounts import MOST_ROSTERS, MOST_USES, Accounts
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Route, Table
from analyzer.table.terrain import Pieces

# A model's own weapons, those that its abilities give, and those of an upgrade.
MOST_ARMS = limits.WEAPONS_A_MODEL + limits.ABILITIES_A_MODEL + limits.WEAPONS_A_MODEL
# Each model of both sides can raise a death, a kill and the loss of its unit.
MOST_QUEUED = 6 * limits.MODELS_A_SIDE + 8
RANGED, MELEE = 1, 2  # the kinds of weapon, as bits of a set


class TurnOrder(IntEnum):
    ALTERNATE = 0  # the sides take turns to activate units
    SIDES = 1  # one whole side acts, and then the other
    BAG = 2  # the side that acts next is drawn at random


class First(IntEnum):
    """Which side starts each round after the first."""

    SAME = 0
    ALTERNATES = 1
    ROLLED = 2
    FINISHED = 3  # the side that ran out of units first in the last round


class Victory(IntEnum):
    MARKERS = 0
    KILLS = 1
    MIXED = 2  # one or the other, drawn for each battle


class Scored(IntEnum):
    """When the markers are scored."""

    ROUND = 0  # at the end of each round
    TURN = 1  # for each side, at the end of its turn
    END = 2  # only at the end of the battle


class Engaged(IntEnum):
    """Whether an action may be taken by a unit that is in a melee."""

    NEVER = 0
    ONLY = 1
    ANY = 2


class Presence(IntEnum):
    ON_TABLE = 0
    IN_RESERVE = 1
    DESTROYED = 2


class DecisionKind(IntEnum):
    """What a player must decide."""

    NOTHING = 0
    ARRIVAL = 1  # where a unit comes on
    ACTIVATION = 2  # which unit acts next
    ACTION = 3  # what the active unit does next
    TARGET = 4  # whom an action attacks, if its move has not reached the unit that was meant
    WEAPON = 5  # which weapon one group of a unit attacks with


class Question(IntEnum):
    """The procedures that give the built-in stats. They are the program's first, in this order."""

    ACTIONS = 0
    CONTROL = 1
    FLIES = 2
    ARRIVES = 3
    ARRIVES_BEYOND = 4
    HEAD_START = 5


class Action(Record):
    """One entry of the ruleset's `actions`."""

    cost: int  # how many of a turn's actions it takes
    move: int  # the procedure that gives its distance, or -1 if it does not move
    is_rolled: bool  # its distance may depend on dice
    is_charge: bool  # it must reach an enemy, or else does not move
    may_engage: bool  # its move may end in a melee
    attack: int  # the kinds of weapon that it uses, or 0 if it does not attack
    engaged: int  # an `Engaged`
    most: int  # how often a unit may take it in a turn
    condition: int  # the procedure that says whether a unit may take it, or -1
    phases: int  # the phases in which it may be taken, as bits
    adds: bool  # it adds to some counter
    add: Annotated[Many[int], limits.COUNTERS]  # what it adds to each of the unit's counters


class Roster(Record):
    profiles: Span  # in the program
    first_action: int  # where its actions start in the ledger's uses


class Rules(TableSetting):
    """The scenario, and the rules that are not formulas. Play never changes them."""

    # The table:
    inch: float  # one inch, in the game's unit of length
    walls: Pieces
    barricades: Pieces
    lane: float  # the gap that is left between walls, where there is room
    # Victory:
    victory: int  # a `Victory`
    fewest_markers: int
    most_markers: int
    marker_range: float  # how near a unit must be to count at a marker
    holds_alone: bool  # a side holds a marker only if no enemy counts at it
    keeps: bool  # a marker stays held after everyone has left it
    scored: int  # a `Scored`
    kill_score: float  # the score for killing a whole army, beside that for markers
    # The turn:
    order: int  # a `TurnOrder`
    group: int  # how many units a side activates in a row, if the sides alternate
    first: int  # a `First`
    has_units: bool  # a roster's models keep together; otherwise each model is a unit
    phase_count: int
    shared_phases: int  # the phases in which both sides act, as bits
    # Melee:
    engagement_range: float  # enemies this near each other are engaged
    shoot_into: float  # from how far an engaged unit may be shot
    shoot_from: bool  # an engaged unit may shoot those that it is engaged with
    strike_back: bool  # the target of a melee attack attacks in return
    step_back: float  # how far the attacker then steps away
    has_charges: bool  # only a charge can start a melee
    all_weapons: bool  # a model attacks with every weapon that reaches, and not only its best
    # What the formulas read, so that the rest need not be worked out:
    reads_states: bool  # some formula reads a unit's state
    reads_blows: bool  # the attack reads HP or counters, which its own blows may change
    attack_facts: int  # as bits, the facts and states that the attack reads, but for `melee`
    reads_friends: bool
    reads_cover: bool
    events: int  # the events that some ability responds to, as bits
    # The counters that units carry:
    counter_count: int
    counter_most: Annotated[Many[int], limits.COUNTERS]  # the highest value of each
    lasts_a_round: Annotated[Many[bool], limits.COUNTERS]  # it is cleared as a round ends
    lasts_a_turn: Annotated[Many[bool], limits.COUNTERS]  # it is cleared as its unit's turn ends

    action_count: int
    actions: Annotated[Many[Action], limits.ACTIONS]
    rosters: Annotated[Many[Roster], MOST_ROSTERS]


class Group(Record):
    """A unit's models of one profile."""

    profile: int  # in the program
    alive: int  # how many models are left
    chosen_weapon: int  # the weapon that it has picked for the current attack, or -1
    uses: Annotated[Many[int], MOST_ARMS]  # the attacks that each of the profile's weapons has left


class Unit(Record):
    """Models that move and act together. Its living groups run from `front` to `last`."""

    side: int
    roster: int
    front: int  # the group that is hit next
    last: int  # one past its last group
    models: int  # how many are alive
    full_models: int  # how many it began with
    wounds: int  # the HP lost by the model that is hit next
    hp: int  # the HP left to all its models
    full_hp: int  # the HP that it began with
    model_points: float  # the price of one model
    model_radius: float  # the radius of its widest base
    presence: int  # a `Presence`
    has_auras: bool
    is_control_stale: bool  # a result has been applied to it since `control` was worked out
    flies: bool  # it moves over walls and bases
    control: float  # what it counts for at a marker
    engaged: int  # how many enemies it is engaged with
    has_begun: bool  # its turn has begun
    has_acted: bool  # it has been activated in this phase, or has no part in the phase
    skips: bool  # it loses its current or next turn
    moved: bool  # it has moved in this turn
    charged: bool  # it has charged in this turn
    actions_left: int  # in its current activation
    times_taken: Annotated[Many[int], limits.ACTIONS]  # for each action, in this turn
    counters: Annotated[Many[int], limits.COUNTERS]
    # What the tactics remember:
    goal: int  # the marker that it is heading for, or -1
    pace: Pace
    reach: float  # the range of its longest weapon
    has_shots: bool  # it has a ranged weapon
    band_count: int
    bands: Annotated[Many[Band], MOST_BANDS]


class Side(Record):
    first: int  # its first unit
    last: int  # one past its last unit
    models: int  # how many are alive, with those in reserve
    points: float  # the price of the whole army
    killed: float  # the points of its models that are gone
    lost: float  # the points that it has lost, with wounded models counted in part
    score: int  # from markers


class Seat(Record):
    """How one side plays."""

    tactics: int  # a `Tactics`
    style: Style


class Marker(Record):
    x: float
    y: float
    holder: int  # a side, or -1


class Order(Record):
    """The answer to a decision. Each kind of decision reads only some of the fields."""

    unit: int  # the unit that is activated or arrives; or -1, to stay in reserve
    weapon: int
    action: int  # or -1, to end the activation
    target: int  # the unit to attack or charge, or -1
    x: float  # the point to move toward, or to arrive at
    y: float
    stop: float  # a move ends once it is this near the point
    goal: int  # the marker that the unit is heading for, or -1


class QueuedEvent(Record):
    """An event that has been raised, and waits for its effects."""

    event: int  # an `Event`
    unit: int  # the unit that it happens to
    other: int  # the other unit that is involved, or -1
    groups: Span  # the groups whose abilities respond to it
    # Only after an attack:
    melee: bool
    lost: int  # the HP that the unit lost
    dealt: int  # the HP that the other lost


class Decision(Record):
    """The choice that play is waiting for."""

    kind: int  # a `DecisionKind`
    side: int  # the side that decides
    unit: int  # the unit that it is about, or -1 for an activation
    group: int  # the group that needs a weapon


class Exchange(Record):
    """An attack that is under way: the attacker's strike, and then any strike back."""

    is_on: bool
    attacker: int  # the unit that began it
    target: int
    kinds: int  # the kinds of weapon that the rules allow in the current strike
    is_back: bool  # the current strike is the target's
    is_melee: bool  # the attacker used a melee weapon
    next_group: int  # the striking unit's first group that has yet to choose a weapon
    attacker_hp: int  # as the exchange began
    target_hp: int


class Progress(Record):
    """How far the battle has got."""

    round: int  # from 1
    turn: int  # how many sides have had their turn in this round, where whole sides take turns
    phase: int  # from 0
    starter: int  # the side that started this round
    next_side: int  # the side that activates next, where the sides alternate
    streak: int  # how many units that side has activated in a row
    finished: int  # the side that ran out of units first, or -1
    next_arrival: int  # the next unit to check for arrival in this turn, or -1 after the last
    actor: int  # the unit that is activated, or -1
    action: int  # the action that it is taking
    by_markers: bool  # markers decide this battle, and not kills
    is_over: bool  # the last round has ended


class Position(Record):
    """All that play changes, but for where the bases stand."""

    progress: Progress
    decision: Decision
    exchange: Exchange
    has_auras: bool  # some unit was fielded with an aura
    sides: Annotated[Many[Side], 2]
    marker_count: int
    markers: Annotated[Many[Marker], limits.MARKERS]
    group_count: int
    units: Annotated[Many[Unit], MOST_BASES]  # `table.base_count` says how many there are
    groups: Annotated[Many[Group], MOST_BASES]


class Scratch(Record):
    """Working space. Nothing here is part of the position."""

    option_count: int
    options: Annotated[Many[Order], max(limits.MODELS_A_SIDE, MOST_ARMS)]  # from `list_options`
    queued: int  # how many events are in the queue
    queue: Annotated[Many[QueuedEvent], MOST_QUEUED]
    # What the current strike will add to counters as it ends, by `Whom` and then by counter.
    added_once: Annotated[Many[int], 2 * limits.COUNTERS]
    # An ability counts as used at most once an occasion: a weapon's attack, an event or a question.
    occasion: int
    counted_until: Annotated[Many[int], MOST_USES]  # the first occasion on which each counts again
    spare_route: Route  # keeps one route while another is tried
    unit_before: Unit  # keeps a unit while a tactic tries out actions on it
    column: Column  # the order in which a side deploys
    keys: Annotated[Many[float], limits.MODELS_A_SIDE]  # the random numbers that sort that column


class Battle(Record):
    seed: np.uint64
    stream: Stream  # the dice for setting up and for the turn order; formulas roll the frame's
    fouls: int  # how many orders were refused
    rules: Rules
    position: Position
    table: Table
    scratch: Scratch
    frame: Frame  # where formulas are worked out
    program: Program  # the formulas and profiles
    accounts: Accounts
    log: Log
    # The players:
    seats: Annotated[Many[Seat], 2]
    order: Order  # the order that was picked last
    outlook: Outlook
    stopped: bool  # play has paused at the current decision, for a side to look ahead
    overruled: bool  # looking ahead has set `order`, so the tactics must not pick another
    candidate_count: int
    candidates: Annotated[Many[Order], MOST_OPTIONS]  # the orders that looking ahead tries
    contest: Contest  # how their rollouts have done


@inlined
def is_out(unit: Unit) -> bool:
    """Return whether a unit is off the table: destroyed, or still in reserve."""
    return unit.presence != Presence.ON_TABLE
