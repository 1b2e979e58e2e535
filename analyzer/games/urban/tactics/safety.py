"""The spots that `skilled` tries in order to be safer."""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, bits, choose
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.charges import centre_of, radius_of
from analyzer.games.urban.battle.state import Battle, Stance
from analyzer.games.urban.tactics.spots import weigh_move, weigh_shorter_move
from analyzer.games.urban.tactics.threats import count_neighbours, fights_in_melee, risk_after
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import (
    CONTACT_GAP,
    FAR,
    Box,
    Boxes,
    Table,
    boxes_from,
    gap,
    heading,
    length,
    toward,
)

_SIN_60 = math.sqrt(0.75)
_CLEARANCE = 0.5  # cm left between a base and the edge of a blast
_MUCH_SAFER = 0.8  # a diagonal move is weighed only if it cuts the risk to this share


@routine
def weigh_edge_of_reach(battle: Battle, i: int, stop: float) -> None:
    """Weigh a move toward the best foe that stops short of each threat that cannot yet reach it."""
    outlook = battle.outlook
    table = battle.table
    room = battle.outlook.speed
    threats = outlook.threats
    for t in range(threats.count):
        reach = max(threats.melee_reach[t], threats.shot_reach[t])
        spare = gap(table, i, threats.models[t]) - reach - CONTACT_GAP
        if spare > 0:
            room = min(room, spare)
    if room > 1:
        j = outlook.best_foe
        weigh_shorter_move(battle, i, table.x[j], table.y[j], stop, room)


@routine
def weigh_retreat(battle: Battle, i: int) -> None:
    """Weigh leaving the threats: half a move to shoot from there, or a full one to flee."""
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    armed = outlook.best_foe != NOBODY
    if fights_in_melee(battle):
        return
    # A slight pull toward the centre keeps it out of corners.
    away_x = (table.width / 2 - table.x[i]) / table.width * 1e-3
    away_y = (table.depth / 2 - table.y[i]) / table.depth * 1e-3
    chased = not armed
    threats = outlook.threats
    for t in range(threats.count):
        j = threats.models[t]
        dx, dy, distance = toward(table, j, i)
        weight = (threats.at_rest[t] / me.worth + 0.01) / distance
        away_x += dx * weight
        away_y += dy * weight
        if threats.melee[t] > threats.shot[t] and gap(table, i, j) <= threats.melee_reach[t]:
            chased = True
    dx, dy, _ = heading(away_x, away_y)
    x, y = table.x[i] + dx * outlook.speed, table.y[i] + dy * outlook.speed
    if armed:
        weapon = battle.weapons[outlook.best_foe_weapon]
        room = weapon.range - gap(table, i, outlook.best_foe) - CONTACT_GAP
        if room > 0.5:
            weigh_move(battle, i, x, y, 0.0, min(half_of(outlook.speed), room))
    # Running only puts the fight off, unless time is on its side or friends can use that time.
    gains_by_running = not armed or battle.sides[me.side].is_ahead or outlook.has_support
    if (chased and gains_by_running) or battle.weapons[outlook.best_foe_weapon].grace != NOBODY:
        weigh_move(battle, i, x, y, 0.0, outlook.speed)


@routine
def weigh_diagonal(battle: Battle, i: int) -> None:
    """Weigh a full move diagonally toward the best foe, if either side is much the safer."""
    outlook = battle.outlook
    table = battle.table
    dx, dy, _ = toward(table, i, outlook.best_foe)
    x, y = table.x[i], table.y[i]
    along = 0.8 * outlook.speed  # 0.8 ahead and 0.6 aside make one full move
    least = _MUCH_SAFER * outlook.risk
    best_x, best_y = FAR, FAR
    for aside in (-0.6 * outlook.speed, 0.6 * outlook.speed):
        table.x[i] = x + dx * along - dy * aside
        table.y[i] = y + dy * along + dx * aside
        risk = risk_after(battle, i, battle.order, least)
        if risk < least:
            least, best_x, best_y = risk, table.x[i], table.y[i]
    table.x[i], table.y[i] = x, y
    if best_x < FAR:
        weigh_move(battle, i, best_x, best_y, 0.0, outlook.speed)


@routine
def weigh_spacing(battle: Battle, i: int, x: float, y: float, budget: float) -> None:
    """Weigh the spot (x, y), swung round the best foe until no blast there catches a neighbour."""
    outlook = battle.outlook
    table = battle.table
    _, k = count_neighbours(battle, i, x, y)
    if k == NOBODY:
        return
    j = outlook.best_foe
    if j == NOBODY:
        j = outlook.threats.models[0]
    dx, dy, distance = heading(x - table.x[j], y - table.y[j])
    aside = (table.y[k] - y) * dx - (table.x[k] - x) * dy
    shift = aside - math.copysign(outlook.blast_size + table.radius[k] + _CLEARANCE, aside)
    dx, dy, _ = heading(dx * distance - dy * shift, dy * distance + dx * shift)
    weigh_move(battle, i, table.x[j] + dx * distance, table.y[j] + dy * distance, 0.0, budget)


