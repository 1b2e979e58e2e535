"""The record of one battle: its rules, its position and scratch space.

Unit i stands on base i of the table. Throughout the kernel, `i` is the index of the unit that acts
and `j` that of another unit. `a` is a place in a unit's menu of actions, `g` a group, `w` a weapon
in the program, `m` a marker and `s` a side. Where there is no such thing, the index is `NOBODY`.
"""

from enum import IntEnum, auto
from typing import TYPE_CHECKING, Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.dice.stream import Stream
from analyzer.games.custom.battle.rules.frame import Estimate, Frame
from analyzer.games.custom.battle.rules.program import Action, MenuEntry, Program, Span, Trait
from analyzer.games.custom.data.vocabulary import FACTS, MOST_ARMS
from analyzer.games.custom.tactics.state import (
    MOST_BANDS,
    Band,
    Outlook,
    Pace,
    Scene,
    Style,
    UnitEstimate,
)
from analyzer.skirmish.accounts import MOST_ROSTERS, MOST_USES, Accounts
from analyzer.skirmish.learning.state import Mind
from analyzer.skirmish.log import Log
from analyzer.skirmish.lookahead import MOST_OPTIONS, Contest
from analyzer.skirmish.setup import TableSetting
from analyzer.table.deployment import Column
from analyzer.table.geometry import MOST_BASES, Route, Table
from analyzer.table.terrain import Pieces

if TYPE_CHECKING:  # a kernel widens it as it is read
    _Narrow = int
else:
    _Narrow = np.int32

# Each model of both sides can raise a death, a kill and the loss of its unit.
MOST_QUEUED = 6 * limits.MODELS_A_SIDE + 8
MOST_TASKS = 4096
MOST_PATCHES = limits.TERRAIN_PIECES
RANGED, MELEE = 1, 2  # the kinds of weapon, as bits of a set
# Two more bits of that set:
UNSEEN = 4  # the target is out of sight, so only indirect weapons can be used
ON_THE_MOVE = 8  # the target is caught as it moves, so the melee that it has joined is no bar
ENDED = -1  # the actions left to a unit that may not even take a free one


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


class Presence(IntEnum):
    ON_TABLE = 0
    IN_RESERVE = 1
    DESTROYED = 2
    ABOARD = 3  # in a transport


class DecisionKind(IntEnum):
    """What a player must decide."""

    NOTHING = 0
    ARRIVAL = 1  # where a unit comes on
    ACTIVATION = 2  # which unit acts next
    ACTION = 3  # what the active unit does next
    TARGET = 4  # whom a unit attacks, after a move that went astray or by an effect
    WEAPON = 5  # which weapon one group of a unit attacks with
    OPTION = 6  # whether a unit uses an optional effect
    MOVE = 7  # where a unit goes, when an effect lets it move
    GETTING_IN = 8  # which transport a unit gets into as its turn ends, if any
    GETTING_OUT = 9  # whether a passenger gets out, and toward where


class Step(IntEnum):
    """What play does next, once no attack is under way and no task waits."""

    CALL_RESERVES = 0
    START_TURN = auto()
    CALL_UNIT = auto()
    GIVE_ACTIONS = auto()
    ASK_FOR_ACTION = auto()
    MOVE = auto()  # the move of the action that is being taken
    ATTACK = auto()  # and its attack
    CLOSE_ACTIVATION = auto()
    CLOSE_TURN = auto()
    CLOSE_ROUND = auto()


class ExchangeStage(IntEnum):
    """What an exchange does next."""

    CONFIRM = 0  # see whether the attack can still be made, after the target's reactions
    CHOOSE = auto()  # ask for weapons and options, and then strike
    RESUME = auto()  # go on with the attack, after a target that struck first
    STRIKE_BACK = auto()
    EVENTS = auto()
    STEP_BACK = auto()


class TaskKind(IntEnum):
    RESPONSE = 0
    ATTACK = auto()
    LAST_BLOW = auto()  # an attack by a model that has just died
    MOVE = auto()
    PUSH = auto()
    FLEE = auto()
    REVIVE = auto()
    BAIL_OUT = auto()  # the passengers leave a transport that has been destroyed


