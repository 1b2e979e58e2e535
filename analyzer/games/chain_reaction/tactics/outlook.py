"""How good a place is for a figure: what it could do there, and what could be done to it.

A place is judged by standing the figure there. Whoever does that must put it back.
"""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.ground import (
    apart,
    blast_reaches,
    faces,
    inches_to,
    sees,
)
from analyzer.games.chain_reaction.battle.rules.targeting import is_target, total_needed
from analyzer.games.chain_reaction.battle.state import (
    NOBODY,
    Battle,
    Life,
    is_free_to_act,
    lead_of,
)
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Kind
from analyzer.games.chain_reaction.tactics.worth import (
    best_gun,
    chance_to_act,
    fell_chance,
    melee_worth,
    threat,
)
from analyzer.table.geometry import FAR

_NOT_WORTH_THE_WALK = 24.0  # inches that it would rather go than face one whom it cannot hurt


@routine
def take_stock(battle: Battle, s: int) -> None:
    """Before a side's segment. A foe with many targets is less of a danger to each."""
    side, enemy, style = battle.sides[s], battle.sides[1 - s], battle.sides[s].style
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        foe.targets = 0
        for i in range(side.first, side.last if is_target(foe) else 0):
            foe.targets += is_target(battle.figures[i]) and sees(battle, j, i)
    # If nobody came out into the open, the battle would never be fought.
    ahead = lead_of(battle, s) > battle.setting.draw_margin
    side.urge = style.urge_ahead if ahead else style.urge + style.impatience * battle.quiet


@routine
def size_up(battle: Battle, i: int) -> None:
    """Before its activation: whom it makes for, how keenly, and what each foe could do to it."""
    me, table, plan = battle.figures[i], battle.table, battle.plan
    side, enemy, least = battle.sides[me.side], battle.sides[1 - me.side], FAR
    plan.goal = NOBODY
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if foe.life != Life.FIGHTING:
            continue
        foe.menace, foe.spotted = max(melee_worth(battle, j, i), 0.0) / me.worth, False
        _mind_grenades(battle, i, j)
        far = inches_to(battle, i, table.x[j], table.y[j])
        if far < least:
            shot = threat(battle, i, j, 0.0, battle.referee.to_hit.plain) * foe.worth
            blow = melee_worth(battle, i, j)
            far += _NOT_WORTH_THE_WALK * (max(shot, blow) <= 0)
            if far < least:
                least, plan.goal, plan.zeal = far, j, side.style.zeal * max(blow - shot, 0.0)
    plan.urge = side.urge * me.worth


@routine
def _mind_grenades(battle: Battle, i: int, j: int) -> None:
    """A confined blast turns corners, so being out of j's sight is no shelter from it."""
    me, foe = battle.figures[i], battle.figures[j]
    foe.blast = 0.0
    for arm in range(foe.arm_count):
        weapon = battle.weapons[foe.arms[arm]]
        if weapon.kind == Kind.THROWN and foe.left[arm] > 0 and weapon.reach > weapon.radius:
            fells = fell_chance(battle, weapon.impact[me.armour], me)
            if fells > foe.blast:
                foe.blast = fells
                foe.blast_range = battle.referee.move + weapon.range + weapon.radius


@routine
def survey(battle: Battle, i: int, on_the_way: bool) -> tuple[float, float, float]:
    """Where i stands: its best shot's worth, and the chances that it is felled now, and later.

    `on_the_way` is for the stops of a route in turn, in which each foe reacts once at most.
    """
    me, table, referee = battle.figures[i], battle.table, battle.referee
    enemy, style = battle.sides[1 - me.side], battle.sides[me.side].style
    shot, safe_now, safe_later = 0.0, 1.0, 1.0
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if not is_target(foe):
            continue
        gun = rush = blast = 0.0
        if sees(battle, i, j):
            gun = threat(battle, j, i, apart(battle, i, j), total_needed(battle, j, i, 1))
            shot = max(shot, best_gun(battle, i, j, style.replies * gun * me.worth)[0])
            watching = is_free_to_act(foe) and not (foe.saw or foe.tested or foe.spotted)
            if watching and faces(battle, j, table.x[i], table.y[i]):
                safe_now *= 1 - battle.chances.reacts[foe.rep] * gun
                foe.spotted = on_the_way
        if foe.menace > 0:
            far = inches_to(battle, i, table.x[j], table.y[j])
            rush = (
                foe.menace * ((far <= referee.move + 1) + (far <= referee.fast_base + foe.rep)) / 2
            )
        if foe.blast > 0 and inches_to(battle, i, table.x[j], table.y[j]) < foe.blast_range:
            blast = style.grenades * foe.blast
        worst = chance_to_act(foe) * max(gun, rush, blast)
        safe_later *= 1 - worst / max(foe.targets + (not foe.saw), 1)
    return shot / (1 + me.empty), 1 - safe_now, 1 - safe_later


@routine
def is_ticking(battle: Battle, i: int) -> bool:
    """Whether a charge on a timer or a delay would catch it."""
    x, y = battle.table.x[i], battle.table.y[i]
    for n in range(battle.charge_count):
        charge = battle.charges[n]
        if charge.fuse != Fuse.REMOTE:
            if blast_reaches(battle, battle.weapons[charge.weapon], charge.x, charge.y, x, y):
                return True
    return False
