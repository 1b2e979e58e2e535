"""Who touches, sees and leads whom."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Test, What, credit, write
from analyzer.games.blades.battle.rules.referee import Model, Referee, has, stat
from analyzer.games.blades.battle.rules.rolls import quality_roll
from analyzer.games.blades.battle.rules.special_rules import is_unseen
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.table.geometry import SLACK, Table, inside, within
from analyzer.table.sight import crosses, visible_share

HIDDEN, COVERED, CLEAR = 0, 1, 2
OUT_OF_RANGE = 3


@inlined
def near(table: Table, i: int, j: int, reach: float) -> bool:
    """Whether base j is on the table, and within reach of base i."""
    return table.solid[j] != 0 and within(table, j, table.x[i], table.y[i], reach + table.radius[i])


@inlined
def touching(table: Table, i: int, j: int) -> bool:
    return near(table, i, j, 0.0)


@routine
def count_contacts(battle: Battle, i: int, change: int) -> None:
    """Add a model to the enemies that it touches, or with -1 take it away."""
    me = battle.models[i]
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last if change > 0 or me.foes > 0 else 0):
        if touching(battle.table, i, j):
            battle.models[j].foes += change
            me.foes += change
            battle.stirred |= change > 0


@routine
def place(battle: Battle, i: int, x: float, y: float) -> None:
    count_contacts(battle, i, -1)
    battle.table.x[i], battle.table.y[i] = x, y
    count_contacts(battle, i, 1)


@inlined
def stride(referee: Referee, me: Model) -> float:
    return referee.lengths[_pace(me)]


@inlined
def slowed_stride(referee: Referee, me: Model) -> float:
    """In difficult ground."""
    return referee.lengths[_pace(me) - 1] if _pace(me) > 0 else referee.lengths[0] / 2


@inlined
def _pace(me: Model) -> int:
    return min(max(1 + stat(me, Stat.SPEED), 0), 2)


@inlined
def weapon_range(referee: Referee, me: Model) -> float:
    return referee.lengths[min(stat(me, Stat.SHOOTS), 3) - 1] if has(me, Stat.SHOOTS) else 0.0


@inlined
def band_of(distance: float, reach: float) -> int:
    beyond = distance - SLACK
    return int(beyond > reach) + int(beyond > 2 * reach) + int(beyond > 3 * reach)


@inlined
def may_cast(me: Model) -> bool:
    return has(me, Stat.CASTS) and me.mouth == NOBODY


@routine
def is_by_cover(battle: Battle, i: int) -> bool:
    table = battle.table
    x, y, margin = table.x[i], table.y[i], table.radius[i] + battle.setting.beside
    found = False
    for k in range(table.wall_count):
        found |= inside(table.walls[k], x, y, margin)
    for k in range(table.barricade_count):
        found |= inside(table.barricades[k], x, y, margin)
    return found


@inlined
def is_lurking(battle: Battle, j: int) -> bool:
    return has(battle.models[j], Stat.STEALTH) and is_by_cover(battle, j)


@routine
def view(battle: Battle, i: int, j: int) -> int:
    """HIDDEN, COVERED or CLEAR. A hedge that only the shooter stands at is no cover."""
    table, setting = battle.table, battle.setting
    if is_unseen(battle.models[i], battle.models[j], is_lurking(battle, j)):
        return HIDDEN
    share = visible_share(table, i, j, False)
    if share <= setting.sight:
        return HIDDEN
    x, y, to_x, to_y = table.x[i], table.y[i], table.x[j], table.y[j]
    for k in range(table.barricade_count):
        hedge = table.barricades[k]
        if crosses(hedge, x, y, to_x, to_y):
            theirs = inside(hedge, to_x, to_y, table.radius[j] + setting.beside)
            if theirs or not inside(hedge, x, y, table.radius[i] + setting.beside):
                return COVERED
    return COVERED if share < setting.in_the_open - SLACK else CLEAR


@routine
def leader_of(battle: Battle, i: int) -> int:
    """The best leader within whose command it stands, or NOBODY. Leaders do not add up."""
    side, best, bonus = battle.sides[battle.models[i].side], NOBODY, 0
    for n in range(side.leader_count):
        k = side.leaders[n]
        leader = battle.models[k]
        if k != i and leader.mouth == NOBODY and stat(leader, Stat.LEADS) > bonus:
            if near(battle.table, i, k, battle.referee.leader_range):
                best, bonus = k, stat(leader, Stat.LEADS)
    return best


@inlined
def command(battle: Battle, leader: int) -> int:
    return 0 if leader == NOBODY else stat(battle.models[leader], Stat.LEADS)


@routine
def take_test(battle: Battle, i: int, why: Test, bonus: int, dice: int) -> int:
    """The successes of a model on the table, with any leader's help."""
    leader, quality = leader_of(battle, i), stat(battle.models[i], Stat.QUALITY)
    led = command(battle, leader)
    successes = quality_roll(battle.referee, quality - bonus - led, dice)
    credit(battle, i, Stat.QUALITY)
    if leader != NOBODY:
        credit(battle, leader, Stat.LEADS)
    if battle.logging:
        faces = battle.referee.faces
        write(battle, What.QUALITY_ROLL, i, i, why.value, faces, quality, bonus, led, successes)
    return successes


@inlined
def is_swarm_mate(me: Model, other: Model) -> bool:
    return has(me, Stat.SWARM) and other.profile == me.profile and other.side == me.side
