"""What an attack is likely to be worth, in the points that it takes off the table. No dice."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.firefight.ground import (
    along_the_way,
    apart,
    blast_reaches,
    faces,
    in_cover,
    inches_to,
    is_rolled,
    lob,
    sees,
    to_wall,
)
from analyzer.games.chain_reaction.firefight.state import (
    MOST_CHARGES,
    NOBODY,
    RADIUS,
    REPS,
    Battle,
    Figure,
    Life,
    Weapon,
)
from analyzer.games.chain_reaction.rules import rolls
from analyzer.games.chain_reaction.vocabulary import Fuse, Kind
from analyzer.table.geometry import SLACK, heading, length, toward
from analyzer.table.sight import wall_between

OWN_LOSS = 1.5  # how much more a friend's life weighs than a foe's
_STAYS_FOR_TIMER = 0.5  # the chance that a foe is still there
_STAYS_FOR_REMOTE = 0.9


@inlined
def fell_chance(battle: Battle, impact: int, victim: Figure) -> float:
    return battle.chances.fells[(impact + 1) * REPS + victim.rep]


@inlined
def _harm(battle: Battle, weapon: Weapon, victim: Figure) -> float:
    if weapon.flash:
        return battle.chances.flashes[victim.dazzled * REPS + victim.rep] * victim.worth
    return fell_chance(battle, weapon.impact[victim.armour], victim) * victim.worth


@routine
def is_caught(battle: Battle, weapon: Weapon, thrower: int, x: float, y: float, j: int) -> bool:
    if battle.figures[j].life != Life.FIGHTING:
        return False
    if weapon.flash and (j == thrower or not faces(battle, j, x, y)):
        return False
    return blast_reaches(battle, weapon, x, y, battle.table.x[j], battle.table.y[j])


@routine
def blast_toll(
    battle: Battle, i: int, weapon: Weapon, x: float, y: float
) -> tuple[float, float, float]:
    """What a blast would cost i's foes, its friends, and i itself."""
    foes = friends = own = 0.0
    table = battle.table
    for j in range(table.base_count):
        if max(abs(table.x[j] - x), abs(table.y[j] - y)) > weapon.reach + SLACK:
            continue
        if is_caught(battle, weapon, i, x, y, j):
            harm = _harm(battle, weapon, battle.figures[j])
            if j == i:
                own = harm
            elif battle.figures[j].side == battle.figures[i].side:
                friends += harm
            else:
                foes += harm
    return foes, friends, own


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


@routine
def total_needed(battle: Battle, i: int, j: int, place: int) -> int:
    foe, cover = battle.figures[j], in_cover(battle, j, i)
    return rolls.total_to_hit(battle.referee, cover, foe.prone, foe.fast, foe.charging, place)


@inlined
def can_fire(battle: Battle, i: int, arm: int, far: float) -> bool:
    me = battle.figures[i]
    weapon = battle.weapons[me.arms[arm]]
    return (weapon.kind == Kind.GUN) & (me.left[arm] > 0) & (far <= weapon.range + SLACK)


@inlined
def is_target(foe: Figure) -> bool:
    return (foe.life == Life.FIGHTING) & (foe.centre == NOBODY)


@routine
def best_gun(battle: Battle, i: int, j: int) -> tuple[float, int]:
    """The worth of i's best shot at j, whom it sees. The gun is NOBODY if none reaches."""
    me, foe, table = battle.figures[i], battle.figures[j], battle.table
    best, best_arm, far, hit = -1e9, NOBODY, apart(battle, i, j), -1.0
    for arm in range(me.arm_count):
        if not can_fire(battle, i, arm, far):
            continue
        if hit < 0:
            hit = min(max(7 + me.rep - total_needed(battle, i, j, 1), 0), 6) / 6
        weapon = battle.weapons[me.arms[arm]]
        if weapon.radius > 0:
            foes, friends, own = blast_toll(battle, i, weapon, table.x[j], table.y[j])
            value = hit * (foes - OWN_LOSS * (friends + own))
        else:
            spared = 1 - hit * fell_chance(battle, weapon.impact[foe.armour], foe)
            value = (1 - spared**weapon.dice) * foe.worth
        side = battle.sides[me.side]
        for k in range(side.first, side.last if weapon.backblast else 0):
            if in_backblast(battle, i, j, k):
                value -= OWN_LOSS * _harm(battle, weapon, battle.figures[k])
        if value > best:
            best, best_arm = value, arm
    return best, best_arm


