"""The tactics' part of the battle record."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.compiled.lanes import LANES
from analyzer.games.urban.tactics.learned.features import Scene as Scene
from analyzer.skirmish.learning.state import Policy

MOST_FOES = 4  # as many as `top_four` gives
FEW_THREATS = 3  # as many as `skilled` fears. `careful` fears all that can reach it.
MOST_SCOUTED = 64
ROW = limits.MODELS_A_SIDE  # the length of one weapon's row, where each has a value for each enemy

# An enemy's `cover`. Nothing hides one that is aloft. A wall may hide one with no barricade.
ALOFT = -1.0
NO_BARRICADE = 0.0
BEHIND_BARRICADE = 1.0

OneVector = Annotated[Many[float], LANES]
PerSpot = Annotated[Many[float], MOST_SCOUTED]
PerEnemy = Annotated[Many[float], limits.MODELS_A_SIDE]
PerWeaponAndEnemy = Annotated[Many[float], limits.WEAPONS_A_MODEL * limits.MODELS_A_SIDE]


class Style(Record):
    """The weights of skilled play. `styles.py` explains them."""

    delay_cost: float
    weapon_turns: float
    near_foe_bias: float
    power_share: float
    attacker_bonus: float
    heavy_blow: float
    plan_turns: float
    turn_cost: float
    kiting_foe: float
    outmatched: float
    poor_act: float
    caution: float
    melee_caution: float
    losing_caution: float
    outranged: float
    out_of_reach: float
    kill_trust: float
    other_targets: float
    on_the_move: float
    behind_wall: float
    overkill: float
    lone_cost: float
    escort: float
    bunching_cost: float
    reaction_cost: float
    own_hp_cost: float
    limited_use_cost: float
    friendly_fire_cost: float
    fire: float
    undodged: float
    volley_edge: float
    patience: float
    bearings: float  # 0 unless it plays carefully, as are the next three
    ready: float
    near_ready: float
    straggling_cost: float
    rollouts: float  # 0 unless it looks ahead
    lurk_delay_cost: float
    lurk_caution: float  # 0 if it never lies in wait
    lurk_outranged: float
    lurk_out_of_reach: float
    lurk_peeking: float
    foes: float
    bold: float
    timid: float
    barricade: float
    policy: Policy


class Parts(Record):
    """What the score of a spot is made of, in points."""

    gain: float  # of the act
    delay: float  # what is forgone before its best foe and its task are reached
    formation: float  # the cost of being apart from the main body
    readiness: float
    surroundings: float  # auras, less fires and charges
    risk: float
    exposure: float  # what all its threats could do there, if nothing else drew them
    worst_threat: float


class Enemies(Record):
    """The enemies on the table, with an array for each field, so that eight are judged at once.

    They are in the order of their side's `standing`.
    """

    x: PerEnemy
    y: PerEnemy
    radius: PerEnemy
    power: PerEnemy
    threat_range: PerEnemy
    taunt_factor: PerEnemy  # multiplies the value of attacking it; 1 unless it taunts
    cover: PerEnemy  # from the acting model: `ALOFT`, `NO_BARRICADE` or `BEHIND_BARRICADE`
    # The value of one attack on each enemy, with a row for each of the acting model's weapons
    attack_values: PerWeaponAndEnemy
    plan_values: PerWeaponAndEnemy  # the same, with the extra weapons that would fire too
    plan_delays: PerWeaponAndEnemy  # the turns lost before that attack
    plan_priorities: PerWeaponAndEnemy  # as `priority`, if it had no other weapon
    # What `survey` makes of each
    distance: PerEnemy
    danger: PerEnemy  # how much it is to be feared; good only for ranking
    priority: PerEnemy  # how much it is worth going for; good only for ranking
    best_weapon: PerEnemy
    best_value: PerEnemy  # of one attack with that weapon, in points
    move_needed: PerEnemy  # in cm, to have it in range of a weapon that can hurt it


class Threats(Record):
    """What the most feared enemies could do next turn. Values are in points, and lengths in cm."""

    count: int
    models: Annotated[Many[int], limits.MODELS_A_SIDE]
    x: PerEnemy
    y: PerEnemy
    radius: PerEnemy
    melee: PerEnemy  # the value of its best blow
    melee_reach: PerEnemy  # with the move that it may make first
    shot: PerEnemy  # the value of its best shot
    shot_range: PerEnemy
    shot_reach: PerEnemy  # with the move that it may make first
    in_reach: PerEnemy  # the share of its shot that counts within that reach
    beyond: PerEnemy  # the share that counts outside it
    walled: PerEnemy  # the share that counts out of its sight
    share: PerEnemy  # the share of its threat that other targets are not expected to draw
    here: PerEnemy  # its threat at the last spot weighed
    at_best: PerEnemy  # at the best spot so far
    at_rest: PerEnemy  # where the model stands
    indirect: Annotated[Many[bool], limits.MODELS_A_SIDE]
    outranges: Annotated[Many[bool], limits.MODELS_A_SIDE]


class Scouted(Record):
    """Spots that have had a quick look. Values are in points."""

    count: int
    x: PerSpot
    y: PerSpot
    shelter: PerSpot  # the share of the shots at it that a barricade leaves, if it does not attack
    gain: PerSpot
    risk: PerSpot


class MainBody(Record):
    """Sums over a side's models that can move, each times its power."""

    power: float
    x: float
    y: float
    advance: float  # the cm that it is expected to move up this turn


class Outlook(Record):
    """What the acting model knows as it chooses. Values are in points, and lengths in cm."""

    speed: float
    score: float  # of the best order so far
    foe_count: int
    foes: Annotated[Many[int], MOST_FOES]  # those most worth attacking, the best first
    foe_x: OneVector
    foe_y: OneVector
    foe_radius: OneVector
    foe_value: OneVector  # the value of one attack on each of those foes
    foe_weapon: OneVector  # the weapon for that attack
    best_foe: int  # the one that it moves toward, or NOBODY
    best_foe_weapon: int
    best_foe_value: float  # of one attack on it with that weapon
    closing_range: float  # how near to that foe it must end a turn, to attack it in the next
    move_needed: float  # the least that it must move to have any foe in range
    risk: float  # what it costs to stand at the best spot
    is_busy: bool  # the best order so far has an act that is worth stopping for
    keeps_all: bool  # every spot that is weighed goes into `battle.candidates`
    last_stance: int  # that its threats were assessed in
    caution: float  # its side's, unless it has a reason of its own
    # The way to its worst threat, and how far that way its friends will be
    forward_x: float
    forward_y: float
    front: float  # FAR if that does not matter
    has_support: bool  # its friends together do at least half the harm that it does
    threats: Threats
    blast: float  # the worst that a threat could do to it as a bystander
    blast_size: float  # the radius of that blast
    support_task_value: float  # points a turn for reaching a friend or corpse; 0 for no task
    support_task_x: float
    support_task_y: float
    support_task_stop: float  # how near to that point it must get
    # What an attack does to bystanders, by `splash_slot`. FAR until it is worked out.
    splash: Annotated[Many[float], MOST_FOES * limits.WEAPONS_A_MODEL]
    enemies: Enemies
    scouted: Scouted
