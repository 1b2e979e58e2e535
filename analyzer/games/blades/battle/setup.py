"""Bringing two warbands to the table, anew for each battle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import between, branch
from analyzer.games.blades.battle.rules.ground import count_contacts
from analyzer.games.blades.battle.rules.hazards import covers
from analyzer.games.blades.battle.rules.referee import has
from analyzer.games.blades.battle.rules.upkeep import roll_flaws
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.table.deployment import deploy
from analyzer.table.geometry import inside, length
from analyzer.table.terrain import scatter

Array = NDArray[Any]

_TRIES = 40
_MIDDLE = 0.5


@routine
def set_up(
    battle: Battle, profiles: Array, a: Array, b: Array, prices: Array, seed: np.uint64
) -> bool:
    """Each warband is its copies of each profile. Returns whether both fit the table."""
    setting, table, stream = battle.setting, battle.table, battle.referee.stream
    battle.seed, battle.clock, battle.quiet, battle.event_count = seed, -1, 0, 0
    battle.actor, battle.turnover, battle.unsettled = NOBODY, True, False
    table.width, table.depth, table.base_count = setting.width, setting.depth, 0
    front, deepest = setting.zone, setting.depth / 2 - 0.1
    if setting.distance >= 0:
        table.depth = max(setting.depth, setting.distance + 2 * setting.zone)
        front = deepest = (table.depth - setting.distance) / 2
    for s in range(2):
        stream.state = branch(seed, s)
        _draw_lots(battle, profiles, a if s == 0 else b)
        _enlist(battle, s, profiles, prices)
        battle.sides[s].front = deploy(table, battle.column, s, front, deepest, setting.spacing)
        if battle.sides[s].front < 0:
            return False
    stream.state = branch(seed, 2)
    zone = max(battle.sides[0].front, battle.sides[1].front)
    scatter(table, stream, setting.walls, setting.hedges, zone, setting.lane)
    _scatter_pools(battle, zone)
    for i in range(table.base_count):
        if i < battle.sides[0].last:
            count_contacts(battle, i, 1)
        roll_flaws(battle, i)
    return True


@routine
def _draw_lots(battle: Battle, profiles: Array, army: Array) -> None:
    """Profiles in a random order, with each swarm together and the leaders in the middle."""
    column, lots = battle.column, battle.lots
    column.count, lot = 0, 0.0
    for profile in range(len(army)):
        for copy in range(army[profile]):
            drawn = between(battle.referee.stream, 0.0, 1.0)
            if copy == 0 or not has(profiles[profile], Stat.SWARM):
                lot = _MIDDLE if has(profiles[profile], Stat.LEADS) else drawn
            at = column.count
            while at > 0 and lots[at - 1] > lot:
                column.bases[at], lots[at] = column.bases[at - 1], lots[at - 1]
                at -= 1
            column.bases[at], lots[at] = profile, lot
            column.count += 1


@routine
def _enlist(battle: Battle, s: int, profiles: Array, prices: Array) -> None:
    """The column's profiles become models."""
    side, table, column = battle.sides[s], battle.table, battle.column
    side.first, side.last = table.base_count, table.base_count + column.count
    side.alive, side.points, side.halved = column.count, 0.0, False
    side.keepers = side.leader_count = side.traps = 0
    table.base_count = side.last
    for n in range(column.count):
        i, profile = side.first + n, column.bases[n]
        battle.models[i] = profiles[profile]
        me = battle.models[i]
        me.side, me.points = s, prices[profile]
        table.radius[i], table.solid[i] = me.radius, True
        column.bases[n] = i
        column.joined[n] = n > 0 and has(me, Stat.SWARM) and battle.models[i - 1].profile == profile
        side.points += me.points
        side.keepers += not has(me, Stat.ANIMAL)
        if has(me, Stat.LEADS):
            side.leaders[side.leader_count] = i
            side.leader_count += 1
    side.kept = side.keepers > 0


@routine
def _scatter_pools(battle: Battle, zone: float) -> None:
    """In pairs, as walls are. An odd one lies at the centre."""
    setting, table, stream = battle.setting, battle.table, battle.referee.stream
    radius, battle.hazard_count = setting.pool_radius, 0
    if min(table.width, table.depth - 2 * zone) < 2 * radius:
        return
    if setting.pools % 2 and _has_room(battle, table.width / 2, table.depth / 2):
        _add_pool(battle, table.width / 2, table.depth / 2)
    for _ in range(setting.pools // 2):
        for _ in range(_TRIES):
            x = between(stream, radius, table.width - radius)
            y = between(stream, zone + radius, table.depth - zone - radius)
            apart = length(table.width - 2 * x, table.depth - 2 * y) >= 2 * radius + setting.lane
            if apart and _has_room(battle, x, y):
                _add_pool(battle, x, y)
                _add_pool(battle, table.width - x, table.depth - y)
                break


@routine
def _has_room(battle: Battle, x: float, y: float) -> bool:
    margin, clear = battle.setting.pool_radius + battle.setting.lane, True
    for k in range(battle.table.wall_count):
        clear &= not inside(battle.table.walls[k], x, y, margin)
    for k in range(battle.hazard_count):
        clear &= not covers(battle.hazards[k], x, y, margin)
    return clear


@inlined
def _add_pool(battle: Battle, x: float, y: float) -> None:
    pool, radius = battle.hazards[battle.hazard_count], battle.setting.pool_radius
    box, pool.side = pool.box, NOBODY
    box.left, box.right, box.bottom, box.top = x - radius, x + radius, y - radius, y + radius
    battle.hazard_count += 1
