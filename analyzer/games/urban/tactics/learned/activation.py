"""The order in which `learned` activates its armed models. Machines and the like keep theirs."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.urban.battle.rules.abilities import half_of, has_trigger
from analyzer.games.urban.battle.state import Battle, Life
from analyzer.games.urban.data.vocabulary import Shape, When
from analyzer.games.urban.tactics.learned.context import STRIDE, melee_share_of, open_choice
from analyzer.games.urban.tactics.learned.features import Kind
from analyzer.games.urban.tactics.learned.position import close_choice
from analyzer.skirmish.learning.choosing import (
    add_option,
    best_option,
    drop_option,
    rate_options,
    squash,
)
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_LEARNED_FROM = 3  # only so many first picks of a turn are recorded, as each lists all the rest


@routine
def order_models(battle: Battle) -> None:
    """As a turn starts, rate each of the acting side's armed models, and put the best first."""
    mind, scene, side = battle.mind, battle.scene, battle.sides[battle.acting]
    open_choice(battle, Kind.ACTIVATION, NOBODY)
    for n in range(side.first_armed, side.last_armed):
        i = side.order[n]
        if battle.models[i].life == Life.FIGHTING:
            _describe_model(battle, i)
            scene.listed[mind.count] = i
            add_option(mind, scene.activation, 0.0)
    if mind.count < 2:
        return
    rate_options(mind, side.style.policy)
    picks = 0
    for n in range(side.first_armed, side.last_armed):
        if battle.models[side.order[n]].life == Life.FIGHTING:
            k = best_option(mind)
            if picks < _LEARNED_FROM:
                close_choice(battle, k)
            picks += 1
            side.order[n] = scene.listed[k]
            drop_option(mind, k)


@inlined
def _describe_model(battle: Battle, i: int) -> None:
    scene, features, me = battle.scene, battle.scene.activation, battle.models[i]
    enemy = battle.sides[1 - me.side]
    nearest, threat = FAR, 0.0
    for n in range(enemy.standing_count):
        distance, foe = gap(battle.table, i, enemy.standing[n]), battle.models[enemy.standing[n]]
        nearest = min(nearest, distance)
        if distance <= foe.threat_range:
            threat += foe.power
    clear_record(features)
    features.weight = squash(me.worth / scene.usual_worth)
    features.health = me.hp / me.most_hp
    features.power = squash(3 * me.power / scene.usual_worth)
    features.melee_share = melee_share_of(me)
    features.speed = squash(me.speed / STRIDE)
    features.has_action = has_trigger(me, When.ACTION)
    features.nearest_foe = squash(nearest / STRIDE)
    features.threat = squash(threat / me.worth)
    features.last_attack = squash(3 * me.last_attack_value / scene.usual_worth)
    if me.main_weapon != NOBODY:
        weapon = battle.weapons[me.main_weapon]
        features.range = squash(weapon.range / STRIDE)
        features.has_blast = weapon.shape != Shape.SINGLE
        features.beyond_its_range = squash((nearest - weapon.range) / STRIDE)
        features.can_attack_standing = nearest <= weapon.range + TOUCH
        features.can_attack = nearest <= weapon.range + half_of(me.speed) + TOUCH
