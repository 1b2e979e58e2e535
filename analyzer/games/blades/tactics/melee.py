"""What skilled play sees in melee: blows, charges, and getting out."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.ground import command, leader_of, near, stride, touching
from analyzer.games.blades.battle.rules.morale import way_out
from analyzer.games.blades.battle.rules.orders import DISENGAGING
from analyzer.games.blades.battle.rules.referee import Model, has, is_helpless, stat
from analyzer.games.blades.battle.rules.special_rules import ignores, is_terrible
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Shock, Stat
from analyzer.games.blades.tactics.plans import (
    hangs_back,
    is_ranged,
    may_roam,
    offer,
    offer_from,
    would_lead,
)
from analyzer.games.blades.tactics.state import UNCOUNTED, Aim
from analyzer.games.blades.tactics.worth import (
    style_of,
    success_chance,
    threat_of,
    weigh_blow,
    worth_of,
    wound_share,
)
from analyzer.table.geometry import gap, length
from analyzer.table.sight import wall_between

_ROOM = 4  # attackers round one base
_ROUND_A_FRIEND, _ROUND_A_WALL = 1.0, 6.0  # the cm that a detour is taken to add


@routine
def weigh_melee(battle: Battle, i: int) -> None:
    me, style = battle.models[i], style_of(battle)
    enemy, threat = battle.sides[1 - me.side], 0.0
    eager = style.eager * me.points * (10 if battle.sides[me.side].outlook.urgent else 1)
    for j in range(enemy.first, enemy.last):
        if not touching(battle.table, i, j):
            continue
        foe = battle.models[j]
        for actions in range(1, 0 if me.attacked else min(battle.plan.actions, 2) + 1):
            blow, felled = weigh_blow(battle, me, foe, me.foes, foe.foes, actions > 1)
            _offer_blow(battle, blow + eager, felled, Aim.STRIKE, j, 0, actions)
        if has(me, Stat.VENOM):
            actions = int(me.mouth != Stat.VENOM)
            offer(battle, _venom_worth(battle, me, foe), Aim.SMASH, j, 0, actions, 0.0)
        if not is_helpless(foe):
            threat += threat_of(battle, foe, me, foe.foes, me.foes)
            threat -= _support(battle, foe) * (foe.foes > 1)
    if may_roam(me) and not battle.sides[me.side].outlook.urgent:
        escape = style.flight * threat + _shyness(battle, me) - eager
        offer(battle, escape, Aim.WITHDRAW, battle.plan.nearest, DISENGAGING, 0, 1e3)


@routine
def _offer_blow(
    battle: Battle, value: float, felled: float, aim: Aim, j: int, moves: int, actions: int
) -> None:
    """A striker that falls with no action left lies helpless through the enemy's turn."""
    offer(battle, value - style_of(battle).stumble * felled, aim, j, moves, actions, 0.0)
    offer_from(battle, moves + actions + 1, value, aim, j, moves, actions, 0.0)


@routine
def _venom_worth(battle: Battle, me: Model, foe: Model) -> float:
    steps = stat(me, Stat.VENOM) * (not has(foe, Stat.IGNORES_POISON))
    if stat(foe, Stat.QUALITY) + steps >= battle.referee.dies_at:
        return worth_of(battle, foe)
    return min(steps * wound_share(battle, foe), 1.0) / 2 * worth_of(battle, foe)


@inlined
def _support(battle: Battle, foe: Model) -> float:
    return style_of(battle).support * worth_of(battle, foe)


@inlined
def _shyness(battle: Battle, me: Model) -> float:
    return style_of(battle).shy * worth_of(battle, me) * (is_ranged(me) or hangs_back(battle, me))


