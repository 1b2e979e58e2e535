"""Support tasks: whom a healer, guard, sapper or bearer of an aura should walk to."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    aura_reaches,
    has_trigger,
    ignores_magic,
    is_for,
)
from analyzer.games.urban.battle.rules.effects import is_valid_recipient, may_use
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.facts import attack_kind
from analyzer.games.urban.battle.rules.lasting import mean_hp
from analyzer.games.urban.battle.state import Act, Battle, Fuse, Life
from analyzer.games.urban.data.vocabulary import Do, When, Whom
from analyzer.games.urban.tactics.charges import blast_value
from analyzer.games.urban.tactics.worth import LEAST_HEALING_SHARE, benefit_to
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR, gap

_AURA_GAIN = 0.2  # about what an aura adds to a model's attacks
# A machine without crew is worth nothing, so walking to it must outweigh any foe and any fear.
_CREW_URGENCY = 20
_FRIEND_APPROACH = 1 / 3  # the share of an effect's range at which to stop from a friend
_ENEMY_APPROACH = 0.9  # the same, from an enemy


@inlined
def _offer_support_task(battle: Battle, i: int, j: int, distance: float, value: float) -> None:
    """Make getting within `distance` cm of j model i's support task, if it is the best so far.

    `value` is in points a turn.
    """
    outlook = battle.outlook
    table = battle.table
    if value > outlook.support_task_value:
        outlook.support_task_value = value
        outlook.support_task_x, outlook.support_task_y = table.x[j], table.y[j]
        outlook.support_task_stop = table.radius[i] + table.radius[j] + distance + CONTACT_GAP


@inlined
def choose_support_task(battle: Battle, i: int) -> None:
    """Pick the friend or corpse, if any, that model i does most good by walking to."""
    me = battle.models[i]
    if me.support_task != NOBODY:
        value = _CREW_URGENCY * battle.models[me.support_task].power
        _offer_support_task(battle, i, me.support_task, 0.0, value)
    if has_trigger(me, When.ACTION) or me.last_effect > me.first_aura:
        _offer_recipients(battle, i)


@routine
def _offer_recipients(battle: Battle, i: int) -> None:
    """Offer as a support task each model that one of i's actions or auras could reach."""
    me = battle.models[i]
    table = battle.table
    outlook = battle.outlook
    # An action takes the place of an attack, which is worth less the farther off it is.
    attack_value = outlook.best_foe_value / (1 + max(outlook.move_needed, 0.0) / max(me.speed, 1.0))
    for e in range(me.first_effect, me.last_effect):
        effect = battle.effects[e]
        reach = effect.within
        if effect.do == Do.PLANT and effect.whom == Whom.SELF:
            reach = battle.weapons[effect.wields].size
        is_action = effect.when == When.ACTION and may_use(battle, e, 0)
        if reach == FAR or not (effect.aura or is_action):
            continue
        for j in range(table.base_count):
            if j == i:
                continue
            value = _gain_from(battle, e, j)
            value /= 1 + max(gap(table, i, j) - reach, 0.0) / max(me.speed, 1.0)
            if effect.aura or value > attack_value:
                share = _ENEMY_APPROACH
                if battle.models[j].side == me.side:
                    share = _FRIEND_APPROACH
                _offer_support_task(battle, i, j, reach * share, value)
    if outlook.support_task_value > attack_value:  # so its own foe must not draw it away
        outlook.best_foe_value = min(outlook.best_foe_value, outlook.support_task_value / 2)


@inlined
def _gain_from(battle: Battle, e: int, j: int) -> float:
    """The points a turn that the owner of an action or aura gains by having j in its reach."""
    effect = battle.effects[e]
    other = battle.models[j]
    side = battle.models[effect.owner].side
    if effect.do == Do.PLANT:
        if other.side == side or other.life != Life.FIGHTING or not is_for(effect, other):
            return 0.0
        value = blast_value(battle, e, j)
        if effect.fuse != Fuse.STICKY:
            value *= battle.sides[side].style.undodged
        return value
    if not is_valid_recipient(battle, effect, j):
        return 0.0
    if effect.do == Do.DEVOUR:
        return benefit_to(battle, effect, j)
    if effect.magic and ignores_magic(battle, j):
        return 0.0
    if effect.aura:
        return 2 * _aura_gain(battle, e, j)
    if other.side != side:
        return -benefit_to(battle, effect, j)
    gain = max(benefit_to(battle, effect, j), _escorting_gain(battle, e, j))
    return gain * max(battle.sides[side].defence_worth, LEAST_HEALING_SHARE)


@inlined
def _escorting_gain(battle: Battle, e: int, j: int) -> float:
    """The points a turn that a healer gains by being at hand before a stronger friend is hurt."""
    effect = battle.effects[e]
    me = battle.models[effect.owner]
    friend = battle.models[j]
    side = battle.sides[me.side]
    if effect.do != Do.HEAL or friend.power < 1.5 * me.power:
        return 0.0
    healed = mean_hp(effect) * max(effect.turns, 1) / friend.most_hp + effect.share
    return side.style.escort * friend.worth * min(healed, 1.0)


@routine
def _guarding_gain(battle: Battle, guard: int, j: int) -> float:
    """The points a turn that are saved if the most feared enemy's hits on j fall on a guard."""
    threats = battle.outlook.threats
    enemy = battle.sides[1 - battle.models[guard].side]
    k = enemy.standing[0]
    if threats.count > 0:
        k = threats.models[0]
    w = battle.models[k].main_weapon
    if w == NOBODY:
        return 0.0
    close = not battle.weapons[w].shoots
    return value_of(battle, k, w, j, close, False) - value_of(battle, k, w, guard, close, False)


@inlined
def _aura_gain(battle: Battle, e: int, j: int) -> float:
    """The points a turn that aura e is worth to friend j.

    That is nothing if it is for shots and the friend fights in melee, or the other way round.
    """
    friend = battle.models[j]
    effect = battle.effects[e]
    if effect.do == Do.TAKE_HIT:
        return _guarding_gain(battle, effect.owner, j)
    if effect.when != When.ATTACKING:
        return _AURA_GAIN * friend.power
    if friend.main_weapon == NOBODY:
        return 0.0
    other_kind = attack_kind(not battle.weapons[friend.main_weapon].shoots)
    if effect.facts & other_kind:
        return 0.0
    return _AURA_GAIN * friend.power


@routine
def aura_value(battle: Battle, i: int) -> float:
    """The points, where model i stands, of the short-range auras that it gives and gets."""
    side = battle.sides[battle.models[i].side]
    value = 0.0
    for n in range(side.first_aura, side.last_aura):
        e = battle.auras[n]
        effect = battle.effects[e]
        if effect.within == FAR:
            continue
        if effect.owner != i:
            # One with nothing to attack must not hang back for an aura; its bearer will follow.
            is_used = battle.trial.act == Act.ATTACK or effect.when != When.ATTACKING
            if is_used and aura_reaches(battle, effect, i):
                return value + 0.5 * _aura_gain(battle, e, i)
            continue
        for m in range(side.standing_count):
            if aura_reaches(battle, effect, side.standing[m]):
                value += _aura_gain(battle, e, side.standing[m])
    return value
