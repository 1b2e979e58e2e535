"""What skilled play sees at a distance: shots, spells and fire breath."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.rules.attacks import (
    bands_of,
    combat_of,
    crowd_round,
    may_pick,
    reach_of,
)
from analyzer.games.blades.rules.ground import (
    COVERED,
    HIDDEN,
    band_of,
    command,
    leader_of,
    may_cast,
    near,
    stride,
    view,
)
from analyzer.games.blades.rules.referee import has, is_helpless, stat
from analyzer.games.blades.state import Act, Battle, Life
from analyzer.games.blades.tactics.plans import may_roam, offer
from analyzer.games.blades.tactics.state import Aim
from analyzer.games.blades.tactics.worth import shot_worth, style_of, success_chance, worth_of
from analyzer.games.blades.vocabulary import NOBODY, Stat
from analyzer.table.geometry import gap

_INSIDE = 0.1  # it walks this far into a range
_THRIFT = 0.1  # of its own price: the least for which it uses up a potion


@routine
def weigh_fire(battle: Battle, i: int) -> None:
    me, referee = battle.models[i], battle.referee
    breathes = has(me, Stat.BREATH) and (me.mouth == NOBODY or me.mouth == Stat.BREATH)
    if me.attacked or not (has(me, Stat.SHOOTS) or may_cast(me) or breathes):
        return
    enemy, actions = battle.sides[1 - me.side], battle.plan.actions
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        if foe.life != Life.FIGHTING or (foe.foes > 0 and not (has(me, Stat.EVIL) or may_cast(me))):
            continue
        if not near(battle.table, i, j, 3 * referee.lengths[2] + stride(referee, me)):
            continue
        seen = view(battle, i, j)
        for spent in range(1, 0 if seen == HIDDEN else actions + 1):
            if has(me, Stat.SHOOTS) and spent <= 2:
                _weigh(battle, i, j, Aim.SHOOT, Act.SHOOT.value, spent, seen == COVERED)
            if may_cast(me):
                _weigh(battle, i, j, Aim.CAST, Act.CAST.value, spent, seen == COVERED)
                _weigh(battle, i, j, Aim.TRANSFIX, Act.TRANSFIX.value, spent, False)
            if breathes and spent == 1 + (me.mouth == NOBODY):
                _weigh(battle, i, j, Aim.BREATHE, Act.BREATHE.value, spent, seen == COVERED)


@routine
def _weigh(battle: Battle, i: int, j: int, aim: Aim, act: int, spent: int, covered: bool) -> None:
    """From where it stands, and after each move that brings it into a better range."""
    me, foe, referee = battle.models[i], battle.models[j], battle.referee
    if not may_pick(referee, me, foe, act):
        return
    reach, distance = reach_of(referee, me, act, spent), gap(battle.table, i, j)
    worst = bands_of(referee, act)
    for moves in range((battle.plan.actions - spent) * may_roam(me) + 1):
        band = band_of(distance - moves * (stride(referee, me) - 2 * _INSIDE), reach)
        if band >= worst:
            continue
        worst, stop = band, min(reach * (band + 1) - _INSIDE, distance)
        if act == Act.TRANSFIX:
            value = _binding_worth(battle, j, spent)
        else:
            value = _hit_worth(battle, i, j, act, spent, band, covered)
        if moves > 0 and act != Act.BREATHE and stop < stride(referee, foe) and foe.foes == 0:
            value -= style_of(battle).kite * me.points
        offer(battle, value, aim, j, moves, spent, stop)


@inlined
def _hit_worth(
    battle: Battle, i: int, j: int, act: int, spent: int, band: int, covered: bool
) -> float:
    me, shoots = battle.models[i], act == Act.SHOOT
    combat, victim = combat_of(me, act, spent), j
    aimed, poison = shoots and spent > 1, shoots and has(me, Stat.POISON)
    value = shot_worth(battle, combat, battle.models[j], band, covered, aimed, poison)
    if battle.models[j].foes > 0:
        crowd, victim = crowd_round(battle, j)
        stray = battle.referee.friend_hit_up_to[crowd] / 6
        loss = shot_worth(battle, combat, battle.models[victim], band, covered, aimed, poison)
        value = (1 - stray) * value - stray * loss
    return value - _THRIFT * me.points * (act == Act.BREATHE)


@inlined
def _binding_worth(battle: Battle, j: int, power: int) -> float:
    """It is worth most where a friend can finish the job."""
    foe = battle.models[j]
    if is_helpless(foe):
        return 0.0
    resists = success_chance(stat(foe, Stat.QUALITY) - command(battle, leader_of(battle, j)))
    share = style_of(battle).bind * (2.0 if foe.foes > 0 else 1.0)
    return (1 - resists**power) * share * worth_of(battle, foe)
