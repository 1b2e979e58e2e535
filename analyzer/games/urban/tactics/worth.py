"""The full worth of an attack or ability: bystanders, side effects, reactions and thrift."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    half_of,
    heeds,
    shuns_magic,
)
from analyzer.games.urban.battle.rules.effects import recipients
from analyzer.games.urban.battle.rules.targeting import catch, facts_of
from analyzer.games.urban.battle.state import NOBODY, UNLIMITED, Battle, Life, Model, Part
from analyzer.games.urban.data.vocabulary import Do, Shape, When, Whom
from analyzer.games.urban.tactics.appraisal import hp_to_spend, toll, value_of
from analyzer.table.geometry import gap


@inlined
def output(model: Model) -> float:
    """What its next turn is likely to be worth to its side."""
    return max(model.recent, 0.4 * model.power)


@routine
def splash_value(battle: Battle, i: int, w: int, j: int, moved: bool) -> float:
    """What an attack on j does to all the others that it catches, the attacker aside."""
    me, weapon = battle.models[i], battle.weapons[w]
    value = 0.0
    for n in range(catch(battle, i, w, j, weapon.range - gap(battle.table, i, j))):
        k = battle.caught[n]
        if k != i:
            weight = -battle.sides[me.side].style.friends if battle.models[k].side == me.side else 1
            value += weight * value_of(battle, i, w, k, not weapon.shoots, moved)
    return value


@inlined
def extras_value(battle: Battle, i: int, w: int, j: int, distance: float, value: float) -> float:
    """What to add to the plain `value` of an attack. It is 0 for most, and quick to say so."""
    weapon = battle.weapons[w]
    usual = weapon.uses > UNLIMITED // 2 and weapon.dice > 0 and not weapon.has_effects
    if usual and weapon.shape != Shape.AREA and not heeds(battle.models[j], When.SURVIVED):
        return 0.0
    return _extras_value(battle, i, w, j, distance, value)


@routine
def _extras_value(battle: Battle, i: int, w: int, j: int, distance: float, value: float) -> float:
    me, foe, weapon = battle.models[i], battle.models[j], battle.weapons[w]
    style, enemies = battle.sides[me.side].style, battle.sides[foe.side].alive
    survives = max(1 - (value / foe.worth) ** 2, 0.0)
    extra = 0.0
    if weapon.uses < UNLIMITED // 2:
        extra -= style.thrift * weapon.usual * min((enemies - 1) / 3, 1.0)
    if weapon.dice == 0:
        extra -= style.blood * hp_to_spend(battle, i, w, j) * me.points / me.most_hp
    if weapon.shape == Shape.AREA and weapon.shoots and not weapon.leap and distance > 0:
        if distance + battle.table.radius[j] <= weapon.size + 0.1:
            extra -= style.friends * value_of(battle, i, w, i, False, False)
    if heeds(foe, When.SURVIVED):
        extra -= min(style.risk * survives * _reaction_value(battle, i, w, j), 0.9 * value)
    if weapon.has_effects:
        extra += _side_effects_value(battle, i, w, j, survives)
    return extra


@routine
def _reaction_value(battle: Battle, i: int, w: int, j: int) -> float:
    foe, facts = battle.models[j], facts_of(battle, i, w, j, 0)
    value = 0.0
    for p in range(foe.first_part, foe.first_aura):
        part = battle.parts[p]
        if part.when != When.SURVIVED or facts & part.facts != part.facts or part.uses <= 0:
            continue
        if part.do == Do.STRIKE_BACK:
            value += value_of(
                battle, j, part.wields, i, not battle.weapons[part.wields].shoots, False
            )
        elif part.do == Do.REFLECT_DAMAGE:
            value += value_of(battle, i, w, i, False, False) * part.share
    return value


@routine
def _side_effects_value(battle: Battle, i: int, w: int, j: int, survives: float) -> float:
    me, foe, weapon = battle.models[i], battle.models[j], battle.weapons[w]
    value = 0.0
    if weapon.pool_dice > 0 and not can(foe, Do.FLY):
        turns = battle.sides[me.side].style.fire if foe.speed > 0 else weapon.pool_turns
        burn = weapon.pool_dice * (weapon.pool_faces - 1) / 2 + 2
        value += survives * turns * toll(battle, j, burn)
    if weapon.knockback > 0 and foe.main != NOBODY and not can(foe, Do.UNPUSHABLE):
        main = battle.weapons[foe.main]
        if weapon.knockback > main.range + (0.0 if main.heavy else half_of(foe.speed)):
            value += survives * 0.5 * value_of(battle, j, foe.main, i, True, False)
    for p in range(me.first_part, me.first_aura):
        when = battle.parts[p].when
        if when == When.HIT or when == When.AFTER_ATTACK:
            if applies(battle, p, i, j, w, facts_of(battle, i, w, j, 0)):
                value += part_value(battle, p, j) * (survives if when == When.HIT else 1.0)
    return value


@routine
def part_value(battle: Battle, p: int, other: int) -> float:
    """What using a part is worth to its owner, summed over all whom it would affect."""
    part = battle.parts[p]
    me = battle.models[part.owner]
    value = 0.0
    for n in range(recipients(battle, p, other)):
        j = battle.chosen[n]
        model = battle.models[j]
        if part.magic and can(model, Do.IGNORE) and shuns_magic(battle, j):
            continue
        good = good_done(battle, part, j)
        value += good if model.side == me.side or part.do == Do.DEVOUR else -good
        if part.magic and part.whom == Whom.ENEMY and can(model, Do.REFLECT_DAMAGE):
            value += good_done(battle, part, part.owner)
    return value / 2 if part.whom == Whom.RANDOM_HALF else value


@routine
def good_done(battle: Battle, part: Part, j: int) -> float:
    """What a part is worth to the model that it is used on. Harm is negative."""
    model = battle.models[part.owner if part.do == Do.DEVOUR else j]
    lost, size = model.most_hp - model.hp, part.amount + part.dice * (part.faces + 1) / 2
    if part.do == Do.HEAL:
        gained = min(size + part.share * model.most_hp, lost)
        return model.worth * gained / (model.hp + gained)
    if part.do == Do.DEVOUR or part.do == Do.RESTORE:
        return model.worth * lost / model.most_hp
    if part.do == Do.WOUND:
        return -toll(battle, j, size * 1.3) if size > 0 and model.life == Life.FIGHTING else 0.0
    if part.do == Do.DESTROY:
        return -model.points * (1 + model.hp / model.most_hp) / 2
    if part.do == Do.BLIND:
        return 0.0 if model.blinded_until > battle.clock else -output(model)
    if part.do == Do.WEAKEN:
        return 0.0 if model.weakened_until > battle.clock else -0.02 * size * model.worth
    if part.do == Do.SLOW and model.slowed_until <= battle.clock and model.speed > 0:
        # Slowing matters most to those who have yet to get in range.
        return -model.power * (1 - part.share) * (0.1 if model.recent > 0 else 0.5)
    if part.do == Do.PUSH and model.menace < size and not can(model, Do.UNPUSHABLE):
        return -0.5 * output(model)
    return 0.0
