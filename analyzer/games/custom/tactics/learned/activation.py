"""Which unit `learned` activates next."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.state import Battle, has, is_out
from analyzer.games.custom.tactics.learned.context import (
    beyond_marker,
    open_choice,
    reach_of,
    weight_of,
)
from analyzer.games.custom.tactics.learned.features import Kind
from analyzer.games.custom.tactics.learned.position import close_choice
from analyzer.games.custom.tactics.measures import stride_of
from analyzer.games.custom.tactics.sequence import activation_priority
from analyzer.skirmish.learning.choosing import add_option, best_option, rate_options, squash
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap

_USUAL_EDGE = 0.06  # the score of the unit that `skilled` would pick; the others have 0


@routine
def choose_unit(battle: Battle, s: int, usual: int) -> int:
    """Return one of side s's listed units. `usual` is the one that `skilled` would pick."""
    mind, scratch = battle.mind, battle.scratch
    battle.scene.walker = NOBODY
    if scratch.option_count == 1:
        return usual
    open_choice(battle, Kind.ACTIVATION, s, NOBODY)
    for n in range(scratch.option_count):
        i = scratch.options[n].unit
        _describe_unit(battle, i)
        add_option(mind, battle.scene.activation, _USUAL_EDGE if i == usual else 0.0)
    rate_options(mind, battle.seats[s].style.policy)
    k = best_option(mind)
    close_choice(battle, k)
    return scratch.options[k].unit


@inlined
def _describe_unit(battle: Battle, i: int) -> None:
    scene, features, unit = battle.scene, battle.scene.activation, battle.position.units[i]
    stride = stride_of(unit)
    clear_record(features)
    features.priority = squash(activation_priority(battle, i) / scene.usual_points)
    features.weight = squash(weight_of(battle, unit))
    features.health = unit.hp / unit.full_hp
    features.hp = squash(unit.hp / scene.usual_hp)
    features.speed = squash(stride / scene.usual_stride)
    features.is_engaged = unit.engaged > 0
    features.has_shots = unit.has_shots
    features.has_control = unit.control > 0
    features.helps_others = has(unit, Trait.INFLUENCE) or has(unit, Trait.SPECIAL_ACTIONS)
    _describe_foes(battle, i)
    nearest, least = NOBODY, FAR
    for m in range(battle.position.marker_count):
        beyond = beyond_marker(battle, i, m)
        if beyond < least:
            nearest, least = m, beyond
    features.is_at_marker = least <= 0
    features.marker_nearness = 1 / (1 + 2 * max(least, 0.0) / stride)
    if least <= stride:
        features.marker_friends = squash(scene.posts[nearest].ours)
        features.marker_foes = squash(scene.posts[nearest].theirs)


@inlined
def _describe_foes(battle: Battle, i: int) -> None:
    features, unit = battle.scene.activation, battle.position.units[i]
    enemies, reach = battle.position.sides[1 - unit.side], reach_of(battle, unit)
    nearest = FAR
    threat = waiting_threat = targets = standing_targets = softest = 0.0
    for j in range(enemies.first, enemies.last):
        enemy = battle.position.units[j]
        if is_out(enemy):
            continue
        distance, weight = gap(battle.table, i, j), weight_of(battle, enemy)
        waiting_weight = 0.0 if enemy.has_begun else weight
        nearest = min(nearest, distance)
        if distance <= reach_of(battle, enemy):
            threat += weight
            waiting_threat += waiting_weight
        if distance <= reach:
            targets += waiting_weight
            softest = max(softest, weight / enemy.hp)
        if distance <= unit.reach:
            standing_targets += waiting_weight
    features.nearest_foe = squash(nearest / stride_of(unit))
    features.beyond_its_reach = squash(2 * (nearest - reach) / stride_of(unit))
    features.can_attack, features.can_attack_standing = nearest <= reach, nearest <= unit.reach
    features.waiting_targets = squash(targets)
    features.waiting_targets_standing = squash(standing_targets)
    features.softest_target = squash(softest * battle.scene.usual_hp / 2)
    features.threat, features.waiting_threat = squash(threat), squash(waiting_threat)
