"""An attack's or ability's full worth: bystanders, side effects, reactions and limited uses."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    half_of,
    has_trigger,
    ignores_magic,
)
from analyzer.games.urban.battle.rules.effects import list_recipients
from analyzer.games.urban.battle.rules.estimates import (
    ANY_OUTCOME,
    discounted_ticks,
    expected_loss,
    hp_to_spend,
    mean_damage_of,
    value_of,
    wounds_coming,
    wounds_target,
)
from analyzer.games.urban.battle.rules.lasting import mean_hp
from analyzer.games.urban.battle.rules.targeting import facts_of, list_caught
from analyzer.games.urban.battle.state import UNLIMITED, Battle, Life, Model, PackedEffect, Weapon
from analyzer.games.urban.data.vocabulary import Do, Fact, Shape, When, Whom
from analyzer.games.urban.tactics.charges import planting_value
from analyzer.games.urban.tactics.ratings import next_turn_value
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_HINDERING = 0.8  # so that trading turn for turn with a foe is not quite worth it
_DEFENCE_POINT = 0.02  # the share of a model's worth that a point of defence is taken to be
LEAST_HEALING_SHARE = 0.2  # of a healing's value, that counts even for a much weaker side


@routine
def splash_value(battle: Battle, i: int, w: int, j: int, moved: bool) -> float:
    """The points that an attack on j takes from the others that it catches, the attacker aside.

    Harm to friends counts against it.
    """
    me = battle.models[i]
    weapon = battle.weapons[w]
    value = 0.0
    for n in range(list_caught(battle, i, w, j, weapon.range - gap(battle.table, i, j))):
        k = battle.caught[n]
        if k != i:
            weight = 1.0
            if battle.models[k].side == me.side:
                weight = -battle.sides[me.side].style.friendly_fire_cost
            value += weight * value_of(battle, i, w, k, not weapon.shoots, moved)
    return value


@inlined
def adjustment_to(battle: Battle, i: int, w: int, j: int, distance: float, value: float) -> float:
    """The points to add to the plain `value` of i's attack on j, who is `distance` cm away.

    It is 0 for most attacks, which is tested inline.
    """
    weapon = battle.weapons[w]
    is_special = weapon.spends_hp or weapon.has_effects or weapon.leap or weapon.shape == Shape.AREA
    if (
        _is_unlimited(weapon)
        and not is_special
        and not has_trigger(battle.models[j], When.SURVIVED)
    ):
        return 0.0
    return _adjustment_to(battle, i, w, j, distance, value)


@routine
def _adjustment_to(battle: Battle, i: int, w: int, j: int, distance: float, value: float) -> float:
    """The points to add to an attack's plain `value`, which may be negative.

    Using up a limited weapon, spending HP, standing in its own blast and drawing a reaction all
    cost. Side effects gain.
    """
    me = battle.models[i]
    foe = battle.models[j]
    weapon = battle.weapons[w]
    style = battle.sides[me.side].style
    adjustment = -cost_of_a_use(battle, i, w)
    if weapon.spends_hp:
        adjustment -= style.own_hp_cost * hp_to_spend(battle, i, w, j) * me.worth / me.most_hp
    if weapon.leap and battle.outlook.best_foe_weapon != w:
        adjustment -= style.caution * foe.melee_power  # it lands where it did not mean to fight
    if weapon.shape == Shape.AREA and weapon.shoots and not weapon.leap and distance > 0:
        if distance + battle.table.radius[j] <= weapon.size + 0.1:
            adjustment -= style.friendly_fire_cost * value_of(battle, i, w, i, False, False)
    if has_trigger(foe, When.SURVIVED):
        adjustment -= reaction_cost(battle, i, w, j, value)
    if weapon.has_effects:
        adjustment += side_effects_value(battle, i, w, j, _survival_chance(foe, value))
    return adjustment


@inlined
def _is_unlimited(weapon: Weapon) -> bool:
    return weapon.uses > UNLIMITED // 2  # unlimited uses are counted down too


@inlined
def cost_of_a_use(battle: Battle, i: int, w: int) -> float:
    """The points that a limited weapon is worth if it is kept for a better target."""
    weapon = battle.weapons[w]
    side = battle.models[i].side
    if _is_unlimited(weapon) or battle.sides[side].caution == 0:
        return 0.0
    chance_of_better_target = min((battle.sides[1 - side].alive - 1) / 3, 1.0)
    return (
        battle.sides[side].style.limited_use_cost * weapon.typical_value * chance_of_better_target
    )


@inlined
def _survival_chance(foe: Model, value: float) -> float:
    """A guess at the chance that a foe lives through an attack that is worth `value` points."""
    return max(1 - (value / foe.worth) ** 2, 0.0)


@routine
def reaction_cost(battle: Battle, i: int, w: int, j: int, value: float) -> float:
    """The points that j's reactions are expected to cost i, after an attack worth `value`."""
    me = battle.models[i]
    foe = battle.models[j]
    facts = facts_of(battle, i, w, j, 0) | ANY_OUTCOME
    if battle.weapons[w].range == 0:  # it will be in contact by then
        facts = (facts & ~Fact.APART) | Fact.CONTACT
    harm = 0.0
    for e in range(foe.first_effect, foe.first_aura):
        effect = battle.effects[e]
        if effect.when != When.SURVIVED or facts & effect.facts != effect.facts or effect.uses <= 0:
            continue
        if effect.do == Do.STRIKE_BACK:
            close = not battle.weapons[effect.wields].shoots
            harm += value_of(battle, j, effect.wields, i, close, False)
        elif effect.do == Do.REFLECT_DAMAGE:
            on_itself = mean_damage_of(battle, w, i, False, False)
            hp = on_itself.lands * on_itself.dealt * effect.share
            harm += me.worth * min(hp / me.hp, 1.0)  # spare lives are not for spending like this
        elif effect.do == Do.WOUND and effect.whom == Whom.OTHER:
            harm -= benefit_to(battle, effect, i)
    return battle.sides[me.side].style.reaction_cost * _survival_chance(foe, value) * harm


