"""What `learned` sees. No feature has a unit or names a rule, so each means the same in any game.

A weight is a unit's price against that of the usual unit on the table, and a gain is in usual
units. A unit waits if its turn in this round has yet to begin. Most are squashed to within ±1.
"""

from enum import IntEnum
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.skirmish.learning.crowds import Crowd
from analyzer.skirmish.learning.state import features_of


class Kind(IntEnum):
    """The kinds of choice, each of which has a net."""

    ACTION = 0
    TARGET = 1
    ACTIVATION = 2
    REACTION = 3


class Context(Record):
    # The battle, as the side that chooses sees it:
    by_markers: float
    rounds_left: float
    is_last_round: float
    is_last_but_one: float
    phase: float
    marker_lead: float
    kill_lead: float
    wound_lead: float
    strength_lead: float
    markers_held: float  # less the enemy's
    markers_likely: float  # the same, counting those who can still reach them
    final_lead: float  # if the markers stayed as they are
    friends_waiting: float
    foes_waiting: float
    no_foe_waits: float
    waiting_lead: float
    # The unit that chooses, if one does:
    weight: float
    health: float
    has_shots: float
    speed: float
    is_engaged: float
    actions_left: float
    hp: float
    has_moved: float
    counter_harm: float
    power: float  # its best attack on the mean foe, against its own worth
    frailty: float  # the same for that foe's attack on it


class Action(Record):
    """One way to spend the rest of a turn: where it ends, its attack, and any other effect."""

    # What `weigh_spot` finds:
    markers_now: float
    markers_later: float
    prospect: float
    danger: float
    side_effects: float  # of the ground, and of an action that moves
    # The units near the spot:
    threat: float
    waiting_threat: float
    threat_beside: float
    shooters_pinned: float
    ends_engaged: float
    foes_near: float
    waiting_foes_near: float
    nearest_foe: float
    beyond_their_reach: float
    beyond_its_reach: float
    friends_near: float
    waiting_friends_near: float
    # The place:
    distance: float
    forward: float
    off_centre: float
    is_at_marker: float
    marker_nearness: float
    markers_won: float  # by its being there
    markers_in_reach: float
    keeps_its_goal: float
    # The nearest marker, each times its nearness:
    marker_friends: float
    marker_foes: float
    marker_waiting_foes: float  # that can still reach it in this round
    marker_later_foes: float
    marker_holder: float
    # The attack, as in `Target`:
    attacks: float
    offence: float
    kill_chance: float
    share_taken: float
    weight_killed: float
    weight_taken: float
    target_waits: float
    target_health: float
    target_is_engaged: float
    target_is_at_marker: float
    target_threat: float
    is_melee: float
    # The plan:
    stays: float
    strikes_first: float
    charge_chance: float
    only_moves: float
    # A special action, by the worth that rolling its effects finds:
    is_special: float
    effects: float
    own_turn: float  # what it adds to the rest of the unit's turn, or takes from it
    price: float  # of what it uses up
    action_cost: float
    on_a_friend: float
    on_a_foe: float
    recipient_weight: float
    recipient_health: float
    recipient_waits: float
    recipient_is_engaged: float


class Target(Record):
    offence: float  # the attack's value
    kill_chance: float
    share_taken: float  # of the target's HP
    weight_killed: float
    weight_taken: float
    waits: float
    health: float
    is_engaged: float
    is_at_marker: float
    threat: float  # to the attacker
    is_melee: float
    weight: float
    has_shots: float
    distance: float


class Activation(Record):
    """A unit that could act next."""

    priority: float  # `skilled`'s
    weight: float
    health: float
    hp: float
    speed: float
    is_engaged: float
    has_shots: float
    has_control: float
    helps_others: float
    nearest_foe: float
    beyond_its_reach: float
    can_attack: float
    can_attack_standing: float
    waiting_targets: float  # the weight of those that it could attack before they act
    waiting_targets_standing: float
    softest_target: float  # the most weight for a HP
    threat: float
    waiting_threat: float
    is_at_marker: float
    marker_nearness: float
    marker_friends: float
    marker_foes: float


class Reaction(Record):
    """Using an optional effect. Declining it has all of these at 0."""

    accepts: float
    gain: float
    price: float
    gain_for_price: float
    has_few_uses: float
    changes_a_strike: float
    is_in_own_turn: float


class Position(Record):
    """For the critic. Most are sums of weights: the chooser's side's, less the enemy's."""

    strength: float
    health: float
    units: float
    waiting: float
    waiting_in_range: float
    waiting_in_reach: float
    in_range: float
    in_reach: float
    soft_targets: float
    under_pressure: float
    free_shooters: float
    at_markers: float
    without_control: float
    speed: float
    counter_harm: float
    marker_pull: float  # who will be at the markers in the end
    markers_alone: float
    markers_outnumbered: float
    markers_kept: float
    score: float
    kills: float
    points: float  # of the armies as they began
    # Not leads:
    all_strength: float
    all_in_reach: float
    all_waiting_in_reach: float
    is_activation: float
    is_target: float
    is_starter: float
    best_score: float
    best_kill: float
    best_marker: float


FEATURES = features_of(
    {"action": Action, "target": Target, "activation": Activation, "reaction": Reaction},
    Context,
    Position,
    entropy_bonus=1.6,
    firmness=0.5,
)


class Post(Record):
    """The control at a marker, in usual units, without the unit that chooses."""

    ours: float
    ours_settled: float  # of friends who have had their turn
    ours_coming: float  # of friends who can still reach it in this round
    theirs: float
    theirs_coming: float
    theirs_later: float  # of enemies who are one turn away
    holder: float  # 1 for this side and -1 for the enemy, if a marker stays held; or else 0


class Scene(Record):
    """Working space, for the choice at hand."""

    # The usual unit on the table:
    usual_points: float
    usual_hp: float
    usual_stride: float
    scale: float  # what a gain in points is divided by
    posts: Annotated[Many[Post], limits.MARKERS]
    is_at_marker: Annotated[Many[bool], 2 * limits.MODELS_A_SIDE]
    friends: Crowd
    foes: Crowd  # in the order of the outlook's
    foe_places: Annotated[Many[int], 2 * limits.MODELS_A_SIDE]  # each enemy's place there
    # The most that any option does, for the critic:
    best_kill: float
    best_marker: float
    values: Annotated[Many[float], limits.MODELS_A_SIDE]  # of attacking each foe
    listed: Annotated[Many[int], limits.MODELS_A_SIDE]  # what each option stands for
    # The unit that has just moved in its own turn, or -1, and where it came from:
    walker: int
    from_x: float
    from_y: float
    context: Context
    action: Action
    target: Target
    activation: Activation
    reaction: Reaction
    position: Position
