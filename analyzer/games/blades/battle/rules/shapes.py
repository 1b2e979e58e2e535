"""The shapes of hazards: a trap is a line, and deadly terrain and broken ground are discs."""

import math

from analyzer.compiled import inlined
from analyzer.games.blades.battle.state import Hazard
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, entry, inside, length, reciprocal


@inlined
def is_trap(hazard: Hazard) -> bool:
    """Only a trap belongs to a side."""
    return hazard.side != NOBODY


@inlined
def covers(hazard: Hazard, x: float, y: float, radius: float) -> bool:
    """Whether a base of this radius at (x, y) would touch the hazard."""
    box = hazard.box
    if is_trap(hazard):
        return inside(box, x, y, radius)
    disc_radius = (box.right - box.left) / 2
    return length(box.left + disc_radius - x, box.bottom + disc_radius - y) < disc_radius + radius


@inlined
def distance_to(hazard: Hazard, x: float, y: float, dx: float, dy: float, radius: float) -> float:
    """How far a base at (x, y) can go in direction (dx, dy) before it touches the hazard.

    Returns FAR if it misses the hazard.
    """
    box = hazard.box
    if is_trap(hazard):
        return entry(box, radius, x, y, reciprocal(dx), reciprocal(dy))
    disc_radius = (box.right - box.left) / 2
    to_x, to_y = box.left + disc_radius - x, box.bottom + disc_radius - y
    radii = disc_radius + radius
    along = to_x * dx + to_y * dy
    aside = to_x * dy - to_y * dx
    if along <= 0 or abs(aside) >= radii:
        return FAR
    return max(along - math.sqrt(radii * radii - aside * aside), 0.0)
