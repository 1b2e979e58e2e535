"""What the tactics work out and remember. Values, worths and threats are all in points."""

from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.games.custom.tactics.learned.features import Scene as Scene
from analyzer.skirmish.learning.state import Policy

MOST_BANDS = 6
MOST_TURN_PLANS = 24
MOST_MOVES = 20
MOST_VARIANTS = 12
MOST_RIVALS = 4
MOST_CALLS = 36
MOST_KEPT_WEAPONS = 16
CACHED_UNIT_ESTIMATES = 2**15
STAY = 0  # the index of the turn plan in which the unit does not move
FRESH = 0  # the variant of a unit that has yet to do anything in its turn
BY_EFFECT = -2  # the action of a turn plan whose only move is one that an effect gives


class Style(Record):
    """A tactic's weights. `styles.py` explains each."""

    rollouts: float
    bearings: float
    plans: float
    foes: float
    next_turn: float
    delay_cost: float
    first_blow: float
    closing: float
    wound_share: float
    danger_share: float
    marker_worth: float
    marker_later: float
    marker_delay: float
    kill_worth: float
    contester: float
    caution: float
    crowd: float
    reply_cost: float
    cover_share: float
    guard: float
    patience: float
    lost_turn: float
    boldness: float
    moves: float
    ring: float
    policy: Policy


class Band(Record):
    """A range of distances at which some of a unit's weapons work."""

    least: float  # the shortest distance
    reach: float  # the longest distance
    kind: int  # `MELEE` or `RANGED`, and `UNSEEN` too if they need no sight


class Pace(Record):
    """What a unit can do in a whole turn, as worked out at the start of the battle."""

    stride: float  # the farthest that it can move without charging
    shot_step: float  # the farthest that it can move and still shoot
    melee_step: float  # the farthest that it can move or charge and still attack in melee
    shots: int  # its ranged attacks, if it stands still
    moving_shots: int  # its ranged attacks after moving `shot_step`
    melee_attacks: int  # its melee attacks, if it stands still
    moving_melee_attacks: int  # its melee attacks after moving `melee_step`


class TurnPlan(Record):
    """A way to spend what is left of a turn: one action, maybe more moves, and then attacks.

    It says how far the unit can go, but not where. A `Move` adds the direction.
    """

    action: int  # the first action, or -1 for staying
    distance: float  # the mean length of all its moves
    spread: float  # how far a rolled distance may be from its mean
    shots: int  # the ranged attacks that it leaves time for
    melee_attacks: int  # the melee attacks that it leaves time for
    may_engage: bool  # it may end in a melee
    may_strike_first: bool  # its attacks are actions of their own, so they can come before the move
    is_charge: bool  # its first action is a charge
    charge: float  # the mean length of a charge that could follow its moves, or 0
    charge_spread: float
    charge_attacks: int  # the melee attacks that would come with that charge
    spare_actions: int  # those that are left after its moves
    variant: int  # the state in which it leaves the unit to attack; see `worth.py`
    bonus: float  # the worth of its first action's effects, less what that action uses up


class UnitEstimate(Record):
    """What one attack of a whole unit is expected to do."""

    key: np.uint64  # the hash of its inputs, or 0 for an empty place in the cache
    mean: float  # the mean damage
    variance: float
    miss: float  # the chance of no damage
    back: float  # the mean damage to the attacker
    harm: float  # what its counters cost the target, as a share of the target's worth
    uses: float  # as in an `Estimate`
    weapons: int  # how many kinds take part


class Foe(Record):
    """An enemy unit, as the active unit sees it."""

    unit: int
    gap: float  # its distance from the active unit
    is_engaged: bool  # it is in a melee with some other unit
    is_twin: bool  # it is the same threat as the foe before it
    # What the active unit could do to it:
    reply: float  # what its striking back costs, for each melee attack on it
    order: int  # 1 if it strikes before the active unit's attack, -1 if the reverse, or else 0
    spared: float  # the share of a melee attack on it that is left after it has struck first
    priority: float  # how promising it is to move toward
    best_band: int  # the active unit's band that gave that priority, or -1
    # What it could do to the active unit in one turn:
    attention: float  # the share of its threat that is expected to fall on the active unit
    melee_threat: float  # if it need not move
    moving_melee_threat: float  # if it moves first
    melee_reach: float
    shot_threat: float  # if it need not move
    moving_shot_threat: float  # if it moves first
    shot_least: float  # the minimum range of that shot
    shot_reach: float
    threat_reach: float  # how far it can move and then attack in either way


