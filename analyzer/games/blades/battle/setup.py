"""Bringing two warbands to the table, anew for each battle."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import between, branch
from analyzer.games.blades.battle.rules.ground import count_contacts
from analyzer.games.blades.battle.rules.hazards import covers
from analyzer.games.blades.battle.rules.referee import has
from analyzer.games.blades.battle.rules.upkeep import roll_phobia_and_insanity
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.setup import insert_in_order, size_table
from analyzer.table.deployment import deploy
from analyzer.table.geometry import inside, length
from analyzer.table.terrain import scatter

_TRIES = 40  # to find room for a pair of pools
_MIDDLE = 0.5  # of the keys that a column is sorted by


@routine
def set_up(
    battle: Battle, profiles: Array, a: Array, b: Array, prices: Array, seed: np.uint64
) -> bool:
    """Deploy both sides, then lay out the terrain. Returns whether both fit the table.

    `a` and `b` are each side's copies of each profile. `prices` has an item for each roster.
    """
    setting, table, stream = battle.setting, battle.table, battle.referee.stream
    battle.seed = seed
    battle.clock = -1
    battle.quiet_turns = 0
    battle.actor = NOBODY
    battle.turnover = True
    battle.has_pending = False
    battle.log.count = 0
    table.base_count = 0
    front, deepest = size_table(table, setting)
    for s in range(2):
        stream.state = branch(seed, s)
        _shuffle_into_column(battle, profiles, a if s == 0 else b)
        _create_models(battle, s, profiles, prices)
        battle.sides[s].front = deploy(table, battle.column, s, front, deepest, setting.spacing)
        if battle.sides[s].front < 0:
            return False
    stream.state = branch(seed, 2)
    zone = max(battle.sides[0].front, battle.sides[1].front)
    scatter(table, stream, setting.walls, setting.hedges, zone, setting.lane)
    _scatter_pools(battle, zone)
    for i in range(table.base_count):
        if i < battle.sides[0].last:  # each contact is counted for both models at once
            count_contacts(battle, i, 1)
        roll_phobia_and_insanity(battle, i)
    return True


@routine
def _shuffle_into_column(battle: Battle, profiles: Array, army: Array) -> None:
    """List profiles in a random order, with each swarm together and the leaders in the middle."""
    battle.column.count = 0
    key = 0.0
    for profile in range(len(army)):
        for copy in range(army[profile]):
            drawn = between(battle.referee.stream, 0.0, 1.0)
            if copy == 0 or not has(profiles[profile], Stat.SWARM):
                key = _MIDDLE if has(profiles[profile], Stat.LEADS) else drawn
            insert_in_order(battle.column, battle.column_keys, profile, key)


@routine
def _create_models(battle: Battle, s: int, profiles: Array, prices: Array) -> None:
    """Make side s's models from the column's profiles. The column then lists the models."""
    side, table, column = battle.sides[s], battle.table, battle.column
    side.first = table.base_count
    side.last = table.base_count + column.count
    side.alive = column.count
    side.points = 0.0
    side.is_halved = False
    side.non_animal_lost_to = NOBODY
    side.non_animals = side.leader_count = side.traps = 0
    table.base_count = side.last
    for n in range(column.count):
        i = side.first + n
        profile = column.bases[n]
        battle.models[i] = profiles[profile]
        me = battle.models[i]
        me.side = s
        me.points = prices[me.roster]
        open_account(battle.accounts, i, s, me.roster)
        table.radius[i] = me.radius
        table.solid[i] = True
        column.bases[n] = i
        column.joined[n] = n > 0 and has(me, Stat.SWARM) and battle.models[i - 1].profile == profile
        side.points += me.points
        if not has(me, Stat.ANIMAL):
            side.non_animals += 1
        if has(me, Stat.LEADS):
            side.leaders[side.leader_count] = i
            side.leader_count += 1
    side.had_non_animals = side.non_animals > 0


@routine
def _scatter_pools(battle: Battle, zone: float) -> None:
    """Between the deployment zones, in mirrored pairs. An odd one lies at the centre."""
    setting, table, stream = battle.setting, battle.table, battle.referee.stream
    radius = setting.pool_radius
    battle.hazard_count = 0
    if min(table.width, table.depth - 2 * zone) < 2 * radius:
        return
    if setting.pools % 2 and _has_room(battle, table.width / 2, table.depth / 2):
        _add_pool(battle, table.width / 2, table.depth / 2)
    for _ in range(setting.pools // 2):
        for _ in range(_TRIES):
            x = between(stream, radius, table.width - radius)
            y = between(stream, zone + radius, table.depth - zone - radius)
            to_mirror_image = length(table.width - 2 * x, table.depth - 2 * y)
            if to_mirror_image >= 2 * radius + setting.lane and _has_room(battle, x, y):
                _add_pool(battle, x, y)
                _add_pool(battle, table.width - x, table.depth - y)
                break


@routine
def _has_room(battle: Battle, x: float, y: float) -> bool:
    """Whether a pool there would leave a lane to every wall and every other pool."""
    margin = battle.setting.pool_radius + battle.setting.lane
    for k in range(battle.table.wall_count):
        if inside(battle.table.walls[k], x, y, margin):
            return False
    for k in range(battle.hazard_count):
        if covers(battle.hazards[k], x, y, margin):
            return False
    return True


@inlined
def _add_pool(battle: Battle, x: float, y: float) -> None:
    pool = battle.hazards[battle.hazard_count]
    pool.side = NOBODY
    radius = battle.setting.pool_radius
    pool.box.left, pool.box.right = x - radius, x + radius
    pool.box.bottom, pool.box.top = y - radius, y + radius
    battle.hazard_count += 1
