"""Skilled play's options in melee: blows, charges, and getting out. Values are in points."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.attacks import may_attack
from analyzer.games.blades.battle.rules.contact import is_near, touching
from analyzer.games.blades.battle.rules.hazards import passable_obstacles
from analyzer.games.blades.battle.rules.lengths import actions_to_move, move_length
from analyzer.games.blades.battle.rules.model import Model, has, is_helpless, stat
from analyzer.games.blades.battle.rules.morale import flight_target
from analyzer.games.blades.battle.rules.quality import bonus_from_leader, leader_of
from analyzer.games.blades.battle.rules.special_rules import causes_terror, ignores_shock
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.battle.tactics_state import UNCOUNTED, Goal
from analyzer.games.blades.data.vocabulary import MEDIUM, Shock, Stat
from analyzer.games.blades.tactics.plans import (
    beats_best,
    is_ranged,
    leads_troops,
    moves_freely,
    offer,
    offer_repeated,
)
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

_MOST_ATTACKERS = 4  # that fit round one base
_ROUND_A_FRIEND = 1.0  # the cm that each friend at the target is taken to add to a charge
_ROUND_A_WALL = 6.0  # the cm that a wall in the way is taken to add
_FULL_MOVE_AWAY = 1e3  # a distance to withdraw to, which no move reaches
# A side that must attack multiplies the loss that it accepts, and the worth of closing, by these.
_URGENT_LOSS = 10
_URGENT_ADVANCE = 4


@routine
def weigh_melee(battle: Battle, i: int) -> None:
    """Offer model i's options in a melee: a blow or poison at each enemy, and disengaging."""
    me, style = battle.models[i], style_of(battle)
    enemy = battle.sides[1 - me.side]
    must_attack = battle.sides[me.side].summary.must_attack
    accepted_loss = style.accepted_loss * me.points
    if must_attack:
        accepted_loss *= _URGENT_LOSS * battle.sides[me.side].summary.urgency
    threat = 0.0  # what staying is expected to cost in the enemy's turn
    holding = 0.0  # what it is worth to hold its foes until friends come
    for j in range(enemy.first, enemy.last):
        if not touching(battle.table, i, j):
            continue
        foe = battle.models[j]
        if may_attack(me, Act.STRIKE.value):
            for actions in range(1, min(battle.plan.actions, 2) + 1):
                value, fall_risk = weigh_blow(
                    battle, me, foe, me.contacts, foe.contacts, actions > 1
                )
                repeat_value = _repeat_worth(me, value)
                value += accepted_loss
                _offer_blow(battle, value, repeat_value, fall_risk, Goal.STRIKE, j, 0, actions)
        if has(me, Stat.VENOM):
            actions = 0 if me.mouth == Stat.VENOM else 1
            offer(battle, _venom_worth(battle, me, foe), Goal.SMASH, j, 0, actions, 0.0)
        if not is_helpless(foe):
            threat += threat_of(battle, foe, me, foe.contacts, me.contacts)
            if foe.contacts > 1:  # leaving would let down a friend
                threat -= _joining_worth(battle, foe)
            else:
                holding += _gang_worth(battle, i, j)
    if moves_freely(me) and not must_attack:
        value = style.disengage * threat + _contact_cost(battle, me) - accepted_loss
        # It gives up what a charge gains, or else it would leave only to come back.
        value -= style.advance * me.points + holding
        actions = actions_to_move(battle, i)
        offer(battle, value, Goal.WITHDRAW, battle.plan.nearest, actions, 0, _FULL_MOVE_AWAY)


@inlined
def _repeat_worth(me: Model, blow: float) -> float:
    """What the model would gain by repeating a blow of this worth. Most may strike only once."""
    if has(me, Stat.MANY_BLOWS):
        return max(blow, 0.0)
    return 0.0


@routine
def _offer_blow(
    battle: Battle,
    value: float,
    repeat_value: float,
    fall_risk: float,
    goal: Goal,
    j: int,
    moves: int,
    actions: int,
) -> None:
    """Offer a blow at enemy j, at its full value only if an action is left to get up with.

    Without one, a striker that falls lies helpless through the enemy's turn. `fall_risk` is the
    striker's worth times its chance to fall, and `repeat_value` is the worth of one more blow.
    """
    offer(battle, value - style_of(battle).own_fall * fall_risk, goal, j, moves, actions, 0.0)
    offer_repeated(battle, value, repeat_value, goal, j, moves, actions, 0.0)


