"""From a hit to lost HP, and from there to death."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    defence_of,
    effect_count,
    find_effect,
    find_trait,
    has_trigger,
    nth_effect,
    round_down,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.facts import contact_fact, damage_type
from analyzer.games.urban.battle.rules.movement import dismount, throw_off_riders
from analyzer.games.urban.battle.state import Battle, Hit, Life, PackedEffect, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.skirmish.accounts import count_harm, count_recovery
from analyzer.skirmish.records import NOBODY

_PLACEMENT = Fact.CONTACT | Fact.APART | Fact.AIMED  # the facts that differ between victims


@routine
def add_hit(
    battle: Battle, i: int, w: int, k: int, facts: int, aimed: bool, range_left: float
) -> Hit:
    """Add to `battle.hits` one by i's weapon w on k, for the caller to set its damage.

    `aimed` is false for a bystander. `range_left` is the cm that the shot could fly past k.
    """
    hit = battle.hits[battle.hit_count]
    battle.hit_count += 1
    hit.attacker = i
    hit.weapon = w
    hit.victim = k
    hit.range_left = range_left
    hit.facts = (facts & ~_PLACEMENT) | contact_fact(touching(battle, i, k))
    if aimed:
        hit.facts |= Fact.AIMED
    hit.cause = i
    hit.pierce = battle.weapons[w].pierce
    hit.scale = 1.0
    hit.from_x, hit.from_y = battle.table.x[i], battle.table.y[i]
    return hit


@routine
def land_hit(battle: Battle, hit: Hit) -> None:
    """Deal a hit, unless its victim ignores it.

    Defence comes off first, then the crit die is added, then any fraction is taken and rounded
    down.
    """
    j = hit.victim
    victim = battle.models[hit.victim]
    hit.landed = False
    hit.facts = (hit.facts & ~Fact.DAMAGED) | Fact.UNHURT
    if victim.life != Life.FIGHTING:
        return
    if hit.dice > 0:
        if hit.total % 2 == 1:
            hit.facts |= Fact.ODD
        else:
            hit.facts |= Fact.EVEN
        log_event(battle, What.FORMULA, j, hit.attacker, hit.total, hit.dice, 0)
    scale = hit.scale
    for n in range(effect_count(battle, j, When.ATTACKED)):
        e = nth_effect(battle, j, n)
        effect = battle.effects[e]
        if effect.when != When.ATTACKED or effect.do == Do.REFLECT_SHOT or effect.do == Do.TAKE_HIT:
            continue
        if applies(battle, e, j, hit.attacker, NOBODY, hit.facts):
            spend(battle, e)
            if effect.do == Do.IGNORE:
                return
            scale *= effect.share
    magic = hit.facts & Fact.MAGIC != 0
    if can(victim, Do.ADD_DEFENCE) or can(victim, Do.ADD_MAGIC_DEFENCE):
        verb = Do.ADD_MAGIC_DEFENCE if magic else Do.ADD_DEFENCE
        spend(battle, find_trait(battle, j, verb))
    defence = max(defence_of(battle, j, magic) - hit.pierce, 0)
    log_event(battle, What.DAMAGE, j, hit.attacker, hit.raw, defence, hit.crit)
    hit.landed = True
    past_defence = max(hit.raw - defence, 0) + hit.crit
    damage = round_down(past_defence * scale)
    if damage > 0:
        hit.facts = (hit.facts & ~Fact.UNHURT) | Fact.DAMAGED
    lose_hp(battle, hit, damage)


@routine
def wound(battle: Battle, effect: PackedEffect, j: int, damage: int) -> None:
    """Take HP from j by an effect, which is no attack and meets no defence."""
    hit = battle.hits[battle.hit_count]
    hit.attacker = NOBODY
    hit.weapon = NOBODY
    hit.victim = j
    hit.dice = effect.dice
    hit.cause = effect.owner
    hit.facts = damage_type(effect.magic)
    lose_hp(battle, hit, damage)


@routine
def lose_hp(battle: Battle, hit: Hit, damage: int) -> None:
    """Take this many HP from the hit's victim. It dies at 0, unless an effect leaves it 1."""
    j = hit.victim
    victim = battle.models[j]
    saved_by = NOBODY
    if damage >= victim.hp and can(victim, Do.SURVIVE):
        saved_by = find_effect(battle, j, When.DYING, Do.SURVIVE, hit.attacker, NOBODY, hit.facts)
        if saved_by != NOBODY and battle.effects[saved_by].costs_per_die:
            # Each die costs a use. `spend` takes the last of them.
            effect = battle.effects[saved_by]
            effect.uses -= max(hit.dice - 1, 0)
            if effect.uses < 1:
                effect.uses = 0
                saved_by = NOBODY
    hp_left = max(victim.hp - damage, 0)
    if saved_by != NOBODY:
        hp_left = 1
    if damage > 0:
        count_hp_lost(battle, hit.cause, j, victim.hp - hp_left)
        if has_trigger(victim, When.ANY_TIME):
            battle.may_interrupt = True
    victim.hp = hp_left
    log_event(battle, What.LOSES, j, hit.attacker, damage, 0, 0)
    spend(battle, saved_by)
    if victim.hp == 0:
        kill(battle, j, hit.attacker, hit.weapon, hit.facts)


