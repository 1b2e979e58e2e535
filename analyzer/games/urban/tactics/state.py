"""The tactics' part of the battle record."""

from enum import IntEnum
from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record

MOST_FOES = 4
MOST_THREATS = 3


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
    patience: float
    rollouts: float  # 0 unless it looks ahead


class Threat(Record):
    model: int
    melee: float
    melee_reach: float
    shot: float
    shot_range: float
    shot_reach: float
    indirect: bool
    outranges: bool
    share: float  # how much of its threat to heed
    here: float  # its threat at the last spot weighed
    at_best: float  # at the best
    at_rest: float  # and where it stands


class Outlook(Record):
    """What the acting model has taken in."""

    speed: float
    score: float  # of the best order so far
    foe_count: int
    foes: Annotated[Many[int], MOST_FOES + 1]
    promise: Annotated[Many[float], MOST_FOES + 1]
    quarry: int
    quarry_weapon: int
    quarry_value: float
    slack: float  # the least that it must move to have any foe in range
    risk: float  # what it costs to stand at the best spot
    threat_count: int
    threat_models: Annotated[Many[int], MOST_THREATS + 1]
    threat_ranks: Annotated[Many[float], MOST_THREATS + 1]
    threats: Annotated[Many[Threat], MOST_THREATS]
    blast: float  # the worst that a threat could do to it as a bystander
    blast_size: float
    errand_value: float
    errand_x: float
    errand_y: float
    errand_stop: float
    splash: Annotated[Many[float], MOST_FOES * limits.WEAPONS_A_MODEL]
