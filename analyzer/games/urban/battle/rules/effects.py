"""What abilities do to models, and to which."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import random_below
from analyzer.games.urban.battle.log import Placing, What, log_event
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    find_effect,
    has_trigger,
    ignores_magic,
    is_for,
    round_down,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.charges import plant
from analyzer.games.urban.battle.rules.lasting import end_lasting_wounds, roll_hp, start_lasting
from analyzer.games.urban.battle.rules.movement import push, set_down
from analyzer.games.urban.battle.rules.targeting import in_sight
from analyzer.games.urban.battle.rules.wounds import (
    count_hp_lost,
    count_survivors,
    heal,
    kill,
    refresh,
    wound,
)
from analyzer.games.urban.battle.state import Battle, Life, MovementUsed, PackedEffect, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_SPELL = int(Fact.MAGIC)  # the facts of a magic effect, which is no attack


@inlined
def is_chosen(effect: PackedEffect) -> bool:
    """Whether the player picks the effect's recipient."""
    return effect.whom == Whom.FRIEND or effect.whom == Whom.ENEMY or effect.whom == Whom.CORPSE


@inlined
def is_valid_recipient(battle: Battle, effect: PackedEffect, j: int) -> bool:
    """Whether j is the sort of model that an effect is for, wherever it stands."""
    i = effect.owner
    me = battle.models[i]
    other = battle.models[j]
    if not is_for(effect, other):
        return False
    if effect.whom == Whom.CORPSE:
        return other.corpse
    if effect.do == Do.PLANT and effect.whom == Whom.SELF:
        return j == i  # even as it dies
    if other.life == Life.DEAD:
        return effect.do == Do.RESTORE and other.side == me.side
    if other.life == Life.WAITING:
        return effect.whom == Whom.RANDOM_HALF and effect.do == Do.DESTROY
    if effect.whom == Whom.SELF:
        return j == i
    if effect.whom == Whom.SQUAD:
        return other.squad == me.squad
    if effect.whom == Whom.FRIEND:
        return other.side == me.side and j != i
    if effect.whom == Whom.FRIENDS:
        return other.side == me.side
    if (
        effect.whom == Whom.ENEMY
        or effect.whom == Whom.ENEMIES
        or effect.whom == Whom.DEAREST_ENEMY
    ):
        return other.side != me.side
    return j != i


@routine
def may_affect(battle: Battle, e: int, j: int) -> bool:
    """Whether j is the right sort of model for effect e, and within its range and sight."""
    effect = battle.effects[e]
    if not is_valid_recipient(battle, effect, j):
        return False
    if j == effect.owner:
        return True
    if effect.within == 0 and not touching(battle, effect.owner, j):
        return False
    if effect.within < FAR and gap(battle.table, effect.owner, j) > effect.within + TOUCH:
        return False
    return not effect.sight or in_sight(battle, effect.owner, j)


@routine
def may_use(battle: Battle, e: int, movement_used: int) -> bool:
    """Whether an action or free action may be used after this much moving."""
    effect = battle.effects[e]
    if effect.when == When.ACTION and movement_used > MovementUsed.NONE:
        if movement_used > MovementUsed.HALF or not effect.after_move:
            return False
    return applies(battle, e, effect.owner, NOBODY, NOBODY, 0)


@routine
def list_recipients(battle: Battle, e: int, other: int) -> int:
    """List in `battle.chosen` those that an effect could affect, and count them.

    `other` is the model chosen, or the other party to the attack, or NOBODY.
    """
    effect = battle.effects[e]
    first, last = 0, battle.table.base_count
    if effect.whom == Whom.SELF:
        first, last = effect.owner, effect.owner + 1
    elif effect.whom == Whom.OTHER or is_chosen(effect):
        if other == NOBODY:
            return 0
        first, last = other, other + 1
    count = 0
    for j in range(first, last):
        if not may_affect(battle, e, j):
            continue
        if effect.whom != Whom.DEAREST_ENEMY or count == 0:
            battle.chosen[count] = j
            count += 1
        elif battle.models[j].points > battle.models[battle.chosen[0]].points:
            battle.chosen[0] = j
    return count