@routine
def _venom_worth(battle: Battle, me: Model, foe: Model) -> float:
    """What the model's potion of poison is worth against the foe."""
    quality_loss = stat(me, Stat.VENOM)
    if has(foe, Stat.IGNORES_POISON):
        quality_loss = 0
    if stat(foe, Stat.QUALITY) + quality_loss >= battle.rule_tables.dies_at:
        return worth_of(battle, foe)
    # A wound that does not kill counts for half its share.
    return min(quality_loss * wound_share(battle, foe), 1.0) / 2 * worth_of(battle, foe)


@inlined
def _joining_worth(battle: Battle, foe: Model) -> float:
    """What it is worth to help a friend against this foe."""
    return style_of(battle).join_melee * worth_of(battle, foe)


@inlined
def _contact_cost(battle: Battle, me: Model) -> float:
    """What being in a melee costs a model that has other work: shooting, casting or leading."""
    if battle.plan.prefers_range or leads_troops(battle, me):
        return style_of(battle).avoid_melee * worth_of(battle, me)
    return 0.0


@routine
def weigh_charges(battle: Battle, i: int) -> None:
    """Offer a charge at each enemy that model i seems able to reach, and that has room round it."""
    me, table, plan = battle.models[i], battle.table, battle.plan
    speed = move_length(battle.rule_tables, me)
    reach = plan.most_moves * speed
    if plan.nearest_gap >= reach:
        return
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        # All three actions, with no blow at the end, are only for the nearest or to help a friend.
        farthest = reach
        if j != plan.nearest and foe.contacts <= 0:
            farthest = min(reach, 2 * speed)
        if foe.contacts >= _MOST_ATTACKERS or not is_near(table, i, j, farthest):
            continue
        distance = plan.charge_lengths[j]
        if distance == 0:  # no route has been looked for
            distance = _estimate_charge_length(battle, i, j)
        if distance <= reach:
            _weigh_charge(battle, i, j, max(math.ceil(distance / speed), 1))


@inlined
def _estimate_charge_length(battle: Battle, i: int, j: int) -> float:
    """A quick guess at the length of model i's route to enemy j."""
    table = battle.table
    distance = gap(table, i, j) + _ROUND_A_FRIEND * battle.models[j].contacts
    if passable_obstacles(battle.models[i]) == 0:
        if wall_between(table, table.x[i], table.y[i], table.x[j], table.y[j]):
            distance += _ROUND_A_WALL
    return distance


@inlined
def _weigh_charge(battle: Battle, i: int, j: int, moves: int) -> None:
    """Offer a charge of so many moves that ends with no blow, a plain one, or a power blow."""
    me, foe, style = battle.models[i], battle.models[j], style_of(battle)
    advance = style.advance * me.points
    if battle.sides[me.side].summary.must_attack:
        advance *= _URGENT_ADVANCE * battle.sides[me.side].summary.urgency
    contact = _contact_worth(battle, me, j) + advance
    if foe.contacts == 0:
        contact += _gang_worth(battle, i, j)
    if has(me, Stat.VENOM):
        contact += style.venom_later * _venom_worth(battle, me, foe)
    chance = 1.0  # that it dares to charge
    if causes_terror(foe, me) and not ignores_shock(me, Shock.TERROR.value):
        chance = success_chance(stat(me, Stat.QUALITY))
    # The cost of being outnumbered there is slow to work out, so that waits until it is needed.
    danger = 0.0
    knows_danger = False
    most_actions = 0
    if may_attack(me, Act.STRIKE.value):
        most_actions = min(battle.plan.actions - moves, 2)
    for actions in range(most_actions + 1):
        blow = fall_risk = 0.0
        if actions > 0:
            me.has_charged = True
            blow, fall_risk = weigh_blow(battle, me, foe, 1, foe.contacts + 1, actions > 1)
            me.has_charged = False
        repeat_value = chance * _repeat_worth(me, blow)
        if repeat_value > 0 or beats_best(battle, chance * (contact + blow), moves + actions):
            if not knows_danger:
                knows_danger = True
                danger = style.outnumbered * worth_of(battle, me) * _outnumbered_by(battle, i, j)
            value = chance * (contact + blow - danger)
            _offer_blow(
                battle, value, repeat_value, chance * fall_risk, Goal.CHARGE, j, moves, actions
            )


