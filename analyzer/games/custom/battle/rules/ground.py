"""Kinds of terrain, which lie on the table in round patches. A unit is where its centre is."""

import math

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import random_between
from analyzer.games.custom.battle.state import MOST_PATCHES, Battle, Patch
from analyzer.table.geometry import FAR, SLACK, Route, heading, length

_TRIES = 30  # spots for a patch that overlaps no other; the last is taken in any case


@routine
def scatter_patches(battle: Battle, zone: float) -> None:
    """Place each kind's patches in mirrored pairs, between the zones, and an odd one centrally."""
    battle.ground.patch_count = 0
    table = battle.table
    for kind in range(battle.rules.terrain_count):
        terrain = battle.rules.terrain[kind]
        for pair in range((terrain.count + 1) // 2):
            radius = random_between(battle.stream, terrain.smallest, terrain.largest)
            if pair == 0 and terrain.count % 2 == 1:
                _add_patch(battle, kind, table.width / 2, table.depth / 2, radius)
                continue
            x = y = 0.0
            for _attempt in range(_TRIES):
                x = random_between(battle.stream, 0.0, table.width)
                nearest = min(zone + radius, table.depth / 2)
                y = random_between(battle.stream, nearest, table.depth / 2)
                if _is_clear(battle, x, y, radius):
                    break
            _add_patch(battle, kind, x, y, radius)
            _add_patch(battle, kind, table.width - x, table.depth - y, radius)


@inlined
def _add_patch(battle: Battle, kind: int, x: float, y: float, radius: float) -> None:
    ground = battle.ground
    if ground.patch_count < MOST_PATCHES:
        patch = ground.patches[ground.patch_count]
        patch.kind, patch.x, patch.y, patch.radius = kind, x, y, radius
        ground.patch_count += 1


@inlined
def _is_clear(battle: Battle, x: float, y: float, radius: float) -> bool:
    """Return whether a new patch would overlap neither its mirror image nor any other."""
    if length(battle.table.width - 2 * x, battle.table.depth - 2 * y) < 2 * radius:
        return False
    for n in range(battle.ground.patch_count):
        patch = battle.ground.patches[n]
        if length(patch.x - x, patch.y - y) < patch.radius + radius:
            return False
    return True


@inlined
def is_in(patch: Patch, x: float, y: float) -> bool:
    return (patch.x - x) ** 2 + (patch.y - y) ** 2 < patch.radius**2


@routine
def kinds_at(battle: Battle, x: float, y: float) -> int:
    """Return the kinds of terrain at a point, as bits."""
    kinds = 0
    for n in range(battle.ground.patch_count):
        if is_in(battle.ground.patches[n], x, y):
            kinds |= 1 << battle.ground.patches[n].kind
    return kinds


@inlined
def chord_of(patch: Patch, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """Return how far along a line from (x, y) a patch begins and ends, or `FAR` if it is missed."""
    along = (patch.x - x) * dx + (patch.y - y) * dy
    across = (patch.x - x) * dy - (patch.y - y) * dx
    if abs(across) >= patch.radius:
        return FAR, FAR
    half = math.sqrt(patch.radius**2 - across**2)
    return along - half, along + half


@routine
def kinds_between(battle: Battle, x: float, y: float, to_x: float, to_y: float) -> int:
    """Return the kinds of terrain that a straight move touches, as bits."""
    dx, dy, distance = heading(to_x - x, to_y - y)
    kinds = 0
    for n in range(battle.ground.patch_count):
        enters, leaves = chord_of(battle.ground.patches[n], x, y, dx, dy)
        if enters < distance and leaves > 0:
            kinds |= 1 << battle.ground.patches[n].kind
    return kinds


@routine
def kinds_along(battle: Battle, i: int, route: Route) -> int:
    """Return the kinds of terrain that a route of unit i touches, as bits."""
    x, y = battle.table.x[i], battle.table.y[i]
    kinds = 0
    for leg in range(route.legs):
        kinds |= kinds_between(battle, x, y, route.leg_x[leg], route.leg_y[leg])
        x, y = route.leg_x[leg], route.leg_y[leg]
    return kinds


@routine
def walk_line(
    battle: Battle, x: float, y: float, dx: float, dy: float, distance: float, budget: float
) -> tuple[float, float]:
    """Return how much of a straight `distance` a move of `budget` covers, and what is left of it.

    `scratch.slowness` says what a step counts for in each kind. Of several, the slowest holds.
    """
    covered = 0.0
    while covered < distance and budget > 0:
        slowness = 0.0
        next_edge = distance
        for n in range(battle.ground.patch_count):
            patch = battle.ground.patches[n]
            enters, leaves = chord_of(patch, x, y, dx, dy)
            if enters > covered + SLACK:
                next_edge = min(next_edge, enters)
            elif leaves > covered + SLACK:
                next_edge = min(next_edge, leaves)
                slowness = max(slowness, battle.scratch.slowness[patch.kind])
        if slowness == 0:
            slowness = 1.0
        cost = (next_edge - covered) * slowness
        if cost > budget:
            return covered + budget / slowness, 0.0
        covered = next_edge
        budget -= cost
    return covered, budget


@routine
def length_covered(battle: Battle, i: int, route: Route, budget: float) -> float:
    """Return how much of a route unit i covers with a move of `budget`, as for `walk_line`."""
    x, y = battle.table.x[i], battle.table.y[i]
    total = 0.0
    for leg in range(route.legs):
        dx, dy, distance = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        covered, budget = walk_line(battle, x, y, dx, dy, distance, budget)
        total += covered
        x, y = route.leg_x[leg], route.leg_y[leg]
    return total


@routine
def patch_covers(battle: Battle, x: float, y: float, from_x: float, from_y: float) -> bool:
    """Return whether (x, y) is in a patch that gives cover, and an attacker is outside it."""
    for n in range(battle.ground.patch_count):
        patch = battle.ground.patches[n]
        if battle.rules.terrain[patch.kind].gives_cover and is_in(patch, x, y):
            if not is_in(patch, from_x, from_y):
                return True
    return False