class Question(IntEnum):
    """The procedures that give the built-in stats. They are the program's first, in this order."""

    ACTIONS = 0
    CONTROL = 1
    FLIES = 2
    ARRIVES = 3
    ARRIVES_BEYOND = 4
    HEAD_START = 5
    STRIKES_FIRST = 6
    MELEE_EDGE = 7
    LEADER = 8


class Counter(Record):
    """One of the ruleset's `counters`."""

    start: int
    most: int
    lasts: int  # a `Lasts`
    rounds: int  # how many it lasts for, if it lasts for rounds
    # For the tactics:
    has_harm: bool  # the file says how bad it is
    is_read: bool  # some formula reads it
    changes_turns: bool  # what its unit does in a turn may depend on it
    changes_harm: bool  # an attack on its unit may
    is_inflicted: bool  # an attack or an event may put it on a unit
    is_ammunition: bool  # a unit's own attacks change it
    harm: float  # what one is taken to cost a unit, as a share of its worth


class Pool(Record):
    start: int
    each_round: int
    most: int


class TerrainKind(Record):
    count: int  # of patches
    smallest: float  # radius
    largest: float
    gives_cover: bool
    slow: int  # the procedure that says what a step through it counts for, or -1


class Patch(Record):
    """A round area of one kind of terrain."""

    kind: int
    x: float
    y: float
    radius: float


class Ground(Record):
    patch_count: int
    patches: Annotated[Many[Patch], MOST_PATCHES]


class Rules(TableSetting):
    """The scenario, and the rules that are not formulas. Play never changes them."""

    # The table:
    inch: float  # one inch, in the game's unit of length
    walls: Pieces
    barricades: Pieces
    lane: float  # the gap that is left between walls, where there is room
    terrain_count: int
    has_slow_terrain: bool
    terrain: Annotated[Many[TerrainKind], limits.TERRAIN_KINDS]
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
    # Transports:
    has_transports: bool
    boarding_range: float
    cost_of_getting_out: int  # in actions
    # Melee:
    engagement_range: float  # enemies this near each other are engaged
    shoot_into: float  # from how far an engaged unit may be shot
    shoot_from: bool  # an engaged unit may shoot those that it is engaged with
    strike_back: bool  # the target of a melee attack attacks in return
    step_back: float  # how far the attacker then steps away
    has_charges: bool  # only a charge can start a melee
    has_strike_order: bool  # some model's `strikes_first` may be other than 0
    has_melee_edge: bool  # and its `melee_edge`
    all_weapons: bool  # a model attacks with every weapon that reaches, and not only its best
    only_in_range: bool  # only those of a unit's models attack that would be in range
    has_payments: bool  # effects with uses or a cost are played, as they are in every battle
    has_options: bool  # some effect is optional, and the players are asked about it
    # What the formulas read, so that the rest need not be worked out:
    reads_states: bool  # some formula reads a unit's state
    reads_blows: bool  # the attack reads HP or counters, which its own blows may change
    reads_surroundings: bool  # some formula reads a side's state, terrain, or who has acted
    reads_standing: bool  # some formula reads the terrain that a unit stands in
    attack_reads_states: bool
    attack_reads_place: bool  # it reads the distance or cover
    attack_fact_count: int
    attack_facts: Annotated[Many[int], FACTS]  # the slots of all that it reads, but for `melee`
    reads_friends: bool
    reads_cover: bool
    events: int  # the events that some ability responds to, as bits
    # As bits, the counters that last until they are used, and that an attack reads:
    used_by_attacker: int
    used_by_target: int

    counter_count: int
    counters: Annotated[Many[Counter], limits.COUNTERS]
    pool_count: int
    pools: Annotated[Many[Pool], limits.POOLS]
    rosters: Annotated[Many[Span], MOST_ROSTERS]  # each kind of unit's profiles, in the program


