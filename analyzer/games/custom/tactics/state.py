"""What the tactics work out and remember."""

from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record

MOST_BANDS = 6
MOST_GAITS = 24
MOST_PLANS = 12
KNOWN_HITS = 2**12


class Style(Record):
    """`styles.py` says what each is."""

    rollouts: float
    bearings: float
    plans: float
    foes: float
    next_turn: float
    delay_cost: float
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


class Band(Record):
    """The distances at which some of a unit's weapons work."""

    least: float
    reach: float
    kind: int


class Pace(Record):
    """What a unit can do in a whole turn."""

    stride: float
    shot_step: float  # the farthest that it can move and still shoot
    blow_step: float
    shots: int  # attacks, if it stands
    moving_shots: int
    blows: int
    moving_blows: int


class Gait(Record):
    """A way to spend what is left of a turn: one action, maybe more moves, and then attacks."""

    action: int  # the first, or -1 for staying
    distance: float
    spread: float  # how far a rolled distance is from its mean, at most
    shots: int
    blows: int
    may_engage: bool
    may_strike_first: bool  # its attacks are actions of their own, so they can come before the move
    is_charge: bool
    charge: float  # the mean reach of a charge that could follow, or 0
    charge_spread: float
    charge_blows: int


class Hit(Record):
    """What one attack of a whole unit is expected to do."""

    key: np.uint64
    mean: float
    variance: float
    miss: float  # the chance of no damage
    back: float
    harm: float


class Foe(Record):
    unit: int
    gap: float
    is_engaged: bool  # with another of ours
    worth: float  # of all that is left of it
    reply: float  # what its striking back costs
    priority: float
    best_band: int
    once: Annotated[Many[float], MOST_BANDS]  # the value of one attack on it
    most: Annotated[Many[float], MOST_BANDS]  # and of as many as a turn allows
    attention: float  # the share of its threat that falls on this unit
    blow_threat: float
    moving_blow_threat: float
    blow_reach: float
    shot_threat: float
    moving_shot_threat: float
    shot_least: float
    shot_reach: float
    threat_reach: float  # of either, after a move


_EachFoe = Annotated[Many[float], limits.MODELS_A_SIDE]
_EachBand = Annotated[Many[float], MOST_BANDS * limits.MODELS_A_SIDE]


class Line(Record):
    """The foes again, side by side, for a spot to be weighed against several at once."""

    x: _EachFoe
    y: _EachFoe
    radii: _EachFoe  # its own and the unit's
    matters_within: _EachFoe  # the gap inside which a wall between them would change anything
    is_engaged: _EachFoe
    attention: _EachFoe
    blow_threat: _EachFoe
    moving_blow_threat: _EachFoe
    blow_reach: _EachFoe
    blow_step: _EachFoe
    shot_threat: _EachFoe
    moving_shot_threat: _EachFoe
    shot_least: _EachFoe
    shot_reach: _EachFoe
    shot_step: _EachFoe
    once: _EachBand
    most: _EachBand
    # Of the spot that is being weighed.
    gap: _EachFoe
    shots: _EachFoe
    blows: _EachFoe
    prospect: _EachFoe
    blow_risk: _EachFoe
    shot_risk: _EachFoe


class Claim(Record):
    """What a marker is worth to this unit."""

    now: float  # for standing on it as this round ends
    later: float  # for each share of the later scoring that it can get there for


class Plan(Record):
    gait: int
    target: int
    x: float
    y: float
    stop: float
    end_x: float  # these five are by a straight line
    end_y: float
    goal: int
    now: float
    later: float
    strikes_first: bool


class Outlook(Record):
    unit: int  # whose `foes` are up to date, or -1
    attacked: int  # the unit that it has attacked since, or -1
    models: int  # that the two had then
    rounds_left: int  # with this one
    kill_scale: float
    wound_share: float
    most_attacks: int  # in a turn
    foe_count: int
    gait_count: int
    plan_count: int
    to_beat: float  # the score of staying
    is_under_way: bool  # it has made a plan's first move, and nothing else has happened
    is_in_place: bool  # all that is left of its plan is to attack
    keeps_all: bool  # plans that do not beat it too
    # What `weigh` found beside a spot's score.
    target: int
    offence: float
    goal: int
    offence_here: Annotated[Many[float], MOST_GAITS]
    gaits: Annotated[Many[Gait], MOST_GAITS]
    plans: Annotated[Many[Plan], MOST_PLANS + 1]
    kill_bonus: Annotated[Many[float], 2 * limits.MODELS_A_SIDE]  # for taking a unit off a marker
    claims: Annotated[Many[Claim], limits.MARKERS]
    foes: Annotated[Many[Foe], limits.MODELS_A_SIDE]
    line: Line
    hits: Annotated[Many[Hit], KNOWN_HITS]
