"""How a blast spreads over a plan.

The wave is a front of squares that moves on a square at a time. Where the front parts there is a
junction, and each part goes on by itself with its share of what is left.
"""

import math
from dataclasses import dataclass

from analyzer.games.chain_reaction.data.maps.plan import Cell, Plan

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Charge:
    radius: float  # in the open
    reaches: tuple[float, ...]  # its row of the confined-blast table
    split: bool  # whether its reach is shared among the ways from the charge itself


def is_confined(plan: Plan, at: Cell, charge: Charge) -> bool:
    return plan.inches_wide(plan.widths[at]) <= len(charge.reaches)


def spread(plan: Plan, at: Cell, charge: Charge) -> set[Cell]:
    """The squares whose middles a blast reaches."""
    if not is_confined(plan, at, charge):
        return _circle(plan, at, charge.radius / plan.scale)
    across = plan.widths[at]
    reach = charge.reaches[plan.inches_wide(across) - 1]
    if charge.split:
        reach /= _ways_from(plan, at)
    hit = {at}
    waves = [({at}, {at}, reach, across, 0)]  # a front, its wake, inches left, width, steps taken
    while waves:
        front, wake, left, width, steps = waves.pop()
        ahead = _ahead(plan, front, wake)
        ways = _parts(plan, ahead)
        # Until it has filled its own space, the front parts only into the ways from the charge.
        share = left if steps < across else left / max(len(ways), 1)
        for way in ways:
            new = _width_of(plan, way, width)
            onward = share * min(plan.inches_wide(width) / plan.inches_wide(new), 1) - plan.scale
            if onward > -_ROUNDING:
                hit |= way
                # Each has a wake of its own, so one that comes round a loop can overtake another.
                waves.append((way, wake | ahead, onward, new, steps + 1))
    return hit


def _circle(plan: Plan, at: Cell, radius: float) -> set[Cell]:
    inside = (cell for cell in plan.floor if math.dist(at, cell) <= radius + _ROUNDING)
    return {cell for cell in inside if plan.in_sight(at, cell)}


def _ahead(plan: Plan, front: set[Cell], wake: set[Cell]) -> set[Cell]:
    return {near for cell in front for near in plan.neighbours[cell]} - wake


def _parts(plan: Plan, front: set[Cell]) -> list[set[Cell]]:
    parts, rest = [], set(front)
    while rest:
        parts.append(plan.joined(min(rest), rest))
        rest -= parts[-1]
    return parts


def _width_of(plan: Plan, front: set[Cell], before: int) -> int:
    """A front that is partly in the space it came from keeps that width."""
    widths = [plan.widths[cell] for cell in front]
    return min(max(before, min(widths)), max(widths))


def _ways_from(plan: Plan, at: Cell) -> int:
    front, wake = {at}, {at}
    for _ in range(plan.widths[at]):
        front = _ahead(plan, front, wake)
        wake |= front
    return max(len(_parts(plan, front)), 1)