class Group(Record):
    """A unit's models of one profile."""

    profile: int  # in the program
    alive: int  # how many models are left
    chosen_weapon: int  # the weapon that it has picked for the current attack, or -1
    full: int  # how many models it began with
    wounds: int  # the HP that one model has lost out of turn, while the group is not in front
    model_points: float  # the price of one model
    # As bits, its weapons that are not used in the current attack:
    barred: int  # because their conditions fail
    withheld: int  # by its player's choice
    uses: Annotated[Many[int], MOST_ARMS]  # the attacks that each of the profile's weapons has left


class Unit(Record):
    """Models that move and act together. Its living groups run from `front` to `last`."""

    side: int
    kind: int  # its column in an army
    first: int  # its first group
    front: int  # the group that is hit next
    last: int  # one past its last group
    models: int  # how many are alive
    full_models: int  # how many it began with
    wounds: int  # the HP lost by the model that is hit next
    hp: int  # the HP left to all its models
    full_hp: int  # the HP that it began with
    model_points: float  # the mean price of its living models
    is_joined: bool  # a hero has joined it
    carries: int  # its seats for passengers
    carrier: int  # the transport that it is aboard, or -1
    has_got_out: bool  # in this turn
    may_get_in: bool  # as its current activation ends
    model_radius: float  # the radius of its widest base
    presence: int  # a `Presence`
    traits: int  # a bit for each `Trait` of any of its models
    menu: Span  # in the program's `menus`
    payments: Span  # in the program's `payment_lists`
    is_control_stale: bool  # a result has been applied to it since `control` was worked out
    flies: bool  # it moves over walls and bases
    control: float  # what it counts for at a marker
    engaged: int  # how many enemies it is engaged with
    has_begun: bool  # its turn has begun
    has_acted: bool  # it has been activated in this phase, or has no part in the phase
    skips: bool  # it loses its current or next turn
    moved: bool  # it has moved in this turn
    charged: bool  # it has charged in this turn
    standing_in: int  # the kinds of terrain that its centre is in, as bits
    crossed: int  # those that its last move in this turn touched
    actions_left: int  # in its current activation, or `ENDED`
    times_taken: Annotated[Many[int], limits.ACTIONS_A_ROSTER]  # for each action, in this turn
    renewed: int  # as bits, the counters that have risen in the current attack or response
    # What the tactics remember:
    goal: int  # the marker that it is heading for, or -1
    pace: Pace
    reach: float  # the range of its longest weapon
    plain_attacks: int  # the kinds of weapon that some action uses with no move, price or effect
    has_shots: bool  # it has a ranged weapon
    band_count: int
    bands: Annotated[Many[Band], MOST_BANDS]
    # These are last and narrow, since units are often copied and most games have few counters.
    counters: Annotated[Many[_Narrow], limits.COUNTERS]
    last_rounds: Annotated[Many[_Narrow], limits.COUNTERS]  # of the counters that last for rounds
    counter_harm: Annotated[Many[float], limits.COUNTERS]  # each as a share of its worth


class PaymentState(Record):
    """How far one unit has used one of its payments. A moment is as in `Progress`."""

    period: int  # the number of the period in which it was last used
    used: int  # how often it was used in that period
    paid_in: int  # the moment at which it was last paid
    asked_in: int  # the moment at which its player was last asked about it
    accepted_in: int  # the moment at which they last agreed
    # What the tactics remember:
    usual_gain: float  # of one use, against the worth of killing one point
    seen_gain: float  # the same, as a running mean of the times that it was offered
    declined: int  # in how many rounds a use would have gained something, and was kept for later
    declined_in: int  # the last of those rounds


class Purse(Record):
    """One unit's payments, in the order of its `payments`."""

    states: Annotated[Many[PaymentState], limits.PAYMENTS_A_ROSTER]
    # For the tactics: what each of its special actions gains at best, as for `usual_gain`.
    action_gains: Annotated[Many[float], limits.ACTIONS_A_ROSTER]


