"""How a blast spreads over a plan.

The wave is a front of squares that moves on a square at a time. Where the front parts there is a
junction, and each part goes on by itself with its share of what is left.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from analyzer.games.chain_reaction.data.maps.plan import ROUNDING, Cell, Plan


@dataclass(frozen=True)
class Charge:
    """How far a weapon's blast goes, in inches."""

    radius: float  # in the open
    reaches: tuple[float, ...]  # its row of the confined-blast table
    split: bool  # whether its reach is shared among the ways from the charge itself


class _Wave(NamedTuple):
    """One part of a confined blast, on its way."""

    front: set[Cell]
    wake: set[Cell]  # the squares that it has passed, and does not go back to
    inches_left: float
    width: int  # of the space that it is in, in squares
    travelled: int  # squares from the charge


def is_confined(plan: Plan, at: Cell, charge: Charge) -> bool:
    """Whether a square's space is narrow enough for the confined-blast table to apply."""
    return plan.inches_wide(plan.widths[at]) <= len(charge.reaches)


def spread(plan: Plan, at: Cell, charge: Charge) -> set[Cell]:
    """The squares whose middles a blast reaches."""
    if not is_confined(plan, at, charge):
        return _circle(plan, at, charge.radius / plan.scale)
    first_width = plan.widths[at]
    reach = charge.reaches[plan.inches_wide(first_width) - 1]
    if charge.split:
        reach /= _ways_from(plan, at)
    hit = {at}
    waves = [_Wave({at}, {at}, reach, first_width, 0)]
    while waves:
        wave = waves.pop()
        ahead = _ahead(plan, wave.front, wave.wake)
        ways = _parts(plan, ahead)
        share = wave.inches_left
        # Until it has filled its own space, the front parts only into the ways from the charge.
        if wave.travelled >= first_width:
            share /= max(len(ways), 1)
        for way in ways:
            width = _width_of(plan, way, wave.width)
            # A wider space thins the wave, but a narrower one does not lengthen it.
            thinning = min(plan.inches_wide(wave.width) / plan.inches_wide(width), 1)
            inches_left = share * thinning - plan.scale
            if inches_left > -ROUNDING:
                hit |= way
                # Each has a wake of its own, so one that comes round a loop can overtake another.
                waves.append(_Wave(way, wave.wake | ahead, inches_left, width, wave.travelled + 1))
    return hit


def _circle(plan: Plan, at: Cell, radius: float) -> set[Cell]:
    """The squares in sight of `at` and within a radius, which is counted in squares."""
    inside = (cell for cell in plan.floor if math.dist(at, cell) <= radius + ROUNDING)
    return {cell for cell in inside if plan.in_sight(at, cell)}


def _ahead(plan: Plan, front: set[Cell], wake: set[Cell]) -> set[Cell]:
    """The squares that a front moves into next."""
    return {near for cell in front for near in plan.neighbours[cell]} - wake


def _parts(plan: Plan, front: set[Cell]) -> list[set[Cell]]:
    """Split a front into its connected parts."""
    parts = []
    rest = set(front)
    while rest:
        part = plan.reachable(min(rest), rest)
        parts.append(part)
        rest -= part
    return parts


def _width_of(plan: Plan, front: set[Cell], before: int) -> int:
    """The width of a front's space. While partly in the last space, it keeps that width."""
    widths = [plan.widths[cell] for cell in front]
    return min(max(before, min(widths)), max(widths))


def _ways_from(plan: Plan, at: Cell) -> int:
    """How many separate ways lead away from a square."""
    front, wake = {at}, {at}
    for _ in range(plan.widths[at]):
        front = _ahead(plan, front, wake)
        wake |= front
    return max(len(_parts(plan, front)), 1)
