"""From a hit to lost HP, and from there to death."""

from analyzer.compiled import routine
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    defence_of,
    find,
    heeds,
    nth_part,
    part_count,
    spend,
    trait,
)
from analyzer.games.urban.battle.rules.movement import dismount, throw_off_riders
from analyzer.games.urban.battle.state import NOBODY, Battle, Hit, Life, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When


@routine
def land(battle: Battle, hit: Hit) -> None:
    """Defence first, then the crit die, then any fraction, rounded down."""
    j, victim = hit.victim, battle.models[hit.victim]
    hit.landed = False
    if victim.life != Life.FIGHTING:
        return
    if hit.dice > 0:
        hit.facts |= Fact.ODD if hit.total % 2 else Fact.EVEN
        note(battle, What.FORMULA, j, hit.attacker, hit.total, hit.dice, 0)
    scale = hit.scale
    for n in range(part_count(battle, j, When.ATTACKED)):
        p = nth_part(battle, j, n)
        part = battle.parts[p]
        if part.when != When.ATTACKED or part.do == Do.REFLECT_SHOT:
            continue
        if applies(battle, p, j, hit.attacker, NOBODY, hit.facts):
            spend(battle, p)
            if part.do == Do.IGNORE:
                return
            scale *= part.share
    magic = hit.facts & Fact.MAGIC != 0
    if can(victim, Do.ADD_DEFENCE) or can(victim, Do.ADD_MAGIC_DEFENCE):
        spend(battle, trait(battle, j, Do.ADD_MAGIC_DEFENCE if magic else Do.ADD_DEFENCE))
    defence = max(defence_of(battle, j, magic) - hit.pierce, 0)
    note(battle, What.DAMAGE, j, hit.attacker, hit.raw, defence, hit.crit)
    hit.landed = True
    lose(battle, hit, int((max(hit.raw - defence, 0) + hit.crit) * scale + 1e-9))


@routine
def lose(battle: Battle, hit: Hit, damage: int) -> None:
    j, victim = hit.victim, battle.models[hit.victim]
    saved = NOBODY
    if damage >= victim.hp and can(victim, Do.SURVIVE):
        saved = find(battle, j, When.DYING, Do.SURVIVE, hit.attacker, NOBODY, hit.facts)
        if saved != NOBODY and battle.parts[saved].variant:
            battle.parts[saved].uses -= max(hit.dice - 1, 0)
            if battle.parts[saved].uses < 1:
                battle.parts[saved].uses, saved = 0, NOBODY
    victim.hp = max(victim.hp - damage, int(saved != NOBODY))
    if damage > 0:
        battle.sides[1 - victim.side].quiet = 0
        battle.interrupts |= heeds(victim, When.ANY_TIME)
    note(battle, What.LOSES, j, hit.attacker, damage, 0, 0)
    spend(battle, saved)
    if victim.hp == 0:
        fall(battle, j, hit.attacker, hit.weapon, hit.facts)


@routine
def heal(battle: Battle, j: int, amount: int) -> None:
    model = battle.models[j]
    gained = min(amount, model.most_hp - model.hp)
    model.hp += gained
    note(battle, What.HEALS, j, NOBODY, gained, 0, 0)


@routine
def fall(battle: Battle, j: int, killer: int, weapon: int, facts: int) -> None:
    """Take a model off the table. What its death sets off waits in `battle.deaths`."""
    victim = battle.models[j]
    victim.corpse = victim.living and victim.life == Life.FIGHTING
    victim.life, victim.hp, victim.stance, victim.in_rank = Life.DEAD, 0, Stance.PLAIN, False
    battle.table.solid[j] = False
    note(battle, What.DIES, j, killer, 0, 0, 0)
    dismount(battle, j)
    if victim.riders > 0:
        throw_off_riders(battle, j)
    call_the_roll(battle, victim.side)
    death = battle.deaths[battle.death_count]
    death.model, death.killer, death.weapon, death.facts = j, killer, weapon, facts
    battle.death_count += 1


@routine
def call_the_roll(battle: Battle, s: int) -> None:
    side = battle.sides[s]
    side.alive = side.standing_count = 0
    for i in range(side.first, side.last):
        life = battle.models[i].life
        side.standing[side.standing_count] = i
        side.standing_count += int(life == Life.FIGHTING)
        side.alive += int(life != Life.DEAD)


@routine
def refresh(battle: Battle, i: int) -> None:
    """Give a model the HP and uses that it starts a battle with."""
    me = battle.models[i]
    me.hp, me.corpse, me.free_move = me.most_hp, False, 0.0
    me.blinded_until = me.slowed_until = me.weakened_until = me.arrived_at = -1
    for w in range(me.first_weapon, me.last_weapon):
        battle.weapons[w].uses = battle.weapons[w].most_uses
    for p in range(me.first_part, me.last_part):
        battle.parts[p].uses = battle.parts[p].most_uses


@routine
def share_lost(battle: Battle, s: int) -> float:
    """Of a side's points, with wounds counted pro rata."""
    side, lost = battle.sides[s], 0.0
    for i in range(side.first, side.last):
        model = battle.models[i]
        lost += model.points * (1 - model.hp / model.most_hp)
    return lost / side.points