class Side(Record):
    first: int  # its first unit
    last: int  # one past its last unit
    models: int  # how many are alive, with those in reserve
    full_models: int  # how many it began with
    pools: Annotated[Many[int], limits.POOLS]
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

    unit: int  # the unit that is activated, arrives, gets out or is moved by an effect; or -1
    accepts: bool  # an option is taken
    weapon: int
    withheld: int  # as bits, the group's weapons that are not used
    action: int  # its place in the unit's menu; or -1, to end the activation
    target: int  # the unit to attack, charge, get into or use the action on, or -1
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


class Response(Record):
    """One run of an ability's procedure for an event, or of an action's effects."""

    event: int  # an `Event`, or -1 for an action
    unit: int
    other: int  # the event's other unit or the action's target, or -1
    profile: int  # the model whose stats it reads
    procedure: int
    use: int  # the ability's index in the ledger's uses, or -1
    melee: bool  # these three are as in a `QueuedEvent`
    lost: int
    dealt: int
    distance: float  # to the other unit


class Task(Record):
    """Something that waits until the attack or event that caused it is over."""

    kind: int  # a `TaskKind`
    unit: int  # the unit that acts or is moved
    other: int  # the unit to attack or to be pushed away from, or -1
    amount: int  # models, a length in hundredths, or the kinds of weapon
    depth: int  # how many tasks led to this one
    is_in_reaction: bool  # it comes of an attack or a move that an effect made
    response: Response  # the one to run, or the one that caused it


class Splashed(Record):
    """A unit that a blast has caught beside its target."""

    unit: int
    hp: int  # before the blast


class Decision(Record):
    """The choice that play is waiting for."""

    kind: int  # a `DecisionKind`
    side: int  # the side that decides
    unit: int  # the unit that it is about, or -1 for an activation
    group: int  # the group that needs a weapon
    kinds: int  # the kinds of weapon that need a target
    is_by_effect: bool  # the current task makes that attack, and not an action
    payment: int  # the option
    is_for_strike: bool  # the option changes the coming strike, and not the current task's response
    distance: float  # how far a unit may move


class Exchange(Record):
    """An attack that is under way: the attacker's strike, and any strike back."""

    is_on: bool
    is_reaction: bool  # an effect makes it, and not an action
    stage: int  # an `ExchangeStage`
    depth: int  # of the tasks that it causes
    tasks_below: int  # how many tasks were waiting when it began, and go on waiting
    attacker: int  # the unit that began it
    target: int
    kinds: int  # the kinds of weapon that the rules allow in the current strike
    is_back: bool  # the current strike is the target's
    is_melee: bool  # the attacker used a melee weapon, or was struck as it was about to
    has_struck: bool  # the attacker has
    is_forestalled: bool  # the target strikes before the attacker, and not after
    attacker_kinds: int  # the `kinds` of the attacker's strike, while that waits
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
    step: int  # a `Step`
    next_arrival: int  # the next unit to check for arrival in this turn
    actor: int  # the unit that is activated, or -1
    order: Order  # the action that it is taking
    distance: float  # how far that lets it move
    strikes: int  # how many have been begun in the battle
    last_attack_round: int  # the round of the latest, or 0
    moment: int  # a new number for each strike, action and response, which one payment covers
    by_markers: bool  # markers decide this battle, and not kills
    is_over: bool  # the last round has ended