@routine
def side_effects_value(battle: Battle, i: int, w: int, j: int, survives: float) -> float:
    """The points that an attack's fire, knockback and triggered effects are worth.

    `survives` is the chance that j is still there to suffer them.
    """
    me = battle.models[i]
    foe = battle.models[j]
    weapon = battle.weapons[w]
    value = 0.0
    if weapon.fire_turns > 0 and not can(foe, Do.FLY):
        turns = float(weapon.fire_turns)
        if foe.speed > 0:  # it can walk out
            turns = battle.sides[me.side].style.fire
        burn = weapon.fire_dice * (weapon.fire_faces - 1) / 2 + max(weapon.fire_plus + 2, 1)
        value += survives * turns * expected_loss(battle, j, burn)
    if weapon.knockback > 0 and foe.main_weapon != NOBODY and not can(foe, Do.UNPUSHABLE):
        main = battle.weapons[foe.main_weapon]
        step = 0.0 if main.heavy else half_of(foe.speed)
        if weapon.knockback > main.range + step:  # the foe may lose its next attack
            value += survives * 0.5 * value_of(battle, j, foe.main_weapon, i, True, False)
    lands = mean_damage_of(battle, w, j, not weapon.shoots, False).lands
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        follows = effect.when == When.HIT or effect.when == When.AFTER_ATTACK
        if not follows or wounds_target(effect):
            continue
        if applies(battle, e, i, j, w, facts_of(battle, i, w, j, 0) | ANY_OUTCOME):
            value += _trigger_chance(effect, survives, lands) * effect_value(battle, e, j)
    return value


@inlined
def _trigger_chance(effect: PackedEffect, survives: float, lands: float) -> float:
    """The chance that an attack sets off an effect.

    `survives` is the chance that the target lives, and `lands` that the attack does damage.
    """
    chance = 1.0
    if effect.when == When.HIT:
        chance = survives
    if effect.facts & Fact.DAMAGED:
        chance *= lands
    if effect.facts & Fact.UNHURT:
        chance *= 1 - lands
    if effect.facts & (Fact.ODD | Fact.EVEN):
        chance *= 0.5
    return chance


