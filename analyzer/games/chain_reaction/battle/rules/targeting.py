"""Who can be shot at, how hard they are to hit, and who is caught in a blast."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.ground import (
    apart,
    blast_reaches,
    faces,
    in_cover,
    to_wall,
)
from analyzer.games.chain_reaction.battle.state import (
    NOBODY,
    RADIUS,
    Battle,
    Figure,
    Life,
    Weapon,
    is_free_to_act,
)
from analyzer.games.chain_reaction.data.vocabulary import Kind, Plight
from analyzer.table.geometry import SLACK, toward


@inlined
def is_target(foe: Figure) -> bool:
    return (foe.life == Life.FIGHTING) & (foe.centre == NOBODY)


@inlined
def can_fire(battle: Battle, i: int, arm: int, far: float) -> bool:
    me = battle.figures[i]
    weapon = battle.weapons[me.arms[arm]]
    return (weapon.kind == Kind.GUN) & (me.left[arm] > 0) & (far <= weapon.range + SLACK)


@routine
def total_needed(battle: Battle, i: int, j: int, place: int) -> int:
    foe, cover = battle.figures[j], in_cover(battle, j, i)
    return rolls.total_to_hit(battle.referee, cover, foe.prone, foe.fast, foe.charging, place)


@inlined
def tests_received_fire(battle: Battle, figure: Figure) -> bool:
    return is_free_to_act(figure) and (battle.referee.chargers_test or not figure.charging)


@routine
def plight_of(battle: Battle, i: int, shooter: int, dice: int) -> int:
    """Which column of the Received Fire table i would use."""
    me, table = battle.figures[i], battle.table
    own_dice, far = 0, apart(battle, i, shooter)
    for arm in range(0 if me.empty else me.arm_count):
        if can_fire(battle, i, arm, far):
            own_dice = max(own_dice, battle.weapons[me.arms[arm]].dice)
    if dice > own_dice:
        return Plight.OUTGUNNED.value
    in_front = faces(battle, i, table.x[shooter], table.y[shooter])
    return Plight.PLAIN.value if in_front else Plight.FLANKED.value


@routine
def is_caught(battle: Battle, weapon: Weapon, thrower: int, x: float, y: float, j: int) -> bool:
    if battle.figures[j].life != Life.FIGHTING:
        return False
    if weapon.flash and (j == thrower or not faces(battle, j, x, y)):
        return False
    return blast_reaches(battle, weapon, x, y, battle.table.x[j], battle.table.y[j])


@routine
def in_backblast(battle: Battle, i: int, target: int, j: int) -> bool:
    table = battle.table
    dx, dy, _ = toward(table, target, i)
    to_x, to_y = table.x[j] - table.x[i], table.y[j] - table.y[i]
    behind, aside = to_x * dx + to_y * dy, to_x * dy - to_y * dx
    if battle.figures[j].life != Life.FIGHTING or behind < 0 or abs(aside) > RADIUS:
        return False
    wall = to_wall(battle, table.x[i], table.y[i], dx, dy)
    if j == i:
        return rolls.backblast_hits_firer(battle.referee, wall)
    return rolls.backblast_hits(battle.referee, behind, wall)