@inlined
def count_hp_lost(battle: Battle, cause: int, j: int, hp: int) -> None:
    """Enter in the ledger the points that these HP of j's come to, as `share_lost` counts them."""
    victim = battle.models[j]
    count_harm(battle.accounts, cause, j, victim.points * hp / victim.most_hp)


@routine
def heal(battle: Battle, j: int, amount: int) -> None:
    """Give j up to this many HP, but no more than it has lost."""
    model = battle.models[j]
    gained = min(amount, model.most_hp - model.hp)
    model.hp += gained
    count_recovery(battle.accounts, j, model.points * gained / model.most_hp)
    log_event(battle, What.HEALS, j, NOBODY, gained, 0, 0)


@routine
def kill(battle: Battle, j: int, killer: int, weapon: int, facts: int) -> None:
    """Take model j off the table. What its death sets off waits in `battle.deaths`.

    `killer`, `weapon` and `facts` are those of the attack, or NOBODY, NOBODY and 0 outside one.
    """
    victim = battle.models[j]
    victim.corpse = victim.living and victim.life == Life.FIGHTING
    victim.life = Life.DEAD
    victim.hp = 0
    victim.stance = Stance.PLAIN
    victim.in_rank = False
    battle.table.solid[j] = False
    log_event(battle, What.DIES, j, killer, 0, 0, 0)
    dismount(battle, j)
    if victim.riders > 0:
        throw_off_riders(battle, j)
    count_survivors(battle, victim.side)
    death = battle.deaths[battle.death_count]
    death.model = j
    death.killer = killer
    death.weapon = weapon
    death.facts = facts
    battle.death_count += 1


@routine
def count_survivors(battle: Battle, s: int) -> None:
    """List side s's models that are on the table, and count those that are not dead."""
    side = battle.sides[s]
    side.alive = side.standing_count = 0
    for i in range(side.first, side.last):
        life = battle.models[i].life
        if life == Life.FIGHTING:
            side.standing[side.standing_count] = i
            side.standing_count += 1
        if life != Life.DEAD:
            side.alive += 1


@routine
def refresh(battle: Battle, i: int) -> None:
    """Give a model the HP and uses that it starts a battle with."""
    me = battle.models[i]
    me.hp = me.most_hp
    me.corpse = False
    me.free_move = 0.0
    me.blinded_until = me.slowed_until = me.weakened_until = me.arrived_at = -1
    for w in range(me.first_weapon, me.last_weapon):
        battle.weapons[w].uses = battle.weapons[w].most_uses
    for e in range(me.first_effect, me.last_effect):
        battle.effects[e].uses = battle.effects[e].most_uses


@routine
def share_lost(battle: Battle, s: int) -> float:
    """The share of side s's points that it has lost, from 0 to 1, with wounds counted pro rata."""
    side = battle.sides[s]
    lost = 0.0
    for i in range(side.first, side.last):
        model = battle.models[i]
        lost += model.points * (1 - model.hp / model.most_hp)
    return lost / side.points
