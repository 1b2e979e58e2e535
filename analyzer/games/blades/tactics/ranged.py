"""What skilled play sees at a distance: shots, spells and fire breath."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.attacks import (
    bands_of,
    combat_of,
    crowd_round,
    may_pick,
    reach_of,
)
from analyzer.games.blades.battle.rules.ground import (
    CLEAR,
    COVERED,
    HIDDEN,
    band_of,
    command,
    leader_of,
    may_cast,
    stride,
    view,
)
from analyzer.games.blades.battle.rules.referee import has, is_helpless, stat
from analyzer.games.blades.battle.rules.special_rules import potion_actions
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.games.blades.tactics.plans import lies_in_wait, may_roam, offer, would_lead
from analyzer.games.blades.tactics.state import Aim
from analyzer.games.blades.tactics.worth import shot_worth, style_of, success_chance, worth_of
from analyzer.table.geometry import gap

_UNLOOKED = -1
_INSIDE = 0.1  # it walks this far into a range
_THRIFT = 0.1  # of its own price: the least for which it uses up a potion


@routine
def weigh_fire(battle: Battle, i: int) -> None:
    me, actions = battle.models[i], battle.plan.actions
    if me.attacked:
        return
    if has(me, Stat.SHOOTS):
        _weigh(battle, i, Aim.SHOOT, Act.SHOOT.value, 1, min(actions, 2))
    if may_cast(me):
        _weigh(battle, i, Aim.CAST, Act.CAST.value, 1, actions)
        _weigh(battle, i, Aim.TRANSFIX, Act.TRANSFIX.value, 1, actions)
    if has(me, Stat.BREATH) and (me.mouth == NOBODY or me.mouth == Stat.BREATH):
        needed = potion_actions(Stat.BREATH.value, me.mouth != NOBODY)
        _weigh(battle, i, Aim.BREATHE, Act.BREATHE.value, needed, min(actions, needed))


@routine
def _weigh(battle: Battle, i: int, aim: Aim, act: int, fewest: int, most: int) -> None:
    """At each enemy: from where it stands, and after each move that brings a better range."""
    me, referee = battle.models[i], battle.referee
    enemy, step = battle.sides[1 - me.side], stride(referee, me) - 2 * _INSIDE
    farthest = referee.lengths[2] if act != Act.SHOOT else reach_of(referee, me, act, 1)
    farthest = farthest * bands_of(referee, act) + step * (battle.plan.actions - fewest) + _INSIDE
    roams = may_roam(me) and not (battle.sides[me.side].outlook.wary and lies_in_wait(battle, i))
    for j in range(enemy.first, enemy.last if fewest <= most else 0):
        foe = battle.models[j]
        if foe.life != Life.FIGHTING or not may_pick(referee, me, foe, act):
            continue
        distance, seen = gap(battle.table, i, j), _UNLOOKED
        if distance > farthest:
            continue
        for spent in range(fewest, most + 1):
            reach, worst = reach_of(referee, me, act, spent), bands_of(referee, act)
            for moves in range((battle.plan.actions - spent) * roams + 1):
                band = band_of(distance - moves * step, reach)
                if band >= worst or seen == HIDDEN:
                    continue
                worst, stop = band, min(reach * (band + 1) - _INSIDE, distance)
                exposed = moves > 0 and stop < stride(referee, foe) and foe.foes == 0
                cost = (
                    style_of(battle).kite * worth_of(battle, me) * (exposed and act != Act.BREATHE)
                )
                value = _worth(battle, i, j, act, spent, band, seen == COVERED) - cost
                if seen == _UNLOOKED and would_lead(battle, value, moves + spent):
                    seen = view(battle, i, j)  # the dearest step, so it is taken last
                    if seen == COVERED:
                        value = _worth(battle, i, j, act, spent, band, True) - cost
                if seen == COVERED or seen == CLEAR:
                    offer(battle, value, aim, j, moves, spent, stop)


@routine
def _worth(battle: Battle, i: int, j: int, act: int, spent: int, band: int, covered: bool) -> float:
    if act == Act.TRANSFIX:
        return _binding_worth(battle, j, spent)
    return _hit_worth(battle, i, j, act, spent, band, covered)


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