@routine
def perform(battle: Battle, e: int, other: int) -> None:
    """Use effect e on all its recipients.

    `other` is the model chosen, or the other party to the attack, or NOBODY.
    """
    effect = battle.effects[e]
    count = list_recipients(battle, e, other)
    if count > 0:
        spend(battle, e)
    if effect.whom == Whom.RANDOM_HALF:
        for n in range(count // 2):  # shuffle a random half to the front
            m = n + random_below(battle.stream, count - n)
            battle.chosen[n], battle.chosen[m] = battle.chosen[m], battle.chosen[n]
        count //= 2
    for n in range(count):
        j = battle.chosen[n]
        if effect.magic and can(battle.models[j], Do.IGNORE) and ignores_magic(battle, j):
            spend(
                battle,
                find_effect(battle, j, When.ATTACKED, Do.IGNORE, effect.owner, NOBODY, _SPELL),
            )
        else:
            _affect(battle, e, j, other)


@routine
def _affect(battle: Battle, e: int, j: int, other: int) -> None:
    """Do to one recipient, j, what effect e does. `other` is as for `perform`."""
    effect = battle.effects[e]
    model = battle.models[j]
    table = battle.table
    i = effect.owner
    if effect.do == Do.HEAL:
        full_hp = model.most_hp
        if effect.when == When.KILL:  # the share is of the victim's HP
            full_hp = battle.models[other].most_hp
        _change_hp(battle, e, j, round_down(full_hp * effect.share))
    elif effect.do == Do.WOUND:
        _change_hp(battle, e, j, 0)
    elif effect.do == Do.CURE:
        end_lasting_wounds(battle, j)
        model.blinded_until = model.slowed_until = model.weakened_until = -1
        log_event(battle, What.STATUS, j, i, effect.do, 0, 0)
    elif effect.do == Do.PLANT:
        plant(battle, e, j)
    elif effect.do == Do.PUSH:
        push(battle, j, table.x[i], table.y[i], effect.amount)
    elif effect.do == Do.MOVE:
        model.free_move = max(model.free_move, effect.amount)
        battle.may_interrupt = True
    elif effect.do == Do.DESTROY:
        count_hp_lost(battle, i, j, model.hp)
        kill(battle, j, NOBODY, NOBODY, 0)
        if effect.whom == Whom.RANDOM_HALF:
            model.corpse = False  # those vanish
    elif effect.do == Do.RESTORE:
        _restore(battle, i, j)
    elif effect.do == Do.DEVOUR:
        model.corpse = False
        heal(battle, i, battle.models[i].most_hp)
    else:
        _apply_status(battle, effect, j, effect.turns)
        if effect.magic and effect.whom == Whom.ENEMY and can(model, Do.REFLECT_DAMAGE):
            _reflect_status(battle, effect, j)


@inlined
def _reflect_status(battle: Battle, effect: PackedEffect, j: int) -> None:
    """Give a spell's status to its caster too, for a share of its turns, if j reflects damage."""
    caster = effect.owner
    e = find_effect(battle, j, When.SURVIVED, Do.REFLECT_DAMAGE, caster, NOBODY, _SPELL)
    if e != NOBODY:
        spend(battle, e)
        turns = max(int(effect.turns * battle.effects[e].share), 1)
        _apply_status(battle, effect, caster, turns)


@routine
def _change_hp(battle: Battle, e: int, j: int, extra_hp: int) -> None:
    """Heal or wound j by effect e's HP and `extra_hp` more, at once or over its turns."""
    effect = battle.effects[e]
    if effect.turns > 0:
        start_lasting(battle, e, j, extra_hp)
        return
    has_moved = battle.models[effect.owner].movement_used > MovementUsed.NONE
    hp = roll_hp(battle, effect, effect.when == When.ACTION and has_moved) + extra_hp
    if effect.do == Do.HEAL:
        heal(battle, j, hp)
    else:
        wound(battle, effect, j, hp)


@routine
def _apply_status(battle: Battle, effect: PackedEffect, j: int, turns: int) -> None:
    """Slow, weaken or blind j for some of its own turns, or some of the effect's owner's."""
    model = battle.models[j]
    timer = model  # whose turns are counted
    if effect.until_own_turn:
        timer = battle.models[effect.owner]
    if timer.side != battle.acting:
        wait = 1  # in clock ticks, until that next turn
    elif timer.acted:
        wait = 2
    else:
        wait = 0
    until = battle.clock + wait + 2 * (turns - 1)
    if effect.do == Do.SLOW:
        model.slowed_until = max(model.slowed_until, until)
        model.slowed_by = effect.share
    elif effect.do == Do.WEAKEN:
        model.weakened_until = max(model.weakened_until, until)
        model.weakened_by = int(effect.amount)
    else:
        model.blinded_until = max(model.blinded_until, until)
    log_event(battle, What.STATUS, j, effect.owner, effect.do, 0, 0)


@routine
def _restore(battle: Battle, i: int, j: int) -> None:
    """Give j its starting HP and uses. If it is dead, it rises beside i, where there is room."""
    model = battle.models[j]
    if model.life == Life.DEAD:
        if not set_down(battle, j, i, FAR, Placing.RESTORED):
            return
        model.life = Life.FIGHTING
        model.stance = Stance.PLAIN
        model.acted = True
        count_survivors(battle, model.side)
    heal(battle, j, model.most_hp)
    refresh(battle, j)
    end_lasting_wounds(battle, j)


@inlined
def trigger(battle: Battle, i: int, when: When, other: int, weapon: int, facts: int) -> None:
    """Perform model i's effects for this trigger. Most have none, so that is tested inline.

    `other`, `weapon` and `facts` are those of the attack, or NOBODY, NOBODY and 0 outside one.
    """
    if has_trigger(battle.models[i], when):
        _trigger(battle, i, when, other, weapon, facts)


@routine
def _trigger(battle: Battle, i: int, when: When, other: int, weapon: int, facts: int) -> None:
    me = battle.models[i]
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        acts_on_models = effect.do >= Do.HEAL  # the other verbs are resolved with the attack
        if effect.do == Do.PLANT and facts & Fact.CHARGE:
            continue  # or one charge would lead to the next for ever
        if effect.when == when and acts_on_models and applies(battle, e, i, other, weapon, facts):
            perform(battle, e, other)


@routine
def resolve_deaths(battle: Battle) -> None:
    """Work through the deaths in order: the killer's reward, then the victim's last act.

    Deaths that those cause join the end of the queue.
    """
    n = 0
    while n < battle.death_count:
        death = battle.deaths[n]
        if death.killer != NOBODY:
            killer = battle.models[death.killer]
            if killer.life == Life.FIGHTING and killer.side != battle.models[death.model].side:
                trigger(battle, death.killer, When.KILL, death.model, death.weapon, death.facts)
        trigger(battle, death.model, When.DEATH, NOBODY, NOBODY, 0)
        n += 1
    battle.death_count = 0
