"""What abilities do to models, and to which."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below
from analyzer.games.urban.battle.log import Placing, What, note
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    find,
    heeds,
    shuns_magic,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.movement import push, set_down
from analyzer.games.urban.battle.rules.rolls import plain_roll, throw
from analyzer.games.urban.battle.rules.targeting import in_sight
from analyzer.games.urban.battle.rules.wounds import call_the_roll, fall, heal, lose, refresh
from analyzer.games.urban.battle.state import NOBODY, Battle, Life, Part, Stance, Strain
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.table.geometry import FAR, TOUCH, gap


@inlined
def is_chosen(part: Part) -> bool:
    return part.whom == Whom.FRIEND or part.whom == Whom.ENEMY or part.whom == Whom.CORPSE


@inlined
def is_of_its_kind(battle: Battle, part: Part, j: int) -> bool:
    """Whether j is the sort of model that a part is for, wherever it stands."""
    i, me, other = part.owner, battle.models[part.owner], battle.models[j]
    if part.whom == Whom.CORPSE:
        return other.corpse
    if other.life != Life.FIGHTING:
        if other.life == Life.DEAD:
            return part.do == Do.RESTORE and other.side == me.side
        return part.whom == Whom.RANDOM_HALF and part.do == Do.DESTROY
    if part.whom == Whom.SELF:
        return j == i
    if part.whom == Whom.SQUAD:
        return other.squad == me.squad
    if part.whom == Whom.FRIEND or part.whom == Whom.FRIENDS:
        return other.side == me.side and (j != i or part.whom == Whom.FRIENDS)
    if part.whom == Whom.ENEMY or part.whom == Whom.ENEMIES or part.whom == Whom.DEAREST_ENEMY:
        return other.side != me.side
    return j != i


@routine
def may_affect(battle: Battle, p: int, j: int) -> bool:
    part = battle.parts[p]
    if not is_of_its_kind(battle, part, j):
        return False
    if j == part.owner:
        return True
    if part.within == 0 and not touching(battle, part.owner, j):
        return False
    if part.within < FAR and gap(battle.table, part.owner, j) > part.within + TOUCH:
        return False
    return not part.sight or in_sight(battle, part.owner, j)


@routine
def may_use(battle: Battle, p: int, strain: int) -> bool:
    """Whether an action or free action is to be had after this much moving."""
    part = battle.parts[p]
    if part.when == When.ACTION and strain > (Strain.HALF if part.after_move else Strain.NONE):
        return False
    return applies(battle, p, part.owner, NOBODY, NOBODY, 0)


@routine
def recipients(battle: Battle, p: int, other: int) -> int:
    """List in `battle.chosen` those that a part could affect, and count them."""
    part, count = battle.parts[p], 0
    single = part.whom == Whom.SELF or part.whom == Whom.OTHER or is_chosen(part)
    first = (part.owner if part.whom == Whom.SELF else other) if single else 0
    for j in range(max(first, 0), first + 1 if single else battle.table.base_count):
        if may_affect(battle, p, j):
            dearer = count > 0 and battle.models[j].points > battle.models[battle.chosen[0]].points
            if part.whom != Whom.DEAREST_ENEMY or count == 0:
                battle.chosen[count] = j
                count += 1
            elif dearer:
                battle.chosen[0] = j
    return count


@routine
def perform(battle: Battle, p: int, other: int) -> None:
    """Use a part. `other` is the model chosen, or the other party to the attack."""
    part = battle.parts[p]
    count = recipients(battle, p, other)
    if count > 0:
        spend(battle, p)
    if part.whom == Whom.RANDOM_HALF:
        for n in range(count // 2):
            m = n + below(battle.stream, count - n)
            battle.chosen[n], battle.chosen[m] = battle.chosen[m], battle.chosen[n]
        count //= 2
    for n in range(count):
        j = battle.chosen[n]
        if part.magic and can(battle.models[j], Do.IGNORE) and shuns_magic(battle, j):
            spend(battle, find(battle, j, When.ATTACKED, Do.IGNORE, part.owner, NOBODY, _SPELL))
        else:
            _affect(battle, p, j, other)


_SPELL = int(Fact.MAGIC)


@routine
def _affect(battle: Battle, p: int, j: int, other: int) -> None:
    part, model, table = battle.parts[p], battle.models[j], battle.table
    i = part.owner
    if part.do == Do.HEAL:
        measure = battle.models[other if part.when == When.KILL else j].most_hp
        heal(battle, j, _amount(battle, part) + int(measure * part.share + 1e-9))
    elif part.do == Do.WOUND:
        hit = battle.hits[battle.hit_count]
        hit.attacker, hit.weapon, hit.victim, hit.dice = NOBODY, NOBODY, j, part.dice
        hit.facts = Fact.MAGIC if part.magic else Fact.PHYSICAL
        lose(battle, hit, _amount(battle, part))
    elif part.do == Do.PUSH:
        push(battle, j, table.x[i], table.y[i], part.amount)
    elif part.do == Do.MOVE:
        model.free_move, battle.interrupts = max(model.free_move, part.amount), True
    elif part.do == Do.DESTROY:
        fall(battle, j, NOBODY, NOBODY, 0)
        model.corpse &= part.whom != Whom.RANDOM_HALF  # those vanish
    elif part.do == Do.RESTORE:
        _restore(battle, i, j)
    elif part.do == Do.DEVOUR:
        model.corpse = False
        heal(battle, i, battle.models[i].most_hp)
    else:
        _afflict(battle, part, j, part.turns)
        if part.magic and part.whom == Whom.ENEMY and can(model, Do.REFLECT_DAMAGE):
            mirror = find(battle, j, When.SURVIVED, Do.REFLECT_DAMAGE, i, NOBODY, _SPELL)
            if mirror != NOBODY:
                spend(battle, mirror)
                _afflict(battle, part, i, max(int(part.turns * battle.parts[mirror].share), 1))


@routine
def _amount(battle: Battle, part: Part) -> int:
    """A part's own dice are a plain sum, with no formula and no crit."""
    if part.dice == 0:
        return int(part.amount)
    plain_roll(battle.roll, part.dice, part.faces)
    if part.when == When.ACTION and battle.models[part.owner].strain > Strain.NONE:
        battle.roll.keep = -1
    return throw(battle, part.owner)[0]