_EachFoe = Annotated[Many[float], limits.MODELS_A_SIDE]
_EachAttack = Annotated[Many[float], MOST_VARIANTS * MOST_BANDS * limits.MODELS_A_SIDE]


class FoeColumns(Record):
    """The foes again, as an array for each field, so that eight can be weighed at once."""

    x: _EachFoe
    y: _EachFoe
    radii: _EachFoe  # the sum of its radius and the active unit's
    matters_within: _EachFoe  # the gap inside which a wall between them would change anything
    # Copied from each `Foe`, and from its unit's `Pace`:
    is_engaged: _EachFoe
    attention: _EachFoe
    melee_threat: _EachFoe
    moving_melee_threat: _EachFoe
    melee_reach: _EachFoe
    melee_step: _EachFoe
    shot_threat: _EachFoe
    moving_shot_threat: _EachFoe
    shot_least: _EachFoe
    shot_reach: _EachFoe
    shot_step: _EachFoe
    # By variant, band and foe:
    once: _EachAttack  # the value of one attack
    most: _EachAttack  # the value of as many as a turn allows
    kill_once: _EachAttack  # the chance that one attack destroys it
    kill_most: _EachAttack
    share_once: _EachAttack  # the share of its HP that one attack takes
    # Worked out for the spot that is being weighed:
    gap: _EachFoe  # its distance from the spot
    shot_value: _EachFoe  # the value of shooting it in this turn
    melee_value: _EachFoe  # the value of attacking it in melee in this turn
    prospect: _EachFoe  # the value of the best attack on it in a later turn
    melee_risk: _EachFoe  # what its melee attacks are expected to cost
    shot_risk: _EachFoe  # what its shots are expected to cost


class Claim(Record):
    """What a marker is worth to the active unit."""

    now: float  # the value of standing at it as this round ends
    later: float  # the value of being there for all its scoring; see `later_share`


class Call(Record):
    """A unit that the active one has a reason to be near: an aura, or an action that reaches it."""

    unit: int
    action: int  # its place in the menu, or -1 for an aura
    within: float
    now: float  # what reaching it in this turn gains
    later: float  # what reaching it in a later turn gains
    price: float  # of what the action uses up, if `now` does not count that
    pull: float  # the larger gain, discounted for the distance


class Rival(Record):
    """An enemy of the unit that a forecast is about."""

    unit: int
    attention: float  # as for a `Foe`


class Horizon(Record):
    """The time that a forecast covers, and the enemies that it counts."""

    turns: float  # of the unit itself
    waiting_turns: float  # of each enemy that has yet to act in this round
    done_turns: float  # of each enemy that has acted
    ends_a_turn: bool  # it covers the end of the unit's current turn too
    # What could not change is left out, to save time:
    counts_turns: bool
    counts_harm: bool
    rival_count: int
    rivals: Annotated[Many[Rival], MOST_RIVALS]


class Memo(Record):
    """The last worth that was found for a counter, since each attack of a survey may ask again."""

    is_on: bool
    unit: int
    counter: int
    value: int
    worth: float


class KeptWeapon(Record):
    """A weapon with few uses, and what one must gain to be worth spending."""

    weapon: int
    price: float


class Spot(Record):
    """The parts of the worth of ending a turn somewhere."""

    offence: float  # the value of the turn's attacks
    prospect: float  # and of the best attack in a later turn
    markers_now: float
    markers_later: float
    side_effects: float  # of the ground, and of the plan's first action
    danger: float  # from 0 to 1


class SpecialAction(Record):
    action: int  # its place in the menu
    target: int  # or -1
    worth: float  # of its effects
    change: float  # what it adds to the rest of the unit's turn, or takes from it
    price: float  # of what it uses up