class Position(Record):
    """All that play changes, but for where the bases stand and the purses."""

    progress: Progress
    decision: Decision
    exchange: Exchange
    has_auras: bool  # some unit was fielded with an aura
    has_choices: bool  # some unit was fielded with a payment or a special action
    weighed_in: int  # the round in which the tactics last found what those usually gain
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
    response: Response  # the one that is running
    effects_done: int  # how many responses have changed something, in all battles so far
    question: Response  # stands for an action, while its condition is tried on a target
    # The tasks are a stack. Those above `tasks_stacked` are new, and still in the order raised.
    task_count: int
    tasks_stacked: int
    tasks: Annotated[Many[Task], MOST_TASKS]
    task: Task  # the one that is being done
    is_asking: bool  # that one is a response, and its options are being put to the players
    depth: int  # of any task that is raised now
    is_in_reaction: bool  # what is happening now comes of an effect's attack or move
    is_last_blow: bool  # the attacker is dead, and strikes all the same
    interrupted: Exchange  # the attack that a reaction has cut into
    # An option that the frame was last prepared without, since nobody has been asked about it.
    open_owner: int  # its unit, or -1
    open_payment: int
    # A unit whose auras a tactic is weighing, or -1. They then reach only one unit, or none.
    probed_aura: int
    aura_reaches: int
    # What the current strike will add to counters as it ends, by unit and then by counter.
    added_once: Annotated[Many[int], MOST_BASES * limits.COUNTERS]
    splashed_count: int
    splashed: Annotated[Many[Splashed], MOST_BASES]
    slowness: Annotated[Many[float], limits.TERRAIN_KINDS]  # for the unit that moves, or 0
    # An ability counts as used at most once an occasion: a weapon's attack, an event or a question.
    occasion: int
    counted_until: Annotated[Many[int], MOST_USES]  # the first occasion on which each counts again
    spare_group: Group  # keeps one group while it changes places with another
    spare_route: Route  # keeps one route while another is tried
    column: Column  # the order in which a side deploys
    keys: Annotated[Many[float], limits.MODELS_A_SIDE]  # the random numbers that sort that column


class Battle(Record):
    seed: np.uint64
    stream: Stream  # the dice for setting up and for the turn order; formulas roll the frame's
    fouls: int  # how many orders were refused
    rules: Rules
    position: Position
    purses: Annotated[Many[Purse], MOST_BASES]  # more of the position, which few games use
    table: Table
    ground: Ground
    scratch: Scratch
    frame: Frame  # where formulas are worked out
    program: Program  # the formulas and profiles
    accounts: Accounts
    log: Log
    # The players:
    seats: Annotated[Many[Seat], 2]
    order: Order  # the order that was picked last
    spare_order: Order  # keeps the best order so far while others are tried
    supposed: Annotated[Many[Response], 3]  # those that are being weighed; see `trials.py`
    saved_count: int
    saved_units: Annotated[Many[Unit], 4]  # as they were before the trials that are under way
    best_estimate: Estimate
    sum_of_weapons: UnitEstimate
    outlook: Outlook
    scene: Scene
    mind: Mind
    stopped: bool  # play has paused at the current decision, for a side to look ahead
    overruled: bool  # looking ahead has set `order`, so the tactics must not pick another
    candidate_count: int
    candidates: Annotated[Many[Order], MOST_OPTIONS]  # the orders that looking ahead tries
    contest: Contest  # how their rollouts have done


@inlined
def is_out(unit: Unit) -> bool:
    """Return whether a unit is off the table: destroyed, in reserve, or aboard a transport."""
    return unit.presence != Presence.ON_TABLE


@inlined
def is_away(unit: Unit) -> bool:
    """Return whether a unit is alive, but off the table."""
    return unit.presence == Presence.IN_RESERVE or unit.presence == Presence.ABOARD


@inlined
def is_aboard(unit: Unit, transport: int) -> bool:
    return unit.presence == Presence.ABOARD and unit.carrier == transport


@inlined
def has(unit: Unit, trait: Trait) -> bool:
    return has_bit(unit.traits, trait.value)


@inlined
def has_bit(bits: int, n: int) -> bool:
    return bits & (1 << n) != 0


@inlined
def menu_size(unit: Unit) -> int:
    return unit.menu.last - unit.menu.first


@inlined
def entry_of(battle: Battle, i: int, a: int) -> MenuEntry:
    """Return entry a of unit i's menu."""
    return battle.program.menus[battle.position.units[i].menu.first + a]


@inlined
def action_of(battle: Battle, i: int, a: int) -> Action:
    """Return action a of unit i's menu."""
    return battle.program.actions[entry_of(battle, i, a).action]


@inlined
def request_decision(battle: Battle, kind: DecisionKind, side: int, unit: int) -> None:
    """Make play wait for a side's decision about a unit."""
    decision = battle.position.decision
    decision.kind, decision.side, decision.unit = kind.value, side, unit
