"""What `learned` sees. No feature has a unit or names a roster.

A weight is a model's worth against that of the usual model on the table, and a gain is in usual
models. Most features are squashed to within ±1.
"""

from enum import IntEnum
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.skirmish.learning.crowds import Crowd
from analyzer.skirmish.learning.state import features_of


class Kind(IntEnum):
    """The kinds of choice, each of which has a net."""

    SPOT = 0
    ACT = 1
    ACTIVATION = 2


class Context(Record):
    # The battle, as the side that chooses sees it:
    time_gone: float
    nearly_over: float
    lead: float  # in the share of points lost
    is_ahead: float
    is_behind: float
    power_lead: float
    strength_lead: float  # power times HP, which says who would win a fight to the end
    range_lead: float
    speed_lead: float
    quiet_turns: float
    friends: float  # how many are left
    foes: float
    friends_waiting: float
    # The model that acts, if one does:
    weight: float
    health: float
    power: float  # against its own worth
    melee_share: float  # of its best blow and shot together
    speed: float
    range: float  # of the weapon that it plans to use
    planned_value: float  # of an attack with that
    plans_melee: float
    plans_heavy: float
    has_no_foe: float
    has_choice: float  # of weapons
    has_aura: float
    has_task: float
    move_needed: float
    has_indirect: float  # a weapon that needs no sight
    outgunned: float  # their shots at it, against its own best
    frailty: float  # what the enemies who can come at it could take from it


class Spot(Record):
    """A stance and a place to end a move, with the best act from there."""

    # What `weigh_route` finds:
    gain: float
    delay: float
    formation: float
    readiness: float
    surroundings: float
    risk: float
    exposure: float
    worst_threat: float
    threat_escaped: float  # the share of all that its threats could do
    # The models near the spot:
    threat: float
    threat_beside: float
    shooters_pinned: float
    ends_engaged: float
    foes_near: float
    nearest_foe: float
    beyond_their_reach: float
    beyond_its_range: float
    best_foe_beyond_range: float
    best_foe_in_range: float
    progress: float  # toward its best foe
    friends_near: float
    waiting_friends_near: float
    nearest_friend: float
    # The move:
    distance: float
    stays: float
    moves_half: float
    is_aloft: float
    is_shielded: float
    forward: float
    off_centre: float
    near_edge: float
    near_wall: float
    # The act, as in `Deed`:
    attacks: float
    uses_ability: float
    value: float
    share_taken: float
    is_planned: float
    is_melee: float
    is_indirect: float
    is_limited: float
    target_weight: float
    target_power: float
    target_health: float


class Deed(Record):
    """An attack, or the use of an ability."""

    attacks: float
    uses_ability: float
    value: float
    share_taken: float  # of the target's worth, by the attack itself
    harm_to_target: float  # in points
    power_silenced: float
    is_planned: float
    is_melee: float
    is_indirect: float
    is_limited: float
    hits_several: float
    has_effects: float
    target_weight: float
    target_power: float
    target_health: float
    target_attacked: float  # in its last turn
    target_reaches_back: float
    target_shoots: float
    target_has_aura: float
    distance: float


class Activation(Record):
    """A model that could act next."""

    weight: float
    health: float
    power: float
    melee_share: float
    speed: float
    range: float
    has_blast: float
    has_action: float
    nearest_foe: float
    beyond_its_range: float
    can_attack_standing: float
    can_attack: float
    threat: float
    last_attack: float


class Position(Record):
    """For the critic. Each is a sum over the chooser's side, less that over the enemy."""

    points: float
    health: float
    models: float
    power: float
    melee_power: float
    damaged_power: float
    power_in_range: float
    power_in_reach: float
    power_near: float
    points_in_reach: float
    last_attacks: float
    risks: float  # that its models ran where they ended their last moves
    exposures: float
    spread: float
    starting_points: float
    # Not leads:
    all_health: float
    all_in_reach: float
    power_waiting: float
    waiting_in_range: float
    waiting_in_reach: float
    acted_exposures: float
    acted_in_reach: float
    sure_lead: float  # the lead, as far as there is no time left to change it
    best_gain: float
    is_act: float
    is_activation: float


# One model's choice moves the result so little that any bonus for entropy drowns it.
FEATURES = features_of(
    {"spot": Spot, "act": Deed, "activation": Activation},
    Context,
    Position,
    entropy_bonus=0.0,
    firmness=3.0,
)


class Scene(Record):
    """Working space, for the choice at hand."""

    usual_worth: float
    scale: float  # what a gain in points is divided by
    all_threats: float  # what the feared enemies could do to the acting model at their best
    best_gain: float
    friends: Crowd
    foes: Crowd
    # Of each model, as it ended its last move:
    risks: Annotated[Many[float], 2 * limits.MODELS_A_SIDE]
    exposures: Annotated[Many[float], 2 * limits.MODELS_A_SIDE]
    listed: Annotated[Many[int], limits.MODELS_A_SIDE]  # what each option stands for
    context: Context
    spot: Spot
    deed: Deed
    activation: Activation
    position: Position
