"""A side's units as columns, so that a spot can be measured against eight of them at once."""

from typing import Annotated, NamedTuple

from analyzer import limits
from analyzer.compiled import Many, Record, inlined, routine
from analyzer.compiled.lanes import LANES, choose, lanes, least, put, total
from analyzer.table.geometry import FAR, length

_Column = Annotated[Many[float], limits.MODELS_A_SIDE + LANES]


class Crowd(Record):
    count: int
    x: _Column
    y: _Column
    radii: _Column  # the sum of its radius and that of the unit that acts
    weight: _Column  # its price, against the usual unit's
    waits: _Column  # 1 if it has yet to act in this round
    threat: _Column  # the share of the acting unit that it could take in a turn
    reach: _Column  # how far it can move and attack
    shoots: _Column  # 1 if it does more by shooting than in melee


class Nearness(NamedTuple):
    """How a crowd stands to a spot."""

    nearest: float  # the gap to the nearest of them
    margin: float  # how far the spot is outside the reach of them all; negative if inside
    weight: float  # of them all, each counting less the farther it is
    waiting_weight: float  # the same, of those who have yet to act
    threat: float  # of those who can reach the spot
    waiting_threat: float
    threat_beside: float  # of those in melee range of it
    shooters_beside: float  # the weight of those


@inlined
def close_crowd(crowd: Crowd) -> None:
    """Fill the lanes past the last unit with units that are far off and count for nothing."""
    end = crowd.count
    none = choose(lanes(crowd.x, end) > 0.0, 0.0, 0.0)
    put(crowd.x, end, none + FAR)
    put(crowd.weight, end, none)
    put(crowd.threat, end, none)


@routine
def nearness_of(crowd: Crowd, x: float, y: float, stride: float, melee_range: float) -> Nearness:
    """A unit half a `stride` off counts for half of its weight."""
    none = 0.0 * lanes(crowd.weight, 0)
    nearest = margin = none + FAR
    weight = waiting_weight = threat = waiting_threat = threat_beside = shooters_beside = none
    falloff = 4 / (stride * stride)
    for first in range(0, crowd.count, LANES):
        between = length(lanes(crowd.x, first) - x, lanes(crowd.y, first) - y)
        gap = max(between - lanes(crowd.radii, first), 0.0)
        beyond, waits = gap - lanes(crowd.reach, first), lanes(crowd.waits, first)
        own_weight, own_threat = lanes(crowd.weight, first), lanes(crowd.threat, first)
        nearest, margin = min(nearest, gap), min(margin, beyond)
        near_weight = own_weight / (1 + gap * gap * falloff)
        weight += near_weight
        waiting_weight += near_weight * waits
        near_threat = choose(beyond <= 0.0, own_threat, 0.0)
        threat += near_threat
        waiting_threat += near_threat * waits
        is_beside = gap <= melee_range
        threat_beside += choose(is_beside, own_threat, 0.0)
        shooters_beside += choose(is_beside, own_weight * lanes(crowd.shoots, first), 0.0)
    return Nearness(
        least(nearest),
        least(margin),
        total(weight),
        total(waiting_weight),
        total(threat),
        total(waiting_threat),
        total(threat_beside),
        total(shooters_beside),
    )