@routine
def best_shot(battle: Battle, i: int) -> tuple[float, int, int]:
    """Its worth, the gun and the target, which is NOBODY if no shot is worth taking."""
    me = battle.figures[i]
    enemy, best, best_arm, target = battle.sides[1 - me.side], 0.0, NOBODY, NOBODY
    for j in range(enemy.first, enemy.last):
        if is_target(battle.figures[j]) and sees(battle, i, j):
            value, arm = best_gun(battle, i, j)
            value *= 1 - apart(battle, i, j) / 10_000  # of two alike, the nearer
            if value > best:
                best, best_arm, target = value, arm, j
    return best, best_arm, target


@routine
def plan_throw(battle: Battle, i: int, may_delay: bool) -> float:
    """Put i's best throw in `battle.toss`, and return its worth, which is 0 if it has none."""
    me, table = battle.figures[i], battle.table
    enemy = battle.sides[1 - me.side]
    battle.toss.value = 0.0
    for arm in range(0 if me.running else me.arm_count):
        weapon = battle.weapons[me.arms[arm]]
        if weapon.kind != Kind.THROWN or me.left[arm] == 0:
            continue
        for j in range(enemy.first, enemy.last):
            if battle.figures[j].life != Life.FIGHTING:
                continue
            far = inches_to(battle, i, table.x[j], table.y[j])
            if far > weapon.range + weapon.reach:
                continue
            # As far toward the foe as it can throw, and see.
            for shorter in range(int(min(weapon.range, far + 1))):
                x, y = along_the_way(battle, i, j, min(weapon.range, far + 1) - shorter)
                in_range = length(x - table.x[i], y - table.y[i]) <= weapon.range + SLACK
                if in_range and not wall_between(table, table.x[i], table.y[i], x, y):
                    _weigh_throw(battle, i, arm, x, y, may_delay)
                    break
    return battle.toss.value


@routine
def _weigh_throw(battle: Battle, i: int, arm: int, x: float, y: float, may_delay: bool) -> None:
    me, table, chances = battle.figures[i], battle.table, battle.chances
    weapon, row = battle.weapons[me.arms[arm]], is_rolled(battle, i, x, y) * REPS + me.rep
    foes, friends, own = blast_toll(battle, i, weapon, x, y)
    if foes == 0:
        return
    # A throw that falls short stands for all that scatter, at half of their chance.
    dx, dy, far = heading(x - table.x[i], y - table.y[i])
    short_x, short_y = lob(battle, table.x[i], table.y[i], dx, dy, far - 2)
    short_foes, short_friends, short_own = blast_toll(battle, i, weapon, short_x, short_y)
    short = (1 - chances.on_target[row] - chances.in_hand[row]) / 2
    lands = 1 - chances.in_hand[row] - short
    gain = lands * foes + short * short_foes
    others = OWN_LOSS * (lands * friends + short * short_friends)
    risk = OWN_LOSS * (lands * own + short * short_own)
    value, fuse = gain - others - risk, Fuse.NONE.value
    if own > 0 and may_delay and battle.charge_count < MOST_CHARGES:
        escapes = 0.0 if battle.foe_is_next else chances.acts_first[me.rep]
        for delayed, delay in (
            (gain - others - risk * (1 - escapes), Fuse.ACTIVATION.value),
            (_STAYS_FOR_TIMER * (gain - others) if me.timer else 0.0, Fuse.TIMER.value),
            (_STAYS_FOR_REMOTE * gain - others if me.remote else 0.0, Fuse.REMOTE.value),
        ):
            if delayed > value + SLACK:
                value, fuse = delayed, delay
    _, near, fumbler = blast_toll(battle, i, weapon, table.x[i], table.y[i])
    value -= OWN_LOSS * chances.in_hand[row] * max(1 - me.rep / 6, 0.0) * (near + fumbler)
    toss = battle.toss
    if value > toss.value:
        toss.owner, toss.arm, toss.weapon, toss.x, toss.y = i, arm, me.arms[arm], x, y
        toss.fuse, toss.turns, toss.value = fuse, 1, value
