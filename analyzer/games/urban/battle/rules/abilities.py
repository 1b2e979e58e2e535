"""Finding the parts of abilities that bear on a model, and the stats that they give it."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.state import NOBODY, Battle, Life, Model, Part, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.table.geometry import TOUCH, gap, within


@inlined
def can(model: Model, verb: Do) -> bool:
    """Whether any part with this verb is on the model, or in an aura that may reach it."""
    return model.verbs >> verb & 1 != 0


@inlined
def heeds(model: Model, moment: When) -> bool:
    return model.moments >> moment & 1 != 0


@inlined
def touching(battle: Battle, i: int, j: int) -> bool:
    table = battle.table
    if not within(table, i, table.x[j], table.y[j], table.radius[j]):
        return False
    return battle.models[i].stance != Stance.ALOFT and battle.models[j].stance != Stance.ALOFT


@routine
def is_engaged(battle: Battle, i: int) -> bool:
    enemy = battle.sides[1 - battle.models[i].side]
    for n in range(enemy.standing_count):
        if touching(battle, i, enemy.standing[n]):
            return True
    return False


@inlined
def part_count(battle: Battle, i: int, moment: When) -> int:
    """How many parts `nth_part` has to offer: the model's own, then its side's auras."""
    me = battle.models[i]
    if not heeds(me, moment):
        return 0
    side = battle.sides[me.side]
    return me.first_aura - me.first_part + side.last_aura - side.first_aura


@inlined
def nth_part(battle: Battle, i: int, n: int) -> int:
    me = battle.models[i]
    p = me.first_part + n
    if p < me.first_aura:
        return p
    return battle.auras[battle.sides[me.side].first_aura + p - me.first_aura]


@routine
def applies(battle: Battle, p: int, i: int, other: int, weapon: int, facts: int) -> bool:
    """Whether a part has uses left and its conditions hold for model i."""
    part, me = battle.parts[p], battle.models[i]
    if part.uses <= 0 or facts & part.facts != part.facts:
        return False
    if me.hp > part.most_hp or battle.turn < part.from_turn:
        return False
    if part.only_weapon != NOBODY and part.only_weapon != weapon:
        return False
    if part.other_tags != 0 and (other < 0 or battle.models[other].tags & part.other_tags == 0):
        return False
    if part.other_living >= 0 and (other < 0 or battle.models[other].living != part.other_living):
        return False
    if part.engaged >= 0 and is_engaged(battle, i) != part.engaged:
        return False
    return not part.aura or _first_aura_of_its_kind(battle, p, i)


@inlined
def aura_reaches(battle: Battle, part: Part, i: int) -> bool:
    me, carrier = battle.models[i], battle.models[part.owner]
    if carrier.life != Life.FIGHTING or (part.whom == Whom.SQUAD and carrier.squad != me.squad):
        return False
    if part.magic and can(me, Do.IGNORE) and shuns_magic(battle, i):
        return False
    return part.uses > 0 and gap(battle.table, part.owner, i) <= part.within + TOUCH


@routine
def _first_aura_of_its_kind(battle: Battle, p: int, i: int) -> bool:
    side = battle.sides[battle.models[i].side]
    for n in range(side.first_aura, side.last_aura):
        q = battle.auras[n]
        if battle.parts[q].key == battle.parts[p].key and aura_reaches(battle, battle.parts[q], i):
            return q == p
    return False


@routine
def shuns_magic(battle: Battle, i: int) -> bool:
    """One that ignores all magic attacks is untouched by other magic too."""
    me = battle.models[i]
    for p in range(me.first_part, me.first_aura):
        part = battle.parts[p]
        if part.do == Do.IGNORE and part.facts == Fact.MAGIC and part.uses > 0:
            return me.hp <= part.most_hp and battle.turn >= part.from_turn
    return False


@routine
def find(
    battle: Battle, i: int, moment: When, verb: Do, other: int, weapon: int, facts: int
) -> int:
    """The first part with this verb that applies, or NOBODY."""
    for n in range(part_count(battle, i, moment)):
        p = nth_part(battle, i, n)
        part = battle.parts[p]
        if part.do == verb and part.when == moment and applies(battle, p, i, other, weapon, facts):
            return p
    return NOBODY


@inlined
def trait(battle: Battle, i: int, verb: Do) -> int:
    if not can(battle.models[i], verb):
        return NOBODY
    return find(battle, i, When.ALWAYS, verb, NOBODY, NOBODY, 0)


@routine
def spend(battle: Battle, p: int) -> None:
    """Count one use of a part, if there is one."""
    if p != NOBODY:
        part = battle.parts[p]
        part.uses -= 1
        battle.ability_uses[part.ability] += 1
        note(battle, What.ABILITY, part.owner, NOBODY, part.ability, part.do, 0)


@routine
def _added(battle: Battle, i: int, verb: Do) -> float:
    total = 0.0
    for n in range(part_count(battle, i, When.ALWAYS)):
        p = nth_part(battle, i, n)
        if battle.parts[p].do == verb and applies(battle, p, i, NOBODY, NOBODY, 0):
            total += battle.parts[p].amount
    return total


@inlined
def is_blind(battle: Battle, i: int) -> bool:
    return battle.models[i].blinded_until >= battle.clock


@routine
def is_rooted(battle: Battle, i: int) -> bool:
    if is_blind(battle, i) or battle.models[i].arrived_at == battle.clock:
        return True
    return trait(battle, i, Do.IMMOBILE) != NOBODY


@routine
def speed_of(battle: Battle, i: int) -> float:
    me = battle.models[i]
    if is_rooted(battle, i):
        return 0.0
    speed = me.speed
    if can(me, Do.ADD_SPEED):
        speed = max(speed + _added(battle, i, Do.ADD_SPEED), 0.0)
    if me.slowed_until >= battle.clock:
        speed = float(int(speed * me.slowed_by + 1e-9))
    return speed


@inlined
def half_of(speed: float) -> float:
    return float(int(speed / 2))


@routine
def defence_of(battle: Battle, i: int, magic: bool) -> int:
    me = battle.models[i]
    defence = me.magic_defence if magic else me.defence
    verb = Do.ADD_MAGIC_DEFENCE if magic else Do.ADD_DEFENCE
    if can(me, verb):
        defence += int(_added(battle, i, verb))
    if me.stance == Stance.SHIELDED:
        defence += int(battle.parts[trait(battle, i, Do.SHIELD)].amount)
    if me.weakened_until >= battle.clock and not magic:
        defence -= me.weakened_by
    return max(defence, 0)
