"""Bringing two armies onto the table."""

from typing import NamedTuple

from analyzer import limits
from analyzer.compiled import routine
from analyzer.dice.stream import derive_seed, random_below
from analyzer.games.chain_reaction.battle.rules.ground import turn_to
from analyzer.games.chain_reaction.battle.state import RADIUS, Battle
from analyzer.skirmish.accounts import open_account
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.setup import size_table
from analyzer.table.deployment import deploy
from analyzer.table.terrain import scatter

_WALL_GAP = 2.0  # inches that are left between walls
_LEAST_HALF_GAP = 0.01  # inches from each front rank to the middle of the table
# The labels of the streams of dice that branch from a battle's seed.
_TERRAIN_STREAM = 1
_FIRST_SIDE_STREAM = 2  # the other side's is the next


class Catalogue(NamedTuple):
    """The figures of every roster, as they start a battle."""

    first_figure: Array  # (rosters + 1,) where each roster's figures start, and where the last end
    figures: Array  # (figures,) records of `Figure`


@routine
def copy_in_armies(battle: Battle, catalogue: Catalogue, a: Array, b: Array, prices: Array) -> None:
    """Fill in the figures and the sides. Squads line up in a random order.

    `a`, `b` and `prices` have an item for each roster: each army's copies, and its points.
    """
    table = battle.table
    i = 0
    for s in range(2):
        side = battle.sides[s]
        side.first = i
        side.points = side.points_lost = 0.0
        battle.rule_tables.stream.state = derive_seed(battle.seed, _FIRST_SIDE_STREAM + s)
        army = a if s == 0 else b
        squad_count = _shuffle_squads(battle, army)
        for n in range(squad_count):
            roster = battle.scratch[n]
            first, last = catalogue.first_figure[roster], catalogue.first_figure[roster + 1]
            side.points += prices[roster]
            for k in range(first, last):
                battle.figures[i] = catalogue.figures[k]
                battle.figures[i].side = s
                battle.figures[i].worth = prices[roster] / (last - first)
                table.radius[i] = RADIUS
                table.solid[i] = True
                open_account(battle.accounts, i, s, roster)
                i += 1
        side.last = i
        side.fighting = i - side.first
    table.base_count = i


@routine
def _shuffle_squads(battle: Battle, army: Array) -> int:
    """List each squad's roster in `battle.scratch`, in a random order, and return how many.

    `army` has the number of copies of each roster.
    """
    squads = battle.scratch
    count = 0
    for roster in range(len(army)):
        for _ in range(army[roster]):
            place = random_below(battle.rule_tables.stream, count + 1)
            squads[count] = squads[place]
            squads[place] = roster
            count += 1
    return count


@routine
def set_up(battle: Battle) -> bool:
    """Forget the last battle, and deploy. Returns False if an army does not fit."""
    battle.turn = battle.quiet_turns = 0
    battle.grenade_count = battle.reply_count = battle.log.count = 0
    battle.acting = NOBODY
    battle.first_roll_made = battle.any_shaken = False
    battle.rule_tables.stream.state = derive_seed(battle.seed, _TERRAIN_STREAM)
    if battle.indoors.count:
        return _set_up_indoors(battle)
    return _set_up_outdoors(battle)


@routine
def _set_up_outdoors(battle: Battle) -> bool:
    """Deploy the sides in facing ranks, and scatter terrain. Returns whether they fit."""
    table, setting, column = battle.table, battle.setting, battle.column
    # The ranks that this returns are not used: 5150 measures a duel between the bases' centres.
    size_table(table, setting)
    front = setting.zone
    deepest = table.depth / 2
    if setting.distance >= 0:  # bases that would overlap stand in contact
        front = deepest = table.depth / 2 - max(setting.distance / 2 - RADIUS, _LEAST_HALF_GAP)
    zone = 0.0
    for s in range(2):
        side = battle.sides[s]
        column.count = side.last - side.first
        for n in range(column.count):
            column.bases[n] = side.first + n
            me = battle.figures[side.first + n]
            me.facing_x = 0.0
            me.facing_y = 1.0 if s == 0 else -1.0
        rank = deploy(table, column, s, front, deepest, setting.spacing)
        if rank < 0:
            return False
        zone = max(zone, rank)
    scatter(table, battle.rule_tables.stream, setting.walls, setting.barricades, zone, _WALL_GAP)
    return True


@routine
def _set_up_indoors(battle: Battle) -> bool:
    """Shut the doors, and put each side at an entrance. Returns whether they fit.

    The sides draw for their entrances, because a map may favour one.
    """
    indoors, table = battle.indoors, battle.table
    for n in range(indoors.door_count):
        battle.is_shut[indoors.doors[n]] = True
    end_of_a = random_below(battle.rule_tables.stream, 2)
    for s in range(2):
        side = battle.sides[s]
        if side.last - side.first > indoors.room:
            return False
        end = (s + end_of_a) % 2
        first_start = end * limits.MODELS_A_SIDE
        far_end = indoors.starts[(1 - end) * limits.MODELS_A_SIDE]
        for i in range(side.first, side.last):
            start = indoors.starts[first_start + i - side.first]
            table.x[i], table.y[i] = indoors.x[start], indoors.y[start]
            turn_to(battle, i, indoors.x[far_end], indoors.y[far_end])
    return True