@routine
def weigh_charges(battle: Battle, i: int) -> None:
    me, table, plan = battle.models[i], battle.table, battle.plan
    enemy, speed = battle.sides[1 - me.side], stride(battle.referee, me)
    reach = plan.actions * speed
    for j in range(enemy.first, enemy.last if plan.nearest_gap < reach else 0):
        foe = battle.models[j]
        # All three actions, with no blow at the end, are only for the nearest or to help a friend.
        far = reach if j == plan.nearest or foe.foes > 0 else min(reach, 2 * speed)
        if foe.foes >= _ROOM or not near(table, i, j, far):
            continue
        way = plan.ways[j]
        if way == 0:
            way = gap(table, i, j) + _ROUND_A_FRIEND * foe.foes
            if wall_between(table, table.x[i], table.y[i], table.x[j], table.y[j]):
                way += _ROUND_A_WALL
        if way <= reach:
            _weigh_charge(battle, i, j, max(math.ceil(way / speed), 1))


@inlined
def _weigh_charge(battle: Battle, i: int, j: int, moves: int) -> None:
    me, foe, style = battle.models[i], battle.models[j], style_of(battle)
    urgent = battle.sides[me.side].outlook.urgent
    contact, nerve = _contact_worth(battle, me, j) + style.pace * me.points * (1 + 3 * urgent), 1.0
    if has(me, Stat.VENOM):
        contact += style.venom * _venom_worth(battle, me, foe)
    if is_terrible(foe, me) and not ignores(me, Shock.TERROR.value):
        nerve = success_chance(stat(me, Stat.QUALITY))
    danger = -1.0  # not yet counted
    for blow in range(1 if me.attacked else min(battle.plan.actions - moves, 2) + 1):
        value, felled = 0.0, 0.0
        if blow > 0:
            value, felled = weigh_blow(battle, me, foe, 1, foe.foes + 1, blow > 1)
        if would_lead(battle, nerve * (contact + value), moves + blow):
            if danger < 0:
                danger = style.swamped * worth_of(battle, me) * _odds_against(battle, i, j)
            value = nerve * (contact + value - danger)
            _offer_blow(battle, value, nerve * felled, Aim.CHARGE, j, moves, blow)


@inlined
def _contact_worth(battle: Battle, me: Model, j: int) -> float:
    """Of being in contact, apart from any blow struck now."""
    foe, style, value = battle.models[j], style_of(battle), -_shyness(battle, me)
    if foe.foes > 0:
        value += _support(battle, foe) / foe.foes
    elif is_ranged(foe):
        value += style.silence * worth_of(battle, foe)
    if not is_helpless(foe):
        reply = threat_of(battle, foe, me, foe.foes + 1, 1)
        value -= style.reply * (reply if reply > 0 else reply / 2) / (foe.foes + 1)
    if is_terrible(me, foe) and not ignores(foe, Shock.TERROR.value):
        value += _panic(battle, j) * worth_of(battle, foe)
    return value


@routine
def _panic(battle: Battle, j: int) -> float:
    """The share of a model that a test of morale costs: most near an edge, which it may run off."""
    foe, dice, panic = battle.models[j], battle.referee.morale_dice, style_of(battle).panic
    bonus = stat(foe, Stat.MORALE) + command(battle, leader_of(battle, j))
    steady, (x, y) = success_chance(stat(foe, Stat.QUALITY) - bonus), way_out(battle, j)
    moves = length(x - battle.table.x[j], y - battle.table.y[j]) / stride(battle.referee, foe)
    chance, share = steady**dice, 0.0
    for failures in range(1, dice + 1):
        chance *= (dice + 1 - failures) / failures * (1 - steady) / steady
        share += chance * (1.0 if failures >= min(moves, dice) else panic * failures)
    return share


@inlined
def _odds_against(battle: Battle, i: int, j: int) -> int:
    """The enemies that could join a melee with model j, less the friends."""
    if battle.plan.odds[j] == UNCOUNTED:
        battle.plan.odds[j] = _count_odds(battle, j)
    counted_itself = near(battle.table, j, i, battle.referee.lengths[1])
    return min(max(battle.plan.odds[j] + counted_itself, 0), _ROOM)


@routine
def _count_odds(battle: Battle, j: int) -> int:
    odds, side = 0, battle.models[j].side
    for k in range(battle.table.base_count):
        other = battle.models[k]
        if near(battle.table, j, k, battle.referee.lengths[1]) and k != j:
            odds += (other.foes == 0 and not is_helpless(other)) * (1 if other.side == side else -1)
    return odds