@inlined
def _contact_worth(battle: Battle, me: Model, j: int) -> float:
    """What coming into contact with model j is worth, apart from any blow struck now."""
    foe, style = battle.models[j], style_of(battle)
    value = -_contact_cost(battle, me)
    if foe.contacts > 0:
        value += _joining_worth(battle, foe) / foe.contacts
    elif is_ranged(foe):
        value += style.engage_shooter * worth_of(battle, foe)
    if not is_helpless(foe):
        threat = threat_of(battle, foe, me, foe.contacts + 1, 1)
        if threat <= 0:  # the foe need not strike a blow that is bad for it
            threat /= 2
        value -= style.counterattack * threat / (foe.contacts + 1)
    if causes_terror(me, foe) and not ignores_shock(foe, Shock.TERROR.value):
        value += _morale_test_cost(battle, j) * worth_of(battle, foe)
    return value


@routine
def _morale_test_cost(battle: Battle, j: int) -> float:
    """The share of model j that a morale test is expected to cost.

    The cost is highest near an edge, where the model may run off the table.
    """
    foe, table = battle.models[j], battle.table
    dice = battle.rule_tables.morale_dice
    bonus = stat(foe, Stat.MORALE) + bonus_from_leader(battle, leader_of(battle, j))
    success = success_chance(stat(foe, Stat.QUALITY) - bonus)
    x, y = flight_target(battle, j)
    moves_to_edge = length(x - table.x[j], y - table.y[j]) / move_length(battle.rule_tables, foe)
    chance = success**dice  # of no failure. Each binomial term follows from the one before
    share = 0.0
    for failures in range(1, dice + 1):
        chance *= (dice + 1 - failures) / failures * (1 - success) / success
        if failures >= min(moves_to_edge, dice):  # it routs, or runs off the table
            share += chance
        else:
            share += chance * (style_of(battle).forced_flight * failures)
    return share


@inlined
def _outnumbered_by(battle: Battle, i: int, j: int) -> int:
    """How many more enemies than friends could join a melee of model i with model j."""
    return min(max(_enemy_surplus(battle, i, j), 0), _MOST_ATTACKERS)


@inlined
def _gang_worth(battle: Battle, i: int, j: int) -> float:
    """What model i gains by being the first of a gang on enemy j, if j is the stronger.

    Somebody has to go first, or a horde would stand round a monster for ever.
    """
    me, foe = battle.models[i], battle.models[j]
    if battle.plan.prefers_range or stat(me, Stat.MELEE) >= stat(foe, Stat.MELEE):
        return 0.0
    gang = min(1 - _enemy_surplus(battle, i, j), _MOST_ATTACKERS)
    if gang <= 1:
        return 0.0
    blow, _ = weigh_blow(battle, me, foe, 1, gang, False)
    return style_of(battle).gang_up * max(blow, 0.0)


@inlined
def _enemy_surplus(battle: Battle, i: int, j: int) -> int:
    """The free enemies near enemy j, minus the free friends of model i there."""
    plan = battle.plan
    if plan.enemy_surplus[j] == UNCOUNTED:
        plan.enemy_surplus[j] = _count_enemy_surplus(battle, j)
    surplus = plan.enemy_surplus[j]
    is_free = battle.models[i].contacts == 0
    if is_free and is_near(battle.table, j, i, battle.rule_tables.lengths[MEDIUM]):
        surplus += 1  # model i was counted as one of its own friends
    return surplus


@routine
def _count_enemy_surplus(battle: Battle, j: int) -> int:
    """How many more enemies than friends are within Medium of enemy j, and free to move."""
    enemy_side = battle.models[j].side
    surplus = 0
    for k in range(battle.table.base_count):
        other = battle.models[k]
        if is_near(battle.table, j, k, battle.rule_tables.lengths[MEDIUM]) and k != j:
            if other.contacts == 0 and not is_helpless(other):
                surplus += 1 if other.side == enemy_side else -1
    return surplus