@routine
def effect_value(battle: Battle, e: int, other: int) -> float:
    """The points that using effect e is worth to its owner, over all whom it would affect."""
    effect = battle.effects[e]
    me = battle.models[effect.owner]
    value = 0.0
    for n in range(list_recipients(battle, e, other)):
        j = battle.chosen[n]
        model = battle.models[j]
        if effect.magic and can(model, Do.IGNORE) and ignores_magic(battle, j):
            continue
        if effect.do == Do.PLANT:
            return planting_value(battle, e, j)
        benefit = benefit_to(battle, effect, j)
        if model.side == me.side or effect.do == Do.DEVOUR:
            value += benefit
        else:
            value -= benefit
        if effect.magic and effect.whom == Whom.ENEMY and can(model, Do.REFLECT_DAMAGE):
            value += benefit_to(battle, effect, effect.owner)
    if effect.when == When.ACTION:
        value *= _worth_as_an_action(battle, effect)
    if effect.whom == Whom.RANDOM_HALF:
        value /= 2
    return value


@inlined
def _worth_as_an_action(battle: Battle, effect: PackedEffect) -> float:
    """The factor on an action's value. It is below 1 for one that only buys time."""
    side = battle.sides[battle.models[effect.owner].side]
    if effect.do == Do.BLIND or effect.do == Do.SLOW or effect.do == Do.PUSH:
        if side.caution > 0:
            return _HINDERING * side.defence_worth
        return 0.0
    if effect.do == Do.HEAL:
        return max(side.defence_worth, LEAST_HEALING_SHARE)
    return 1.0


@routine
def benefit_to(battle: Battle, effect: PackedEffect, j: int) -> float:
    """The points that an effect is worth to the model that it is used on. Harm is negative."""
    model = battle.models[j]
    if effect.do == Do.DEVOUR:  # it is used on a corpse, and heals its owner
        model = battle.models[effect.owner]
    lost = model.most_hp - model.hp
    size = mean_hp(effect)
    if effect.do == Do.HEAL:
        gained = (size + effect.share * model.most_hp) * discounted_ticks(battle, effect, j)
        gained = min(gained, lost + wounds_coming(battle, j, effect.turns))
        # A few HP do less for one near death than they seem to, since the next hit kills it anyway.
        return model.worth * gained / ((model.hp + gained + model.most_hp) / 2)
    if effect.do == Do.CURE:
        return _cure_value(battle, j)
    if effect.do == Do.DEVOUR or effect.do == Do.RESTORE:
        return model.worth * lost / model.most_hp
    if effect.do == Do.WOUND:
        size *= discounted_ticks(battle, effect, j)
        if size > 0 and model.life == Life.FIGHTING:
            return -expected_loss(battle, j, size * 1.3)
        return 0.0
    if effect.do == Do.DESTROY:
        return -model.worth * (1 + model.hp / model.most_hp) / 2
    if effect.do == Do.BLIND and model.blinded_until <= battle.clock:
        return -next_turn_value(model)
    if effect.do == Do.WEAKEN and model.weakened_until <= battle.clock:
        return -_DEFENCE_POINT * size * model.worth
    if effect.do == Do.SLOW and model.slowed_until <= battle.clock and model.speed > 0:
        # Slowing matters most to those who have yet to get in range.
        weight = 0.1 if model.last_attack_value > 0 else 0.5
        return -model.power * (1 - effect.share) * weight
    if effect.do == Do.PUSH and model.threat_range < size and not can(model, Do.UNPUSHABLE):
        return -0.5 * next_turn_value(model)
    return 0.0


@inlined
def _cure_value(battle: Battle, j: int) -> float:
    """The points that j would gain by an end to its lasting wounds and its statuses."""
    model = battle.models[j]
    coming = wounds_coming(battle, j, battle.setting.turns)
    value = 0.0
    if coming > 0:
        value = expected_loss(battle, j, coming)
    first_felt = battle.clock  # the first tick in which a status still matters
    if model.acted:
        first_felt += 1
    if model.blinded_until >= first_felt:
        value += next_turn_value(model)
    if model.slowed_until >= first_felt:
        value += 0.2 * next_turn_value(model)
    if model.weakened_until > battle.clock:
        value += _DEFENCE_POINT * model.weakened_by * model.worth
    return value
