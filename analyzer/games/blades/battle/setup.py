"""Bringing two warbands to the table, anew for each battle."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed, random_between
from analyzer.games.blades.battle.rules.contact import count_contacts
from analyzer.games.blades.battle.rules.model import has
from analyzer.games.blades.battle.rules.shapes import covers
from analyzer.games.blades.battle.rules.upkeep import roll_phobia_and_insanity
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.setup import insert_in_order, size_table
from analyzer.table.deployment import deploy
from analyzer.table.geometry import inside, length
from analyzer.table.terrain import scatter

_TRIES = 40  # to find room for a pair of discs of terrain
_DEADLY = -1  # marks deadly terrain, in place of a kind of broken ground
_MIDDLE_KEY = 0.5  # a column is sorted by keys from 0 to 1


@routine
def set_up(
    battle: Battle, profiles: Array, army_a: Array, army_b: Array, prices: Array, seed: np.uint64
) -> bool:
    """Deploy both sides, then lay out the terrain. Returns whether both fit the table.

    `profiles` has a `Model` record for each profile, and `army_a` and `army_b` have each side's
    copies of each profile. `prices` has the points of each roster.
    """
    setting, table, stream = battle.setting, battle.table, battle.rule_tables.stream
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
        stream.state = derive_seed(seed, s)
        _shuffle_into_column(battle, profiles, army_a if s == 0 else army_b)
        _create_models(battle, s, profiles, prices)
        battle.sides[s].front = deploy(table, battle.column, s, front, deepest, setting.spacing)
        if battle.sides[s].front < 0:
            return False
    stream.state = derive_seed(seed, 2)
    _lay_out_terrain(battle)
    for i in range(table.base_count):
        if i < battle.sides[0].last:  # each contact is counted for both models at once
            count_contacts(battle, i, 1)
        roll_phobia_and_insanity(battle, i)
    return True


@inlined
def _lay_out_terrain(battle: Battle) -> None:
    """Scatter walls, hedges, deadly terrain and broken ground between the deployed sides."""
    setting, stream = battle.setting, battle.rule_tables.stream
    zone = max(battle.sides[0].front, battle.sides[1].front)
    scatter(battle.table, stream, setting.walls, setting.hedges, zone, setting.lane)
    battle.hazard_count = battle.patch_count = 0
    _scatter_discs(battle, zone, setting.pools, setting.pool_radius, _DEADLY)
    _scatter_discs(battle, zone, setting.woods, setting.patch_radius, Stat.CROSSES_WOODS.value)
    _scatter_discs(battle, zone, setting.marshes, setting.patch_radius, Stat.CROSSES_MARSH.value)
    _scatter_discs(battle, zone, setting.sands, setting.patch_radius, Stat.CROSSES_SAND.value)


@routine
def _shuffle_into_column(battle: Battle, profiles: Array, army: Array) -> None:
    """Fill `battle.column` with the profile of each of an army's models, in a random order.

    Each swarm stays together, and the leaders go in the middle. `army` has the copies of each of
    the `profiles`.
    """
    battle.column.count = 0
    key = 0.0
    for profile in range(len(army)):
        for copy in range(army[profile]):
            drawn = random_between(battle.rule_tables.stream, 0.0, 1.0)
            if copy == 0 or not has(profiles[profile], Stat.SWARM):
                key = drawn
                if has(profiles[profile], Stat.LEADS):
                    key = _MIDDLE_KEY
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
def _scatter_discs(battle: Battle, zone: float, count: int, radius: float, ground: int) -> None:
    """Place `count` discs of a kind of ground, at least `zone` cm from each side's edge.

    They lie in mirrored pairs. If the count is odd, one lies at the centre.
    """
    table, stream = battle.table, battle.rule_tables.stream
    if min(table.width, table.depth - 2 * zone) < 2 * radius:
        return
    # Deadly terrain leaves a lane round it. Broken ground need not, and a wall may jut into it.
    lane = to_walls = 0.0
    if ground == _DEADLY:
        lane = battle.setting.lane
        to_walls = radius + lane
    is_odd = count % 2 == 1
    if is_odd and _has_room(battle, table.width / 2, table.depth / 2, to_walls, radius + lane):
        _add_disc(battle, table.width / 2, table.depth / 2, radius, ground)
    for _ in range(count // 2):
        for _ in range(_TRIES):
            x = random_between(stream, radius, table.width - radius)
            y = random_between(stream, zone + radius, table.depth - zone - radius)
            is_apart = length(table.width - 2 * x, table.depth - 2 * y) >= 2 * radius + lane
            if is_apart and _has_room(battle, x, y, to_walls, radius + lane):
                _add_disc(battle, x, y, radius, ground)
                _add_disc(battle, table.width - x, table.depth - y, radius, ground)
                break


@routine
def _has_room(battle: Battle, x: float, y: float, to_walls: float, to_discs: float) -> bool:
    """Whether (x, y) is `to_walls` cm from every wall, and `to_discs` cm from every disc."""
    for k in range(battle.table.wall_count):
        if inside(battle.table.walls[k], x, y, to_walls):
            return False
    for k in range(battle.hazard_count):
        if covers(battle.hazards[k], x, y, to_discs):
            return False
    for k in range(battle.patch_count):
        if covers(battle.patches[k], x, y, to_discs):
            return False
    return True


@routine
def _add_disc(battle: Battle, x: float, y: float, radius: float, ground: int) -> None:
    if ground == _DEADLY:
        disc = battle.hazards[battle.hazard_count]
        battle.hazard_count += 1
    else:
        disc = battle.patches[battle.patch_count]
        battle.patch_count += 1
    disc.side = NOBODY
    disc.ground = ground
    disc.box.left, disc.box.right = x - radius, x + radius
    disc.box.bottom, disc.box.top = y - radius, y + radius
