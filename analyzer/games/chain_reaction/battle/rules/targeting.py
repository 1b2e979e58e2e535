"""Who can be shot at, how hard they are to hit, and who is caught in a blast."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, bits, lanes
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.ground import (
    blast_reaches,
    distance_between,
    distance_to_wall,
    in_cover,
    is_facing,
)
from analyzer.games.chain_reaction.battle.state import (
    RADIUS,
    Battle,
    Figure,
    Life,
    Weapon,
    is_free_to_act,
)
from analyzer.games.chain_reaction.data.vocabulary import FireSituation, Kind
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SLACK, toward


@inlined
def is_target(foe: Figure) -> bool:
    """Whether a figure may be shot at. Nobody shoots into a melee."""
    return foe.life == Life.FIGHTING and foe.melee_centre == NOBODY


@inlined
def can_fire(battle: Battle, i: int, slot: int, distance: float) -> bool:
    """Whether a slot of figure i holds a gun that has shots left and is in range."""
    me = battle.figures[i]
    weapon = battle.weapons[me.weapons[slot]]
    in_range = distance <= weapon.range + SLACK
    return weapon.kind == Kind.GUN and me.uses_left[slot] > 0 and in_range


@routine
def is_blocked_by_friend(battle: Battle, i: int, j: int) -> bool:
    """Whether a friend who is on its feet stands in i's line of fire to j."""
    if not battle.rule_tables.friends_block_fire:
        return False
    table, side = battle.table, battle.sides[battle.figures[i].side]
    dx, dy, distance = toward(table, i, j)
    # Eight friends are tested at once, in lanes, which take `&` in place of `and`.
    for first in range(side.first, side.last, LANES):
        to_x, to_y = lanes(table.x, first) - table.x[i], lanes(table.y, first) - table.y[i]
        along, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
        in_line = (along > SLACK) & (along < distance) & (abs(aside) < RADIUS - SLACK)
        for k in set_bits(bits(in_line, side.last - first), first):
            friend = battle.figures[k]
            if friend.life == Life.FIGHTING and not (friend.prone or friend.ducked):
                return True
    return False


@routine
def total_needed(battle: Battle, i: int, j: int, place: int) -> int:
    """The lowest Rep + d6 with which i hits j. `place` counts a burst's targets from 1."""
    foe = battle.figures[j]
    cover = in_cover(battle, j, i)
    return rolls.total_to_hit(
        battle.rule_tables, cover, foe.prone, foe.moved_fast, foe.charging, place
    )


@inlined
def tests_received_fire(battle: Battle, figure: Figure) -> bool:
    """Whether a figure takes the Received Fire test when a shot misses it."""
    return is_free_to_act(figure) and (battle.rule_tables.chargers_test or not figure.charging)


@routine
def fire_situation(battle: Battle, i: int, shooter: int, dice: int) -> int:
    """The `FireSituation` that i is in, if it is missed by a gun of so many dice."""
    me, table = battle.figures[i], battle.table
    distance = distance_between(battle, i, shooter)
    reply_dice = 0
    if not me.out_of_ammo:
        for slot in range(me.weapon_count):
            if can_fire(battle, i, slot, distance):
                reply_dice = max(reply_dice, battle.weapons[me.weapons[slot]].dice)
    if dice > reply_dice:
        return FireSituation.OUTGUNNED.value
    if is_facing(battle, i, table.x[shooter], table.y[shooter]):
        return FireSituation.PLAIN.value
    return FireSituation.FLANKED.value


@routine
def is_caught(battle: Battle, weapon: Weapon, thrower: int, x: float, y: float, j: int) -> bool:
    """Whether a blast at a point hits j. A flash spares its thrower, and those who look away."""
    if battle.figures[j].life != Life.FIGHTING:
        return False
    if weapon.flash and (j == thrower or not is_facing(battle, j, x, y)):
        return False
    return blast_reaches(battle, weapon, x, y, battle.table.x[j], battle.table.y[j])


@routine
def in_backblast(battle: Battle, i: int, target: int, j: int) -> bool:
    """Whether j, who may be i itself, is hit by the backblast when i fires at a target."""
    table = battle.table
    dx, dy, _ = toward(table, target, i)
    to_x, to_y = table.x[j] - table.x[i], table.y[j] - table.y[i]
    behind = to_x * dx + to_y * dy
    aside = to_x * dy - to_y * dx
    if battle.figures[j].life != Life.FIGHTING or behind < 0 or abs(aside) > RADIUS:
        return False
    wall = distance_to_wall(battle, table.x[i], table.y[i], dx, dy)
    if j == i:
        return rolls.backblast_hits_firer(battle.rule_tables, wall)
    return rolls.backblast_hits(battle.rule_tables, behind, wall)