class Move(Record):
    """A candidate for the active unit: a turn plan, with somewhere to go."""

    plan: int  # the index of the `TurnPlan`
    target: int  # the unit to charge, or the best to attack after the move; or -1
    x: float  # the point to move toward
    y: float
    stop: float  # the move ends once it is this near the point
    # The rest is worked out as if it went in a straight line:
    end_x: float
    end_y: float
    goal: int  # the marker that it leads to, or -1
    now: float  # what it gains in this round, less its risk
    later: float  # what it gains in later rounds
    chance: float  # that a charge arrives; 1 for any other move
    spot: Spot
    strikes_first: bool  # its attacks are worth more before the move than after it


class Outlook(Record):
    """What the tactics know about the active unit's choices. Some is kept between its actions."""

    unit: int  # the unit whose `foes` and `claims` are up to date, or -1
    effects_seen: int  # the scratch's `effects_done`, as it was then
    attacked: int  # the unit that it has attacked since, or -1
    models: int  # the models that those two had together before that attack
    side: int  # the side that decides
    rounds_left: int  # counting this one
    caution: float  # the style's, as the state of the battle changes it
    reply_cost: float  # the same
    first_blow: float
    striker: int  # a unit that is about to attack `struck`, or -1
    struck: int
    least_nearness: float  # a forecast takes every enemy to be at least this near; see `nearness`
    probed_uses: float  # the most that any estimate has made of the frame's `probed` payment
    kill_scale: float  # what killing one point of the enemy is worth
    wound_share: float  # the share of a model's worth that wounds take; the rest needs the kill
    most_attacks: int  # the most attacks that the unit can make in a turn
    foe_count: int
    plan_count: int
    move_count: int
    variant_count: int
    call_count: int
    special_count: int
    kept_count: int
    moving_worth: float  # of the effects that follow any move
    minds_ground: bool  # moving, or some kind of terrain, has a worth or slows the unit
    whole_turn: float  # the score of the best turn with no special action
    shot_share: float  # what its shots count for in choosing a spot
    chosen_move: int  # among the moves, or -1 for staying
    is_pressing_on: bool  # that turn is a move toward something
    staying: Move
    to_beat: float  # the score of staying, which a move must beat
    is_under_way: bool  # the unit has made a move's first action, and nothing else has happened
    is_in_place: bool  # all that is left of its plan is to attack
    keeps_all: bool  # moves that do not beat staying are listed too
    # What `weigh_spot` found for the latest spot, beside its score:
    target: int  # the best unit to attack from there, or -1
    offence: float  # the value of the attacks from there
    goal: int  # the marker that it leads to, or -1
    spot: Spot

    specials: Annotated[Many[SpecialAction], 2 * limits.ACTIONS_A_ROSTER]
    variant_keys: Annotated[Many[np.uint64], MOST_VARIANTS]
    calls: Annotated[Many[Call], MOST_CALLS]  # those of one action are together
    kept_weapons: Annotated[Many[KeptWeapon], MOST_KEPT_WEAPONS]
    crossing_worth: Annotated[Many[float], limits.TERRAIN_KINDS]  # of a move that touches each kind
    standing_worth: Annotated[Many[float], limits.TERRAIN_KINDS]  # of ending a turn in each kind
    band: Band  # one that is being tried
    horizon: Horizon
    memo: Memo
    next_turn: TurnPlan  # the attacks of the unit that a forecast is about
    offence_here: Annotated[Many[float], MOST_TURN_PLANS]  # each plan's attacks, made before moving
    plans: Annotated[Many[TurnPlan], MOST_TURN_PLANS]
    moves: Annotated[Many[Move], MOST_MOVES + 1]  # best first; the spare takes one that drops out
    kill_bonus: Annotated[Many[float], 2 * limits.MODELS_A_SIDE]  # for taking a unit off a marker
    claims: Annotated[Many[Claim], limits.MARKERS]
    foes: Annotated[Many[Foe], limits.MODELS_A_SIDE]
    columns: FoeColumns
    estimates: Annotated[Many[UnitEstimate], CACHED_UNIT_ESTIMATES]  # a hash table