@routine
def _afflict(battle: Battle, part: Part, j: int, turns: int) -> None:
    """A status lasts through the victim's next turn, or the next of the one who caused it."""
    model = battle.models[j]
    timer = battle.models[part.owner] if part.variant else model
    wait = 1 if timer.side != battle.acting else 2 if timer.acted else 0
    until = battle.clock + wait + 2 * (turns - 1)
    if part.do == Do.SLOW:
        model.slowed_until, model.slowed_by = max(model.slowed_until, until), part.share
    elif part.do == Do.WEAKEN:
        model.weakened_until = max(model.weakened_until, until)
        model.weakened_by = int(part.amount)
    else:
        model.blinded_until = max(model.blinded_until, until)
    note(battle, What.STATUS, j, part.owner, part.do, 0, 0)


@routine
def _restore(battle: Battle, i: int, j: int) -> None:
    model = battle.models[j]
    if model.life == Life.DEAD:
        if not set_down(battle, j, i, FAR, Placing.RESTORED):
            return
        model.life, model.stance, model.acted = Life.FIGHTING, Stance.PLAIN, True
        call_the_roll(battle, model.side)
    heal(battle, j, model.most_hp)
    refresh(battle, j)


@inlined
def trigger(battle: Battle, i: int, moment: When, other: int, weapon: int, facts: int) -> None:
    if heeds(battle.models[i], moment):
        _trigger(battle, i, moment, other, weapon, facts)


@routine
def _trigger(battle: Battle, i: int, moment: When, other: int, weapon: int, facts: int) -> None:
    me = battle.models[i]
    for p in range(me.first_part, me.first_aura):
        part = battle.parts[p]
        if (
            part.when == moment
            and part.do >= Do.HEAL
            and applies(battle, p, i, other, weapon, facts)
        ):
            perform(battle, p, other)


@routine
def settle(battle: Battle) -> None:
    """Work through the deaths in the order that they came: the killer's reward, then the
    victim's last act. Deaths that those cause join the end of the queue."""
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