@routine
def weigh_leaving_blasts(battle: Battle, i: int) -> None:
    """Weigh spots all round the edge of each charge's blast that is within a move."""
    table = battle.table
    speed = battle.outlook.speed
    for n in range(battle.charge_count):
        x, y = centre_of(battle, battle.charges[n])
        ring = radius_of(battle, battle.charges[n]) + table.radius[i] + _CLEARANCE
        dx, dy, distance = heading(table.x[i] - x, table.y[i] - y)
        if distance < ring + speed:
            for _ in range(6):  # turning by 60° each time
                weigh_move(battle, i, x + dx * ring, y + dy * ring, 0.0, speed)
                dx, dy = 0.5 * dx - _SIN_60 * dy, _SIN_60 * dx + 0.5 * dy


@routine
def weigh_all_round(battle: Battle, i: int, bearings: int, budget: float) -> None:
    """Weigh a move of `budget` cm on each of some bearings, counted from the worst threat's."""
    table = battle.table
    dx, dy, _ = toward(table, i, battle.outlook.threats.models[0])
    cos, sin = math.cos(2 * math.pi / bearings), math.sin(2 * math.pi / bearings)
    for _ in range(bearings):
        weigh_move(battle, i, table.x[i] + dx * budget, table.y[i] + dy * budget, 0.0, budget)
        dx, dy = cos * dx - sin * dy, sin * dx + cos * dy


@routine
def weigh_all_cover(battle: Battle, i: int) -> None:
    """Weigh a spot behind each wall and barricade within a move, as the worst threat sees them."""
    table = battle.table
    speed = battle.outlook.speed
    j = battle.outlook.threats.models[0]
    x, y = table.x[i], table.y[i]
    for k in range(table.wall_count + table.barricade_count):
        box = piece_of_terrain(table, k)
        spot_x, spot_y = behind(box, table.x[j], table.y[j], x, y, table.radius[i])
        if length(spot_x - x, spot_y - y) <= speed:
            weigh_move(battle, i, spot_x, spot_y, 0.0, speed)


@inlined
def piece_of_terrain(table: Table, k: int) -> Box:
    """The k-th piece, counting the walls and then the barricades."""
    if k < table.wall_count:
        return table.walls[k]
    return table.barricades[k - table.wall_count]


@routine
def weigh_cover(battle: Battle, i: int, budget: float) -> None:
    """Weigh the best placed spot within `budget` cm that is hidden from the worst shooter."""
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    shooter = _worst_shooter(battle)
    if shooter == NOBODY or me.stance == Stance.ALOFT:
        return
    if outlook.best_foe == NOBODY:  # with nobody to attack, the farther from the shooter the better
        j = shooter
        sign = -1.0
    else:
        j = outlook.best_foe
        sign = 1.0
    best, best_x, best_y = FAR, 0.0, 0.0
    barricades_help = not me.large and not outlook.is_busy
    x, y = table.x[i], table.y[i]
    from_x, from_y = table.x[shooter], table.y[shooter]
    for is_wall in (True, False):
        if is_wall:
            boxes = table.walls
            count = table.wall_count
        elif barricades_help:
            boxes = table.barricades
            count = table.barricade_count
        else:
            continue
        for first in range(0, count, LANES):
            to_x, to_y = behind(boxes_from(boxes, first), from_x, from_y, x, y, me.radius)
            in_reach = bits(length(to_x - x, to_y - y) <= budget, count - first)
            for k in set_bits(in_reach, first):
                spot_x, spot_y = behind(boxes[k], from_x, from_y, x, y, me.radius)
                cost = sign * length(spot_x - table.x[j], spot_y - table.y[j])
                if cost < best:
                    best, best_x, best_y = cost, spot_x, spot_y
    if best == FAR:
        return
    # One that has a foe to reach and nothing to do takes only cover that brings it nearer.
    _, _, distance_now = toward(table, i, j)
    if outlook.best_foe == NOBODY or outlook.is_busy or best < distance_now - 1:
        weigh_move(battle, i, best_x, best_y, 0.0, budget)


@inlined
def _worst_shooter(battle: Battle) -> int:
    """The threat with the worst shot that cover could stop, or NOBODY."""
    threats = battle.outlook.threats
    shooter = NOBODY
    worst = 0.0
    for t in range(threats.count):
        danger = threats.shot[t] * threats.share[t]
        if danger > worst and not threats.indirect[t]:
            shooter = threats.models[t]
            worst = danger
    return shooter


@inlined
def behind(
    box: Box | Boxes, from_x: float, from_y: float, x: float, y: float, radius: float
) -> tuple[float, float]:
    """The spot nearest to (x, y) against the long side of a box that faces away from a shooter.

    The shooter is at (from_x, from_y), and `radius` is that of the base to hide. It takes one box
    or eight as SIMD lanes, so `choose` stands for `if`.
    """
    margin = radius + CONTACT_GAP
    wide = box.right - box.left > box.top - box.bottom
    far_x = choose(from_x > box.right, box.left - margin, box.right + margin)
    far_y = choose(from_y > box.top, box.bottom - margin, box.top + margin)
    near_x = min(max(x, box.left + radius), box.right - radius)
    near_y = min(max(y, box.bottom + radius), box.top - radius)
    return choose(wide, near_x, far_x), choose(wide, far_y, near_y)
