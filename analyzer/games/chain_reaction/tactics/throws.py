"""Where to throw a grenade, and whether to delay it."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.ground import (
    along_the_way,
    inches_to,
    is_rolled,
    lob,
    walled_off,
)
from analyzer.games.chain_reaction.battle.state import MOST_CHARGES, REPS, Battle, Life
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Kind
from analyzer.games.chain_reaction.tactics.worth import OWN_LOSS, blast_toll
from analyzer.table.geometry import SLACK, heading, length

_STAYS_FOR_REMOTE = 0.9  # the chance that the foe is still there


@routine
def plan_throw(battle: Battle, i: int, may_delay: bool) -> float:
    """Put i's best throw in `battle.toss`, and return its worth, which is 0 if it has none."""
    enemy = battle.sides[1 - battle.figures[i].side]
    return plan_throw_at(battle, i, enemy.first, enemy.last, may_delay)


@routine
def plan_throw_at(battle: Battle, i: int, first: int, last: int, may_delay: bool) -> float:
    me, table = battle.figures[i], battle.table
    battle.toss.value = 0.0
    for arm in range(0 if me.running else me.arm_count):
        weapon = battle.weapons[me.arms[arm]]
        if weapon.kind != Kind.THROWN or me.left[arm] == 0:
            continue
        for j in range(first, last):
            far = inches_to(battle, i, table.x[j], table.y[j])
            if battle.figures[j].life != Life.FIGHTING or far > weapon.range + weapon.reach:
                continue
            # As far toward the foe as it can throw, and see. A flash must be in front of it.
            longest = min(weapon.range, far - weapon.flash)
            for shorter in range(int(longest)):
                x, y = along_the_way(battle, i, j, longest - shorter)
                in_range = length(x - table.x[i], y - table.y[i]) <= weapon.range + SLACK
                if in_range and not walled_off(battle, table.x[i], table.y[i], x, y):
                    _weigh_throw(battle, i, arm, j, x, y, may_delay)
                    break
    return battle.toss.value


@routine
def _weigh_throw(
    battle: Battle, i: int, arm: int, j: int, x: float, y: float, may_delay: bool
) -> None:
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
        foe_is_next = battle.segments_left > 1
        escapes = 0.0 if foe_is_next else chances.acts_first[me.rep]
        foe_rep = battle.figures[j].rep
        stays = (1 - chances.acts_first[foe_rep]) * (1 - min(foe_rep / 6, 1.0) * foe_is_next)
        for delayed, delay in (
            (gain - others - risk * (1 - escapes), Fuse.ACTIVATION.value),
            (stays * gain - others if me.timer else 0.0, Fuse.TIMER.value),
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
