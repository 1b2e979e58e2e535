"""The tactics' part of the battle record."""

from enum import IntEnum
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.compiled.lanes import LANES

MOST_FOES = 4  # as many as `top_four` gives
MOST_THREATS = 3

Few = Annotated[Many[float], LANES]
Each = Annotated[Many[float], limits.MODELS_A_SIDE]


class Tactics(IntEnum):
    STAND = 0
    CHARGE = 1
    SKILLED = 2


class Style(Record):
    """The weights of skilled play. `styles.py` explains them."""

    future: float
    horizon: float
    haste: float
    disarm: float
    urgent: float
    ponderous: float
    caution: float
    brawling: float
    behind: float
    outranged: float
    distant: float
    first_blow: float
    crowd: float
    walled: float
    spread: float
    risk: float
    blood: float
    thrift: float
    friends: float
    fire: float
    drill: float
    patience: float
    rollouts: float  # 0 unless it looks ahead


class Lineup(Record):
    """The enemies on the table, side by side, so that several can be judged at once."""

    x: Each
    y: Each
    radius: Each
    power: Each
    menace: Each
    lure: Each
    screened: Each  # 1 if a barricade hides it, -1 if nothing can, else 0
    values: Annotated[Many[float], limits.WEAPONS_A_MODEL * limits.MODELS_A_SIDE]
    # The verdict on each
    danger: Each
    promise: Each
    weapon: Each
    value: Each
    slack: Each


class Threats(Record):
    """What the most feared enemies could do next turn."""

    count: int
    models: Annotated[Many[int], MOST_FOES]
    x: Few
    y: Few
    radius: Few
    melee: Few
    melee_reach: Few
    shot: Few
    shot_range: Few
    shot_reach: Few
    in_reach: Few  # how much of its shot counts within that reach
    beyond: Few  # and outside it
    walled: Few  # and out of its sight
    share: Few  # how much of its threat to heed
    here: Few  # its threat at the last spot weighed
    at_best: Few  # at the best
    at_rest: Few  # and where it stands
    indirect: Annotated[Many[bool], MOST_THREATS]
    outranges: Annotated[Many[bool], MOST_THREATS]


class Outlook(Record):
    """What the acting model has taken in."""

    speed: float
    score: float  # of the best order so far
    foe_count: int
    foes: Annotated[Many[int], MOST_FOES]
    foe_x: Few
    foe_y: Few
    foe_radius: Few
    quarry: int
    quarry_weapon: int
    quarry_value: float
    slack: float  # the least that it must move to have any foe in range
    risk: float  # what it costs to stand at the best spot
    threats: Threats
    blast: float  # the worst that a threat could do to it as a bystander
    blast_size: float
    errand_value: float
    errand_x: float
    errand_y: float
    errand_stop: float
    splash: Annotated[Many[float], MOST_FOES * limits.WEAPONS_A_MODEL]
    lineup: Lineup
