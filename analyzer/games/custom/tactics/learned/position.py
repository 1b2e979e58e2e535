"""The position as the critic sees it. This runs only in training."""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.games.custom.tactics.learned.context import (
    beyond_marker,
    counter_harm_of,
    reach_of,
    weight_of,
)
from analyzer.games.custom.tactics.learned.features import Kind
from analyzer.games.custom.tactics.measures import stride_of
from analyzer.skirmish.learning.choosing import record_choice, squash
from analyzer.table.geometry import FAR, gap

_MAY_COME = 0.35  # how much a unit counts at a marker that it can still reach in this round


@inlined
def close_choice(battle: Battle, chosen: int) -> None:
    """Record the choice that has been made, if its side is in training."""
    if battle.seats[battle.mind.side].style.policy.explores:
        _describe_position(battle, battle.mind.side)
        record_choice(battle.mind, chosen, battle.scene.position)


@routine
def _describe_position(battle: Battle, s: int) -> None:
    scene, mind, features = battle.scene, battle.mind, battle.scene.position
    us, them = battle.position.sides[s], battle.position.sides[1 - s]
    army = (us.points + them.points) / 2
    clear_record(features)
    for j in range(battle.table.base_count):
        if battle.position.units[j].models > 0:
            _add_unit(battle, j, 1.0 if battle.position.units[j].side == s else -1.0, army)
    for m in range(battle.position.marker_count):
        _add_marker(battle, s, m)
    features.score = (us.score - them.score) / max(battle.position.marker_count, 1)
    if not battle.position.progress.by_markers:
        features.kills = them.killed / them.points - us.killed / us.points
    features.points = (us.points - them.points) / army
    features.is_activation = mind.kind == Kind.ACTIVATION
    features.is_target = mind.kind == Kind.TARGET
    features.is_starter = battle.position.progress.starter == s
    if mind.kind == Kind.ACTION:
        features.best_score = squash(5 * mind.best_score * scene.scale / army)
    features.best_kill, features.best_marker = scene.best_kill, scene.best_marker


@inlined
def _turn_left(battle: Battle, j: int) -> float:
    """Return the share of its turn in this round that unit j has yet to take."""
    unit, progress = battle.position.units[j], battle.position.progress
    if not unit.has_begun:
        return 1.0
    in_this_phase = 0.0 if unit.has_acted else 1.0
    if j == progress.actor:
        in_this_phase = min(max(unit.actions_left, 0) / 2, 1.0)
    phases = battle.rules.phase_count
    if phases > 1 and unit.side != battle.mind.side:
        return 0.0
    return (phases - progress.phase - 1 + in_this_phase) / phases


@inlined
def _add_unit(battle: Battle, j: int, sign: float, army: float) -> None:
    scene, features, unit = battle.scene, battle.scene.position, battle.position.units[j]
    share = unit.model_points * unit.models / army
    lead = sign * share
    features.strength += lead
    features.all_strength += share
    features.health += sign * unit.model_points * unit.full_models * unit.hp / unit.full_hp / army
    features.units += sign / 8
    if is_out(unit):
        return
    rounds_after = battle.rules.turns - battle.position.progress.round
    enemies, reach = battle.position.sides[1 - unit.side], reach_of(battle, unit)
    nearest, softest, pressure = FAR, 0.0, 0.0
    for k in range(enemies.first, enemies.last):
        enemy = battle.position.units[k]
        if is_out(enemy):
            continue
        distance, weight = gap(battle.table, j, k), weight_of(battle, enemy)
        nearest = min(nearest, distance)
        if distance <= reach:
            softest = max(softest, weight * scene.usual_hp / enemy.hp)
        turns = min(rounds_after + (not enemy.has_begun), 2)
        if distance <= reach_of(battle, enemy):
            pressure += weight * turns * (1.4 if distance <= enemy.reach else 0.4)
    waits = _turn_left(battle, j)
    features.waiting += lead * waits
    if nearest <= unit.reach:
        features.in_range += lead
        features.waiting_in_range += lead * waits
    if nearest <= reach:
        features.in_reach += lead
        features.waiting_in_reach += lead * waits
        features.all_in_reach += share
        features.all_waiting_in_reach += share * waits
    features.soft_targets += lead * waits * squash(softest / 2)
    features.under_pressure += lead * squash(0.3 * pressure * scene.usual_hp / unit.hp)
    if unit.has_shots and unit.engaged == 0:
        features.free_shooters += lead
    if scene.is_at_marker[j]:
        features.at_markers += lead
    if unit.control <= 0:
        features.without_control += lead
    features.speed += lead * squash(unit.pace.stride / scene.usual_stride)
    features.counter_harm += lead * squash(4 * counter_harm_of(battle, unit))


@inlined
def _add_marker(battle: Battle, s: int, m: int) -> None:
    scene, features = battle.scene, battle.scene.position
    rounds_after = battle.rules.turns - battle.position.progress.round
    our_pull = their_pull = ours = theirs = 0.0
    for j in range(battle.table.base_count):
        unit = battle.position.units[j]
        if is_out(unit):
            continue
        turns = max(beyond_marker(battle, j, m), 0.0) / stride_of(unit)
        moves_left = 1 if _turn_left(battle, j) > 0 else 0
        pull = presence = 0.0
        if turns <= rounds_after + moves_left:
            pull = math.sqrt(unit.hp / scene.usual_hp) / ((1 + turns) * (1 + turns))
        if unit.control > 0 and turns <= moves_left:
            presence = 1.0 if turns == 0 else _MAY_COME
        if unit.side == s:
            our_pull += pull
            ours += presence
        else:
            their_pull += pull
            theirs += presence
    share = 1 / battle.position.marker_count
    features.marker_pull += share * (our_pull - their_pull) / (our_pull + their_pull + 0.1)
    features.markers_alone += share * (min(ours, 1.0) - min(theirs, 1.0))
    features.markers_outnumbered += share * min(max(ours - theirs, -1.0), 1.0)
    features.markers_kept += share * scene.posts[m].holder * (1 - min(ours + theirs, 1.0))
